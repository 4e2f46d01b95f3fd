//! What choosing a row, or accepting a dialog, does.

use rand_core::Rng;
use reelhouse_hal::meters::HardMeter;
use reelhouse_hal::panel::Lamp;
use strum::IntoEnumIterator;

use super::pages::Place;
use super::{Request, Role, Service};
use crate::cue::Cue;
use crate::game::{Cell, Symbol};
use crate::ledger::{Money, Record};
use crate::machine::menu::{Dialog, Pattern};
use crate::machine::{Machine, State};

#[derive(Clone)]
pub(in crate::machine) enum Act {
    Back,
    Open(Place),
    Ask(Box<Dialog>),
    Request(Request),
    CashOut,

    AskPin,
    SignIn,
    AskNewPin(Role),
    NewPin(Role, Option<String>),

    /// What the reset key does for tilts, and for a handpay.
    Reset,
    KeyOff,
    RedeemTicket,
    PayTicket,
    CloseTicket {
        number: String,
        paid: bool,
    },
    /// Lifts a restore's hold, and voids the ticket unless it is still owed.
    DecideTicket {
        number: String,
        owed: bool,
    },
    ReprintTicket(String),
    AbandonTicket,
    VoidExpired,
    ServiceCredit,
    PayByHand,
    ClearCredit,
    /// With no amount, it is the one typed.
    SettleDispute(usize, Option<Money>),
    Collect,
    /// Once the technician has typed the code that the dialog asks for.
    RamClear,
    ConfirmClock,
    SetClock,

    Light(Lamp),
    Pulse(HardMeter),
    TestTicket,
    Sound(Cue),
    Touched(u16, u16),
    NextPattern,
    SampleRng,
    NextSymbol(Cell),
    NextBet,

    /// Changes a setting, by its key: to this TOML value, or else to what was typed.
    Set(String, Option<String>),
    /// Hands a setting back to the file.
    Unset(String),
    Apply,
    /// Puts a key in the set-up's draft, as `Set` does. An empty value takes it out.
    Draft(String, Option<String>),
}

impl Act {
    pub(super) fn ask(dialog: Dialog) -> Self {
        Self::Ask(Box::new(dialog))
    }

    /// This, once the technician has confirmed it.
    pub(super) fn confirmed(self, title: &str, text: impl Into<String>) -> Self {
        Self::ask(Dialog::confirm(title, text, self))
    }
}

pub(super) type Done = Result<String, String>;

impl Machine {
    pub(in crate::machine) fn perform(&mut self, act: Act, typed: &str) {
        let was_writing = self.writing();
        let result = match act {
            Act::NewPin(role, first) => self.new_pin(role, first, typed),
            Act::Reset => self.reset(),
            Act::KeyOff => self.key_off_handpay(),
            Act::RedeemTicket | Act::PayTicket if self.books.tickets.unapproved().contains(typed) => {
                return self.open(Place::Ticket(typed.into()));
            }
            Act::RedeemTicket => self.redeem_typed(typed),
            Act::PayTicket => self.offer_to_pay(typed),
            Act::CloseTicket { number, paid } => self.close_ticket(number, paid),
            Act::DecideTicket { number, owed } => self.decide_ticket(number, owed),
            Act::ReprintTicket(number) => self.reprint(&number),
            Act::AbandonTicket if self.ticket_interrupted() => self
                .book(Record::TicketAbandoned, "An interrupted ticket was voided, to be paid by hand".into()),
            Act::AbandonTicket => Err("No ticket is interrupted".into()),
            Act::VoidExpired => self.void_expired(),
            Act::ServiceCredit => self.service_credit(typed),
            Act::PayByHand => self.take_credit(Record::HandpayCalled, "is to be paid by hand"),
            Act::ClearCredit => self.take_credit(Record::CreditCleared, "was cleared"),
            Act::SettleDispute(dispute, amount) => self.settle_dispute(dispute, amount, typed),
            Act::Collect => self.collect(),
            Act::RamClear if typed != "0000" => Err("Nothing was cleared".into()),
            Act::RamClear => return self.perform(Act::Request(Request::RamClear), ""),
            // A coin may have fallen since the row was chosen.
            Act::Request(request) => match self.why_not(&request) {
                Some(why) => Err(why.into()),
                None => return self.request(request),
            },
            Act::ConfirmClock => self.correct_clock(None),
            Act::SetClock => self.correct_clock(Some(typed)),
            Act::Pulse(meter) => {
                self.book(Record::PulsedAhead { meter }, format!("The {meter} meter was tested"))
            }
            Act::TestTicket => self.print_test_ticket(),
            Act::Set(key, value) => self.set(key, value, typed),
            Act::Unset(key) => self.try_change(key, None),
            Act::Apply => self.apply_change(),
            other => return self.perform_quietly(other, typed),
        };
        let committing = self.writing() && !was_writing;
        match (&mut self.service, result) {
            (Some(service), Ok(text)) if committing => {
                (service.message, service.receipt) = (None, Some(text))
            }
            (_, result) => self.report(result),
        }
    }

