//! Free games: the award, "Press to start", and the games, with or without locked wilds.

use super::total;
use crate::game::{FreeGame, Lock};
use crate::machine::{Featured, Phase, Tier};
use crate::plural::counted;
use crate::screens::banner::{self, COUNTERS};
use crate::screens::base::{self, Look, STAGE};
use crate::screens::effects::{self, Fountain};
use crate::screens::reels::{self, Lit, Marks};
use crate::screens::scene::{Group, Scene};
use crate::screens::tween::{pop, ramp, wave};
use crate::screens::{Action, View, wins};

fn spins(count: u32) -> String {
    counted(count, "free spin")
}

pub fn award(scene: &mut Scene<Action>, view: View, featured: &Featured) {
    let time = view.elapsed() - 0.3;
    effects::rays(scene, (960.0, 480.0), 1100.0, view.theme.colors.accent, time);
    effects::twinkle(scene, STAGE.inset(160.0), 12, 96.0, view.elapsed());
    let scale = pop(time, 0.45) * (1.0 + 0.03 * wave(time, 1.6));
    total::announce(scene, time, &spins(featured.games_awarded()), scale);
    effects::burst(scene, (960.0, 590.0), 640.0, time - 0.55);
}

/// The locks to draw. Once a game has landed, a wild that it used for the last time stays, at zero.
fn locks(featured: &Featured) -> Vec<Lock> {
    let mut locks = featured.locks().to_vec();
    if let ([.., before, _], true) = (featured.games_seen(), featured.play.phase != Phase::Playing) {
        let spent =
            before.locks.iter().filter(|old| featured.locks().iter().all(|lock| lock.cell != old.cell));
        locks.extend(spent.map(|old| Lock { games: Some(0), ..*old }));
    }
    locks
}

pub fn table(scene: &mut Scene<Action>, view: View, featured: &Featured) {
    let (machine, time, phase) = (view.machine, view.elapsed(), featured.play.phase);
    let result = featured.games_seen().last().filter(|_| phase == Phase::Result);
    let celebrated =
        |game: &FreeGame| Tier::of(machine.money(game.spin.credits()), machine.stake()).is_some();
    let marks = match result {
        Some(game) if celebrated(game) => Marks::Lit(Lit::wins(view, &game.spin.wins, time)),
        Some(game) => Marks::plain(&game.spin.wins),
        None => Marks::None,
    };
    let light = if phase == Phase::Ready { 1.0 - 0.35 * ramp(time, 0.0, 0.3) } else { 1.0 };
    let (backdrop, locks) = (super::backdrop(featured.feature), locks(featured));
    let look = Look { backdrop, marks, locks: &locks, light, ..Look::of(view) };
    base::cabinet(scene, view, &look, |scene| reels::draw(scene, view, &look));
    if let Some(game) = result {
        let earlier = featured.games_seen().iter().rev().nth(1).map_or(&[][..], |before| &before.locks);
        for lock in game.locks.iter().filter(|lock| earlier.iter().all(|old| old.cell != lock.cell)) {
            let cell = view.theme.cell(lock.cell);
            effects::burst(scene, cell.at(0.8, 0.8), cell.h * 0.6, time);
        }
    }
    if result.is_some_and(celebrated) {
        fountains(scene, view, featured);
    }
    banner::headline(scene, "FREE GAMES IN PLAY");
    banner::counter(scene, COUNTERS[0], "GAMES REMAINING", &featured.games_remaining().to_string());
    banner::counter(scene, COUNTERS[1], "BONUS WIN", &view.show(machine.feature_win()));

    let center = view.theme.layout.window.center();
    if phase == Phase::Ready {
        banner::announce(scene, "Press to start", center, 1040.0, time);
        banner::countdown(scene, view, featured.play, "Starting", (center.0, center.1 + 170.0));
    }
    let Some(game) = result else { return };
    if celebrated(game) {
        wins::amount(scene, view, &view.show_credits(game.spin.credits()), featured.play.length);
    }
    if game.added > 0 {
        banner::announce(scene, &format!("+{}", spins(game.added)), center, 1040.0, time - 0.5);
    }
}

/// Two jets that cross over the reels. They are the free games' own.
fn fountains(scene: &mut Scene<Action>, view: View, featured: &Featured) {
    let (window, time, length) =
        (view.theme.layout.window, view.elapsed(), featured.play.length.as_secs_f32());
    scene.group(Group::new().opacity(1.0 - ramp(time, length - 0.25, length)), |scene| {
        for (x, across, seed) in [(window.x - 60.0, 520.0, 4), (window.right() + 60.0, -520.0, 5)] {
            let from = (x, STAGE.bottom() + 20.0);
            Fountain { from, rate: 20.0, throw: (across, -1500.0), spread: 240.0, size: 76.0, seed }
                .draw(scene, time, 0.8);
        }
    });
}
