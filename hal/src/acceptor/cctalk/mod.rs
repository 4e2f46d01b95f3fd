//! ccTalk bill validators and coin acceptors.
//!
//! A reply does not say what it answers, and the plain checksum is weak. So a reply must have its
//! question's length, and one that bears on money is believed only when it comes twice running.

mod follow;
pub(crate) mod frame;
mod names;
mod window;

use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

use self::follow::Follower;
use self::frame::header::*;
use self::frame::{HOST, TYPES};
use self::window::Window;
use super::desk::Desk;
use super::retries::Retries;
use super::session::{Dialect, Out, Pace};
use super::{Document, Settings};
use crate::fault::{Fault, FaultKind};
use crate::serial::Cut;

/// A device is silent on a header that it lacks.
const TRIES_IF_OPTIONAL: u32 = 2;
/// Without its accept counter a coin can be lost, so noise must not pass for a device that has none.
const TRIES_FOR_COUNTER: u32 = 6;
/// How often to repeat the settings while a restart would not show, and the self-check in a fault.
const POLLS_PER_REMINDER: u32 = 10;
/// Coins are shut out while this many wait for the books, and none is read beyond the limit.
const BACKLOG: (usize, usize) = (10, 100);

/// A header and its data.
type Request = (u8, Vec<u8>);

pub struct CcTalk {
    settings: Settings,
    follower: Follower,
    /// Requests to make before the next poll.
    todo: VecDeque<Request>,
    retries: Retries<Request>,
    /// The headers that this device has answered. Silence on one of them is the line's.
    known: BTreeSet<u8>,
    asked: Request,
    /// The last reply, while it waits to be confirmed.
    unconfirmed: Option<Vec<u8>>,
    /// The last confirmed reading of the event buffer.
    events: Vec<u8>,
    misses: u32,
    counter_misses: u32,
    polls: u32,
    /// The type and name of the bill whose country's scaling is being asked.
    bill: (u8, Vec<u8>),
    /// What the device was last told. `None` if it may have forgotten.
    enabled: Option<bool>,
    /// The mask is to be read back before the next poll, and before it is sent again.
    mask_in_doubt: bool,
    refused_escrow: bool,
}

impl CcTalk {
    pub fn new(settings: &Settings) -> Self {
        let mut cctalk = Self {
            settings: settings.clone(),
            follower: Follower::new(settings.coins),
            todo: VecDeque::new(),
            retries: Retries::new(),
            known: BTreeSet::new(),
            asked: (SIMPLE_POLL, Vec::new()),
            unconfirmed: None,
            events: Vec::new(),
            misses: 0,
            counter_misses: 0,
            polls: 0,
            bill: (0, Vec::new()),
            enabled: None,
            mask_in_doubt: false,
            refused_escrow: false,
        };
        cctalk.lost();
        cctalk
    }

    /// Foreign notes are let into escrow, so that the player can be told why they come back.
    fn mask(&self) -> u16 {
        let wanted = |entry: &Option<Document>| match entry {
            Some(Document::Coin { value: 1.., currency }) => {
                currency.as_ref().is_none_or(|currency| *currency == self.settings.currency)
            }
            other => matches!(other, Some(Document::Note { value: 1.., .. })),
        };
        self.follower.table.iter().rev().fold(0, |mask, entry| mask << 1 | u16::from(wanted(entry)))
    }

    fn name_request(&self, kind: u8) -> Request {
        (if self.settings.coins { COIN_ID } else { BILL_ID }, vec![kind])
    }

    fn next_request(&mut self, desk: &mut Desk) -> Option<Request> {
        if self.todo.is_empty() {
            // Money of a type whose name was missed cannot be valued without it.
            let names: Vec<_> = self.follower.types_waiting().map(|kind| self.name_request(kind)).collect();
            self.todo.extend(names.into_iter().find(|name| self.retries.urge(name)));
        }
        if let Some(request) = self.todo.front().cloned().or_else(|| self.follower.advance(desk)) {
            // A header is taken to be lacking only when it draws silence again and again.
            if request.0 == ACCEPT_COUNTER && self.todo.is_empty() {
                self.todo.push_back(request.clone());
            }
            return Some(request);
        }
        let backlog = self.follower.backlog();
        let wanted = desk.accepting() && backlog < BACKLOG.0 && self.mask() != 0;
        let allowed = !wanted || self.follower.anchored(desk);
        // An inhibit could send back a bill that is being stacked.
        if self.enabled != Some(wanted) && desk.stacking().is_none() && allowed {
            // In this order, a restart part-way never leaves a device enabled without escrow.
            self.todo.push_back((TYPE_MASK, self.mask().to_le_bytes().into()));
            // Twice, since a late acknowledgement of the mask can pass for that of a lost request.
            self.todo.extend(vec![(BILL_MODE, vec![3]); if self.settings.coins { 0 } else { 2 }]);
            self.todo.push_back((MASTER_ENABLE, vec![wanted.into()]));
            return self.todo.front().cloned();
        }
        (backlog < BACKLOG.1)
            .then(|| (if self.settings.coins { COIN_EVENTS } else { BILL_EVENTS }, Vec::new()))
    }

