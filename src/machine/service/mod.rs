//! The technician's menus: moving about them, and what the runtime supplies to them.

mod access;
mod act;
mod cashier;
mod catalogue;
mod change;
mod pages;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use reelhouse_hal::fault::Trace;
use reelhouse_hal::panel::{Button, Lamp};

pub(super) use self::access::Access;
pub(super) use self::act::Act;
pub(super) use self::catalogue::changes;
use self::pages::Place;
use super::menu::{self, Dialog, Figure, Page, Reply, Tone};
use super::{Control, Device, Machine, Setup, Tilt};
use crate::cue::Cue;
use crate::game::Board;
pub use crate::ledger::Role;

pub const RAM_CLEAR_RESETS: &str = "This archives the books and begins new ones. It resets every meter, log and \
    recalled game, the progressive pools, the PINs and all settings made in the menus.";

const NOT_YET: &str = "Not recorded yet. It may be once the disk works: check the event log before paying";

/// Live pages are rebuilt this often.
const REFRESH: Duration = Duration::from_millis(250);
/// Presses that may wait for the ledger.
const MOST_WAITING: usize = 16;

/// What only the runtime can know. It sends these while diagnostics are open.
#[derive(Clone, Debug, Default)]
pub struct Readings {
    pub devices: Vec<(Device, Trace)>,
    /// Where each button, switch, lamp or meter is wired, by its name in the config.
    pub wiring: BTreeMap<String, String>,
    pub system: Vec<Reading>,
    pub storage: Vec<Reading>,
    pub ports: Vec<String>,
    /// The protocols that the config takes, by the name of the device's table.
    pub protocols: Vec<(&'static str, Vec<String>)>,
    pub export_folders: Vec<String>,
    pub time_zones: Arc<[String]>,
}

#[derive(Clone, Debug)]
pub struct Reading {
    pub label: String,
    pub value: String,
    pub tone: Tone,
}

/// Config keys, such as `limits.max_bet`, and their values as TOML.
pub type Keys = BTreeMap<String, String>;

/// Work for the runtime. It answers all but `Listen` with an [`Answer`], or ends the run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// Works out the setup that these menu settings would give, without applying it.
    Try(Keys),
    Export(String),
    /// Whether to report each raw press as [`Answer::Heard`], and not as a button.
    Listen(bool),
    /// Writes these keys to the config file, creates the books if there are none, and restarts.
    SetUp(Keys),
    RamClear,
    Restart,
    PowerOff,
}

pub enum Answer {
    Tried(Result<Box<Setup>, String>),
    Done(Result<String, String>),
    /// Something was pressed. `table` is where the config wires it, and `value` is TOML.
    Heard {
        table: String,
        value: String,
    },
}

/// One visit to the menus.
pub struct Service {
    pub role: Role,
    pub page: Page,
    pub cursor: usize,
    /// What the last action came to.
    pub message: Option<(String, Tone)>,
    /// The message that waits until its action is on disk.
    receipt: Option<String>,
    place: Place,
    /// The pages above this one, with their cursors.
    trail: Vec<(Place, usize)>,
    refreshed: Duration,
    waiting: VecDeque<Control>,
    readings: Readings,
    /// The runtime is at work on a request.
    busy: bool,
    change: Option<change::Change>,
    draft: Keys,
    bench: Tests,
}

/// What the test pages have seen and set.
#[derive(Default)]
struct Tests {
    presses: BTreeMap<Button, u32>,
    last_press: Option<Button>,
    lamp: Option<Lamp>,
    reads: VecDeque<String>,
    touches: Vec<(u16, u16)>,
    pattern: usize,
    counts: Vec<u32>,
    board: Board,
    bet: usize,
}

impl Service {
    /// `before` is the visit that signing in as another role replaces.
    pub(super) fn new(role: Role, before: Option<Self>) -> Self {
        Self {
            role,
            page: Page::default(),
            cursor: 1,
            message: None,
            receipt: None,
            place: Place::Home,
            trail: Vec::new(),
            refreshed: Duration::ZERO,
            waiting: VecDeque::new(),
            readings: before.map(|before| before.readings).unwrap_or_default(),
            busy: false,
            change: None,
            draft: Keys::new(),
            bench: Tests::default(),
        }
    }

    /// How many pages lie above this one.
    pub fn depth(&self) -> usize {
        self.trail.len()
    }

    /// Whether the runtime is at work, so that presses are ignored.
    pub fn busy(&self) -> bool {
        self.busy
    }

    /// The lamp under test, while the lamp test has the lamps.
    pub(super) fn lamp_test(&self) -> Option<Option<Lamp>> {
        (self.place == Place::Lamps).then_some(self.bench.lamp)
    }

    pub(super) fn tests_acceptor(&self) -> bool {
        self.place == Place::AcceptorTest
    }

    pub(super) fn acceptor_read(&mut self, what: String) {
        self.bench.reads.push_front(what);
        self.bench.reads.truncate(8);
    }
}

impl Machine {
    /// The menus, while diagnostics are open.
    pub fn service(&self) -> Option<&Service> {
        self.service.as_ref()
    }

    /// The question in front of the player or the technician. It takes every control.
    pub fn dialog(&self) -> Option<&Dialog> {
        self.dialog.as_ref()
    }

    pub(super) fn ask(&mut self, dialog: Dialog) {
        self.dialog = Some(dialog);
    }

    pub(super) fn control_dialog(&mut self, control: Control) {
        let protecting = self.dialog.as_ref().is_some_and(|dialog| matches!(dialog.act, Act::CashOut));
        if protecting && self.still_tapping(control) {
            return;
        }
        let Some(reply) = self.dialog.as_mut().map(|dialog| dialog.control(control)) else { return };
        self.cue(Cue::Button);
        if let Some(reply) = reply {
            self.dialog = None;
            if let Some(session) = self.table.session.as_mut().filter(|_| protecting) {
                session.checked = self.now;
            }
            if let Reply::Accepted(act, typed) = reply {
                self.perform(act, &typed);
            }
        }
    }

