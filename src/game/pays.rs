//! The evaluator: what a board pays on lines, scatters and patterns.

use super::grid::{self, Cells, Grid};
use super::line::{Automaton, Kind, LineRules};
use super::steps::Steps;
use super::{Cell, Rule, Symbol, Win};

/// Awards by how many of a symbol show. A count that is not listed takes the award below it.
#[derive(Clone, Debug, Default)]
pub struct ByCount(pub Vec<(u32, u64)>);

impl ByCount {
    pub fn get(&self, count: u32) -> u64 {
        self.0.iter().rev().find(|&&(least, _)| least <= count).map_or(0, |&(_, award)| award)
    }

    pub fn largest(&self) -> u64 {
        self.0.iter().map(|&(_, award)| award).max().unwrap_or(0)
    }

    /// The smallest count that wins anything.
    pub fn least(&self) -> Option<u32> {
        self.0.iter().find(|&&(_, award)| award > 0).map(|&(count, _)| count)
    }
}

#[derive(Clone, Debug)]
pub struct Scatter {
    pub symbol: Symbol,
    /// Multiples of the whole bet.
    pub pays: ByCount,
}

/// One shape in one place on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    pub name: String,
    pub cells: Vec<Cell>,
    pub factor: u64,
    /// It pays on top of the others, and covers nothing.
    pub adds: bool,
    pub(crate) set: Cells,
}

#[derive(Clone, Debug)]
pub struct Patterns {
    pub placings: Vec<Pattern>,
    pub values: Vec<(Symbol, u64)>,
    /// A point is worth this fraction of the bet.
    pub point: (u64, u64),
}

impl Patterns {
    /// Calls `paid` with the index of each pattern that pays when one symbol fills `filled`.
    #[inline]
    pub fn each_paid(&self, filled: Cells, mut paid: impl FnMut(usize)) {
        let mut covered = 0;
        for (index, pattern) in self.placings.iter().enumerate() {
            if pattern.set & !filled == 0 && (pattern.adds || pattern.set & !covered != 0) {
                covered |= if pattern.adds { 0 } else { pattern.set };
                paid(index);
            }
        }
    }

    pub fn point_credits(&self, bet: u64) -> u64 {
        bet * self.point.0 / self.point.1
    }
}

/// A win, before its cells are spelt out.
#[derive(Clone, Copy, Debug)]
pub struct Paid {
    pub rule: Rule,
    pub symbol: Symbol,
    pub cells: Cells,
    pub credits: u64,
}

#[derive(Clone, Debug)]
pub struct Paytable {
    pub lines: Vec<Vec<u8>>,
    pub rules: LineRules,
    pub automaton: Automaton,
    pub steps: Steps,
    pub scatter: Option<Scatter>,
    pub patterns: Patterns,
}

impl Paytable {
    pub fn line_bet(&self, bet: u64) -> u64 {
        bet / self.lines.len().max(1) as u64
    }

    /// The automaton's state after the first `reels` cells of a line.
    #[inline]
    pub fn read(&self, grid: &Grid, line: &[u8], reels: usize) -> usize {
        let cells = grid.0.iter().zip(&line[..reels]);
        cells.fold(0, |state, (window, &row)| self.automaton.step(state, window[usize::from(row % 8)]))
    }

    /// Every pay is proportional to the bet, so a free game's multiplier is applied to `bet`.
    #[inline]
    pub fn each_win(&self, grid: &Grid, bet: u64, mut each: impl FnMut(Paid)) {
        let line_bet = self.line_bet(bet);
        for (line, rows) in (0..).zip(&self.lines) {
            let Some(reading) = self.automaton.readings[self.read(grid, rows, rows.len())] else { continue };
            let (rule, symbol, cells) = match reading.kind {
                Kind::Run { symbol, length } => {
                    (Rule::Line { line }, symbol, grid::line_cells(rows, length.into()))
                }
                Kind::Combo(combo) => {
                    let length = self.rules.combos[usize::from(combo)].reels.len();
                    let first = Symbol(grid.0[0][usize::from(rows[0])]);
                    (Rule::Combo { line, combo }, first, grid::line_cells(rows, length))
                }
                Kind::Pair(symbol) => {
                    (Rule::Pair { line }, symbol, grid::line_cells(rows, rows.len()) & grid.showing(symbol))
                }
            };
            each(Paid { rule, symbol, cells, credits: reading.pay * line_bet });
        }
        if let Some(Scatter { symbol, pays }) = &self.scatter {
            let cells = grid.showing(*symbol);
            let credits = pays.get(cells.count_ones()) * bet;
            if credits > 0 {
                each(Paid { rule: Rule::Scatter, symbol: *symbol, cells, credits });
            }
        }
        for &(symbol, value) in &self.patterns.values {
            self.patterns.each_paid(grid.showing(symbol), |index| {
                let pattern = &self.patterns.placings[index];
                let credits = pattern.factor * value * self.patterns.point_credits(bet);
                each(Paid {
                    rule: Rule::Pattern { pattern: index as u16 },
                    symbol,
                    cells: pattern.set,
                    credits,
                });
            });
        }
    }

    pub fn credits(&self, grid: &Grid, bet: u64) -> u64 {
        let mut credits = 0;
        self.each_win(grid, bet, |paid| credits += paid.credits);
        credits
    }

    /// Lines in order, then the scatter, then patterns in the order that they are tried.
    pub fn wins(&self, grid: &Grid, bet: u64) -> Vec<Win> {
        let mut wins = Vec::new();
        self.each_win(grid, bet, |Paid { rule, symbol, cells, credits }| {
            wins.push(Win { rule, symbol, cells: grid::cells(cells), credits });
        });
        wins.sort_by_key(|win| if let Rule::Pattern { pattern } = win.rule { Some(pattern) } else { None });
        wins
    }
}
