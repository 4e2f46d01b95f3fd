//! An 800x480 panel, on which filtering alone would skip pixels of the art and the lettering.

use reelhouse::screens::scene::{Color, Rect, Scene, Sprite, Text};
use reelhouse::sdl::Frontend;
use resvg::tiny_skia::Pixmap;

use crate::rig::*;

fn on_panel(frontend: &mut Frontend, draw: impl FnOnce(&mut Scene<()>)) -> Pixmap {
    frontend.set_headless_width(800);
    let density = frontend.density();
    shot(frontend, |scene, _| {
        scene.set_density(density);
        draw(scene);
    })
}

#[test]
fn fine_stripes_come_out_an_even_grey_from_a_quarter_of_the_memory() {
    let stripes: String = (0..128).map(|n| format!("<rect x='{}' width='1' height='256'/>", 2 * n)).collect();
    let art =
        svg(&format!("<rect width='256' height='256' fill='white'/>{stripes}")).replace("100 100", "256 256");
    let folder = Folder::new().with("art/glow.svg", art);
    let (mut frontend, place) = (headless(&[folder.needs()]), Rect::new(0.0, 0.0, 256.0, 256.0));
    shot(&mut frontend, |scene, _| drop(scene.sprite(Sprite::Glow, place)));
    let whole = frontend.counters().texture_bytes;
    let picture = on_panel(&mut frontend, |scene| drop(scene.sprite(Sprite::Glow, place)));
    let row: Vec<u8> = (2..104).map(|x| pixel(&picture, (x as f32, 50.0))[0]).collect();
    assert!(row.iter().all(|grey| (120..136).contains(grey)), "{row:?}");
    assert_eq!((picture.width(), picture.height(), frontend.counters().texture_bytes), (800, 450, whole / 4));
}

#[test]
fn a_letter_keeps_its_weight_wherever_it_falls_between_pixels() {
    let mut frontend = headless(&[Folder::new().needs()]);
    let ink = |step: u8| {
        let at = (100.0 + 0.3 * f32::from(step), 100.0);
        let picture =
            on_panel(&mut frontend, |scene| _ = scene.text("l", at, Text::body(20.0).color(Color::WHITE)));
        picture.pixels().iter().map(|pixel| u32::from(pixel.red())).sum::<u32>()
    };
    let weights: Vec<u32> = (0..8).map(ink).collect();
    let (least, most) = (*weights.iter().min().unwrap(), *weights.iter().max().unwrap());
    assert!(least > 0 && most * 100 < least * 115, "{weights:?}");
}
