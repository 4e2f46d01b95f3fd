//! Hands time and presses to the state that is current.

mod attract;
mod bonus;
mod cash_out;
mod diagnostics;
mod feature;
mod fortune;
mod free_games;
mod hall;
mod handpay;
mod help;
mod idle;
mod spin;
mod tilt;
mod win;

use reelhouse_hal::panel::Button;

pub use self::cash_out::*;
pub use self::feature::*;
pub use self::win::*;
use super::{Control, Machine, State};
use crate::cue::Cue;
use crate::ledger::Payout;

impl Machine {
    pub(super) fn advance_state(&mut self) {
        if self.tilted() && !matches!(self.state, State::Tilt | State::Diagnostics) {
            self.enter_tilt();
        }
        if !matches!(self.state, State::Tilt | State::Handpay | State::Diagnostics) {
            self.keyed = false;
        }
        match self.state {
            State::Attract => {}
            State::Hall { .. } | State::Idle | State::Help { .. } => self.attract_when_left_alone(),
            State::Fortune => self.advance_fortune(),
            State::Spin => self.advance_spin(),
            State::Win(celebration) => self.advance_win(celebration),
            State::Bonus(play) | State::FreeGames(play) | State::LockedWilds(play) => {
                self.advance_feature(play)
            }
            State::CashOut(cash_out) => self.advance_cash_out(cash_out),
            State::Handpay => self.advance_handpay(),
            State::Diagnostics => self.advance_diagnostics(),
            State::Tilt => self.advance_tilt(),
        }
        self.give_free_credit();
    }

    /// Enters whichever state the books call for.
    pub(super) fn resume(&mut self) {
        match (&self.books.round, &self.books.payout) {
            (Some(round), _)
                if round.features_ended > 0
                    || round.landed > 0
                    || round.chosen.iter().any(|places| !places.is_empty()) =>
            {
                self.resume_feature();
            }
            (Some(_), _) => self.start_reels(),
            (None, Some(Payout::Ticket { amount, .. })) => {
                self.enter(State::CashOut(CashOut { amount: *amount, stage: CashOutStage::Printing }));
            }
            (None, Some(_)) => self.enter_handpay(),
            (None, None) if self.table.exit_queued => self.enter_hall(),
            (None, None) => self.enter(State::Idle),
        }
    }

    /// A held button counts once.
    pub(super) fn button(&mut self, button: Button, down: bool) {
        if !down {
            self.held_buttons.remove(&button);
        } else if !self.held_buttons.contains_key(&button) {
            self.held_buttons.insert(button, self.now);
            self.control(Control::Button(button));
        }
    }

    pub(super) fn control(&mut self, control: Control) {
        self.last_press = self.now;
        if let Control::Button(button) = control {
            self.pressed.insert(button, self.now);
        }
        match self.state {
            State::Diagnostics => self.control_diagnostics(control),
            _ if control == Control::Button(Button::Attendant) => self.call_attendant(),
            _ if self.dialog.is_some() => self.control_dialog(control),
            State::Attract => self.control_attract(control),
            State::Hall { cursor } => self.control_hall(cursor, control),
            State::Fortune => self.control_fortune(control),
            State::Idle => self.control_idle(control),
            State::Spin => self.control_spin(control),
            State::Win(celebration) => self.control_win(celebration, control),
            State::Bonus(play) | State::FreeGames(play) | State::LockedWilds(play) => {
                self.control_feature(play, control);
            }
            State::Help { page } => self.control_help(page, control),
            State::CashOut(cash_out) => self.control_cash_out(cash_out),
            State::Handpay | State::Tilt => {}
        }
    }

    fn call_attendant(&mut self) {
        self.attendant_called = !self.attendant_called;
        self.cue(if self.attendant_called { Cue::Attendant } else { Cue::Button });
        if self.attendant_called {
            self.note("The attendant was called".into());
        }
    }

    /// Whether the reels are at rest in front of the player, who may bet, spin or leave.
    pub(super) fn at_table(&self) -> bool {
        match self.state {
            State::Attract | State::Idle => self.dialog.is_none(),
            State::Win(celebration) => !celebration.is_big() && self.books.payout.is_none(),
            _ => false,
        }
    }

    /// Whether something will happen by itself if time passes.
    pub fn in_progress(&self) -> bool {
        match self.state {
            State::Handpay | State::Tilt => self.keyed && self.can_commit(),
            State::Attract | State::Hall { .. } | State::Idle | State::Help { .. } | State::Diagnostics => {
                self.writing()
            }
            State::Fortune => self.writing() || self.fortune().is_some_and(|fortune| !fortune.waiting()),
            _ => true,
        }
    }
}
