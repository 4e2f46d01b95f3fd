//! The exact return. A mean adds up over lines, patterns and games, so no board is ever listed.

use super::lines;
use super::reel_odds::{ReelOdds, combine};
use crate::game::features::{Counting, FreeRule, Play, Trigger};
use crate::game::grid::Cells;
use crate::game::odds::{self, RowSets};
use crate::game::progressive::PARTS;
use crate::game::{Game, Prize};

/// The exact return at each of the game's bets, as a fraction of the stake.
pub fn returns(game: &Game) -> Vec<f64> {
    let shares = Means::new(game).as_written();
    game.bets().iter().map(|&bet| shares.total(game, bet)).collect()
}

/// How often something comes in a paid round, and what it adds to the return.
#[derive(Clone, Copy, Default)]
pub struct Share {
    pub chance: f64,
    pub rtp: f64,
}

pub struct Shares {
    /// The paid spin's own wins.
    pub spin: f64,
    /// By trigger. A progressive's return is in `levels`.
    pub triggers: Vec<Share>,
    pub wheel: Share,
    pub levels: Vec<Share>,
}

impl Shares {
    pub fn total(&self, game: &Game, bet: u64) -> f64 {
        let live = game
            .features
            .triggers
            .iter()
            .zip(&self.triggers)
            .filter(|(trigger, _)| game.is_live(trigger, bet));
        let features: f64 = live.map(|(_, share)| share).chain(&self.levels).map(|share| share.rtp).sum();
        self.spin + self.wheel.rtp + features
    }
}

/// For each trigger and each of its awards, the feature's mean win in bets.
pub type FeatureMeans = Vec<Vec<f64>>;

/// Works out mean wins, in bets, for one game under any weights.
pub struct Means<'a> {
    game: &'a Game,
    /// The total pattern factor for each way that one symbol can fill the board. See [`spread`].
    factors: Vec<f64>,
}

/// The cells that `packed` stands for, which has `rows` bits to a reel from the left.
pub fn spread(packed: usize, game: &Game) -> Cells {
    let rows = game.rows();
    (0..game.reels()).map(|reel| (packed as u64 >> (reel * rows) & ((1 << rows) - 1)) << (8 * reel)).sum()
}

/// The chances of stage 1's entries and then of the standard draw, as the game file gives them.
pub fn stage_chances(game: &Game) -> &[f64] {
    game.presets.as_ref().map_or(&[1.0], |stage| &stage.weights.chances)
}

impl<'a> Means<'a> {
    pub fn new(game: &'a Game) -> Self {
        let factor = |packed| {
            let mut total = 0;
            game.pays
                .patterns
                .each_paid(spread(packed, game), |index| total += game.patterns()[index].factor);
            total as f64
        };
        let fillings = if game.patterns().is_empty() { 0 } else { 1 << (game.reels() * game.rows()) };
        Self { game, factors: (0..fillings).map(factor).collect() }
    }

    pub fn as_written(&self) -> Shares {
        let base = ReelOdds::new(self.game, &self.game.base);
        let free = self.game.free.as_ref().map(|free| ReelOdds::new(self.game, free));
        self.shares(&base, stage_chances(self.game), &self.features(free.as_ref().unwrap_or(&base)))
    }

    pub fn shares(&self, base: &ReelOdds, stage: &[f64], features: &FeatureMeans) -> Shares {
        let (game, standard) = (self.game, stage[stage.len() - 1]);
        let bet = game.bets()[0];
        let preset_wins =
            game.preset_grids().zip(stage).map(|(grid, chance)| chance * game.pays.credits(grid, bet) as f64);
        let spin = standard * self.spin(base) + preset_wins.sum::<f64>() / bet as f64;
        let share = |(trigger, means): (&Trigger, &Vec<f64>)| {
            let drawn =
                (0..).zip(self.counts(trigger, base)).map(|(count, chance)| (count, standard * chance));
            let preset =
                game.preset_grids().map(|grid| trigger.count(grid.showing(trigger.symbol), game.lines()).0);
            let mut share = Share::default();
            for (count, chance) in drawn.chain(preset.zip(stage.iter().copied())) {
                if let Some(award) = trigger.awards.0.iter().rposition(|award| award.0 <= count) {
                    share.chance += chance;
                    share.rtp += chance * means[award];
                }
            }
            share
        };
        let triggers: Vec<Share> = game.features.triggers.iter().zip(features).map(share).collect();
        let mut hits = vec![0.0; game.progressives().len()];
        for (trigger, share) in game.features.triggers.iter().zip(&triggers) {
            if let Play::Jackpot(level) = trigger.play {
                hits[usize::from(level)] += share.chance;
            }
        }
        let mut wheel = Share::default();
        for (&prize, chance) in game.features.wheel.iter().flat_map(|wheel| wheel.chances()) {
            wheel.chance += chance;
            match prize {
                Prize::Credits(multiple) => wheel.rtp += chance * multiple as f64,
                Prize::Jackpot(level) => hits[usize::from(level)] += chance,
            }
        }
        Shares { spin, triggers, wheel, levels: self.levels(&hits) }
    }

