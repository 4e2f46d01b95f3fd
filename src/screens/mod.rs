//! Machine state and time to a scene. Pure.

mod attract;
mod banner;
pub mod base;
mod big_win;
pub mod deck;
mod effects;
mod feature;
mod messages;
mod pay_glass;
pub mod reels;
pub mod scene;
mod tween;
mod wins;

use self::scene::Scene;
use crate::ledger::Money;
use crate::machine::{Control, Machine, State};
use crate::theme::Theme;

/// What touching a target does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Control(Control),
}

/// What every screen is drawn from.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub machine: &'a Machine,
    pub theme: &'a Theme,
}

impl View<'_> {
    /// Seconds, for decoration that runs whatever the state.
    pub fn clock(&self) -> f32 {
        tween::looped(self.machine.now())
    }

    /// Seconds since the state, or its current phase, began.
    pub fn elapsed(&self) -> f32 {
        self.machine.elapsed().as_secs_f32()
    }

    pub fn show(&self, amount: Money) -> String {
        self.machine.currency().show(amount)
    }

    /// Credits, written as money.
    pub fn show_credits(&self, credits: u64) -> String {
        self.show(self.machine.money(credits))
    }
}

/// Adds the machine's picture to a scene that has been begun with the same theme.
pub fn draw(scene: &mut Scene<Action>, machine: &Machine, theme: &Theme) {
    let view = View { machine, theme };
    match (machine.state(), machine.featured()) {
        (_, Some(featured)) => feature::draw(scene, view, &featured),
        (State::Attract, _) => attract::draw(scene, view),
        (State::Win(celebration), _) if celebration.is_big() => big_win::draw(scene, view, celebration),
        (State::Idle | State::Spin | State::Win(_), _) => wins::draw(scene, view),
        _ => base::draw(scene, view, &base::Look::of(view)),
    }
    deck::draw(scene, view);
    messages::draw(scene, view);
}
