//! The little that is asked of a GPIO library.

use std::fmt;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use rustix::time::{ClockId, clock_gettime};
use strum::{Display, EnumIter, EnumString};

use super::{cdev, registers};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Level {
    Low,
    High,
}

impl Level {
    pub fn of(high: bool) -> Self {
        if high { Self::High } else { Self::Low }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Pull {
    Up,
    Down,
    None,
}

/// A pin by its BCM number, and the level at which its signal is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signal {
    pub pin: u8,
    pub active: Level,
}

impl Signal {
    pub(super) fn level(self, on: bool) -> Level {
        Level::of(on == (self.active == Level::High))
    }
}

impl fmt::Display for Signal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "GPIO {}, active {}", self.pin, self.active)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Input {
    pub signal: Signal,
    pub pull: Pull,
}

/// The kernel stamps each edge, so a pulse keeps its true width however late it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub pin: u8,
    pub level: Level,
    pub at: Duration,
}

/// A GPIO controller, which may be absent just now.
pub trait Chip: Send + 'static {
    /// Takes all these pins or none. Each output starts at its given level.
    fn claim(&self, inputs: &[(u8, Pull)], outputs: &[(u8, Level)]) -> io::Result<Box<dyn Lines>>;
    /// Whether a pin is an input that nothing else is known to use.
    fn is_spare(&self, pin: u8) -> io::Result<bool>;

    /// The clock that stamps the edges.
    fn now(&self) -> Duration {
        clock_gettime(ClockId::Monotonic).try_into().unwrap_or_default()
    }
}

/// Claimed pins, which are given back on drop.
pub trait Lines: Send {
    fn read(&mut self, pin: u8) -> io::Result<Level>;
    fn write(&mut self, pin: u8, level: Level) -> io::Result<()>;
    fn next_edge(&mut self, wait: Duration) -> io::Result<Option<Edge>>;
}

/// The real controller, by way of one library or the other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Backend {
    /// `rppal` wherever it can start, and otherwise `gpiocdev`.
    Auto,
    Rppal,
    /// With no path, the Pi's own chip is found by its label.
    Gpiocdev(Option<PathBuf>),
}

impl Backend {
    fn open(&self) -> io::Result<Box<dyn Chip>> {
        match self {
            Self::Rppal => Ok(Box::new(registers::Rppal::open()?)),
            Self::Gpiocdev(path) => Ok(Box::new(cdev::Gpiocdev::open(path.as_deref())?)),
            Self::Auto => Self::Rppal.open().or_else(|first| {
                Self::Gpiocdev(None).open().map_err(|second| io::Error::other(format!("{first}; {second}")))
            }),
        }
    }
}

impl Chip for Backend {
    fn claim(&self, inputs: &[(u8, Pull)], outputs: &[(u8, Level)]) -> io::Result<Box<dyn Lines>> {
        self.open()?.claim(inputs, outputs)
    }

    fn is_spare(&self, pin: u8) -> io::Result<bool> {
        self.open()?.is_spare(pin)
    }
}
