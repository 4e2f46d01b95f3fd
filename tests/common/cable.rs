//! A driver and a simulated device, joined in memory, as one of a cabinet's devices.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use reelhouse_hal::acceptor::{Acceptor, AcceptorCommand, AcceptorEvent, Session};
use reelhouse_hal::fault::Trace;
use reelhouse_hal::printer::{Printer, PrinterEvent, Ticket};
use reelhouse_hal::serial::{Driver, Link, Simulator};

/// The link outlives each run of the cabinet, as the device does.
pub type SharedLink<D, S> = Rc<RefCell<Link<D, S>>>;

pub struct Cable<D: Driver, S> {
    link: SharedLink<D, S>,
    booted_at: Duration,
}

impl<D: Driver, S: Simulator> Cable<D, S> {
    /// For a cabinet that starts afresh after `outage`.
    pub fn plug(link: &SharedLink<D, S>, outage: Duration, driver: D) -> Self {
        link.borrow_mut().restart_host(outage, driver);
        Self { link: link.clone(), booted_at: link.borrow().now() }
    }

    fn next_event(&mut self, now: Duration) -> Option<D::Event> {
        let mut link = self.link.borrow_mut();
        while link.now() < self.booted_at + now {
            link.step();
        }
        link.next_event()
    }
}

impl<D: Driver<Command = Ticket, Event = PrinterEvent>, S: Simulator> Printer for Cable<D, S> {
    fn print(&mut self, ticket: Ticket) {
        self.link.borrow_mut().send(ticket);
    }

    fn poll(&mut self, now: Duration) -> Option<PrinterEvent> {
        self.next_event(now)
    }

    fn trace(&self) -> Trace {
        self.link.borrow().trace()
    }
}

impl<S: Simulator> Acceptor for Cable<Session, S> {
    fn command(&mut self, command: AcceptorCommand) {
        self.link.borrow_mut().send(command);
    }

    fn poll(&mut self, now: Duration) -> Option<AcceptorEvent> {
        self.next_event(now)
    }

    fn trace(&self) -> Trace {
        self.link.borrow().trace()
    }
}
