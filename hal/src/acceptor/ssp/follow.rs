//! Follows a document through SSP's events. Where events may have been missed, the device's
//! counters decide. The memo is those counters as they stood before the held document.

use std::collections::VecDeque;
use std::time::Duration;

use super::frame::event::*;
use super::frame::{barcode, command};
use super::reply::{Counters, Event};
use crate::acceptor::desk::{Desk, UNRECOGNISED, describe, ticket};
use crate::acceptor::{Document, Step, numbered};

/// A device that is clearing its path after power-up may say nothing for some seconds.
const SETTLED_AFTER: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Follower {
    pub channels: Vec<Document>,
    /// Whether the device has poll-with-ack.
    pub acks: bool,
    /// Read from the device and not yet put to the host.
    events: VecDeque<Event>,
    ack_owed: bool,
    ticket_in_escrow: bool,
    /// `None` is out of date, and `Some(None)` is a device that has no counters.
    counters: Option<Option<Counters>>,
    /// How long the note path has been still and sound.
    still: Duration,
    trip: Trip,
}

/// What is known of the held document.
#[derive(Default)]
struct Trip {
    /// Events may have been missed, so the next ones may be about another note.
    gap: bool,
    left_escrow: bool,
    in_cash_box: bool,
    /// Something has gone back since the gap.
    went_back: bool,
    /// The device's word on its last ticket: `Some(0)` if that is not the held one.
    ticket_state: Option<u8>,
}

impl Follower {
    /// The caller goes on to reject whatever is in escrow.
    pub fn interrupt(&mut self, events_missed: bool) {
        self.events.retain(|&(code, _)| !matches!(code, READ | TICKET_READ));
        self.trip.gap |= events_missed;
        (self.ticket_in_escrow, self.counters) = (false, None);
        self.still = Duration::ZERO;
    }

    pub fn polled(&mut self, events: Vec<Event>, faulty: bool, pause: Duration) {
        let has = |codes: &[u8]| events.iter().any(|(code, _)| codes.contains(code));
        let moving = has(&[STACKING, STACKED, REJECTING, REJECTED, INITIALISING, RESET]) || has(&MARKED);
        self.still = if moving || faulty { Duration::ZERO } else { self.still + pause };
        self.ack_owed = self.acks && has(&MARKED);
        if moving || faulty {
            (self.counters, self.trip.ticket_state) = (None, None);
        }
        // After a reset the device is set up again, which rejects what it holds.
        let rejected = |code| has(&[RESET]) && matches!(code, READ | TICKET_READ);
        self.events.extend(events.iter().filter(|(code, _)| !rejected(*code)));
    }

    pub fn counted(&mut self, data: &[u8]) {
        self.counters = Some(Counters::parse(data));
    }

    pub fn barcode(&mut self, data: &[u8], desk: &mut Desk) {
        let (state, document) = match data {
            [state, length, digits @ ..] => (*state, digits.get(..usize::from(*length)).map(ticket)),
            _ => (0, None),
        };
        if !std::mem::take(&mut self.ticket_in_escrow) {
            self.trip.ticket_state = Some(if document.as_ref() == desk.stacking() { state } else { 0 });
        } else if let Some(held) = desk.stacking() {
            if document.as_ref() != Some(held) {
                (desk.refusing, self.trip.gap) = (true, true);
            }
        } else if let (barcode::IN_ESCROW, Some(document)) = (state, document) {
            self.offer(document, desk);
        } else {
            desk.refusing = true;
        }
    }

    /// The command that must come before the next poll, if any.
    pub fn wanted(&mut self, desk: &mut Desk) -> Option<u8> {
        let asking = self.needs_inquiry(desk);
        let held_ticket = matches!(desk.stacking(), Some(Document::Ticket { .. }));
        if std::mem::take(&mut desk.refusing) {
            Some(command::REJECT)
        } else if self.ticket_in_escrow || asking && held_ticket && self.trip.ticket_state.is_none() {
            Some(command::BARCODE_DATA)
        } else if std::mem::take(&mut self.ack_owed) {
            Some(command::EVENT_ACK)
        } else if self.counters.is_none() && (asking || desk.stacking().is_none() && !self.still.is_zero()) {
            Some(command::COUNTERS)
        } else {
            None
        }
    }

