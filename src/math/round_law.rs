//! The exact distribution of a whole round, as one formula over the distributions of its parts.
//! Read over moments it gives the standard deviation, and over complex numbers the chance of each win.

use std::collections::BTreeMap;

use rustfft::algorithm::Radix4;
use rustfft::{Fft, FftDirection};

use super::series::{Complex, Moments, Series};
use super::spin_law::{Law, SpinLaw};
use super::tally::{BAND_TOPS, Bands, band_of};
use crate::game::features::{Play, Trigger};
use crate::game::{Game, Prize};

/// Bounds on memory: the different totals of a vault, and the points of all transforms together.
const MAX_VAULT_TOTALS: usize = 200_000;
const MAX_POINTS: usize = 1 << 22;

/// An index into the round's parts.
type Part = usize;

enum Term {
    Part(Part),
    /// One of the kinds of free game, so many times with each chance.
    Games(usize, Vec<(u64, f64)>),
}

#[derive(Default)]
pub struct RoundLaw {
    bet: u64,
    parts: Vec<Law>,
    /// For each kind of free game: one game's wins, by the number of games that it adds.
    free: Vec<Vec<(u64, Part)>>,
    /// The ways that a round can go. Each is the total of its terms.
    cases: Vec<Vec<Term>>,
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The total of `picks` different boxes, each set of boxes as likely as the next.
fn vault_law(prizes: &[u64], picks: usize, bet: u64) -> Option<Law> {
    let mut ways: Vec<BTreeMap<u64, f64>> = vec![BTreeMap::new(); picks + 1];
    ways[0].insert(0, 1.0);
    for prize in prizes {
        for taken in (0..picks).rev() {
            let (fewer, more) = ways.split_at_mut(taken + 1);
            fewer[taken]
                .iter()
                .for_each(|(total, count)| *more[0].entry(total + prize * bet).or_default() += count);
            if more[0].len() > MAX_VAULT_TOTALS {
                return None;
            }
        }
    }
    let all: f64 = ways[picks].values().sum();
    Some(ways[picks].iter().map(|(&total, count)| (total, count / all)).collect())
}

impl RoundLaw {
    /// `None` where a part is too large, and with locking wilds, whose games depend on one another.
    pub fn new(game: &Game, bet: u64) -> Option<Self> {
        if game.triggers(bet).any(Trigger::locks) {
            return None;
        }
        let base = SpinLaw::new(game, &game.base, bet)?;
        let free = game.free.as_ref().map_or(Some(base.clone()), |reels| SpinLaw::new(game, reels, bet))?;
        let mut round = Self { bet, ..Self::default() };
        for (index, trigger) in game.triggers(bet).enumerate() {
            let mut by_added: BTreeMap<u64, Law> = BTreeMap::new();
            if let Play::Free(rule) = &trigger.play {
                for (awards, law) in &free.0 {
                    let wins = law.iter().map(|&(credits, chance)| (credits * rule.multiplier, chance));
                    by_added.entry(if rule.retrigger { awards[index] } else { 0 }).or_default().extend(wins);
                }
            }
            let parts = by_added.into_iter().map(|(added, law)| (added, round.part(law))).collect();
            round.free.push(parts);
        }
        let wheel = game.features.wheel.as_ref().map(|wheel| {
            let credits = |prize| match prize {
                Prize::Credits(multiple) => multiple * bet,
                Prize::Jackpot(level) => game.seed_at(level, bet),
            };
            let wins = wheel.chances().map(|(&prize, chance)| (credits(prize), chance));
            round.part(wins.chain([(0, 1.0 - 1.0 / wheel.one_in as f64)]).collect())
        });
        for (awards, law) in base.paid(game, bet).0 {
            let mut terms: Vec<_> = wheel.into_iter().chain([round.part(law)]).map(Term::Part).collect();
            for (index, (trigger, award)) in
                game.triggers(bet).zip(awards).enumerate().filter(|(_, t)| t.1 > 0)
            {
                terms.push(match &trigger.play {
                    Play::Vault(prizes) => Term::Part(round.part(vault_law(prizes, award as usize, bet)?)),
                    Play::Jackpot(level) => Term::Part(round.part(vec![(game.seed_at(*level, bet), 1.0)])),
                    Play::Free(rule) => {
                        Term::Games(index, rule.offer_chances().map_or(vec![(award, 1.0)], Iterator::collect))
                    }
                });
            }
            round.cases.push(terms);
        }
        Some(round)
    }

