//! A ccTalk bill validator or coin acceptor.

use super::{Face, Happening, Item, Mechanism, Model, Trouble};
use crate::acceptor::cctalk::frame::header::*;
use crate::acceptor::cctalk::frame::{self, HOST, TICKET};
use crate::acceptor::{Checksum, numbered};
use crate::serial::Cut;

const SELF_CHECK_CODES: [(Trouble, u8); 4] =
    [(Trouble::Jam, 39), (Trouble::CashBoxRemoved, 44), (Trouble::StackerFull, 45), (Trouble::Failure, 38)];
const ESCROW_EMPTY: u8 = 254;

pub struct CcTalk {
    checksum: Checksum,
    address: u8,
    /// The event counter, then five pairs with the newest first.
    buffer: [u8; 11],
    mask: u16,
    enabled: bool,
    escrow: bool,
    /// The item in the path was there at power-up, and is cleared without a word.
    clearing: bool,
    barcode: Vec<u8>,
}

impl CcTalk {
    pub fn new(mechanism: &mut Mechanism) -> Self {
        mechanism.clear_head();
        Self {
            checksum: mechanism.settings.checksum,
            address: mechanism.settings.bus_address(),
            buffer: [0; 11],
            mask: 0,
            enabled: false,
            escrow: false,
            clearing: mechanism.place != super::Place::Empty,
            barcode: Vec::new(),
        }
    }

    fn log(&mut self, pair: [u8; 2]) {
        self.buffer.copy_within(1..9, 3);
        self.buffer[1..3].copy_from_slice(&pair);
        self.buffer[0] = self.buffer[0] % 255 + 1;
    }

    /// `None` for a header that this device lacks.
    fn obey(&mut self, header: u8, data: &[u8], mechanism: &mut Mechanism) -> Option<Vec<u8>> {
        let (coins, full) = (mechanism.settings.coins, mechanism.model == Model::Full);
        let country = mechanism.settings.currency.get(..2)?;
        let value = data.first().and_then(|kind| numbered(&mechanism.values, *kind));
        match (header, data, coins) {
            (SIMPLE_POLL, ..) => {}
            (PRODUCT, ..) => return Some(b"Reelhouse simulator".into()),
            (TYPE_MASK, &[low, high], _) => self.mask = u16::from_le_bytes([low, high]),
            (READ_MASK, ..) => return Some(self.mask.to_le_bytes().into()),
            (MASTER_ENABLE, [enabled], _) => self.enabled = enabled & 1 == 1,
            (COIN_EVENTS, _, true) | (BILL_EVENTS, _, false) => return Some(self.buffer.into()),
            (COIN_ID, _, true) => {
                return Some(value.map_or(".".repeat(6), |value| format!("{country}{value:03}A")).into());
            }
            (BILL_ID, _, false) => {
                let name = |value: &u64| format!("{country}{:04}A", mechanism.major_units(*value));
                return Some(value.map_or(".".repeat(7), name).into());
            }
            (SCALING, _, false) => {
                let digits = mechanism.settings.minor_digits;
                return Some([&10u16.saturating_pow(digits.into()).to_le_bytes()[..], &[digits]].concat());
            }
            (BILL_MODE, [mode], false) => self.escrow = mode & 2 != 0,
            (ROUTE, [route @ (0 | 1)], false) if !mechanism.route(*route == 1) => {
                return Some(vec![ESCROW_EMPTY]);
            }
            (ROUTE, [_], false) => {}
            (BARCODE, _, false) => return Some(self.barcode.clone()),
            (ACCEPT_COUNTER, ..) if full => {
                return Some(mechanism.tally.stacked.len().to_le_bytes()[..3].into());
            }
            (SELF_CHECK, ..) if full => {
                return Some(vec![mechanism.trouble_code(&SELF_CHECK_CODES).unwrap_or(0)]);
            }
            _ => return None,
        }
        Some(Vec::new())
    }
}

impl Face for CcTalk {
    fn cut(&self, bytes: &[u8]) -> Cut {
        frame::cut(self.checksum, self.address, bytes)
    }

    fn answer(&mut self, frame: &[u8], mechanism: &mut Mechanism) -> Vec<u8> {
        let (to, header, data) = frame::open(frame);
        let reply = (to == self.address).then(|| self.obey(header, data, mechanism)).flatten();
        reply.map_or(Vec::new(), |data| frame::build(self.checksum, HOST, self.address, REPLY, &data))
    }

    fn happened(&mut self, happening: Happening, mechanism: &mut Mechanism) {
        let coins = mechanism.settings.coins;
        let kind = if mechanism.ticket().is_some() { TICKET } else { mechanism.number(&mechanism.item) };
        let status = |bill, coin| [0, if coins { coin } else { bill }];
        match happening {
            Happening::PulledOut => self.clearing = false,
            Happening::Taken if self.clearing => {}
            Happening::Stored | Happening::Returned | Happening::Rejected if self.clearing => {
                self.clearing = false
            }
            Happening::Escrowed if !self.escrow => _ = mechanism.route(true),
            Happening::Escrowed => {
                if let Some(number) = mechanism.ticket() {
                    self.barcode = number.into();
                    self.log([0, 20]);
                }
                (0..=u8::from(mechanism.has(Trouble::Stutter))).for_each(|_| self.log([kind, 1]));
            }
            // A coin's second byte is its sorter path.
            Happening::Taken => self.log([kind, u8::from(coins)]),
            Happening::Returned => self.log([0, 1]),
            Happening::Rejected => self.log(status(2, 1)),
            Happening::Trouble(Trouble::Jam, true) => self.log(status(16, 14)),
            Happening::Trouble(Trouble::Cheated, true) => self.log(status(8, 20)),
            Happening::Trouble(Trouble::Failure, true) => self.log(status(13, 15)),
            Happening::Trouble(Trouble::StackerFull, on) if !coins => self.log([0, if on { 14 } else { 10 }]),
            Happening::Trouble(Trouble::CashBoxRemoved, on) if !coins => {
                self.log([0, if on { 11 } else { 12 }])
            }
            _ => {}
        }
    }

    fn admits(&self, item: &Item, mechanism: &Mechanism) -> bool {
        self.enabled && mechanism.in_mask(item, self.mask)
    }
}