    /// Puts events to the host, one at a time as it answers.
    pub fn advance(&mut self, desk: &mut Desk) {
        while desk.free()
            && let Some(&(code, channel)) = self.events.front()
        {
            if desk.credited() && matches!(code, READ | TICKET_READ) && !self.ack_owed {
                return desk.settle(Step::Closed);
            }
            self.events.pop_front();
            self.trip.in_cash_box |= code == STACKED;
            self.take(code, channel, desk);
        }
        let settled = self.still >= SETTLED_AFTER;
        match desk.stacking() {
            _ if !desk.free() => {}
            Some(_) if self.needs_inquiry(desk) => self.conclude(desk),
            None if desk.credited() && (settled || self.trip.in_cash_box && !self.still.is_zero()) => {
                desk.settle(Step::Closed)
            }
            None if desk.empty() && settled => desk.set_doubt(false),
            _ => {}
        }
    }

    fn take(&mut self, code: u8, channel: u8, desk: &mut Desk) {
        let note = numbered(&self.channels, channel).cloned().unwrap_or(UNRECOGNISED);
        let escrow = code == TICKET_READ || code == READ && channel != 0;
        let credit = matches!(code, CREDIT | TICKET_CREDIT | CLEARED_TO_BOX);
        let Some(held) = desk.stacking() else {
            match code {
                _ if escrow && desk.credited() => desk.refusing = true,
                TICKET_READ => self.ticket_in_escrow = true,
                READ if escrow => self.offer(note, desk),
                _ if credit && desk.empty() && !desk.doubt => {
                    let what = if channel == 0 { "something".into() } else { describe(&note) };
                    desk.unknown(format!("the acceptor stacked {what} unasked"));
                }
                _ => {}
            }
            return;
        };
        let same = match code {
            TICKET_READ | TICKET_CREDIT => matches!(held, Document::Ticket { .. }),
            _ => *held == note || code == CLEARED_TO_BOX && channel == 0,
        };
        match code {
            _ if credit && same => desk.settle(Step::Stacked),
            _ if credit => desk.unknown("the acceptor stacked something other than it had offered"),
            // Only its barcode can show that a ticket which is announced again is the same one.
            _ if escrow && same && !self.trip.gap && !self.trip.left_escrow && !desk.doubt => {
                self.ticket_in_escrow = code == TICKET_READ;
            }
            _ if escrow => (desk.refusing, self.trip.gap) = (true, true),
            STACKING | READ => self.trip.left_escrow = true,
            REJECTED | CLEARED_TO_FRONT if self.trip.gap => self.trip.went_back = true,
            REJECTED | CLEARED_TO_FRONT => desk.settle(Step::Returned),
            FRAUD | SAFE_JAM | UNSAFE_JAM => desk.set_doubt(true),
            _ => {}
        }
    }

    fn offer(&mut self, document: Document, desk: &mut Desk) {
        (self.trip, self.still) = (Trip::default(), Duration::ZERO);
        desk.memo = self.counters.take().flatten().map_or(Vec::new(), Counters::to_memo);
        desk.offer(document);
    }

    fn needs_inquiry(&self, desk: &Desk) -> bool {
        let over = self.still >= SETTLED_AFTER || self.trip.went_back && !self.still.is_zero();
        over && desk.stacking().is_some()
    }

    /// No event has said what became of the held document, so the device's memory must.
    fn conclude(&mut self, desk: &mut Desk) {
        let is_ticket = matches!(desk.stacking(), Some(Document::Ticket { .. }));
        let Some(now) = self.counters.filter(|_| !is_ticket || self.trip.ticket_state.is_some()) else {
            return;
        };
        let change = Counters::from_memo(&desk.memo).zip(now).map(|(before, now)| {
            (now.stacked.wrapping_sub(before.stacked), now.rejected.wrapping_sub(before.rejected))
        });
        // What went back may have been the next document, so only the count can clear the held one.
        match (self.trip.ticket_state, change) {
            _ if desk.doubt => desk.vanished("the acceptor jammed or was cheated while stacking"),
            (Some(barcode::STACKED), _) | (_, Some((1, _))) => desk.settle(Step::Stacked),
            (Some(barcode::REJECTED), Some((0, _))) => desk.settle(Step::Returned),
            (_, Some((0, rejected))) if self.trip.went_back || rejected > 0 && !is_ticket => {
                desk.settle(Step::Returned);
            }
            _ => desk.vanished("the acceptor cannot say where the note went"),
        }
    }
}
