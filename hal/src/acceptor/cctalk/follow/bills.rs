//! Bills and tickets, which wait in escrow until they are routed.

use std::time::Duration;

use super::Follower;
use crate::acceptor::cctalk::frame::{TICKET, header};
use crate::acceptor::cctalk::window::{News, Pair};
use crate::acceptor::cctalk::{Request, names};
use crate::acceptor::desk::{Desk, UNRECOGNISED, describe, ticket};
use crate::acceptor::{Document, Step, numbered};
use crate::fault::{Fault, FaultKind};

/// Longer than any escrow time-out.
const GIVE_UP_AFTER: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct Escrow {
    routed: bool,
    barcode: Option<Document>,
}

impl Follower {
    pub fn barcode(&mut self, digits: &[u8]) {
        self.escrow.barcode = Some(ticket(digits));
    }

    pub fn routed(&mut self) {
        self.escrow.routed = true;
    }

    pub fn wants_route(&self) -> bool {
        self.in_escrow().is_some()
    }

    /// The type of the bill that the booked events leave in escrow, until it has been routed.
    fn in_escrow(&self) -> Option<u8> {
        let moved = |pair: &&Pair| pair[0] != 0 || matches!(pair[1], 1..=3 | 21);
        match self.booked.pairs.iter().find(moved)? {
            &[kind @ 1..=255, 1] if !self.takes_coins && !self.escrow.routed => Some(kind),
            _ => None,
        }
    }

    pub(super) fn book_bill(&mut self, news: News, desk: &mut Desk) {
        desk.memo = self.memo();
        let News::Event([kind, code]) = news else {
            // Nothing is stacked unasked, so only the held bill can have been missed.
            (self.stacker, desk.doubt) = (None, desk.doubt || desk.stacking().is_some());
            return;
        };
        match (kind, code, desk.stacking()) {
            (1.., 1, _) => (self.escrow, self.waited, desk.refusing) = Default::default(),
            (TICKET, 0, Some(Document::Ticket { .. })) => desk.settle(Step::Stacked),
            (1.., 0, Some(held)) if *held == self.note(kind) => desk.settle(Step::Stacked),
            (1.., 0, Some(_)) => desk.settle(stacked(&describe(&self.note(kind)))),
            (1.., 0, None) | (0, 21, None) if desk.doubt => {
                desk.settle(stacked("something, which may be what is already in dispute"));
            }
            (1.., 0, None) if self.note(kind) != UNRECOGNISED => desk.settle(Step::Counted(self.note(kind))),
            (1.., 0, None) | (0, 21, _) => desk.settle(stacked("something of unknown value")),
            (0, 1..=3, Some(_)) if !desk.doubt => desk.settle(Step::Returned),
            (0, 10 | 12, _) => self.stacker = None,
            (0, ..) => match names::bill_fault(code) {
                fault @ Some(Fault { kind: FaultKind::CashBoxRemoved | FaultKind::StackerFull, .. }) => {
                    self.stacker = fault;
                }
                fault => self.trouble = fault.or(self.trouble.take()),
            },
            _ => {}
        }
    }

    /// Moves on the bill that is held or in escrow, once every event has been booked.
    pub(super) fn tend_bill(&mut self, desk: &mut Desk) -> Option<Request> {
        if desk.stacking().is_some() && desk.doubt {
            desk.vanished("the acceptor restarted or lost events while stacking");
        } else if let Some(kind) = self.in_escrow() {
            return self.route(kind, desk);
        } else if desk.stacking().is_some() && self.waited > GIVE_UP_AFTER {
            desk.vanished("the acceptor never said where the note went");
        }
        None
    }

    fn route(&mut self, kind: u8, desk: &mut Desk) -> Option<Request> {
        let document = if kind == TICKET { self.escrow.barcode.clone() } else { Some(self.note(kind)) };
        match (document, desk.stacking()) {
            _ if desk.refusing => return Some((header::ROUTE, vec![0])),
            (None, _) => return Some((header::BARCODE, Vec::new())),
            (Some(document), Some(held)) if document == *held => {
                desk.stack_sent = true;
                return Some((header::ROUTE, vec![1]));
            }
            // No event was lost and none was a credit.
            (_, Some(_)) => desk.settle(Step::Returned),
            (Some(document), None) => {
                desk.memo = self.memo();
                desk.offer(document);
            }
        }
        None
    }

    fn note(&self, kind: u8) -> Document {
        numbered(&self.table, kind).cloned().flatten().unwrap_or(UNRECOGNISED)
    }
}

/// An event never repeats, so this leaves no doubt that a later one might be mistaken for.
fn stacked(what: &str) -> Step {
    Step::Unknown { detail: format!("the acceptor stacked {what}") }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::acceptor::{AcceptorCommand, Protocol, Settings};

    #[test]
    fn a_dispute_does_not_swallow_the_next_note() {
        let mut desk = Desk::new(&Settings::new(Protocol::Cctalk, ""));
        desk.command(AcceptorCommand::Resume { held: None, bookmark: Default::default() });
        Follower::default().book_bill(News::Event([0, 21]), &mut desk);
        assert!(!desk.doubt, "the next credit event would be taken for the disputed note");
    }

    #[test]
    fn a_credit_that_may_be_the_disputed_note_is_disputed_too() {
        let mut desk = Desk::new(&Settings::new(Protocol::Cctalk, ""));
        desk.command(AcceptorCommand::Resume { held: None, bookmark: Default::default() });
        desk.doubt = true;
        let table = vec![Some(Document::Note { value: 500, currency: None })];
        Follower { table, ..Follower::default() }.book_bill(News::Event([1, 0]), &mut desk);
        assert!(matches!(desk.take_report().unwrap().step, Step::Unknown { .. }));
    }
}
