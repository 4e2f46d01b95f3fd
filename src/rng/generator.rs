//! The generator itself, which does no I/O.

use std::convert::Infallible;
use std::fmt;

use rand_chacha::ChaCha20Rng;
use rand_core::{Rng, SeedableRng, TryCryptoRng, TryRng};
use sha2::{Digest, Sha256};

/// ChaCha20. It cannot be cloned, stored or printed, so its state stays in one place.
pub struct Generator {
    stream: ChaCha20Rng,
    repeatable: bool,
}

impl Generator {
    pub fn from_seed(seed: [u8; 32]) -> Self {
        Self { stream: ChaCha20Rng::from_seed(seed), repeatable: false }
    }

    /// For demo mode: the stream depends on `seed` alone, and not on when it is drawn from.
    pub fn repeatable(seed: u64) -> Self {
        Self { stream: ChaCha20Rng::seed_from_u64(seed), repeatable: true }
    }

    /// Mixes fresh entropy into the old state, so that a poor seed cannot weaken it.
    pub fn reseed(&mut self, seed: &[u8; 32]) {
        if !self.repeatable {
            let key = Sha256::new().chain_update(self.next_key()).chain_update(seed).finalize();
            self.stream = ChaCha20Rng::from_seed(key.into());
        }
    }

    /// Keeps the generator running between games. It moves to a new key, from which earlier
    /// output cannot be worked out.
    pub fn cycle(&mut self) {
        if !self.repeatable {
            self.stream = ChaCha20Rng::from_seed(self.next_key());
        }
    }

    fn next_key(&mut self) -> [u8; 32] {
        let mut key = [0; 32];
        self.stream.fill_bytes(&mut key);
        key
    }
}

impl TryRng for Generator {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.stream.try_next_u32()
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.stream.try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.stream.try_fill_bytes(bytes)
    }
}

impl TryCryptoRng for Generator {}

impl fmt::Debug for Generator {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Generator").finish_non_exhaustive()
    }
}
