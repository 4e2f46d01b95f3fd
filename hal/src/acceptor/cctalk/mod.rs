//! ccTalk bill validators and coin acceptors.
//!
//! A reply does not say what it answers, and the plain checksum is weak. So any reply that bears
//! on money is believed only when the same question has drawn it twice running.

mod follow;
pub(crate) mod frame;
mod names;
mod window;

use std::collections::VecDeque;
use std::time::Duration;

use self::follow::Follower;
use self::frame::header::*;
use self::frame::{HOST, TYPES};
use self::window::Window;
use super::desk::Desk;
use super::session::{Dialect, Out, Pace};
use super::{Document, Settings};
use crate::fault::{Fault, FaultKind};
use crate::serial::Cut;

/// A device is silent on a header that it lacks.
const TRIES_IF_OPTIONAL: u32 = 2;
/// A device that really has silent gaps in its table is believed in the end.
const MOST_REREADS: u8 = 8;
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
    asked: Request,
    /// The last reply, while it waits to be confirmed.
    unconfirmed: Option<Vec<u8>>,
    /// The last confirmed reading of the event buffer.
    events: Vec<u8>,
    misses: u32,
    polls: u32,
    /// The bill whose country's scaling is being asked.
    bill_name: Vec<u8>,
    /// What the device was last told. `None` if it may have forgotten.
    enabled: Option<bool>,
    /// A type drew silence in this reading of the table.
    skipped: bool,
    rereads: u8,
}

impl CcTalk {
    pub fn new(settings: &Settings) -> Self {
        let mut cctalk = Self {
            settings: settings.clone(),
            follower: Follower::default(),
            todo: VecDeque::new(),
            asked: (SIMPLE_POLL, Vec::new()),
            unconfirmed: None,
            events: Vec::new(),
            misses: 0,
            polls: 0,
            bill_name: Vec::new(),
            enabled: None,
            skipped: false,
            rereads: 0,
        };
        cctalk.follower.coins = settings.coins;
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
        let types = self.follower.table.iter().take(TYPES.into());
        types.rev().fold(0, |mask, entry| mask << 1 | u16::from(wanted(entry)))
    }