    /// A level pays its seed at each hit, and in the long run all contributions, unless they come
    /// in faster than wins at the ceiling can take them out.
    fn levels(&self, hits: &[f64]) -> Vec<Share> {
        let per_stake = |chance: f64, credits: u64| chance * credits as f64 / self.game.top_bet() as f64;
        let levels = self.game.progressives().iter().zip(hits).map(|(level, &chance)| {
            let rate =
                (level.rate_ppm as f64 / PARTS as f64).min(per_stake(chance, level.ceiling - level.seed));
            Share { chance, rtp: per_stake(chance, level.seed) + rate }
        });
        levels.collect()
    }

    /// The chance of each count of a trigger's symbol.
    fn counts(&self, trigger: &Trigger, odds: &ReelOdds) -> Vec<f64> {
        let sets = odds.sets(trigger.symbol);
        match trigger.counting {
            Counting::Anywhere => odds::anywhere(sets),
            Counting::FromLeft => odds::from_left(sets),
            Counting::OnLine => {
                let least = trigger.least() as usize;
                let mut counts = vec![0.0; least];
                counts
                    .push(odds::on_a_line(&sets[..least], self.game.lines()).expect("checked with the file"));
                counts
            }
        }
    }

    pub fn features(&self, free: &ReelOdds) -> FeatureMeans {
        let means = |trigger: &Trigger| {
            let awards = trigger.awards.0.iter().map(|award| award.1 as f64);
            match &trigger.play {
                Play::Jackpot(_) => vec![0.0],
                Play::Vault(prizes) => awards
                    .map(|picks| picks * prizes.iter().sum::<u64>() as f64 / prizes.len() as f64)
                    .collect(),
                Play::Free(rule) if trigger.locks() => self.locking(trigger, rule, free),
                Play::Free(rule) => {
                    let per_game =
                        rule.multiplier as f64 * self.spin(free) * self.games_per_award(trigger, rule, free);
                    awards.map(|games| games * per_game).collect()
                }
            }
        };
        self.game.features.triggers.iter().map(means).collect()
    }

    fn games_per_award(&self, trigger: &Trigger, rule: &FreeRule, free: &ReelOdds) -> f64 {
        match rule.offer_chances() {
            Some(offers) => offers.map(|(games, chance)| games as f64 * chance).sum(),
            None if rule.retrigger => {
                1.0 / (1.0 - odds::mean_award(&self.counts(trigger, free), &trigger.awards)).max(0.0)
            }
            None => 1.0,
        }
    }

    /// A reel's locked rows are the wilds of its own last few games, so reels stay independent.
    fn locking(&self, trigger: &Trigger, rule: &FreeRule, free: &ReelOdds) -> Vec<f64> {
        let wild = self.game.wild().expect("locking wilds need a wild");
        let longest = trigger.largest_award();
        let mut locked: Vec<RowSets> = free.sets(wild).to_vec();
        let mut mean = self.spin(free);
        let mut totals = vec![0.0, mean];
        for game in 1..longest {
            if rule.stay.is_none_or(|stay| game <= stay.into()) {
                mean = self.spin(&free.under_locks(wild, &locked));
                for (locks, landing) in locked.iter_mut().zip(free.sets(wild)) {
                    *locks = combine(landing, locks, |a, b| a | b);
                }
            }
            totals.push(totals[game as usize] + mean);
        }
        trigger.awards.0.iter().map(|award| rule.multiplier as f64 * totals[award.1 as usize]).collect()
    }

    /// The mean win of one spin.
    fn spin(&self, odds: &ReelOdds) -> f64 {
        let pays = &self.game.pays;
        let scatter =
            pays.scatter.iter().map(|s| odds::mean_award(&odds::anywhere(odds.sets(s.symbol)), &s.pays));
        let points =
            pays.patterns.values.iter().map(|&(symbol, value)| value as f64 * self.factor(odds.sets(symbol)));
        let point = pays.patterns.point.0 as f64 / pays.patterns.point.1 as f64;
        odds.line_mean.unwrap_or_else(|| lines::mean(self.game, odds))
            + scatter.sum::<f64>()
            + points.sum::<f64>() * point
    }

    /// The mean total factor of one symbol's patterns: the table, averaged over a reel at a time.
    fn factor(&self, reels: &[RowSets]) -> f64 {
        let average = |table: &[f64], sets: &RowSets| -> Vec<f64> {
            table.chunks(sets.len()).map(|part| part.iter().zip(sets).map(|(a, b)| a * b).sum()).collect()
        };
        reels[1..]
            .iter()
            .fold(average(&self.factors, &reels[0]), |table, sets| average(&table, sets))
            .iter()
            .sum()
    }
}
