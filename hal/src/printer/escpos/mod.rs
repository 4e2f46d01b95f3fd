//! ESC/POS receipt printers.
//!
//! A status question is answered at once, ahead of the printing, so it cannot show that a ticket
//! came out. The proof is a request that waits its turn behind the cut. The same request is made
//! before each ticket, which shows that the printer knows it and holds no half of a command.

mod layout;
mod replies;
mod settings;

use std::time::Duration;

use self::replies::{Reply, Sorter};
pub use self::settings::{Questions, Roll, Settings};
use super::spool::{Condition, Out, Spool};
use super::{PrinterEvent, Ticket};
use crate::fault::FaultKind;
use crate::serial::{Driver, Line};

/// The pause after each answer, in which a second one shows that the first was stale.
const GAP: Duration = Duration::from_millis(20);
/// `DLE ENQ 2`: empty the buffers, and try the cutter again.
const RECOVER: &[u8] = b"\x10\x05\x02";
const RECOVER_EVERY: Duration = Duration::from_secs(10);
/// A printer that loses power can put a byte or two on the line that look like one such answer.
const QUEUED_ANSWERS: usize = 3;
/// The proofs to try, the stronger first.
const TRIALS: [Proof; 4] = [Proof::ProcessId, Proof::ProcessId, Proof::Queue, Proof::Queue];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Proof {
    /// `GS ( H`: what came before has been printed.
    ProcessId,
    /// `GS r`: what came before has been processed.
    Queue,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// About to ask this question.
    Before(u8),
    Asked(u8),
    Probing,
}

pub struct EscPos {
    settings: Settings,
    spool: Spool<[u8; 4]>,
    sorter: Sorter,
    phase: Phase,
    due: Duration,
    status: [u8; 4],
    /// What this printer is known to give.
    proof: Option<Proof>,
    /// Probes since one was last answered.
    probes: usize,
    /// The process ID that is awaited.
    id: u16,
    queued_answers: usize,
    /// Whether the latest probe or ticket has been answered.
    proved: bool,
    recover_at: Duration,
}

impl EscPos {
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            spool: Spool::new(settings.baud, settings.timeouts),
            sorter: Sorter::default(),
            phase: Phase::Before(settings.questions.first()),
            due: Duration::ZERO,
            status: [0; 4],
            proof: None,
            probes: 0,
            id: 0,
            queued_answers: 0,
            proved: false,
            recover_at: Duration::ZERO,
        }
    }

    fn start_round(&mut self, at: Duration) {
        (self.phase, self.due) = (Phase::Before(self.settings.questions.first()), at);
    }

    fn expect_new_proof(&mut self) {
        (self.id, self.queued_answers, self.proved) = ((self.id + 1) % 10_000, 0, false);
    }

    fn process_id(&self) -> Vec<u8> {
        format!("{:04}", self.id).into_bytes()
    }

    fn request(&self, proof: Proof) -> Vec<u8> {
        match proof {
            Proof::ProcessId => [b"\x1D(H\x06\x0000", self.process_id().as_slice()].concat(),
            Proof::Queue => b"\x1Dr\x01".repeat(QUEUED_ANSWERS),
        }
    }

    fn answered(&mut self, answer: u8, now: Duration, out: &mut Out) {
        match self.phase {
            Phase::Asked(question) => {
                self.status[usize::from(question) - 1] = answer;
                if question < 4 {
                    (self.phase, self.due) = (Phase::Before(question + 1), now + GAP);
                } else {
                    self.finish_round(now, out);
                }
            }
            // The answers are out of step with the questions: let the line fall quiet.
            Phase::Before(_) => {
                out.bad_frame();
                self.start_round(self.due.max(now + self.spool.timeouts.reply));
            }
            Phase::Probing => out.bad_frame(),
        }
    }

    fn finish_round(&mut self, now: Duration, out: &mut Out) {
        let confirmed = self.spool.confirms(self.status);
        self.start_round(now + self.spool.poll_interval());
        if !confirmed {
            return;
        }
        let condition = replies::condition(self.status);
        if self.spool.sent() && self.proved {
            self.settle(condition, out);
        }
        if condition != Condition::Ready || self.spool.sent() {
            self.spool.report(condition, out);
            self.recover(condition, now, out);
        } else if self.proof.is_none() || self.spool.ticket().is_some() && !self.proved {
            self.probe(now, out);
        } else {
            self.spool.report(condition, out);
            self.send_ticket(now, out);
        }
    }

    fn settle(&mut self, condition: Condition, out: &mut Out) {
        match (condition, self.proof) {
            (Condition::Ready, _) | (Condition::Paused(..), Some(Proof::ProcessId)) => {
                self.spool.printed(out)
            }
            // With the weaker proof, the paper may have run out under the last lines.
            (Condition::Paused(_, detail) | Condition::Broken(_, detail), _) => self.spool.fail(detail, out),
        }
    }

    fn recover(&mut self, condition: Condition, now: Duration, out: &mut Out) {
        // The cutter must not move while the cover is open and hands may be near it.
        let cover_open = self.status[1] & 0x04 != 0;
        if matches!(condition, Condition::Broken(FaultKind::Jam, _)) && !cover_open && now >= self.recover_at
        {
            self.recover_at = now + RECOVER_EVERY;
            out.send(RECOVER);
        }
    }

    fn probe(&mut self, now: Duration, out: &mut Out) {
        if self.probes >= TRIALS.len() {
            self.proof = None;
            let detail = "it answers neither GS ( H nor GS r, so it cannot prove that a ticket printed";
            self.spool.report(Condition::Broken(FaultKind::Failure, detail), out);
        }
        let proof = self.proof.unwrap_or(TRIALS[self.probes % TRIALS.len()]);
        // The reset stops an unknown request from piling up as text, and then being printed.
        out.send(&[b"\x1B@", self.request(proof).as_slice()].concat());
        self.probes += 1;
        (self.phase, self.due) = (Phase::Probing, now + self.spool.timeouts.reply);
    }

    fn send_ticket(&mut self, now: Duration, out: &mut Out) {
        let (Some(ticket), Some(proof)) = (self.spool.ticket(), self.proof) else { return };
        let mut job = layout::ticket(ticket, self.settings.roll);
        self.expect_new_proof();
        job.extend(self.request(proof));
        let on_the_wire = self.spool.send(&job, out);
        self.start_round(now + on_the_wire + GAP);
    }

    fn prove(&mut self, proof: Proof, now: Duration) {
        let awaited = self.spool.sent() || self.probes > 0;
        if self.proved || !awaited || self.proof.is_some_and(|known| known != proof) {
            return;
        }
        (self.proof, self.proved, self.probes) = (Some(proof), true, 0);
        // Only a status that is newer than the proof can clear the ticket.
        self.spool.doubt();
        if !matches!(self.phase, Phase::Asked(_)) {
            self.start_round(now + GAP);
        }
    }

    /// The next printer to answer may be another model.
    fn forget_printer(&mut self) {
        (self.proof, self.probes) = (None, 0);
        self.expect_new_proof();
    }
}

