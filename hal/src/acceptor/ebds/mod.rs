//! MEI EBDS and Pyramid's Apex subset. An event is sent once, and the flip of the toggle bit
//! acknowledges it. So while a document is stacking, the bit is stored before each poll, and a
//! restarted host asks for the same reply again.

mod blank;
pub(crate) mod frame;
mod reply;

use self::blank::Blank;
use self::frame::order;
use self::frame::state::*;
use self::reply::Reply;
use super::desk::{Desk, UNRECOGNISED, describe};
use super::session::{Dialect, Out, Pace};
use super::{Document, Protocol, Settings, Step};
use crate::fault::{Fault, FaultKind};
use crate::serial::Cut;

#[derive(Clone, Copy, Default)]
struct Memo {
    /// The bit with which to start after a restart.
    toggle: bool,
    /// The held document has been seen on its way from escrow to the stacker.
    past_escrow: bool,
    /// The device has started afresh since it read the held document, and has forgotten its value.
    powered_up: bool,
    blank: Blank,
}

pub struct Ebds {
    settings: Settings,
    toggle: bool,
    memo: Memo,
    /// The bit in the last bookmark. Only a poll with this bit can be asked for again.
    stored_toggle: bool,
    /// What the last reply calls for. It is dropped after any wait, since the note may have changed.
    order: u32,
    /// The poll that is out has been sent before, so its reply may be an old one repeated.
    resent: bool,
}

impl Ebds {
    pub fn new(settings: &Settings) -> Self {
        Self {
            settings: settings.clone(),
            toggle: false,
            memo: Memo::default(),
            stored_toggle: false,
            order: 0,
            resent: false,
        }
    }

    fn write_memo(&self, desk: &mut Desk) {
        let Memo { toggle, past_escrow, powered_up, blank } = self.memo;
        desk.memo = vec![toggle.into(), past_escrow.into(), powered_up.into(), blank as u8];
    }

    fn follow(&mut self, held: &Document, reply: &Reply, stack_was_sent: bool, desk: &mut Desk) {
        let Memo { past_escrow, powered_up, .. } = self.memo;
        let in_escrow = reply.any(ESCROW);
        let went_back = reply.any(RETURNED) || reply.any(REJECTED) && !reply.any(ESCROW | STACKING | STACKED);
        // The held document may be in the box unannounced, and this reply be about the next one.
        let lost_track = past_escrow || powered_up || desk.doubt;
        match &reply.document {
            _ if went_back && lost_track => {
                desk.vanished("the acceptor gave something back after it began to stack")
            }
            // One device reports a returned note as stacked too.
            _ if went_back => desk.settle(Step::Returned),
            _ if reply.any(STACKED) && reply.any(CHEATED) => {
                desk.unknown("the acceptor was cheated while stacking")
            }
            Some(named) if reply.any(STACKED) && named == held => desk.settle(Step::Stacked),
            Some(named) if reply.any(STACKED) => {
                desk.unknown(format!("the acceptor stacked {}", describe(named)))
            }
            // Devices also stack nothing at power-up, after a jam and when the cassette goes back.
            None if reply.any(STACKED) && !in_escrow => {
                if matches!(held, Document::Ticket { .. })
                    && !powered_up
                    && !desk.doubt
                    && !reply.any(REJECTED)
                {
                    desk.settle(Step::Stacked);
                } else {
                    desk.vanished("the acceptor stacked something and gave no value");
                }
            }
            None if in_escrow && powered_up => self.order = order::RETURN,
            named if in_escrow && (lost_track || named.as_ref().is_some_and(|named| named != held)) => {
                desk.vanished("the acceptor took the next note without finishing this one");
            }
            _ if in_escrow && !stack_was_sent && reply.fault().is_none() => {
                self.order = if self.toggle == self.stored_toggle && !self.resent { order::STACK } else { 0 };
            }
            // A jam can last for days, so it is stored once and not at every poll.
            _ if reply.fault().is_some() => desk.set_doubt(true),
            _ if reply.any(IDLE | ACCEPTING) && !reply.any(POWER_UP) => {
                desk.vanished("the acceptor went idle without saying where the note went");
            }
            _ => desk.report(Step::Mark),
        }
    }

