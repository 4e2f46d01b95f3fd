//! Simulated ticket printers: one mechanism, with the firmware of either protocol.

mod escpos;
mod paper;
mod tcl;

use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

pub use escpos::Model;
pub use paper::{Paper, Row, Size};
use strum::{Display, EnumIter, EnumString};

use crate::serial::Simulator;

const ROW_TIME: Duration = Duration::from_millis(40);
const BOOT_TIME: Duration = Duration::from_secs(1);
/// Later than a driver waits by default.
const LATE_BY: Duration = Duration::from_millis(700);
/// How far into a ticket an armed fault strikes: past the amount, short of the barcode.
const MID_JOB_ROWS: usize = 8;
/// Bounds the papers that nobody collects, the rows of each, and the replies that wait.
const MOST_KEPT: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumIter, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum PrinterFault {
    PaperOut,
    /// Mending it opens the cover for a moment, as a technician would.
    Jam,
    CoverOpen,
    PowerCut,
    LateReplies,
    /// Each reply is held until the next one is due.
    StaleReplies,
    NoReplies,
}

/// A protocol as the printer speaks it.
trait Firmware: Send {
    fn hear(&mut self, byte: u8, mechanism: &mut Mechanism, said: &mut Vec<u8>);
    /// Gets on with whatever is in the buffer.
    fn work(&mut self, mechanism: &mut Mechanism, said: &mut Vec<u8>);
    /// Forgets all that power keeps.
    fn restart(&mut self);
}

#[derive(Default)]
struct Mechanism {
    faults: BTreeSet<PrinterFault>,
    armed: Option<PrinterFault>,
    now: Duration,
    moving_until: Duration,
    open_until: Duration,
    paper: Paper,
    papers: VecDeque<Paper>,
}

impl Mechanism {
    fn has(&self, fault: PrinterFault) -> bool {
        self.faults.contains(&fault) || fault == PrinterFault::CoverOpen && self.now < self.open_until
    }

    fn stopped(&self) -> bool {
        use PrinterFault::{CoverOpen, Jam, PaperOut, PowerCut};
        [PaperOut, Jam, CoverOpen, PowerCut].into_iter().any(|fault| self.has(fault))
    }

    fn ready(&self) -> bool {
        !self.stopped() && self.now >= self.moving_until
    }

    fn print(&mut self, row: Row) {
        self.moving_until = self.now + ROW_TIME;
        if self.paper.rows.len() < MOST_KEPT {
            self.paper.rows.push(row);
        }
        if self.paper.rows.len() == MID_JOB_ROWS {
            self.faults.extend(self.armed.take());
        }
    }

    fn eject(&mut self, whole: bool) {
        let rows = std::mem::take(&mut self.paper.rows);
        if !rows.is_empty() {
            self.papers.truncate(MOST_KEPT);
            self.papers.push_back(Paper { rows, whole, dots: self.paper.dots });
        }
    }
}

pub struct SimulatedPrinter {
    firmware: Box<dyn Firmware>,
    mechanism: Mechanism,
    booted_at: Duration,
    /// Replies, and when each is due.
    replies: VecDeque<(Duration, Vec<u8>)>,
}

impl SimulatedPrinter {
    /// `dots` is the width that the head covers: 384 on 58 mm paper, 512 or 576 on 80 mm.
    pub fn escpos(model: Model, dots: u32) -> Self {
        Self::new(Box::new(escpos::EscPos::new(model)), dots)
    }

    pub fn tcl() -> Self {
        Self::new(Box::<tcl::Tcl>::default(), tcl::DOTS)
    }

    fn new(firmware: Box<dyn Firmware>, dots: u32) -> Self {
        let mechanism = Mechanism { paper: Paper { dots, ..Paper::default() }, ..Mechanism::default() };
        Self { firmware, mechanism, booted_at: Duration::ZERO, replies: VecDeque::new() }
    }

    pub fn set_fault(&mut self, fault: PrinterFault, on: bool) {
        let mechanism = &mut self.mechanism;
        if on {
            mechanism.faults.insert(fault);
        } else if mechanism.faults.remove(&fault) && fault == PrinterFault::Jam {
            mechanism.open_until = mechanism.now + Duration::from_secs(2);
        }
        if on && fault == PrinterFault::PowerCut {
            self.lose_power();
        }
    }

    /// The fault strikes part of the way through the next ticket.
    pub fn arm(&mut self, fault: PrinterFault) {
        self.mechanism.armed = Some(fault);
    }

    /// What has come out since the last call, spoiled pieces included.
    pub fn take_papers(&mut self) -> Vec<Paper> {
        self.mechanism.papers.drain(..).collect()
    }

    fn lose_power(&mut self) {
        self.firmware.restart();
        self.mechanism.eject(false);
        self.replies.clear();
        self.booted_at = self.mechanism.now + BOOT_TIME;
    }

    fn deliver(&mut self, said: Vec<u8>, now: Duration) -> Vec<u8> {
        let has = |fault| self.mechanism.has(fault);
        if !said.is_empty() && !has(PrinterFault::NoReplies) && self.replies.len() < MOST_KEPT {
            self.replies.push_back((if has(PrinterFault::LateReplies) { now + LATE_BY } else { now }, said));
        }
        let sendable = self.replies.len().saturating_sub(has(PrinterFault::StaleReplies).into());
        let due = self.replies.iter().take(sendable).take_while(|(due, _)| *due <= now).count();
        self.replies.drain(..due).flat_map(|(_, bytes)| bytes).collect()
    }
}

impl Simulator for SimulatedPrinter {
    fn exchange(&mut self, heard: &[u8], now: Duration) -> Vec<u8> {
        self.mechanism.now = now;
        if self.mechanism.has(PrinterFault::PowerCut) {
            self.lose_power();
        }
        if now < self.booted_at {
            return Vec::new();
        }
        let mut said = Vec::new();
        heard.iter().for_each(|&byte| self.firmware.hear(byte, &mut self.mechanism, &mut said));
        self.firmware.work(&mut self.mechanism, &mut said);
        self.deliver(said, now)
    }
}
