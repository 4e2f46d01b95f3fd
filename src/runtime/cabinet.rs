//! A whole cabinet but for its screen: the machine, joined to its devices and its ledger.
//! The window, scripts and tests all drive this.

use std::path::Path;
use std::thread;
use std::time::Duration;

use reelhouse_hal::panel::InputEvent;
use reelhouse_hal::printer::PrinterEvent;

use super::devices::Devices;
use super::writer::{Writer, tilt_for};
use crate::cue::Cue;
use crate::input_file::FileError;
use crate::ledger::{Books, Identity, Ledger, LedgerError, Money, Payout};
use crate::machine::service::Request;
use crate::machine::{Effect, Event, Fitted, Machine, Setup, Tilt, WallClock};
use crate::rng::{Feed, Generator};

/// The books to run on, or why there are none.
pub enum Opened {
    Ledger {
        ledger: Box<Ledger>,
        repairs: Vec<String>,
    },
    /// The cabinet shows the tilt and writes nothing.
    Locked {
        /// The books as far as they can be read, so that their credit and PINs still count.
        books: Result<Box<Books>, Identity>,
        /// Whether there have never been any, so that whoever is there may set the cabinet up.
        first_start: bool,
        tilt: Tilt,
        detail: String,
    },
}

impl Opened {
    /// For books that would not open. `read` is what could be read of them without writing.
    pub fn locked(
        error: &LedgerError,
        folder: &Path,
        read: Option<Books>,
        identity: Identity,
        had_books: bool,
    ) -> Self {
        let books = read.filter(|books| books.identity == identity).map(Box::new).ok_or(identity);
        let detail = format!("{}: {error}", folder.display());
        Self::Locked { books, first_start: error.is_no_books() && !had_books, tilt: tilt_for(error), detail }
    }

    /// For a start that ends before the machine is made.
    pub fn log_repairs(&mut self) {
        if let Self::Ledger { ledger, repairs } = self {
            ledger.log_repairs(repairs);
        }
    }

    pub fn readable(&self) -> Option<&Books> {
        match self {
            Self::Ledger { ledger, .. } => Some(ledger.books()),
            Self::Locked { books, .. } => books.as_deref().ok(),
        }
    }
}

pub struct Parts {
    pub books: Opened,
    pub setup: Setup,
    pub devices: Devices,
    pub clock: WallClock,
    /// Makes the run repeatable. Demo mode only.
    pub seed: Option<u64>,
    /// Whether time stands still while the disk works, as it does for scripts on mocks.
    pub virtual_time: bool,
    /// Whether anybody can see it.
    pub screen: bool,
}

pub struct Cabinet {
    machine: Machine,
    devices: Devices,
    writer: Option<Writer>,
    feed: Feed,
    /// A seeded run on virtual time must not depend on the real clock, which paces the feed.
    repeatable: bool,
    requests: Vec<Request>,
    /// Sounds that the front end has yet to collect.
    cues: Vec<Cue>,
    /// In demo mode, the tickets printed in this run.
    tickets: Vec<(String, Money)>,
}

