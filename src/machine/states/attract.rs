//! Attract: nobody is playing.

use std::time::Duration;

use reelhouse_hal::panel::Button;

use crate::machine::{Control, HallControl, Machine, State};

impl Machine {
    /// Credit on the meter keeps the game on the screen, however long it is left.
    pub(super) fn attract_when_left_alone(&mut self) {
        self.expire_when_left_alone(self.patience());
        if self.books.at_rest() && self.left_alone() {
            self.end_session();
            self.table.exit_queued = false;
            self.enter(State::Attract);
        }
    }

    fn patience(&self) -> Duration {
        Duration::from_secs(self.books.preferences.attract_after.into())
    }

    pub(super) fn left_alone(&self) -> bool {
        self.now - self.last_press.max(self.entered) >= self.patience()
    }

    /// A game's own buttons lead to the current game, even while the hall is showing.
    pub(super) fn control_attract(&mut self, control: Control) {
        match control {
            Control::Hall(HallControl::Steer(_, false)) => {}
            Control::Hall(_) | Control::Point(..) | Control::Button(Button::Left | Button::Right)
                if self.has_hall() =>
            {
                self.enter_hall();
                self.control_lobby(control);
            }
            _ => {
                self.enter(State::Idle);
                self.control_idle(control);
            }
        }
    }
}
