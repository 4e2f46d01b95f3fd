//! What the cabinet does to the bench: tickets, lamps, the tower light and the hard meters.

use reelhouse_hal::meters::HardMeter;
use reelhouse_hal::panel::Lamp;
use strum::IntoEnumIterator;

use super::{BenchAction, BenchView, DIM, ENGRAVED, lens, plate};
use crate::screens::scene::{Color, Group, Rect, Sprite, Text};
use crate::screens::widgets::{self, Align, Face, Grid, Icon, Look, Scene, TICKET_SIZE};

const DRUMS: usize = 7;

pub fn printer(scene: &mut Scene, view: &BenchView, place: Rect) {
    let (number, count) = view.ticket_of;
    let printing = view.ticket.as_ref().is_some_and(|(_, out)| *out < 1.0);
    let status = match count {
        _ if printing => "Printing".into(),
        0 => "Nothing printed yet".into(),
        _ => format!("Ticket {number} of {count}"),
    };
    let room = plate(scene, place, "Printer", &status);
    let tray = Rect::new(room.x - 6.0, room.y, room.w + 12.0, TICKET_SIZE.1 + 24.0);
    scene.rounded(tray, 10.0, Color::hex(0x040506), Color::hex(0x14181e));
    let slot = tray.x + 18.0;
    match &view.ticket {
        Some((ticket, out)) => {
            let fed = Group::new().shift((slot + TICKET_SIZE.0 * (out - 1.0)).round(), tray.y + 12.0);
            scene.group(fed.clip(Rect { x: slot, ..tray }), |scene| widgets::ticket(scene, ticket));
            scene.gradient_across(
                Rect { x: slot, w: 22.0, ..tray },
                Color::BLACK.alpha(0.5),
                Color::BLACK.alpha(0.0),
            );
        }
        None => widgets::paragraph(
            scene,
            "Cash out, and the ticket comes out here.",
            tray.inset(40.0),
            Align::Center,
            26.0,
            DIM,
        ),
    }
    scene.gradient_across(
        Rect::new(slot - 12.0, tray.y + 4.0, 12.0, tray.h - 8.0),
        Color::hex(0x4a525c),
        Color::hex(0xd8dee6),
    );
    let key = |x: f32, w: f32| Rect::new(room.x + x, tray.bottom() + 8.0, w, 66.0);
    let whole = view.ticket.as_ref().is_some_and(|(ticket, _)| !printing && !ticket.number.is_empty());
    for (place, face, usable, action) in [
        (key(10.0, 110.0), Face::Icon(Icon::Left), !printing && number > 1, BenchAction::Older),
        (
            key(132.0, room.w - 264.0),
            Face::Caption("Feed it back in"),
            whole && view.accepting.is_some(),
            BenchAction::Feed,
        ),
        (
            key(room.w - 120.0, 110.0),
            Face::Icon(Icon::Right),
            !printing && number < count,
            BenchAction::Newer,
        ),
    ] {
        view.button(scene, place, face, Look::off_unless(usable), action);
    }
}

pub fn lamps_and_meters(scene: &mut Scene, view: &BenchView, place: Rect) {
    let room = plate(scene, place, "Lamps and hard meters", "");
    tower(scene, view, Rect { x: room.x + 10.0, w: 92.0, ..room });
    let rest = Rect { x: room.x + 124.0, w: room.w - 124.0, ..room };
    let lamps: Vec<Lamp> =
        Lamp::iter().filter(|lamp| !matches!(lamp, Lamp::TowerCall | Lamp::TowerFault)).collect();
    let grid = Grid { place: Rect { h: 90.0, ..rest }, across: lamps.len(), down: 1 };
    // A lamp's glow reaches its neighbour's name, so lamps and names in turn would switch textures.
    for (index, lamp) in lamps.iter().enumerate() {
        let place = Rect::centered(grid.column(index).at(0.5, 0.28), 44.0, 44.0);
        lens(scene, place, Color::hex(0xffe070), view.lit.contains(lamp));
    }
    for (index, lamp) in lamps.into_iter().enumerate() {
        let (place, lit) = (grid.column(index), view.lit.contains(&lamp));
        let style = Text::body(16.0).color(if lit { Color::WHITE } else { DIM }).fit(place.w - 4.0);
        scene.text(&lamp.to_string().replace('-', " "), place.at(0.5, 0.72), style);
    }
    let grid = Grid { place: Rect { y: rest.y + 88.0, h: rest.h - 88.0, ..rest }, across: 2, down: 2 };
    for (index, &(meter, reading)) in view.meters.iter().enumerate() {
        odometer(scene, meter, reading, grid.nth(index, view.meters.len()));
    }
}

fn tower(scene: &mut Scene, view: &BenchView, place: Rect) {
    let band = |scene: &mut Scene, y: f32, h: f32, spread: f32| {
        let half = Rect::new(place.x - spread, place.y + y, place.w / 2.0 + spread, h);
        scene.gradient_across(half, Color::hex(0x30363e), Color::hex(0xe8edf2));
        scene.gradient_across(half.shifted(half.w, 0.0), Color::hex(0xe8edf2), Color::hex(0x20242a));
    };
    for (y, lamp, name, color) in
        [(16.0, Lamp::TowerCall, "Call", 0xffd040), (112.0, Lamp::TowerFault, "Fault", 0xff4838)]
    {
        let (glass, lit, color) =
            (Rect { y: place.y + y, h: 86.0, ..place }, view.lit.contains(&lamp), Color::hex(color));
        band(scene, y - 10.0, 10.0, 2.0);
        scene.sprite(Sprite::BenchTower, glass).tint(if lit {
            color
        } else {
            color.mix(Color::hex(0x181a1e), 0.74)
        });
        if lit {
            scene.sprite(Sprite::Glow, glass.inset(-60.0)).tint(color).alpha(0.85).additive();
        }
        scene.text(name, glass.center(), Text::label(20.0).color(if lit { Color::BLACK } else { DIM }));
    }
    band(scene, 198.0, 12.0, 2.0);
    band(scene, 210.0, 10.0, 10.0);
}

fn odometer(scene: &mut Scene, meter: HardMeter, reading: u64, place: Rect) {
    scene.text(&meter.to_string(), (place.x + 8.0, place.y + 10.0), Text::label(16.0).color(ENGRAVED).left());
    let window = Rect::new(place.x + 6.0, place.y + 22.0, place.w - 20.0, 44.0);
    scene.gradient(window, Color::hex(0x0c0d10), Color::hex(0x8c96a2));
    let drums = Grid { place: window.inset(2.0), across: DRUMS, down: 1 };
    let half = Rect { h: drums.place.h / 2.0, ..drums.place };
    scene.gradient(half, Color::hex(0x5c5a54), Color::hex(0xfffcf0));
    scene.gradient(half.shifted(0.0, half.h), Color::hex(0xfffcf0), Color::hex(0x6c6a62));
    let digits = format!("{:0DRUMS$}", reading % 10u64.pow(DRUMS as u32));
    for drum in 0..DRUMS {
        let place = drums.column(drum);
        scene.fill(Rect { x: place.x.round() - 1.0, w: 3.0, ..place }, Color::hex(0x0c0d10));
        scene.text(&digits[drum..=drum], place.center(), Text::meter(30.0).color(Color::hex(0x14120e)));
    }
}
