//! The search behind tuning: the weights nearest to a game's own that give a return and a hit frequency.
//!
//! Nearness is relative entropy. Steps are Newton's, on the logarithms of the weights, and each is
//! the shortest that would meet the targets, so no weight moves without cause and none reaches zero.

use super::hits::Hits;
use super::lines;
use super::reel_odds::ReelOdds;
use super::returns::{FeatureMeans, Means, stage_chances};
use crate::game::weights::{below, fixed_rng};
use crate::game::{Game, Symbol, limits};

/// A number for each weight that may change: a table for each reel, then stage 1.
pub type Tables = Vec<Vec<f64>>;

/// The logarithm of the return, and the log-odds of a hit. Both are nearly straight in log weights.
pub type Scaled = [f64; 2];
pub const RTP: usize = 0;
pub const HIT: usize = 1;

pub fn scaled(rtp: f64, hit: f64) -> Scaled {
    let hit = hit.clamp(1e-12, 1.0 - 1e-12);
    [rtp.max(1e-12).ln(), (hit / (1.0 - hit)).ln()]
}

pub fn unscaled(figures: Scaled) -> [f64; 2] {
    [figures[RTP].exp(), 1.0 / (1.0 + (-figures[HIT]).exp())]
}

#[derive(Clone)]
pub struct Point {
    pub chances: Tables,
    pub figures: Scaled,
}

pub struct Search<'a> {
    game: &'a Game,
    means: Means<'a>,
    /// Known in advance where free games have reels of their own.
    features: Option<FeatureMeans>,
    /// Without it the hit frequency is left to fall where it will.
    pub hits: Option<Hits>,
}

fn zip_with(a: &Tables, b: &Tables, join: impl Fn(f64, f64) -> f64) -> Tables {
    a.iter().zip(b).map(|(a, b)| a.iter().zip(b).map(|(&a, &b)| join(a, b)).collect()).collect()
}

/// The sum over the tables of the mean of `a` times `b`.
fn inner(chances: &Tables, a: &Tables, b: &Tables) -> f64 {
    chances
        .iter()
        .flatten()
        .zip(a.iter().flatten())
        .zip(b.iter().flatten())
        .map(|((p, a), b)| p * a * b)
        .sum()
}

fn centred(chances: &Tables, mut values: Tables, scale: f64) -> Tables {
    for (values, chances) in values.iter_mut().zip(chances) {
        let mean: f64 = values.iter().zip(chances).map(|(value, chance)| value * chance).sum();
        values
            .iter_mut()
            .zip(chances)
            .for_each(|(value, &p)| *value = if p > 0.0 { (*value - mean) * scale } else { 0.0 });
    }
    values
}

fn normalise(chances: &mut [f64]) {
    let total: f64 = chances.iter().sum();
    chances.iter_mut().for_each(|chance| *chance /= total);
}

/// The shortest move that changes the two figures by `wanted`, to first order.
fn shortest(chances: &Tables, [rtp, hit]: &[Tables; 2], wanted: Scaled) -> Tables {
    // The small addition keeps this solvable when a figure cannot move, or both move as one.
    let length = |slopes| inner(chances, slopes, slopes) * (1.0 + 1e-9) + 1e-18;
    let (a, b, c) = (length(rtp), inner(chances, rtp, hit), length(hit));
    let along_rtp = (c * wanted[RTP] - b * wanted[HIT]) / (a * c - b * b);
    let along_hit = (a * wanted[HIT] - b * wanted[RTP]) / (a * c - b * b);
    zip_with(rtp, hit, |rtp, hit| along_rtp * rtp + along_hit * hit)
}

impl<'a> Search<'a> {
    pub fn new(game: &'a Game, hits: Option<Hits>) -> Self {
        let means = Means::new(game);
        let features = game.free.as_ref().map(|free| means.features(&ReelOdds::new(game, free)));
        Self { game, means, features, hits }
    }

