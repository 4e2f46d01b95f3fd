//! Reads and writes that never wait long, for both ends of a line.

use std::io::{self, ErrorKind, Read, Write};
use std::time::Duration;

use serialport::{SerialPort, TTYPort};

/// A terminal that reports room to write has at least this much.
const WRITE_BYTES: usize = 128;
/// Several tickets' worth. More than this unsent means that the other end has stopped reading.
const MAX_UNSENT_BYTES: usize = 1 << 20;

pub struct Wire {
    tty: TTYPort,
    unsent: Vec<u8>,
}

impl Wire {
    pub fn new(tty: TTYPort) -> Self {
        Self { tty, unsent: Vec::new() }
    }

    /// Writes what the line will take, then returns what arrives within `wait`.
    pub fn transfer(&mut self, bytes: Vec<u8>, wait: Duration) -> io::Result<Vec<u8>> {
        self.unsent.extend(bytes);
        self.tty.set_timeout(Duration::ZERO)?;
        while !self.unsent.is_empty() {
            match patiently(self.tty.write(&self.unsent[..self.unsent.len().min(WRITE_BYTES)]))? {
                Some(count @ 1..) => drop(self.unsent.drain(..count)),
                _ => break,
            }
        }
        if self.unsent.len() > MAX_UNSENT_BYTES {
            self.unsent.clear();
            return Err(io::Error::other("the other end takes no data"));
        }
        let mut buffer = [0; 512];
        self.tty.set_timeout(wait)?;
        match patiently(self.tty.read(&mut buffer))? {
            Some(0) => Err(ErrorKind::UnexpectedEof.into()),
            count => Ok(buffer[..count.unwrap_or(0)].to_vec()),
        }
    }
}

/// Silence and signals are not failures.
fn patiently(result: io::Result<usize>) -> io::Result<Option<usize>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::Interrupted) => Ok(None),
        other => other.map(Some),
    }
}
