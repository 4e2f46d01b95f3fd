//! Handpay: locked until the attendant has paid and turned the reset key.

use std::mem;

use crate::cue::Cue;
use crate::ledger::Record;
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
            let text = format!("Handpay of {} keyed off", self.currency().show(self.books.pending()));
            self.commit([Record::HandpayKeyedOff, Record::Noted(text)]);
        }
    }
}
