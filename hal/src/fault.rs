//! What can be wrong with a device, and what it has been saying.

use serde::{Deserialize, Serialize};

/// The kinds of trouble that call for different remedies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FaultKind {
    /// It cannot be opened, or has stopped answering.
    Offline,
    Jam,
    StackerFull,
    CashBoxRemoved,
    /// A note was pulled back, or a sensor saw a string.
    Cheated,
    PaperOut,
    CoverOpen,
    /// Anything else that the device reports against itself.
    Failure,
}

/// A fault that stands until the device reports itself healthy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub kind: FaultKind,
    /// For the technician: the port and the system's error, or the device's own code.
    pub detail: String,
}

impl Fault {
    pub fn new(kind: FaultKind, detail: impl Into<String>) -> Self {
        Self { kind, detail: detail.into() }
    }
}

/// Why a serial device is offline, which tells a technician where to look.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Silence {
    #[default]
    NoPort,
    NoBytes,
    /// Bytes come, but none of them make a reply.
    Garbled,
}

/// A device's page in diagnostics.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trace {
    /// Protocol, port and, where the device tells it, model and firmware.
    pub identity: String,
    pub timeouts: u64,
    pub bad_frames: u64,
    /// It means something only while the device is offline.
    pub silence: Silence,
    /// Recent traffic, oldest first. Ticket numbers are masked.
    pub lines: Vec<String>,
}
