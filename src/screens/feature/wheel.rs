//! The mystery wheel. Its segments are drawn equal, as they are equally likely.

use std::f32::consts::TAU;

use super::since_bell;
use crate::game::{Prize, Wheel};
use crate::machine::{Featured, Phase, Tier};
use crate::screens::banner;
use crate::screens::base::{self, Look};
use crate::screens::scene::{Color, Group, Point, Rect, Scene, Sprite, Text};
use crate::screens::tween::{pop, ramp, wave};
use crate::screens::{Action, View, effects};

const HUB: Point = (960.0, 478.0);
/// The rim's art is 900 across, round segments of radius 390.
const SCALE: f32 = 0.96;
const RADIUS: f32 = 394.0 * SCALE;
const PAINTS: [u32; 4] = [0xc81838, 0x1c5fd6, 0x7a28c8, 0x0f9450];
const JACKPOT_PAINT: Color = Color::hex(0x15101c);
/// The notices on either side of the wheel.
const SIDES: [Point; 2] = [(268.0, 478.0), (1652.0, 478.0)];

/// No symbol starts the wheel, so a ribbon announces it over the main game.
pub fn draw_summons(scene: &mut Scene<Action>, view: View, featured: &Featured) {
    let (time, center) = (since_bell(view, featured), view.theme.layout.window.center());
    base::draw(scene, view, &Look { light: 1.0 - 0.4 * ramp(time, 0.0, 0.4), ..Look::of(view) });
    banner::announce(scene, "MYSTERY WHEEL", center, 1200.0, time - 0.1);
    effects::burst(scene, center, 620.0, time - 0.2);
}

pub fn draw(scene: &mut Scene<Action>, view: View, featured: &Featured, wheel: &Wheel) {
    let (machine, phase, time) = (view.machine, featured.play.phase, view.elapsed());
    if phase == Phase::Total {
        return draw_stopped(scene, view, wheel);
    }
    let stopped = (phase == Phase::Result).then(|| ramp(time, 0.0, 0.3));
    setting(scene, view);
    let entrance =
        if phase == Phase::Intro { 1.0 - simple_easing::cubic_out(ramp(time, 0.45, 2.1)) } else { 0.0 };
    scene.group(Group::new().zoom(HUB, 1.0 - 0.5 * entrance), |scene| {
        let position =
            featured.wheel_position(machine.elapsed()) - entrance * wheel.segments.len() as f32 / 2.0;
        disc(scene, view, wheel, position, stopped.unwrap_or(0.0));
    });
    match phase {
        Phase::Ready => {
            let style =
                Text::banner(84.0).color(Color::WHITE).scale(pop(time, 0.0) * (1.0 + 0.05 * wave(time, 1.2)));
            scene.text("Press to\nstart", SIDES[1], style);
            banner::countdown(scene, view, featured.play, "Starting", (SIDES[1].0, SIDES[1].1 + 156.0));
        }
        Phase::Result => {
            scene.group(Group::new().zoom(SIDES[1], pop(time, 0.0)), |scene| prize(scene, view, wheel));
            let jackpot = matches!(wheel.segments[usize::from(wheel.landed)], Prize::Jackpot(_));
            if jackpot || Tier::of(machine.feature_win(), machine.stake()).is_some() {
                effects::burst(scene, (HUB.0, HUB.1 - RADIUS * 0.6), 340.0, time);
            }
        }
        _ => {}
    }
}

/// The wheel on its prize.
pub fn draw_stopped(scene: &mut Scene<Action>, view: View, wheel: &Wheel) {
    setting(scene, view);
    disc(scene, view, wheel, wheel.landed.into(), 1.0);
    prize(scene, view, wheel);
}

fn setting(scene: &mut Scene<Action>, view: View) {
    base::jackpots(scene, view);
    scene.text("MYSTERY\nWHEEL", SIDES[0], Text::banner(84.0).fit(440.0));
}