    fn next_request(&mut self, desk: &mut Desk) -> Option<Request> {
        if let Some(request) = self.todo.front().cloned().or_else(|| self.follower.advance(desk)) {
            // A header is known to be lacking only when it draws silence twice running.
            if request.0 == ACCEPT_COUNTER && self.todo.is_empty() {
                self.todo.push_back(request.clone());
            }
            return Some(request);
        }
        let backlog = self.follower.backlog();
        let wanted = desk.accepting() && backlog < BACKLOG.0;
        let allowed = !wanted || self.follower.anchored(desk);
        // An inhibit could send back a bill that is being stacked.
        if self.enabled != Some(wanted) && desk.stacking().is_none() && allowed {
            // In this order, a restart part-way never leaves a device enabled without escrow.
            self.todo.push_back((TYPE_MASK, self.mask().to_le_bytes().into()));
            self.todo.extend((!self.settings.coins).then(|| (BILL_MODE, vec![3])));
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
        match self.asked.0 {
            COIN_ID => self.follower.table.push(names::coin(data, &self.settings)),
            BILL_ID => match names::split(data) {
                Some((country, _)) => {
                    self.todo.push_front((SCALING, country.into()));
                    self.bill_name = data.into();
                }
                None => self.follower.table.push(None),
            },
            SCALING => self.follower.table.push(names::bill(&self.bill_name, data, &self.settings)),
            MASTER_ENABLE => self.enabled = Some(self.asked.1 == [1]),
            SELF_CHECK => self.follower.trouble = names::self_check_fault(*data.first().unwrap_or(&0)),
            ACCEPT_COUNTER => {
                let count = <[u8; 3]>::try_from(data).ok().map(|[low, mid, high]| [low, mid, high, 0]);
                self.follower.counted(count.map(u32::from_le_bytes));
            }
            BARCODE => self.follower.barcode(data),
            ROUTE => self.follower.routed(),
            _ => {}
        }
    }

    fn polled(&mut self, now: Window, desk: &Desk, out: &mut Out) -> Pace {
        let (changed, unused) = (self.events != now.bytes(), now.counter == 0);
        self.events = now.bytes();
        if self.follower.read(now, self.settings.poll, desk) {
            self.enabled = None;
        } else if self.follower.backlog() == 0 && self.enabled.is_some() {
            self.follower.was_open = self.enabled == Some(true);
        }
        self.polls += 1;
        if self.polls.is_multiple_of(POLLS_PER_REMINDER) {
            self.enabled = self.enabled.filter(|_| !unused);
            self.todo.extend(self.follower.trouble.is_some().then(|| (SELF_CHECK, Vec::new())));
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
    }

    fn request(&mut self, desk: &mut Desk, out: &mut Out) -> bool {
        if self.unconfirmed.is_none() {
            let Some(request) = self.next_request(desk) else { return false };
            self.asked = request;
        }
        let (header, data) = &self.asked;
        out.send(&frame::build(self.settings.checksum, self.settings.bus_address(), HOST, *header, data));
        true
    }

    fn reply(&mut self, frame: &[u8], desk: &mut Desk, out: &mut Out) -> Pace {
        // Anything addressed elsewhere is the echo of the request.
        let (HOST, REPLY | NAK, data) = frame::open(frame) else { return Pace::Ignore };
        out.heard(frame);
        let polling = matches!(self.asked.0, COIN_EVENTS | BILL_EVENTS);
        let bears_on_money = matches!(self.asked.0, COIN_ID | BILL_ID | SCALING | BARCODE | ACCEPT_COUNTER);
        if polling != (data.len() == 11) && self.asked.0 != PRODUCT && self.asked.0 != BARCODE {
            return Pace::Ignore;
        }
        let is_news = bears_on_money || polling && data != self.events;
        if self.unconfirmed.take().is_none_or(|first| first != data) && is_news {
            self.unconfirmed = Some(data.into());
            return Pace::Hurry;
        }
        if self.asked.0 == PRODUCT {
            out.identify(data);
        }
        // Only the last types are ever left unanswered, so an earlier silence was the line's.
        if self.skipped && matches!(self.asked.0, COIN_ID | BILL_ID) && self.rereads < MOST_REREADS {
            self.rereads += 1;
            self.lost();
            return Pace::Hurry;
        }
        self.answered(data);
        Window::parse(data).filter(|_| polling).map_or(Pace::Hurry, |now| self.polled(now, desk, out))
    }

    fn unanswered(&mut self) {
        self.misses += 1;
        self.enabled = None;
        self.follower.out_of_touch();
        let optional =
            matches!(self.asked.0, PRODUCT | SELF_CHECK | ACCEPT_COUNTER | COIN_ID | BILL_ID | BILL_MODE);
        if self.unconfirmed.take().is_none() && optional && self.misses >= TRIES_IF_OPTIONAL {
            self.skipped |= matches!(self.asked.0, COIN_ID | BILL_ID);
            self.answered(&[]);
            self.todo.push_front((SIMPLE_POLL, Vec::new()));
        } else if self.asked.0 == SIMPLE_POLL {
            // It was the line that failed, and not the device that lacked a header.
            self.lost();
        }
    }

    fn lost(&mut self) {
        let Settings { coins, values, .. } = &self.settings;
        let valued = |&value: &u64| match coins {
            true => Document::Coin { value, currency: None },
            false => Document::Note { value, currency: None },
        };
        self.follower.table = values.iter().map(|value| (*value > 0).then(|| valued(value))).collect();
        self.todo = [(MASTER_ENABLE, vec![0]), (PRODUCT, Vec::new()), (SELF_CHECK, Vec::new())].into();
        if values.is_empty() {
            self.todo.extend((1..=TYPES).map(|kind| (if *coins { COIN_ID } else { BILL_ID }, vec![kind])));
        }
        (self.unconfirmed, self.enabled, self.skipped) = (None, None, false);
        self.follower.out_of_touch();
    }

    fn advice(&self) -> &'static str {
        "check its power, its cable, `address` and `checksum`"
    }

    fn turnaround(&self) -> Duration {
        Duration::from_millis(10)
    }
}
