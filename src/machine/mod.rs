//! The cabinet's state machine: events and time in, effects out. It has no I/O, clock or thread.
//!
//! Its books hold only what is on disk. To move money it asks for a commit, one at a time, and
//! goes on when the books show it. Each step looks at the books and not at what it last asked
//! for, so resuming after a power cut or a tilt is the same code as playing.

mod clock;
mod contracts;
mod event;
mod intake;
mod lobby;
pub mod menu;
mod outputs;
mod printing;
mod protection;
mod reels;
pub mod service;
mod setup;
mod states;
mod table;
mod tilts;
mod watch;

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::time::Duration;

use reelhouse_hal::acceptor::AcceptorEvent;
use reelhouse_hal::meters::MeterEvent;
use reelhouse_hal::panel::{Button, InputEvent, Switch};
use reelhouse_hal::printer::PrinterEvent;
use strum::Display;

pub use self::clock::WallClock;
pub use self::contracts::{Standing, Talk};
pub use self::event::*;
pub use self::lobby::{HallControl, Place};
pub use self::reels::*;
pub use self::setup::*;
pub use self::states::*;
pub use self::table::*;
pub use self::tilts::*;
use crate::cue::Cue;
use crate::fortune::Fortune;
use crate::game::Force;
use crate::ledger::{Books, Commit, Currency, Inlet, Mode, Money, Record};
use crate::rng::Generator;

/// Each state's logic is in the file of its name under `states/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum State {
    Attract,
    Hall {
        cursor: usize,
    },
    Fortune,
    Idle,
    Spin,
    Win(Celebration),
    /// The vault, the wheel or a jackpot.
    Bonus(Play),
    FreeGames(Play),
    LockedWilds(Play),
    /// `page` counts presses to the right; the screen wraps it to the pages that it has.
    Help {
        page: i32,
    },
    CashOut(CashOut),
    Handpay,
    Diagnostics,
    Tilt,
}

/// A line for the player, such as why a note came back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    pub since: Duration,
}

pub const NOTICE_LASTS: Duration = Duration::from_secs(4);

pub struct Machine {
    now: Duration,
    state: State,
    /// When the state, or its current phase, began.
    entered: Duration,
    last_press: Duration,
    /// When each button was last pressed, by touch or otherwise.
    pressed: BTreeMap<Button, Duration>,
    books: Books,
    /// The commit that the ledger is writing.
    writing: Option<Commit>,
    /// Records that nothing waits for. They go at the head of the next commit.
    deferred: Vec<Record>,
    effects: Vec<Effect>,
    generator: Generator,
    fitted: Fitted,
    games: Vec<Installed>,
    offer: setup::Offer,
    table: Table,
    lobby: lobby::Lobby,
    fortune: Option<Fortune>,
    tilts: Tilts,
    clock: clock::Clock,
    inlets: BTreeMap<Inlet, intake::Intake>,
    printing: printing::Printing,
    outputs: outputs::Outputs,
    watch: watch::Watch,
    service: Option<service::Service>,
    access: service::Access,
    dialog: Option<menu::Dialog>,
    /// With when each went down.
    held_buttons: BTreeMap<Button, Duration>,
    switches: BTreeSet<Switch>,
    attendant_called: bool,
    /// The reset key has been turned, and the state has yet to answer it.
    keyed: bool,
    /// Presses of the credit button that wait for the ledger.
    credit_presses: u8,
    forced: Option<Force>,
    notice: Option<Notice>,
}

