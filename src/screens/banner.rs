//! Ribbons and plates that carry a few large words.

use super::scene::{Color, Group, Point, Rect, Scene, Sprite, Text};
use super::tween::{pop, wave};
use super::{Action, View};
use crate::machine::Play;

/// Words on the theme's ribbon, `width` wide.
pub fn ribbon(scene: &mut Scene<Action>, words: &str, center: Point, width: f32) {
    scene.sprite(Sprite::Ribbon, Rect::centered(center, width, width / 4.0));
    scene.text(words, center, Text::banner((width * 0.1).round()).fit(width * 0.66));
}

/// A ribbon that springs in at time 0, and then breathes.
pub fn announce(scene: &mut Scene<Action>, words: &str, center: Point, width: f32, time: f32) {
    let scale = pop(time, 0.0) * (1.0 + 0.025 * wave(time, 1.6));
    scene.group(Group::new().zoom(center, scale), |scene| ribbon(scene, words, center, width));
}

/// A ribbon where the logo would be.
pub fn headline(scene: &mut Scene<Action>, words: &str) {
    ribbon(scene, words, (960.0, 96.0), 760.0);
}

/// The two places beside the logo.
pub const WINGS: [Rect; 2] = [Rect::new(50.0, 16.0, 460.0, 140.0), Rect::new(1410.0, 16.0, 460.0, 140.0)];
/// The same, for a feature's counters.
pub const COUNTERS: [Rect; 2] = [Rect::new(80.0, 28.0, 420.0, 128.0), Rect::new(1420.0, 28.0, 420.0, 128.0)];

/// A captioned figure in a gilt panel.
pub fn counter(scene: &mut Scene<Action>, place: Rect, caption: &str, figure: &str) {
    let button = scene.theme().colors.button;
    scene.sprite(Sprite::Panel, place).corners(48.0);
    scene.text(caption, place.at(0.5, 0.28), Text::label(26.0).color(button).fit(place.w - 90.0));
    scene.text(figure, place.at(0.5, 0.62), Text::meter(56.0).gold().fit(place.w - 70.0));
}

/// A pool of shadow, which keeps gold lettering clear of the coins and rays behind it.
pub fn shadow(scene: &mut Scene<Action>, center: Point, width: f32, height: f32) {
    let color = scene.theme().colors.outline.mix(Color::BLACK, 0.5);
    scene.sprite(Sprite::Glow, Rect::centered(center, width, height)).tint(color);
}

/// A bar of plain colour. It is the core of `beam`, which spares the texture switch of a fill.
pub fn rule(scene: &mut Scene<Action>, place: Rect, color: Color) {
    scene.sprite(Sprite::Beam, place).part(Rect::new(0.49, 0.49, 0.02, 0.02)).tint(color);
}

/// One line on a dark plate that is just wide enough for it.
pub fn plate(scene: &mut Scene<Action>, words: &str, center: Point, style: Text) -> Rect {
    let (width, height) = scene.measure(words, style);
    let place = Rect::centered(center, (width + 2.0 * height).round(), (1.25 * height + 8.0).round());
    scene.sprite(Sprite::Meter, place);
    scene.text(words, center, style);
    place
}

/// How long a feature will wait for the player: the seconds, over a bar that runs down.
pub fn countdown(scene: &mut Scene<Action>, view: View, play: Play, what: &str, center: Point) {
    let left = play.length.saturating_sub(view.machine.elapsed());
    let place = Rect::centered(center, 400.0, 64.0);
    scene.sprite(Sprite::Meter, place);
    let words = format!("{what} in {}", left.as_secs_f32().ceil());
    scene.text(&words, place.at(0.5, 0.39), Text::label(24.0).color(view.theme.colors.text).fit(350.0));
    let track = Rect::new(place.x + 30.0, place.y + 44.0, place.w - 60.0, 7.0);
    rule(scene, track, Color::WHITE.alpha(0.16));
    let share = left.as_secs_f32() / play.length.as_secs_f32().max(f32::EPSILON);
    rule(scene, Rect { w: track.w * share, ..track }, view.theme.colors.accent);
}
