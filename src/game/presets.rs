//! Stage 1 of the draw: whole outcomes, given as a board or as a prize.

use rand_core::Rng;

use super::grid::Grid;
use super::reels::{Landing, Stops, Wanted};
use super::weights::{Weights, below};
use super::{Game, Rule, Symbol};

/// A run on one line, or with `None` no win at all.
pub type LinePrize = Option<(Symbol, usize)>;

#[derive(Clone, Debug)]
pub enum Placing {
    /// Exactly this board, at these stops or else at random ones.
    Board(Option<Stops>),
    /// A random board that pays this and nothing else.
    Prize(LinePrize),
}

#[derive(Clone, Debug)]
pub struct Preset {
    pub name: String,
    pub placing: Placing,
    /// The board, or for a prize one that pays it. Either way it tells what the entry is worth.
    pub example: Landing,
}

impl Preset {
    pub fn is_board(&self) -> bool {
        matches!(self.placing, Placing::Board(_))
    }
}

#[derive(Clone, Debug)]
pub struct Presets {
    pub entries: Vec<Preset>,
    /// One for each entry, then the standard draw's.
    pub weights: Weights,
}

impl Game {
    /// Whether stage 1 can show a predefined board that loses.
    pub fn has_near_miss(&self) -> bool {
        self.near_miss_chance() > 0.0
    }

    pub(crate) fn near_miss_chance(&self) -> f64 {
        let entries = self.presets.iter().flat_map(|stage| stage.entries.iter().zip(&stage.weights.chances));
        let loses =
            |grid| self.pays.credits(grid, self.bets[0]) == 0 && !self.starts_feature(grid, self.bets[0]);
        entries
            .filter(|(entry, _)| entry.is_board() && loses(&entry.example.grid))
            .map(|(_, chance)| chance)
            .sum()
    }

    /// For each entry of stage 1, a board that is worth what the entry is.
    pub(crate) fn preset_grids(&self) -> impl Iterator<Item = &Grid> {
        self.presets.iter().flat_map(|stage| &stage.entries).map(|entry| &entry.example.grid)
    }

    pub(super) fn land_preset(&self, preset: &Preset, rng: &mut impl Rng) -> Landing {
        match preset.placing {
            Placing::Board(stops) => {
                Landing { stops: stops.unwrap_or_else(|| self.base.draw_stops(rng)), ..preset.example }
            }
            // The example pays the same, so falling back on it leaves the odds as they are.
            Placing::Prize(prize) => self.find_prize(prize, rng).unwrap_or(preset.example),
        }
    }

    /// Draws boards, a bounded number of times, until one pays the prize and nothing else.
    pub(super) fn find_prize(&self, prize: LinePrize, rng: &mut impl Rng) -> Option<Landing> {
        (0..2000).find_map(|_| {
            let wanted = prize.map_or_else(Vec::new, |(symbol, count)| self.on_a_line(symbol, count, rng));
            self.base.draw_showing(&wanted, rng).filter(|landing| self.pays_only(&landing.grid, prize))
        })
    }

    pub(super) fn on_a_line(&self, symbol: Symbol, count: usize, rng: &mut impl Rng) -> Vec<Wanted> {
        let line = &self.lines()[below(rng, self.lines().len())];
        (0..count).map(|reel| Wanted { reel, row: Some(line[reel]), symbol }).collect()
    }

    fn pays_only(&self, grid: &Grid, prize: LinePrize) -> bool {
        let bet = self.top_bet();
        let exact = match (&self.pays.wins(grid, bet)[..], prize) {
            ([], None) => true,
            ([win], Some((symbol, count))) => {
                let credits = self.pays.rules.run_pay(symbol, count) * self.pays.line_bet(bet);
                matches!(win.rule, Rule::Line { .. })
                    && (win.symbol, win.cells.len(), win.credits) == (symbol, count, credits)
            }
            _ => false,
        };
        exact && !self.starts_feature(grid, bet)
    }
}
