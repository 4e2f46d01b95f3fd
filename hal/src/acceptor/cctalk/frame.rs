//! ccTalk frames: `TO LENGTH FROM HEADER data SUM`. A CRC replaces both the sender and the sum.

use crc::{CRC_16_XMODEM, Crc};

use crate::acceptor::Checksum;
use crate::serial::Cut;

const CRC: Crc<u16> = Crc::<u16>::new(&CRC_16_XMODEM);

pub const HOST: u8 = 1;
/// The bill type that stands for a ticket.
pub const TICKET: u8 = 255;
/// How many coin or bill types the masks cover.
pub const TYPES: u8 = 16;

pub mod header {
    pub const REPLY: u8 = 0;
    pub const NAK: u8 = 5;
    pub const BARCODE: u8 = 129;
    pub const BILL_MODE: u8 = 153;
    pub const ROUTE: u8 = 154;
    pub const SCALING: u8 = 156;
    pub const BILL_ID: u8 = 157;
    pub const BILL_EVENTS: u8 = 159;
    pub const COIN_ID: u8 = 184;
    pub const ACCEPT_COUNTER: u8 = 225;
    pub const MASTER_ENABLE: u8 = 228;
    pub const COIN_EVENTS: u8 = 229;
    pub const READ_MASK: u8 = 230;
    pub const TYPE_MASK: u8 = 231;
    pub const SELF_CHECK: u8 = 232;
    pub const PRODUCT: u8 = 244;
    pub const SIMPLE_POLL: u8 = 254;
}

pub fn build(checksum: Checksum, to: u8, from: u8, header: u8, data: &[u8]) -> Vec<u8> {
    let mut frame = [&[to, data.len() as u8, from, header], data].concat();
    match checksum {
        Checksum::Sum => frame.push(frame.iter().fold(0, |sum: u8, byte| sum.wrapping_sub(*byte))),
        Checksum::Crc => {
            let [low, high] = CRC.checksum(&[&frame[..2], &frame[3..]].concat()).to_le_bytes();
            frame[2] = low;
            frame.push(high);
        }
    }
    frame
}

/// Finds frames either way between the host and `device`: on one wire each hears itself.
pub fn cut(checksum: Checksum, device: u8, bytes: &[u8]) -> Cut {
    match *bytes {
        [to, ..] if to != HOST && to != device => Cut::Noise,
        [to, length, ..] => Cut::checked(bytes, usize::from(length) + 5, |frame| {
            let (_, header, data) = open(frame);
            frame == build(checksum, to, if to == HOST { device } else { HOST }, header, data)
        }),
        _ => Cut::More,
    }
}

/// The destination, header and data of a frame that [`cut`] has passed.
pub fn open(frame: &[u8]) -> (u8, u8, &[u8]) {
    (frame[0], frame[3], &frame[4..frame.len() - 1])
}

/// Whether a reply has a length that the request's header allows. One that has not is a late or
/// repeated answer to something else.
pub fn answers(asked: u8, answer: u8, data: &[u8]) -> bool {
    use header::*;
    match (asked, data.len()) {
        (COIN_EVENTS | BILL_EVENTS, length) => length == 11,
        // A validator that refuses escrow would stack unasked, so it is never let take a note.
        (BILL_MODE, length) => answer == REPLY && length == 0,
        (_, length) if answer == NAK => length == 0,
        (PRODUCT | BARCODE, _) => true,
        (COIN_ID | BILL_ID, length) => matches!(length, 0 | 6..=8),
        (SCALING | ACCEPT_COUNTER, length) => length == 3,
        (SELF_CHECK, length) => matches!(length, 1 | 2),
        (READ_MASK, length) => matches!(length, 1..=8),
        (ROUTE, length) => length <= 1,
        (_, length) => length == 0,
    }
}

#[cfg(test)]
mod tests {
    use super::header::*;
    use super::*;
    use crate::serial::hex;

    #[test]
    fn frames_match_the_worked_examples() {
        let events = [2, 3, 0, 3, 1, 0, 0, 0, 0, 0, 0];
        for (checksum, to, from, header, data, text) in [
            (Checksum::Sum, 2, HOST, SIMPLE_POLL, &[][..], "02 00 01 FE FF"),
            (Checksum::Sum, HOST, 2, REPLY, &[], "01 00 02 00 FD"),
            (Checksum::Sum, 40, HOST, BILL_EVENTS, &[], "28 00 01 9F 38"),
            (Checksum::Sum, HOST, 40, REPLY, &events, "01 0B 28 00 02 03 00 03 01 00 00 00 00 00 00 C3"),
            (Checksum::Sum, 40, HOST, ROUTE, &[1], "28 01 01 9A 01 3B"),
            (Checksum::Crc, 40, HOST, 1, &[], "28 00 46 01 3F"),
            (Checksum::Crc, HOST, 40, REPLY, &[], "01 00 30 00 37"),
        ] {
            let frame = hex(text);
            assert_eq!(build(checksum, to, from, header, data), frame);
            assert_eq!(cut(checksum, to.max(from), &frame), Cut::Frame(frame.len()));
            assert_eq!(open(&frame), (to, header, data));
        }
    }
}
