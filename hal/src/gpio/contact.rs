//! Debouncing by the edges' own time stamps.

use std::time::Duration;

/// A change that has outlasted the bounce.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    pub on: bool,
    pub at: Duration,
}

pub struct Contact {
    bounce: Duration,
    latest: Change,
    settled: bool,
}

impl Contact {
    pub fn new(bounce: Duration, start: Change) -> Self {
        Self { bounce, latest: start, settled: start.on }
    }

    /// Takes an edge, and returns the change that had settled before it.
    pub fn edge(&mut self, edge: Change) -> Option<Change> {
        let settled = self.settle(edge.at);
        // Two like edges in a row had one between them that was too brief to see.
        if edge.on != self.latest.on {
            self.latest = edge;
        }
        settled
    }

    pub fn settle(&mut self, now: Duration) -> Option<Change> {
        (self.latest.on != self.settled && now >= self.latest.at + self.bounce).then(|| {
            self.settled = self.latest.on;
            self.latest
        })
    }
}
