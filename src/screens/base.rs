//! The base game: scenery, reels, frame, lights, logo and jackpots. Other screens build on it.

use super::banner::WINGS;
use super::reels::{self, Marks};
use super::scene::{Color, Group, Point, Rect, SCREEN, Scene, Sprite, Text};
use super::tween::wave;
use super::widgets::DECK;
use super::{Action, View, effects, pay_glass};
use crate::game::{Lock, Spin};

/// All that is above the deck.
pub const STAGE: Rect = Rect::new(0.0, 0.0, SCREEN.w, DECK.y);

/// How the cabinet looks in one frame.
pub struct Look<'a> {
    pub backdrop: Sprite,
    /// What the reels show when they are at rest.
    pub spin: &'a Spin,
    pub marks: Marks,
    pub locks: &'a [Lock],
    /// From 0 to 1. Turning the lights down costs no pixels, as a veil over the screen would.
    pub light: f32,
}

impl<'a> Look<'a> {
    /// The table as it stands, with nothing marked.
    pub fn of(view: View<'a>) -> Self {
        let spin = &view.machine.table().spin;
        Self { backdrop: Sprite::Backdrop, spin, marks: Marks::None, locks: &[], light: 1.0 }
    }
}

/// A tint that leaves this much of a picture's light.
pub fn shade(light: f32) -> Color {
    Color::BLACK.mix(Color::WHITE, light)
}

/// The whole base game, but for the deck.
pub fn draw(scene: &mut Scene<Action>, view: View, look: &Look) {
    cabinet(scene, view, look, |scene| reels::draw(scene, view, look));
    jackpots(scene, view);
    logo(scene, view, look.light);
}

/// Scenery over the whole stage, for a screen with no reels.
pub fn scenery(scene: &mut Scene<Action>, backdrop: Sprite, light: f32) {
    scene.group(Group::new().clip(STAGE), |scene| _ = scene.sprite(backdrop, SCREEN).tint(shade(light)));
}

/// The scenery and the lit frame, round whatever fills the window.
pub fn cabinet(scene: &mut Scene<Action>, view: View, look: &Look, window: impl FnOnce(&mut Scene<Action>)) {
    let (layout, lively) = (&view.theme.layout, matches!(look.marks, Marks::Lit(_)));
    scene.group(Group::new().clip(STAGE), |scene| {
        scene.sprite(look.backdrop, SCREEN).around(layout.window.inset(1.0)).tint(shade(look.light));
    });
    if let Some(place) = layout.pay_glass.filter(|_| look.backdrop == Sprite::Backdrop) {
        let wins = if lively { &look.spin.wins[..] } else { &[] };
        scene.group(Group::new().opacity(look.light), |scene| pay_glass::draw(scene, view, place, wins));
    }
    scene.group(Group::new().clip(layout.window), window);
    scene.sprite(Sprite::Frame, layout.frame).tint(shade(0.3 + 0.7 * look.light));
    bulbs(scene, &layout.bulbs, view.clock() * if lively { 10.0 } else { 4.0 });
}

/// Every fourth bulb is lit and leaves a fading trail, so the frame as a whole never flashes.
pub fn bulbs(scene: &mut Scene<Action>, bulbs: &[Point], steps: f32) {
    for (index, &at) in bulbs.iter().enumerate() {
        let age = (steps - index as f32).rem_euclid(4.0);
        scene.sprite_at(Sprite::Bulb, at).alpha((2.0 * age).min(1.25 - age / 2.0));
    }
}

pub fn logo(scene: &mut Scene<Action>, view: View, light: f32) {
    let place = view.theme.layout.logo;
    scene.sprite(Sprite::Logo, place).tint(shade(0.3 + 0.7 * light));
    effects::twinkle(
        scene,
        Rect::centered(place.center(), place.w * 0.7, place.h * 0.5),
        2,
        56.0,
        view.clock(),
    );
}

/// The live progressives. Levels past the second take turns on the right-hand plaque.
pub fn jackpots(scene: &mut Scene<Action>, view: View) {
    let levels = view.machine.jackpots(view.machine.game(), view.machine.bet());
    let turn = 1 + (view.clock() / 4.0) as usize % levels.len().saturating_sub(1).max(1);
    for (level, place) in [0, turn].into_iter().zip(WINGS) {
        if let Some(&(name, amount)) = levels.get(level) {
            plaque(scene, view, place, level, name, &view.show(amount));
        }
    }
}

/// One progressive level, at any size.
pub fn plaque(scene: &mut Scene<Action>, view: View, place: Rect, level: usize, name: &str, amount: &str) {
    let scale = place.h / WINGS[0].h;
    scene.sprite(if level == 0 { Sprite::Jackpot1 } else { Sprite::Jackpot2 }, place);
    scene.text(name, place.at(0.5, 0.2), Text::label(26.0 * scale).color(Color::WHITE).fit(place.w * 0.36));
    let figures = Text::meter(56.0 * scale).gold().fit(place.w * 0.68);
    scene.text(amount, place.at(0.5, 0.645), figures.scale(1.0 + 0.02 * wave(view.clock(), 3.0)));
}
