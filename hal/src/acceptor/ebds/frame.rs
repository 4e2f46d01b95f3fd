//! EBDS frames: `02 LENGTH CONTROL data 03 XOR`. The control byte is a type and a toggle bit.

use crate::serial::Cut;

const STX: u8 = 0x02;
const ETX: u8 = 0x03;

pub const POLL: u8 = 0x10;
pub const REPLY: u8 = 0x20;
pub const EXTENDED: u8 = 0x70;
pub const BARCODE_SUBTYPE: u8 = 0x01;
pub const NOTE_SUBTYPE: u8 = 0x02;

/// The bits of a poll's three bytes, first byte lowest.
pub mod order {
    pub const ALL_NOTES: u32 = 0x7F;
    pub const ANY_WAY_UP: u32 = 0x0C << 8;
    pub const ESCROW_MODE: u32 = 0x10 << 8;
    pub const STACK: u32 = 0x20 << 8;
    pub const RETURN: u32 = 0x40 << 8;
    pub const BARCODES: u32 = 0x02 << 16;
    pub const EXTENDED_NOTES: u32 = 0x10 << 16;
}

/// The bits of a reply's first three bytes, first byte lowest.
pub mod state {
    pub const IDLE: u32 = 0x01;
    pub const ACCEPTING: u32 = 0x02;
    pub const ESCROW: u32 = 0x04;
    pub const STACKING: u32 = 0x08;
    pub const STACKED: u32 = 0x10;
    pub const RETURNING: u32 = 0x20;
    pub const RETURNED: u32 = 0x40;
    pub const CHEATED: u32 = 0x01 << 8;
    pub const REJECTED: u32 = 0x02 << 8;
    pub const JAMMED: u32 = 0x04 << 8;
    pub const FULL: u32 = 0x08 << 8;
    pub const CASSETTE: u32 = 0x10 << 8;
    pub const POWER_UP: u32 = 0x01 << 16;
    pub const FAILURE: u32 = 0x04 << 16;
    /// Where the three bits of the note's number start.
    pub const NOTE_SHIFT: u32 = 19;
    pub const PATH_OPEN: u32 = 0x40 << 16;
}

pub fn build(kind: u8, toggle: bool, data: &[u8]) -> Vec<u8> {
    let body = [&[data.len() as u8 + 5, kind | u8::from(toggle)], data].concat();
    [&[STX], &body[..], &[ETX, xor(&body)]].concat()
}

pub fn cut(bytes: &[u8]) -> Cut {
    match *bytes {
        [STX] => Cut::More,
        [STX, length @ 5..=127, ..] => Cut::checked(bytes, length.into(), |frame| {
            let (body, tail) = frame[1..].split_at(frame.len() - 3);
            tail == [ETX, xor(body)] && body.is_ascii()
        }),
        _ => Cut::Noise,
    }
}

/// The type, toggle and data of a frame that [`cut`] has passed.
pub fn open(frame: &[u8]) -> (u8, bool, &[u8]) {
    (frame[2] & 0x70, frame[2] & 1 == 1, &frame[3..frame.len() - 2])
}

fn xor(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |check, byte| check ^ byte)
}

#[cfg(test)]
mod tests {
    use super::order::*;
    use super::*;
    use crate::serial::hex;

    #[test]
    fn frames_match_the_worked_examples() {
        let poll = ALL_NOTES | ANY_WAY_UP | ESCROW_MODE | BARCODES | EXTENDED_NOTES;
        let idle = state::IDLE | state::CASSETTE;
        let note = 3 << state::NOTE_SHIFT;
        for (kind, toggle, bits, text) in [
            (POLL, false, poll, "02 08 10 7F 1C 12 03 69"),
            (POLL, true, poll | STACK, "02 08 11 7F 3C 12 03 48"),
            (POLL, false, poll | RETURN, "02 08 10 7F 5C 12 03 29"),
            (REPLY, false, idle, "02 0B 20 01 10 00 00 01 01 03 3A"),
            (REPLY, false, state::ESCROW | state::CASSETTE | note, "02 0B 20 04 10 18 00 01 01 03 27"),
            (REPLY, true, idle | state::STACKED | note, "02 0B 21 11 10 18 00 01 01 03 33"),
        ] {
            let rest: &[u8] = if kind == REPLY { &[0, 1, 1] } else { &[] };
            let (frame, data) = (hex(text), [&bits.to_le_bytes()[..3], rest].concat());
            assert_eq!(build(kind, toggle, &data), frame);
            assert_eq!((cut(&frame), open(&frame)), (Cut::Frame(frame.len()), (kind, toggle, &data[..])));
        }
    }
}
