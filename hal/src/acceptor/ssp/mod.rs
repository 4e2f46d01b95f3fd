//! ITL SSP and eSSP. There is no stack command: the poll after an escrow takes the note. So no
//! poll leaves while the host is deciding, and every fresh start first rejects what is in escrow.

pub(crate) mod cipher;
mod follow;
pub(crate) mod frame;
mod reply;

use std::collections::VecDeque;

use self::cipher::{Cipher, power};
use self::follow::Follower;
use self::frame::command::*;
use self::frame::response::*;
use self::frame::{SEQUENCE_BIT, event};
use super::desk::Desk;
use super::session::{Dialect, Out, Pace};
use super::{Protocol, Settings};
use crate::fault::{Fault, FaultKind};
use crate::serial::Cut;

const NEWEST_VERSION: u8 = 6;
/// The first with barcode and cash box events.
const OLDEST_VERSION: u8 = 4;

pub struct Ssp {
    settings: Settings,
    follower: Follower,
    /// Commands to send before the next poll.
    todo: VecDeque<u8>,
    /// The request that is out, as data and as sent. A retry must be the same bytes.
    sent: Option<(Vec<u8>, Vec<u8>)>,
    sequence: u8,
    secret: u32,
    cipher: Option<Cipher>,
    version: u8,
    /// What the device is believed to be doing. `None` until it has been told.
    enabled: Option<bool>,
    /// A poll has shown that the setup was not overtaken by news of a reset.
    steady: bool,
    cash_box_out: bool,
}

impl Ssp {
    pub fn new(settings: &Settings) -> Self {
        let mut ssp = Self {
            settings: settings.clone(),
            follower: Follower::default(),
            todo: VecDeque::new(),
            sent: None,
            sequence: SEQUENCE_BIT,
            secret: 0,
            cipher: None,
            version: NEWEST_VERSION,
            enabled: None,
            steady: false,
            cash_box_out: false,
        };
        ssp.lost();
        ssp
    }

    fn encrypted(&self) -> bool {
        self.settings.protocol == Protocol::Essp
    }

    fn next_command(&mut self, desk: &mut Desk) -> u8 {
        let starting = !self.todo.is_empty();
        if !starting && let Some(command) = self.follower.wanted(desk) {
            return command;
        }
        match self.todo.pop_front() {
            Some(command) => command,
            // With a note in escrow, any other command might take it or send it back.
            None if self.steady && desk.stacking().is_none() && self.enabled != Some(desk.accepting()) => {
                if desk.accepting() {
                    ENABLE
                } else {
                    DISABLE
                }
            }
            None if self.follower.acks => POLL_WITH_ACK,
            None => POLL,
        }
    }

    fn arguments(&mut self, command: u8) -> Result<Vec<u8>, getrandom::Error> {
        Ok(match command {
            GENERATOR => cipher::GENERATOR.to_le_bytes().into(),
            MODULUS => cipher::MODULUS.to_le_bytes().into(),
            KEY_EXCHANGE => {
                self.secret = self.settings.secret.map_or_else(getrandom::u32, Ok)?;
                power(cipher::GENERATOR, self.secret, cipher::MODULUS).to_le_bytes().into()
            }
            PROTOCOL_VERSION => vec![self.version],
            // Both readers, interleaved 2 of 5, 18 digits.
            BARCODE_SETUP => vec![3, 1, 18],
            // Clear bits admit notes and tickets.
            BARCODE_INHIBIT => vec![0xFC],
            CHANNEL_MASK => vec![0xFF, 0xFF],
            _ => Vec::new(),
        })
    }

    fn answered(&mut self, command: u8, response: u8, data: &[u8], desk: &mut Desk, out: &mut Out) -> Pace {
        match (command, response) {
            (POLL | POLL_WITH_ACK, OK) => return self.polled(data, out),
            (POLL_WITH_ACK, UNKNOWN_COMMAND) => self.follower.acks = false,
            (POLL_WITH_ACK, KEY_NOT_SET) if !self.encrypted() => self.follower.acks = false,
            // The first reject comes before the key, in case the key exchange would take the note.
            (REJECT, KEY_NOT_SET) if self.todo.contains(&KEY_EXCHANGE) => {}
            (_, KEY_NOT_SET) if !self.encrypted() => {
                return self.refused("it wants encryption; use `essp`", out);
            }
            (_, KEY_NOT_SET) if self.cipher.is_some() => self.start_afresh(false),
            (KEY_EXCHANGE, OK) if data.len() == 8 => {
                let theirs = u64::from_le_bytes(data.try_into().unwrap_or_default());
                self.cipher =
                    Some(Cipher::new(self.settings.key, power(theirs, self.secret, cipher::MODULUS)));
            }
            (GENERATOR | MODULUS, OK) => {}
            (GENERATOR | MODULUS | KEY_EXCHANGE, _) => {
                return self.refused("it has no encryption; use `ssp`", out);
            }
            (PROTOCOL_VERSION, _) if response != OK && self.version > OLDEST_VERSION => {
                self.version -= 1;
                self.todo.push_front(PROTOCOL_VERSION);
            }
            (SETUP, _) => match reply::channels(data, &self.settings) {
                Some(channels) => {
                    self.follower.channels = channels;
                    out.identify(&[b"firmware ", &data[1..5]].concat());
                }
                None => return self.refused("its setup reply is not a note validator's", out),
            },
            (ENABLE | DISABLE, _) => self.enabled = Some(command == ENABLE),
            (COUNTERS, _) => self.follower.counted(data),
            (BARCODE_DATA, _) => self.follower.barcode(data, desk),
            (POLL | POLL_WITH_ACK | CHANNEL_MASK, _) if response != OK => {
                return self.refused(&format!("it answers {response:02X} to command {command:02X}"), out);
            }
            _ => {}
        }
        Pace::Hurry
    }

