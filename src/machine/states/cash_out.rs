//! Cash-out: by ticket, by hand, or as a score.

use std::time::Duration;

use crate::cue::Cue;
use crate::ledger::{MOST_OPEN_TICKETS, Mode, Money, Payout, Record};
use crate::machine::{Machine, State};

const FAREWELL: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CashOut {
    pub amount: Money,
    pub stage: CashOutStage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CashOutStage {
    /// The credit has yet to leave the meter.
    Asked,
    Printing,
    /// "Take your ticket".
    Printed,
    /// An amusement cabinet with no printer shows the score and clears it.
    Score,
}

impl Machine {
    pub(in crate::machine) fn start_cash_out(&mut self) {
        if !self.books.credit.is_zero() {
            self.cue(Cue::Button);
            self.enter(State::CashOut(CashOut { amount: self.books.credit, stage: CashOutStage::Asked }));
        }
    }

    pub(super) fn advance_cash_out(&mut self, CashOut { amount, stage }: CashOut) {
        let next = match (stage, &self.books.payout) {
            (CashOutStage::Asked, None) if self.books.credit.is_zero() => CashOutStage::Score,
            (CashOutStage::Asked, None) => return self.debit_credit(),
            (CashOutStage::Asked, Some(_)) => return self.resume(),
            (CashOutStage::Printing, Some(Payout::Ticket { .. })) => return,
            (CashOutStage::Printing, _) => CashOutStage::Printed,
            (CashOutStage::Printed | CashOutStage::Score, _) if self.elapsed() < FAREWELL => return,
            (CashOutStage::Printed | CashOutStage::Score, _) => return self.resume(),
        };
        self.enter(State::CashOut(CashOut { amount, stage: next }));
    }

    fn debit_credit(&mut self) {
        // A note on its way to the stacker belongs on this ticket, and a printer that has not
        // been heard from since the start may turn out to be missing.
        let printer_known = !self.fitted.printer || self.printer_ready().is_ok();
        if !self.can_commit() || !printer_known || self.books.incoming().next().is_some() {
            return;
        }
        let amount = self.books.credit;
        self.state = State::CashOut(CashOut { amount, stage: CashOutStage::Asked });
        let by_ticket = self.fitted.printer && self.books.tickets.outstanding_count() < MOST_OPEN_TICKETS;
        let record = if by_ticket && amount < self.books.terms.limits.handpay_ticket {
            self.issue_ticket()
        } else if self.mode() == Mode::Amusement && !by_ticket {
            Record::CreditCleared
        } else {
            Record::HandpayCalled
        };
        self.commit([record]);
    }

    pub(super) fn control_cash_out(&mut self, cash_out: CashOut) {
        if matches!(cash_out.stage, CashOutStage::Printed | CashOutStage::Score) {
            self.resume();
        }
    }
}
