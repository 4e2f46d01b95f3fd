//! Devices that exist only in memory, and react as real ones would.
//!
//! Each mock is a handle: its clones are the same device. The host owns one clone behind the
//! device's trait, and a test or the bench panel works the device through another.

mod acceptor;
mod chip;
mod entropy;
mod meters;
mod panel;
mod printer;
mod storage;

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

pub use acceptor::MockAcceptor;
pub use chip::MockChip;
pub use entropy::MockEntropy;
pub use meters::MockMeters;
pub use panel::MockPanel;
pub use printer::MockPrinter;
pub use storage::{MockStorage, StorageFault, Tear};

use crate::fault::{Fault, FaultKind};

/// How many documents or tickets a mock remembers.
const REMEMBERED: usize = 1000;
/// How often a blocked call looks to see whether its stall is over.
const STALL_POLL: Duration = Duration::from_millis(1);

#[derive(Default)]
struct Shared<T>(Arc<Mutex<T>>);

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> Shared<T> {
    fn lock(&self) -> MutexGuard<'_, T> {
        crate::threads::lock(&self.0)
    }
}

/// What is wrong with a device, and whether the host has heard.
#[derive(Default)]
struct Condition {
    fault: Option<FaultKind>,
    stalled: bool,
    told: bool,
}

impl Condition {
    fn set_fault(&mut self, fault: Option<FaultKind>) {
        self.told &= self.fault == fault;
        self.fault = fault;
    }

    fn working(&self) -> bool {
        self.fault.is_none() && !self.stalled
    }

    fn has_news(&self) -> bool {
        !self.told && !self.stalled
    }

    /// The health to report, once for each change.
    fn news(&mut self) -> Option<Option<Fault>> {
        self.has_news().then(|| {
            self.told = true;
            self.fault.map(|kind| Fault::new(kind, "simulated fault"))
        })
    }
}

/// How long a motor has run. It starts at the first poll, as commands carry no time.
#[derive(Default)]
struct Motor {
    run: Duration,
    last_poll: Option<Duration>,
}

impl Motor {
    fn advance(&mut self, now: Duration, powered: bool) -> Duration {
        if let (Some(last), true) = (self.last_poll, powered) {
            self.run += now.saturating_sub(last);
        }
        self.last_poll = powered.then_some(now);
        self.run
    }
}