    fn polled(&mut self, data: &[u8], out: &mut Out) -> Pace {
        let (events, unknown) = reply::events(data);
        self.steady = true;
        for (code, _) in &events {
            match *code {
                event::RESET => self.lost(),
                event::DISABLED => self.enabled = Some(false),
                event::CASH_BOX_REMOVED => self.cash_box_out = true,
                event::CASH_BOX_REPLACED => self.cash_box_out = false,
                _ => {}
            }
        }
        let unknown = unknown.map(|code| Fault::new(FaultKind::Failure, format!("unknown event {code:02X}")));
        if unknown.is_some() {
            // It may hide an escrow or a credit.
            self.todo.push_back(REJECT);
            self.follower.interrupt(true);
        }
        let cash_box = self.cash_box_out.then(|| Fault::new(FaultKind::CashBoxRemoved, "cash box removed"));
        let fault = events.iter().find_map(reply::fault).or(cash_box).or(unknown);
        self.follower.polled(events, fault.is_some(), self.settings.poll);
        out.health(fault);
        Pace::Rest
    }

    fn start_afresh(&mut self, events_missed: bool) {
        self.todo = [SYNC, REJECT].into();
        if self.encrypted() {
            self.todo.extend([GENERATOR, MODULUS, KEY_EXCHANGE, REJECT]);
        }
        self.todo.extend([DISABLE, PROTOCOL_VERSION, SETUP, CHANNEL_MASK]);
        if self.settings.tickets {
            self.todo.extend([BARCODE_SETUP, BARCODE_INHIBIT]);
        }
        (self.sent, self.cipher, self.enabled) = (None, None, None);
        (self.sequence, self.version, self.cash_box_out) = (SEQUENCE_BIT, NEWEST_VERSION, false);
        (self.follower.acks, self.steady) = (true, false);
        self.follower.interrupt(events_missed);
    }

    fn refused(&mut self, detail: &str, out: &mut Out) -> Pace {
        out.health(Some(Fault::new(FaultKind::Failure, detail)));
        self.lost();
        Pace::Rest
    }
}

impl Dialect for Ssp {
    fn cut(&self, bytes: &[u8]) -> Cut {
        frame::cut(bytes)
    }

    fn request(&mut self, desk: &mut Desk, out: &mut Out) -> bool {
        if self.sent.is_none() {
            // Channels mean nothing until the setup has been read.
            if self.todo.is_empty() {
                self.follower.advance(desk);
            }
            if !desk.free() {
                return false;
            }
            let command = self.next_command(desk);
            desk.stack_sent |= matches!(command, POLL | POLL_WITH_ACK);
            let data = match self.arguments(command) {
                Ok(arguments) => [&[command], &arguments[..]].concat(),
                Err(error) => {
                    self.refused(&format!("no random key: {error}"), out);
                    return false;
                }
            };
            let sealed = self.cipher.as_ref().map_or(data.clone(), |cipher| cipher.seal(&data));
            self.sent = Some((data, frame::build(self.sequence | self.settings.bus_address(), &sealed)));
        }
        self.sent.iter().for_each(|(data, frame)| out.send_as(frame, data));
        true
    }

    fn reply(&mut self, frame: &[u8], desk: &mut Desk, out: &mut Out) -> Pace {
        let (head, data) = frame::open(frame);
        let data = match &self.cipher {
            // Only a demand for a new key may come in the clear.
            Some(cipher) if data != [KEY_NOT_SET] => cipher.unseal(&data, cipher.count.wrapping_add(1)),
            _ => Some(data),
        };
        let ours = head == self.sequence | self.settings.bus_address();
        let (true, Some(whole @ [response @ OK..=0xFF, data @ ..])) = (ours, data.as_deref()) else {
            return Pace::Ignore;
        };
        let Some((request, _)) = self.sent.take() else { return Pace::Ignore };
        out.heard(whole);
        self.sequence ^= SEQUENCE_BIT;
        self.cipher.iter_mut().for_each(|cipher| cipher.count = cipher.count.wrapping_add(1));
        self.answered(request[0], *response, data, desk, out)
    }

    fn unanswered(&mut self) {}

    fn lost(&mut self) {
        self.start_afresh(true);
    }

    fn advice(&self) -> &'static str {
        if self.cipher.is_some() {
            "check its power, its cable and `key`"
        } else {
            "check its power, cable and address"
        }
    }
}
