//! What every printer protocol shares: the one job in hand, and when to give up on it.
//!
//! No printer protocol has a checksum, so a status counts only when it is read twice running.

use std::time::Duration;

use super::{PrinterEvent, Ticket};
use crate::fault::{Fault, FaultKind};
use crate::serial::Outbox;

pub type Out = Outbox<PrinterEvent>;

const IDLE_POLL: Duration = Duration::from_millis(500);
const BUSY_POLL: Duration = Duration::from_millis(100);
/// Unanswered questions in a row that mean the printer has gone.
const SILENCES: u32 = 3;
const DIGITS: usize = 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timeouts {
    pub reply: Duration,
    /// Not counting any wait for paper or for the cover.
    pub job: Duration,
}

impl Default for Timeouts {
    fn default() -> Self {
        Self { reply: Duration::from_millis(500), job: Duration::from_secs(15) }
    }
}

/// What a status means for a job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Ready,
    /// The printer keeps its job, and goes on when this is put right.
    Paused(FaultKind, &'static str),
    /// A job that has been sent is spoiled.
    Broken(FaultKind, &'static str),
}

struct Job {
    ticket: Ticket,
    sent: bool,
    patience: Duration,
}

/// `S` is a protocol's whole status.
pub struct Spool<S> {
    pub timeouts: Timeouts,
    baud: u32,
    job: Option<Job>,
    last_status: Option<S>,
    confirmed: bool,
    paused: bool,
    silences: u32,
    clock: Duration,
}

impl<S: PartialEq> Spool<S> {
    pub fn new(baud: u32, timeouts: Timeouts) -> Self {
        Self {
            timeouts,
            baud,
            job: None,
            last_status: None,
            confirmed: false,
            paused: false,
            silences: 0,
            clock: Duration::ZERO,
        }
    }

    pub fn accept(&mut self, ticket: Ticket, now: Duration, out: &mut Out) {
        let number = &ticket.number;
        let encodable =
            [0, DIGITS].contains(&number.len()) && number.bytes().all(|byte| byte.is_ascii_digit());
        let refusal = match self.job {
            Some(_) => "the printer already holds a ticket",
            None if !encodable => "a ticket's number must have 18 digits",
            None => {
                // A job goes out only on a status that is newer than itself.
                self.doubt();
                self.clock = now;
                self.job = Some(Job { ticket, sent: false, patience: self.timeouts.job });
                return;
            }
        };
        out.event(PrinterEvent::Failed { number: ticket.number, detail: refusal.into() });
    }

    pub fn ticket(&self) -> Option<&Ticket> {
        self.job.as_ref().map(|job| &job.ticket)
    }

    pub fn sent(&self) -> bool {
        self.job.as_ref().is_some_and(|job| job.sent)
    }

    /// Sends a job or a page of one, and returns how long it takes to go down the wire.
    pub fn send(&mut self, bytes: &[u8], out: &mut Out) -> Duration {
        const BITS_A_BYTE: u64 = 10;
        let on_the_wire = Duration::from_secs(bytes.len() as u64 * BITS_A_BYTE) / self.baud;
        if let Some(job) = &mut self.job {
            (job.sent, job.patience) = (true, self.timeouts.job + on_the_wire);
        }
        self.doubt();
        out.send(bytes);
        on_the_wire
    }

    /// Believes nothing until two new statuses agree.
    pub fn doubt(&mut self) {
        self.last_status = None;
    }

    /// Whether this status agrees with the one before, and so can be believed.
    pub fn confirms(&mut self, status: S) -> bool {
        self.silences = 0;
        self.confirmed = self.last_status.as_ref() == Some(&status);
        self.last_status = Some(status);
        self.confirmed
    }

    pub fn report(&mut self, condition: Condition, out: &mut Out) {
        self.paused = matches!(condition, Condition::Paused(..));
        out.health(match condition {
            Condition::Ready => None,
            Condition::Paused(kind, detail) | Condition::Broken(kind, detail) => {
                Some(Fault::new(kind, detail))
            }
        });
        if let (Condition::Broken(_, detail), true) = (condition, self.sent()) {
            self.fail(detail, out);
        }
    }

    /// Counts an unanswered question, and says whether the printer is now taken to have gone.
    pub fn missed(&mut self, out: &mut Out) -> bool {
        out.timed_out();
        self.silences = self.silences.saturating_add(1);
        self.paused &= self.silences < SILENCES;
        // Some models answer nothing while they print, so a job is given its full time.
        let gone = self.silences >= SILENCES && !self.sent();
        if gone {
            self.doubt();
            out.health(Some(Fault::new(FaultKind::Offline, "no reply")));
        }
        gone
    }

    pub fn poll_interval(&self) -> Duration {
        if self.confirmed && (self.job.is_none() || self.paused) { IDLE_POLL } else { BUSY_POLL }
    }

    pub fn run_clock(&mut self, now: Duration, out: &mut Out) {
        let passed = now.saturating_sub(std::mem::replace(&mut self.clock, now));
        let Some(job) = self.job.as_mut().filter(|_| !self.paused) else { return };
        job.patience = job.patience.saturating_sub(passed);
        if job.patience.is_zero() {
            let detail =
                if job.sent { "the printer did not confirm the ticket" } else { "the printer was not ready" };
            self.fail(detail, out);
        }
    }

    pub fn printed(&mut self, out: &mut Out) {
        if let Some(job) = self.job.take() {
            out.remark("printed");
            out.event(PrinterEvent::Printed { number: job.ticket.number });
        }
    }

    pub fn fail(&mut self, detail: &str, out: &mut Out) {
        if let Some(job) = self.job.take() {
            out.remark(detail);
            out.event(PrinterEvent::Failed { number: job.ticket.number, detail: detail.into() });
        }
    }

    pub fn disconnected(&mut self, out: &mut Out) {
        self.fail("the printer was unplugged", out);
        *self = Self::new(self.baud, self.timeouts);
    }
}
