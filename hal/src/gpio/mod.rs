//! Buttons, switches, lamps, hard meters and pulse acceptors on the Pi's header.

mod board;
mod cdev;
mod chip;
mod coil;
mod contact;
mod listener;
mod pulse;
mod registers;
mod scanner;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use board::Board;
pub use chip::{Backend, Chip, Edge, Input, Level, Lines, Pull, Signal};
pub use coil::Pace;
pub use listener::Listener;
pub use pulse::PulseWiring;
pub use scanner::Scanner;

use crate::acceptor::{Acceptor, AcceptorCommand, AcceptorEvent};
use crate::fault::{Fault, Trace};
use crate::meters::{HardMeter, MeterEvent, Meters};
use crate::panel::{InputEvent, Inputs, Lamp, Lamps, Sense};
use crate::threads::{Repeating, lock};

pub const DEBOUNCE: Duration = Duration::from_millis(10);
/// The longest that a lamp, a coil or a settled contact waits for the scanner.
const TURN: Duration = Duration::from_millis(4);

/// No pin may appear twice.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Wiring {
    pub inputs: BTreeMap<Sense, Input>,
    pub lamps: BTreeMap<Lamp, Signal>,
    pub meters: BTreeMap<HardMeter, Signal>,
    pub acceptors: Vec<PulseWiring>,
    pub debounce: Duration,
    pub pace: Pace,
}

/// A handle on the header. Give a clone to the host for each trait that it needs.
#[derive(Clone)]
pub struct Gpio {
    board: Arc<Mutex<Board>>,
    /// What this handle has told its owner.
    told: Option<Option<Fault>>,
    /// The last handle waits for the scanner, so that the outputs are safe before the program ends.
    _thread: Option<Arc<Repeating>>,
}

impl Gpio {
    /// Returns at once. A chip that is missing, now or later, is reported and tried again.
    pub fn open(chip: impl Chip, wiring: Wiring) -> Self {
        let (gpio, mut scanner) = Self::unthreaded(chip, wiring);
        Self { _thread: Some(Arc::new(Repeating::spawn(move || scanner.turn(TURN)))), ..gpio }
    }

    /// For a caller that turns the scanner itself, as on virtual time.
    pub fn unthreaded(chip: impl Chip, wiring: Wiring) -> (Self, Scanner) {
        let board = Arc::new(Mutex::new(Board::new(wiring)));
        (Self { board: board.clone(), told: None, _thread: None }, Scanner::new(Box::new(chip), board))
    }

    /// The pulse acceptors, in the wiring's order.
    pub fn acceptors(&self) -> Vec<PulseAcceptor> {
        let count = lock(&self.board).acceptors.len();
        (0..count).map(|index| PulseAcceptor { gpio: Self { told: None, ..self.clone() }, index }).collect()
    }

    /// The chip's fault, or else the device's own, once for each change.
    fn health_news(&mut self, own: Option<Fault>) -> Option<Option<Fault>> {
        let health = lock(&self.board).health.clone()?.or(own);
        (self.told.replace(health.clone()).as_ref() != Some(&health)).then_some(health)
    }
}

impl Inputs for Gpio {
    fn poll(&mut self, _now: Duration) -> Option<InputEvent> {
        lock(&self.board).input_events.pop_front()
    }
}

impl Lamps for Gpio {
    fn set(&mut self, lamp: Lamp, lit: bool) {
        let lamps = &mut lock(&self.board).lit;
        _ = if lit { lamps.insert(lamp) } else { lamps.remove(&lamp) };
    }
}

impl Meters for Gpio {
    fn pulse(&mut self, meter: HardMeter, pulses: u64) {
        lock(&self.board).owe(meter, pulses);
    }

    fn poll(&mut self, _now: Duration) -> Option<MeterEvent> {
        self.health_news(None).map(MeterEvent::Health).or_else(|| {
            let (meter, pulses) = lock(&self.board).counted.pop_first()?;
            Some(MeterEvent::Counted { meter, pulses })
        })
    }
}

pub struct PulseAcceptor {
    gpio: Gpio,
    index: usize,
}

impl Acceptor for PulseAcceptor {
    fn command(&mut self, command: AcceptorCommand) {
        lock(&self.gpio.board).acceptors[self.index].command(command);
    }

    fn poll(&mut self, _now: Duration) -> Option<AcceptorEvent> {
        let stuck = lock(&self.gpio.board).acceptors[self.index].fault();
        let health = self.gpio.health_news(stuck).map(AcceptorEvent::Health);
        health
            .or_else(|| lock(&self.gpio.board).acceptors[self.index].next_report().map(AcceptorEvent::Report))
    }

    fn trace(&self) -> Trace {
        lock(&self.gpio.board).acceptors[self.index].trace()
    }
}