fn prize(scene: &mut Scene<Action>, view: View, wheel: &Wheel) {
    let words = label(view, wheel.segments[usize::from(wheel.landed)]);
    banner::counter(scene, Rect::centered(SIDES[1], 420.0, 150.0), "PRIZE", &words);
}

fn label(view: View, prize: Prize) -> String {
    match prize {
        Prize::Credits(credits) => view.show_credits(credits),
        Prize::Jackpot(level) => {
            let level = view.machine.game().rules.progressives().get(usize::from(level));
            level.map_or(String::new(), |level| level.name.to_uppercase())
        }
    }
}

/// A point that is `turns` clockwise from the top.
fn round(turns: f32, radius: f32) -> Point {
    let (sin, cos) = (TAU * turns).sin_cos();
    (HUB.0 + radius * sin, HUB.1 - radius * cos)
}

/// The wheel turns clockwise, with segment `position` at the top. As `stopped` goes to 1, the others dim.
fn disc(scene: &mut Scene<Action>, view: View, wheel: &Wheel, position: f32, stopped: f32) {
    let (count, accent) = (wheel.segments.len(), view.theme.colors.accent);
    let width = 1.0 / count as f32;
    let middle = |index: usize| (position - index as f32) * width;
    let light = |index: usize| if index == usize::from(wheel.landed) { 1.0 } else { 1.0 - 0.6 * stopped };
    for (index, prize) in wheel.segments.iter().enumerate() {
        // The last segment must not match the first, which is its neighbour.
        let paint = Color::hex(PAINTS[if index + 1 == count && index % 4 == 0 { 1 } else { index % 4 }]);
        let paint = if matches!(prize, Prize::Jackpot(_)) { JACKPOT_PAINT } else { paint };
        let paint = Color::BLACK.mix(paint, light(index));
        let steps = (48 / count).max(2);
        let arc =
            (0..=steps).map(|step| round(middle(index) + width * (step as f32 / steps as f32 - 0.5), RADIUS));
        let outer = paint.mix(Color::WHITE, 0.1 * light(index));
        scene.polygon([(HUB, paint.mix(Color::BLACK, 0.7))].into_iter().chain(arc.map(|at| (at, outer))));
    }
    for index in 0..count {
        let edge = middle(index) + width / 2.0;
        let spoke = [
            round(edge - 0.005, 60.0),
            round(edge - 0.0012, RADIUS),
            round(edge + 0.0012, RADIUS),
            round(edge + 0.005, 60.0),
        ];
        scene.polygon(spoke.map(|at| (at, accent)));
    }
    let size = (TAU * RADIUS * 0.6 * width * 0.62).min(56.0);
    for (index, &prize) in wheel.segments.iter().enumerate() {
        let style = Text::banner(size).fit(RADIUS * 0.56).rotate(360.0 * middle(index) + 90.0);
        let color = if matches!(prize, Prize::Jackpot(_)) { accent } else { Color::WHITE };
        let style = style.color(Color::BLACK.mix(color, light(index)));
        scene.text(&label(view, prize), round(middle(index), RADIUS * 0.62), style);
    }
    scene.sprite_at(Sprite::WheelRim, HUB).around(Rect::centered(HUB, 500.0, 500.0)).scale(SCALE);
    for index in 0..count {
        scene.sprite_at(Sprite::Bulb, round(middle(index) + width / 2.0, RADIUS - 12.0)).scale(0.8);
    }
    scene.sprite_at(Sprite::WheelHub, HUB).scale(SCALE).rotate(360.0 * middle(0));
    // A peg pushes the pointer aside as it comes up, and lets it spring back as it passes.
    let past_middle = position.rem_euclid(1.0);
    let push = ramp(past_middle, 0.3, 0.55) - ramp(past_middle, 0.55, 0.68);
    let pointer = Rect::centered((HUB.0, HUB.1 - RADIUS - 26.0), 108.0, 144.0);
    scene.sprite(Sprite::WheelPointer, pointer).rotate_about(pointer.at(0.5, 0.3), -24.0 * push);
}