    /// `data` is empty if the device refused or lacks the request.
    fn answered(&mut self, data: &[u8]) {
        self.todo.pop_front_if(|request| *request == self.asked);
        self.misses = 0;
        match (self.asked.0, &self.asked.1[..]) {
            (COIN_ID, &[kind]) => self.enter(kind, names::coin(data, &self.settings)),
            (BILL_ID, &[kind]) => {
                if let Some((country, _)) = names::split(data) {
                    self.todo.push_front((SCALING, country.into()));
                    self.bill = (kind, data.into());
                }
            }
            (SCALING, _) => self.enter(self.bill.0, names::bill(&self.bill.1, data, &self.settings)),
            (MASTER_ENABLE, told) => self.enabled = Some(told == [1]),
            (READ_MASK, _) => {
                self.follower.coins.mask_forgotten |= matches!(data, [0] | [0, 0, ..]);
                self.mask_in_doubt = false;
            }
            (SELF_CHECK, _) => self.follower.trouble = names::self_check_fault(*data.first().unwrap_or(&0)),
            (ACCEPT_COUNTER, _) => {
                let count = <[u8; 3]>::try_from(data).ok().map(|[low, mid, high]| [low, mid, high, 0]);
                self.follower.counted(count.map(u32::from_le_bytes));
            }
            (BARCODE, _) => self.follower.barcode(data),
            (ROUTE, _) => self.follower.routed(),
            _ => {}
        }
    }

    fn enter(&mut self, kind: u8, document: Option<Document>) {
        // A name that comes late changes the mask.
        self.enabled = self.enabled.filter(|enabled| !enabled);
        self.follower.table[usize::from(kind) - 1] = document;
    }

    /// The device may have restarted and forgotten its settings. If its event counter cannot show
    /// that, its mask can, until it is sent again.
    fn doubt_settings(&mut self) {
        self.enabled = None;
        self.mask_in_doubt =
            self.follower.unused() && self.follower.coins.was_open && self.known.contains(&READ_MASK);
    }

    fn polled(&mut self, now: Window, desk: &Desk, out: &mut Out) -> Pace {
        let changed = std::mem::replace(&mut self.events, now.bytes()) != self.events;
        if self.follower.read(now, self.settings.poll, desk) {
            self.enabled = None;
        } else if self.follower.backlog() == 0 && self.enabled.is_some() {
            self.follower.coins.was_open = self.enabled == Some(true);
        }
        self.polls += 1;
        if self.polls.is_multiple_of(POLLS_PER_REMINDER) {
            if self.follower.unused() {
                self.doubt_settings();
            }
            self.todo.extend(self.follower.trouble.is_some().then(|| (SELF_CHECK, Vec::new())));
        }
        if self.follower.idle(desk) {
            self.todo.extend(self.retries.due());
        }
        let useless = || format!("it names nothing of value in {}; set `values`", self.settings.currency);
        let fault = self.follower.trouble.clone().or(self.follower.stacker.clone());
        out.health(fault.or((self.mask() == 0).then(|| Fault::new(FaultKind::Failure, useless()))));
        let deciding = desk.free() && self.follower.wants_route();
        if changed || deciding { Pace::Hurry } else { Pace::Rest }
    }
}

impl Dialect for CcTalk {
    fn cut(&self, bytes: &[u8]) -> Cut {
        frame::cut(self.settings.checksum, self.settings.bus_address(), bytes)
    }

    fn resume(&mut self, desk: &Desk) {
        self.follower.resume(&desk.memo);
        // A bill that is in dispute was routed before the restart. Offered again, it would be paid twice.
        if desk.doubt && desk.empty() {
            self.follower.routed();
        }
    }

