//! Win: counting up what the paid spin won. The money is already on the books.

use std::time::Duration;

use reelhouse_hal::panel::Button;

use crate::cue::Cue;
use crate::ledger::Money;
use crate::machine::{Control, Machine, State};

/// A count-up sounds this often.
pub(super) const COUNT_TICK: Duration = Duration::from_millis(70);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    Plain,
    Big,
    Mega,
}

impl Tier {
    /// `None` for a return at or below the stake, which is never celebrated.
    pub fn of(win: Money, stake: Money) -> Option<Self> {
        match win.0.checked_div(stake.0)? {
            _ if win <= stake => None,
            ..15 => Some(Self::Plain),
            15..50 => Some(Self::Big),
            50.. => Some(Self::Mega),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Celebration {
    pub tier: Tier,
    /// What the round's features paid, where the win meter starts.
    pub from: Money,
    /// What the whole round paid.
    pub to: Money,
    /// How long the count-up takes. Skipping cuts it short.
    pub count: Duration,
    /// Count-up ticks sounded, or `None` once the count has ended.
    ticks: Option<u32>,
}

impl Celebration {
    pub fn is_big(&self) -> bool {
        self.tier > Tier::Plain
    }

    /// The whole state's length: the count-up, then a hold on the total.
    pub fn length(&self) -> Duration {
        self.count + Duration::from_millis(if self.is_big() { 1800 } else { 400 })
    }

    pub fn counted(&self, elapsed: Duration) -> Money {
        count_up(self.from, self.to, elapsed, self.count)
    }
}

/// Where a meter stands `elapsed` into a count-up of this `length`.
pub fn count_up(from: Money, to: Money, elapsed: Duration, length: Duration) -> Money {
    if elapsed >= length {
        return to;
    }
    let counted = u128::from(to.0.saturating_sub(from.0)) * elapsed.as_micros() / length.as_micros().max(1);
    Money(from.0 + counted as u64)
}

impl Machine {
    pub(super) fn present_win(&mut self) {
        let Some(outcome) = self.table.outcome else { return self.resume() };
        let win = self.money(self.table.spin.credits());
        let Some(tier) = Tier::of(win, outcome.stake) else { return self.resume() };
        let (cue, count_ms) = match tier {
            Tier::Plain => (Cue::WinPlain, 500 + 100 * (win.0 / outcome.stake.0)),
            Tier::Big => (Cue::WinBig, 4000),
            Tier::Mega => (Cue::WinMega, 7000),
        };
        self.cue(cue);
        if tier > Tier::Plain {
            self.cue(Cue::Coins);
        }
        let (from, count) = (outcome.paid.minus(win).unwrap_or_default(), Duration::from_millis(count_ms));
        self.enter(State::Win(Celebration { tier, from, to: outcome.paid, count, ticks: Some(0) }));
    }

    pub(super) fn advance_win(&mut self, mut celebration: Celebration) {
        if self.elapsed() >= celebration.length() {
            return self.resume();
        }
        self.sound_count(&mut celebration.ticks, celebration.count);
        self.state = State::Win(celebration);
    }

    /// Sounds a count-up that began with the state or phase.
    pub(super) fn sound_count(&mut self, ticks: &mut Option<u32>, length: Duration) {
        let Some(sounded) = *ticks else { return };
        let due = (self.elapsed().as_millis() / COUNT_TICK.as_millis()) as u32;
        if self.elapsed() >= length {
            *ticks = None;
            self.cue(Cue::CountEnd);
        } else if due > sounded {
            *ticks = Some(due);
            self.cue(Cue::Count);
        }
    }

    /// A press skips a big win to its total, and then away. After a plain win it does its usual job.
    pub(super) fn control_win(&mut self, celebration: Celebration, control: Control) {
        if celebration.is_big() && self.elapsed() < celebration.count {
            self.table.exit_queued |= control == Control::Button(Button::Back);
            self.state = State::Win(Celebration { count: self.elapsed(), ..celebration });
            return;
        }
        self.resume();
        let only_skips =
            celebration.is_big() && matches!(control, Control::Button(Button::Spin | Button::Select));
        if self.state == State::Idle && !only_skips {
            self.control_idle(control);
        }
    }
}
