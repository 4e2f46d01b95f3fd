//! Seeded choices. Tests name seeds that have found faults, so the order of the draws must stay.

// Each test binary uses its own part of this.
#![allow(dead_code)]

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
        self.0.next_u32() as usize % bound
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
        let share = self.below(1000) as f64 / 1000.0;
        Duration::from_millis((least_ms as f64 * (most_ms as f64 / least_ms as f64).powf(share)) as u64)
    }

    /// What a noisy line makes of a burst: one in six is lost, repeated, split, delayed or, if it
    /// may `alter` them, given other bytes.
    pub fn spoil(&mut self, mut burst: Vec<u8>, alter: bool) -> Vec<Vec<u8>> {
        let at = self.below(burst.len());
        match self.below(if alter { 42 } else { 24 }) {
            0 => burst.clear(),
            1 => return vec![burst.clone(), burst],
            2 => return vec![burst[..at].into(), burst[at..].into()],
            3 => return [vec![Vec::new(); self.below(150)], vec![burst]].concat(),
            4 if alter => burst.truncate(at),
            5 if alter => burst[at] ^= 1 << self.below(7),
            6 if alter => burst.insert(at, self.below(256) as u8),
            _ => {}
        }
        vec![burst]
    }
}
