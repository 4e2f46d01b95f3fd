//! Each entry of the pay table, with how often a paid spin wins it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::reel_odds::ReelOdds;
use super::returns::{spread, stage_chances};
use crate::game::line::Kind;
use crate::game::{Game, Rule, Symbol, odds};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Award {
    pub name: String,
    /// `None` for a combo.
    pub symbol: Option<String>,
    /// At the lowest bet.
    pub credits: u64,
    /// The mean number of these wins in a paid spin.
    pub per_spin: f64,
    pub rtp: f64,
    #[serde(skip)]
    pub(super) on_line: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Entry<'a> {
    Line(Kind),
    Scatter(Symbol, u32),
    Pattern(Symbol, &'a str),
}

/// The awards that can be won, the largest first.
pub fn awards(game: &Game) -> Vec<Award> {
    let (odds, stage, bet) = (ReelOdds::new(game, &game.base), stage_chances(game), game.bets()[0]);
    let mut found: BTreeMap<(u64, Entry), f64> = BTreeMap::new();
    for (entry, credits, mean) in [lines(game, &odds), scatters(game, &odds), patterns(game, &odds)].concat()
    {
        *found.entry((credits, entry)).or_default() += stage[stage.len() - 1] * mean;
    }
    for (grid, chance) in game.preset_grids().zip(stage) {
        game.pays.each_win(grid, bet, |paid| {
            let count = paid.cells.count_ones();
            let entry = match paid.rule {
                Rule::Line { .. } => Entry::Line(Kind::Run { symbol: paid.symbol, length: count as u8 }),
                Rule::Combo { combo, .. } => Entry::Line(Kind::Combo(combo)),
                Rule::Pair { .. } => Entry::Line(Kind::Pair(paid.symbol)),
                Rule::Scatter => Entry::Scatter(paid.symbol, count),
                Rule::Pattern { pattern } => Entry::Pattern(paid.symbol, &game.pattern(pattern).name),
            };
            *found.entry((paid.credits, entry)).or_default() += chance;
        });
    }
    let won = found.into_iter().rev().filter(|&((credits, _), mean)| credits > 0 && mean > 0.0);
    won.map(|((credits, entry), mean)| award(game, entry, credits, mean)).collect()
}

fn award(game: &Game, entry: Entry, credits: u64, per_spin: f64) -> Award {
    let (bet, rules) = (game.bets()[0], &game.pays.rules);
    let named = |symbol, before: &str, after: &str| {
        (format!("{before}{}{after}", game.symbol_name(symbol)), Some(game.symbol_name(symbol).to_owned()))
    };
    let (name, symbol) = match entry {
        Entry::Line(Kind::Run { symbol, length }) => {
            let plain = rules.run_pay(symbol, length.into()) * game.pays.line_bet(bet);
            named(symbol, &format!("{length} × "), if credits == plain { "" } else { ", with a wild" })
        }
        Entry::Line(Kind::Pair(symbol)) => named(symbol, "Pair of ", ""),
        Entry::Line(Kind::Combo(combo)) => {
            let names =
                |reel: &Vec<Symbol>| reel.iter().map(|&s| game.symbol_name(s)).collect::<Vec<_>>().join("/");
            (
                rules.combos[usize::from(combo)].allowed().iter().map(names).collect::<Vec<_>>().join(", "),
                None,
            )
        }
        Entry::Scatter(symbol, count) => named(symbol, &format!("{count} × "), " anywhere"),
        Entry::Pattern(symbol, shape) => named(symbol, &format!("{shape}: "), ""),
    };
    let on_line = matches!(entry, Entry::Line(_));
    Award { name, symbol, credits, per_spin, rtp: per_spin * credits as f64 / bet as f64, on_line }
}

/// An entry, its credits, and the mean number of them in a standard draw.
type Found<'a> = Vec<(Entry<'a>, u64, f64)>;

fn lines<'a>(game: &Game, odds: &ReelOdds) -> Found<'a> {
    let automaton = &game.pays.automaton;
    let last = automaton.levels[game.reels()];
    let mut reached = vec![0.0; automaton.readings.len()];
    for line in game.lines() {
        // The final states are left to add up over the lines.
        reached[..last].fill(0.0);
        reached[0] = 1.0;
        for (reel, &row) in line.iter().enumerate() {
            for state in automaton.levels[reel]..automaton.levels[reel + 1] {
                let here = reached[state];
                (0..)
                    .zip(odds.cell(reel, row))
                    .for_each(|(s, chance)| reached[automaton.step(state, s)] += here * chance);
            }
        }
    }
    let line_bet = game.pays.line_bet(game.bets()[0]);
    let readings = automaton.readings.iter().zip(reached).skip(last);
    readings
        .filter_map(|(reading, mean)| reading.map(|r| (Entry::Line(r.kind), r.pay * line_bet, mean)))
        .collect()
}

fn scatters<'a>(game: &Game, odds: &ReelOdds) -> Found<'a> {
    let Some(scatter) = &game.pays.scatter else { return Vec::new() };
    let found = |(count, chance)| {
        (Entry::Scatter(scatter.symbol, count), scatter.pays.get(count) * game.bets()[0], chance)
    };
    (0..).zip(odds::anywhere(odds.sets(scatter.symbol))).map(found).collect()
}

fn patterns<'a>(game: &'a Game, odds: &ReelOdds) -> Found<'a> {
    let patterns = &game.pays.patterns;
    if patterns.placings.is_empty() {
        return Vec::new();
    }
    let sets: Vec<_> = patterns.values.iter().map(|value| odds.sets(value.0)).collect();
    let mut means = vec![vec![0.0; sets.len()]; patterns.placings.len()];
    for filled in (0..1 << (game.reels() * game.rows())).map(|packed| spread(packed, game)) {
        let chance = |sets: &&[Vec<f64>]| {
            sets.iter().zip(filled.to_le_bytes()).map(|(s, rows)| s[usize::from(rows)]).product()
        };
        let chances: Vec<f64> = sets.iter().map(chance).collect();
        patterns.each_paid(filled, |index| {
            means[index].iter_mut().zip(&chances).for_each(|(mean, p)| *mean += p)
        });
    }
    let point = patterns.point_credits(game.bets()[0]);
    let placed = patterns.placings.iter().zip(means).flat_map(|(pattern, means)| {
        let values = patterns.values.iter().zip(means);
        values.map(move |(&(symbol, value), mean)| {
            (Entry::Pattern(symbol, &pattern.name), pattern.factor * value * point, mean)
        })
    });
    placed.collect()
}
