//! Finds frames by length and checksum, wherever the reads happen to end.

use std::time::Duration;

/// What stands at the start of some bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    /// The start of a frame, or too little to tell. Only for less than the longest frame.
    More,
    /// No good frame starts here.
    Noise,
    /// A good frame of this length.
    Frame(usize),
}

impl Cut {
    /// Judges a frame that claims `length` bytes, once they have all come.
    pub fn checked(bytes: &[u8], length: usize, good: impl FnOnce(&[u8]) -> bool) -> Self {
        match bytes.get(..length).map(good) {
            None => Self::More,
            Some(true) => Self::Frame(length),
            Some(false) => Self::Noise,
        }
    }
}

#[derive(Default)]
pub struct Framer {
    buffer: Vec<u8>,
    heard_at: Duration,
}

impl Framer {
    /// Well above the 16 ms for which USB adapters hold bytes back.
    const GAP: Duration = Duration::from_millis(100);
    /// A length byte's worth of data, all of it escaped.
    const LONGEST_FRAME: usize = 520;

    /// The frames that `bytes` complete, with `None` for each stretch of noise.
    pub fn feed(&mut self, bytes: &[u8], now: Duration, cut: impl Fn(&[u8]) -> Cut) -> Vec<Option<Vec<u8>>> {
        let mut found = Vec::new();
        if bytes.is_empty() {
            return found;
        }
        if now > self.heard_at + Self::GAP && !self.buffer.is_empty() {
            self.buffer.clear();
            found.push(None);
        }
        self.heard_at = now;
        self.buffer.extend_from_slice(bytes);
        let mut rest = &self.buffer[..];
        while !rest.is_empty() {
            match cut(rest) {
                Cut::More => break,
                Cut::Noise => {
                    found.extend((found.last() != Some(&None)).then_some(None));
                    rest = &rest[1..];
                }
                Cut::Frame(length) => {
                    found.push(Some(rest[..length].to_vec()));
                    rest = &rest[length..];
                }
            }
        }
        debug_assert!(rest.len() < Self::LONGEST_FRAME);
        self.buffer = rest.to_vec();
        found
    }
}

/// Reads bytes as the manuals print them.
#[cfg(test)]
pub fn hex(text: &str) -> Vec<u8> {
    text.split_whitespace().map(|pair| u8::from_str_radix(pair, 16).unwrap()).collect()
}
