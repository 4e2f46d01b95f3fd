//! Turns ccTalk's buffered events into reports. Reading clears nothing, so the memo is simply the
//! buffer as it stood after the last event that was booked.

use std::collections::VecDeque;
use std::time::Duration;

use super::frame::{TICKET, header};
use super::names;
use super::window::{News, Pair, Window};
use crate::acceptor::desk::{Desk, UNRECOGNISED, describe, ticket};
use crate::acceptor::{Document, Step, numbered};
use crate::fault::{Fault, FaultKind};

/// Longer than any escrow time-out.
const GIVE_UP_AFTER: Duration = Duration::from_secs(60);
/// An accept counter further ahead than this belongs to another device.
const MOST_COINS_MISSED: u32 = 100;
const NO_COUNT: u32 = u32::MAX;
/// The accept counter has 24 bits.
const COUNT_LIMIT: u32 = 1 << 24;

#[derive(Default)]
pub struct Follower {
    pub coins: bool,
    /// By type. `None` where there is no value.
    pub table: Vec<Option<Document>>,
    /// A stacker that is out or full, which has its own event when it is put right.
    pub stacker: Option<Fault>,
    /// Any other fault, which stands until a self-check passes.
    pub trouble: Option<Fault>,
    /// The latest accept counter. `None` is out of date, and `Some(None)` is a device without one.
    accept_counter: Option<Option<u32>>,
    /// Whether the device was taking coins, in this run, when it was last read.
    pub was_open: bool,
    read: Option<Window>,
    queue: VecDeque<(News, Window)>,
    booked: Window,
    /// What the accept counter should be after the booked events.
    expected_count: Option<u32>,
    /// The buffer was read after the host's last answer.
    current: bool,
    /// The device has been out of touch since the last reading.
    silence: bool,
    routed: bool,
    barcode: Option<Document>,
    waited: Duration,
}

impl Follower {
    pub fn resume(&mut self, memo: &[u8]) {
        if let Some((count, window)) = memo.split_first_chunk() {
            self.expected_count = Some(u32::from_le_bytes(*count)).filter(|count| *count < COUNT_LIMIT);
            self.read = Window::parse(window);
            self.booked = self.read.clone().unwrap_or_default();
        }
    }

    /// Takes a reading of the buffer, and says whether the device has restarted.
    pub fn read(&mut self, now: Window, pause: Duration, desk: &Desk) -> bool {
        let mut news = self.read.as_ref().map(|then| then.news_until(&now)).unwrap_or_default();
        // A restart from zero to zero does not show, and may have swallowed the first coin.
        let silence = std::mem::take(&mut self.silence);
        if silence
            && now.counter == 0
            && news.is_empty()
            && self.queue.is_empty()
            && self.expected_count.is_some()
        {
            news.push((News::Restarted, now.clone()));
            self.was_open = false;
        }
        let restarted = news.iter().any(|(news, _)| *news == News::Restarted);
        if restarted {
            self.accept_counter = None;
        }
        // What happened before the books first met this device is none of their business.
        if self.read.replace(now.clone()).is_none() {
            self.booked = now;
        }
        self.queue.extend(news);
        self.current = desk.free();
        self.waited = if self.trouble.is_none() { self.waited + pause } else { Duration::ZERO };
        restarted
    }

    /// Makes the next decision wait for a fresh reading.
    pub fn out_of_touch(&mut self) {
        (self.current, self.silence) = (false, true);
    }

    /// Takes the accept counter. A coin that falls around the reading may hide a loss, but cannot
    /// invent one: a baseline follows the events, and a check is followed by them.
    pub fn counted(&mut self, count: Option<u32>) {
        if count.is_some() && self.queue.is_empty() {
            self.expected_count = count;
        } else {
            (self.accept_counter, self.current) = (Some(count), false);
        }
    }

    pub fn backlog(&self) -> usize {
        self.queue.len()
    }

    pub fn barcode(&mut self, digits: &[u8]) {
        self.barcode = Some(ticket(digits));
    }

    pub fn routed(&mut self) {
        self.routed = true;
    }

    pub fn wants_route(&self) -> bool {
        self.in_escrow().is_some()
    }

    /// The type of the bill that the booked events leave in escrow, until it has been routed.
    fn in_escrow(&self) -> Option<u8> {
        let moved = |pair: &&Pair| pair[0] != 0 || matches!(pair[1], 1..=3 | 21);
        self.booked
            .pairs
            .iter()
            .find(moved)
            .filter(|pair| !self.coins && !self.routed && pair[0] != 0 && pair[1] == 1)
            .map(|pair| pair[0])
    }

    /// Puts events to the host as it answers, and returns a request that they call for.
    pub fn advance(&mut self, desk: &mut Desk) -> Option<(u8, Vec<u8>)> {
        if desk.free() && desk.credited() {
            desk.settle(Step::Closed);
        }
        while desk.free()
            && let Some((news, _)) = self.queue.front()
        {
            if self.coins && *news == News::Restarted && (self.accept_counter.is_none() || !self.current) {
                return self.accept_counter.is_none().then(|| (header::ACCEPT_COUNTER, Vec::new()));
            }
            let (news, window) = self.queue.pop_front()?;
            self.booked = window;
            self.book(news, desk);
        }
        let request = (desk.free() && self.current).then(|| self.caught_up(desk)).flatten();
        self.current &= desk.free();
        request
    }

