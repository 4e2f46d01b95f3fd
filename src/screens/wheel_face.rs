//! A prize wheel, about the origin. Its segments are drawn equal, as they are equally likely.
//!
//! Labels are painted along the spokes and turn with them, as on a real wheel. The pointer is on the
//! right, where a label is level, so the prize under it reads like any other line.

use std::f32::consts::TAU;

use super::scene::{Color, Point, Rect, Sprite, Text};
use super::tween::ramp;
use super::widgets::Scene;

const HUB: Point = (0.0, 0.0);
/// The rim's art is 900 across, round segments of radius 390.
const SCALE: f32 = 0.96;
pub const RADIUS: f32 = 394.0 * SCALE;
/// From the hub to the pointer's far end.
pub const REACH: f32 = RADIUS + 98.0;
const PAINTS: [u32; 4] = [0xc81838, 0x1c5fd6, 0x7a28c8, 0x0f9450];
const JACKPOT_PAINT: Color = Color::hex(0x15101c);

#[derive(Clone)]
pub struct Segment {
    pub label: String,
    pub jackpot: bool,
    /// From 0 to 1.
    pub light: f32,
}

/// A point that is `turns` clockwise from the pointer.
fn round(turns: f32, radius: f32) -> Point {
    let (sin, cos) = (TAU * turns).sin_cos();
    (radius * cos, radius * sin)
}

/// The wheel turns clockwise, with segment `position` at the pointer.
pub fn draw(scene: &mut Scene, segments: &[Segment], position: f32) {
    let (count, accent) = (segments.len(), scene.theme().colors.accent);
    let width = 1.0 / count as f32;
    let middle = |index: usize| (position - index as f32) * width;
    for (index, &Segment { jackpot, light, .. }) in segments.iter().enumerate() {
        // The last segment must not match the first, which is its neighbour.
        let paint = Color::hex(PAINTS[if index + 1 == count && index % 4 == 0 { 1 } else { index % 4 }]);
        let paint = Color::BLACK.mix(if jackpot { JACKPOT_PAINT } else { paint }, light);
        let steps = (48 / count).max(2);
        let arc =
            (0..=steps).map(|step| round(middle(index) + width * (step as f32 / steps as f32 - 0.5), RADIUS));
        let outer = paint.mix(Color::WHITE, 0.1 * light);
        scene.polygon([(HUB, paint.mix(Color::BLACK, 0.7))].into_iter().chain(arc.map(|at| (at, outer))));
    }
    let edges = || (0..count).map(|index| middle(index) + width / 2.0);
    for edge in edges() {
        let spoke = [(-0.005, 60.0), (-0.0012, RADIUS), (0.0012, RADIUS), (0.005, 60.0)];
        scene.polygon(spoke.map(|(aside, radius)| (round(edge + aside, radius), accent)));
    }
    let size = (TAU * RADIUS * 0.6 * width * 0.62).min(56.0);
    for (index, segment) in segments.iter().enumerate() {
        let color = Color::BLACK.mix(if segment.jackpot { accent } else { Color::WHITE }, segment.light);
        let style = Text::banner(size).fit(RADIUS * 0.54).rotate(360.0 * middle(index)).color(color);
        scene.text(&segment.label, round(middle(index), RADIUS * 0.59), style);
    }
    scene.sprite_at(Sprite::WheelRim, HUB).around(Rect::centered(HUB, 500.0, 500.0)).scale(SCALE);
    for edge in edges() {
        scene.sprite_at(Sprite::Bulb, round(edge, RADIUS - 12.0)).scale(0.8);
    }
    scene.sprite_at(Sprite::WheelHub, HUB).scale(SCALE).rotate(360.0 * middle(0));
    // A peg pushes the pointer aside as it comes up, and lets it spring back as it passes.
    let past_middle = position.rem_euclid(1.0);
    let push = ramp(past_middle, 0.3, 0.55) - ramp(past_middle, 0.55, 0.68);
    // Its art points down, so it is hung at the top and carried round.
    let pointer = Rect::new(-54.0, -REACH, 108.0, 144.0);
    scene
        .sprite(Sprite::WheelPointer, pointer)
        .rotate_about(pointer.at(0.5, 0.3), -24.0 * push)
        .rotate_about(HUB, 90.0);
}
