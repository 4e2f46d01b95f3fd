//! Sorting the bytes that an ESC/POS printer sends, which have no framing.

use crate::fault::FaultKind;
use crate::printer::spool::Condition;

const XON: u8 = 0x11;
const XOFF: u8 = 0x13;
const PROCESS_ID_HEADER: [u8; 2] = [0x37, 0x22];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    /// Answers `DLE EOT`, without saying which one.
    Status(u8),
    /// Answers `GS r 1`.
    Queued(u8),
    ProcessId([u8; 4]),
    Noise(u8),
}

#[derive(Default)]
pub struct Sorter {
    /// The start of a process ID reply.
    block: Vec<u8>,
    /// Bytes still to come of an automatic status block, which look like answers to `GS r`.
    unasked: u8,
}

impl Sorter {
    pub fn sort(&mut self, byte: u8) -> Option<Reply> {
        if matches!(byte, XON | XOFF) {
            return None;
        }
        if self.unasked > 0 && byte & 0x90 == 0 {
            self.unasked -= 1;
            return None;
        }
        self.unasked = 0;
        match (self.block.as_slice(), byte) {
            (&[_, _, a, b, c, d], 0) => {
                self.block.clear();
                return Some(Reply::ProcessId([a, b, c, d]));
            }
            ([_], _) if byte == PROCESS_ID_HEADER[1] => {}
            (block, b' '..=b'~') if (2..6).contains(&block.len()) => {}
            // Anything else ends a block, so a damaged one cannot swallow what follows it.
            _ => {
                self.block.clear();
                if byte & 0x93 == 0x10 {
                    self.unasked = 3;
                    return None;
                }
                if byte != PROCESS_ID_HEADER[0] {
                    return Some(single(byte));
                }
            }
        }
        self.block.push(byte);
        None
    }
}

fn single(byte: u8) -> Reply {
    match (byte & 0x93, byte & 0x9F) {
        (0x12, _) => Reply::Status(byte),
        // Each paper sensor has two bits, which always agree.
        (_, 0x00 | 0x03 | 0x0C | 0x0F) => Reply::Queued(byte),
        _ => Reply::Noise(byte),
    }
}

/// The answers to `DLE EOT` 1 to 4. A question that is not asked leaves a zero.
pub fn condition([printer, cause, error, paper]: [u8; 4]) -> Condition {
    use Condition::{Broken, Paused, Ready};
    let meanings = [
        (error & 0x0C, Broken(FaultKind::Jam, "the paper or the cutter is jammed")),
        (error & 0x20, Broken(FaultKind::Failure, "unrecoverable error; switch it off and on")),
        (cause & 0x04, Paused(FaultKind::CoverOpen, "the cover is open")),
        (cause & 0x20 | paper & 0x60, Paused(FaultKind::PaperOut, "out of paper")),
        (error & 0x40, Paused(FaultKind::Failure, "the head is too hot")),
        (cause & 0x40, Broken(FaultKind::Failure, "it reports an error")),
        (printer & 0x08, Paused(FaultKind::Failure, "it is offline and gives no cause")),
    ];
    meanings.into_iter().find(|(bits, _)| *bits != 0).map_or(Ready, |(_, condition)| condition)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_automatic_status_block_proves_nothing() {
        let mut sorter = Sorter::default();
        let bytes = [0x10, 0, 0, 0, 0x18, 0, XOFF, 0x0F, 0, 0x03];
        let replies: Vec<_> = bytes.into_iter().filter_map(|byte| sorter.sort(byte)).collect();
        assert_eq!(replies, [Reply::Queued(0x03)]);
    }
}
