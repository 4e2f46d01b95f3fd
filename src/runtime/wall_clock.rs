//! Reading the system's wall clock.

use std::path::Path;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::ledger::{Preferences, Stamp};
use crate::machine::WallClock;

/// systemd-timesyncd creates this once a time server has answered.
pub const SYNCHRONISED: &str = "/run/systemd/timesync/synchronized";

pub fn read(preferences: &Preferences) -> WallClock {
    let named = preferences.time_zone.as_ref().and_then(|name| TimeZone::get(name).ok());
    let now = Timestamp::now().to_zoned_datetime(named.unwrap_or_else(TimeZone::system));
    let stamp = Stamp { unix: now.timestamp().as_second(), offset: now.offset().seconds() };
    WallClock { stamp, synchronised: Path::new(SYNCHRONISED).exists() }
}
