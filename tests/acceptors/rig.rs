//! A cabinet with one simulated acceptor, on virtual time, whose power can be cut at any step.

use std::cell::Cell;
use std::fmt;
use std::path::Path;
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::Duration;

use reelhouse::input_file::Source;
use reelhouse::ledger::{Books, Commit, Inlet};
use reelhouse::machine::{Control, Effect, Event, Fitted, Machine, Setup, WallClock};
use reelhouse::rng::Generator;
use reelhouse::runtime::config::Config;
use reelhouse::runtime::wall_clock;
use reelhouse_hal::acceptor::{self, AcceptorEvent, Checksum, Protocol, Session, Settings};
use reelhouse_hal::fault::Fault;
use reelhouse_hal::panel::{Button, InputEvent};
use reelhouse_hal::printer::PrinterEvent;
use reelhouse_hal::serial::{Direction, Link};
use reelhouse_hal::simulator::acceptor::{Item, Model, Place, SimulatedAcceptor};
use strum::IntoEnumIterator;

pub const NOTE: Item = Item::Note(500);
pub const COIN: Item = Item::Coin(25);
pub const TICKET_VALUE: u64 = 2000;
/// The machine hears events at once, so its clock can be coarse.
const FRAME_MS: u128 = 100;

pub const fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

/// A kind of device.
#[derive(Clone)]
pub struct Kind {
    pub settings: Settings,
    pub model: Model,
}

impl Kind {
    pub fn new(protocol: Protocol, model: Model) -> Self {
        Self { settings: Settings::new(protocol, ""), model }
    }

    /// Every protocol in both models. The basic ccTalk validator uses the CRC.
    pub fn validators() -> impl Iterator<Item = Self> {
        Protocol::iter().flat_map(|protocol| Model::iter().map(move |model| Self::new(protocol, model))).map(
            |kind| {
                let crc = kind.is(Protocol::Cctalk, Model::Basic);
                kind.with(|settings| settings.checksum = if crc { Checksum::Crc } else { Checksum::Sum })
            },
        )
    }

    pub fn coins(model: Model) -> Self {
        Self::new(Protocol::Cctalk, model).with(|settings| settings.coins = true)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        Self::validators().chain(Model::iter().map(Self::coins))
    }

    pub fn with(mut self, change: impl FnOnce(&mut Settings)) -> Self {
        change(&mut self.settings);
        self
    }

    pub fn is(&self, protocol: Protocol, model: Model) -> bool {
        self.settings.protocol == protocol && self.model == model
    }

    /// Whether a reply that is lost along with the connection is lost for good.
    pub fn forgets_events(&self) -> bool {
        self.is(Protocol::Ssp, Model::Basic) || self.is(Protocol::Essp, Model::Basic)
    }

    /// A coin acceptor with no counter is asked for one several times before the driver goes on.
    fn settling_time(&self) -> Duration {
        seconds(if self.settings.coins && self.model == Model::Basic { 6 } else { 2 })
    }

    /// The money that this device takes.
    pub fn cash(&self) -> Item {
        if self.settings.coins { COIN } else { NOTE }
    }

    /// Two equal notes or coins in a row, and a ticket with a note behind it.
    pub fn feeds(&self) -> Vec<[Item; 2]> {
        let tickets = (!self.settings.coins).then(|| [ticket(), NOTE]);
        [[self.cash(), self.cash()]].into_iter().chain(tickets).collect()
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{} {}{}",
            self.model,
            self.settings.protocol,
            if self.settings.coins { " coins" } else { "" }
        )
    }
}

static START: LazyLock<(Books, Setup, WallClock)> = LazyLock::new(|| {
    let config = Config::parse(Source::new("cabinet.toml", "games = [\"777\"]"), Path::new("")).unwrap();
    let setup = config.load_with(&Default::default(), &[]).unwrap().setup;
    let clock = wall_clock::read(&setup.preferences);
    (Books::new(config.identity(), setup.terms.clone(), setup.preferences.clone(), clock.stamp), setup, clock)
});

