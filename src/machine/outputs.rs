//! What follows from the state: lamps, hard meters, music, and writing out the log.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use reelhouse_hal::meters::HardMeter;
use reelhouse_hal::panel::{Button, Lamp};
use strum::IntoEnumIterator;

use super::{Effect, Machine, Phase, State};
use crate::cue::Music;
use crate::ledger::{Books, Commit, Record};

/// Counted pulses ride on the next commit unless the cabinet rests this long, which spares the disk.
const PULSES_WAIT: Duration = Duration::from_secs(2);
/// A player with credit will soon play again, and a round's few pulses are little to count twice.
const PULSES_WAIT_IN_PLAY: Duration = Duration::from_secs(20);
const FEW_PULSES: u64 = 10;

#[derive(Default)]
pub(super) struct Outputs {
    lit: BTreeSet<Lamp>,
    /// Pulses sent to each meter that the books still show as owed.
    sent: BTreeMap<HardMeter, u64>,
    /// When the oldest pulse that is not yet in a commit was counted.
    counted_since: Duration,
    /// Whether any dispute is open. Years of settled ones are too many to look through in each frame.
    disputed: bool,
}

impl Outputs {
    pub(super) fn new(books: &Books) -> Self {
        Self { disputed: books.open_disputes().next().is_some(), ..Self::default() }
    }

    pub(super) fn committed(&mut self, commit: &Commit, books: &Books) {
        self.disputed = books.open_disputes().next().is_some();
        for record in &commit.records {
            if let Record::Pulsed { meter, pulses } = record {
                self.sent.entry(*meter).and_modify(|sent| *sent = sent.saturating_sub(*pulses));
            }
        }
    }
}

impl Machine {
    pub(super) fn advance_outputs(&mut self) {
        self.enable_intakes();
        for lamp in Lamp::iter() {
            let lit = self.lit(lamp);
            if if lit { self.outputs.lit.insert(lamp) } else { self.outputs.lit.remove(&lamp) } {
                self.effects.push(Effect::Lamp(lamp, lit));
            }
        }
        for (&meter, owed) in &self.books.pulses_owed {
            let sent = self.outputs.sent.entry(meter).or_default();
            if owed.pulses > *sent {
                self.effects.push(Effect::Pulse(meter, owed.pulses - *sent));
                *sent = owed.pulses;
            }
        }
        let quiet_for = self.now - self.outputs.counted_since.max(self.entered);
        let pulses_due =
            !matches!(self.state, State::Spin | State::Win(_)) && quiet_for >= self.pulses_wait();
        let due = self.deferred.iter().any(|record| pulses_due || !matches!(record, Record::Pulsed { .. }));
        if self.tilts.books_unusable() {
            self.deferred.clear();
        } else if due && self.can_commit() {
            self.commit([]);
        }
    }

    fn pulses_wait(&self) -> Duration {
        let counted = |record: &Record| if let Record::Pulsed { pulses, .. } = record { *pulses } else { 0 };
        let in_play = self.state == State::Idle && self.table.outcome.is_some() && self.can_afford();
        let few = self.deferred.iter().map(counted).sum::<u64>() <= FEW_PULSES;
        if in_play && few { PULSES_WAIT_IN_PLAY } else { PULSES_WAIT }
    }

    pub(super) fn pulsed(&mut self, meter: HardMeter, pulses: u64) {
        if self.deferred.is_empty() {
            self.outputs.counted_since = self.now;
        }
        let waiting = self.deferred.iter_mut().find_map(|record| match record {
            Record::Pulsed { meter: other, pulses } if *other == meter => Some(pulses),
            _ => None,
        });
        match waiting {
            Some(waiting) => *waiting += pulses,
            None => self.deferred.push(Record::Pulsed { meter, pulses }),
        }
    }

    fn lit(&self, lamp: Lamp) -> bool {
        if let Some(tested) = self.service.as_ref().and_then(|service| service.lamp_test()) {
            return tested == Some(lamp);
        }
        match lamp {
            Lamp::Spin => self.offers(Button::Spin),
            Lamp::BetUp => self.offers(Button::BetUp),
            Lamp::BetDown => self.offers(Button::BetDown),
            Lamp::MaxBet => self.offers(Button::MaxBet),
            Lamp::CashOut => self.offers(Button::CashOut),
            Lamp::Help => self.offers(Button::Help),
            Lamp::Attendant => self.attendant_called,
            Lamp::TowerCall => self.attendant_called || self.state == State::Handpay || self.outputs.disputed,
            Lamp::TowerFault => self.tilts.any(),
        }
    }

    /// Whether a button is worth pressing now. Its lamp and its picture follow this.
    pub fn offers(&self, button: Button) -> bool {
        let at_table = self.at_table();
        let choosing = self.featured().is_some_and(|it| it.play.phase == Phase::Choosing);
        let top = self.table.bet + 1 == self.game().bets.len();
        match button {
            Button::Left | Button::Right | Button::Back if self.state == State::Fortune => true,
            Button::Spin | Button::Select => match self.state {
                _ if self.table.reels.is_some() => self.books.preferences.skill_stop,
                State::FreeGames(play) | State::LockedWilds(play) if play.phase == Phase::Result => true,
                State::Win(_) | State::Hall { .. } | State::Fortune => true,
                _ if at_table => self.can_afford(),
                _ => self.awaits_player(),
            },
            Button::BetUp | Button::BetDown if choosing => true,
            Button::BetUp | Button::MaxBet => at_table && !top,
            Button::BetDown => at_table && self.table.bet > 0,
            Button::CashOut => {
                (at_table || matches!(self.state, State::Hall { .. } | State::Fortune))
                    && !self.books.credit.is_zero()
            }
            Button::Help => at_table,
            Button::Left | Button::Right => at_table || matches!(self.state, State::Hall { .. }),
            Button::Back => self.games.len() > 1 && (at_table || self.state == State::Spin),
            Button::Credit => self.gives_free_credit(),
            Button::Attendant => true,
        }
    }

    /// The loop that should be playing.
    pub fn music(&self) -> Option<Music> {
        if self.table.reels.as_ref().is_some_and(|reels| reels.in_suspense(self.now)) {
            return Some(Music::Suspense);
        }
        match self.state {
            State::Attract => {
                (!self.books.preferences.sound.silent_attract && !self.asleep()).then_some(Music::Attract)
            }
            State::Win(celebration) if celebration.is_big() => Some(Music::Celebration),
            State::Bonus(play) | State::FreeGames(play) | State::LockedWilds(play) => {
                self.feature_music(play)
            }
            State::Hall { .. }
            | State::Fortune
            | State::Idle
            | State::Spin
            | State::Win(_)
            | State::Help { .. } => Some(Music::Base),
            State::CashOut(_) | State::Handpay | State::Diagnostics | State::Tilt => None,
        }
    }
}
