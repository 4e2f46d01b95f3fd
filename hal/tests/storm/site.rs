//! One acceptor and its host, with everything going wrong at once.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use reelhouse_hal::acceptor::{self, AcceptorCommand, AcceptorEvent, Session, Settings, Step};
use reelhouse_hal::serial::Link;
use reelhouse_hal::simulator::acceptor::{Item, Model, SimulatedAcceptor, Trouble};
use strum::IntoEnumIterator;

use crate::dice::Dice;
use crate::host::Host;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    Device(Trouble),
    Noise,
    Unplugged,
    SlowDisk,
    Tilt,
}

pub struct Site {
    settings: Settings,
    model: Model,
    link: Link<Session, SimulatedAcceptor>,
    host: Host,
    dice: Dice,
    /// With when each is mended.
    faults: Vec<(Duration, Fault)>,
    line: Rc<Cell<Option<Fault>>>,
    /// A coin acceptor with no counter was cut holding the first coin of a run.
    first_coin_forgotten: bool,
    pub cuts: u64,
    pub log: Vec<String>,
}

impl Site {
    pub fn new(settings: &Settings, model: Model, seed: u64) -> Self {
        let mut link = Link::new(acceptor::driver(settings), SimulatedAcceptor::new(settings, model));
        let (line, mut dice) = (Rc::<Cell<Option<Fault>>>::default(), Dice::new(!seed));
        let state = line.clone();
        link.tamper(move |_, burst| match state.get() {
            Some(Fault::Noise) => dice.spoil(burst, true),
            Some(_) => Vec::new(),
            None => vec![burst],
        });
        let mut site = Self {
            settings: settings.clone(),
            model,
            link,
            host: Host::default(),
            dice: Dice::new(seed),
            faults: Vec::new(),
            line,
            first_coin_forgotten: false,
            cuts: 0,
            log: Vec::new(),
        };
        site.start(false);
        site
    }

    /// A storm, then calm: the books must agree with the box, and the device must take money again.
    pub fn weather(&mut self) -> Result<(), String> {
        if !self.dice.one_in(4) {
            self.until("the start", |site| site.host.healthy)?;
        }
        for _ in 0..3 + self.dice.below(12) {
            if self.link.device.at_rest() {
                self.pay();
            }
            let next = self.link.now() + self.dice.time(100, 5000);
            self.until("the next blow", |site| site.link.now() >= next)?;
            self.strike();
        }
        self.until("the mending", |site| site.faults.is_empty())?;
        if self.host.locked {
            self.cut(false);
        }
        self.until("rest", Self::at_rest)?;
        // A driver may take this long to find that the device was restarted.
        let calm = self.link.now() + Duration::from_secs(4);
        self.until("rest", |site| site.link.now() >= calm && site.at_rest())?;
        let (credits, item) = (
            self.host.books.credited.len(),
            if self.settings.coins { Item::Coin(50) } else { Item::Note(5000) },
        );
        self.link.device.insert(item.clone())?;
        self.until("one more credit", |site| site.host.books.credited[credits..].contains(&item))?;
        self.host
            .books
            .agree_with(&self.link.device.tally().stacked, self.first_coin_forgotten && self.cuts > 0)
    }

    /// On a line that is noisy from the first byte, every value is taken in the end.
    pub fn start_in_noise(&mut self) -> Result<(), String> {
        self.line.set(Some(Fault::Noise));
        let items = match self.settings.coins {
            true => [1, 25, 200].map(Item::Coin),
            false => [Item::Note(500), Item::Note(10_000), Item::Ticket("005671408547977327".into())],
        };
        self.until("the start", |site| site.host.healthy)?;
        self.line.set(None);
        items.iter().try_for_each(|item| self.link.device.insert(item.clone()))?;
        self.until("every credit", |site| site.host.books.credited == items)
    }

    pub fn disputes(&self) -> usize {
        self.host.books.disputes.len()
    }

    pub fn summary(&self) -> String {
        let trace = self.link.trace().lines.join("\n  ");
        format!("{}\n{:?}\n{:?}\n  {trace}", self.log.join("\n"), self.host.books, self.link.device.tally())
    }

    fn at_rest(&self) -> bool {
        let Host { books, writing, healthy, .. } = &self.host;
        self.link.device.at_rest() && *healthy && writing.is_none() && books.held.is_none()
    }

    fn say(&mut self, text: String) {
        self.log.push(format!(
            "{:7.3} {:?}: {text}",
            self.link.now().as_secs_f32(),
            self.link.device.place()
        ));
    }

    fn pay(&mut self) {
        for _ in 0..=self.dice.below(if self.settings.coins { 7 } else { 2 }) {
            let item = match self.dice.below(6) {
                choice if self.settings.coins => Item::Coin([5, 25, 25, 100, 200, 3][choice]),
                choice @ 0..2 => Item::Ticket(format!("00567140854797732{choice}")),
                // No acceptor knows a note of $7.
                choice => Item::Note([500, 500, 700, 2000][choice - 2]),
            };
            self.link.device.insert(item).unwrap();
        }
    }

