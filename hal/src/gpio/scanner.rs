//! Carries edges from the chip to the board, and levels back.

use std::io;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::board::Board;
use super::chip::{Chip, Level, Lines};
use crate::fault::{Fault, FaultKind};
use crate::threads::lock;

const RECLAIM_AFTER: Duration = Duration::from_millis(500);
/// Time for a pull to charge a long wire, before the first reading.
const PULL_TIME: Duration = Duration::from_millis(2);
/// A line that oscillates must not keep the coils and the other pins waiting.
const EDGES_A_TURN: usize = 1024;

/// Does all of a [`super::Gpio`]'s I/O. Dropping it leaves every output at its safe level.
pub struct Scanner {
    chip: Box<dyn Chip>,
    /// Never locked across a system call, so a stuck chip cannot stall a frame.
    board: Arc<Mutex<Board>>,
    lines: Option<Box<dyn Lines>>,
    written: Vec<(u8, Level)>,
    reclaim_at: Duration,
}

impl Scanner {
    pub(super) fn new(chip: Box<dyn Chip>, board: Arc<Mutex<Board>>) -> Self {
        Self { chip, board, lines: None, written: Vec::new(), reclaim_at: Duration::ZERO }
    }

    /// Waits at most about `wait` for an edge, then brings the board and the pins up to date.
    pub fn turn(&mut self, wait: Duration) {
        let result = match self.lines {
            Some(_) => self.scan(wait),
            None if self.chip.now() >= self.reclaim_at => self.claim(),
            None => return thread::sleep(wait),
        };
        if let Err(error) = result {
            self.let_go(&error.to_string());
        }
    }

    fn claim(&mut self) -> io::Result<()> {
        let inputs: Vec<_> = lock(&self.board).inputs().iter().map(|it| (it.signal.pin, it.pull)).collect();
        self.written = lock(&self.board).safe_outputs();
        let mut lines = self.chip.claim(&inputs, &self.written)?;
        thread::sleep(PULL_TIME);
        let levels = inputs.iter().map(|&(pin, _)| lines.read(pin)).collect::<io::Result<Vec<_>>>()?;
        let now = self.chip.now();
        lock(&self.board).found(&levels, now);
        self.lines = Some(lines);
        Ok(())
    }

    fn scan(&mut self, wait: Duration) -> io::Result<()> {
        let Some(lines) = &mut self.lines else { return Ok(()) };
        let mut heard_until = Duration::ZERO;
        for count in 0..EDGES_A_TURN {
            let now = self.chip.now();
            match lines.next_edge(if count == 0 { wait } else { Duration::ZERO }) {
                Ok(Some(edge)) => {
                    heard_until = edge.at;
                    lock(&self.board).edge(edge);
                }
                Ok(None) => {
                    heard_until = now;
                    break;
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
                Err(error) => return Err(error),
            }
        }
        lock(&self.board).advance(heard_until);
        let wanted = lock(&self.board).outputs();
        for (&(pin, level), _) in
            wanted.iter().zip(&self.written).filter(|(wanted, written)| wanted != written)
        {
            lines.write(pin, level)?;
        }
        self.written = wanted;
        Ok(())
    }

    fn let_go(&mut self, why: &str) {
        if let Some(mut lines) = self.lines.take() {
            let safe = lock(&self.board).safe_outputs();
            for (pin, level) in safe {
                // One pin that fails must not leave the others live.
                lines.write(pin, level).ok();
            }
        }
        self.reclaim_at = self.chip.now() + RECLAIM_AFTER;
        lock(&self.board).lost(Fault::new(FaultKind::Offline, why));
    }
}

impl Drop for Scanner {
    fn drop(&mut self) {
        self.let_go("the GPIO driver has stopped");
    }
}
