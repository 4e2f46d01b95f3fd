//! Ticket printers.

pub mod escpos;
mod spool;
pub mod tcl;
mod text;

use std::time::Duration;

pub use spool::Timeouts;
pub(crate) use text::PC437;

use crate::fault::{Fault, Trace};
use crate::serial::{Driver, Event, Port};

/// A ticket's fields, already worded. A driver only lays them out and strips its control bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ticket {
    /// Such as "CASHOUT TICKET".
    pub title: String,
    /// Such as "DEMO - NO CASH VALUE" or "DUPLICATE". Empty on an ordinary ticket.
    pub notice: String,
    pub site: String,
    pub address: String,
    pub cabinet: String,
    pub date: String,
    pub time: String,
    pub sequence: u64,
    /// Such as "$5.00".
    pub amount: String,
    pub amount_in_words: String,
    /// Such as "30 days".
    pub expiry: String,
    /// The 18 digits of the barcode. A slip has none.
    pub number: String,
    /// Further lines, as on a collection slip.
    pub details: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PrinterEvent {
    /// Sent when the device is first found or missed, and on each change. `None` is healthy.
    Health(Option<Fault>),
    /// The printer has proved that the whole ticket came out.
    Printed { number: String },
    /// The paper may be blank, partial or whole, and the printer no longer holds the job.
    /// Running out of paper is not a failure: the job waits, and prints when paper is loaded.
    Failed { number: String, detail: String },
}

/// A ticket printer. It takes one ticket at a time.
pub trait Printer {
    /// Sends the job once and never again. It ends in `Printed` or `Failed`.
    fn print(&mut self, ticket: Ticket);
    /// The next piece of news. `now` is monotonic time since the program started.
    fn poll(&mut self, now: Duration) -> Option<PrinterEvent>;
    fn trace(&self) -> Trace;
}

impl Event for PrinterEvent {
    fn health(fault: Option<Fault>) -> Self {
        Self::Health(fault)
    }
}

impl<D: Driver<Command = Ticket, Event = PrinterEvent>> Printer for Port<D> {
    fn print(&mut self, ticket: Ticket) {
        self.send(ticket);
    }

    fn poll(&mut self, _now: Duration) -> Option<PrinterEvent> {
        self.next_event()
    }

    fn trace(&self) -> Trace {
        Port::trace(self)
    }
}
