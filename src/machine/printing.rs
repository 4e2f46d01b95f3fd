//! Paying by ticket exactly once. The job is sent once; if it is cut short, staff decide.

use std::time::Duration;

use rand_core::Rng;
use reelhouse_hal::printer::Ticket;

use super::{Device, Effect, Machine, Tilt};
use crate::cue::Cue;
use crate::ledger::{IssuedTicket, Mode, Money, Payout, Record, Stamp, TicketState, masked};

/// Longer than a driver may wait, so that this only catches one that has stopped.
const GIVE_UP_AFTER: Duration = Duration::from_secs(330);

/// How far the books' pending ticket has got.
#[derive(Default)]
pub(super) enum Printing {
    #[default]
    NotSent,
    /// With when it was sent, or last held up by a fault.
    Sent(Duration),
    /// The printer is done, and the books have yet to say so.
    Printed,
    Interrupted,
    /// Staff have asked for it again, and the log has yet to say so.
    Again,
    /// No ticket is pending, but a duplicate or a collection slip waits for its line in the log.
    SlipWaiting(Box<Ticket>),
    /// The printer has one of those, or a test.
    SlipSent,
}

impl Machine {
    fn pending_ticket(&self) -> Option<(&str, &IssuedTicket)> {
        let Some(Payout::Ticket { number, .. }) = &self.books.payout else { return None };
        Some((number, self.books.tickets.get(number)?))
    }

    pub(super) fn resume_printing(&mut self) {
        self.interrupt_printing("the cabinet stopped while printing".into());
    }

    fn interrupt_printing(&mut self, detail: String) {
        let Some((number, ticket)) = self.pending_ticket() else { return };
        let detail =
            format!("Ticket {} for {}: {detail}", masked(number), self.currency().show(ticket.amount));
        self.printing = Printing::Interrupted;
        self.set_tilt(Tilt::TicketInterrupted, Some(detail));
    }

    pub(super) fn print_ended(&mut self, number: &str, result: Result<(), String>) {
        if matches!(self.printing, Printing::SlipSent) {
            self.printing = Printing::NotSent;
            return self.report(result.map(|()| "Printed".into()));
        }
        if matches!(self.printing, Printing::Sent(_) | Printing::Interrupted)
            && self.pending_ticket().is_some_and(|(pending, _)| pending == number)
        {
            match result {
                Ok(()) => self.printing = Printing::Printed,
                Err(detail) => self.interrupt_printing(detail),
            }
        }
    }

    pub(super) fn advance_printing(&mut self) {
        match self.printing {
            Printing::SlipWaiting(ref slip) if self.can_commit() => self.send_slip(slip.clone()),
            Printing::SlipWaiting(_) | Printing::SlipSent => {}
            _ if self.pending_ticket().is_none() => {
                self.printing = Printing::NotSent;
                self.set_tilt(Tilt::TicketInterrupted, None);
            }
            Printing::NotSent => self.send_ticket(false),
            Printing::Again if self.can_commit() => self.send_ticket(true),
            Printing::Sent(_) if !self.tilts.healthy(Device::Printer) => {
                self.printing = Printing::Sent(self.now)
            }
            Printing::Sent(at) if self.now - at > GIVE_UP_AFTER => {
                self.interrupt_printing("the printer never finished".into())
            }
            Printing::Printed if self.can_commit() => self.commit([Record::TicketPrinted]),
            _ => {}
        }
    }

    /// The attendant's answer to an interrupted ticket: the same number again, or else a handpay.
    /// A ticket redeems once, so a second piece of paper is harmless.
    pub(super) fn key_off_ticket(&mut self) {
        if !self.ticket_interrupted() {
            return;
        }
        if self.tilts.healthy(Device::Printer) {
            self.set_tilt(Tilt::TicketInterrupted, None);
            self.commit([Record::Noted("An interrupted ticket was printed again".into())]);
            self.printing = Printing::Again;
        } else {
            self.commit([Record::TicketAbandoned, Record::Noted("An interrupted ticket was voided".into())]);
        }
    }

    pub(super) fn ticket_interrupted(&self) -> bool {
        matches!(self.printing, Printing::Interrupted)
    }

