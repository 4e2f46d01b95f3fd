//! An ID-003 head.

use std::collections::BTreeMap;

use super::{Face, Happening, Item, Mechanism, Model, Place, Trouble};
use crate::acceptor::id003::frame::status::*;
use crate::acceptor::id003::frame::{self, COUNTRIES, NOTE_CODES, POWER_RECOVERY, TICKET_CODE, command};
use crate::serial::Cut;

const TROUBLES: [(Trouble, u8); 5] = [
    (Trouble::Cheated, CHEATED),
    (Trouble::Jam, HEAD_JAM),
    (Trouble::CashBoxRemoved, STACKER_OPEN),
    (Trouble::StackerFull, STACKER_FULL),
    (Trouble::Failure, FAILURE),
];
const OTHER_COUNTRY: u8 = 0xE0;

pub struct Id003 {
    /// The power-up status, or initialising, until the head is at work.
    starting: Option<u8>,
    inhibited: bool,
    notes_off: u8,
    tickets_off: bool,
    recovery: bool,
    /// The item in the stacker went in across a reset.
    interrupted: bool,
    vend_valid: bool,
    /// The data of each setting, to be read back.
    stored: BTreeMap<u8, Vec<u8>>,
}

impl Id003 {
    pub fn new(mechanism: &mut Mechanism) -> Self {
        mechanism.halted = true;
        let status = match mechanism.place {
            Place::Empty => POWER_UP,
            Place::Stacking | Place::Storing => POWER_UP_NOTE_IN_STACKER,
            _ => POWER_UP_NOTE_IN_HEAD,
        };
        Self {
            starting: Some(status),
            inhibited: true,
            notes_off: 0,
            tickets_off: true,
            recovery: false,
            interrupted: status == POWER_UP_NOTE_IN_STACKER,
            vend_valid: false,
            stored: BTreeMap::new(),
        }
    }

    fn status(&self, mechanism: &Mechanism) -> (u8, Vec<u8>) {
        let status = self.starting.or(mechanism.trouble_code(&TROUBLES)).unwrap_or(match mechanism.place {
            _ if self.vend_valid => VEND_VALID,
            Place::Empty if self.inhibited => INHIBITED,
            Place::Empty => IDLE,
            Place::Stacking | Place::Storing if self.interrupted => STACKING,
            Place::Reading => ACCEPTING,
            Place::Escrow => ESCROW,
            Place::Stacking => STACKING,
            Place::Storing => STACKED,
            Place::Returning => RETURNING,
            Place::Rejecting => REJECTING,
        });
        let data = match (status, mechanism.ticket()) {
            (ESCROW, Some(number)) => [&[TICKET_CODE], number].concat(),
            (ESCROW, None) => vec![NOTE_CODES + mechanism.number(&mechanism.item)],
            // An unrecognised note, and the stacker motor.
            (REJECTING, _) => vec![0x76],
            (FAILURE, _) => vec![0xA2],
            _ => Vec::new(),
        };
        (status, data)
    }

    fn set(&mut self, code: u8, value: u8, mechanism: &mut Mechanism) {
        match code {
            command::DENOMINATIONS => self.notes_off = value,
            command::BARCODE_INHIBIT => self.tickets_off = value != 0,
            command::OPTIONS => self.recovery = value & POWER_RECOVERY != 0 && mechanism.model == Model::Full,
            command::INHIBIT => self.inhibited = value != 0,
            _ => {}
        }
        if code == command::INHIBIT && self.starting.take_if(|status| *status == INITIALISING).is_some() {
            mechanism.clear_head();
            mechanism.halted = false;
            if mechanism.place == Place::Storing {
                self.happened(Happening::Taken, mechanism);
            }
        }
    }
}

impl Face for Id003 {
    fn cut(&self, bytes: &[u8]) -> Cut {
        frame::cut(bytes)
    }

    fn answer(&mut self, frame: &[u8], mechanism: &mut Mechanism) -> Vec<u8> {
        const STACK_2: u8 = command::STACK + 1;
        let (code, data) = match frame::open(frame) {
            (command::POLL, _) => self.status(mechanism),
            (command::RESET, _) => {
                *self = Self { starting: Some(INITIALISING), ..Self::new(mechanism) };
                (ACK, Vec::new())
            }
            (code @ (command::STACK | STACK_2 | command::RETURN), _)
                if self.status(mechanism).0 == ESCROW =>
            {
                mechanism.route(code != command::RETURN);
                (ACK, Vec::new())
            }
            (command::ACK, _) => {
                if std::mem::take(&mut self.vend_valid) {
                    mechanism.halted = false;
                }
                return Vec::new();
            }
            // Interrupt mode.
            (0xC2, [1]) => (INVALID_COMMAND, Vec::new()),
            (code @ command::DENOMINATIONS..=command::BARCODE_INHIBIT, data @ [value, ..]) => {
                self.set(code, *value, mechanism);
                self.stored.insert(code & 7, data.into());
                (code, data.into())
            }
            (code @ 0x80..=0x87, _) => (code, self.stored.get(&(code & 7)).cloned().unwrap_or(vec![0, 0])),
            (command::VERSION, _) => (command::VERSION, b"Reelhouse simulator".into()),
            (command::CURRENCY_TABLE, _) if mechanism.model == Model::Full => {
                (command::CURRENCY_TABLE, table(mechanism))
            }
            _ => (INVALID_COMMAND, Vec::new()),
        };
        frame::build(code, &data)
    }

    fn happened(&mut self, happening: Happening, mechanism: &mut Mechanism) {
        match happening {
            Happening::Taken if self.recovery || !self.interrupted => {
                (self.vend_valid, mechanism.halted) = (true, true)
            }
            Happening::Stored | Happening::PulledOut => self.interrupted = false,
            _ => {}
        }
    }

    fn admits(&self, item: &Item, mechanism: &Mechanism) -> bool {
        let wanted = match item {
            Item::Ticket(_) => !self.tickets_off,
            _ => mechanism.in_mask(item, (!self.notes_off).into()),
        };
        wanted && !self.inhibited
    }
}

fn table(mechanism: &Mechanism) -> Vec<u8> {
    let known = COUNTRIES.iter().find(|(_, currency)| *currency == mechanism.settings.currency);
    let country = known.map_or(OTHER_COUNTRY, |(country, _)| *country);
    let row = |(code, value): (u8, &u64)| match mechanism.scientific(*value) {
        (mantissa @ ..=255, power @ 0..) => [code, country, mantissa as u8, power as u8],
        _ => [code, 0, 0, 0],
    };
    (NOTE_CODES + 1..=NOTE_CODES + 8).zip(&mechanism.values).flat_map(row).collect()
}
