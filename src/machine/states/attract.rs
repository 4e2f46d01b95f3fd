//! Attract: nobody is playing.

use std::time::Duration;

use crate::machine::{Control, Machine, State};

impl Machine {
    /// Credit on the meter keeps the game on the screen, however long it is left.
    pub(super) fn attract_when_left_alone(&mut self) {
        let patience = Duration::from_secs(self.books.preferences.attract_after.into());
        if self.books.at_rest() && self.now - self.last_press.max(self.entered) >= patience {
            self.end_session();
            self.enter(State::Attract);
        }
    }

    pub(super) fn control_attract(&mut self, control: Control) {
        self.enter(State::Idle);
        self.control_idle(control);
    }
}
