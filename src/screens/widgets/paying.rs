//! The panel on which cash-out and handpay show what is being paid.

use super::{Align, Scene, heading, paragraph, stage};
use crate::machine::Machine;
use crate::screens::scene::{Color, Rect, Sprite, Text};

const PLAQUE: Rect = Rect::new(430.0, 270.0, 1060.0, 340.0);

/// A title and advice, with room between them for a [`plaque`].
pub fn paying(scene: &mut Scene, title: &str, advice: &str) {
    stage(scene, Rect::new(270.0, 50.0, 1380.0, 840.0));
    heading(scene, title, Rect::new(370.0, 118.0, 1180.0, 84.0));
    let (place, color) = (Rect::new(480.0, 690.0, 960.0, 120.0), scene.theme().colors.text);
    paragraph(scene, advice, place, Align::Center, 40.0, color);
}

/// An amount in a ring of lamps.
pub fn plaque(scene: &mut Scene, machine: &Machine, caption: &str, amount: &str) {
    const ACROSS: usize = 18;
    const DOWN: usize = 6;
    scene.sprite(Sprite::Meter, PLAQUE);
    let accent = scene.theme().colors.accent;
    scene.sprite(Sprite::Glow, PLAQUE.inset(12.0)).tint(accent).alpha(0.3).additive();
    scene.text(caption, PLAQUE.at(0.5, 0.2), Text::label(34.0).fit(PLAQUE.w - 100.0));
    scene.text(amount, PLAQUE.at(0.5, 0.6), Text::banner(162.0).fit(PLAQUE.w - 120.0));
    let corners = PLAQUE.inset(-22.0).corners();
    let sides = [ACROSS, DOWN, ACROSS, DOWN].into_iter().enumerate();
    let lamps = sides.flat_map(|(side, count)| {
        let (from, to) = (corners[side], corners[(side + 1) % 4]);
        let shares = (0..count).map(move |lamp| lamp as f32 / count as f32);
        shares.map(move |share| (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share))
    });
    for (index, at) in lamps.enumerate() {
        let wave = (index as f32 / 6.0 - machine.elapsed().as_secs_f32() * 0.8) * std::f32::consts::TAU;
        scene
            .sprite_at(Sprite::Bulb, at)
            .tint(Color::hex(0x70604c).mix(Color::WHITE, 0.5 + 0.5 * wave.sin()));
    }
}
