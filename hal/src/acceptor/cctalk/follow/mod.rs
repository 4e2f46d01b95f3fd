//! Turns ccTalk's buffered events into reports. Reading clears nothing, so the memo is simply the
//! buffer as it stood after the last event that was booked.

mod bills;
mod coins;

use std::collections::VecDeque;
use std::time::Duration;

use super::Request;
use super::window::{News, Window};
use crate::acceptor::desk::Desk;
use crate::acceptor::{Document, Step};
use crate::fault::Fault;

const NO_COUNT: u32 = u32::MAX;
/// The accept counter has 24 bits.
const COUNT_LIMIT: u32 = 1 << 24;

#[derive(Default)]
pub struct Follower {
    /// By type. `None` where there is no value.
    pub table: Vec<Option<Document>>,
    /// A stacker that is out or full, which has its own event when it is put right.
    pub stacker: Option<Fault>,
    /// Any other fault, which stands until a self-check passes.
    pub trouble: Option<Fault>,
    pub coins: coins::Coins,
    takes_coins: bool,
    escrow: bills::Escrow,
    read: Option<Window>,
    queue: VecDeque<(News, Window)>,
    booked: Window,
    /// The buffer was read after the host's last answer.
    current: bool,
    /// How long the device has been sound since the last escrow or coin.
    waited: Duration,
}

impl Follower {
    pub fn new(takes_coins: bool) -> Self {
        Self { takes_coins, ..Self::default() }
    }

    pub fn resume(&mut self, memo: &[u8]) {
        if let Some((count, window)) = memo.split_first_chunk() {
            let feeding = window.len().is_multiple_of(2);
            self.coins.resume(Some(u32::from_le_bytes(*count)).filter(|count| *count < COUNT_LIMIT), feeding);
            self.read = Window::parse(window);
            self.booked = self.read.clone().unwrap_or_default();
        }
    }

    /// The expected accept counter, the booked window, and one byte more during a run of coins.
    fn memo(&self) -> Vec<u8> {
        let mut memo = self.coins.expected_count.unwrap_or(NO_COUNT).to_le_bytes().to_vec();
        memo.extend(self.booked.bytes());
        memo.extend(self.coins.feeding.then_some(1));
        memo
    }

    /// Takes a reading of the buffer, and says whether the device has restarted.
    pub fn read(&mut self, now: Window, pause: Duration, desk: &Desk) -> bool {
        let mut news = self.read.as_ref().map(|then| then.news_until(&now)).unwrap_or_default();
        if let Some(unseen) = self.unseen(&news) {
            news.insert(0, (unseen, self.read.clone().unwrap_or_default()));
        }
        let restarted = news.iter().any(|(news, _)| *news == News::Restarted);
        if restarted {
            self.coins.forget_counter();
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

    /// Whether the event counter was last read as zero, where a restart would leave it.
    pub fn unused(&self) -> bool {
        self.read.as_ref().is_some_and(|read| read.counter == 0)
    }

    /// Makes the next decision wait for a fresh reading.
    pub fn out_of_touch(&mut self) {
        (self.current, self.coins.silence) = (false, true);
    }

    pub fn backlog(&self) -> usize {
        self.queue.len()
    }

    /// The coin or bill type of each event that has yet to be booked.
    pub fn types_waiting(&self) -> impl Iterator<Item = u8> {
        self.queue.iter().filter_map(|(news, _)| match news {
            News::Event([kind @ 1..=255, _]) => Some(*kind),
            _ => None,
        })
    }

    /// Whether no money is on its way, so that the device has time for other questions.
    pub fn idle(&self, desk: &Desk) -> bool {
        self.queue.is_empty() && desk.free() && desk.empty() && !self.wants_route() && !self.coins.feeding
    }

    /// Whether the books know where the buffer stands now, without which the slot must not be opened.
    pub fn anchored(&self, desk: &Desk) -> bool {
        self.current && self.queue.is_empty() && desk.stored_memo() == self.memo()
    }

    /// Puts events to the host as it answers, and returns a request that they call for.
    pub fn advance(&mut self, desk: &mut Desk) -> Option<Request> {
        if desk.free() && desk.credited() {
            desk.settle(Step::Closed);
        }
        while desk.free()
            && let Some((news, _)) = self.queue.front()
        {
            if self.takes_coins && matches!(news, News::Restarted | News::Gap) {
                // A restart is judged by the accept counter, and by the events read after it.
                let request = self.coins.counter_request();
                if request.is_some() || !self.current {
                    return request;
                }
            }
            let (news, window) = self.queue.pop_front()?;
            self.booked = window;
            if self.takes_coins { self.book_coin(news, desk) } else { self.book_bill(news, desk) }
        }
        let request = (desk.free() && self.current).then(|| self.caught_up(desk)).flatten();
        self.current &= desk.free();
        request
    }

    fn caught_up(&mut self, desk: &mut Desk) -> Option<Request> {
        let request = self.tend_bill(desk).or_else(|| self.tend_coins());
        if request.is_none() && desk.free() && desk.stored_memo() != self.memo() {
            desk.memo = self.memo();
            desk.report(Step::Mark);
        }
        request
    }
}
