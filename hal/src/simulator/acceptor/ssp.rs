//! An SSP or eSSP note validator.

use super::{Face, Happening, Item, Mechanism, Model, Place, Trouble};
use crate::acceptor::Protocol;
use crate::acceptor::ssp::cipher::{Cipher, SEALED, power};
use crate::acceptor::ssp::frame::command::*;
use crate::acceptor::ssp::frame::response::*;
use crate::acceptor::ssp::frame::{self, SEQUENCE_BIT, barcode, event};
use crate::serial::Cut;

const TROUBLES: [(Trouble, u8); 4] = [
    (Trouble::Jam, event::SAFE_JAM),
    (Trouble::CashBoxRemoved, event::CASH_BOX_REMOVED),
    (Trouble::StackerFull, event::STACKER_FULL),
    (Trouble::Failure, event::PATH_OPEN),
];
const MOST_EVENT_BYTES: usize = 32;

#[derive(Default)]
pub struct Ssp {
    last: Option<(u8, Vec<u8>)>,
    generator: u64,
    modulus: u64,
    cipher: Option<Cipher>,
    version: u8,
    enabled: bool,
    mask: u16,
    tickets: bool,
    /// Each is sent once.
    events: Vec<u8>,
    /// Under poll-with-ack, this is sent until it is acknowledged.
    marked: Vec<u8>,
    /// How many polls have shown the item in escrow.
    announced: u8,
    /// The item in the path was there at power-up.
    clearing: bool,
    ticket_state: u8,
}

impl Ssp {
    pub fn new(mechanism: &mut Mechanism) -> Self {
        mechanism.clear_head();
        let mut ssp = Self {
            version: 4,
            events: vec![event::RESET],
            clearing: mechanism.place != Place::Empty,
            ..Self::default()
        };
        if mechanism.place == Place::Storing {
            ssp.happened(Happening::Taken, mechanism);
        }
        ssp
    }

    fn poll(&mut self, with_ack: bool, mechanism: &mut Mechanism) -> Vec<u8> {
        if self.announced > u8::from(mechanism.has(Trouble::Stutter)) {
            mechanism.route(true);
        }
        let marked = if with_ack { self.marked.clone() } else { std::mem::take(&mut self.marked) };
        let mut events = [marked, std::mem::take(&mut self.events)].concat();
        self.announced = if mechanism.place == Place::Escrow { self.announced + 1 } else { 0 };
        match mechanism.place {
            Place::Empty => {}
            _ if self.clearing => events.extend(with_ack.then_some(event::INITIALISING)),
            Place::Reading => events.extend([event::READ, 0]),
            Place::Escrow if mechanism.ticket().is_some() => events.push(event::TICKET_READ),
            Place::Escrow => events.extend([event::READ, mechanism.number(&mechanism.item)]),
            Place::Stacking | Place::Storing => events.push(event::STACKING),
            Place::Returning | Place::Rejecting => events.push(event::REJECTING),
        }
        if mechanism.has(Trouble::Cheated) {
            events.extend([event::FRAUD, 0]);
        }
        events.extend(mechanism.trouble_code(&TROUBLES));
        events.extend((!self.enabled).then_some(event::DISABLED));
        events
    }

    /// The data of an OK reply, or another response.
    fn obey(&mut self, request: &[u8], sealed: bool, mechanism: &mut Mechanism) -> Result<Vec<u8>, u8> {
        let full = mechanism.model == Model::Full;
        let encrypting = mechanism.settings.protocol == Protocol::Essp;
        let number = request.last_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes));
        match *request {
            [SYNC] => {}
            [GENERATOR, ..] if encrypting => self.generator = number,
            [MODULUS, ..] if encrypting => self.modulus = number,
            [KEY_EXCHANGE, ..] if encrypting && self.modulus > 0 => {
                let secret = mechanism.now.subsec_nanos() | 1;
                self.cipher = Some(Cipher::new(mechanism.settings.key, power(number, secret, self.modulus)));
                return Ok(power(self.generator, secret, self.modulus).to_le_bytes().into());
            }
            [PROTOCOL_VERSION, version] if version > if full { 7 } else { 4 } => return Err(OUT_OF_RANGE),
            [PROTOCOL_VERSION, version] => self.version = version,
            _ if encrypting && !sealed => return Err(KEY_NOT_SET),
            [SETUP] => return Ok(self.setup(mechanism)),
            [CHANNEL_MASK, low, high] => self.mask = u16::from_le_bytes([low, high]),
            [command @ (ENABLE | DISABLE)] => self.enabled = command == ENABLE,
            [POLL] => return Ok(self.poll(false, mechanism)),
            [POLL_WITH_ACK] if full => return Ok(self.poll(true, mechanism)),
            [EVENT_ACK] if full => self.marked.clear(),
            [REJECT] if mechanism.route(false) => {}
            [REJECT] => return Err(NOT_NOW),
            [BARCODE_SETUP, _, _, _] => {}
            [BARCODE_INHIBIT, inhibits] => self.tickets = inhibits & 2 == 0,
            [BARCODE_DATA] => {
                let number = mechanism.ticket().filter(|_| self.ticket_state != 0).unwrap_or_default();
                return Ok([&[self.ticket_state, number.len() as u8], number].concat());
            }
            [COUNTERS] if full => {
                let counts = [mechanism.tally.stacked.len(), 0, 0, 0, mechanism.tally.returned.len()];
                return Ok([5]
                    .into_iter()
                    .chain(counts.into_iter().flat_map(|count| (count as u32).to_le_bytes()))
                    .collect());
            }
            _ => return Err(UNKNOWN_COMMAND),
        }
        Ok(Vec::new())
    }

    fn setup(&self, mechanism: &Mechanism) -> Vec<u8> {
        let currency = mechanism.settings.currency.as_bytes();
        let units: Vec<u32> =
            mechanism.values.iter().map(|value| mechanism.major_units(*value) as u32).collect();
        let mut data = [&[0], &b"0100"[..], currency, &[0, 0, 1, units.len() as u8]].concat();
        data.extend(units.iter().map(|units| u8::try_from(*units).unwrap_or(0)));
        // Standard security for each channel, and the real value multiplier.
        data.extend(units.iter().map(|_| 2).chain([0, 0, 100, self.version]));
        if self.version >= 6 {
            data.extend(currency.repeat(units.len()));
            data.extend(units.iter().flat_map(|units| units.to_le_bytes()));
        }
        data
    }
}

