//! Who may open the menus: the service key, or a long press and a PIN.

use std::time::Duration;

use rand_core::Rng;
use reelhouse_hal::panel::{Button, Switch};

use super::{Act, Role};
use crate::ledger::{Mode, PinHash, Record};
use crate::machine::menu::Dialog;
use crate::machine::{Machine, State, Tilt};

const LONG_PRESS: Duration = Duration::from_secs(5);
/// Wrong PINs before each further one brings a wait, which doubles up to the longest.
const FREE_TRIES: u32 = 3;
const FIRST_WAIT: Duration = Duration::from_secs(30);
const LONGEST_WAIT: Duration = Duration::from_secs(3600);
/// Menus opened without the key close by themselves, and a PIN pad goes away.
const LEFT_OPEN: Duration = Duration::from_secs(600);
const PAD_LEFT_OPEN: Duration = Duration::from_secs(30);

#[derive(Default)]
pub(in crate::machine) struct Access {
    /// A PIN whose try must be on disk before its verdict shows, or a pulled plug would undo it.
    attempt: Option<Attempt>,
    /// The wait counts from here. It is zero after a restart, so a restart serves the whole wait again.
    last_failure: Duration,
    /// Wrong PINs that could not be written down.
    unwritten: u32,
    /// The long press that has already been answered.
    answered: Option<Duration>,
}

enum Attempt {
    Typed(String),
    Counted(String),
}

impl Machine {
    /// With no operator PIN there is only one role, and the key gives it.
    pub(in crate::machine) fn service_key(&mut self, on: bool) {
        if !on {
            return self.leave_diagnostics();
        }
        // With the PINs unreadable, the logic door is what tells the operator from an attendant.
        let unknown = self.pins_unknown() && !self.switches.contains(&Switch::LogicDoor);
        let has_pin = unknown || self.books.pins.contains_key(&Role::Operator);
        self.enter_diagnostics(if has_pin { Role::Attendant } else { Role::Operator });
    }

    fn pins_unknown(&self) -> bool {
        self.fitted.pins_unknown && self.mode() != Mode::Demo
    }

    fn unwritable(&self) -> bool {
        self.tilts.stands(Tilt::Storage) || self.tilts.books_unusable()
    }

    /// A live cabinet with no key is not left open to whoever first finds the long press.
    pub(in crate::machine) fn needs_first_pin(&self) -> bool {
        self.mode() != Mode::Demo
            && !self.fitted.service_key
            && self.books.pins.is_empty()
            && !self.unwritable()
    }

    pub(in crate::machine) fn advance_access(&mut self) {
        let held =
            [Button::Attendant, Button::Help].iter().filter_map(|button| self.held_buttons.get(button)).min();
        if let Some(&since) =
            held.filter(|&&since| self.now - since >= LONG_PRESS && self.access.answered != Some(since))
        {
            self.access.answered = Some(since);
            self.knock();
        }
        // The PIN that has just been chosen is not in the books until its commit is.
        let unattended = self.dialog.is_none() && self.service.is_none() && self.can_commit();
        if self.fitted.screen && unattended && self.needs_first_pin() {
            self.ask_new_pin(Role::Operator);
        }
        if self.service.is_none() && self.now - self.last_press >= PAD_LEFT_OPEN {
            self.dialog.take_if(|dialog| matches!(dialog.act, Act::SignIn));
        }
        if self.can_commit() {
            self.advance_attempt();
        }
    }

    fn knock(&mut self) {
        if self.service.is_some() || (self.fitted.service_key && self.mode() != Mode::Demo) {
            return;
        }
        self.last_press = self.now;
        if !self.books.pins.is_empty() {
            self.ask_pin();
        } else if self.mode() == Mode::Demo || (self.tilts.stands(Tilt::NoBooks) && !self.pins_unknown()) {
            self.enter_diagnostics(Role::Operator);
        }
    }

    pub(super) fn ask_pin(&mut self) {
        match self.lock_out() {
            Some(left) => {
                self.report(Err(format!("The PIN pad is locked for {} s more", left.as_secs() + 1)))
            }
            None => self.ask(Dialog { secret: true, ..Dialog::keypad("Staff PIN", "", "", Act::SignIn) }),
        }
    }