impl Driver for EscPos {
    type Command = Ticket;
    type Event = PrinterEvent;

    fn line(&self) -> Line {
        Line::plain(self.settings.baud)
    }

    fn command(&mut self, ticket: Ticket, now: Duration, out: &mut Out) {
        if self.spool.ticket().is_none() {
            self.expect_new_proof();
        }
        self.spool.accept(ticket, now, out);
    }

    fn receive(&mut self, bytes: &[u8], now: Duration, out: &mut Out) {
        for &byte in bytes {
            let Some(reply) = self.sorter.sort(byte) else { continue };
            self.queued_answers = if matches!(reply, Reply::Queued(_)) { self.queued_answers + 1 } else { 0 };
            match reply {
                Reply::Status(answer) => {
                    out.heard(&[answer]);
                    self.answered(answer, now, out);
                }
                Reply::Queued(answer) => {
                    out.heard(&[answer]);
                    if self.queued_answers >= QUEUED_ANSWERS {
                        self.prove(Proof::Queue, now);
                    }
                }
                Reply::ProcessId(id) => {
                    out.heard(&id);
                    if self.process_id() == id {
                        self.prove(Proof::ProcessId, now);
                    }
                }
                Reply::Noise(byte) => {
                    out.heard(&[byte]);
                    out.bad_frame();
                }
            }
        }
    }

    fn tick(&mut self, now: Duration, out: &mut Out) -> Duration {
        self.spool.run_clock(now, out);
        let reply = self.spool.timeouts.reply;
        match self.phase {
            _ if now < self.due => {}
            Phase::Before(question) => {
                out.send(&[0x10, 0x04, question]);
                (self.phase, self.due) = (Phase::Asked(question), now + reply);
            }
            Phase::Asked(_) => {
                if self.spool.missed(out) {
                    self.forget_printer();
                }
                // A late answer must not be taken for the next question's.
                self.start_round(now + reply);
            }
            Phase::Probing => self.start_round(now),
        }
        self.due
    }

    fn disconnected(&mut self, out: &mut Out) {
        self.spool.disconnected(out);
        *self = Self { id: self.id, ..Self::new(self.settings) };
    }
}
