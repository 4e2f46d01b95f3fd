//! What all features share: the bell, the doors in and out, and the closing total.

mod free_games;
mod stars;
mod total;
mod vault;
mod wheel;

use reelhouse_hal::panel::Button;

use super::base::{self, Look, STAGE};
use super::effects::doors;
use super::reels::{Lit, Marks};
use super::scene::{Group, Scene, Sprite};
use super::tween::ramp;
use super::{Action, View, wins};
use crate::game::{Cell, Feature, FreeKind};
use crate::machine::{Control, Featured, Phase};

/// How long a transition takes, and the share of that for which the doors move.
const TRANSITION: f32 = 0.7;
const DOORS: f32 = 0.76;

pub fn draw(scene: &mut Scene<Action>, view: View, featured: &Featured) {
    let (time, length) = (view.elapsed(), featured.play.length.as_secs_f32());
    let opening = ramp(time, 0.0, TRANSITION);
    let before = |scene: &mut Scene<Action>| before(scene, view, featured);
    let during = |scene: &mut Scene<Action>| during(scene, view, featured);
    let staged = |scene: &mut Scene<Action>| staged(scene, view, featured);
    let total = |scene: &mut Scene<Action>| total::draw(scene, view, featured);
    let free = matches!(featured.feature, Feature::FreeGames(_));
    match featured.play.phase {
        Phase::Bell => before(scene),
        Phase::Choosing | Phase::Opened if free => before(scene),
        Phase::Intro if free && time > TRANSITION => {
            reveal(scene, featured, 1.0 - ramp(time, length - TRANSITION, length), during, staged);
        }
        Phase::Intro => reveal(scene, featured, opening, before, staged),
        Phase::Total => reveal(scene, featured, opening, during, total),
        Phase::Return => {
            let main_game = Look { spin: &featured.round.round.spin, ..Look::of(view) };
            reveal(scene, featured, 1.0 - opening, |scene| base::draw(scene, view, &main_game), total);
        }
        _ => during(scene),
    }
    if matches!(featured.play.phase, Phase::Ready | Phase::Total) {
        scene.target(STAGE.inset(40.0), Action::Control(Control::Button(Button::Select)));
    }
}

/// Parts `front` on the feature's scenery, and then fades `back` in over that. The two are never
/// in one frame, which would take too many texture switches.
fn reveal(
    scene: &mut Scene<Action>,
    featured: &Featured,
    progress: f32,
    front: impl Fn(&mut Scene<Action>),
    back: impl FnOnce(&mut Scene<Action>),
) {
    doors(scene, STAGE, progress / DOORS, front, |scene| scenery(scene, backdrop(featured.feature)));
    if progress > DOORS {
        scene.group(Group::new().opacity(ramp(progress, DOORS, 1.0)), back);
    }
}

fn scenery(scene: &mut Scene<Action>, backdrop: Sprite) {
    base::scenery(scene, backdrop, 0.8);
}

/// What started the feature: the board with its trigger lit, or the wheel that gave a jackpot.
fn before(scene: &mut Scene<Action>, view: View, featured: &Featured) {
    let earlier = featured.round.round.features[..featured.play.feature].last();
    let trigger: &[Cell] = match (featured.feature, earlier) {
        (Feature::FreeGames(free), _) if free.kind == FreeKind::Revealed => {
            return stars::draw(scene, view, featured, free);
        }
        (Feature::Jackpot(jackpot), Some(Feature::Wheel(wheel))) if jackpot.trigger.is_empty() => {
            scenery(scene, Sprite::BackdropWheel);
            return wheel::draw_stopped(scene, view, wheel);
        }
        (Feature::FreeGames(free), _) => &free.trigger,
        (Feature::Vault(vault), _) => &vault.trigger,
        (Feature::Jackpot(jackpot), _) => &jackpot.trigger,
        (Feature::Wheel(_), _) => return wheel::draw_summons(scene, view, featured),
    };
    let marks = Marks::Lit(Lit::cells(trigger, since_bell(view, featured)));
    base::draw(scene, view, &Look { marks, ..Look::of(view) });
}

/// Seconds since the bell, so that the trigger goes on moving as the doors part.
fn since_bell(view: View, featured: &Featured) -> f32 {
    view.elapsed() + if featured.play.phase == Phase::Bell { 0.0 } else { 1.0 }
}

fn during(scene: &mut Scene<Action>, view: View, featured: &Featured) {
    match featured.feature {
        Feature::FreeGames(_) => free_games::table(scene, view, featured),
        Feature::Jackpot(_) => before(scene, view, featured),
        Feature::Vault(_) | Feature::Wheel(_) => {
            scenery(scene, backdrop(featured.feature));
            staged(scene, view, featured);
        }
    }
}

/// What stands in front of the feature's own scenery, before its total.
fn staged(scene: &mut Scene<Action>, view: View, featured: &Featured) {
    match featured.feature {
        Feature::FreeGames(_) => free_games::award(scene, view, featured),
        Feature::Vault(vault) => vault::draw(scene, view, featured, vault),
        Feature::Wheel(wheel) => wheel::draw(scene, view, featured, wheel),
        Feature::Jackpot(_) => {}
    }
}

fn backdrop(feature: &Feature) -> Sprite {
    match feature {
        Feature::FreeGames(free) if free.kind == FreeKind::LockedWilds => Sprite::BackdropLockedWilds,
        Feature::FreeGames(_) => Sprite::BackdropFreeGames,
        Feature::Vault(_) => Sprite::BackdropVault,
        Feature::Wheel(_) => Sprite::BackdropWheel,
        Feature::Jackpot(_) => Sprite::BackdropJackpot,
    }
}

/// The deck's message line.
pub fn message(view: View, featured: &Featured) -> String {
    match (featured.feature, featured.play.phase) {
        (_, Phase::Choosing) => "Touch one, or choose with − and + and press pick".into(),
        (Feature::FreeGames(_), Phase::Result) => wins::summary(view, &view.machine.table().spin.wins),
        (Feature::Vault(_), Phase::Result) => "The other boxes held the dimmed prizes".into(),
        (Feature::Wheel(_), Phase::Ready | Phase::Playing) => "Every segment is equally likely".into(),
        _ => String::new(),
    }
}
