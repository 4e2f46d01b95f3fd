//! The hall: choosing a game.

use reelhouse_hal::panel::Button;

use crate::cue::Cue;
use crate::machine::{Control, Machine, State, Table};

impl Machine {
    /// With one game there is no hall.
    pub(super) fn enter_hall(&mut self) {
        self.table.exit_queued = false;
        self.enter(if self.games.len() > 1 { State::Hall { cursor: self.table.game } } else { State::Idle });
    }

    pub(super) fn control_hall(&mut self, cursor: usize, control: Control) {
        let count = self.games.len();
        let cursor = match control {
            Control::Button(Button::Left | Button::BetDown) => (cursor + count - 1) % count,
            Control::Button(Button::Right | Button::BetUp) => (cursor + 1) % count,
            Control::Button(Button::Spin | Button::Select) => return self.open_game(cursor),
            Control::Button(Button::CashOut | Button::Credit) | Control::Game(_) => {
                return self.control_idle(control);
            }
            _ => return,
        };
        self.cue(Cue::Button);
        self.state = State::Hall { cursor };
    }

    pub(super) fn open_game(&mut self, index: usize) {
        let Some(game) = self.games.get(index) else { return };
        if index != self.table.game {
            // A new game starts at its lowest bet, so that nobody stakes more than they meant to.
            self.table = Table { session: self.table.session, ..Table::at(&self.games, &game.id, 0) };
        }
        self.cue(Cue::Button);
        self.enter(State::Idle);
    }
}
