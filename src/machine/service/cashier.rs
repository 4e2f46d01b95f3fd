//! What staff do with money: handpays, tickets, credit and disputes.

use reelhouse_hal::acceptor::Document;

use super::act::{Act, Done};
use crate::ledger::{Money, Record, masked};
use crate::machine::Machine;
use crate::machine::menu::Dialog;

impl Machine {
    pub(in crate::machine) fn key_off_handpay(&mut self) -> Done {
        if !self.books.handpay_pending() {
            return Err("No handpay is waiting".into());
        }
        let text = format!("Handpay of {} keyed off", self.currency().show(self.books.pending()));
        self.book(Record::HandpayKeyedOff, text)
    }

    pub(super) fn reset(&mut self) -> Done {
        self.books_writable()?;
        self.unlatch();
        self.key_off_ticket();
        Ok("Reset".into())
    }

    pub(super) fn redeem_typed(&mut self, number: &str) -> Done {
        let document = Document::Ticket { number: number.into() };
        if self.books.payout.is_some() {
            return Err("Finish the payout first".into());
        }
        self.value_refusal(&document).map_or(Ok(()), Err)?;
        let text = format!(
            "Ticket {} was redeemed for {}",
            masked(number),
            self.currency().show(self.books.value(&document))
        );
        self.book(Record::Counted { document }, text)
    }

    pub(super) fn offer_to_pay(&mut self, number: &str) -> Done {
        let amount =
            self.books.tickets.redeemable(number, self.trusted_time()).map_err(|why| why.to_string())?;
        let text = format!(
            "Once this is recorded, pay {} in cash and keep the ticket.",
            self.currency().show(amount)
        );
        self.ask(Dialog::confirm(
            "Mark this ticket paid?",
            text,
            Act::CloseTicket { number: number.into(), paid: true },
        ));
        Ok(String::new())
    }

    pub(super) fn close_ticket(&mut self, number: String, paid: bool) -> Done {
        let amount = self.books.tickets.redeemable(&number, None).map_err(|why| why.to_string())?;
        if self.books.in_acceptor(&number) {
            return Err("This ticket is in the acceptor".into());
        }
        let what = if paid { "paid in cash" } else { "voided" };
        let text = format!("Ticket {} for {} was {what}", masked(&number), self.currency().show(amount));
        self.book(Record::TicketClosed { number, paid }, text)
    }

    pub(super) fn expired_tickets(&self) -> impl Iterator<Item = &String> {
        self.books.tickets.expired(self.trusted_time()).filter(|number| !self.books.in_acceptor(number))
    }

    pub(super) fn void_expired(&mut self) -> Done {
        let void = |number: &String| Record::TicketClosed { number: number.clone(), paid: false };
        let records: Vec<_> = self.expired_tickets().map(void).collect();
        let text = format!("Each expired ticket was voided, {} in all", records.len());
        self.book_all(records, text)
    }

    pub(super) fn decide_ticket(&mut self, number: String, owed: bool) -> Done {
        let ticket = format!("Ticket {}, held since a restore,", masked(&number));
        self.go_back();
        if owed {
            self.book(Record::TicketApproved { number }, format!("{ticket} was approved"))
        } else {
            self.book(
                Record::TicketClosed { number, paid: false },
                format!("{ticket} was voided as already paid"),
            )
        }
    }

    pub(super) fn service_credit(&mut self, typed: &str) -> Done {
        let amount =
            self.currency().parse(typed).filter(|amount| !amount.is_zero()).ok_or("That is not an amount")?;
        self.over_limit(amount).map_or(Ok(()), Err)?;
        self.book(
            Record::ServiceCredit { amount },
            format!("Service credit of {} was given", self.currency().show(amount)),
        )
    }

    pub(super) fn take_credit(&mut self, record: Record, what: &str) -> Done {
        if self.books.credit.is_zero() || !self.books.between_rounds() {
            return Err("This needs credit on the meter, and no round or payout in progress".into());
        }
        self.book(record, format!("Credit of {} {what}", self.currency().show(self.books.credit)))
    }

    pub(super) fn settle_dispute(&mut self, dispute: usize, amount: Option<Money>, typed: &str) -> Done {
        let Some(amount) = amount else {
            let amount = self.currency().parse(typed).ok_or("That is not an amount")?;
            self.over_limit(amount).map_or(Ok(()), Err)?;
            let text = format!("{} goes on the credit meter.", self.currency().show(amount));
            self.ask(Dialog::confirm("Settle the dispute?", text, Act::SettleDispute(dispute, Some(amount))));
            return Ok(String::new());
        };
        if self.books.open_disputes().all(|(open, _)| open != dispute) {
            return Err("That dispute is settled".into());
        }
        if !self.books.credit.plus(amount).is_ok_and(|credit| credit <= self.books.terms.limits.credit_meter)
        {
            return Err("The credit meter cannot hold that".into());
        }
        self.go_back();
        let text = format!("Dispute {} was settled for {}", dispute + 1, self.currency().show(amount));
        self.book(Record::DisputeSettled { dispute, amount }, text)
    }
}