    fn book(&mut self, news: News, desk: &mut Desk) {
        let expected = self.expected_count;
        self.expected_count = match news {
            News::Event([1..=255, _]) => expected.map(|count| count + 1),
            News::Event(_) => expected,
            _ => None,
        };
        desk.memo = self.memo();
        match news {
            News::Event([kind @ 1..=255, _]) if self.coins => match numbered(&self.table, kind) {
                Some(Some(coin)) => desk.settle(Step::Counted(coin.clone())),
                _ => desk.unknown(format!("coin {kind}, which has no value, was taken")),
            },
            News::Event([_, code]) if self.coins && names::coin_kept(code) => {
                desk.unknown(format!("a coin was kept without credit: error {code}"));
            }
            News::Event([_, code]) if self.coins => {
                self.trouble = names::coin_fault(code).or(self.trouble.take())
            }
            News::Event(pair) => self.book_bill(pair, desk),
            News::Overrun if self.coins => desk.unknown("more coins came than the acceptor can remember"),
            News::Restarted if self.coins => self.book_coin_restart(expected, desk),
            // Nothing is stacked unasked, so only the held bill can have been missed.
            _ => (self.stacker, desk.doubt) = (None, desk.doubt || desk.stacking().is_some()),
        }
    }

    /// A restart empties the buffer. Some devices keep their accept counter through it.
    fn book_coin_restart(&mut self, expected: Option<u32>, desk: &mut Desk) {
        let since =
            self.queue.iter().filter(|(news, _)| matches!(news, News::Event([1..=255, _]))).count() as u32;
        let count =
            self.accept_counter.take_if(|count| count.is_some()).flatten().filter(|count| *count > since);
        match count.zip(expected).and_then(|(count, expected)| count.checked_sub(expected + since)) {
            Some(0) => {}
            Some(missed @ ..=MOST_COINS_MISSED) => {
                desk.unknown(format!("the acceptor restarted with coins unreported: {missed}"));
            }
            _ if self.was_open => desk.unknown("the acceptor restarted while it was taking coins"),
            _ => {}
        }
    }

    fn book_bill(&mut self, [kind, code]: Pair, desk: &mut Desk) {
        match (kind, code, desk.stacking()) {
            (1.., 1, _) => (self.routed, self.barcode, self.waited, desk.refusing) = Default::default(),
            (TICKET, 0, Some(Document::Ticket { .. })) => desk.settle(Step::Stacked),
            (1.., 0, Some(held)) if *held == self.note(kind) => desk.settle(Step::Stacked),
            (1.., 0, Some(_)) => desk.settle(stacked(&describe(&self.note(kind)))),
            (1.., 0, None) | (0, 21, None) if desk.doubt => desk.doubt = false,
            (1.., 0, None) if self.note(kind) != UNRECOGNISED => desk.settle(Step::Counted(self.note(kind))),
            (1.., 0, None) | (0, 21, _) => desk.settle(stacked("something of unknown value")),
            (0, 1..=3, Some(_)) if !desk.doubt => desk.settle(Step::Returned),
            (0, 10 | 12, _) => self.stacker = None,
            (0, ..) => match names::bill_fault(code) {
                fault @ Some(Fault { kind: FaultKind::CashBoxRemoved | FaultKind::StackerFull, .. }) => {
                    self.stacker = fault;
                }
                fault => self.trouble = fault.or(self.trouble.take()),
            },
            _ => {}
        }
    }

    fn caught_up(&mut self, desk: &mut Desk) -> Option<(u8, Vec<u8>)> {
        if desk.stacking().is_some() && desk.doubt {
            desk.vanished("the acceptor restarted or lost events while stacking");
        } else if let Some(kind) = self.in_escrow() {
            return self.route(kind, desk);
        } else if desk.stacking().is_some() && self.waited > GIVE_UP_AFTER {
            desk.vanished("the acceptor never said where the note went");
        } else if self.coins && self.expected_count.is_none() && self.accept_counter != Some(None) {
            return Some((header::ACCEPT_COUNTER, Vec::new()));
        } else if desk.memo != self.memo() {
            desk.memo = self.memo();
            desk.report(Step::Mark);
        }
        None
    }

    fn route(&mut self, kind: u8, desk: &mut Desk) -> Option<(u8, Vec<u8>)> {
        let document = if kind == TICKET { self.barcode.clone() } else { Some(self.note(kind)) };
        match (document, desk.stacking()) {
            _ if desk.refusing => return Some((header::ROUTE, vec![0])),
            (None, _) => return Some((header::BARCODE, Vec::new())),
            (Some(document), Some(held)) if document == *held => {
                desk.stack_sent = true;
                return Some((header::ROUTE, vec![1]));
            }
            // No event was lost and none was a credit.
            (_, Some(_)) => desk.settle(Step::Returned),
            (Some(document), None) => {
                desk.memo = self.memo();
                desk.offer(document);
            }
        }
        None
    }

    fn note(&self, kind: u8) -> Document {
        numbered(&self.table, kind).cloned().flatten().unwrap_or(UNRECOGNISED)
    }

    /// Whether the books know where the buffer stands now, without which the slot must not be opened.
    pub fn anchored(&self, desk: &Desk) -> bool {
        self.current && self.queue.is_empty() && !desk.memo.is_empty()
    }

    fn memo(&self) -> Vec<u8> {
        [&self.expected_count.unwrap_or(NO_COUNT).to_le_bytes()[..], &self.booked.bytes()].concat()
    }
}

/// An event never repeats, so this leaves no doubt that a later one might be mistaken for.
fn stacked(what: &str) -> Step {
    Step::Unknown { detail: format!("the acceptor stacked {what}") }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::acceptor::{AcceptorCommand, Protocol, Settings};

    #[test]
    fn a_dispute_does_not_swallow_the_next_note() {
        let mut desk = Desk::new(&Settings::new(Protocol::Cctalk, ""));
        desk.command(AcceptorCommand::Resume { held: None, bookmark: Default::default() });
        Follower::default().book_bill([0, 21], &mut desk);
        assert!(!desk.doubt, "the next credit event would be taken for the disputed note");
    }
}
