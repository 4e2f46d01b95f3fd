//! Coins, which have no escrow: one may be in the box before the host has heard of it.

use std::time::Duration;

use super::Follower;
use crate::acceptor::cctalk::frame::header::ACCEPT_COUNTER;
use crate::acceptor::cctalk::window::{News, Window};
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
}

impl Follower {
    /// What came before `news` and does not show in the buffer. A restart from zero never does,
    /// and one from any other count may be hidden by the events after it.
    pub(super) fn unseen(&mut self, news: &[(News, Window)]) -> Option<News> {
        let plain = self.queue.iter().chain(news).all(|(news, _)| matches!(news, News::Event(_)));
        if std::mem::take(&mut self.coins.mask_forgotten) && self.unused() && plain {
            return Some(News::Restarted);
        }
        (plain && std::mem::take(&mut self.coins.silence) && self.has_counter()).then_some(News::Gap)
    }

    pub fn has_counter(&self) -> bool {
        self.coins.expected_count.is_some()
    }

    /// Takes the accept counter. It is used only after the events have been read again, since a
    /// coin may have fallen in between.
    pub fn counted(&mut self, count: Option<u32>) {
        (self.coins.accept_counter, self.current) = (Some(count), false);
    }

    pub(super) fn book_coin(&mut self, news: News, desk: &mut Desk) {
        // A baseline is good only if nothing happened around it.
        let count = self.coins.accept_counter.take_if(|count| count.is_some()).flatten();
        let loss = match news {
            News::Restarted | News::Gap => self.audit(count, news == News::Restarted),
            News::Overrun => {
                self.coins.expected_count = None;
                Some("more coins came than the acceptor can remember".into())
            }
            News::Event([0, code]) => {
                self.trouble = names::coin_fault(code).or(self.trouble.take());
                names::coin_kept(code).then(|| format!("a coin was kept without credit: error {code}"))
            }
            News::Event([kind, _]) => return self.take_coin(kind, desk),
        };
        if let Some(detail) = loss {
            desk.memo = self.memo();
            desk.unknown(detail);
        }
    }

    fn take_coin(&mut self, kind: u8, desk: &mut Desk) {
        self.coins.expected_count = self.coins.expected_count.map(|count| count + 1);
        (self.coins.feeding, self.coins.was_open, self.waited) = (true, true, Duration::ZERO);
        desk.memo = self.memo();
        match numbered(&self.table, kind) {
            Some(Some(coin)) => desk.settle(Step::Counted(coin.clone())),
            _ => desk.unknown(format!("coin {kind}, which has no value, was taken")),
        }
    }

    /// Says what may have been lost. A restart empties the buffer, but some devices keep their
    /// accept counter through it.
    fn audit(&mut self, count: Option<u32>, restarted: bool) -> Option<String> {
        let since = self.types_waiting().count() as u32;
        let coins = &mut self.coins;
        let (expected, was_open) = (coins.expected_count, coins.was_open);
        if restarted {
            (coins.was_open, coins.feeding) = (false, false);
        }
        match count.zip(expected).and_then(|(count, expected)| count.checked_sub(expected + since)) {
            Some(missed @ 1..=MOST_COINS_MISSED) => {
                coins.expected_count = expected.map(|expected| expected + missed);
                Some(format!("the acceptor has taken coins that it never reported: {missed}"))
            }
            // A counter that has only the new coins in it may not have lasted.
            Some(0) if count > Some(since) => None,
            // Coins that fall after the counter is read put it behind.
            Some(0) | None if count.is_some() && !restarted => None,
            _ if count.is_none() && coins.expected_count.take().is_some() => {
                Some("the acceptor no longer gives its count of coins".into())
            }
            agrees => {
                coins.expected_count = expected.filter(|_| agrees == Some(0));
                (restarted && was_open).then(|| "the acceptor restarted while it was taking coins".into())
            }
        }
    }

    /// Ends a run of coins, and asks for the accept counter if there is nothing to check it against.
    pub(super) fn tend_coins(&mut self) -> Option<Request> {
        let coins = &mut self.coins;
        coins.feeding &= coins.was_open && self.waited < RUN_OF_COINS;
        if let Some(baseline) = coins.accept_counter.take_if(|count| count.is_some()) {
            coins.expected_count = baseline;
        }
        let wanted = self.takes_coins && coins.expected_count.is_none() && coins.accept_counter != Some(None);
        wanted.then(|| (ACCEPT_COUNTER, Vec::new()))
    }
}