    fn lock_out(&self) -> Option<Duration> {
        // A restart forgets tries that could not be written, so then there are no free ones.
        let least = if self.unwritable() { FREE_TRIES } else { 0 };
        let failures = self.books.pin_failures.max(least).saturating_add(self.access.unwritten);
        let doublings = failures.checked_sub(FREE_TRIES)?.min(16);
        let wait = (FIRST_WAIT * (1 << doublings)).min(LONGEST_WAIT);
        wait.checked_sub(self.now - self.access.last_failure).filter(|left| !left.is_zero())
    }

    pub(super) fn sign_in(&mut self, pin: &str) {
        if !self.unwritable() {
            self.access.attempt = Some(Attempt::Typed(pin.into()));
        } else if self.admit(pin).is_none() {
            (self.access.unwritten, self.access.last_failure) = (self.access.unwritten + 1, self.now);
        }
    }

    /// Opens the menus to whoever's PIN this is.
    fn admit(&mut self, pin: &str) -> Option<Role> {
        let role = self.books.pins.iter().rev().find(|(_, hash)| hash.matches(pin)).map(|(role, _)| *role);
        match role {
            Some(role) => self.enter_diagnostics(role),
            None => {
                self.note("A wrong PIN was entered".into());
                self.report(Err("Wrong PIN".into()));
            }
        }
        role
    }

    fn advance_attempt(&mut self) {
        let pin = match self.access.attempt.take() {
            None => return,
            Some(Attempt::Counted(pin)) => pin,
            Some(Attempt::Typed(pin)) => {
                self.access =
                    Access { attempt: Some(Attempt::Counted(pin)), last_failure: self.now, ..self.access };
                return self.commit([Record::PinFailures(self.books.pin_failures.saturating_add(1))]);
            }
        };
        let Some(role) = self.admit(&pin) else { return };
        // An attendant's own PIN is no try at the operator's, and must not wipe the count of those.
        let failures = if role == Role::Operator { 0 } else { self.books.pin_failures.saturating_sub(1) };
        self.commit([Record::PinFailures(failures)]);
    }

    pub(super) fn ask_new_pin(&mut self, role: Role) {
        let text = match role {
            Role::Operator if self.needs_first_pin() => {
                "This cabinet has no service key. Choose 4 to 12 digits. To open the menus, hold CALL for five seconds."
            }
            Role::Operator => "4 to 12 digits. The service key alone then opens only the attendant's menus.",
            Role::Attendant => "4 to 12 digits, or none to remove it.",
        };
        let dialog = Dialog::keypad(format!("Choose the {role} PIN"), text, "", Act::NewPin(role, None));
        self.ask(Dialog { secret: true, ..dialog });
    }

    /// `first` is what was typed the first time, once this is the repeat.
    pub(super) fn new_pin(
        &mut self,
        role: Role,
        first: Option<String>,
        typed: &str,
    ) -> Result<String, String> {
        let clash = self.books.pins.iter().any(|(other, hash)| *other != role && hash.matches(typed));
        let hash = match first {
            None if typed.is_empty() && role == Role::Attendant => None,
            None if !(4..=12).contains(&typed.len()) => return Err("A PIN has 4 to 12 digits".into()),
            None if clash => return Err("The two roles need different PINs".into()),
            None => {
                let again = Dialog::keypad("Type it again", "", "", Act::NewPin(role, Some(typed.into())));
                self.ask(Dialog { secret: true, ..again });
                return Ok(String::new());
            }
            Some(first) if first != typed => return Err("The two PINs differ".into()),
            Some(_) => Some(PinHash::new(typed, self.generator.next_u64())),
        };
        let text = format!("The {role} PIN was {}", if hash.is_some() { "set" } else { "removed" });
        self.book(Record::Pin { role, hash }, text)
    }

    pub(super) fn close_if_left_open(&mut self) {
        let by_key = self.switches.contains(&Switch::ServiceKey);
        if self.state == State::Diagnostics && !by_key && self.now - self.last_press >= LEFT_OPEN {
            self.leave_diagnostics();
        }
    }
}
