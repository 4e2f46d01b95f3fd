//! Which reels may honestly slow down before they land.

use super::features::{Counting, Trigger};
use super::grid::{self, Cells, Grid};
use super::reels::Reels;
use super::{Cell, FeatureKind, Game, Spin, Symbol};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Suspense {
    /// One more symbol on this reel would start a feature or give the top prize, and the reel has
    /// that symbol. Only the reels to its left decide this.
    pub slow: bool,
    /// The reel was slow, and the symbol came.
    pub hit: bool,
    /// The cells landing on this reel that keep a feature or a jackpot possible.
    pub special: Vec<Cell>,
}

impl Suspense {
    fn wait_for(&mut self, possible: bool, came: bool) {
        self.slow |= possible;
        self.hit |= possible && came;
    }
}

impl Game {
    /// One for each reel. `free` is for a free game, in which only a retrigger can start anything.
    pub fn suspense(&self, spin: &Spin, bet: u64, free: bool) -> Vec<Suspense> {
        let (grid, reels) = (Grid::of(&spin.board), self.reel_set(free));
        let mut rules = self.features.triggers.iter().filter_map(Trigger::free_rule);
        // The kind of free game is not known here, so a retrigger counts only if every kind has one.
        let retriggers = rules.all(|rule| rule.retrigger);
        let live = |trigger: &&Trigger| !free || retriggers && trigger.kind() == FeatureKind::FreeGames;
        let jackpot = self.features.triggers.iter().any(|trigger| trigger.kind() == FeatureKind::Jackpot);
        let for_reel = |reel| {
            let mut suspense = Suspense::default();
            let mut special = 0;
            for trigger in self.triggers(bet).filter(live) {
                special |= self.watch(trigger, reels, grid.showing(trigger.symbol), reel, &mut suspense);
            }
            if !jackpot && reel > 0 {
                self.watch_top_pay(reels, &grid, reel, &mut suspense);
            }
            Suspense { special: grid::cells(special), ..suspense }
        };
        (0..self.reels()).map(for_reel).collect()
    }

    /// Returns this reel's cells that keep the trigger possible.
    fn watch(
        &self,
        trigger: &Trigger,
        reels: &Reels,
        shown: Cells,
        reel: usize,
        suspense: &mut Suspense,
    ) -> Cells {
        let count = |reels| trigger.count(shown & grid::first_reels(reels), self.lines()).0;
        let (before, after, least) = (count(reel), count(reel + 1), trigger.least());
        let (left, here) = (grid::first_reels(reel), shown & grid::first_reels(reel + 1));
        let most = |reel, rows| reels.most(reel, rows, trigger.symbol);
        let needed = reel..(least as usize).max(reel + 1);
        let (can_show, kept) = match trigger.counting {
            Counting::Anywhere => {
                let later: u32 = (reel + 1..self.reels()).map(|reel| most(reel, u8::MAX)).sum();
                (most(reel, u8::MAX) > 0, if after + later >= least { here } else { 0 })
            }
            Counting::FromLeft => {
                let open = before as usize == reel && needed.into_iter().all(|reel| most(reel, u8::MAX) > 0);
                (open, if open { here } else { 0 })
            }
            Counting::OnLine => {
                let open = self.lines().iter().filter(|line| {
                    grid::line_cells(line, reel) & !shown == 0
                        && needed.clone().all(|reel| most(reel, 1 << line[reel]) > 0)
                });
                let cells = open.fold(0, |cells, line| cells | grid::bit(reel, line[reel].into()));
                (cells != 0, cells & here)
            }
        };
        suspense.wait_for(can_show && before > 0 && before + 1 == least, after >= least);
        kept & !left
    }

    fn watch_top_pay(&self, reels: &Reels, grid: &Grid, reel: usize, suspense: &mut Suspense) {
        let automaton = &self.pays.automaton;
        let top = automaton.top_pay();
        for line in self.lines() {
            let state = self.pays.read(grid, line, reel);
            let completes =
                |symbol| automaton.pay(state) < top && automaton.pay(automaton.step(state, symbol)) == top;
            let comes = |symbol| completes(symbol) && reels.most(reel, 1 << line[reel], Symbol(symbol)) > 0;
            let possible = (0..automaton.symbols as u8).any(comes);
            suspense.wait_for(possible, completes(grid.0[reel][usize::from(line[reel])]));
        }
        let patterns = &self.pays.patterns;
        let top = patterns.placings.iter().map(|pattern| pattern.factor).max();
        for pattern in patterns.placings.iter().filter(|pattern| Some(pattern.factor) == top) {
            let (left, last) = (pattern.set & grid::first_reels(reel), pattern.set >> (8 * reel));
            for &(symbol, _) in patterns.values.iter().filter(|_| left != 0 && (1..256).contains(&last)) {
                let missing = !grid.showing(symbol);
                let possible =
                    left & missing == 0 && reels.most(reel, last as u8, symbol) == last.count_ones();
                suspense.wait_for(possible, pattern.set & missing == 0);
            }
        }
    }
}
