//! The mystery wheel: its summons, its spin and its prize.

use super::since_bell;
use crate::game::{Prize, Wheel};
use crate::machine::{Featured, Phase, Tier};
use crate::screens::banner;
use crate::screens::base::{self, Look};
use crate::screens::scene::{Color, Group, Point, Rect, Scene, Text};
use crate::screens::tween::{pop, ramp, wave};
use crate::screens::wheel_face::{self, RADIUS, Segment};
use crate::screens::{Action, View, effects};

const HUB: Point = (960.0, 478.0);
/// The notices on either side of the wheel.
const SIDES: [Point; 2] = [(268.0, 478.0), (1672.0, 478.0)];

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
                effects::burst(scene, (HUB.0 + RADIUS * 0.6, HUB.1), 340.0, time);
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

/// As `stopped` goes to 1, all but the winning segment dim.
fn disc(scene: &mut Scene<Action>, view: View, wheel: &Wheel, position: f32, stopped: f32) {
    let segment = |(index, &prize): (usize, &Prize)| Segment {
        label: label(view, prize),
        jackpot: matches!(prize, Prize::Jackpot(_)),
        light: if index == usize::from(wheel.landed) { 1.0 } else { 1.0 - 0.6 * stopped },
    };
    let segments: Vec<Segment> = wheel.segments.iter().enumerate().map(segment).collect();
    scene.group(Group::new().shift(HUB.0, HUB.1), |scene| wheel_face::draw(scene, &segments, position));
}
