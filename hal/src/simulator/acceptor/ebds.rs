//! An EBDS or Apex head, under power-up policy A.

use super::{Face, Happening, Item, Mechanism, Model, Place, Trouble};
use crate::acceptor::Protocol;
use crate::acceptor::ebds::frame::state::*;
use crate::acceptor::ebds::frame::{self, order};
use crate::serial::Cut;

const TROUBLES: [(Trouble, u32); 4] = [
    (Trouble::Cheated, CHEATED),
    (Trouble::Jam, JAMMED),
    (Trouble::StackerFull, FULL),
    (Trouble::Failure, FAILURE),
];

pub struct Ebds {
    orders: u32,
    /// Each is sent in one reply.
    events: u32,
    /// The item in the path was there at power-up, so its value is forgotten.
    forgotten: bool,
    /// The next event is about no item.
    blank: bool,
    last: Option<(bool, Vec<u8>)>,
}

impl Ebds {
    pub fn new(mechanism: &mut Mechanism) -> Self {
        // The policy comes with the first poll.
        mechanism.halted = true;
        if mechanism.place == Place::Reading {
            mechanism.clear_head();
        }
        let blank = mechanism.model == Model::Basic && mechanism.place == Place::Empty;
        let events = if blank { POWER_UP | STACKED } else { POWER_UP };
        Self { orders: 0, events, forgotten: mechanism.place != Place::Empty, blank, last: None }
    }

    fn reply(&mut self, toggle: bool, mechanism: &Mechanism) -> Vec<u8> {
        let mut bits = std::mem::take(&mut self.events) | mechanism.trouble_code(&TROUBLES).unwrap_or(0);
        bits |= if mechanism.has(Trouble::CashBoxRemoved) { 0 } else { CASSETTE };
        bits |= match mechanism.place {
            Place::Empty => IDLE,
            Place::Reading => ACCEPTING,
            Place::Escrow => ESCROW,
            Place::Stacking | Place::Storing => STACKING,
            Place::Returning | Place::Rejecting => RETURNING,
        };
        let named = !std::mem::take(&mut self.blank) && bits & (ESCROW | STACKED) != 0 && !self.forgotten;
        self.forgotten &= mechanism.place != Place::Empty;
        let status = |bits: u32| [&bits.to_le_bytes()[..], &[1, 1]].concat();
        let extended = |subtype, mut data: Vec<u8>, length| {
            data.resize(length, 0);
            frame::build(frame::EXTENDED, toggle, &[vec![subtype], status(bits), data].concat())
        };
        let extended_notes =
            self.orders & order::EXTENDED_NOTES != 0 && mechanism.settings.protocol == Protocol::Ebds;
        match &mechanism.item {
            Item::Ticket(number) if named && bits & ESCROW != 0 => {
                extended(frame::BARCODE_SUBTYPE, number.clone().into(), 28)
            }
            Item::Note(value) if named && extended_notes => {
                let (units, power) = mechanism.scientific(*value);
                let text = format!("\0{}{units:03}{power:+03}\0AAAA", mechanism.settings.currency);
                extended(frame::NOTE_SUBTYPE, text.into(), 18)
            }
            item => {
                let number = if named { mechanism.number(item) & 7 } else { 0 };
                frame::build(frame::REPLY, toggle, &status(bits | u32::from(number) << NOTE_SHIFT))
            }
        }
    }
}

impl Face for Ebds {
    fn cut(&self, bytes: &[u8]) -> Cut {
        frame::cut(bytes)
    }

    fn answer(&mut self, frame: &[u8], mechanism: &mut Mechanism) -> Vec<u8> {
        let (frame::POLL, toggle, &[first, second, third]) = frame::open(frame) else { return Vec::new() };
        if let Some((_, reply)) = self.last.as_ref().filter(|(last, _)| *last == toggle) {
            return reply.clone();
        }
        mechanism.halted = false;
        self.orders = u32::from_le_bytes([first, second, third, 0]);
        if self.orders & (order::STACK | order::RETURN) != 0 {
            mechanism.route(self.orders & order::RETURN == 0);
        }
        let reply = self.reply(toggle, mechanism);
        self.last = Some((toggle, reply.clone()));
        reply
    }

    fn happened(&mut self, happening: Happening, mechanism: &mut Mechanism) {
        match happening {
            Happening::Escrowed if self.orders & order::ESCROW_MODE == 0 => _ = mechanism.route(true),
            Happening::Stored => self.events |= STACKED,
            Happening::Returned if mechanism.model == Model::Basic => self.events |= RETURNED | STACKED,
            Happening::Returned => self.events |= RETURNED,
            Happening::Rejected => self.events |= REJECTED,
            Happening::Trouble(Trouble::CashBoxRemoved, false) if mechanism.place == Place::Empty => {
                self.blank |= self.events & STACKED == 0;
                self.events |= STACKED;
            }
            _ => {}
        }
    }

    fn admits(&self, item: &Item, mechanism: &Mechanism) -> bool {
        let wanted = match item {
            Item::Ticket(_) => self.orders & order::BARCODES != 0,
            _ => mechanism.in_mask(item, (self.orders & order::ALL_NOTES) as u16),
        };
        // It takes nothing more until the last event has been sent.
        wanted && self.events == 0
    }
}
