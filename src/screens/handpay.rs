//! Handpay: the amount, large enough to read from across the room.

use reelhouse_hal::panel::Button;

use super::scene::{Color, Rect, Sprite, Text};
use super::widgets::{self, Align, Face, Look, Scene};
use crate::ledger::Payout;
use crate::machine::Machine;

const PANEL: Rect = Rect::new(270.0, 50.0, 1380.0, 840.0);
const PLAQUE: Rect = Rect::new(430.0, 270.0, 1060.0, 340.0);

pub fn draw(scene: &mut Scene, machine: &Machine) {
    let books = machine.books();
    let caption = match books.payout {
        Some(Payout::Win { jackpots, .. }) if !jackpots.is_zero() => "Jackpot, to be paid by hand",
        Some(Payout::Win { .. }) => "Your win, to be paid by hand",
        _ => "Your credit, to be paid by hand",
    };
    widgets::stage(scene, PANEL);
    widgets::heading(scene, "Call attendant", Rect::new(370.0, 118.0, 1180.0, 84.0));
    plaque(scene, machine, caption, &machine.currency().show(books.pending()));
    let advice = "Please stay at this machine. It is locked until the attendant has paid you.";
    widgets::paragraph(
        scene,
        advice,
        Rect::new(480.0, 666.0, 960.0, 140.0),
        Align::Center,
        40.0,
        scene.theme().colors.text,
    );
    locked_deck(scene, machine, "The attendant pays, and then turns the reset key.");
}

/// An amount in a ring of lamps.
pub(super) fn plaque(scene: &mut Scene, machine: &Machine, caption: &str, amount: &str) {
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

/// The deck of a locked machine. A long press on its attendant button opens the PIN pad.
pub(super) fn locked_deck(scene: &mut Scene, machine: &Machine, usual: &str) {
    widgets::deck(scene);
    widgets::credit(scene, machine, widgets::deck_slot(24.0, 400.0));
    widgets::notice_strip(scene, machine, usual, widgets::deck_slot(448.0, 1024.0));
    let (caption, look) = if machine.attendant_called() {
        ("Attendant called", Look::Lit)
    } else {
        ("Call attendant", Look::Plain)
    };
    widgets::button(
        scene,
        widgets::deck_slot(1496.0, 400.0),
        Face::Caption(caption),
        look,
        widgets::press(Button::Attendant),
    );
}