/// Books with no credit and one ticket outstanding.
static CASHED_OUT: LazyLock<Books> = LazyLock::new(|| {
    let kind = Kind::new(Protocol::Id003, Model::Full);
    let mut rig = Rig::on(START.0.clone(), &kind, &kind).ready();
    rig.feed([Item::Note(TICKET_VALUE)]);
    rig.machine.handle(Event::Control(Control::Button(Button::CashOut)));
    rig.wait(seconds(5));
    assert_eq!((rig.credit(), rig.disk.tickets.outstanding().count()), (0, 1));
    rig.disk.inlets.clear();
    rig.disk
});

pub fn ticket_number() -> String {
    CASHED_OUT.tickets.outstanding().next().unwrap().0.clone()
}

pub fn ticket() -> Item {
    Item::Ticket(ticket_number())
}

pub fn worth(items: &[Item]) -> u64 {
    let value =
        |item: &Item| if let Item::Note(value) | Item::Coin(value) = item { *value } else { TICKET_VALUE };
    items.iter().map(value).sum()
}

pub struct Rig {
    pub link: Link<Session, SimulatedAcceptor>,
    pub machine: Machine,
    /// The books as a restart would find them.
    pub disk: Books,
    pub commit_takes: Duration,
    /// The device's last word on its health.
    pub health: Option<Option<Fault>>,
    /// What is being tried, for the message of a failure.
    pub case: String,
    kind: Kind,
    writing: Option<(Commit, Duration)>,
    booted_at: Duration,
    inserted: Vec<Item>,
    bursts: Rc<Cell<usize>>,
}

impl Rig {
    /// A cabinet that has started and is taking money.
    pub fn new(kind: &Kind) -> Self {
        Self::mismatched(kind, kind).ready()
    }

    /// A cabinet that is configured for one device and wired to another. It has yet to start.
    pub fn mismatched(configured: &Kind, wired: &Kind) -> Self {
        Self::on(CASHED_OUT.clone(), configured, wired)
    }

    fn on(disk: Books, configured: &Kind, wired: &Kind) -> Self {
        let device = SimulatedAcceptor::new(&wired.settings, wired.model);
        let mut rig = Self {
            link: Link::new(acceptor::driver(&configured.settings), device),
            machine: boot(&disk),
            disk,
            commit_takes: Duration::from_millis(20),
            health: None,
            case: wired.to_string(),
            kind: configured.clone(),
            writing: None,
            booted_at: Duration::ZERO,
            inserted: Vec::new(),
            bursts: Rc::default(),
        };
        rig.tamper(|_, _, burst| vec![burst]);
        rig
    }

    pub fn ready(mut self) -> Self {
        self.until("the device to be found", |rig| rig.health == Some(None));
        self.wait(self.kind.settling_time());
        self
    }

    /// As [`Link::tamper`], with the bursts numbered from now.
    pub fn tamper(&mut self, mut tamper: impl FnMut(usize, Direction, Vec<u8>) -> Vec<Vec<u8>> + 'static) {
        self.bursts = Rc::default();
        let bursts = self.bursts.clone();
        self.link.tamper(move |direction, burst| tamper(bursts.replace(bursts.get() + 1), direction, burst));
    }

    pub fn bursts(&self) -> usize {
        self.bursts.get()
    }

    /// Changes whenever anything happens on the wire, on the disk or in the paper path.
    pub fn progress(&self) -> (usize, u64, bool, Place) {
        (self.bursts(), self.disk.commits, self.writing.is_some(), self.link.device.place())
    }

    pub fn step(&mut self) {
        self.link.step();
        let now = self.link.now();
        if now.as_millis().is_multiple_of(FRAME_MS) {
            self.machine.tick(now - self.booted_at);
        }
        if let Some((commit, _)) = self.writing.take_if(|(_, since)| now >= *since + self.commit_takes) {
            self.disk.apply(&commit).unwrap();
            self.machine.handle(Event::Committed);
        }
        while let Some(event) = self.link.next_event() {
            if let AcceptorEvent::Health(fault) = &event {
                self.health = Some(fault.clone());
            }
            self.machine.handle(Event::Acceptor(Inlet::Notes, event));
        }
        for effect in self.machine.take_effects() {
            match effect {
                Effect::Commit(commit) => self.writing = Some((commit, now)),
                Effect::Acceptor(_, command) => self.link.send(command),
                Effect::Print(ticket) => {
                    self.machine.handle(Event::Printer(PrinterEvent::Printed { number: ticket.number }));
                }
                _ => {}
            }
        }
    }

