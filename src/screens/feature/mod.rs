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
use super::scene::{Scene, Sprite};
use super::tween::ramp;
use super::{Action, View, wins};
use crate::game::{Cell, Feature, FreeKind};
use crate::machine::{Control, Featured, Phase};

/// How long the doors take to open or close.
const DOORS: f32 = 0.65;

pub fn draw(scene: &mut Scene<Action>, view: View, featured: &Featured) {
    let opening = ramp(view.elapsed(), 0.0, DOORS);
    let before = |scene: &mut Scene<Action>| before(scene, view, featured);
    let during = |scene: &mut Scene<Action>| during(scene, view, featured);
    let total = |scene: &mut Scene<Action>| total::draw(scene, view, featured);
    match featured.play.phase {
        Phase::Bell => before(scene),
        Phase::Choosing | Phase::Opened if matches!(featured.feature, Feature::FreeGames(_)) => before(scene),
        Phase::Intro => doors(scene, STAGE, opening, before, during),
        Phase::Total => doors(scene, STAGE, opening, during, total),
        Phase::Return => {
            let main_game = Look { spin: &featured.round.round.spin, ..Look::of(view) };
            doors(scene, STAGE, 1.0 - opening, |scene| base::draw(scene, view, &main_game), total);
        }
        _ => during(scene),
    }
    if matches!(featured.play.phase, Phase::Ready | Phase::Total) {
        scene.target(STAGE.inset(40.0), Action::Control(Control::Button(Button::Select)));
    }
}

/// What started the feature: the board with its trigger lit, or the wheel that gave a jackpot.
fn before(scene: &mut Scene<Action>, view: View, featured: &Featured) {
    let earlier = featured.round.round.features[..featured.play.feature].last();
    let trigger: &[Cell] = match (featured.feature, earlier) {
        (Feature::FreeGames(free), _) if free.kind == FreeKind::Revealed => {
            return stars::draw(scene, view, featured, free);
        }
        (Feature::Jackpot(jackpot), Some(Feature::Wheel(wheel))) if jackpot.trigger.is_empty() => {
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
        Feature::FreeGames(_) => free_games::draw(scene, view, featured),
        Feature::Vault(vault) => vault::draw(scene, view, featured, vault),
        Feature::Wheel(wheel) => wheel::draw(scene, view, featured, wheel),
        Feature::Jackpot(_) => before(scene, view, featured),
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
