//! A ticket printer.

use std::collections::VecDeque;
use std::time::Duration;

use super::{Condition, Motor, REMEMBERED, Shared};
use crate::fault::{FaultKind, Trace};
use crate::printer::{Printer, PrinterEvent, Ticket};

const PRINT_TIME: Duration = Duration::from_millis(1200);

/// A job that has not begun waits out any fault. Once begun it waits only for paper or the cover,
/// and any other fault spoils it.
#[derive(Clone, Default)]
pub struct MockPrinter(Shared<Device>);

#[derive(Default)]
struct Device {
    condition: Condition,
    job: Option<Job>,
    results: VecDeque<PrinterEvent>,
    tickets: VecDeque<Ticket>,
}

struct Job {
    ticket: Ticket,
    begun: bool,
    motor: Motor,
}

impl MockPrinter {
    /// Whether something will still happen with no more than time and polling.
    pub fn busy(&self) -> bool {
        let Device { condition, job, results, .. } = &*self.0.lock();
        condition.has_news()
            || !condition.stalled && !results.is_empty()
            || condition.working() && job.is_some()
    }

    pub fn set_fault(&self, fault: Option<FaultKind>) {
        let mut device = self.0.lock();
        device.condition.set_fault(fault);
        let spoils = !matches!(fault, None | Some(FaultKind::PaperOut | FaultKind::CoverOpen));
        if let Some(job) = device.job.take_if(|job| spoils && job.begun) {
            device.fail(job.ticket, "the printer stopped in mid-ticket");
        }
    }

    pub fn set_stalled(&self, stalled: bool) {
        self.0.lock().condition.stalled = stalled;
    }

    /// Power has been off: the job in hand is gone, and the host hears of the device afresh.
    pub fn power_cycle(&self) {
        let mut device = self.0.lock();
        (device.job, device.condition.told) = (None, false);
        device.results.clear();
    }

    /// The last 1,000 whole tickets, oldest first.
    pub fn tickets(&self) -> Vec<Ticket> {
        self.0.lock().tickets.iter().cloned().collect()
    }

    /// How many [`tickets`](Self::tickets) there are.
    pub fn ticket_count(&self) -> usize {
        self.0.lock().tickets.len()
    }

    /// One of the [`tickets`](Self::tickets).
    pub fn ticket(&self, index: usize) -> Option<Ticket> {
        self.0.lock().tickets.get(index).cloned()
    }

    /// The ticket in hand, and how much of it is out, from 0 to 1.
    pub fn printing(&self) -> Option<(Ticket, f32)> {
        let device = self.0.lock();
        device.job.as_ref().map(|job| (job.ticket.clone(), job.motor.run.div_duration_f32(PRINT_TIME)))
    }
}

impl Device {
    fn fail(&mut self, ticket: Ticket, detail: &str) {
        self.results.push_back(PrinterEvent::Failed { number: ticket.number, detail: detail.into() });
    }

    fn feed_paper(&mut self, now: Duration) {
        let working = self.condition.working();
        let finished = self.job.take_if(|job| {
            job.begun |= working;
            job.motor.advance(now, working) >= PRINT_TIME
        });
        if let Some(Job { ticket, .. }) = finished {
            self.results.push_back(PrinterEvent::Printed { number: ticket.number.clone() });
            if self.tickets.len() == REMEMBERED {
                self.tickets.pop_front();
            }
            self.tickets.push_back(ticket);
        }
    }
}

impl Printer for MockPrinter {
    fn print(&mut self, ticket: Ticket) {
        let mut device = self.0.lock();
        if device.job.is_some() {
            device.fail(ticket, "the printer already holds a ticket");
        } else {
            device.job = Some(Job { ticket, begun: false, motor: Motor::default() });
        }
    }

    fn poll(&mut self, now: Duration) -> Option<PrinterEvent> {
        let mut device = self.0.lock();
        device.feed_paper(now);
        if device.condition.stalled {
            return None;
        }
        device.condition.news().map(PrinterEvent::Health).or_else(|| device.results.pop_front())
    }

    fn trace(&self) -> Trace {
        Trace { identity: "mock printer".into(), ..Trace::default() }
    }
}
