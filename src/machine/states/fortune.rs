//! The fortune table: a free amusement, which writes nothing in the books.

use std::time::Duration;

use reelhouse_hal::panel::Button;

use crate::cue::Cue;
use crate::fortune::{Choice, Fortune, Press, Stage};
use crate::machine::{Control, Machine, State};

impl Machine {
    /// The sitting, while the player is at the table.
    pub fn fortune(&self) -> Option<&Fortune> {
        self.fortune.as_ref()
    }

    /// Whether a real keyboard's letters are text, and not buttons.
    pub fn takes_text(&self) -> bool {
        match self.dialog() {
            Some(dialog) => dialog.field().is_some(),
            None => self.fortune().is_some_and(|fortune| fortune.stage() == Stage::Asking),
        }
    }

    pub(in crate::machine) fn enter_fortune(&mut self) {
        self.cue(Cue::Transition);
        self.enter(State::Fortune);
        self.fortune = Some(Fortune::new(self.now.as_nanos() as u64 ^ self.books.commits.rotate_left(48)));
    }

    pub(in crate::machine) fn pass_time_at_fortune_table(&mut self, elapsed: Duration) {
        let Some(fortune) = &mut self.fortune else { return };
        let before = fortune.stage();
        fortune.advance(elapsed);
        match fortune.stage() {
            stage if stage == before => {}
            Stage::Dealing(_) => self.cue(Cue::WheelTick),
            Stage::Reading(_) => self.cue(Cue::Reveal),
            _ => {}
        }
    }

    /// Listening to the teller is not being away. With credit on the meter, the hall is shown instead
    /// of attract, and the question is forgotten all the same.
    pub(super) fn advance_fortune(&mut self) {
        if !self.fortune().is_some_and(Fortune::waiting) {
            self.last_press = self.now;
        }
        self.attract_when_left_alone();
        if self.state == State::Fortune && self.left_alone() {
            self.enter_hall();
        }
    }

    pub(super) fn control_fortune(&mut self, control: Control) {
        let press = match control {
            Control::Button(Button::CashOut | Button::Credit) | Control::Game(_) => {
                return self.control_idle(control);
            }
            Control::Button(button) => Press::Button(button),
            Control::Fortune(choice) => Press::Choice(choice),
            Control::Key(index) => Press::Key(index),
            Control::Type(letter) => Press::Type(letter),
            _ => return,
        };
        let Some(choice) = self.fortune.as_mut().and_then(|fortune| fortune.press(press)) else { return };
        self.cue(Cue::Button);
        if choice == Choice::Leave {
            self.leave_fortune_table();
        }
    }
}
