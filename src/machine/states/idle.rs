//! Idle: the reels are at rest.

use reelhouse_hal::panel::Button;

use crate::cue::Cue;
use crate::ledger::{Mode, Record};
use crate::machine::{Control, Machine, State};

impl Machine {
    pub(in crate::machine) fn control_idle(&mut self, control: Control) {
        let button = match control {
            Control::Button(button) => button,
            Control::Game(index) => return self.open_game(index),
            _ => return,
        };
        match button {
            Button::Spin | Button::Select => self.start_spin(),
            Button::BetUp | Button::BetDown | Button::MaxBet => self.change_bet(button),
            Button::CashOut => self.start_cash_out(),
            Button::Help => {
                self.cue(Cue::Button);
                self.enter(State::Help { page: 0 });
            }
            Button::Back if self.games.len() > 1 => {
                self.cue(Cue::Button);
                self.enter_hall();
            }
            Button::Left | Button::Right => self.inspect(button == Button::Right),
            Button::Credit if self.gives_free_credit() => {
                self.credit_presses = self.credit_presses.saturating_add(1)
            }
            Button::Back | Button::Credit | Button::Attendant => {}
        }
    }

    pub(super) fn change_bet(&mut self, button: Button) {
        let (bet, top) = (self.table.bet, self.game().bets.len() - 1);
        self.table.bet = match button {
            Button::BetDown => bet.saturating_sub(1),
            Button::BetUp => top.min(bet + 1),
            _ => top,
        };
        if self.table.bet != bet {
            self.cue(if self.table.bet > bet { Cue::BetUp } else { Cue::BetDown });
        }
    }

    /// Steps through the wins on the board.
    fn inspect(&mut self, forward: bool) {
        let count = self.table.spin.wins.len();
        if count == 0 || self.table.outcome.is_none() {
            return;
        }
        self.table.inspected = Some(match self.table.inspected {
            None if forward => 0,
            None => count - 1,
            Some(win) => (win + if forward { 1 } else { count - 1 }) % count,
        });
        self.cue(Cue::Button);
    }

    pub(in crate::machine) fn gives_free_credit(&self) -> bool {
        self.mode() != Mode::Cash && !self.books.terms.free_credit.is_zero()
    }

    pub(super) fn give_free_credit(&mut self) {
        if self.credit_presses == 0 || !self.can_commit() {
            return;
        }
        self.credit_presses -= 1;
        let amount = self.books.terms.free_credit;
        match self.over_limit(amount) {
            Some(why) => self.refuse(why),
            None => self.commit([Record::FreeCredit { amount }]),
        }
    }
}