    fn part(&mut self, law: Law) -> Part {
        self.parts.iter().position(|known| *known == law).unwrap_or_else(|| {
            self.parts.push(law);
            self.parts.len() - 1
        })
    }

    /// The round's series, given that of each part.
    fn series<S: Series>(&self, part: impl Fn(Part) -> S, games: &mut Vec<S>) -> S {
        // One game with all that it leads to is its own win, and as many more such games as it adds.
        // The game file was checked to end, so the bound on the passes is never what stops them.
        games.clear();
        games.extend(self.free.iter().map(|by_added| {
            let mut whole = S::chance(1.0);
            for _ in 0..10_000 {
                let next = S::sum(by_added.iter().map(|&(added, wins)| part(wins) * whole.repeated(added)));
                if next.close_to(std::mem::replace(&mut whole, next)) {
                    break;
                }
            }
            whole
        }));
        let term = |term: &Term| match term {
            Term::Part(at) => part(*at),
            Term::Games(kind, counts) => {
                S::sum(counts.iter().map(|&(n, p)| S::chance(p) * games[*kind].repeated(n)))
            }
        };
        S::sum(
            self.cases
                .iter()
                .map(|terms| terms.iter().fold(S::chance(1.0), |total, next| total * term(next))),
        )
    }

    /// In bets.
    pub fn std_dev(&self) -> f64 {
        let moments = |law: &Law| {
            let wins = law.iter().map(|&(credits, chance)| (credits as f64 / self.bet as f64, chance));
            Moments::sum(wins.map(|(win, chance)| Moments(chance, chance * win, chance * win * win)))
        };
        let parts: Vec<Moments> = self.parts.iter().map(moments).collect();
        let Moments(_, mean, square) = self.series(|part| parts[part], &mut Vec::new());
        (square - mean * mean).max(0.0).sqrt()
    }

    /// `None` if the wins up to the last band take too many different values.
    pub fn bands(&self) -> Option<Bands<f64>> {
        let mut bands = Bands::default();
        if let [terms] = &self.cases[..]
            && let [Term::Part(only)] = terms[..]
        {
            self.parts[only]
                .iter()
                .for_each(|&(credits, chance)| bands[band_of(credits, self.bet)] += chance);
            return Some(bands);
        }
        // Every win is a multiple of `unit`. Those past the last edge need no place: they are what is left.
        let edge = BAND_TOPS[BAND_TOPS.len() - 1] * self.bet;
        let small = |part: Part| self.parts[part].iter().filter(move |win| win.0 <= edge);
        let unit = (0..self.parts.len()).flat_map(small).fold(self.bet, |unit, win| gcd(win.0, unit));
        let places = (edge / unit) as usize + 1;
        let size = (places + places / 2).next_power_of_two();
        if size * self.parts.len() > MAX_POINTS {
            return None;
        }
        // Totals past `size` wrap round. Damping makes them a billion times smaller before they do.
        let damping = |place: usize| 1e-9_f64.powf(place as f64 / size as f64);
        let fourier = Radix4::new(size, FftDirection::Inverse);
        let transformed = |part| {
            let mut values = vec![Complex::chance(0.0); size];
            for &(credits, chance) in small(part) {
                let place = (credits / unit) as usize;
                values[place].re += chance * damping(place);
            }
            fourier.process(&mut values);
            values
        };
        let parts: Vec<Vec<Complex>> = (0..self.parts.len()).map(transformed).collect();
        let (mut round, mut games) = (vec![Complex::chance(0.0); size], Vec::new());
        for point in 0..=size / 2 {
            // Chances are real, so the points pair up. Stored backwards, a second transform inverts the first.
            let value = self.series(|part| parts[part][point], &mut games);
            round[point] = value.conj();
            round[(size - point) % size] = value;
        }
        fourier.process(&mut round);
        for (place, value) in round[..places].iter().enumerate() {
            bands[band_of(place as u64 * unit, self.bet)] += value.re / size as f64 / damping(place);
        }
        bands[bands.len() - 1] = 1.0 - bands.iter().sum::<f64>();
        // What is left of rounding would otherwise pass for a chance.
        Some(bands.map(|chance| if chance < 1e-9 { 0.0 } else { chance }))
    }
}