    /// Controls wait for the ledger, so that each acts on books that show the one before.
    pub(super) fn control_diagnostics(&mut self, control: Control) {
        let Some(service) = &mut self.service else { return };
        if let (Control::Button(button), Place::Inputs) = (control, &service.place) {
            *service.bench.presses.entry(button).or_default() += 1;
            // Back is under test too, so it leaves only when pressed twice running.
            if service.bench.last_press.replace(button) != Some(button) && button == Button::Back {
                return self.refresh_page();
            }
        }
        if service.waiting.len() < MOST_WAITING && !service.busy {
            service.waiting.push_back(control);
            // Cleared now and not in its turn, which could be just as a receipt appears.
            if self.dialog.is_none() && !matches!(control, Control::Point(..) | Control::Type(_)) {
                service.message = None;
            }
        }
    }

    pub(super) fn advance_diagnostics(&mut self) {
        self.close_if_left_open();
        if self.can_commit() && std::mem::take(&mut self.keyed) {
            self.perform(Act::Reset, "");
        }
        self.apply_harmless_change();
        while let Some(control) = self.next_control() {
            if self.dialog.is_some() {
                self.control_dialog(control);
            } else {
                self.control_page(control);
            }
            self.refresh_page();
        }
        if self.service.as_ref().is_some_and(|service| self.now - service.refreshed >= REFRESH) {
            self.refresh_live_page();
        }
    }

    /// Nothing waits for a disk that has failed, or the menus could not be used to look at it.
    fn ledger_busy(&self) -> bool {
        self.writing() && !self.tilts.stands(Tilt::Storage)
    }

    fn next_control(&mut self) -> Option<Control> {
        let ledger_busy = self.ledger_busy();
        self.service.as_mut().filter(|_| !ledger_busy)?.waiting.pop_front()
    }

    fn control_page(&mut self, control: Control) {
        let Some(service) = &mut self.service else { return };
        let count = service.page.rows.len();
        let act = match (control, &service.page.figure) {
            (Control::Button(Button::Back), _) => Some(Act::Back),
            (Control::Point(x, y), Figure::Touches(_)) => Some(Act::Touched(x, y)),
            (_, Figure::Touches(_)) => Some(Act::Back),
            (_, Figure::Pattern(_)) => Some(Act::NextPattern),
            (Control::Row(row), _) if row < count => {
                service.cursor = row;
                service.page.rows[row].act.clone()
            }
            (Control::Scroll(rows), _) => {
                service.cursor = service.cursor.saturating_add_signed(rows.into()).min(count - 1);
                None
            }
            (Control::Button(Button::Spin | Button::Select), _) => {
                service.page.rows[service.cursor].act.clone()
            }
            (Control::Button(button), _) => {
                service.cursor = menu::step(service.cursor, count, button);
                None
            }
            _ => return,
        };
        self.cue(Cue::Button);
        if let Some(act) = act {
            self.perform(act, "");
        }
    }

    pub(super) fn refresh_page(&mut self) {
        let Some(page) = self.service.as_ref().map(|service| self.page(service)) else { return };
        if let Some(service) = &mut self.service {
            service.cursor = service.cursor.min(page.rows.len() - 1);
            (service.page, service.refreshed) = (page, self.now);
        }
    }

    /// The long lists are slow to build, and change only with a press or a commit.
    fn refresh_live_page(&mut self) {
        let still = |it: &Service| matches!(it.place, Place::Report(..) | Place::Recall | Place::Disputes);
        if !self.service.as_ref().is_some_and(still) {
            self.refresh_page();
        }
    }

    pub(super) fn take_readings(&mut self, readings: Readings) {
        if let Some(service) = &mut self.service {
            service.readings = readings;
        }
        self.refresh_live_page();
    }

    pub(super) fn answered(&mut self, answer: Answer) {
        let Some(service) = &mut self.service else { return };
        service.busy = false;
        match answer {
            Answer::Tried(result) => self.tried(result),
            Answer::Done(result) => self.report(result),
            Answer::Heard { table, value } => self.heard(&table, value),
        }
        self.refresh_page();
    }

    fn request(&mut self, request: Request) {
        if let Some(service) = &mut self.service {
            service.busy = !matches!(request, Request::Listen(_));
        }
        self.effects.push(super::Effect::Request(request));
    }

    /// The ledger has answered. An action that it could not write is tried again until it can.
    pub(super) fn show_receipt(&mut self, written: bool) {
        let Some(service) = self.service.as_mut().filter(|service| service.receipt.is_some()) else { return };
        service.message = match service.receipt.take_if(|_| written) {
            Some(text) => Some((text, Tone::Good)),
            None => Some((NOT_YET.into(), Tone::Bad)),
        };
    }

    /// A game's page must not outlive the game.
    pub(super) fn games_changed(&mut self) {
        if self.service.as_ref().is_some_and(|service| matches!(service.place, Place::PayCheck(_))) {
            self.go_back();
        }
    }

    /// Says what an action came to: in the menus if they are open, and otherwise over the game.
    pub(super) fn report(&mut self, result: Result<String, String>) {
        match (&mut self.service, result) {
            (Some(service), Ok(text)) => service.message = (!text.is_empty()).then_some((text, Tone::Good)),
            (Some(service), Err(text)) => {
                service.message = Some((text, Tone::Bad));
                self.cue(Cue::Refused);
            }
            (None, Ok(_)) => {}
            (None, Err(text)) => self.refuse(text),
        }
    }
}
