//! JCM ID-003. The device repeats vend valid until it is acknowledged, so a note cannot be
//! stacked behind the host's back unless the device is reset or jams.
//!
//! Frames carry no sequence number. Each command therefore follows straight from the status just
//! read, and is never sent again without a fresh status. The memo is the held note's escrow code.

pub(crate) mod frame;

use std::collections::VecDeque;

use self::frame::status::*;
use self::frame::{COUNTRIES, NOTE_CODES, POWER_RECOVERY, TICKET_CODE, command};
use super::desk::{Desk, UNRECOGNISED, ticket};
use super::retries::Retries;
use super::session::{Dialect, Out, Pace};
use super::{Document, Settings, Step};
use crate::fault::{Fault, FaultKind};
use crate::serial::Cut;

/// A head that was left waiting for an acknowledgement, or has failed, may need a reset.
const BAD_POLLS_BEFORE_RESET: u32 = 60;
/// Some heads ignore a setting that they lack.
const TRIES_PER_SETTING: u32 = 3;

type Request = (u8, &'static [u8]);

pub struct Id003 {
    settings: Settings,
    /// The settings and questions still to be sent.
    setup: VecDeque<Request>,
    setting_tries: u32,
    retries: Retries<Request>,
    /// What the last status calls for.
    next: Option<Request>,
    asked: Request,
    status: u8,
    bad_polls: u32,
    /// By escrow code. Empty if the head will not give its table.
    notes: Vec<(u8, Document)>,
}

impl Id003 {
    pub fn new(settings: &Settings) -> Self {
        Self {
            settings: settings.clone(),
            setup: setup(settings),
            setting_tries: 0,
            retries: Retries::new(),
            next: None,
            asked: (command::POLL, &[]),
            status: 0,
            bad_polls: 0,
            notes: Vec::new(),
        }
    }

    /// The recovery table, which is also the normal flow.
    fn book(&mut self, status: u8, data: &[u8], desk: &mut Desk) {
        let clear = matches!(status, IDLE | INHIBITED | ACCEPTING | ESCROW);
        if let Some(held) = desk.stacking() {
            let same = match (held, data) {
                (Document::Ticket { .. }, [TICKET_CODE, barcode @ ..]) => *held == ticket(barcode),
                _ => data.first() == desk.memo.first(),
            };
            match status {
                ESCROW if same && !desk.doubt => self.next = Some((command::STACK, &[])),
                VEND_VALID | STACKED => desk.settle(Step::Stacked),
                REJECTING | RETURNING | POWER_UP_NOTE_IN_HEAD if !desk.doubt => desk.settle(Step::Returned),
                POWER_UP => desk.vanished("the acceptor lost power while stacking"),
                _ if clear && desk.doubt => desk.vanished("the acceptor was reset or jammed while stacking"),
                _ if clear => desk.settle(Step::Returned),
                POWER_UP_NOTE_IN_STACKER | INITIALISING | STACKER_FULL..=STACKER_JAM | CHEATED | FAILURE => {
                    desk.set_doubt(true);
                }
                _ => {}
            }
        } else if desk.credited() {
            if clear {
                desk.settle(Step::Closed);
            }
        } else {
            match status {
                VEND_VALID | POWER_UP_NOTE_IN_STACKER if !desk.doubt => {
                    desk.unknown("the acceptor stacked something of unknown value");
                }
                ESCROW if !self.setup.is_empty() => desk.refusing = true,
                ESCROW if !desk.refusing => {
                    desk.memo = data.iter().take(1).copied().collect();
                    desk.offer(self.document(data));
                }
                IDLE | INHIBITED => desk.set_doubt(false),
                _ => {}
            }
        }
    }

    /// What the device needs next. It leaves only after the host has answered any report.
    fn prompt(&self, status: u8, desk: &Desk) -> Option<Request> {
        match status {
            VEND_VALID => Some((command::ACK, &[])),
            HOLDING => Some((command::RETURN, &[])),
            ESCROW if desk.refusing && desk.free() => Some((command::RETURN, &[])),
            POWER_UP..=POWER_UP_NOTE_IN_STACKER => Some((command::RESET, &[])),
            // Settings have the top two bits. Questions wait until the head has started.
            INITIALISING => self.setup.front().copied().filter(|(code, _)| *code >= command::DENOMINATIONS),
            IDLE | INHIBITED if !self.setup.is_empty() => self.setup.front().copied(),
            IDLE if !self.ready(desk) => Some((command::INHIBIT, &[1])),
            INHIBITED if self.ready(desk) => Some((command::INHIBIT, &[0])),
            _ => None,
        }
    }

    fn ready(&self, desk: &Desk) -> bool {
        desk.accepting() && self.knows_values()
    }

    fn knows_values(&self) -> bool {
        !self.notes.is_empty() || !self.settings.numbered_values().is_empty()
    }

    fn status(&mut self, status: u8, data: &[u8], desk: &mut Desk, out: &mut Out) {
        if status == INITIALISING && self.status != INITIALISING {
            (self.setup, self.retries) = (setup(&self.settings), Retries::new());
        }
        self.status = status;
        self.bad_polls = if matches!(status, CHEATED | FAILURE) { self.bad_polls + 1 } else { 0 };
        desk.refusing &= status == ESCROW;
        self.book(status, data, desk);
        self.next = self.next.or(self.prompt(status, desk));
        if self.next.is_none() && matches!(status, IDLE | INHIBITED) && desk.empty() {
            self.next = self.retries.due();
        }
        match fault(status, data) {
            Some(fault) => out.health(Some(fault)),
            None if !self.setup.is_empty()
                && (self.setup.len() > 1 || self.setting_tries < TRIES_PER_SETTING) => {}
            None if self.setup.is_empty() && self.knows_values() => out.health(None),
            None => {
                out.health(Some(Fault::new(FaultKind::Failure, "it gives no table of notes; set `values`")))
            }
        }
    }

    fn document(&self, escrow: &[u8]) -> Document {
        match escrow {
            [TICKET_CODE, barcode @ ..] => ticket(barcode),
            [code, ..] if self.notes.is_empty() => self.settings.numbered_note(code.wrapping_sub(NOTE_CODES)),
            _ => {
                let known = self.notes.iter().find(|(code, _)| Some(code) == escrow.first());
                known.map_or(UNRECOGNISED, |(_, note)| note.clone())
            }
        }
    }

    /// Rows of escrow code, country, mantissa and power of ten.
    fn read_table(&mut self, table: &[u8]) {
        let rows: Vec<_> = table.as_chunks::<4>().0.iter().filter(|row| row[2] != 0).collect();
        // An unknown country may be the cabinet's, but only `values` can say so.
        let known = |country| COUNTRIES.iter().any(|(known, _)| *known == country);
        if rows.iter().all(|row| !known(row[1]))
            && COUNTRIES.iter().all(|(_, ours)| *ours != self.settings.currency)
        {
            return self.notes.clear();
        }
        let note = |&[code, country, mantissa, power]: &[u8; 4]| {
            let known = COUNTRIES.iter().find(|(known, _)| *known == country).map(|(_, currency)| *currency);
            let currency = Some(known.unwrap_or("XXX").into());
            (
                code,
                Document::Note { value: self.settings.minor_units(mantissa.into(), power.into()), currency },
            )
        };
        self.notes = rows.into_iter().map(note).collect();
    }

    fn finish_setting(&mut self) -> Option<Request> {
        self.setting_tries = 0;
        self.setup.pop_front_if(|(code, _)| *code == self.asked.0)
    }
}

impl Dialect for Id003 {
    fn cut(&self, bytes: &[u8]) -> Cut {
        frame::cut(bytes)
    }

    fn request(&mut self, desk: &mut Desk, out: &mut Out) -> bool {
        if desk.free() && self.bad_polls >= BAD_POLLS_BEFORE_RESET {
            // A reset wipes vend valid, and with it the proof that idle means returned.
            if desk.stacking().is_some() {
                desk.set_doubt(true);
            }
            (self.next, self.bad_polls) = (Some((command::RESET, &[][..])), 0);
        }
        if !desk.free() {
            return false;
        }
        let (code, data) = self.next.take().unwrap_or((command::POLL, &[]));
        desk.stack_sent |= code == command::STACK;
        self.asked = (code, data);
        out.send(&frame::build(code, data));
        code != command::ACK
    }

    fn reply(&mut self, frame: &[u8], desk: &mut Desk, out: &mut Out) -> Pace {
        out.heard(frame);
        let (code, data) = frame::open(frame);
        match (self.asked.0, code) {
            (command::POLL, IDLE..=INITIALISING | POWER_UP..INVALID_COMMAND) => {
                self.status(code, data, desk, out);
                return if self.next.is_some() { Pace::Hurry } else { Pace::Rest };
            }
            (command::POLL, _) => return Pace::Ignore,
            (command::RESET | command::STACK | command::RETURN, ACK | INVALID_COMMAND) => return Pace::Rest,
            // A poll and the idle reply are the same bytes, so only this shows a looped cable.
            (command::VERSION, command::VERSION) if data.is_empty() => {
                out.health(Some(Fault::new(
                    FaultKind::Offline,
                    "the port hears its own frames; check the cable",
                )));
                return Pace::Rest;
            }
            (command::VERSION, command::VERSION) => out.identify(data),
            (command::CURRENCY_TABLE, command::CURRENCY_TABLE) => self.read_table(data),
            (asked, _) if asked >= command::VERSION && (code == asked || code == INVALID_COMMAND) => {}
            _ => return Pace::Ignore,
        }
        // A head also refuses a setting that crosses a note, so a refusal does not end a retry.
        if code != INVALID_COMMAND {
            self.retries.answered(&self.asked);
        }
        self.finish_setting();
        Pace::Hurry
    }

    fn unanswered(&mut self) {
        self.bad_polls += 1;
        // The table is given up on only for the operator's values: the default ones might be another country's.
        if self.asked.0 >= command::VERSION {
            self.setting_tries += 1;
            // A head stays in initialising until it has had its inhibit setting.
            let needed = self.asked.0 == command::INHIBIT
                || (self.asked.0 == command::CURRENCY_TABLE && self.settings.values.is_empty());
            if self.setting_tries >= TRIES_PER_SETTING
                && !needed
                && let Some(request) = self.finish_setting()
            {
                self.retries.add(request);
            }
        }
    }

    fn lost(&mut self) {
        (self.setup, self.retries, self.next) = (setup(&self.settings), Retries::new(), None);
        self.notes.clear();
    }
}

/// The head starts work on the inhibit setting, so that comes after the others.
fn setup(settings: &Settings) -> VecDeque<Request> {
    let mut requests: VecDeque<Request> = VecDeque::from([
        (command::DENOMINATIONS, &[0, 0][..]),
        (command::SECURITY, &[0, 0]),
        (command::DIRECTION, &[0]),
        (command::OPTIONS, &[POWER_RECOVERY, 0]),
    ]);
    if settings.tickets {
        // Interleaved 2 of 5, with 18 digits.
        requests.extend([(command::BARCODE, &[1, 18][..]), (command::BARCODE_INHIBIT, &[0])]);
    }
    requests.extend([(command::INHIBIT, &[1][..]), (command::VERSION, &[]), (command::CURRENCY_TABLE, &[])]);
    requests
}

fn fault(status: u8, data: &[u8]) -> Option<Fault> {
    Some(match status {
        STACKER_FULL => Fault::new(FaultKind::StackerFull, "stacker full"),
        STACKER_OPEN => Fault::new(FaultKind::CashBoxRemoved, "stacker open"),
        HEAD_JAM => Fault::new(FaultKind::Jam, "jam in the head"),
        STACKER_JAM => Fault::new(FaultKind::Jam, "jam in the stacker"),
        CHEATED => Fault::new(FaultKind::Cheated, "cheated"),
        FAILURE => Fault::new(FaultKind::Failure, format!("failure {:02X}", data.first().unwrap_or(&0))),
        _ => return None,
    })
}