    fn request(&mut self, desk: &mut Desk, out: &mut Out) -> bool {
        if self.unconfirmed.is_none() {
            let Some(request) = self.next_request(desk) else { return false };
            let check_first = self.mask_in_doubt && matches!(request.0, COIN_EVENTS | TYPE_MASK);
            self.asked = if check_first { (READ_MASK, Vec::new()) } else { request };
        }
        let (header, data) = &self.asked;
        self.follower.coins.was_open |= *header == MASTER_ENABLE && *data == [1];
        out.send(&frame::build(self.settings.checksum, self.settings.bus_address(), HOST, *header, data));
        true
    }

    fn reply(&mut self, frame: &[u8], desk: &mut Desk, out: &mut Out) -> Pace {
        // Anything addressed elsewhere is the echo of the request.
        let (HOST, answer @ (REPLY | NAK), data) = frame::open(frame) else { return Pace::Ignore };
        out.heard(frame);
        let header = self.asked.0;
        if header == BILL_MODE {
            self.refused_escrow = answer == NAK;
        }
        if !frame::answers(header, answer, data) {
            return Pace::Ignore;
        }
        let polling = matches!(header, COIN_EVENTS | BILL_EVENTS);
        let bears_on_money =
            matches!(header, COIN_ID | BILL_ID | SCALING | BARCODE | ACCEPT_COUNTER | READ_MASK);
        let is_news = bears_on_money || polling && data != self.events;
        if self.unconfirmed.take().is_none_or(|first| first != data) && is_news {
            self.unconfirmed = Some(data.into());
            return Pace::Hurry;
        }
        if header == PRODUCT {
            out.identify(data);
        }
        self.known.insert(header);
        self.retries.answered(&self.asked);
        self.answered(data);
        Window::parse(data).filter(|_| polling).map_or(Pace::Hurry, |now| self.polled(now, desk, out))
    }

    fn unanswered(&mut self) {
        self.misses += 1;
        self.follower.out_of_touch();
        let optional = match self.asked.0 {
            // A device may have fewer types than the mask covers.
            COIN_ID | BILL_ID => true,
            header @ (PRODUCT | SELF_CHECK | ACCEPT_COUNTER | READ_MASK) => !self.known.contains(&header),
            _ => false,
        };
        let tries = match self.asked.0 {
            ACCEPT_COUNTER => 1,
            _ if self.retries.holds(&self.asked) => 1,
            _ => TRIES_IF_OPTIONAL,
        };
        if self.unconfirmed.take().is_none() && optional && self.misses >= tries {
            // The device answers something else between tries, so it was not merely starting.
            self.counter_misses += u32::from(self.asked.0 == ACCEPT_COUNTER);
            if self.asked.0 != ACCEPT_COUNTER || self.counter_misses >= TRIES_FOR_COUNTER {
                self.answered(&[]);
            }
            if !matches!(self.asked.0, PRODUCT | SELF_CHECK) {
                self.retries.add(self.asked.clone());
            }
            // A row of lacking headers must not pass for a device that has gone.
            self.todo.push_front((SIMPLE_POLL, Vec::new()));
        }
        self.doubt_settings();
    }

    fn lost(&mut self) {
        let Settings { coins, values, .. } = &self.settings;
        let valued = |&value: &u64| match coins {
            true => Document::Coin { value, currency: None },
            false => Document::Note { value, currency: None },
        };
        self.follower.table = values.iter().map(|value| (*value > 0).then(|| valued(value))).collect();
        self.follower.table.resize(TYPES.into(), None);
        let names: Vec<_> =
            (1..=TYPES).filter(|_| values.is_empty()).map(|kind| self.name_request(kind)).collect();
        self.todo = [(MASTER_ENABLE, vec![0]), (PRODUCT, Vec::new()), (SELF_CHECK, Vec::new())].into();
        self.todo.extend(coins.then(|| (READ_MASK, Vec::new())));
        self.todo.extend(names);
        (self.retries, self.known, self.counter_misses) = (Retries::new(), BTreeSet::new(), 0);
        (self.unconfirmed, self.enabled, self.mask_in_doubt) = (None, None, false);
        self.follower.coins.forget_counter();
        self.follower.out_of_touch();
    }

    fn advice(&self) -> &'static str {
        match self.refused_escrow {
            true => "it refuses escrow mode, without which a power cut could lose a note",
            false => "check its power, its cable, `address` and `checksum`",
        }
    }

    fn turnaround(&self) -> Duration {
        Duration::from_millis(10)
    }
}