    pub fn wait(&mut self, time: Duration) {
        let end = self.link.now() + time;
        while self.link.now() < end {
            self.step();
        }
    }

    pub fn until(&mut self, what: &str, done: impl Fn(&Self) -> bool) {
        let deadline = self.link.now() + seconds(300);
        while !done(self) {
            assert!(self.link.now() < deadline, "waited in vain for {what}\n{self}");
            self.step();
        }
    }

    pub fn until_at(&mut self, place: Place) {
        self.until(&format!("{place:?}"), |rig| rig.link.device.place() == place);
    }

    pub fn insert(&mut self, items: impl IntoIterator<Item = Item>) {
        for item in items {
            self.link.device.insert(item.clone()).unwrap();
            self.inserted.push(item);
        }
    }

    pub fn at_rest(&self) -> bool {
        self.link.device.at_rest() && self.writing.is_none() && self.disk.held(Inlet::Notes).is_none()
    }

    /// Runs until the device and the books are done, and long enough after for any second thoughts.
    pub fn settle(&mut self) {
        self.until("rest", |rig| rig.at_rest() && rig.health == Some(None));
        self.wait(self.kind.settling_time());
    }

    pub fn feed(&mut self, items: impl IntoIterator<Item = Item>) {
        self.insert(items);
        self.settle();
    }

    /// A commit that was under way may or may not have reached the disk.
    pub fn cut_host(&mut self, outage: Duration, commit_lands: bool) {
        if let Some((commit, _)) = self.writing.take().filter(|_| commit_lands) {
            self.disk.apply(&commit).unwrap();
        }
        self.link.restart_host(outage, acceptor::driver(&self.kind.settings));
        (self.machine, self.booted_at, self.health) = (boot(&self.disk), self.link.now(), None);
    }

    pub fn reconfigure(&mut self, kind: &Kind) {
        self.kind = kind.clone();
        self.link.device = SimulatedAcceptor::new(&kind.settings, kind.model);
        self.cut_host(seconds(1), true);
    }

    pub fn credit(&self) -> u64 {
        self.disk.credit.0
    }

    pub fn stacked(&self) -> u64 {
        worth(&self.link.device.tally().stacked)
    }

    pub fn fault(&self) -> Option<&Fault> {
        self.health.as_ref()?.as_ref()
    }

    /// Everything in the box was credited once, and nothing else was.
    #[track_caller]
    pub fn assert_exact(&self) {
        assert!(
            self.credit() == self.stacked() && self.disk.disputes.is_empty() && self.disk.balanced(),
            "{self}"
        );
    }

    #[track_caller]
    pub fn assert_credit(&self, credit: u64) {
        assert_eq!(self.credit(), credit, "{self}");
        self.assert_exact();
    }

    /// One item is in dispute and was not credited, and all the others are exact.
    #[track_caller]
    pub fn assert_one_dispute(&self) {
        let [dispute] = &self.disk.disputes[..] else { panic!("expected one dispute\n{self}") };
        let disputed =
            dispute.document.as_ref().map_or(worth(&[self.kind.cash()]), |it| self.disk.value(it).0);
        assert!([self.credit(), self.credit() + disputed].contains(&self.stacked()), "{self}");
        assert!(self.credit() + disputed <= worth(&self.inserted), "credited and disputed\n{self}");
    }
}

impl fmt::Display for Rig {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}: credit {}, {:?}", self.case, self.credit(), self.link.device.tally())?;
        writeln!(f, "{:?}\n{:?}\n{:?}", self.disk.disputes, self.disk.inlets, self.machine.tilts().list())?;
        self.link.trace().lines.iter().try_for_each(|line| writeln!(f, "  {line}"))
    }
}

fn boot(books: &Books) -> Machine {
    let (_, setup, clock) = &*START;
    let fitted = Fitted { inlets: vec![Inlet::Notes], printer: true, ..Fitted::default() };
    let mut machine =
        Machine::new(books.clone(), setup.clone(), fitted, Generator::repeatable(1), *clock).unwrap();
    machine.handle(Event::Input(InputEvent::Health(None)));
    machine.handle(Event::Printer(PrinterEvent::Health(None)));
    machine
}
