//! The chances of what a set of reels shows. Checking a game file needs these; the analyser builds on them.

use rustc_hash::FxHashMap;

use super::pays::ByCount;
use super::reels::Reels;
use super::{Symbol, grid, limits};

/// For one reel and one symbol: the chance of each set of rows showing it, indexed by one bit a row.
pub type RowSets = Vec<f64>;

impl Reels {
    /// `standard` holds the chances of this reel's stops, or of the faces.
    pub fn row_sets(&self, reel: usize, standard: &[f64], symbol: Symbol) -> RowSets {
        let mut sets = vec![0.0; 1 << self.rows];
        let share = self.standard_chance();
        if self.faces.is_some() {
            let chance = standard[usize::from(symbol.0)];
            for (rows, set) in sets.iter_mut().enumerate() {
                let shown = rows.count_ones() as i32;
                *set = share * chance.powi(shown) * (1.0 - chance).powi(self.rows as i32 - shown);
            }
        } else {
            for (&window, chance) in self.windows[reel].iter().zip(standard) {
                sets[usize::from(grid::rows_showing(window, symbol))] += share * chance;
            }
        }
        for (window, chance) in self.preset_windows() {
            sets[usize::from(grid::rows_showing(window, symbol))] += chance;
        }
        sets
    }

    /// The chances of a reel's standard draw, as the game file gives them.
    pub fn standard(&self, reel: usize) -> &[f64] {
        &self.standard_weights()[reel].chances
    }

    pub fn all_row_sets(&self, symbol: Symbol) -> Vec<RowSets> {
        (0..self.strips.len()).map(|reel| self.row_sets(reel, self.standard(reel), symbol)).collect()
    }
}

/// The chance of each number of the symbol showing anywhere.
pub fn anywhere(reels: &[RowSets]) -> Vec<f64> {
    let mut counts = vec![0.0; 1 + reels.iter().map(|sets| sets.len().ilog2() as usize).sum::<usize>()];
    counts[0] = 1.0;
    for sets in reels {
        let mut here = [0.0; limits::ROWS + 1];
        sets.iter().enumerate().for_each(|(rows, chance)| here[rows.count_ones() as usize] += chance);
        let here = &here[..=sets.len().ilog2() as usize];
        for count in (0..counts.len()).rev() {
            counts[count] = here.iter().zip(counts[..=count].iter().rev()).map(|(a, b)| a * b).sum();
        }
    }
    counts
}

/// The chance of each number of adjacent reels from the left showing the symbol.
pub fn from_left(reels: &[RowSets]) -> Vec<f64> {
    let mut reached = 1.0;
    let mut counts = Vec::new();
    for sets in reels {
        counts.push(reached * sets[0]);
        reached *= sets[1..].iter().sum::<f64>();
    }
    counts.push(reached);
    counts
}

/// The chance that the symbol fills these reels on at least one line. `None` past [`limits::LINE_SETS`].
pub fn on_a_line(reels: &[RowSets], lines: &[Vec<u8>]) -> Option<f64> {
    type Lines = [u64; limits::LINES / 64];
    let mut alive: FxHashMap<Lines, f64> = [([u64::MAX; _], 1.0)].into_iter().collect();
    let mut work = 0;
    for (reel, sets) in reels.iter().enumerate() {
        let mut next = FxHashMap::default();
        for (rows, chance) in sets.iter().enumerate().filter(|&(rows, &chance)| rows > 0 && chance > 0.0) {
            let mut through = Lines::default();
            for (index, line) in lines.iter().enumerate() {
                through[index / 64] |= (rows as u64 >> line[reel] & 1) << (index % 64);
            }
            work += alive.len();
            if work > limits::LINE_SETS {
                return None;
            }
            for (before, reached) in &alive {
                let after: Lines = std::array::from_fn(|word| before[word] & through[word]);
                if after != Lines::default() {
                    *next.entry(after).or_default() += reached * chance;
                }
            }
        }
        alive = next;
    }
    Some(alive.values().sum())
}

/// The mean award, given the chance of each count.
pub fn mean_award(counts: &[f64], awards: &ByCount) -> f64 {
    (0..).zip(counts).map(|(count, chance)| chance * awards.get(count) as f64).sum()
}

/// Whether retriggers end so surely that stopping at `limit` games takes less than a
/// billionth of a game from the average feature.
///
/// With X the games that one game adds and `a` the first award, more than n games are played with
/// a chance of at most e^(ta) E[e^(t(X-1))]^n for any t > 0. That is summed over n from the limit.
pub fn retriggers_end(counts: &[f64], awards: &ByCount, limit: u32) -> bool {
    let first = awards.largest() as f64;
    (0..40).map(|step| 0.75_f64.powi(step)).any(|t| {
        let grown = |(count, chance): (u32, &f64)| chance * (t * (awards.get(count) as f64 - 1.0)).exp();
        let ratio: f64 = (0..).zip(counts).map(grown).sum();
        ratio < 1.0 && t * first + f64::from(limit) * ratio.ln() - (1.0 - ratio).ln() < -20.8
    })
}
