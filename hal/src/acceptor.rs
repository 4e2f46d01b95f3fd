//! Note, ticket and coin acceptors.
//!
//! Every protocol is reduced to one conversation, so that the host can credit exactly once
//! without knowing the protocol. The driver makes a [`Report`] and then holds the device where it
//! is. The host stores the report's meaning and its [`Bookmark`] in one durable record, and only
//! then answers. A driver has at most one unanswered report, and never repeats one within a run.
//!
//! ```text
//! Escrow -> Stack -> Stacked -> Acknowledge -> Closed -> Acknowledge
//!                 -> Returned or Unknown -> Acknowledge
//! Escrow -> Return                        (nothing is stored and nothing more is reported)
//! Counted, Unknown or Mark -> Acknowledge (no document is held)
//! ```

pub(crate) mod cctalk;
mod desk;
pub(crate) mod ebds;
#[cfg(test)]
mod fuzz;
pub(crate) mod id003;
mod retries;
mod session;
mod settings;
pub(crate) mod ssp;

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use self::session::{Session, driver, open};
pub(crate) use self::settings::numbered;
pub use self::settings::{Checksum, Protocol, Settings};
use crate::fault::{Fault, Trace};

/// Something of value that a player has put in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Document {
    /// `value` is in minor units. `currency` is an ISO 4217 code, if the device names one.
    Note {
        value: u64,
        currency: Option<String>,
    },
    Coin {
        value: u64,
        currency: Option<String>,
    },
    Ticket {
        number: String,
    },
}

/// What a driver needs after a restart to tell old events from new: a toggle bit or a counter.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bookmark(pub Vec<u8>);

/// The document that the host has told the device to stack and has not yet seen closed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Held {
    pub document: Document,
    pub credited: bool,
}

/// A step in a document's life.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// Read and held, and can still go back. Never reported while a document is [`Held`].
    Escrow(Document),
    /// The held document is past the point of return.
    Stacked,
    /// The held document went back to the player.
    Returned,
    /// The device has taken the acknowledgement and will not mention the held document again.
    Closed,
    /// Taken with no escrow, as coins and pulses are.
    Counted(Document),
    /// Money may have been taken, but the device cannot say. Ends the held document, if any.
    Unknown { detail: String },
    /// Nothing happened but the bookmark, which must be stored before the driver goes on.
    Mark,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub step: Step,
    pub bookmark: Bookmark,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AcceptorEvent {
    /// Sent when the device is first found or missed, and on each change. `None` is healthy.
    Health(Option<Fault>),
    Report(Report),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AcceptorCommand {
    /// Always first: what the books remember. The driver leaves the device alone until then,
    /// and keeps it inhibited until the held document is settled.
    Resume { held: Option<Held>, bookmark: Bookmark },
    /// Whether to take new money. Something already moving is still reported.
    Enable(bool),
    /// Answers [`Step::Escrow`].
    Stack,
    /// Answers [`Step::Escrow`].
    Return,
    /// Answers every other step.
    Acknowledge,
}

/// A note, ticket or coin acceptor.
pub trait Acceptor {
    fn command(&mut self, command: AcceptorCommand);
    /// The next piece of news. `now` is monotonic time since the program started.
    fn poll(&mut self, now: Duration) -> Option<AcceptorEvent>;
    fn trace(&self) -> Trace;
}