    /// Those that write nothing and cannot fail.
    fn perform_quietly(&mut self, act: Act, typed: &str) {
        match act {
            Act::Back => self.go_back(),
            Act::Open(place) => self.open(place),
            Act::Ask(dialog) => self.ask(*dialog),
            Act::CashOut if self.state == State::Idle => self.start_cash_out(),
            Act::AskPin => self.ask_pin(),
            Act::SignIn => self.sign_in(typed),
            Act::AskNewPin(role) => self.ask_new_pin(role),
            Act::Sound(cue) => self.cue(cue),
            Act::Draft(key, value) => self.draft(key, value, typed),
            other => self.run_test(other),
        }
    }

    fn run_test(&mut self, act: Act) {
        let Some(Service { bench, place, .. }) = &mut self.service else { return };
        let game = if let Place::PayCheck(game) = place { self.games.get(*game) } else { None };
        match (act, game) {
            (Act::Light(lamp), _) => bench.lamp = Some(lamp).filter(|_| bench.lamp != Some(lamp)),
            (Act::Touched(x, y), _) => {
                bench.touches.insert(0, (x, y));
                bench.touches.truncate(12);
            }
            (Act::NextPattern, _) if bench.pattern + 1 < Pattern::iter().len() => bench.pattern += 1,
            (Act::NextPattern, _) => self.go_back(),
            (Act::SampleRng, _) => {
                bench.counts = vec![0; 32];
                (0..super::pages::RNG_SAMPLE)
                    .for_each(|_| bench.counts[self.generator.next_u32() as usize % 32] += 1);
            }
            (Act::NextSymbol(Cell(reel, row)), Some(game)) => {
                let symbol = &mut bench.board[usize::from(reel)][usize::from(row)];
                *symbol = Symbol(((usize::from(symbol.0) + 1) % game.rules.symbols().len()) as u8);
            }
            (Act::NextBet, Some(game)) => bench.bet = (bench.bet + 1) % game.bets.len(),
            _ => {}
        }
    }

    fn open(&mut self, place: Place) {
        let Some(service) = &mut self.service else { return };
        service.bench = super::Tests::default();
        if let Place::PayCheck(game) = place {
            service.bench.board = self.games[game].rules.rest_spin().board;
        }
        service.trail.push((std::mem::replace(&mut service.place, place.clone()), service.cursor));
        service.cursor = 1;
        match place {
            Place::Rng => self.run_test(Act::SampleRng),
            Place::Assign(_) => self.request(Request::Listen(true)),
            _ => {}
        }
    }

    pub(super) fn go_back(&mut self) {
        let Some(service) = &mut self.service else { return };
        let listening = matches!(service.place, Place::Assign(_));
        match service.trail.pop() {
            Some(above) => (service.place, service.cursor) = above,
            None => self.leave_diagnostics(),
        }
        if listening {
            self.request(Request::Listen(false));
        }
    }

    pub(in crate::machine) fn books_writable(&self) -> Result<(), &'static str> {
        if self.can_commit() { Ok(()) } else { Err("The books cannot be written") }
    }

    /// Commits what staff have done, with its line in the event log.
    pub(in crate::machine) fn book(&mut self, record: Record, text: String) -> Done {
        self.book_all(vec![record], text)
    }

    pub(super) fn book_all(&mut self, records: Vec<Record>, text: String) -> Done {
        self.books_writable()?;
        let by = self.service.as_ref().map_or(String::new(), |service| format!(", by the {}", service.role));
        self.commit(records.into_iter().chain([Record::Noted(format!("{text}{by}"))]));
        Ok(text)
    }
}
