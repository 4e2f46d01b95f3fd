//! The crystal ball and its mist.

use std::f32::consts::TAU;

use super::{ease, part};
use crate::fortune::{Fortune, Stage};
use crate::screens::effects;
use crate::screens::scene::{Color, Group, Rect, Sprite};
use crate::screens::tween::{scatter, wave};
use crate::screens::widgets::Scene;

const BLUE: Color = Color::hex(0x48a8ff);
const WISPS: u32 = 12;

/// From 0, on its stand, to 1.
pub fn lift(fortune: &Fortune) -> f32 {
    match fortune.stage() {
        Stage::Rising => ease(fortune.progress(), 0.1, 1.0),
        Stage::Gazing => 1.0,
        Stage::NoAnswer => 1.0 - ease(fortune.elapsed().as_secs_f32(), 0.2, 2.0),
        _ => 0.0,
    }
}

pub fn draw(scene: &mut Scene, fortune: &Fortune, time: f32) {
    let lift = lift(fortune);
    let arrival =
        if fortune.before().0 == Stage::Selection { ease(fortune.progress(), 0.0, 0.12) } else { 1.0 };
    scene.group(Group::new().shift(960.0, 696.0).opacity(arrival), |scene| {
        on_stand(scene, lift * (112.0 + 12.0 * wave(time, 3.0)), lift, time);
    });
}

/// At rest, the ball's centre is the origin. `power` runs from 0, clear glass, to 1.
pub fn on_stand(scene: &mut Scene, height: f32, power: f32, time: f32) {
    let theme = scene.theme().clone();
    let (art, center) = (theme.fortune(), (0.0, -height));
    let round = |size: f32| Rect::centered(center, size, size);
    scene.sprite(Sprite::Glow, round(400.0 + 3.0 * height)).tint(BLUE).alpha(0.2 + 0.6 * power).additive();
    scene.sprite_at(art.ball, center);
    for (size, speed, color) in
        [(350.0, 40.0, BLUE), (300.0, -65.0, BLUE), (210.0, 110.0, Color::hex(0xb8f0ff))]
    {
        scene
            .sprite(art.mist, round(size))
            .rotate(time * speed)
            .tint(color)
            .alpha(0.1 + 0.5 * power)
            .additive();
    }
    scene.sprite_at(art.shine, center);
    scene.group(Group::new().shift(0.0, 134.0), |scene| part(scene, art.stand));
    if height <= 0.0 {
        return;
    }
    // Mist spills from under the ball, and winds outwards.
    for wisp in 0..WISPS {
        let age = (time / 5.0 + wisp as f32 / WISPS as f32).fract();
        let (sin, cos) = (TAU * (scatter(wisp, 0) + 0.6 * age)).sin_cos();
        let at = (cos * (90.0 + 330.0 * age), 90.0 + sin * 60.0 * age - 110.0 * age * age);
        let (place, strength) =
            (Rect::centered(at, 150.0 + 130.0 * age, 150.0 + 130.0 * age), wave(age, 1.0));
        scene.group(Group::new().stretch(at, 1.3, 0.6).opacity(0.45 * power * strength), |scene| {
            scene.sprite(art.mist, place).rotate(200.0 * age + 40.0 * wisp as f32).tint(BLUE).additive();
        });
    }
    scene.group(Group::new().opacity(power), |scene| effects::twinkle(scene, round(340.0), 6, 56.0, time));
}
