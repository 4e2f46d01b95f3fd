//! Diagnostics: staff are at the cabinet. `service` holds the menus.

use crate::machine::service::{Role, Service};
use crate::machine::{Machine, State};

impl Machine {
    /// Whatever was in progress is in the books, and resumes on the way out.
    pub(in crate::machine) fn enter_diagnostics(&mut self, role: Role) {
        (self.table.reels, self.dialog, self.credit_presses, self.attendant_called) = (None, None, 0, false);
        self.note(format!("Diagnostics opened by the {role}"));
        self.service = Some(Service::new(role, self.service.take()));
        self.enter(State::Diagnostics);
        self.last_press = self.now;
        self.refresh_page();
    }

    pub(in crate::machine) fn leave_diagnostics(&mut self) {
        if self.service.take().is_some() {
            self.dialog = None;
            self.note("Diagnostics closed".into());
            // It passes through the tilt state, which waits for the ledger and for any tilt.
            self.enter(State::Tilt);
        }
    }
}
