//! Tilt: play has stopped. The books hold the interrupted round, so nothing else need be kept.

use std::mem;

use crate::machine::service::Act;
use crate::machine::{Machine, State};

impl Machine {
    pub(super) fn enter_tilt(&mut self) {
        self.table.reels = None;
        self.credit_presses = 0;
        self.dialog.take_if(|dialog| matches!(dialog.act, Act::CashOut));
        self.enter(State::Tilt);
    }

    pub(super) fn advance_tilt(&mut self) {
        if !self.can_commit() {
            return;
        }
        if mem::take(&mut self.keyed) {
            self.unlatch();
            self.key_off_ticket();
        }
        if !self.tilted() {
            self.resume();
        }
    }

    /// A handpay is the way round a broken printer, so the printer's tilts wait behind it.
    pub(super) fn tilted(&self) -> bool {
        let by_hand = self.books.handpay_pending();
        self.tilts.any() && !(by_hand && self.tilts.list().iter().all(|(tilt, _)| tilt.is_printers()))
    }
}
