//! Exactly-once credit, for every acceptor protocol: record, stack, commit, acknowledge.

use reelhouse_hal::acceptor::{AcceptorCommand, Document, Held, Report, Step};

use super::{Effect, Machine, State, Tilt};
use crate::ledger::report::describe;
use crate::ledger::{Inlet, Money, Record, UNCOUNTED_COINS};

#[derive(Default)]
pub(super) struct Intake {
    /// A report that waits for the ledger to be free.
    report: Option<Report>,
    /// The answer to give once the commit of this number is on disk.
    answer: Option<(u64, AcceptorCommand)>,
    enabled: bool,
}

impl Machine {
    pub(super) fn resume_intakes(&mut self) {
        for &inlet in &self.fitted.inlets {
            let books = self.books.inlets.get(&inlet).cloned().unwrap_or_default();
            let resume = AcceptorCommand::Resume { held: books.held, bookmark: books.bookmark };
            self.effects.push(Effect::Acceptor(inlet, resume));
            self.inlets.insert(inlet, Intake::default());
        }
        // An acceptor that has been taken out of the config will never say what became of its note.
        for (&inlet, books) in self.books.inlets.iter().filter(|(inlet, _)| !self.inlets.contains_key(inlet))
        {
            let Some(held) = &books.held else { continue };
            if !held.credited {
                self.deferred.push(dispute(Some(&held.document), "the acceptor was removed while stacking"));
            }
            self.deferred.push(Record::Released { inlet });
        }
    }

    pub(super) fn take_report(&mut self, inlet: Inlet, report: Report) {
        if let Some(intake) = self.inlets.get_mut(&inlet) {
            intake.report = Some(report);
        }
    }

    pub(super) fn advance_intakes(&mut self) {
        for index in 0..self.fitted.inlets.len() {
            let inlet = self.fitted.inlets[index];
            let (can_commit, commits) = (self.can_commit(), self.books.commits);
            let Some(intake) = self.inlets.get_mut(&inlet) else { continue };
            if let Some((_, answer)) = intake.answer.take_if(|(commit, _)| *commit <= commits) {
                self.effects.push(Effect::Acceptor(inlet, answer));
            }
            if let Some(report) = intake.report.take_if(|_| can_commit) {
                self.book_report(inlet, report);
            }
        }
    }

    pub(super) fn enable_intakes(&mut self) {
        let room = self.books.credit < self.books.terms.limits.credit_in;
        let wanted = self.acceptor_test() || (room && self.takes_money());
        for (&inlet, intake) in self.inlets.iter_mut().filter(|(_, intake)| intake.enabled != wanted) {
            intake.enabled = wanted;
            self.effects.push(Effect::Acceptor(inlet, AcceptorCommand::Enable(wanted)));
        }
    }

    fn takes_money(&self) -> bool {
        !self.tilts.any()
            && self.books.payout.is_none()
            && !matches!(self.state, State::CashOut(_) | State::Diagnostics)
            && self.dialog.is_none()
    }

    fn acceptor_test(&self) -> bool {
        self.service.as_ref().is_some_and(|service| service.tests_acceptor())
    }

    fn test_read(&mut self, document: &Document, fate: &str) -> Record {
        let text = format!("Acceptor test: read {}, {fate}", describe(&self.books, Some(document)));
        if let Some(service) = &mut self.service {
            service.acceptor_read(text.clone());
        }
        Record::Noted(text)
    }

