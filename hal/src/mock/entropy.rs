//! A hardware random number generator.

use std::thread;

use rand_chacha::ChaCha8Rng;
use rand_core::{Rng, SeedableRng};

use super::{STALL_POLL, Shared};
use crate::entropy::{Entropy, EntropyError};

/// Gives bytes that pass the health tests but are the same in every run: it adds no secrecy.
#[derive(Clone, Default)]
pub struct MockEntropy(Shared<Device>);

#[derive(Default)]
struct Device {
    reads: u64,
    stuck: bool,
    short: bool,
    failing: bool,
    stalled: bool,
}

impl MockEntropy {
    /// Reads succeed, but every byte is the same. Only a health test can tell.
    pub fn set_stuck(&self, stuck: bool) {
        self.0.lock().stuck = stuck;
    }

    /// Reads end half way.
    pub fn set_short(&self, short: bool) {
        self.0.lock().short = short;
    }

    pub fn set_failing(&self, failing: bool) {
        self.0.lock().failing = failing;
    }

    /// Reads block, as in a driver that ignores time-outs.
    pub fn set_stalled(&self, stalled: bool) {
        self.0.lock().stalled = stalled;
    }
}

impl Entropy for MockEntropy {
    fn read(&mut self, bytes: &mut [u8]) -> Result<(), EntropyError> {
        while self.0.lock().stalled {
            thread::sleep(STALL_POLL);
        }
        let mut device = self.0.lock();
        device.reads += 1;
        let name = || "mock generator".to_owned();
        if device.failing {
            return Err(EntropyError::Unreadable { device: name(), cause: "simulated fault".into() });
        }
        if device.short {
            return Err(EntropyError::Short { device: name(), got: bytes.len() / 2, wanted: bytes.len() });
        }
        if device.stuck {
            bytes.fill(0xff);
        } else {
            ChaCha8Rng::seed_from_u64(device.reads).fill_bytes(bytes);
        }
        Ok(())
    }
}
