//! Touch a star: the triggering symbols each hide a number of free games.

use super::since_bell;
use crate::game::FreeGames;
use crate::machine::{Control, Featured, Phase};
use crate::screens::base::{self, Look};
use crate::screens::reels::{self, Lit, Marks};
use crate::screens::scene::{Color, Group, Rect, Scene, Sprite, Text};
use crate::screens::tween::{pop, wave};
use crate::screens::{Action, View, banner, effects};

/// The others are shown this long after the one that was touched.
const OTHERS_AFTER: f32 = 0.9;

pub fn draw(scene: &mut Scene<Action>, view: View, featured: &Featured, free: &FreeGames) {
    let (phase, time) = (featured.play.phase, since_bell(view, featured));
    let lit = if featured.chosen.is_empty() { &free.trigger[..] } else { &[] };
    let look = Look { marks: Marks::Lit(Lit::cells(lit, time)), ..Look::of(view) };
    if phase == Phase::Bell {
        return base::draw(scene, view, &look);
    }
    base::cabinet(scene, view, &look, |scene| reels::draw(scene, view, &look));
    base::jackpots(scene, view);
    let Some(&chosen) = featured.chosen.first() else { return choose(scene, view, featured, free) };
    banner::headline(scene, "FREE SPINS");
    let time = if phase == Phase::Opened { view.elapsed() } else { f32::MAX };
    for (place, (&cell, &games)) in free.trigger.iter().zip(&free.offers).enumerate() {
        let taken = place == usize::from(chosen);
        reveal(scene, view.theme.cell(cell), games, taken, if taken { time } else { time - OTHERS_AFTER });
    }
}

fn choose(scene: &mut Scene<Action>, view: View, featured: &Featured, free: &FreeGames) {
    let symbol = free
        .trigger
        .first()
        .map(|cell| view.machine.table().spin.board[usize::from(cell.0)][usize::from(cell.1)]);
    let name = symbol.map_or("symbol", |symbol| view.machine.game().rules.symbol_name(symbol));
    banner::headline(scene, &format!("TOUCH A {}", name.to_uppercase()));
    for (&cell, place) in free.trigger.iter().zip(0..) {
        let cell = view.theme.cell(cell);
        scene.target(cell, Action::Control(Control::Pick(place)));
        if place == featured.play.cursor {
            cursor(scene, view, cell);
        }
    }
    banner::countdown(scene, view, featured.play, "Auto pick", (960.0, 892.0));
}

/// Marks the place that the buttons would choose, with a glow and a bobbing pointer.
pub fn cursor(scene: &mut Scene<Action>, view: View, place: Rect) {
    let beat = wave(view.clock(), 0.9);
    scene.sprite(Sprite::ReelGlow, place.inset(-16.0)).corners(48.0).hollow().alpha(0.75 + 0.25 * beat);
    let (x, y) = (place.center().0, place.y + 8.0 + 10.0 * beat);
    for (size, color) in [(30.0, view.theme.colors.outline), (22.0, Color::WHITE)] {
        scene.polygon(
            [(x, y + size * 0.7), (x - size, y - size * 0.6), (x + size, y - size * 0.6)]
                .map(|at| (at, color)),
        );
    }
}

fn reveal(scene: &mut Scene<Action>, cell: Rect, games: u32, taken: bool, time: f32) {
    let (side, colors) = (cell.w.min(cell.h), scene.theme().colors.clone());
    let place = Rect::centered(cell.center(), side, side).inset(if taken { -6.0 } else { side * 0.1 });
    if taken {
        effects::rays(scene, cell.center(), 2.4 * side * pop(time, 0.0), colors.accent, time.min(60.0));
    }
    scene.group(Group::new().zoom(cell.center(), pop(time, 0.0)), |scene| {
        scene.sprite(if taken { Sprite::Panel } else { Sprite::Meter }, place).corners(side * 0.2);
        let figure =
            if taken { Text::banner(side * 0.52) } else { Text::meter(side * 0.36).color(colors.label) };
        scene.text(&games.to_string(), place.at(0.5, 0.42), figure.fit(place.w * 0.75));
        let caption = Text::label(side * 0.1).fit(place.w * 0.76);
        match taken {
            true => scene.text("Free spins", place.at(0.5, 0.77), caption.color(colors.text)),
            false => scene.text("Not picked", place.at(0.5, 0.77), caption),
        };
    });
    if taken {
        effects::burst(scene, cell.center(), side, time);
    }
}
