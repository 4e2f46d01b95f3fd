//! Every choice that the simulator makes comes from here.

use std::time::Duration;

use rand_chacha::ChaCha8Rng;
use rand_core::{Rng, SeedableRng};

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.seed() % bound as u64) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> T {
        let mut items = Vec::from_iter(items);
        items.swap_remove(self.below(items.len()))
    }

    /// Even on a log scale, so that short and long times are both common.
    pub fn time(&mut self, least_ms: u64, most_ms: u64) -> Duration {
        let share = self.below(10_000) as f64 / 10_000.0;
        Duration::from_millis((least_ms as f64 * (most_ms as f64 / least_ms as f64).powf(share)) as u64)
    }
}
