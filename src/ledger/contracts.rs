//! Contracts in the books, and the promotional credit that they pay.

use std::collections::BTreeMap;
use std::mem;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::posting::{Posted, require};
use super::{BookedRound, Books, Inconsistent, Money, MovementKind};
use crate::game::{Feature, Rule};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ContractTerms {
    pub enabled: bool,
    /// The most that one day's accepted contracts may promise.
    pub daily_cap: Option<Money>,
}

/// What a contract counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Task {
    Play,
    /// Rounds that pay more than their stake.
    Win,
    Feature,
    FreeGames,
    Patterns,
    LargePatterns,
}

impl Task {
    /// The fewest cells in a large pattern.
    pub const LARGE_PATTERN: usize = 4;

    fn count(self, booked: &BookedRound) -> usize {
        let (features, wins) = (booked.round.features.iter(), booked.round.spin.wins.iter());
        let patterns = wins.filter(|win| matches!(win.rule, Rule::Pattern { .. }));
        match self {
            Self::Play => 1,
            Self::Win => usize::from(booked.paid > booked.stake),
            Self::Feature => features.count(),
            Self::FreeGames => features.filter(|feature| matches!(feature, Feature::FreeGames(_))).count(),
            Self::Patterns => patterns.count(),
            Self::LargePatterns => patterns.filter(|win| win.cells.len() >= Self::LARGE_PATTERN).count(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contract {
    pub task: Task,
    /// The id of the game that counts. `None` is any.
    pub game: Option<String>,
    pub goal: u32,
    pub reward: Money,
    pub progress: u32,
    pub claimed: bool,
}

impl Contract {
    pub fn new(task: Task, game: Option<String>, goal: u32, reward: Money) -> Self {
        Self { task, game, goal, reward, progress: 0, claimed: false }
    }

    pub fn counts(&self, game: &str) -> bool {
        self.game.as_ref().is_none_or(|id| id == game)
    }

    pub fn claimable(&self) -> bool {
        self.progress == self.goal && !self.claimed
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contracts {
    /// The latest day to have opened. It never goes back.
    pub day: Option<Date>,
    /// Those accepted on that day, by visitor.
    pub accepted: BTreeMap<usize, Contract>,
}

impl Contracts {
    /// The day's rewards, paid or not.
    pub fn promised(&self) -> Money {
        Money(self.accepted.values().fold(0, |sum, contract| sum.saturating_add(contract.reward.0)))
    }

    pub(super) fn open_day(&mut self, day: Date) -> Posted {
        require(self.day < Some(day), "a day of contracts was reopened")?;
        *self = Self { day: Some(day), accepted: BTreeMap::new() };
        Ok(())
    }

    pub(super) fn accept(&mut self, visitor: usize, contract: &Contract) -> Posted {
        require(self.accepted.insert(visitor, contract.clone()).is_none(), "a contract was accepted twice")
    }

    /// Progress is part of settling a round, so it needs no record of its own.
    pub(super) fn count(&mut self, round: &BookedRound) {
        for contract in self.accepted.values_mut().filter(|contract| contract.counts(&round.game)) {
            contract.progress =
                contract.goal.min(contract.progress.saturating_add(contract.task.count(round) as u32));
        }
    }
}

impl Books {
    /// What a stake can be taken from: promotional credit, and then credit.
    pub fn playable(&self) -> Money {
        Money(self.credit.0.saturating_add(self.promotional.0))
    }

    pub(super) fn claim_reward(&mut self, visitor: usize) -> Posted {
        let contract = self.contracts.accepted.get_mut(&visitor).filter(|contract| contract.claimable());
        let contract = contract.ok_or(Inconsistent("a reward that was not due was claimed"))?;
        contract.claimed = true;
        let reward = contract.reward;
        self.promotional.gain(reward)?;
        self.moved(MovementKind::PromotionalIn, reward, None);
        self.meter(|meters| meters.promotional_in.gain(reward))
    }

    /// Takes a stake, promotional credit first.
    pub(super) fn spend(&mut self, game: &str, stake: Money) -> Posted {
        let promotional = stake.min(self.promotional);
        self.promotional = self.promotional.minus(promotional)?;
        self.credit = self.credit.minus(stake.minus(promotional)?)?;
        self.game_meter(game, |meters| meters.promotional_played.gain(promotional))
    }

    pub(super) fn expire_promotional(&mut self) -> Posted {
        let left = mem::take(&mut self.promotional);
        if left.is_zero() {
            return Ok(());
        }
        self.moved(MovementKind::PromotionalExpired, left, None);
        self.meter(|meters| meters.promotional_expired.gain(left))
    }
}
