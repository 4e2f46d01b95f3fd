//! Coins, sparkles, rays and doors. Each is a function of time, and keeps no state.

use std::f32::consts::TAU;

use simple_easing::{cubic_in_out, cubic_out};

use super::Action;
use super::scene::{Color, Group, Point, Rect, Scene, Sprite};
use super::tween::{ramp, scatter, swell};

/// Pixels a second, each second.
const GRAVITY: f32 = 1700.0;
/// No coin is still on the screen this long after it was thrown.
const COIN_LIFE: f32 = 2.4;

#[derive(Clone, Copy)]
pub struct Fountain {
    pub from: Point,
    /// Coins a second.
    pub rate: f32,
    /// The mean throw, and the most that a throw strays sideways, in pixels a second.
    pub throw: Point,
    pub spread: f32,
    pub size: f32,
    /// Fountains with different seeds throw differently.
    pub seed: u32,
}

impl Fountain {
    /// The coins in the air `time` after it was turned on, if it runs for `length`.
    pub fn draw(&self, scene: &mut Scene<Action>, time: f32, length: f32) {
        let first = ((time - COIN_LIFE).max(0.0) * self.rate) as u32;
        for coin in first..(time.min(length) * self.rate).ceil() as u32 {
            let chance = |quality| scatter(coin.wrapping_add(self.seed << 12), quality);
            let age = time - coin as f32 / self.rate;
            let across = self.throw.0 + self.spread * (2.0 * chance(0) - 1.0);
            let down = self.throw.1 * (0.72 + 0.4 * chance(1));
            let at = (self.from.0 + across * age, self.from.1 + down * age + GRAVITY * age * age / 2.0);
            let size = self.size * (0.65 + 0.5 * chance(2)) * (0.3 + 0.7 * ramp(age, 0.0, 0.2));
            let turn = (8.0 * chance(3) + age * (14.0 + 12.0 * chance(4))) as usize;
            scene
                .sprite(Sprite::COINS[turn % Sprite::COINS.len()], Rect::centered(at, size, size))
                .rotate(360.0 * chance(5) + age * across * 0.4);
        }
    }
}

/// Stars that come and go about a place.
pub fn twinkle(scene: &mut Scene<Action>, place: Rect, count: u32, size: f32, time: f32) {
    let seed = (place.x + 7.0 * place.y) as u32;
    for star in 0..count {
        let lives = time / 1.2 + star as f32 / count as f32;
        let chance = |quality| scatter(seed + star * 97 + lives as u32 * 1009, quality);
        let size = size * (0.6 + 0.4 * chance(2)) * swell(lives.fract(), 0.0, 1.0);
        let place = Rect::centered(place.at(chance(0), chance(1)), size, size);
        scene.sprite(Sprite::Sparkle, place).rotate(70.0 * lives.fract());
    }
}

/// A ring of sparks that flies out once.
pub fn burst(scene: &mut Scene<Action>, center: Point, radius: f32, time: f32) {
    const SPARKS: u32 = 12;
    if !(0.0..0.7).contains(&time) {
        return;
    }
    let progress = ramp(time, 0.0, 0.7);
    for spark in 0..SPARKS {
        let (sin, cos) = (TAU * spark as f32 / SPARKS as f32).sin_cos();
        let reach = radius * (0.65 + 0.35 * scatter(spark, 0)) * cubic_out(progress);
        let size = (radius * 0.45).min(110.0) * (1.0 - progress);
        let place = Rect::centered((center.0 + reach * cos, center.1 + reach * sin), size, size);
        scene.sprite(Sprite::Sparkle, place).rotate(120.0 * progress);
    }
}

/// Slowly turning light, behind something that matters.
pub fn rays(scene: &mut Scene<Action>, center: Point, size: f32, color: Color, time: f32) {
    scene.sprite(Sprite::Rays, Rect::centered(center, size, size)).tint(color).rotate(time * 12.0).additive();
}

/// Parts `front` down the middle like sliding doors, on `back`. No pixel is painted by both.
pub fn doors(
    scene: &mut Scene<Action>,
    place: Rect,
    open: f32,
    front: impl Fn(&mut Scene<Action>),
    back: impl FnOnce(&mut Scene<Action>),
) {
    if open <= 0.0 {
        return front(scene);
    }
    if open >= 1.0 {
        return back(scene);
    }
    let slide = (cubic_in_out(open) * place.w / 2.0).round();
    let gap = Rect::centered(place.center(), 2.0 * slide, place.h);
    scene.group(Group::new().clip(gap), back);
    let accent = scene.theme().colors.accent;
    for (side, x, edge) in [(-1.0, place.x, gap.x), (1.0, gap.right(), gap.right())] {
        let door = Rect { x, w: place.w / 2.0 - slide, ..place };
        scene.group(Group::new().clip(door).shift(side * slide, 0.0), &front);
        scene.group(
            Group::new().clip(gap).shift(-6.0 * side, 0.0).opacity(8.0 * open.min(1.0 - open)),
            |scene| {
                scene.beam(&[(edge, place.y), (edge, place.bottom())], 96.0, accent);
                scene.beam(&[(edge, place.y), (edge, place.bottom())], 36.0, Color::WHITE);
            },
        );
    }
    // Nothing can be touched while it is sliding.
    scene.clear_targets();
}
