//! Everything that can be said about a game's odds: exact where that is quick, and otherwise simulated.

use serde::Serialize;

use super::awards::{Award, awards};
use super::hits::{Hits, hit_frequency};
use super::returns::{Means, Share, Shares};
use super::round_law::RoundLaw;
use super::simulate::simulate;
use super::tally::Figures;
use super::walk::Goal;
use crate::game::weights::fixed_rng;
use crate::game::{Feature, FeatureKind, Game};

/// For the figures that cannot be exact. The seed is fixed, so an analysis is always the same.
const SIMULATED_ROUNDS: u64 = 10_000_000;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BetReturn {
    pub bet: u64,
    pub rtp: f64,
}

/// What a symbol's wins in paid spins add to the return.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SymbolShare {
    pub name: String,
    pub rtp: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FeatureShare {
    pub name: String,
    /// In one paid round.
    pub chance: f64,
    pub rtp: f64,
    /// If so, it is no part of the return at a lower bet.
    pub top_bet_only: bool,
}

/// The top progressive, or else the largest entry of the pay table.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TopPrize {
    pub name: String,
    pub chance: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Analysis {
    /// At the lowest bet.
    #[serde(flatten)]
    pub figures: Figures,
    /// 0 if every figure is exact.
    pub simulated_rounds: u64,
    pub game: String,
    pub bets: Vec<BetReturn>,
    pub symbols: Vec<SymbolShare>,
    pub features: Vec<FeatureShare>,
    pub top_prize: Option<TopPrize>,
    pub awards: Vec<Award>,
    /// The chance of a predefined losing board.
    pub near_miss: f64,
}

/// Fewer for a game of very many lines, or one that is mostly free games, judged from a small sample.
fn rounds_to_simulate(game: &Game, bet: u64) -> u64 {
    const SAMPLE: u64 = 200;
    /// Forty lines over five reels.
    const USUAL_LINE_CELLS: usize = 200;
    let mut rng = fixed_rng();
    let games = |feature: Feature| match feature {
        Feature::FreeGames(free) => free.games.len() as u64,
        _ => 0,
    };
    let free: u64 = (0..SAMPLE).flat_map(|_| game.draw(bet, &mut rng).features).map(games).sum();
    let size = (game.lines().len() * game.reels() / USUAL_LINE_CELLS) as u64;
    SIMULATED_ROUNDS / (free / SAMPLE / 2).max(1) / size.max(1)
}

pub fn analyze(game: &Game) -> Analysis {
    let (bet, shares, awards) = (game.bets()[0], Means::new(game).as_written(), awards(game));
    let hit_frequency = hit_frequency(game, bet);
    let law = hit_frequency.and_then(|_| RoundLaw::new(game, bet));
    let bands = law.as_ref().and_then(RoundLaw::bands);
    let (mut figures, simulated_rounds) = match bands {
        Some(_) => (Figures { bet, ..Figures::default() }, 0),
        None => {
            let rounds = rounds_to_simulate(game, bet);
            (simulate(game, bet, rounds, 0, |_| {}).figures, rounds)
        }
    };
    (figures.rtp, figures.margins.rtp) = (shares.total(game, bet), None);
    if let Some(exact) = hit_frequency {
        (figures.hit_frequency, figures.margins.hit_frequency) = (exact, None);
    }
    if let Some(law) = law {
        (figures.std_dev, figures.margins.std_dev) = (law.std_dev(), None);
    }
    if let Some(bands) = bands {
        figures.set_bands(bands, |_| None);
    }
    Analysis {
        figures,
        simulated_rounds,
        game: game.name().to_owned(),
        bets: game.bets().iter().map(|&bet| BetReturn { bet, rtp: shares.total(game, bet) }).collect(),
        symbols: by_symbol(game, &awards),
        features: features(game, &shares),
        top_prize: top_prize(game, &shares, &awards),
        awards,
        near_miss: game.near_miss_chance(),
    }
}

/// Every symbol is listed, so that one misspelt on a strip shows up as paying nothing.
fn by_symbol(game: &Game, awards: &[Award]) -> Vec<SymbolShare> {
    let share = |symbol: Option<&String>| SymbolShare {
        name: symbol.map_or("Combinations", String::as_str).to_owned(),
        rtp: awards
            .iter()
            .filter(|award| award.symbol.as_ref() == symbol)
            .fold(0.0, |sum, award| sum + award.rtp),
    };
    let combos = game.pays.rules.combos.first().map(|_| None);
    let mut shares: Vec<_> = game.symbols().iter().map(Some).chain(combos).map(share).collect();
    shares.sort_by(|a, b| b.rtp.total_cmp(&a.rtp));
    shares
}

fn features(game: &Game, shares: &Shares) -> Vec<FeatureShare> {
    let share = |name: String, &Share { chance, rtp }: &Share, top_bet_only| FeatureShare {
        name,
        chance,
        rtp,
        top_bet_only,
    };
    let triggers = game.features.triggers.iter().zip(&shares.triggers);
    let triggers =
        (triggers.filter(|(trigger, _)| trigger.kind() != FeatureKind::Jackpot)).map(|(trigger, found)| {
            share(trigger.kind().to_string(), found, !game.is_live(trigger, game.bets()[0]))
        });
    let wheel =
        game.features.wheel.iter().map(|_| share(FeatureKind::Wheel.to_string(), &shares.wheel, false));
    let levels = game.progressives().iter().zip(&shares.levels);
    let levels = levels.map(|(level, found)| share(level.title(), found, false));
    triggers.chain(wheel).chain(levels).collect()
}

fn top_prize(game: &Game, shares: &Shares, awards: &[Award]) -> Option<TopPrize> {
    if let Some(level) = game.progressives().first() {
        return Some(TopPrize { name: level.title(), chance: shares.levels[0].chance });
    }
    let (top, bet) = (awards.first()?, game.bets()[0]);
    let chance = match top.on_line {
        // Several lines can win it at once, so its chance is less than its mean number.
        true => Hits::new(game, bet, Goal::LinePay(top.credits / game.pays.line_bet(bet)))?.as_written(game),
        false => top.per_spin,
    };
    Some(TopPrize { name: top.name.clone(), chance })
}
