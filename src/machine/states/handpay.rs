//! Handpay: locked until the attendant has paid and turned the reset key.

use std::mem;

use crate::cue::Cue;
use crate::machine::{Machine, State};

impl Machine {
    pub(super) fn enter_handpay(&mut self) {
        self.cue(Cue::Attendant);
        self.note(format!("Handpay of {} is waiting", self.currency().show(self.books.pending())));
        self.enter(State::Handpay);
    }

    pub(super) fn advance_handpay(&mut self) {
        if self.books.payout.is_none() {
            self.resume();
        } else if self.can_commit() && mem::take(&mut self.keyed) {
            let done = self.key_off_handpay();
            self.report(done);
        }
    }
}
