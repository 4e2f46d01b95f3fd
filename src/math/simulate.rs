//! Playing many rounds with the cabinet's own draw.

use rand_chacha::ChaCha20Rng;
use rand_core::{Rng, SeedableRng};
use rayon::prelude::*;
use serde::Serialize;

use super::returns::Means;
use super::table::Table;
use super::tally::{Figures, Tally};
use crate::game::features::Play;
use crate::game::grid::Grid;
use crate::game::reels::Stops;
use crate::game::{Feature, Game, limits};

/// Rounds are played in blocks. Each has its own stream of the generator, and they are added up
/// in order, so the threads cannot change the result.
const BLOCK: u64 = 1 << 17;
const BLOCKS_AT_ONCE: u64 = 1024;
pub const BATCH: usize = 128;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Simulation {
    #[serde(flatten)]
    pub figures: Figures,
    pub rounds: u64,
    pub seed: u64,
    pub game: String,
}

/// Plays at least one round at one of the game's bets, on the current rayon pool. `progress` is
/// told of each batch of rounds played.
pub fn simulate(game: &Game, bet: u64, rounds: u64, seed: u64, progress: impl Fn(u64) + Sync) -> Simulation {
    let rounds = rounds.max(1);
    let player = Player::new(game, bet, rounds);
    let play = |block: u64| {
        let rounds = BLOCK.min(rounds - block * BLOCK);
        let tally = player.tally(rounds, &mut stream(seed, block));
        progress(rounds);
        tally
    };
    let (mut total, blocks) = (Tally::default(), rounds.div_ceil(BLOCK));
    for first in (0..blocks).step_by(BLOCKS_AT_ONCE as usize) {
        let tallies: Vec<Tally> =
            (first..blocks.min(first + BLOCKS_AT_ONCE)).into_par_iter().map(play).collect();
        tallies.iter().for_each(|tally| total.merge(tally));
    }
    let mut figures = total.figures(bet);
    // A progressive was counted at its seed. What its pool adds in the long run is not left to chance.
    for (level, share) in (0..).zip(Means::new(game).as_written().levels) {
        figures.rtp += share.rtp - share.chance * game.seed_at(level, bet) as f64 / bet as f64;
    }
    Simulation { figures, rounds, seed, game: game.name().to_owned() }
}

pub fn stream(seed: u64, stream: u64) -> ChaCha20Rng {
    let mut rng = ChaCha20Rng::seed_from_u64(seed);
    rng.set_stream(stream);
    rng
}

/// Plays rounds through the same functions as [`Game::draw`], but keeps only the credits.
/// It always touches the first boxes and the first star, which are as good as any.
pub struct Player<'a> {
    game: &'a Game,
    bet: u64,
    base: Option<Table>,
    free: Option<Table>,
}

impl<'a> Player<'a> {
    pub fn new(game: &'a Game, bet: u64, rounds: u64) -> Self {
        let base = game.presets.is_none().then(|| Table::new(game, &game.base, bet, rounds)).flatten();
        let free = game.free.as_ref().and_then(|reels| Table::new(game, reels, bet, rounds / 10));
        Self { game, bet, base, free }
    }

    fn tally(&self, rounds: u64, rng: &mut impl Rng) -> Tally {
        // Most wins are small, and counting each amount is quicker than adding up its powers.
        let mut small = [0_u32; 4096];
        let (mut tally, mut hits, mut batch) = (Tally::default(), 0, [(0, false); BATCH]);
        for played in (0..rounds).step_by(BATCH) {
            let batch = &mut batch[..(rounds - played).min(BATCH as u64) as usize];
            self.play(batch, rng);
            for &(credits, featured) in &*batch {
                hits += u64::from((credits > 0) | featured);
                match small.get_mut(credits as usize) {
                    Some(count) => *count += 1,
                    None => tally.count(credits, self.bet, 1),
                }
            }
        }
        (0..).zip(small).for_each(|(credits, count)| tally.count(credits, self.bet, count.into()));
        tally.hits = hits;
        tally
    }

    /// Plays up to [`BATCH`] rounds, and gives each one's credits and whether it had a feature.
    pub fn play(&self, rounds: &mut [(u64, bool)], rng: &mut impl Rng) {
        // The usual sizes each get a copy of the loops in which the number of reels is a constant.
        match (&self.base, self.game.reels()) {
            (Some(table), 3) => self.play_by_table(table, 3, rounds, rng),
            (Some(table), 5) => self.play_by_table(table, 5, rounds, rng),
            (Some(table), reels) => self.play_by_table(table, reels, rounds, rng),
            (None, _) => rounds.fill_with(|| {
                let grid = self.game.land(rng).grid;
                self.finish(self.game.pays.credits(&grid, self.bet), self.features(&grid, rng), rng)
            }),
        }
    }

    /// All the spins come first and their features after, so that many look-ups are under way at once.
    #[inline(always)]
    fn play_by_table(&self, table: &Table, reels: usize, rounds: &mut [(u64, bool)], rng: &mut impl Rng) {
        let mut spins = [Stops::default(); BATCH];
        for stops in &mut spins[..rounds.len()] {
            *stops = self.game.base.draw_stops_of(reels, rng);
        }
        rounds.copy_from_slice(&table.look_up(&spins)[..rounds.len()]);
        let wheel = self.game.features.wheel.is_some();
        for (round, stops) in rounds.iter_mut().zip(&spins).filter(|(round, _)| round.1 || wheel) {
            let features = if round.1 { self.features(&self.game.base.at(*stops).grid, rng) } else { None };
            *round = self.finish(round.0, features, rng);
        }
    }

    /// Adds the board's features and the wheel to a spin's credits.
    fn finish(&self, credits: u64, features: Option<u64>, rng: &mut impl Rng) -> (u64, bool) {
        let mystery = self.game.mystery(self.bet, rng);
        let more = features.unwrap_or(0) + mystery.iter().map(|feature| self.worth(feature)).sum::<u64>();
        (credits + more, features.is_some() || !mystery.is_empty())
    }

    /// The credits of the features that a board starts, if it starts any.
    #[inline(never)]
    fn features(&self, grid: &Grid, rng: &mut impl Rng) -> Option<u64> {
        let (game, bet) = (self.game, self.bet);
        let mut total = None;
        for trigger in game.triggers(bet) {
            let (award, cells) = trigger.award(grid, game.lines());
            match &trigger.play {
                _ if award == 0 => {}
                Play::Free(rule) if rule.offers.is_none() => {
                    let table = if game.free.is_some() { &self.free } else { &self.base };
                    let total = total.get_or_insert(0);
                    game.play_free(trigger, rule, award as u32, rng, |free| {
                        let credits = match table {
                            Some(table) if !trigger.locks() => table.look_up(&[free.landing.stops])[0].0,
                            _ => game.pays.credits(&free.covered, bet),
                        };
                        *total += rule.multiplier * credits;
                    });
                }
                _ => *total.get_or_insert(0) += self.worth(&game.feature(trigger, award, cells, bet, rng)),
            }
        }
        total
    }

    fn worth(&self, feature: &Feature) -> u64 {
        let first: [u8; limits::PRIZES] = std::array::from_fn(|place| place as u8);
        match feature {
            Feature::Jackpot(jackpot) => self.game.seed_at(jackpot.level, self.bet),
            _ => feature.credits(&first[..feature.choices().0]),
        }
    }
}
