//! Machine state and time to a scene. Pure.

mod attract;
mod banner;
mod base;
pub mod bench;
mod big_win;
mod cash_out;
mod chooser;
mod deck;
mod diagnostics;
mod effects;
mod feature;
mod fortune;
mod hall;
mod handpay;
mod help;
mod messages;
pub mod overlay;
mod pay_glass;
pub mod reels;
pub mod scene;
mod tilt;
mod tween;
mod wheel_face;
mod widgets;
mod wins;

use self::scene::{Color, SCREEN, Scene, Text};
use crate::ledger::Money;
use crate::machine::{Control, Machine, State};
use crate::theme::Theme;

/// What touching a target does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Control(Control),
    Bench(bench::BenchAction),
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
    if machine.asleep() {
        return scene.fill(SCREEN, Color::BLACK);
    }
    match (machine.dialog(), machine.service(), machine.state()) {
        (Some(dialog), ..) => return widgets::dialog(scene, machine, dialog),
        (_, Some(service), _) => return diagnostics::draw(scene, machine, service),
        _ if machine.in_hall() => hall::draw(scene, View { machine, theme }),
        (.., State::Hall { cursor }) => chooser::draw(scene, machine, cursor),
        (.., State::Fortune) => {
            machine.fortune().into_iter().for_each(|it| fortune::draw(scene, View { machine, theme }, it))
        }
        (.., State::Help { page }) => help::draw(scene, machine, page),
        (.., State::CashOut(it)) => cash_out::draw(scene, machine, it),
        (.., State::Handpay) => handpay::draw(scene, machine),
        (.., State::Tilt) => return tilt::draw(scene, machine),
        _ => game(scene, View { machine, theme }),
    }
    if machine.table().door_closed {
        scene.text("Door closed", (10.0, 14.0), Text::label(17.0).color(Color::WHITE).outlined().left());
    }
}

fn game(scene: &mut Scene<Action>, view: View) {
    let machine = view.machine;
    // Nothing strays under the deck, which can then share its draw calls with the stage.
    scene.push(scene::Group::new().clip(base::STAGE));
    match (machine.state(), machine.featured()) {
        (_, Some(featured)) => feature::draw(scene, view, &featured),
        (State::Attract, _) => attract::draw(scene, view),
        (State::Win(celebration), _) if celebration.is_big() => big_win::draw(scene, view, celebration),
        (State::Idle | State::Spin | State::Win(_), _) => wins::draw(scene, view),
        _ => base::draw(scene, view, &base::Look::of(view)),
    }
    scene.pop();
    deck::draw(scene, view);
    hall::contracts::draw_in_game(scene, view);
    messages::draw(scene, view);
}
