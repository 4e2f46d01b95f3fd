//! A bounded record of a device's traffic, safe to show on a screen.

use std::collections::VecDeque;

const MAX_LINES: usize = 100;
const MAX_BYTES_SHOWN: usize = 40;
/// The most lines in one round of idle polling.
const LONGEST_CYCLE: usize = 8;
/// A run of this many digits may be a ticket number, which is as good as cash.
const SECRET_DIGITS: usize = 8;

#[derive(Default)]
pub struct Transcript {
    lines: VecDeque<String>,
    /// The latest lines, whether or not they were kept.
    recent: VecDeque<String>,
    repeats: u64,
}

impl Transcript {
    pub fn frame(&mut self, arrow: char, frame: &[u8]) {
        let hex = |(byte, secret): (&u8, bool)| if secret { " **".into() } else { format!(" {byte:02X}") };
        let shown: String = frame.iter().zip(secrets(frame)).take(MAX_BYTES_SHOWN).map(hex).collect();
        let rest = if frame.len() > MAX_BYTES_SHOWN { " ..." } else { "" };
        self.push(format!("{arrow}{shown}{rest}"));
    }

    pub fn remark(&mut self, text: &str) {
        let secret = secrets(text.as_bytes());
        self.push(text.char_indices().map(|(at, letter)| if secret[at] { '*' } else { letter }).collect());
    }

    pub fn lines(&self) -> Vec<String> {
        self.lines.iter().cloned().chain(self.repeats_line()).collect()
    }

    /// Once polling settles into a cycle it is only counted, so the last note stays in view.
    fn push(&mut self, line: String) {
        self.recent.push_front(line.clone());
        self.recent.truncate(2 * LONGEST_CYCLE);
        let recent = &self.recent;
        if (1..=recent.len() / 2).any(|cycle| (0..cycle).all(|at| recent[at] == recent[at + cycle])) {
            self.repeats += 1;
            return;
        }
        self.lines.extend(self.repeats_line());
        self.repeats = 0;
        self.lines.push_back(line);
        self.lines.drain(..self.lines.len().saturating_sub(MAX_LINES));
    }

    fn repeats_line(&self) -> Option<String> {
        (self.repeats > 0).then(|| format!("({} more of the same)", self.repeats))
    }
}

/// Marks the digits of each long number, which may be grouped with dashes or spaces.
fn secrets(bytes: &[u8]) -> Vec<bool> {
    let in_number = |byte: &u8| byte.is_ascii_digit() || b"- ".contains(byte);
    let runs = bytes.chunk_by(|a, b| in_number(a) && in_number(b));
    runs.flat_map(|run| {
        let long = run.iter().filter(|byte| byte.is_ascii_digit()).count() >= SECRET_DIGITS;
        run.iter().map(move |byte| long && byte.is_ascii_digit())
    })
    .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticket_numbers_are_masked_in_hex_and_in_words() {
        let mut transcript = Transcript::default();
        transcript.frame('<', b"\xFC\x13005671408547977327\xA7");
        transcript.remark("ticket 00-5671-4085-4797-7327 for 500");
        let hex = format!("< FC 13{} A7", " **".repeat(18));
        assert_eq!(transcript.lines(), [hex.as_str(), "ticket **-****-****-****-**** for 500"]);
    }

    #[test]
    fn idle_polls_do_not_push_out_what_came_before() {
        let mut transcript = Transcript::default();
        transcript.remark("jam");
        for poll in 0..10_000 {
            transcript.frame('>', &[(poll % 2) as u8]);
            transcript.frame('<', &[(poll % 2) as u8]);
        }
        transcript.remark("healthy");
        let lines = transcript.lines();
        assert_eq!(lines[0], "jam");
        assert_eq!(lines[8..], ["(19993 more of the same)", "healthy"]);
    }

    #[test]
    fn lines_are_bounded_in_number_and_length() {
        let mut transcript = Transcript::default();
        for byte in 0..=255 {
            transcript.frame('<', &[byte; 500]);
        }
        assert_eq!(transcript.lines().len(), MAX_LINES);
        assert_eq!(transcript.lines()[99], format!("<{} ...", " FF".repeat(MAX_BYTES_SHOWN)));
    }
}
