//! A round in the books: its outcome, and how far the player has got through it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Money, OutOfRange, Stamp};
use crate::game::{Feature, Round};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BookedRound {
    /// Its place among all paid rounds, from 1.
    pub number: u64,
    pub at: Stamp,
    pub game: String,
    /// Which terms it was played under.
    pub revision: u32,
    pub denomination: Money,
    pub opening_credit: Money,
    pub stake: Money,
    pub round: Arc<Round>,
    /// The places chosen in each feature, in order.
    pub chosen: Vec<Vec<u8>>,
    /// How many features have ended.
    pub features_ended: usize,
    /// How many games of the current feature have landed.
    pub landed: usize,
    /// Everything won, once the round is settled.
    pub paid: Money,
}

impl BookedRound {
    /// Whether its features and its choices fit each other.
    pub(super) fn is_whole(&self) -> bool {
        let fits = |(feature, chosen): (&Feature, &Vec<u8>)| {
            feature.is_whole() && chosen.iter().all(|&place| usize::from(place) < feature.choices().1)
        };
        let features = &self.round.features;
        features.len() == self.chosen.len() && features.iter().zip(&self.chosen).all(fits)
    }

    /// The feature being played, with the places chosen in it.
    pub fn feature(&self) -> Option<(&Feature, &[u8])> {
        let index = self.features_ended;
        Some((self.round.features.get(index)?, self.chosen.get(index)?))
    }

    /// What the pay table gives for the spin and the first `features` features.
    pub fn win(&self, features: usize) -> Result<Money, OutOfRange> {
        let played = self.round.features.iter().zip(&self.chosen).take(features);
        let credits = played.map(|(feature, chosen)| feature.credits(chosen));
        credits
            .chain([self.round.spin.credits()])
            .try_fold(Money::ZERO, |sum, credits| sum.plus(self.denomination.times(credits)?))
    }

    /// Whether this place can be chosen now.
    pub fn can_choose(&self, place: u8) -> bool {
        self.feature().is_some_and(|(feature, chosen)| {
            let (choices, places) = feature.choices();
            chosen.len() < choices && usize::from(place) < places && !chosen.contains(&place)
        })
    }

    /// Whether the current feature still needs a choice.
    pub fn choosing(&self) -> bool {
        self.feature().is_some_and(|(feature, chosen)| chosen.len() < feature.choices().0)
    }
}
