//! The 29-byte status of a TCL printer.

use crate::fault::FaultKind;
use crate::printer::spool::Condition;

/// `v` is a letter of the version, `f` a flag byte and `t` the last template. A flag byte can be
/// `|` or `^`, so fields are found by their place.
const SHAPE: &[u8; 29] = b"*S|0|vvvvvvvvv|f|f|f|f|f|Pt|*";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    pub version: [u8; 9],
    flags: [u8; 5],
    /// A space after a power cut, and until the first ticket is finished.
    pub template: u8,
}

/// Holds at most the start of one status.
#[derive(Default)]
pub struct Reader(Vec<u8>);

pub enum Read {
    Nothing,
    /// What looked like the start of a status was not one.
    Broken,
    Whole(Status, Vec<u8>),
}

impl Reader {
    pub fn push(&mut self, byte: u8) -> Read {
        self.0.push(byte);
        let junk = (0..self.0.len()).take_while(|&start| !fits(&self.0[start..])).count();
        self.0.drain(..junk);
        if self.0.len() < SHAPE.len() {
            return if junk > 1 { Read::Broken } else { Read::Nothing };
        }
        let frame = std::mem::take(&mut self.0);
        let version = std::array::from_fn(|at| frame[5 + at]);
        let flags = std::array::from_fn(|at| frame[15 + 2 * at]);
        Read::Whole(Status { version, flags, template: frame[26] }, frame)
    }
}

fn fits(start: &[u8]) -> bool {
    start.iter().zip(SHAPE).all(|(&byte, &shape)| match shape {
        b'v' | b't' => (b' '..=b'~').contains(&byte),
        b'f' => byte & 0xC0 == 0x40,
        _ => byte == shape,
    })
}

impl Status {
    fn any(&self, flag: usize, bits: u8) -> bool {
        self.flags[flag - 1] & bits != 0
    }

    pub fn busy(&self) -> bool {
        self.any(1, 0x20)
    }

    /// The barcode is on the paper. It is also set while idle.
    pub fn validated(&self) -> bool {
        self.any(5, 0x20)
    }

    pub fn was_reset(&self) -> bool {
        self.any(5, 0x01)
    }

    pub fn open(&self) -> bool {
        self.any(1, 0x08) || self.any(5, 0x04)
    }

    pub fn jammed(&self) -> bool {
        self.any(4, 0x06)
    }

    /// It could not make sense of something that it was sent, and says so until told to forget it.
    pub fn refused_data(&self) -> bool {
        self.any(2, 0x1F) || self.any(3, 0x20)
    }

    pub fn condition(&self) -> Condition {
        use Condition::{Broken, Paused, Ready};
        let meanings = [
            (self.jammed(), Broken(FaultKind::Jam, "the paper is jammed; open the printer and clear it")),
            (self.open(), Paused(FaultKind::CoverOpen, "the platen or the drawer is open")),
            (self.any(1, 0x04), Paused(FaultKind::PaperOut, "out of paper")),
            (self.any(1, 0x02), Broken(FaultKind::Failure, "the head is faulty")),
            (self.any(1, 0x01), Broken(FaultKind::Failure, "the supply voltage is wrong")),
            (self.any(3, 0x14), Broken(FaultKind::Failure, "its templates or flash memory are damaged")),
            (self.any(3, 0x01), Broken(FaultKind::Jam, "no index mark; reload the tickets")),
            (self.refused_data(), Broken(FaultKind::Failure, "it refused a command, a template or a field")),
            (self.any(2, 0x20), Paused(FaultKind::Failure, "the head is too hot")),
            (self.any(3, 0x02), Paused(FaultKind::Failure, "it is offline and gives no cause")),
            (self.any(1, 0x10), Broken(FaultKind::Failure, "it reports an error")),
        ];
        meanings.into_iter().find(|(stands, _)| *stands).map_or(Ready, |(_, condition)| condition)
    }
}
