//! A driver and a printer on virtual time.

use std::cell::RefCell;
use std::rc::Rc;

use reelhouse_hal::fault::FaultKind;
use reelhouse_hal::printer::escpos::{self, EscPos};
use reelhouse_hal::printer::tcl::{self, Tcl};
use reelhouse_hal::printer::{PrinterEvent, Ticket};
use reelhouse_hal::serial::{Direction, Driver, Link, Simulator};
use reelhouse_hal::simulator::printer::{Model, SimulatedPrinter};

pub const NUMBER: &str = "005671408547977327";

pub fn ticket() -> Ticket {
    Ticket {
        title: "CASHOUT TICKET".into(),
        site: "Test Hall".into(),
        address: "1 Main St".into(),
        cabinet: "1".into(),
        date: "01/02/2027".into(),
        time: "12:00:00".into(),
        sequence: 1,
        amount: "$5.00".into(),
        amount_in_words: "FIVE DOLLARS".into(),
        expiry: "30 days".into(),
        number: NUMBER.into(),
        ..Ticket::default()
    }
}

pub trait PrinterDriver: Driver<Command = Ticket, Event = PrinterEvent> {}
impl<D: Driver<Command = Ticket, Event = PrinterEvent>> PrinterDriver for D {}

pub struct Rig<D: Driver, S = SimulatedPrinter> {
    pub link: Link<D, S>,
    /// Each health that was reported.
    pub healths: Vec<Option<FaultKind>>,
    /// The number that was printed, or why it was not.
    pub results: Vec<Result<String, String>>,
    sent: Rc<RefCell<Vec<u8>>>,
}

pub fn escpos(model: Model) -> Rig<EscPos> {
    Rig::new(EscPos::new(escpos::Settings::default()), SimulatedPrinter::escpos(model, 384))
}

pub fn tcl() -> Rig<Tcl> {
    Rig::new(Tcl::new(tcl::Settings::default()), SimulatedPrinter::tcl())
}

impl<D: PrinterDriver, S: Simulator> Rig<D, S> {
    pub fn new(driver: D, device: S) -> Self {
        let mut link = Link::new(driver, device);
        let sent = Rc::<RefCell<Vec<u8>>>::default();
        let tap = sent.clone();
        link.tamper(move |direction, bytes| {
            if direction == Direction::ToDevice {
                tap.borrow_mut().extend(&bytes);
            }
            vec![bytes]
        });
        Self { link, healths: Vec::new(), results: Vec::new(), sent }
    }

    pub fn wait(&mut self, seconds: u64) -> &mut Self {
        for _ in 0..seconds * 200 {
            self.link.step();
        }
        while let Some(event) = self.link.next_event() {
            match event {
                PrinterEvent::Health(fault) => self.healths.push(fault.map(|fault| fault.kind)),
                PrinterEvent::Printed { number } => self.results.push(Ok(number)),
                PrinterEvent::Failed { detail, .. } => self.results.push(Err(detail)),
            }
        }
        self
    }

    /// Returns once a healthy printer would have finished.
    pub fn print(&mut self, ticket: Ticket) -> &mut Self {
        self.link.send(ticket);
        self.wait(8)
    }

    pub fn times_sent(&self, bytes: &[u8]) -> usize {
        self.sent.borrow().windows(bytes.len()).filter(|window| *window == bytes).count()
    }
}

impl<D: PrinterDriver> Rig<D> {
    pub fn papers(&mut self) -> Vec<String> {
        self.link.device.take_papers().iter().map(ToString::to_string).collect()
    }

    #[track_caller]
    pub fn assert_one_ticket(&mut self) {
        assert_eq!(self.results, [Ok(NUMBER.into())]);
        assert_eq!(self.papers(), [format!("ticket {NUMBER} $5.00")]);
    }
}

/// A device that is no more than a function from what it hears to what it says.
pub struct Scripted<F>(pub F);

impl<F: FnMut(&[u8]) -> Vec<u8> + Send + 'static> Simulator for Scripted<F> {
    fn exchange(&mut self, heard: &[u8], _now: std::time::Duration) -> Vec<u8> {
        self.0(heard)
    }
}
