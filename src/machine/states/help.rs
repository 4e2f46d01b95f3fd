//! Help: the pay table and the rules, at the current bet.

use reelhouse_hal::panel::Button;

use crate::cue::Cue;
use crate::machine::{Control, Machine, State};

impl Machine {
    pub(super) fn control_help(&mut self, page: i32, control: Control) {
        match control {
            Control::Button(Button::Left) => self.state = State::Help { page: page.wrapping_sub(1) },
            // Spin turns the page, so that a cabinet with few buttons can read them all.
            Control::Button(Button::Right | Button::Select | Button::Spin) => {
                self.state = State::Help { page: page.wrapping_add(1) };
            }
            Control::Button(Button::Help | Button::Back) => self.enter(State::Idle),
            Control::Button(button @ (Button::BetUp | Button::BetDown | Button::MaxBet)) => {
                return self.change_bet(button);
            }
            _ => return self.control_idle(control),
        }
        self.cue(Cue::Button);
    }
}