    /// Where to search from, the game's own weights first. The search only ever goes downhill, so
    /// each start opens targets that the others cannot reach.
    pub fn starts(&self) -> impl Iterator<Item = Point> {
        // Reels that start alike would stay alike, which many targets rule out. A shake parts them.
        let shaken = [0.0, 0.3, 1.5].into_iter().map(|amount| self.shaken(amount));
        // A rare symbol's slope is too slight to follow, yet the richest gives the highest return and
        // the fewest hits, as the poorest gives the most hits.
        let extremes = std::iter::once_with(|| {
            let symbols = (0..self.game.symbols().len() as u8).map(Symbol);
            let mut leaning: Vec<Point> = symbols.map(|symbol| self.leaning(symbol)).collect();
            leaning.retain(|point| point.figures[RTP].is_finite());
            leaning.sort_by(|a, b| b.figures[RTP].total_cmp(&a.figures[RTP]));
            let poorest = leaning.pop();
            leaning.into_iter().take(2).chain(poorest)
        });
        shaken.chain(extremes.flatten())
    }

    /// Weights that nearly always put `symbol` on the first line.
    fn leaning(&self, symbol: Symbol) -> Point {
        let (reels, mut chances) = (&self.game.base, self.shaken(0.3).chances);
        for (reel, table) in chances[..self.game.reels()].iter_mut().enumerate() {
            let row = self.game.lines().first().map_or(0, |line| usize::from(line[reel]));
            for (choice, chance) in table.iter_mut().enumerate() {
                let shown =
                    if reels.faces.is_some() { choice as u8 } else { reels.windows[reel][choice][row] };
                *chance *= if shown == symbol.0 { 300.0 } else { 1.0 };
            }
        }
        self.within_limits(chances)
    }

    /// The game's own weights, each with its logarithm moved by up to `amount`, the same way every time.
    fn shaken(&self, amount: f64) -> Point {
        let (start, mut rng) = (self.start(), fixed_rng());
        let mut step = start.chances.clone();
        step.iter_mut().flatten().for_each(|step| *step = below(&mut rng, 2001) as f64 / 1000.0 - 1.0);
        self.moved(&start, &step, amount)
    }

    fn start(&self) -> Point {
        let standard = (0..self.game.reels()).map(|reel| self.game.base.standard(reel));
        self.at(standard.chain([stage_chances(self.game)]).map(<[f64]>::to_vec).collect())
    }

    fn odds(&self, chances: &Tables) -> ReelOdds {
        let mut odds = ReelOdds::new(self.game, &self.game.base);
        (0..self.game.reels()).for_each(|reel| odds.reweigh(&self.game.base, reel, &chances[reel]));
        odds
    }

    fn rtp(&self, odds: &ReelOdds, stage: &[f64]) -> f64 {
        let shares = match &self.features {
            Some(features) => self.means.shares(odds, stage, features),
            None => self.means.shares(odds, stage, &self.means.features(odds)),
        };
        shares.total(self.game, self.game.bets()[0])
    }

    pub fn at(&self, mut chances: Tables) -> Point {
        chances.iter_mut().for_each(|table| normalise(table));
        let stage = &chances[chances.len() - 1];
        let hit = |hits: &Hits| hits.chance(|reel| &chances[reel], stage);
        let figures = scaled(self.rtp(&self.odds(&chances), stage), self.hits.as_ref().map_or(0.5, hit));
        Point { chances, figures }
    }

    /// Moves the log weights.
    fn moved(&self, from: &Point, step: &Tables, length: f64) -> Point {
        let factor = |step: f64| (length * step).clamp(-2.0, 2.0).exp();
        self.within_limits(zip_with(&from.chances, step, |chance, step| chance * factor(step)))
    }

    /// Keeps the least of each table within reach of a weight of 1.
    fn within_limits(&self, mut chances: Tables) -> Point {
        for table in &mut chances {
            let least = table.iter().copied().fold(0.0, f64::max) / limits::WEIGHT as f64;
            table.iter_mut().filter(|chance| **chance > 0.0).for_each(|chance| *chance = chance.max(least));
        }
        self.at(chances)
    }