impl Machine {
    /// Picks up wherever the books left off. It fails only if a game in them no longer parses.
    pub fn new(
        books: Books,
        setup: Setup,
        fitted: Fitted,
        generator: Generator,
        clock: WallClock,
    ) -> Result<Self, crate::input_file::FileError> {
        let games = setup.games_under(&books.terms)?;
        let mut machine = Self {
            now: Duration::ZERO,
            state: State::Attract,
            entered: Duration::ZERO,
            last_press: Duration::ZERO,
            pressed: BTreeMap::new(),
            writing: None,
            deferred: Vec::new(),
            effects: Vec::new(),
            generator,
            offer: setup::Offer::new(setup),
            table: Table::recall(&books, &games),
            lobby: lobby::Lobby::new(books.commits),
            fortune: None,
            tilts: Tilts::recall(&books),
            clock: clock::Clock::new(&books),
            inlets: BTreeMap::new(),
            printing: printing::Printing::default(),
            outputs: outputs::Outputs::new(&books),
            watch: watch::Watch::default(),
            service: None,
            access: service::Access::default(),
            dialog: None,
            held_buttons: BTreeMap::new(),
            switches: BTreeSet::new(),
            attendant_called: false,
            keyed: false,
            credit_presses: 0,
            forced: None,
            notice: None,
            fitted,
            games,
            books,
        };
        machine.note(format!("Started, version {}", env!("CARGO_PKG_VERSION")));
        machine.deferred.push(Record::Started);
        machine.set_clock(clock);
        machine.check_files();
        machine.resume_intakes();
        machine.resume_printing();
        if !machine.books.at_rest() {
            machine.resume();
        }
        Ok(machine)
    }

    /// Lets time pass. `now` is monotonic time since the machine was made.
    pub fn tick(&mut self, now: Duration) {
        self.pass_time_in_hall(now.saturating_sub(self.now));
        self.pass_time_at_fortune_table(now.saturating_sub(self.now));
        self.now = self.now.max(now);
        if self.books.round.is_none() {
            self.generator.cycle();
        }
        self.notice.take_if(|notice| self.now - notice.since >= NOTICE_LASTS);
        self.advance();
    }

    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Control(control) => self.control(control),
            Event::Input(InputEvent::Button { button, down }) => self.button(button, down),
            Event::Input(InputEvent::Switch { switch, on }) => self.switch(switch, on),
            Event::Input(InputEvent::Health(fault)) => self.health(Device::Panel, fault),
            Event::Acceptor(inlet, AcceptorEvent::Health(fault)) => {
                self.health(Device::Acceptor(inlet), fault)
            }
            Event::Acceptor(inlet, AcceptorEvent::Report(report)) => self.take_report(inlet, report),
            Event::Printer(PrinterEvent::Health(fault)) => self.health(Device::Printer, fault),
            Event::Printer(PrinterEvent::Printed { number }) => self.print_ended(&number, Ok(())),
            Event::Printer(PrinterEvent::Failed { number, detail }) => self.print_ended(&number, Err(detail)),
            Event::Meters(MeterEvent::Health(fault)) => self.health(Device::Meters, fault),
            Event::Meters(MeterEvent::Counted { meter, pulses }) => self.pulsed(meter, pulses),
            Event::Entropy(Ok(seed)) => {
                self.generator.reseed(&seed);
                self.set_tilt(Tilt::Rng, None);
            }
            Event::Entropy(Err(detail)) => self.set_tilt(Tilt::Rng, Some(detail)),
            Event::Clock(clock) => self.set_clock(clock),
            Event::NoInput(cause) => self.set_tilt(Tilt::NoInput, cause),
            Event::Committed => self.committed(),
            Event::Locked(tilt, detail) => {
                self.writing.take_if(|_| tilt != Tilt::Storage);
                self.set_tilt(tilt, Some(detail));
                self.show_receipt(false);
            }
            Event::Setup(setup) => self.offer(*setup),
            Event::GameFileChanged(file) => self.trip(Tilt::GameChanged, file),
            Event::Readings(readings) => self.take_readings(*readings),
            Event::Answer(answer) => self.answered(answer),
            Event::Force(force) => self.forced = (self.mode() == Mode::Demo).then_some(force),
            Event::Note(text) => self.note(text),
            Event::Tell(text) => self.tell(text),
            Event::ShutDown => self.note("Shut down".into()),
        }
        self.advance();
    }

    /// What the cabinet must now do. Collect it after every `tick` and `handle`.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        mem::take(&mut self.effects)
    }

    /// Money that has physically moved is booked first, and in any state.
    fn advance(&mut self) {
        self.advance_intakes();
        self.advance_printing();
        self.advance_setup();
        self.advance_access();
        self.advance_watch();
        self.advance_state();
        self.advance_contracts();
        self.advance_outputs();
    }

    fn can_commit(&self) -> bool {
        self.writing.is_none() && !self.tilts.books_unusable()
    }

    /// Callers first check `can_commit`.
    fn commit(&mut self, records: impl IntoIterator<Item = Record>) {
        let mut all = mem::take(&mut self.deferred);
        all.extend(records);
        let commit = Commit { number: self.books.commits + 1, at: self.clock.stamp(self.now), records: all };
        self.effects.push(Effect::Commit(commit.clone()));
        self.writing = Some(commit);
    }

    fn committed(&mut self) {
        let Some(commit) = self.writing.take() else { return };
        let (revision, credit) = (self.books.revision, self.books.playable());
        let (in_round, owed) = (self.books.round.is_some(), !credit.is_zero() || self.books.payout.is_some());
        self.set_tilt(Tilt::Storage, None);
        if let Err(cause) = self.books.apply(&commit) {
            return self.set_tilt(Tilt::OutOfBalance, Some(cause.to_string()));
        }
        if self.books.revision != revision {
            self.install_games();
        }
        if in_round && self.books.round.is_none() {
            self.round_settled();
        } else if self.books.playable() > credit {
            self.money_in();
        } else if !in_round && owed && self.books.at_rest() {
            self.end_session();
        }
        self.outputs.committed(&commit, &self.books);
        self.show_receipt(true);
        self.refresh_page();
    }

    fn money_in(&mut self) {
        self.cue(Cue::MoneyIn);
        self.last_press = self.now;
        self.notice = None;
        self.begin_session();
        if self.state == State::Attract {
            self.enter(State::Idle);
        }
    }

    /// The next player starts afresh, at the lowest bet.
    fn end_session(&mut self) {
        (self.table.session, self.table.outcome, self.table.inspected) = (None, None, None);
        self.table.bet = 0;
    }

    fn enter(&mut self, state: State) {
        if !matches!(state, State::Hall { .. }) {
            self.lobby.leave();
        }
        // Whatever ends a sitting, its question goes with it.
        self.fortune = None;
        (self.state, self.entered) = (state, self.now);
    }

    fn cue(&mut self, cue: Cue) {
        self.effects.push(Effect::Sound(cue));
    }

    /// Adds a line to the event log.
    fn note(&mut self, text: String) {
        self.deferred.push(Record::Noted(text));
    }

    fn refuse(&mut self, why: impl ToString) {
        self.cue(Cue::Refused);
        self.tell(why);
    }

    fn tell(&mut self, text: impl ToString) {
        self.notice = Some(Notice { text: text.to_string(), since: self.now });
    }
}

