//! ID-003 frames: `FC LENGTH CODE data CRC`. Codes 40 to 45 differ with the direction.

use crc::{CRC_16_KERMIT, Crc};

use crate::serial::Cut;

const SYNC: u8 = 0xFC;
const CRC: Crc<u16> = Crc::<u16>::new(&CRC_16_KERMIT);

/// The escrow code of note 1 is one more than this.
pub const NOTE_CODES: u8 = 0x60;
pub const TICKET_CODE: u8 = 0x6F;
/// In the first byte of the options: vend valid follows a power cut in mid-stack.
pub const POWER_RECOVERY: u8 = 0x02;
/// The country bytes of the currency table that are known.
pub const COUNTRIES: [(u8, &str); 2] = [(0x01, "USD"), (0x08, "CAD")];

pub mod command {
    pub const POLL: u8 = 0x11;
    pub const RESET: u8 = 0x40;
    pub const STACK: u8 = 0x41;
    pub const RETURN: u8 = 0x43;
    pub const ACK: u8 = 0x50;
    pub const VERSION: u8 = 0x88;
    pub const CURRENCY_TABLE: u8 = 0x8A;
    pub const DENOMINATIONS: u8 = 0xC0;
    pub const SECURITY: u8 = 0xC1;
    pub const INHIBIT: u8 = 0xC3;
    pub const DIRECTION: u8 = 0xC4;
    pub const OPTIONS: u8 = 0xC5;
    pub const BARCODE: u8 = 0xC6;
    pub const BARCODE_INHIBIT: u8 = 0xC7;
}

pub mod status {
    pub const IDLE: u8 = 0x11;
    pub const ACCEPTING: u8 = 0x12;
    pub const ESCROW: u8 = 0x13;
    pub const STACKING: u8 = 0x14;
    pub const VEND_VALID: u8 = 0x15;
    pub const STACKED: u8 = 0x16;
    pub const REJECTING: u8 = 0x17;
    pub const RETURNING: u8 = 0x18;
    pub const HOLDING: u8 = 0x19;
    pub const INHIBITED: u8 = 0x1A;
    pub const INITIALISING: u8 = 0x1B;
    pub const POWER_UP: u8 = 0x40;
    pub const POWER_UP_NOTE_IN_HEAD: u8 = 0x41;
    pub const POWER_UP_NOTE_IN_STACKER: u8 = 0x42;
    pub const STACKER_FULL: u8 = 0x43;
    pub const STACKER_OPEN: u8 = 0x44;
    pub const HEAD_JAM: u8 = 0x45;
    pub const STACKER_JAM: u8 = 0x46;
    pub const CHEATED: u8 = 0x48;
    pub const FAILURE: u8 = 0x49;
    pub const INVALID_COMMAND: u8 = 0x4B;
    pub const ACK: u8 = 0x50;
}

pub fn build(code: u8, data: &[u8]) -> Vec<u8> {
    let mut frame = [&[SYNC, data.len() as u8 + 5, code], data].concat();
    frame.extend(CRC.checksum(&frame).to_le_bytes());
    frame
}

pub fn cut(bytes: &[u8]) -> Cut {
    match *bytes {
        [SYNC] => Cut::More,
        [SYNC, length @ 5..=255, ..] => Cut::checked(bytes, length.into(), |frame| CRC.checksum(frame) == 0),
        _ => Cut::Noise,
    }
}

/// The code and data of a frame that [`cut`] has passed.
pub fn open(frame: &[u8]) -> (u8, &[u8]) {
    (frame[2], &frame[3..frame.len() - 2])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::serial::hex;

    #[test]
    fn frames_match_the_worked_examples() {
        let ticket = "FC 18 13 6F 30 30 35 36 37 31 34 30 38 35 34 37 39 37 37 33 32 37 A7 96";
        for (code, data, text) in [
            (command::POLL, &[][..], "FC 05 11 27 56"),
            (command::RESET, &[], "FC 05 40 2B 15"),
            (status::ESCROW, &[NOTE_CODES + 3], "FC 06 13 63 A2 D8"),
            (command::STACK, &[], "FC 05 41 A2 04"),
            (command::RETURN, &[], "FC 05 43 B0 27"),
            (status::VEND_VALID, &[], "FC 05 15 03 10"),
            (command::ACK, &[], "FC 05 50 AA 05"),
            (command::INHIBIT, &[1], "FC 06 C3 01 8D C7"),
            (command::BARCODE, &[1, 18], "FC 07 C6 01 12 BF 49"),
            (status::ESCROW, b"\x6F005671408547977327", ticket),
        ] {
            let frame = hex(text);
            assert_eq!(build(code, data), frame);
            assert_eq!((cut(&frame), open(&frame)), (Cut::Frame(frame.len()), (code, data)));
        }
    }
}
