//! The acceptors and the printer: the production drivers, on lines that can be spoilt.

use std::cell::{Cell, RefCell, RefMut};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use reelhouse::ledger::Inlet;
use reelhouse::runtime::devices::Devices;
use reelhouse_hal::acceptor::{self, Session};
use reelhouse_hal::printer::escpos::EscPos;
use reelhouse_hal::printer::tcl::Tcl;
use reelhouse_hal::printer::{PrinterEvent, Ticket};
use reelhouse_hal::serial::{Direction, Driver, Line, Link, Outbox, Simulator};
use reelhouse_hal::simulator::acceptor::SimulatedAcceptor;
use reelhouse_hal::simulator::printer::{Model, PrinterFault, SimulatedPrinter};

use crate::cable::{Cable, SharedLink};
use crate::dice::Dice;
use crate::plan::{Plan, PrinterKind};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Quality {
    #[default]
    Clean,
    Noisy,
    Unplugged,
}

pub struct Wire<D: Driver, S> {
    link: SharedLink<D, S>,
    quality: Rc<Cell<Quality>>,
}

impl<D: Driver, S: Simulator> Wire<D, S> {
    /// `alters_output` is whether noise changes the bytes that the host sends, or only loses them.
    fn new(driver: D, device: S, alters_output: bool, mut dice: Dice) -> Self {
        let (mut link, quality) = (Link::new(driver, device), Rc::<Cell<Quality>>::default());
        let line = quality.clone();
        link.tamper(move |direction, burst| match line.get() {
            Quality::Unplugged => Vec::new(),
            Quality::Noisy => dice.spoil(burst, alters_output || direction == Direction::ToHost),
            Quality::Clean => vec![burst],
        });
        Self { link: Rc::new(RefCell::new(link)), quality }
    }

    pub fn device(&self) -> RefMut<'_, S> {
        RefMut::map(self.link.borrow_mut(), |link| &mut link.device)
    }

    pub fn set_quality(&self, quality: Quality) {
        if self.quality.replace(quality) != quality && quality == Quality::Unplugged {
            self.link.borrow_mut().replug();
        }
    }

    pub fn trace(&self) -> String {
        self.link.borrow().trace().lines.join("\n")
    }
}

pub struct AnyPrinter(Box<dyn Driver<Command = Ticket, Event = PrinterEvent>>);

impl AnyPrinter {
    fn new(kind: PrinterKind) -> Self {
        Self(match kind {
            PrinterKind::Tcl => Box::new(Tcl::new(Default::default())),
            _ => Box::new(EscPos::new(Default::default())),
        })
    }
}

impl Driver for AnyPrinter {
    type Command = Ticket;
    type Event = PrinterEvent;

    fn line(&self) -> Line {
        self.0.line()
    }

    fn command(&mut self, ticket: Ticket, now: Duration, out: &mut Outbox<PrinterEvent>) {
        self.0.command(ticket, now, out);
    }

    fn receive(&mut self, bytes: &[u8], now: Duration, out: &mut Outbox<PrinterEvent>) {
        self.0.receive(bytes, now, out);
    }

    fn tick(&mut self, now: Duration, out: &mut Outbox<PrinterEvent>) -> Duration {
        self.0.tick(now, out)
    }

    fn disconnected(&mut self, out: &mut Outbox<PrinterEvent>) {
        self.0.disconnected(out);
    }
}

pub struct Wires {
    pub acceptors: BTreeMap<Inlet, Wire<Session, SimulatedAcceptor>>,
    pub printer: Option<Wire<AnyPrinter, SimulatedPrinter>>,
}

impl Wires {
    pub fn new(plan: &Plan, dice: &mut Dice) -> Self {
        let acceptors = plan.acceptors.iter().map(|(inlet, settings, model)| {
            let device = SimulatedAcceptor::new(settings, *model);
            (*inlet, Wire::new(acceptor::driver(settings), device, true, Dice::new(dice.seed())))
        });
        let acceptors = acceptors.collect();
        let printer = plan.printer.map(|kind| {
            let device = match kind {
                PrinterKind::EscPos => SimulatedPrinter::escpos(Model::Full, 384),
                PrinterKind::EscPosWithoutIds => SimulatedPrinter::escpos(Model::NoProcessId, 384),
                PrinterKind::Tcl => SimulatedPrinter::tcl(),
            };
            Wire::new(AnyPrinter::new(kind), device, plan.misprints, Dice::new(dice.seed()))
        });
        Self { acceptors, printer }
    }

    /// Runs the devices alone through the outage, and gives them to a cabinet that is starting.
    pub fn connect(&self, plan: &Plan, outage: Duration, devices: &mut Devices) {
        for (inlet, settings, _) in &plan.acceptors {
            let cable = Cable::plug(&self.acceptors[inlet].link, outage, acceptor::driver(settings));
            devices.acceptors.insert(*inlet, Box::new(cable));
        }
        let printer = self.printer.as_ref().zip(plan.printer);
        devices.printer =
            printer.map(|(wire, kind)| Box::new(Cable::plug(&wire.link, outage, AnyPrinter::new(kind))) as _);
    }

    pub fn cycle_printer(&self) {
        if let Some(wire) = &self.printer {
            [true, false].into_iter().for_each(|on| wire.device().set_fault(PrinterFault::PowerCut, on));
        }
    }
}