/// What screens and scripts may see.
impl Machine {
    pub fn now(&self) -> Duration {
        self.now
    }

    pub fn state(&self) -> State {
        self.state
    }

    /// Time since the state, or its current phase, began.
    pub fn elapsed(&self) -> Duration {
        self.now - self.entered
    }

    pub fn books(&self) -> &Books {
        &self.books
    }

    pub fn mode(&self) -> Mode {
        self.books.identity.mode
    }

    pub fn currency(&self) -> &Currency {
        &self.books.preferences.currency
    }

    /// Credits as money, for display.
    pub fn money(&self, credits: u64) -> Money {
        Money(self.books.terms.denomination.0.saturating_mul(credits))
    }

    pub fn games(&self) -> &[Installed] {
        &self.games
    }

    /// The game on the screen.
    pub fn game(&self) -> &Installed {
        &self.games[self.table.game]
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn tilts(&self) -> &Tilts {
        &self.tilts
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    pub fn since_press(&self, button: Button) -> Option<Duration> {
        self.pressed.get(&button).map(|&at| self.now - at)
    }

    pub fn attendant_called(&self) -> bool {
        self.attendant_called
    }

    /// The feature that the next spin will start, in demo mode.
    pub fn forced(&self) -> Option<Force> {
        self.forced
    }

    /// Whether the ledger has a commit that it has not answered.
    pub fn writing(&self) -> bool {
        self.writing.is_some()
    }
}
