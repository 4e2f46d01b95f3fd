//! SSP frames: `7F SEQUENCE|ADDRESS LENGTH data CRC`, with every later `7F` doubled.

use crc::{CRC_16_CMS, Crc};

use crate::serial::Cut;

const STX: u8 = 0x7F;
pub const SEQUENCE_BIT: u8 = 0x80;
pub const CRC: Crc<u16> = Crc::<u16>::new(&CRC_16_CMS);

pub mod command {
    pub const CHANNEL_MASK: u8 = 0x02;
    pub const SETUP: u8 = 0x05;
    pub const PROTOCOL_VERSION: u8 = 0x06;
    pub const POLL: u8 = 0x07;
    pub const REJECT: u8 = 0x08;
    pub const DISABLE: u8 = 0x09;
    pub const ENABLE: u8 = 0x0A;
    pub const SYNC: u8 = 0x11;
    pub const BARCODE_SETUP: u8 = 0x24;
    pub const BARCODE_INHIBIT: u8 = 0x26;
    pub const BARCODE_DATA: u8 = 0x27;
    pub const GENERATOR: u8 = 0x4A;
    pub const MODULUS: u8 = 0x4B;
    pub const KEY_EXCHANGE: u8 = 0x4C;
    pub const POLL_WITH_ACK: u8 = 0x56;
    pub const EVENT_ACK: u8 = 0x57;
    pub const COUNTERS: u8 = 0x58;
}

pub mod response {
    pub const OK: u8 = 0xF0;
    pub const UNKNOWN_COMMAND: u8 = 0xF2;
    pub const OUT_OF_RANGE: u8 = 0xF4;
    pub const NOT_NOW: u8 = 0xF5;
    pub const KEY_NOT_SET: u8 = 0xFA;
}

pub mod event {
    pub const RESET: u8 = 0xF1;
    pub const READ: u8 = 0xEF;
    pub const CREDIT: u8 = 0xEE;
    pub const REJECTING: u8 = 0xED;
    pub const REJECTED: u8 = 0xEC;
    pub const STACKED: u8 = 0xEB;
    pub const SAFE_JAM: u8 = 0xEA;
    pub const UNSAFE_JAM: u8 = 0xE9;
    pub const DISABLED: u8 = 0xE8;
    pub const STACKER_FULL: u8 = 0xE7;
    pub const FRAUD: u8 = 0xE6;
    pub const TICKET_READ: u8 = 0xE5;
    pub const CASH_BOX_REPLACED: u8 = 0xE4;
    pub const CASH_BOX_REMOVED: u8 = 0xE3;
    pub const CLEARED_TO_BOX: u8 = 0xE2;
    pub const CLEARED_TO_FRONT: u8 = 0xE1;
    pub const PATH_OPEN: u8 = 0xE0;
    pub const TICKET_CREDIT: u8 = 0xD1;
    pub const STACKING: u8 = 0xCC;
    pub const INITIALISING: u8 = 0xB6;
    pub const CHANNELS_OFF: u8 = 0xB5;
    /// These repeat, under poll-with-ack, until they are acknowledged.
    pub const MARKED: [u8; 5] = [CREDIT, TICKET_CREDIT, CLEARED_TO_FRONT, CLEARED_TO_BOX, FRAUD];
}

/// The states in the reply to [`command::BARCODE_DATA`].
pub mod barcode {
    pub const IN_ESCROW: u8 = 1;
    pub const STACKED: u8 = 2;
    pub const REJECTED: u8 = 3;
}

pub fn build(head: u8, data: &[u8]) -> Vec<u8> {
    let mut body = [&[head, data.len() as u8], data].concat();
    body.extend(CRC.checksum(&body).to_le_bytes());
    let stuffed = body.into_iter().flat_map(|byte| std::iter::repeat_n(byte, 1 + usize::from(byte == STX)));
    std::iter::once(STX).chain(stuffed).collect()
}

pub fn cut(bytes: &[u8]) -> Cut {
    unstuff(bytes).0
}

/// The sequence and address byte, and the data, of a frame that [`cut`] has passed.
pub fn open(frame: &[u8]) -> (u8, Vec<u8>) {
    let body = unstuff(frame).1;
    (body[0], body[2..body.len() - 2].to_vec())
}

fn unstuff(bytes: &[u8]) -> (Cut, Vec<u8>) {
    let mut body = Vec::new();
    let [STX, rest @ ..] = bytes else { return (Cut::Noise, body) };
    let mut rest = rest;
    while body.get(1).is_none_or(|length| body.len() < usize::from(*length) + 4) {
        let width = match rest {
            [] | [STX] => return (Cut::More, body),
            [STX, STX, ..] => 2,
            [STX, ..] => return (Cut::Noise, body),
            _ => 1,
        };
        body.push(rest[0]);
        rest = &rest[width..];
    }
    (if ends_in_crc(&body) { Cut::Frame(bytes.len() - rest.len()) } else { Cut::Noise }, body)
}

pub fn ends_in_crc(bytes: &[u8]) -> bool {
    bytes.split_last_chunk().is_some_and(|(body, crc)| CRC.checksum(body) == u16::from_le_bytes(*crc))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::serial::hex;

    #[test]
    fn frames_match_the_worked_examples() {
        for (head, data, text) in [
            (SEQUENCE_BIT, &[command::SYNC][..], "7F 80 01 11 65 82"),
            (0, &[response::OK], "7F 00 01 F0 20 0A"),
            (0, &[command::PROTOCOL_VERSION, 6], "7F 00 02 06 06 1B 94"),
            (SEQUENCE_BIT, &[command::POLL], "7F 80 01 07 12 02"),
            (SEQUENCE_BIT, &[response::OK, event::CREDIT, 3], "7F 80 03 F0 EE 03 C6 4C"),
            (SEQUENCE_BIT, &[command::CHANNEL_MASK, 0x7F, 0], "7F 80 03 02 7F 7F 00 2E 26"),
        ] {
            let frame = hex(text);
            assert_eq!(build(head, data), frame);
            assert_eq!((cut(&frame), open(&frame)), (Cut::Frame(frame.len()), (head, data.to_vec())));
        }
    }
}
