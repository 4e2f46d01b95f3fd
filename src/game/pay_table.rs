//! What each symbol, combo and pattern pays, in credits at one bet.

use std::cmp::Reverse;

use super::line::Combo;
use super::{Game, Help, Symbol};

/// What a symbol pays: (count, credits), the highest count first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PayRow {
    pub symbol: Symbol,
    pub pays: Vec<(u32, u64)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ComboRow {
    /// The symbols allowed on each reel from the left.
    pub reels: Vec<Vec<Symbol>>,
    pub credits: u64,
}

impl Game {
    /// The amounts without the sentences, which is quick enough for every frame.
    pub fn pay_table(&self, bet: u64) -> Help {
        let (rules, patterns, line_bet) = (&self.pays.rules, &self.pays.patterns, self.pays.line_bet(bet));
        let symbols = || (0..self.symbols.len() as u8).map(Symbol);
        let row = |symbol, pays: Vec<(u32, u64)>, unit: u64| PayRow {
            symbol,
            pays: pays
                .into_iter()
                .rev()
                .filter(|pay| pay.1 > 0)
                .map(|(count, pay)| (count, pay * unit))
                .collect(),
        };
        let runs = symbols().zip(&rules.runs).filter_map(|(symbol, pays)| Some((symbol, pays.clone()?)));
        let mut pays: Vec<_> =
            runs.map(|(symbol, pays)| row(symbol, (0..).zip(pays).collect(), line_bet)).collect();
        pays.retain(|row| !row.pays.is_empty());
        pays.sort_by_key(|row| Reverse(row.pays[0].1));
        let combo = |combo: &Combo| ComboRow { reels: combo.allowed(), credits: combo.pay * line_bet };
        let mut combos: Vec<_> = rules.combos.iter().map(combo).collect();
        combos.sort_by_key(|combo| Reverse(combo.credits));
        let priced = |values: Vec<(Symbol, u64)>, unit: u64| {
            let mut values: Vec<_> =
                values.into_iter().map(|(symbol, value)| (symbol, value * unit)).collect();
            values.retain(|value| value.1 > 0);
            values.sort_by_key(|value| Reverse(value.1));
            values
        };
        let shapes = patterns.placings.chunk_by(|a, b| a.name == b.name);
        Help {
            pays,
            combos,
            pairs: priced(symbols().zip(rules.pairs.iter().copied()).collect(), line_bet),
            scatter: (self.pays.scatter.as_ref())
                .map(|scatter| row(scatter.symbol, scatter.pays.0.clone(), bet))
                .filter(|row| !row.pays.is_empty()),
            pattern_values: priced(patterns.values.clone(), patterns.point_credits(bet)),
            patterns: shapes.map(|places| (places[0].clone(), places.len())).collect(),
            ..Help::default()
        }
    }
}
