//! The exact distribution of one spin: its credits, jointly with the features that it starts.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::choice::Choice;
use super::returns::stage_chances;
use super::walk::{Edge, Goal, Walk};
use crate::game::Game;
use crate::game::reels::Reels;

/// About two seconds of walking, and as much again of adding up.
const BUDGET: usize = 300_000_000;
const SUMS: usize = 200_000_000;
/// Bounds memory.
const MAX_TOTALS: usize = 3_000_000;

/// The chance of each amount of credits. An amount may be listed more than once.
pub type Law = Vec<(u64, f64)>;

/// By the award of each live trigger, which is 0 where it does not start.
#[derive(Clone)]
pub struct SpinLaw(pub BTreeMap<Vec<u64>, Law>);

impl SpinLaw {
    /// Of the standard draw on these reels. `None` for patterns, or if there are too many different boards.
    pub fn new(game: &Game, reels: &Reels, bet: u64) -> Option<Self> {
        if !game.patterns().is_empty() {
            return None;
        }
        let mut walk = Walk::new(game, reels, bet, Goal::Pays, BUDGET);
        // For each state, the line bets banked on the way to it.
        let mut banked: Vec<Law> = vec![vec![(walk.sure_pay(), 1.0)]];
        let mut sums = SUMS;
        for choice in Choice::all(reels) {
            let chances = choice.chances(reels.standard(choice.reel));
            let mut totals: FxHashMap<Edge, f64> = FxHashMap::default();
            let mut merged: FxHashMap<Edge, f64> = FxHashMap::default();
            let mut laws = banked.into_iter();
            let states = walk.advance(&choice, |edges| {
                let law = laws.next()?;
                let possible = edges.iter().zip(&chances).filter(|(_, chance)| **chance > 0.0);
                possible.for_each(|(&edge, chance)| *merged.entry(edge).or_default() += chance);
                sums = sums.checked_sub(merged.len() * law.len())?;
                for ((to, pay), chance) in merged.drain() {
                    for (before, reached) in &law {
                        *totals.entry((to, before + pay)).or_default() += reached * chance;
                    }
                }
                (totals.len() <= MAX_TOTALS).then_some(())
            })?;
            banked = vec![Law::new(); states];
            totals.into_iter().for_each(|((to, pay), chance)| banked[to as usize].push((pay, chance)));
        }
        let mut laws: BTreeMap<_, Law> = BTreeMap::new();
        for ((scatter, awards), law) in walk.endings().into_iter().zip(banked) {
            let credits =
                law.into_iter().map(|(pay, chance)| (pay * game.pays.line_bet(bet) + scatter, chance));
            laws.entry(awards).or_default().extend(credits);
        }
        Some(Self(laws))
    }

    /// The same with stage 1 in front, as for a paid spin.
    pub fn paid(mut self, game: &Game, bet: u64) -> Self {
        let stage = stage_chances(game);
        self.0.values_mut().flatten().for_each(|(_, chance)| *chance *= stage[stage.len() - 1]);
        for (grid, &chance) in game.preset_grids().zip(stage) {
            let awards = game.triggers(bet).map(|trigger| trigger.award(grid, game.lines()).0).collect();
            self.0.entry(awards).or_default().push((game.pays.credits(grid, bet), chance));
        }
        self
    }
}
