//! The mocks, storage and entropy.

mod acceptor;
mod devices;
mod entropy;
mod storage;

use std::time::Duration;

/// Virtual time.
#[derive(Default)]
struct Clock(Duration);

impl Clock {
    /// Everything that `poll` says in the next `millis`.
    fn run<T>(&mut self, millis: u64, mut poll: impl FnMut(Duration) -> Option<T>) -> Vec<T> {
        let mut events = Vec::new();
        for _ in 0..millis / 10 {
            self.0 += Duration::from_millis(10);
            events.extend(std::iter::from_fn(|| poll(self.0)));
        }
        events
    }
}
