//! Test cards, and the touch test. They fill the screen, in colours that no theme changes.

use reelhouse_hal::panel::Button;

use crate::machine::menu::Pattern;
use crate::screens::scene::{Color, Point, Rect, SCREEN, Text};
use crate::screens::widgets::{self, Face, Grid, Icon, Look, Scene, press};

const BARS: [(&str, u32); 8] = [
    ("White", 0xffffff),
    ("Yellow", 0xffff00),
    ("Cyan", 0x00ffff),
    ("Green", 0x00ff00),
    ("Magenta", 0xff00ff),
    ("Red", 0xff0000),
    ("Blue", 0x0000ff),
    ("Black", 0x000000),
];
const GREYS: usize = 16;
const SQUARE: usize = 120;

pub fn pattern(scene: &mut Scene, pattern: Pattern) {
    let strips = |across| Grid { place: Rect { h: 960.0, ..SCREEN }, across, down: 1 };
    let name = |scene: &mut Scene, strip: Rect, name: &str| {
        scene.text(name, (strip.center().0, 990.0), Text::body(30.0).color(Color::WHITE));
    };
    scene.fill(SCREEN, if pattern == Pattern::White { Color::WHITE } else { Color::BLACK });
    let advice = match pattern {
        Pattern::Bars => {
            for (index, (color, rgb)) in BARS.into_iter().enumerate() {
                scene.fill(strips(BARS.len()).column(index), Color::hex(rgb));
                name(scene, strips(BARS.len()).column(index), color);
            }
            "Each bar should match its name."
        }
        Pattern::Greys => {
            for index in 0..GREYS {
                scene.fill(strips(GREYS).column(index), Color::hex(0x111111 * index as u32));
                name(scene, strips(GREYS).column(index), &(index + 1).to_string());
            }
            "All 16 steps should differ."
        }
        Pattern::Grid => {
            squares(scene, Color::WHITE);
            ring(scene, SCREEN.center(), 420.0, 3.0, Color::WHITE);
            "The circle should be round, and all four edges in view."
        }
        // Words would hide a dead pixel.
        Pattern::White | Pattern::Black => "",
    };
    if !advice.is_empty() {
        scene.text(
            &format!("{advice} Touch or press to go on."),
            (960.0, 1044.0),
            Text::body(30.0).color(Color::WHITE),
        );
    }
    scene.target(SCREEN, press(Button::Select));
}

fn squares(scene: &mut Scene, color: Color) {
    for x in (0..=1920).step_by(SQUARE) {
        scene.fill(Rect { x: (x as f32 - 1.0).clamp(0.0, 1918.0), w: 2.0, ..SCREEN }, color);
    }
    for y in (SQUARE / 2..1080).step_by(SQUARE).chain([0, 1080]) {
        scene.fill(Rect { y: (y as f32 - 1.0).clamp(0.0, 1078.0), h: 2.0, ..SCREEN }, color);
    }
}

fn ring(scene: &mut Scene, (x, y): Point, radius: f32, width: f32, color: Color) {
    let sides = (radius.sqrt() * 3.0) as usize;
    let corner = |index: usize| {
        let (sin, cos) = (index as f32 / sides as f32 * std::f32::consts::TAU).sin_cos();
        (x + radius * cos, y + radius * sin)
    };
    (0..sides).for_each(|side| widgets::stroke(scene, corner(side), corner(side + 1), width, color));
}

fn crosshair(scene: &mut Scene, at: Point, size: f32, color: Color) {
    scene.fill(Rect::centered(at, size, 4.0), color);
    scene.fill(Rect::centered(at, 4.0, size), color);
}

/// Only the way out is a target, so that every other touch reaches the machine as a point.
pub fn touches(scene: &mut Scene, touches: &[(u16, u16)]) {
    let (white, words) = (Color::WHITE, Text::body(34.0).color(Color::WHITE));
    scene.gradient(SCREEN, Color::hex(0x1a2230), Color::hex(0x0a0e16));
    squares(scene, white.alpha(0.12));
    for at in [(120.0, 180.0), (1800.0, 180.0), (960.0, 540.0), (120.0, 900.0), (1800.0, 900.0)] {
        ring(scene, at, 44.0, 3.0, white);
        crosshair(scene, at, 128.0, white);
    }
    widgets::icon(scene, Icon::Up, (960.0, 84.0), 130.0, white);
    scene.fill(Rect::new(940.0, 126.0, 40.0, 84.0), white);
    scene.text("This way up", (960.0, 256.0), Text::label(40.0).color(white));
    scene.text("Touch each target. A cross should appear under your finger.", (960.0, 360.0), words);
    for (age, &(x, y)) in touches.iter().enumerate() {
        widgets::icon(
            scene,
            Icon::Cross,
            (x.into(), y.into()),
            if age == 0 { 80.0 } else { 40.0 },
            widgets::WARNING,
        );
    }
    if let Some((x, y)) = touches.first() {
        scene.text(&format!("Last touch: {x}, {y}"), (960.0, 720.0), words);
    }
    let exit = Rect::centered((960.0, 900.0), 320.0, 104.0);
    widgets::button(scene, exit, Face::Both(Icon::Left, "Back"), Look::Plain, press(Button::Back));
    scene.text("Any button also leaves.", (960.0, 990.0), words);
}