    fn book_report(&mut self, inlet: Inlet, Report { step, bookmark }: Report) {
        let held = self.books.held(inlet).cloned();
        let stacking = held.as_ref().filter(|held| !held.credited).map(|held| &held.document);
        let mut answer = AcceptorCommand::Acknowledge;
        let mut records = match step {
            Step::Escrow(document) if self.acceptor_test() => {
                answer = AcceptorCommand::Return;
                vec![self.test_read(&document, "and returned it")]
            }
            Step::Counted(document) if self.acceptor_test() => vec![self.test_read(&document, "and kept it")],
            Step::Escrow(document) => match self.refusal(&document, held.as_ref()) {
                Some(why) => return self.give_back(inlet, &document, why),
                None => {
                    answer = AcceptorCommand::Stack;
                    vec![Record::Stacking { inlet, document }]
                }
            },
            Step::Stacked if stacking.is_some() => {
                self.watch_money(false);
                vec![Record::Credited { inlet }]
            }
            Step::Stacked if held.is_some() => Vec::new(),
            Step::Stacked => {
                self.trip(Tilt::MoneySequence, String::new());
                vec![dispute(None, "the acceptor stacked something that it had not offered")]
            }
            Step::Returned => vec![Record::Released { inlet }],
            Step::Closed if stacking.is_some() => {
                vec![
                    dispute(stacking, "the acceptor finished without saying how"),
                    Record::Released { inlet },
                ]
            }
            Step::Closed => vec![Record::Released { inlet }],
            Step::Unknown { detail } => {
                // Whatever staff then credit is metered as coins, and not among the notes.
                let coins = (inlet == Inlet::Coins).then_some(&UNCOUNTED_COINS);
                vec![dispute(stacking.or(coins), &detail), Record::Released { inlet }]
            }
            Step::Counted(document) => {
                self.watch_money(true);
                vec![self.count(document)]
            }
            Step::Mark => Vec::new(),
        };
        if records.iter().any(|record| matches!(record, Record::Disputed { .. })) {
            self.refuse("Money could not be confirmed. Please call the attendant");
        }
        records.push(Record::Bookmark { inlet, bookmark });
        self.commit(records);
        self.inlets.entry(inlet).or_default().answer = Some((self.books.commits + 1, answer));
    }

    /// This money is already in the box, so no tilt or limit can refuse it.
    fn count(&self, document: Document) -> Record {
        match document {
            Document::Ticket { .. } => dispute(None, "a ticket was taken without being offered"),
            _ if self.foreign(&document) => dispute(Some(&document), "money in another currency was taken"),
            _ => Record::Counted { document },
        }
    }

    pub(super) fn foreign(&self, document: &Document) -> bool {
        matches!(document, Document::Note { currency: Some(code), .. } | Document::Coin { currency: Some(code), .. }
            if *code != self.books.identity.currency)
    }

    /// Why a document in escrow must go back, in words for the player.
    fn refusal(&self, document: &Document, held: Option<&Held>) -> Option<String> {
        if !self.takes_money() || held.is_some() {
            return Some("The machine cannot take money just now".into());
        }
        if self.foreign(document) {
            return Some(format!("This machine takes {} only", self.books.identity.currency));
        }
        self.value_refusal(document)
    }

    /// Why a document cannot become credit, however it is offered.
    pub(super) fn value_refusal(&self, document: &Document) -> Option<String> {
        if let Document::Ticket { number } = document
            && let Err(why) = self.books.tickets.redeemable(number, self.trusted_time())
        {
            return Some(why.to_string());
        }
        if matches!(document, Document::Ticket { number } if self.books.in_acceptor(number)) {
            return Some("This ticket is already being redeemed".into());
        }
        let value = self.books.value(document);
        if value.is_zero() {
            return Some("This note was not recognised".into());
        }
        self.over_limit(value)
    }

    pub(super) fn over_limit(&self, value: Money) -> Option<String> {
        let limit = self.books.terms.limits.credit_in;
        let incoming = self.books.incoming().map(|document| self.books.value(document));
        let fits = Money::total(incoming.chain([self.books.credit, value])).is_ok_and(|total| total <= limit);
        (!fits).then(|| format!("Credit is limited to {}", self.currency().show(limit)))
    }

    fn give_back(&mut self, inlet: Inlet, document: &Document, why: String) {
        self.note(format!("Returned {}: {why}", describe(&self.books, Some(document))));
        self.refuse(why);
        self.effects.push(Effect::Acceptor(inlet, AcceptorCommand::Return));
    }
}

fn dispute(document: Option<&Document>, detail: &str) -> Record {
    Record::Disputed { document: document.cloned(), detail: detail.into() }
}
