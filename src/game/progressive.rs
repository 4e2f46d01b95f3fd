//! Progressive pools, exact to a millionth of a minor unit.

use serde::{Deserialize, Serialize};

/// Parts to a minor unit, and to a whole stake in a contribution rate.
pub(crate) const PARTS: u64 = 1_000_000;

/// One level. Amounts are credits, as the top bet would win them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progressive {
    pub name: String,
    /// What the pool starts from, and returns to.
    pub seed: u64,
    /// Millionths of each stake that go to the pool.
    pub rate_ppm: u64,
    /// Contributions above it wait in the overflow until the level is won.
    pub ceiling: u64,
}

/// Whole minor units, and millionths of one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fine(pub u64, pub u32);

impl Fine {
    fn new(parts: u128) -> Self {
        let whole = u64::try_from(parts / u128::from(PARTS)).unwrap_or(u64::MAX);
        Self(whole, (parts % u128::from(PARTS)) as u32)
    }

    fn parts(self) -> u128 {
        u128::from(self.0) * u128::from(PARTS) + u128::from(self.1)
    }

    fn add(&mut self, parts: u128) {
        *self = Self::new(self.parts() + parts);
    }
}

/// A level's money and meters, in minor units. The journal stores it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pool {
    /// What the top bet would win.
    pub value: Fine,
    pub overflow: Fine,
    /// All that stakes have added.
    pub contributed: Fine,
    /// All that the house has added, at the start and after each win.
    pub seeded: Fine,
    /// The stakes that have played for it.
    pub wagered: u64,
    pub hits: u64,
    pub paid: u64,
}

impl Pool {
    /// Whether contributions and seeds equal what was paid and what is held.
    pub fn balanced(&self) -> bool {
        self.contributed.parts() + self.seeded.parts()
            == Fine(self.paid, 0).parts() + self.value.parts() + self.overflow.parts()
    }
}

fn parts(credits: u64, denomination: u64) -> u128 {
    Fine(credits.saturating_mul(denomination), 0).parts()
}

impl Progressive {
    pub fn title(&self) -> String {
        format!("{} jackpot", self.name)
    }

    pub fn rate_percent(&self) -> f64 {
        self.rate_ppm as f64 / (PARTS / 100) as f64
    }

    pub fn open(&self, denomination: u64) -> Pool {
        let seed = Fine::new(parts(self.seed, denomination));
        Pool { value: seed, seeded: seed, ..Pool::default() }
    }

    pub fn contribute(&self, pool: &mut Pool, stake_minor: u64, denomination: u64) {
        let share = u128::from(stake_minor) * u128::from(self.rate_ppm);
        pool.wagered = pool.wagered.saturating_add(stake_minor);
        pool.contributed.add(share);
        self.hold(pool, pool.value.parts() + share, denomination);
    }

    /// The minor units that this bet would win: its fraction of the pool.
    pub fn shown(&self, pool: &Pool, bet: u64, top_bet: u64) -> u64 {
        Fine::new(pool.value.parts() * u128::from(bet.min(top_bet)) / u128::from(top_bet)).0
    }

    /// Pays what is [shown](Self::shown). The same fraction of the seed goes back in, so the level
    /// costs the house the same share of every bet.
    pub fn award(&self, pool: &mut Pool, bet: u64, top_bet: u64, denomination: u64) -> u64 {
        let won = self.shown(pool, bet, top_bet);
        let seed = (parts(self.seed, denomination) * u128::from(bet.min(top_bet))).div_ceil(top_bet.into());
        pool.hits += 1;
        pool.paid = pool.paid.saturating_add(won);
        pool.seeded.add(seed);
        self.hold(pool, pool.value.parts() - Fine(won, 0).parts() + seed, denomination);
        won
    }

    /// Divides `value` and the overflow at the ceiling. A ceiling lowered since takes nothing off the meter.
    fn hold(&self, pool: &mut Pool, value: u128, denomination: u64) {
        let held = value + pool.overflow.parts();
        let value = held.min(parts(self.ceiling, denomination).max(value.min(pool.value.parts())));
        (pool.value, pool.overflow) = (Fine::new(value), Fine::new(held - value));
    }
}