    fn watch(&mut self, reply: &Reply, blank: Blank, desk: &mut Desk) {
        let stacked = reply.any(STACKED) && !reply.any(RETURNED);
        match &reply.document {
            named if stacked && (named.is_some() || blank != Blank::Expected) => {
                let what = named.as_ref().map_or("something of unknown value".into(), describe);
                // The event comes once, so no later one can be about the same paper.
                desk.settle(Step::Unknown { detail: format!("the acceptor stacked {what} unasked") });
            }
            _ if reply.any(ESCROW) && desk.refusing => self.order = order::RETURN,
            named if reply.any(ESCROW) => {
                // One poll checks that the note is still there, and the next may carry the order.
                self.memo = Memo { toggle: !self.toggle, ..Memo::default() };
                self.write_memo(desk);
                desk.offer(named.clone().unwrap_or(UNRECOGNISED));
            }
            _ => {}
        }
    }
}

impl Dialect for Ebds {
    fn cut(&self, bytes: &[u8]) -> Cut {
        frame::cut(bytes)
    }

    fn resume(&mut self, desk: &Desk) {
        if let [toggle, past_escrow, powered_up, ref rest @ ..] = desk.memo[..] {
            let blank = rest.first().and_then(|blank| Blank::from_repr(*blank)).unwrap_or_default();
            self.memo = Memo {
                toggle: toggle != 0,
                past_escrow: past_escrow != 0,
                powered_up: powered_up != 0,
                blank,
            };
        }
        (self.toggle, self.stored_toggle) = (self.memo.toggle, self.memo.toggle);
    }

    fn request(&mut self, desk: &mut Desk, out: &mut Out) -> bool {
        if !desk.free() {
            return false;
        }
        let wanted = [
            (desk.accepting(), order::ALL_NOTES),
            (desk.accepting() && self.settings.tickets, order::BARCODES),
            (self.settings.protocol == Protocol::Ebds, order::EXTENDED_NOTES),
        ];
        // Power-up policy A is all zeros: the device finishes what it began.
        let always = order::ANY_WAY_UP | order::ESCROW_MODE | self.order;
        let bits = wanted.iter().filter(|(on, _)| *on).fold(always, |bits, (_, bit)| bits | bit);
        desk.stack_sent |= self.order == order::STACK;
        out.send(&frame::build(frame::POLL, self.toggle, &bits.to_le_bytes()[..3]));
        true
    }

    fn reply(&mut self, frame: &[u8], desk: &mut Desk, out: &mut Out) -> Pace {
        out.heard(frame);
        let (kind, toggle, data) = frame::open(frame);
        let Some(reply) = Reply::parse(kind, data, &self.settings).filter(|_| toggle == self.toggle) else {
            return Pace::Ignore;
        };
        let stack_was_sent = std::mem::take(&mut self.order) == order::STACK;
        self.toggle = !toggle;
        let disputed = desk.empty() && std::mem::take(&mut desk.doubt);
        let before = self.memo.blank;
        let blank = if disputed { Blank::Expected } else { before }.during(&reply);
        self.memo = Memo {
            toggle: self.toggle,
            past_escrow: reply.any(STACKING) || self.memo.past_escrow,
            powered_up: self.memo.powered_up || reply.any(POWER_UP),
            blank: blank.after(&reply),
        };
        self.write_memo(desk);
        desk.refusing &= reply.any(ESCROW);
        match desk.stacking().cloned() {
            Some(held) => self.follow(&held, &reply, stack_was_sent, desk),
            None if desk.empty() => self.watch(&reply, blank, desk),
            None if reply.any(STACKED) => {}
            None => desk.settle(Step::Closed),
        }
        self.resent = false;
        if desk.free() && self.order == 0 && (disputed || self.memo.blank != before) {
            desk.report(Step::Mark);
        }
        if !desk.free() {
            self.stored_toggle = self.memo.toggle;
        }
        let working = reply.any(IDLE | ACCEPTING | ESCROW | STACKING | RETURNING | STACKED | RETURNED);
        out.identify(reply.model.as_bytes());
        out.health(reply.fault().or((!working).then(|| Fault::new(FaultKind::Offline, "out of service"))));
        if self.order == 0 { Pace::Rest } else { Pace::Hurry }
    }

    fn unanswered(&mut self) {
        (self.order, self.resent) = (0, true);
    }

    fn lost(&mut self) {
        self.unanswered();
    }
}
