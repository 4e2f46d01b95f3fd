//! All that the exact return needs to know about a set of reels. Reels are independent, so each
//! is summed up alone.

use crate::game::odds::RowSets;
use crate::game::reels::Reels;
use crate::game::{Game, Symbol};

#[derive(Clone)]
pub struct ReelOdds {
    symbols: usize,
    /// For each reel: the chance of each symbol on each row, row by row.
    cells: Vec<Vec<f64>>,
    /// For the symbols whose number or places on a reel matter.
    sets: Vec<(Symbol, Vec<RowSets>)>,
    /// The mean win on the lines, where the caller has a quicker way to it.
    pub line_mean: Option<f64>,
}

impl ReelOdds {
    pub fn new(game: &Game, reels: &Reels) -> Self {
        let locking = game.features.triggers.iter().any(|trigger| trigger.locks());
        let mut counted: Vec<Symbol> = (game.features.triggers.iter().map(|trigger| trigger.symbol))
            .chain(game.pays.scatter.iter().map(|scatter| scatter.symbol))
            .chain(game.pays.patterns.values.iter().map(|value| value.0))
            .chain(game.wild().filter(|_| locking))
            .collect();
        counted.sort_unstable();
        counted.dedup();
        let sets = counted.into_iter().map(|symbol| (symbol, vec![Vec::new(); game.reels()])).collect();
        let mut odds = Self {
            symbols: game.symbols().len(),
            cells: vec![Vec::new(); game.reels()],
            sets,
            line_mean: None,
        };
        (0..game.reels()).for_each(|reel| odds.reweigh(reels, reel, reels.standard(reel)));
        odds
    }

    /// Gives one reel these chances for its stops or faces.
    pub fn reweigh(&mut self, reels: &Reels, reel: usize, standard: &[f64]) {
        let share = reels.standard_chance();
        let mut cells = vec![0.0; reels.rows * self.symbols];
        for (row, chances) in cells.chunks_mut(self.symbols).enumerate() {
            if reels.faces.is_some() {
                chances.iter_mut().zip(standard).for_each(|(cell, chance)| *cell = share * chance);
            } else {
                for (window, chance) in reels.windows[reel].iter().zip(standard) {
                    chances[usize::from(window[row])] += share * chance;
                }
            }
            for (window, chance) in reels.preset_windows() {
                chances[usize::from(window[row])] += chance;
            }
        }
        (self.cells[reel], self.line_mean) = (cells, None);
        self.sets.iter_mut().for_each(|(symbol, sets)| sets[reel] = reels.row_sets(reel, standard, *symbol));
    }

    /// The chance of each symbol in one cell.
    pub fn cell(&self, reel: usize, row: u8) -> &[f64] {
        &self.cells[reel][usize::from(row) * self.symbols..][..self.symbols]
    }

    /// What a figure with these slopes has gained since `before`, from a change to one reel.
    pub fn gain(&self, before: &Self, reel: usize, slopes: &[f64]) -> f64 {
        let cells = self.cells[reel].iter().zip(&before.cells[reel]);
        cells.zip(slopes).map(|((now, then), slope)| (now - then) * slope).sum()
    }

    pub fn sets(&self, symbol: Symbol) -> &[RowSets] {
        &self.sets.iter().find(|sets| sets.0 == symbol).expect("every counted symbol was summed up").1
    }

    /// The same reels under wilds that earlier games locked. `locked` is each reel's locked rows.
    pub fn under_locks(&self, wild: Symbol, locked: &[RowSets]) -> Self {
        let mut covered = Self { line_mean: None, ..self.clone() };
        for (reel, locks) in locked.iter().enumerate() {
            for (row, chances) in covered.cells[reel].chunks_mut(self.symbols).enumerate() {
                let holding = locks.iter().enumerate().filter(|(rows, _)| rows >> row & 1 == 1);
                let held: f64 = holding.map(|(_, chance)| chance).sum();
                chances.iter_mut().for_each(|chance| *chance *= 1.0 - held);
                chances[usize::from(wild.0)] += held;
            }
            for (symbol, sets) in &mut covered.sets {
                let cover = |shown, held: usize| if *symbol == wild { shown | held } else { shown & !held };
                sets[reel] = combine(&sets[reel], locks, cover);
            }
        }
        covered
    }
}

/// The chances of `join` over two independent sets of rows.
pub fn combine(left: &RowSets, right: &RowSets, join: impl Fn(usize, usize) -> usize) -> RowSets {
    let mut joined = vec![0.0; left.len()];
    for (a, first) in left.iter().enumerate().filter(|(_, chance)| **chance > 0.0) {
        right.iter().enumerate().for_each(|(b, second)| joined[join(a, b)] += first * second);
    }
    joined
}