impl Face for Ssp {
    fn cut(&self, bytes: &[u8]) -> Cut {
        frame::cut(bytes)
    }

    fn answer(&mut self, frame: &[u8], mechanism: &mut Mechanism) -> Vec<u8> {
        let (head, data) = frame::open(frame);
        if head & !SEQUENCE_BIT != mechanism.settings.bus_address() {
            return Vec::new();
        }
        if let Some((_, reply)) = self.last.as_ref().filter(|(last, _)| *last == head && data != [SYNC]) {
            return reply.clone();
        }
        let sealed = data.first() == Some(&SEALED) && self.cipher.is_some();
        let request = match self.cipher.as_mut().filter(|_| sealed) {
            None => data,
            Some(cipher) => {
                let Some(request) = cipher.unseal(&data, cipher.count) else { return Vec::new() };
                cipher.count = cipher.count.wrapping_add(1);
                request
            }
        };
        let response = self
            .obey(&request, sealed, mechanism)
            .map_or_else(|code| vec![code], |data| [vec![OK], data].concat());
        let response =
            self.cipher.as_ref().filter(|_| sealed).map_or(response.clone(), |cipher| cipher.seal(&response));
        let reply = frame::build(head, &response);
        self.last = Some((head, reply.clone()));
        reply
    }

    fn happened(&mut self, happening: Happening, mechanism: &mut Mechanism) {
        let ticket_state = |state| if mechanism.ticket().is_some() { state } else { 0 };
        match happening {
            Happening::Escrowed => {
                (self.announced, self.ticket_state) = (0, ticket_state(barcode::IN_ESCROW))
            }
            Happening::Taken if self.clearing => self.marked = vec![event::CLEARED_TO_BOX, 0],
            Happening::Taken if mechanism.ticket().is_some() => {
                (self.marked, self.ticket_state) = (vec![event::TICKET_CREDIT], barcode::STACKED);
            }
            Happening::Taken => self.marked = vec![event::CREDIT, mechanism.number(&mechanism.item)],
            Happening::PulledOut => self.clearing = false,
            Happening::Stored if self.clearing => self.clearing = false,
            Happening::Stored => self.events.push(event::STACKED),
            Happening::Returned | Happening::Rejected if self.clearing => {
                (self.marked, self.clearing) = (vec![event::CLEARED_TO_FRONT, 0], false);
            }
            Happening::Returned | Happening::Rejected => {
                self.events.push(event::REJECTED);
                self.ticket_state = ticket_state(barcode::REJECTED);
            }
            Happening::Trouble(Trouble::CashBoxRemoved, false) => self.events.push(event::CASH_BOX_REPLACED),
            Happening::Trouble(Trouble::KeyLost, true) => self.cipher = None,
            Happening::Trouble(trouble, true) => {
                self.enabled &= TROUBLES.iter().all(|(known, _)| *known != trouble)
            }
            Happening::Trouble(..) => {}
        }
        self.events.truncate(MOST_EVENT_BYTES);
    }

    fn admits(&self, item: &Item, mechanism: &Mechanism) -> bool {
        let wanted =
            if let Item::Ticket(_) = item { self.tickets } else { mechanism.in_mask(item, self.mask) };
        wanted && self.enabled && self.marked.is_empty()
    }
}
