//! Wall time, which may jump either way, and when to believe it.

use std::time::Duration;

use jiff::civil::DateTime;

use super::{Machine, State};
use crate::ledger::{Books, Record, Stamp};

/// A step this large while running, or backwards over a restart, is a jump.
const JUMP_SECONDS: u64 = 3600;
/// A cabinet may be off for a while, but a longer gap could be a clock that has run away.
const LONGEST_REST_SECONDS: i64 = 7 * 86_400;

/// A reading of the system clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WallClock {
    pub stamp: Stamp,
    /// Whether a time server vouches for it.
    pub synchronised: bool,
}

pub(super) struct Clock {
    stamp: Stamp,
    /// The machine's time at `stamp`. `None` while `stamp` is that of the last run's last commit.
    read_at: Option<Duration>,
    doubted: bool,
    /// Seconds that staff have added. The firmware has no right to set the system's clock.
    correction: i64,
}

impl Clock {
    pub(super) fn new(books: &Books) -> Self {
        Self {
            stamp: books.at,
            read_at: None,
            doubted: books.clock_doubted,
            correction: books.clock_correction,
        }
    }

    pub(super) fn stamp(&self, now: Duration) -> Stamp {
        let since = self.read_at.map_or(0, |read_at| (now - read_at).as_secs());
        Stamp { unix: self.stamp.unix.saturating_add_unsigned(since), ..self.stamp }
    }
}

impl Machine {
    pub(super) fn set_clock(&mut self, mut reading: WallClock) {
        if reading.synchronised && self.clock.correction != 0 {
            self.clock.correction = 0;
            self.deferred.push(Record::ClockCorrected(0));
        }
        reading.stamp.unix = reading.stamp.unix.saturating_add(self.clock.correction);
        let step = reading.stamp.unix.saturating_sub(self.stamp().unix);
        let rested = self.clock.read_at.is_none() && (0..LONGEST_REST_SECONDS).contains(&step);
        let jumped = step.unsigned_abs() > JUMP_SECONDS && !rested;
        if jumped {
            self.note(format!("The clock jumped from {} to {}", self.stamp(), reading.stamp));
        }
        (self.clock.stamp, self.clock.read_at) = (reading.stamp, Some(self.now));
        self.doubt_clock((self.clock.doubted || jumped) && !reading.synchronised);
    }

    fn doubt_clock(&mut self, doubted: bool) {
        if doubted != self.clock.doubted {
            self.clock.doubted = doubted;
            self.deferred.push(Record::ClockDoubted(doubted));
        }
    }

    /// Staff vouch for the clock: as it is, or as they typed it.
    pub(super) fn correct_clock(&mut self, typed: Option<&str>) -> Result<String, String> {
        let now = self.stamp();
        let wanted = typed.map_or(Ok(now.local()), |typed| DateTime::strptime("%Y%m%d%H%M", typed));
        let step = wanted.map_err(|_| "That is not a date and time")?.duration_since(now.local()).as_secs();
        let text = format!("The clock was set from {now} to {}", Stamp { unix: now.unix + step, ..now });
        self.books_writable()?;
        // The commit carries the new time, or the next start would take the change for a jump.
        self.clock.correction += step;
        self.clock.stamp.unix += step;
        self.doubt_clock(false);
        self.book(Record::ClockCorrected(self.clock.correction), text)
    }

    /// Whether the screen should be dark: in the operator's hours, and only while nobody plays.
    pub fn asleep(&self) -> bool {
        let screen = &self.books.preferences.screen;
        let (Some(from), Some(until), State::Attract, None) =
            (screen.sleep_from, screen.sleep_until, self.state, &self.dialog)
        else {
            return false;
        };
        let now = self.stamp().local().time();
        if from <= until { (from..until).contains(&now) } else { !(until..from).contains(&now) }
    }

    pub fn stamp(&self) -> Stamp {
        self.clock.stamp(self.now)
    }

    /// Unix time, unless the clock is in doubt. Nothing expires without it.
    pub fn trusted_time(&self) -> Option<i64> {
        (!self.clock.doubted).then(|| self.stamp().unix)
    }
}
