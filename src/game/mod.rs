//! Game definitions, the draw, evaluation and feature rules. Pure: no I/O and no clock.

pub(crate) mod draw;
pub(crate) mod features;
mod file;
mod force;
pub(crate) mod grid;
mod help;
pub mod limits;
pub(crate) mod line;
pub(crate) mod odds;
mod outcome;
mod pay_table;
pub(crate) mod pays;
pub(crate) mod presets;
pub(crate) mod progressive;
pub(crate) mod reels;
mod size;
pub(crate) mod steps;
mod stock;
mod suspense;
pub(crate) mod weights;

use std::sync::OnceLock;

pub use features::FeatureKind;
pub(crate) use file::same_name;
pub use force::Force;
pub use help::*;
pub use outcome::*;
pub use pay_table::{ComboRow, PayRow};
pub use pays::Pattern;
pub use progressive::{Fine, Pool, Progressive};
pub use size::MOST_ENTRIES;
pub use stock::{STOCK_IDS, stock};
pub use suspense::Suspense;

use features::Features;
use pays::Paytable;
use presets::Presets;
use reels::Reels;

/// A checked game file. [`Game::parse`] is the only way to make one.
#[derive(Clone, Debug)]
pub struct Game {
    name: String,
    theme: Option<String>,
    bets: Vec<u64>,
    symbols: Vec<String>,
    largest_pay: u64,
    /// Finding it takes hundreds of draws, and a help page shows it in every frame.
    rest_spin: OnceLock<Spin>,
    /// Stage 1, which applies to paid spins only.
    pub(crate) presets: Option<Presets>,
    pub(crate) base: Reels,
    /// The reels of every kind of free game, where they are not the base game's.
    pub(crate) free: Option<Reels>,
    pub(crate) pays: Paytable,
    pub(crate) features: Features,
}

impl Game {
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A stock theme's id, or a folder relative to the game file.
    pub fn theme(&self) -> Option<&str> {
        self.theme.as_deref()
    }

    pub fn reels(&self) -> usize {
        self.base.strips.len()
    }

    pub fn rows(&self) -> usize {
        self.base.rows
    }

    /// The stakes in credits, ascending. There is at least one.
    pub fn bets(&self) -> &[u64] {
        &self.bets
    }

    pub fn top_bet(&self) -> u64 {
        self.bets[self.bets.len() - 1]
    }

    /// No pay comes to more credits, at the top bet and with every multiplier.
    pub fn largest_pay(&self) -> u64 {
        self.largest_pay
    }

    /// The names that a [`Symbol`] indexes.
    pub fn symbols(&self) -> &[String] {
        &self.symbols
    }

    pub fn symbol_name(&self, symbol: Symbol) -> &str {
        &self.symbols[usize::from(symbol.0)]
    }

    /// For each line, its row on each reel. A game of patterns may have none.
    pub fn lines(&self) -> &[Vec<u8>] {
        &self.pays.lines
    }

    pub fn wild(&self) -> Option<Symbol> {
        self.pays.rules.wild
    }

    /// The top level first.
    pub fn progressives(&self) -> &[Progressive] {
        &self.features.progressives
    }

    /// Every placing of every pattern, in the order that they are tried.
    pub fn patterns(&self) -> &[Pattern] {
        &self.pays.patterns.placings
    }

    /// The pattern that a [`Rule::Pattern`] names.
    pub fn pattern(&self, index: u16) -> &Pattern {
        &self.patterns()[usize::from(index)]
    }

    /// A pattern's score: its factor times its symbol's value. `None` for any other win.
    pub fn points(&self, win: &Win) -> Option<u64> {
        let Rule::Pattern { pattern } = win.rule else { return None };
        let (_, value) = self.pays.patterns.values.iter().find(|(symbol, _)| *symbol == win.symbol)?;
        Some(self.pattern(pattern).factor * value)
    }

    /// What passes in a spin. With weighted faces or predefined reels it is only representative:
    /// [`Spin::board`] says what lands.
    pub fn strip(&self, reel: usize, free: bool) -> &[Symbol] {
        &self.reel_set(free).strips[reel]
    }

    pub(crate) fn reel_set(&self, free: bool) -> &Reels {
        self.free.as_ref().filter(|_| free).unwrap_or(&self.base)
    }
}