impl Cabinet {
    pub fn boot(
        Parts { books, setup, mut devices, clock, seed, virtual_time, screen }: Parts,
    ) -> Result<Self, FileError> {
        let pins_unknown = matches!(books, Opened::Locked { books: Err(_), first_start: false, .. });
        let (books, writer, mut news) = match books {
            Opened::Ledger { ledger, repairs } => {
                let books = ledger.books().clone();
                let writer = if virtual_time { Writer::inline(*ledger) } else { Writer::spawn(*ledger) };
                (books, Some(writer), repairs.into_iter().map(Event::Note).collect())
            }
            Opened::Locked { books, tilt, detail, .. } => {
                let blank = |identity| {
                    Books::new(identity, setup.terms.clone(), setup.preferences.clone(), clock.stamp)
                };
                let books = books.map_or_else(blank, |books| *books);
                (books, None, vec![Event::Locked(tilt, detail)])
            }
        };
        let (feed, first_seed) = Feed::start(devices.entropy.take());
        // Without a seed the machine stays tilted, and draws nothing, until one arrives.
        let generator =
            seed.map_or(Generator::from_seed(first_seed.clone().unwrap_or_default()), Generator::repeatable);
        news.extend(first_seed.err().map(|detail| Event::Entropy(Err(detail))));
        if devices.inputs.is_empty() {
            news.push(Event::Input(InputEvent::Health(None)));
        }
        let machine =
            Machine::new(books, setup, Fitted { pins_unknown, ..devices.fitted(screen) }, generator, clock)?;
        let mut cabinet = Self {
            machine,
            devices,
            writer,
            feed,
            repeatable: virtual_time && seed.is_some(),
            requests: Vec::new(),
            cues: Vec::new(),
            tickets: Vec::new(),
        };
        news.into_iter().for_each(|event| cabinet.machine.handle(event));
        cabinet.pump(Duration::ZERO);
        Ok(cabinet)
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    pub fn devices(&self) -> &Devices {
        &self.devices
    }

    pub fn devices_mut(&mut self) -> &mut Devices {
        &mut self.devices
    }

    pub fn tickets(&self) -> &[(String, Money)] {
        &self.tickets
    }

    pub fn take_cues(&mut self) -> impl Iterator<Item = Cue> {
        self.cues.drain(..)
    }

    /// What the menus have asked of the runtime.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// Whether the disk is at work on a commit.
    pub fn writing(&self) -> bool {
        self.writer.as_ref().is_some_and(Writer::busy)
    }

    /// On virtual time: how long the disk takes to answer, so that other things happen meanwhile.
    pub fn set_commit_time(&mut self, time: Duration) {
        self.writer.iter_mut().for_each(|writer| writer.set_commit_time(time));
    }

    pub fn writer_died(&self) -> bool {
        self.writer.as_ref().is_some_and(Writer::died)
    }

    pub fn handle(&mut self, event: Event) {
        self.machine.handle(event);
        self.exchange();
    }

    /// Moves the machine's clock to `now`, and passes on whatever the devices have to say.
    pub fn pump(&mut self, now: Duration) {
        self.machine.tick(now);
        self.exchange();
    }

    /// Reads the random source at once, so that a script sees its fault without waiting.
    pub fn test_entropy(&mut self) {
        let reading = self.feed.read_now();
        self.handle(Event::Entropy(reading));
    }

    /// Writes out the last pulses and log lines. Nothing is lost if this never runs.
    pub fn shut_down(&mut self) {
        const POLL: Duration = Duration::from_millis(1);
        self.handle(Event::ShutDown);
        for _ in 0..2000 {
            if !self.writing() {
                break;
            }
            thread::sleep(POLL);
            self.exchange();
        }
        if let Some(writer) = self.writer.take() {
            writer.close();
        }
    }

    fn exchange(&mut self) {
        loop {
            for effect in self.machine.take_effects() {
                self.perform(effect);
            }
            let Some(event) = self.next_event() else { return };
            self.observe(&event);
            self.machine.handle(event);
        }
    }

    fn next_event(&mut self) -> Option<Event> {
        let (now, Devices { acceptors, printer, meters, inputs, .. }) =
            (self.machine.now(), &mut self.devices);
        (self.writer.as_mut().and_then(|writer| writer.poll(now)))
            .or_else(|| inputs.iter_mut().find_map(|inputs| inputs.poll(now)).map(Event::Input))
            .or_else(|| {
                acceptors.iter_mut().find_map(|(&inlet, it)| Some(Event::Acceptor(inlet, it.poll(now)?)))
            })
            .or_else(|| printer.as_mut()?.poll(now).map(Event::Printer))
            .or_else(|| meters.as_mut()?.poll(now).map(Event::Meters))
            .or_else(|| if self.repeatable { None } else { self.feed.poll().map(Event::Entropy) })
    }

    fn observe(&mut self, event: &Event) {
        match (event, &self.machine.books().payout) {
            (Event::Printer(PrinterEvent::Printed { .. }), Some(Payout::Ticket { number, amount }))
                if self.machine.mode() == crate::ledger::Mode::Demo =>
            {
                self.tickets.push((number.clone(), *amount));
            }
            (Event::Locked(tilt, detail), _) if !self.machine.tilts().stands(*tilt) => {
                tracing::error!("{}: {detail}", tilt.cause());
            }
            _ => {}
        }
    }

    fn perform(&mut self, effect: Effect) {
        /// More than a frame's worth. Nobody collects them in a headless run.
        const MOST_CUES: usize = 32;
        let Devices { acceptors, printer, meters, lamps, .. } = &mut self.devices;
        match effect {
            Effect::Commit(commit) => {
                _ = self.writer.as_mut().map(|writer| writer.send(commit, self.machine.now()))
            }
            // With no books to record them, pulses would be counted again, and polling an acceptor
            // would use up news that it gives only once.
            Effect::Pulse(..) | Effect::Acceptor(..) if self.writer.is_none() => {}
            Effect::Acceptor(inlet, command) => _ = acceptors.get_mut(&inlet).map(|it| it.command(command)),
            Effect::Print(ticket) => _ = printer.as_mut().map(|printer| printer.print(*ticket)),
            Effect::Pulse(meter, pulses) => _ = meters.as_mut().map(|meters| meters.pulse(meter, pulses)),
            Effect::Lamp(lamp, lit) => lamps.iter_mut().for_each(|lamps| lamps.set(lamp, lit)),
            Effect::Sound(cue) if self.cues.len() < MOST_CUES => self.cues.push(cue),
            Effect::Sound(_) => {}
            Effect::Request(request) => self.requests.push(request),
        }
    }
}