    /// How each figure changes as chance is moved to each weight.
    fn slopes(&self, point: &Point) -> [Tables; 2] {
        const NUDGE: f64 = 1e-7;
        let (chances, [_, hit]) = (&point.chances, unscaled(point.figures));
        let (last, mut base) = (chances.len() - 1, self.odds(chances));
        // Walking every line again for each stop would take a large game minutes.
        let (line_mean, line_slopes) = (lines::mean(self.game, &base), lines::slopes(self.game, &base));
        base.line_mean = Some(line_mean);
        let rtp = self.rtp(&base, &chances[last]);
        let mut of_rtp = Tables::new();
        for (table, weights) in chances.iter().enumerate() {
            let mut odds = base.clone();
            let slope = |choice: usize| {
                if weights[choice] == 0.0 {
                    return 0.0;
                }
                let mut nudged: Vec<f64> = weights.iter().map(|chance| chance * (1.0 - NUDGE)).collect();
                nudged[choice] += NUDGE;
                if table != last {
                    odds.reweigh(&self.game.base, table, &nudged);
                    odds.line_mean = Some(line_mean + odds.gain(&base, table, &line_slopes[table]));
                }
                (self.rtp(&odds, if table == last { &nudged } else { &chances[last] }) - rtp) / NUDGE
            };
            of_rtp.push((0..weights.len()).map(slope).collect());
        }
        let of_hit = match &self.hits {
            Some(hits) => hits.slopes(|reel| &chances[reel], &chances[last]),
            None => zip_with(chances, chances, |_, _| 0.0),
        };
        [centred(chances, of_rtp, 1.0 / rtp.max(1e-12)), centred(chances, of_hit, 1.0 / (hit * (1.0 - hit)))]
    }

    /// Newton's method, for targets that are near.
    fn solve(&self, mut point: Point, target: Scaled) -> Option<Point> {
        let miss = |point: &Point| [target[RTP] - point.figures[RTP], target[HIT] - point.figures[HIT]];
        let distance = |point: &Point| miss(point)[RTP].hypot(miss(point)[HIT]);
        for _ in 0..8 {
            if distance(&point) < 1e-7 {
                break;
            }
            let step = shortest(&point.chances, &self.slopes(&point), miss(&point));
            let tries = [1.0, 0.5, 0.1].into_iter().map(|length| self.moved(&point, &step, length));
            point = { tries }.find(|next| distance(next) < 0.95 * distance(&point))?;
        }
        (distance(&point) < 1e-7).then_some(point)
    }

    /// Takes one figure as far towards `goal` as it will go, while the other stays.
    pub fn towards(&self, mut point: Point, figure: usize, goal: f64) -> Point {
        let (mut target, mut stride) = (point.figures, 0.5_f64);
        for _ in 0..80 {
            let left = goal - point.figures[figure];
            if left.abs() < 1e-7 || stride < 0.001 {
                break;
            }
            target[figure] = point.figures[figure] + left.clamp(-stride, stride);
            match self.solve(point.clone(), target) {
                Some(next) => (point, stride) = (next, (stride * 1.5).min(1.0)),
                None => stride = stride.min(left.abs()) / 3.0,
            }
        }
        point
    }

    /// Slides back towards the game's own weights, as far as the figures allow.
    pub fn nearest(&self, mut point: Point) -> Point {
        let (own, target) = (self.start().chances, point.figures);
        let log_ratio = |own: f64, now: f64| if own > 0.0 { (own / now).ln() } else { 0.0 };
        let entropy = |point: &Point| -> f64 {
            zip_with(&own, &point.chances, |own, now| -now * log_ratio(own, now)).iter().flatten().sum()
        };
        let mut length = 1.0;
        for _ in 0..16 {
            let (chances, slopes) = (&point.chances, self.slopes(&point));
            let home = centred(chances, zip_with(&own, chances, log_ratio), 1.0);
            let undo =
                shortest(chances, &slopes, slopes.each_ref().map(|slope| inner(chances, slope, &home)));
            let step = zip_with(&home, &undo, |home, undo| home - undo);
            if inner(chances, &step, &step) <= 1e-4 * entropy(&point) + 1e-14 {
                break;
            }
            match self
                .solve(self.moved(&point, &step, length), target)
                .filter(|next| entropy(next) < entropy(&point))
            {
                Some(next) => point = next,
                None => length /= 2.0,
            }
        }
        point
    }
}
