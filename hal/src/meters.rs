//! Electromechanical counters, which keep their count without power.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};

use crate::fault::Fault;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display, EnumIter)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum HardMeter {
    /// Credit bought: notes, coins and tickets.
    Credit,
    /// Wagers.
    In,
    /// Wins.
    Out,
    Played,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MeterEvent {
    /// Sent when the device is first found or missed, and on each change. `None` is healthy.
    Health(Option<Fault>),
    /// Pulses that have been completed.
    Counted { meter: HardMeter, pulses: u64 },
}

/// The hard meters. Pulses are queued, also through a fault, and go out at the coil's pace.
pub trait Meters {
    fn pulse(&mut self, meter: HardMeter, pulses: u64);
    /// The next piece of news. `now` is monotonic time since the program started.
    fn poll(&mut self, now: Duration) -> Option<MeterEvent>;
}
