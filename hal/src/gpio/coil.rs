//! The coil of a hard meter.

use std::time::Duration;

use super::chip::Signal;

/// The least time for which a coil is held, and then rested.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    pub on: Duration,
    pub off: Duration,
}

impl Default for Pace {
    fn default() -> Self {
        Self { on: Duration::from_millis(50), off: Duration::from_millis(50) }
    }
}

pub struct Coil {
    pub signal: Signal,
    pub owed: u64,
    pub energised: bool,
    /// Set on the turn after a switch, when the pin is known to have been written.
    since: Option<Duration>,
}

impl Coil {
    pub fn new(signal: Signal) -> Self {
        Self { signal, owed: 0, energised: false, since: None }
    }

    /// Whether a pulse has just been completed.
    pub fn advance(&mut self, now: Duration, pace: Pace) -> bool {
        let held = now.saturating_sub(*self.since.get_or_insert(now));
        let completed = self.energised && held >= pace.on;
        if completed || !self.energised && held >= pace.off && self.owed > 0 {
            (self.energised, self.since) = (!completed, None);
            self.owed -= u64::from(completed);
        }
        completed
    }

    /// A pulse that was cut short is owed again.
    pub fn release(&mut self) {
        (self.energised, self.since) = (false, None);
    }
}
