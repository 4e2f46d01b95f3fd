//! Watching for what no honest player or sound cabinet does.

use std::collections::VecDeque;
use std::time::Duration;

use super::{Machine, State, Tilt};
use crate::cue::Cue;

const STUCK_AFTER: Duration = Duration::from_secs(30);
const MINUTE: Duration = Duration::from_secs(60);
const ALARM_EVERY: Duration = Duration::from_secs(8);
/// A pulse acceptor sends up to ten a second, and two may be wired.
const COUNTS_PER_NOTE: usize = 40;

#[derive(Default)]
pub(super) struct Watch {
    /// When money came in the last minute: documents, and then coins or pulses.
    arrivals: [VecDeque<Duration>; 2],
    alarmed: Duration,
}

impl Machine {
    pub(super) fn advance_watch(&mut self) {
        let stuck = self.held_buttons.iter().find(|(_, since)| self.now - **since >= STUCK_AFTER);
        self.set_tilt(Tilt::StuckButton, stuck.map(|(button, _)| format!("The {button} button")));
        if self.state == State::Tilt
            && self.tilts.tampered()
            && self.now - self.watch.alarmed.max(self.entered) >= ALARM_EVERY
        {
            self.watch.alarmed = self.now;
            self.cue(Cue::Alarm);
        }
    }

    /// The money is booked all the same: staff decide what it was.
    pub(super) fn watch_money(&mut self, counted: bool) {
        let Some(notes) = self.books.terms.limits.notes_per_minute else { return };
        let most = notes as usize * if counted { COUNTS_PER_NOTE } else { 1 };
        let arrivals = &mut self.watch.arrivals[usize::from(counted)];
        arrivals.retain(|at| self.now - *at < MINUTE);
        arrivals.push_back(self.now);
        if arrivals.len() > most {
            arrivals.clear();
            let what = if counted { "coins or pulses" } else { "notes or tickets" };
            self.trip(Tilt::MoneyRate, format!("More than {most} {what} in a minute"));
        }
    }

    /// Raises a tilt for something that has already happened, so that only its latch holds it.
    pub(super) fn trip(&mut self, tilt: Tilt, detail: String) {
        self.set_tilt(tilt, Some(detail));
        self.set_tilt(tilt, None);
    }
}
