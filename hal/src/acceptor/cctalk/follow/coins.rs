//! Coins, which have no escrow: one may be in the box before the host has heard of it.

use std::time::Duration;

use super::Follower;
use crate::acceptor::cctalk::frame::header::ACCEPT_COUNTER;
use crate::acceptor::cctalk::window::News;
use crate::acceptor::cctalk::{Request, names};
use crate::acceptor::desk::Desk;
use crate::acceptor::{Step, numbered};

/// An accept counter further ahead than this belongs to another device.
const MOST_COINS_MISSED: u32 = 100;
/// For this long after a coin, the player is taken to be still at the slot.
const RUN_OF_COINS: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct Coins {
    /// A coin may have been let in since the device was last read.
    pub was_open: bool,
    /// The device has been found without the mask that it was given.
    pub mask_forgotten: bool,
    /// The device has been out of touch since the last reading.
    pub(super) silence: bool,
    /// A run of coins is under way. Only then does a cut of both ends make a dispute, or else
    /// every switch-off would.
    pub(super) feeding: bool,
    /// What the accept counter should be after the booked events.
    pub(super) expected_count: Option<u32>,
    /// The latest accept counter. `None` is out of date, and `Some(None)` is a device without one.
    accept_counter: Option<Option<u32>>,
}

impl Coins {
    pub(super) fn resume(&mut self, expected_count: Option<u32>, feeding: bool) {
        (self.expected_count, self.feeding, self.was_open) = (expected_count, feeding, feeding);
    }

    pub fn forget_counter(&mut self) {
        self.accept_counter = None;
    }

    pub(super) fn counter_request(&self) -> Option<Request> {
        self.accept_counter.is_none().then(|| (ACCEPT_COUNTER, Vec::new()))
    }

    /// A restart from zero to zero does not show in the buffer, and may have swallowed the first coin.
    pub(super) fn restarted_unseen(&mut self, was_zero: bool, still_zero: bool) -> bool {
        let certain = std::mem::take(&mut self.mask_forgotten) && was_zero;
        let possible = std::mem::take(&mut self.silence) && was_zero && still_zero;
        // A silence may have been the line's, so only the accept counter can make a dispute of it.
        let checkable = possible && self.expected_count.is_some();
        self.was_open &= certain || !checkable;
        certain || checkable
    }
}

impl Follower {
    /// Takes the accept counter. A coin that falls around the reading may hide a loss, but cannot
    /// invent one: a baseline follows the events, and a check is followed by them.
    pub fn counted(&mut self, count: Option<u32>) {
        if count.is_some() && self.queue.is_empty() {
            self.coins.expected_count = count;
        } else {
            (self.coins.accept_counter, self.current) = (Some(count), false);
        }
    }

    pub(super) fn book_coin(&mut self, news: News, desk: &mut Desk) {
        let expected = self.coins.expected_count;
        self.coins.expected_count = match news {
            News::Event([kind, _]) => expected.map(|count| count + u32::from(kind != 0)),
            _ => None,
        };
        if let News::Event([1..=255, _]) = news {
            (self.coins.feeding, self.waited) = (true, Duration::ZERO);
        }
        self.coins.feeding &= news != News::Restarted;
        desk.memo = self.memo();
        match news {
            News::Event([kind @ 1..=255, _]) => match numbered(&self.table, kind) {
                Some(Some(coin)) => desk.settle(Step::Counted(coin.clone())),
                _ => desk.unknown(format!("coin {kind}, which has no value, was taken")),
            },
            News::Event([_, code]) if names::coin_kept(code) => {
                desk.unknown(format!("a coin was kept without credit: error {code}"));
            }
            News::Event([_, code]) => self.trouble = names::coin_fault(code).or(self.trouble.take()),
            News::Overrun => desk.unknown("more coins came than the acceptor can remember"),
            News::Restarted => self.book_restart(expected, desk),
        }
    }

    /// A restart empties the buffer. Some devices keep their accept counter through it.
    fn book_restart(&mut self, expected: Option<u32>, desk: &mut Desk) {
        let since = self.types_waiting().count() as u32;
        let count = self.coins.accept_counter.take_if(|count| count.is_some()).flatten();
        let lasting = count.filter(|count| *count > since);
        let was_open = std::mem::take(&mut self.coins.was_open);
        match lasting.zip(expected).and_then(|(count, expected)| count.checked_sub(expected + since)) {
            Some(0) => {}
            Some(missed @ ..=MOST_COINS_MISSED) => {
                desk.unknown(format!("the acceptor restarted with coins unreported: {missed}"));
            }
            _ if was_open => desk.unknown("the acceptor restarted while it was taking coins"),
            _ => {}
        }
    }

    /// Ends a run of coins, and asks for the accept counter if there is nothing to check it against.
    pub(super) fn tend_coins(&mut self) -> Option<Request> {
        let coins = &mut self.coins;
        coins.feeding &= coins.was_open && self.waited < RUN_OF_COINS;
        let wanted = self.takes_coins && coins.expected_count.is_none() && coins.accept_counter != Some(None);
        wanted.then(|| (ACCEPT_COUNTER, Vec::new()))
    }
}
