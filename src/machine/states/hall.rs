//! The hall: choosing a game.

use reelhouse_hal::panel::Button;

use crate::cue::Cue;
use crate::machine::{Control, Machine, State, Table};

impl Machine {
    /// With one game there is no hall.
    pub(in crate::machine) fn enter_hall(&mut self) {
        // It stays set while the player is here, so that a tilt or a cash-out comes back here too.
        self.table.exit_queued = self.has_hall();
        self.light_current_game();
        self.enter(if self.games.len() > 1 { State::Hall { cursor: self.table.game } } else { State::Idle });
    }

    pub(super) fn control_hall(&mut self, cursor: usize, control: Control) {
        if self.has_hall() {
            return self.control_lobby(control);
        }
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

    pub(in crate::machine) fn open_game(&mut self, index: usize) {
        let Some(game) = self.games.get(index) else { return };
        if index != self.table.game {
            // A new game starts at its lowest bet, so that nobody stakes more than they meant to.
            self.table = Table { session: self.table.session, ..Table::at(&self.games, &game.id, 0) };
        }
        self.table.exit_queued = false;
        self.cue(Cue::Button);
        self.enter(State::Idle);
    }
}
