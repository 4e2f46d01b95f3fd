//! The attendant's pages: payouts, tickets, credit and disputes.

use reelhouse_hal::acceptor::Document;

use super::{Place, link};
use crate::ledger::report::{Section, describe};
use crate::ledger::{Mode, Money};
use crate::machine::Machine;
use crate::machine::menu::{Dialog, Page, Row, Tone};
use crate::machine::service::{Act, Service};

pub(super) fn reset_row() -> Row {
    let hint =
        "As the reset key: clears latched tilts whose cause has gone, and deals with an interrupted ticket.";
    Row::new("Reset").does(Act::Reset).hint(hint)
}

impl Machine {
    fn key_off_row(&self) -> Option<Row> {
        let amount = self.currency().show(self.books.pending());
        let act =
            Act::KeyOff.confirmed("Key off the handpay?", format!("Confirm once the player has {amount}."));
        self.books
            .handpay_pending()
            .then(|| Row::new("Key off the handpay").value(&amount).tone(Tone::Warning).does(act))
    }

    /// Why staff may not put an amount of their own choosing on the meter.
    fn no_discretion(&self, service: &Service) -> Option<&'static str> {
        service.operator_only().filter(|_| self.mode() == Mode::Cash)
    }

    pub(super) fn attendant_page(&self, service: &Service) -> Page {
        let (books, credit) = (&self.books, self.currency().show(self.books.credit));
        let no_credit = (books.credit.is_zero() || !books.between_rounds())
            .then_some("This needs credit on the meter, and no round or payout in progress.");
        let number =
            |title: &str, act| Act::ask(Dialog::keypad(title, "The 18 digits under the barcode.", "", act));
        let void = Act::AbandonTicket
            .confirmed("Void the ticket?", "It can never be redeemed, and its amount becomes a handpay.");
        let amount = Dialog::keypad("Service credit", "The amount, such as 5.00.", ".", Act::ServiceCredit);
        let held = books.tickets.unapproved().len();
        Page::new("Attendant", format!("The credit meter holds {credit}."))
            .with(self.key_off_row())
            .with([reset_row()])
            .with((held > 0).then(|| {
                link("Tickets held since a restore", Place::Report(Section::Tickets, 0))
                    .value(format!("{held} to decide"))
                    .tone(Tone::Warning)
            }))
            .with(self.ticket_interrupted().then(|| {
                Row::new("Void the interrupted ticket, and pay by hand").tone(Tone::Warning).does(void)
            }))
            .with([
                link("Disputes", Place::Disputes)
                    .value(format!("{} open", books.open_disputes().count()))
                    .hint("Money that an acceptor may have taken."),
                Row::new("Redeem a ticket for credit")
                    .does(number("Redeem a ticket", Act::RedeemTicket))
                    .hint("For a ticket that the acceptor cannot read."),
                Row::new("Pay a ticket in cash")
                    .does(number("Pay a ticket", Act::PayTicket))
                    .hint("Shows its amount, and marks it paid."),
                Row::new("Pay the credit by hand")
                    .does(
                        Act::PayByHand
                            .confirmed("Pay the credit by hand?", format!("{credit} becomes a handpay.")),
                    )
                    .hint("When the printer is out of order.")
                    .barred(no_credit),
                Row::new("Clear abandoned credit")
                    .does(Act::ClearCredit.confirmed(
                        "Clear the credit?",
                        format!("{credit} is wiped, and metered as cleared."),
                    ))
                    .hint("It is metered apart from cash.")
                    .barred(no_credit),
                Row::new("Give service credit")
                    .does(Act::ask(amount))
                    .hint("It is metered apart from cash.")
                    .barred(self.no_discretion(service)),
            ])
            .with(self.expired_tickets().next().map(|_| {
                let act = Act::VoidExpired.confirmed("Void every expired ticket?", "None can then be paid.");
                Row::new("Void the expired tickets").does(act).barred(service.operator_only())
            }))
    }

    pub(super) fn disputes_page(&self) -> Page {
        let row = |(index, dispute): (usize, &crate::ledger::Dispute)| {
            let label = format!("{}: {}", dispute.at, describe(&self.books, dispute.document.as_ref()));
            match dispute.settled {
                Some(amount) => {
                    Row::new(label).value(format!("settled for {}", self.currency().show(amount)))
                }
                None => link(label, Place::Dispute(index)).value("open").tone(Tone::Warning),
            }
            .hint(&dispute.detail)
        };
        let intro = if self.books.disputes.is_empty() { "There have been none." } else { "Newest first." };
        let all = self.books.disputes.iter().enumerate().rev();
        Page::new("Disputes", intro).with(
            all.enumerate()
                .filter(|(age, (_, it))| *age < 100 || it.settled.is_none())
                .map(|(_, it)| row(it)),
        )
    }

    pub(super) fn dispute_page(&self, service: &Service, index: usize) -> Page {
        let dispute = &self.books.disputes[index];
        let what = describe(&self.books, dispute.document.as_ref());
        let intro = format!(
            "{}, {what}: {}. Look in the cash box and the acceptor's path, then decide.",
            dispute.at, dispute.detail
        );
        let settle = |amount: Money, text: String| {
            Act::SettleDispute(index, Some(amount)).confirmed("Settle the dispute?", text)
        };
        // A note in another currency has no value in this one.
        let known = dispute
            .document
            .as_ref()
            .filter(|document| !self.foreign(document))
            .map(|document| self.books.value(document))
            .filter(|amount| !amount.is_zero());
        let restored = matches!(&dispute.document, Some(Document::Ticket { number }) if self.books.tickets.unapproved().contains(number));
        let taken = known.map(|amount| {
            let shown = self.currency().show(amount);
            Row::new("It was taken: credit it")
                .value(&shown)
                .does(settle(amount, format!("{shown} goes on the credit meter.")))
                .barred(service.operator_only().filter(|_| restored))
        });
        let typed = Dialog::keypad(
            "Credit an amount",
            "What was found in the box.",
            ".",
            Act::SettleDispute(index, None),
        );
        let is_ticket = matches!(dispute.document, Some(Document::Ticket { .. }));
        Page::new(format!("Dispute {}", index + 1), intro)
            .with(taken)
            .with((!is_ticket).then(|| {
                Row::new("Credit another amount").does(Act::ask(typed)).barred(self.no_discretion(service))
            }))
            .with([Row::new("It was not taken: credit nothing")
                .does(settle(Money::ZERO, "Nothing is credited.".into()))])
    }
}
