//! Big and mega wins: a banner, rays and a fountain of coins over the dimmed game.

use super::base::{self, Look, STAGE};
use super::effects::{self, Fountain};
use super::reels::{Lit, Marks};
use super::scene::{Color, Group, Point, Scene, Text};
use super::tween::{pop, ramp, swell};
use super::{Action, View, banner};
use crate::machine::{Celebration, Tier};

/// The board is seen by itself for this long first.
const GLIMPSE: f32 = 0.6;
const FADE: f32 = 0.35;

pub fn draw(scene: &mut Scene<Action>, view: View, celebration: Celebration) {
    let (time, length) = (view.elapsed(), celebration.length().as_secs_f32());
    let presence = ramp(time, GLIMPSE, GLIMPSE + FADE) * (1.0 - ramp(time, length - FADE, length));
    let mut lit = Lit::wins(view, &view.machine.table().spin.wins, time);
    if presence >= 1.0 {
        lit.lines.clear();
    }
    base::draw(scene, view, &Look { marks: Marks::Lit(lit), light: 1.0 - 0.55 * presence, ..Look::of(view) });

    let (time, counted) = (time - GLIMPSE, celebration.count.as_secs_f32() - GLIMPSE);
    let mega = celebration.tier == Tier::Mega;
    scene.group(Group::new().opacity(presence), |scene| {
        splendour(scene, view, (960.0, 500.0), celebration.tier, time, counted + 0.6);
        banner::shadow(scene, (960.0, 670.0), 1100.0, 340.0);
        effects::burst(scene, (960.0, 670.0), 620.0, time - counted);
        banner::announce(scene, if mega { "MEGA WIN" } else { "BIG WIN" }, (960.0, 420.0), 1300.0, time);
        let scale = pop(time, 0.15) * (1.0 + 0.14 * swell(time, counted, 0.4));
        let figures = Text::meter(162.0).gold().outlined().fit(1100.0).scale(scale);
        scene.text(&view.show(view.machine.shown_win()), (960.0, 670.0), figures);
    });
}

/// Rays, and coins thrown for `length` seconds: more of both for a higher tier.
pub fn splendour(scene: &mut Scene<Action>, view: View, center: Point, tier: Tier, time: f32, length: f32) {
    let color = view.theme.colors.accent.mix(Color::WHITE, 0.15);
    let (size, rate) = match tier {
        Tier::Plain => (1000.0, 20.0),
        Tier::Big => (1050.0, 38.0),
        Tier::Mega => (1150.0, 26.0),
    };
    effects::rays(scene, center, size * ramp(time, 0.0, 0.4), color, time);
    let from = (center.0, STAGE.bottom() + 30.0);
    let fountain = Fountain { from, rate, throw: (0.0, -1540.0), spread: 760.0, size: 100.0, seed: 1 };
    fountain.draw(scene, time, length);
    if tier == Tier::Mega {
        for (x, across, seed) in [(60.0, 430.0, 2), (1860.0, -430.0, 3)] {
            let side = Fountain {
                from: (x, from.1),
                rate: 13.0,
                throw: (across, -1700.0),
                spread: 260.0,
                seed,
                ..fountain
            };
            side.draw(scene, time, length);
        }
    }
}
