//! A game's actual return against its theoretical one. Ratios are in millionths.

use serde::{Deserialize, Serialize};

use super::{Money, Odds};

/// Under this many games, one large win says nothing.
const FEWEST_TO_JUDGE: u64 = 10_000;
const FAR_DEVIATIONS: u64 = 6;

/// Exactly, as "94.00%" or "90.025%".
pub fn percent(millionths: u64) -> String {
    let finer = format!("{:02}", millionths % 100);
    format!("{}.{:02}{}%", millionths / 10_000, millionths / 100 % 100, finer.trim_end_matches('0'))
}

/// To two places, for a figure that luck has a hand in.
pub fn rough_percent(millionths: u64) -> String {
    percent(millionths.saturating_add(50) / 100 * 100)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReturnPoint {
    pub games: u64,
    pub actual: u64,
    pub expected: u64,
    /// The standard deviation of `actual` after this many games.
    pub deviation: u64,
}

impl ReturnPoint {
    /// Where 95% of honest cabinets lie, by the normal approximation.
    pub fn band(&self) -> (u64, u64) {
        let reach = self.deviation.saturating_mul(196) / 100;
        (self.expected.saturating_sub(reach), self.expected.saturating_add(reach))
    }
}

/// Sums over settled rounds, each at the odds of its own bet and terms.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Returns {
    games: u64,
    staked: u128,
    won: u128,
    /// Stakes times their return in millionths.
    expected: u128,
    /// Squares of stakes times their deviation in thousandths.
    variance: u128,
    /// Taken each time the games grow by a twentieth, so that there are only ever a few hundred.
    past: Vec<ReturnPoint>,
}

impl Returns {
    pub(super) fn add(&mut self, stake: Money, paid: Money, odds: Odds) {
        let stake = u128::from(stake.0);
        self.games = self.games.saturating_add(1);
        self.staked += stake;
        self.won += u128::from(paid.0);
        self.expected = self.expected.saturating_add(stake * u128::from(odds.rtp));
        self.variance =
            self.variance.saturating_add((stake * u128::from(odds.std_dev / 1000)).saturating_pow(2));
        if self.past.last().is_none_or(|last| self.games > last.games.saturating_add(last.games / 20)) {
            self.past.push(self.now());
        }
    }

    pub fn now(&self) -> ReturnPoint {
        let share = |millionths: u128| (millionths / self.staked.max(1)).try_into().unwrap_or(u64::MAX);
        ReturnPoint {
            games: self.games,
            actual: share(self.won * 1_000_000),
            expected: share(self.expected),
            deviation: share(self.variance.isqrt() * 1000),
        }
    }

    /// Oldest first, ending with the present.
    pub fn points(&self) -> impl Iterator<Item = ReturnPoint> {
        self.past.iter().copied().filter(|point| point.games < self.games).chain([self.now()])
    }

    /// An alert for the operator, and never a tilt: honest luck can do it.
    pub fn far_astray(&self) -> bool {
        let now = self.now();
        now.games >= FEWEST_TO_JUDGE
            && now.actual.abs_diff(now.expected) > now.deviation.saturating_mul(FAR_DEVIATIONS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A fair coin that pays double has a return of 1 and a deviation of 1.
    fn coin(games: u64, wins: impl Fn(u64) -> bool) -> Returns {
        let odds = Odds { bet: 10, rtp: 1_000_000, hit_frequency: 500_000, std_dev: 1_000_000 };
        let mut returns = Returns::default();
        (0..games).for_each(|game| returns.add(Money(10), Money(if wins(game) { 20 } else { 0 }), odds));
        returns
    }

    #[test]
    fn the_band_narrows_with_the_root_of_the_games() {
        let returns = coin(10_000, |game| game % 2 == 0);
        assert_eq!(returns.now().band(), (980_400, 1_019_600));
        assert!(!returns.far_astray());
        assert!(returns.points().count() < 200);
    }

    #[test]
    fn only_a_long_and_wide_miss_is_an_alert() {
        assert!(coin(10_000, |game| game % 100 < 54).far_astray());
        assert!(!coin(10_000, |game| game % 100 < 52).far_astray());
        assert!(!coin(100, |_| true).far_astray());
    }
}