    fn strike(&mut self) {
        let troubles: Vec<_> = Trouble::iter().collect();
        let fault = match self.dice.below(16) {
            0..6 => {
                let locked = self.dice.one_in(12);
                return self.cut(locked);
            }
            6 | 7 => return self.cycle_device(),
            8..12 => Fault::Device(troubles[self.dice.below(troubles.len())]),
            choice => [Fault::Noise, Fault::Unplugged, Fault::SlowDisk, Fault::Tilt][choice - 12],
        };
        let lasts = self.dice.time(200, 8000) * if fault == Fault::Noise { 4 } else { 1 };
        self.faults.push((self.link.now() + lasts, fault));
        self.set_fault(fault, true);
    }

    fn has(&self, fault: Fault) -> bool {
        self.faults.iter().any(|(_, it)| *it == fault)
    }

    fn set_fault(&mut self, fault: Fault, on: bool) {
        self.say(format!("{fault:?} {on}"));
        match fault {
            Fault::Device(trouble) => self.link.device.set_trouble(trouble, on),
            Fault::Unplugged if on => self.link.replug(),
            _ => {}
        }
        self.line.set([Fault::Unplugged, Fault::Noise].into_iter().find(|fault| self.has(*fault)));
    }

    fn cycle_device(&mut self) {
        let books = &self.host.books;
        let in_a_run = books.bookmark.0.len().is_multiple_of(2) && !books.bookmark.0.is_empty();
        let unbooked = self.link.device.tally().stacked.len() > books.credited.len();
        self.first_coin_forgotten |= self.model == Model::Basic && unbooked && !in_a_run;
        self.link.device.power_cycle();
    }

    fn cut(&mut self, locked: bool) {
        self.cuts += 1;
        let landed = self.host.writing.take().filter(|_| self.dice.one_in(2));
        let outage = self.dice.time(50, 2000) * if self.dice.one_in(12) { 20 } else { 1 };
        self.say(format!("CUT for {outage:?}, locked: {locked}, landed: {landed:?}"));
        if let Some((_, report)) = landed {
            self.host.books.store(report);
        }
        if !self.dice.one_in(3) {
            self.cycle_device();
        }
        self.link.restart_host(outage, acceptor::driver(&self.settings));
        self.start(locked);
    }

    fn start(&mut self, locked: bool) {
        self.host = Host { books: std::mem::take(&mut self.host.books), locked, ..Host::default() };
        let books = &self.host.books;
        let (held, bookmark) =
            if locked { Default::default() } else { (books.held.clone(), books.bookmark.clone()) };
        self.link.send(AcceptorCommand::Resume { held, bookmark });
    }

    fn until(&mut self, what: &str, done: impl Fn(&Self) -> bool) -> Result<(), String> {
        let deadline = self.link.now() + Duration::from_secs(200);
        while !done(self) {
            self.step();
            if self.link.now() > deadline {
                return Err(format!("waited in vain for {what}"));
            }
        }
        Ok(())
    }

    fn step(&mut self) {
        self.link.step();
        let now = self.link.now();
        while let Some(at) = self.faults.iter().position(|(until, _)| now >= *until) {
            let (_, fault) = self.faults.remove(at);
            self.set_fault(fault, false);
        }
        self.link.device.take_news().into_iter().for_each(|news| self.say(news));
        if let Some((_, report)) = self.host.writing.take_if(|(done, _)| now >= *done) {
            self.say(format!("stored {report:?}"));
            self.link.send(self.host.books.store(report));
        }
        while let Some(event) = self.link.next_event() {
            self.hear(event);
        }
        let wanted = self.host.healthy && !self.host.locked && !self.has(Fault::Tilt);
        if std::mem::replace(&mut self.host.enabled, wanted) != wanted {
            self.link.send(AcceptorCommand::Enable(wanted));
        }
    }

    fn hear(&mut self, event: AcceptorEvent) {
        match event {
            AcceptorEvent::Health(fault) => {
                self.host.healthy = fault.is_none();
                self.say(format!("{fault:?}"));
            }
            AcceptorEvent::Report(_) if self.host.locked => {}
            AcceptorEvent::Report(report) => match &report.step {
                Step::Escrow(document) if !self.host.enabled || !self.host.books.would_take(document) => {
                    self.say(format!("refused {document:?}"));
                    self.link.send(AcceptorCommand::Return);
                }
                _ => {
                    let takes = if self.has(Fault::SlowDisk) {
                        self.dice.time(100, 12_000)
                    } else {
                        self.dice.time(1, 60)
                    };
                    assert!(self.host.writing.replace((self.link.now() + takes, report)).is_none());
                }
            },
        }
    }
}