    pub(super) fn printer_ready(&self) -> Result<(), &'static str> {
        match self.printing {
            _ if !self.tilts.healthy(Device::Printer) => Err("The printer is not ready"),
            Printing::NotSent if self.pending_ticket().is_none() => Ok(()),
            _ => Err("The printer is busy"),
        }
    }

    fn send_slip(&mut self, slip: Box<Ticket>) {
        self.printing = Printing::SlipSent;
        self.effects.push(Effect::Print(slip));
    }

    /// A ticket's heading and amount, dated now, for paper that is worth nothing.
    fn word_slip(&self, title: &str, number: &str, amount: Money) -> Ticket {
        let blank = IssuedTicket {
            sequence: 0,
            amount,
            issued: self.stamp(),
            expires: None,
            state: TicketState::Void,
        };
        Ticket {
            title: title.into(),
            notice: "VOID - NO CASH VALUE".into(),
            ..self.word_ticket(number, &blank, false)
        }
    }

    pub(super) fn print_test_ticket(&mut self) -> Result<String, String> {
        self.printer_ready()?;
        // It has no record to wait for, and so prints even while the disk is broken.
        self.send_slip(self.word_slip("TEST TICKET", &"0".repeat(18), Money::ZERO).into());
        Ok("Printing".into())
    }

    pub(super) fn reprint(&mut self, number: &str) -> Result<String, String> {
        self.printer_ready()?;
        let ticket = self.books.tickets.get(number).map(|issued| self.word_ticket(number, issued, true));
        let ticket = ticket.ok_or("There is no such ticket")?;
        self.books_writable()?;
        self.commit([Record::Noted(format!("Ticket {} was printed again", masked(number)))]);
        self.printing = Printing::SlipWaiting(ticket.into());
        Ok("Printing".into())
    }

    /// Ends the period. Its meters go into the event log too, in case the slip is lost.
    pub(super) fn collect(&mut self) -> Result<String, String> {
        let (period, currency) = (&self.books.period, self.currency());
        let cash = period.bill_in.plus(period.physical_coin_in).map_err(|error| error.to_string())?;
        let notes =
            period.bills.iter().map(|(value, count)| format!("{count} x {}", currency.show(Money(*value))));
        let used = period.readings().into_iter().filter(|(_, reading)| reading.value() != 0);
        let meters = used.map(|(name, reading)| format!("{name} {}", reading.show(currency)));
        let details: Vec<String> =
            [format!("since {}", self.books.period_since)].into_iter().chain(notes).chain(meters).collect();
        let collected = format!("Collected {}", currency.show(cash));
        let text = format!("{collected}: {}", details.join(", "));
        let slip = Ticket { details, ..self.word_slip("COLLECTION", "", cash) };
        if self.fitted.printer {
            self.printer_ready()?;
        }
        self.book(Record::Collected, text)?;
        if self.fitted.printer {
            self.printing = Printing::SlipWaiting(slip.into());
        }
        Ok(collected)
    }

    fn send_ticket(&mut self, duplicate: bool) {
        let Some((number, issued)) = self.pending_ticket() else { return };
        let ticket = self.word_ticket(number, issued, duplicate);
        self.printing = Printing::Sent(self.now);
        self.effects.push(Effect::Print(Box::new(ticket)));
        self.cue(Cue::Ticket);
    }

    fn word_ticket(&self, number: &str, issued: &IssuedTicket, duplicate: bool) -> Ticket {
        let worth = match self.mode() {
            Mode::Demo => Some("DEMO - NO CASH VALUE"),
            Mode::Amusement => Some("NO CASH VALUE"),
            Mode::Cash => None,
        };
        let notices: Vec<&str> = [duplicate.then_some("DUPLICATE"), worth].into_iter().flatten().collect();
        let at = issued.issued.local();
        let expiry = |unix| Stamp { unix, ..issued.issued }.local().strftime("%Y-%m-%d %H:%M").to_string();
        Ticket {
            title: "CASHOUT TICKET".into(),
            notice: notices.join(" - "),
            site: self.books.preferences.site.clone(),
            address: self.books.preferences.address.clone(),
            cabinet: self.books.identity.cabinet.clone(),
            date: at.strftime("%Y-%m-%d").to_string(),
            time: at.strftime("%H:%M:%S").to_string(),
            sequence: issued.sequence,
            amount: self.currency().show(issued.amount),
            amount_in_words: self.currency().in_words(issued.amount),
            expiry: issued.expires.map_or("never".into(), expiry),
            number: number.into(),
            details: Vec::new(),
        }
    }

    /// The record that turns all the credit into a ticket.
    pub(super) fn issue_ticket(&mut self) -> Record {
        // A redeemed number must be one of the few open ones among 10^18, which catches a
        // misread far more surely than a check digit would.
        const NUMBERS: u64 = 10u64.pow(18);
        let number = loop {
            let drawn = self.generator.next_u64() >> 4;
            let number = format!("{drawn:018}");
            if drawn < NUMBERS && self.books.tickets.get(&number).is_none() {
                break number;
            }
        };
        // With the clock in doubt no expiry can be trusted, so the ticket has none.
        let days = i64::from(self.books.terms.ticket_days);
        let expires = self.trusted_time().filter(|_| days > 0).map(|now| now + days * 86_400);
        Record::TicketIssued { number, expires }
    }
}
