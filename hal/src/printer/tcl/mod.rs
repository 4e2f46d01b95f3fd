//! TCL ticket printers, such as the FutureLogic GEN2 and the Nanoptix PayCheck.
//!
//! A print command has no reply. The proof is the status: the printer is seen at work, and then
//! at rest with its barcode done, naming the template that it has just finished.

mod layout;
mod status;

use std::time::Duration;

use self::status::{Read, Reader, Status};
use super::spool::{Condition, Out, Spool};
use super::{PrinterEvent, Ticket, Timeouts};
use crate::serial::{Driver, Line};

const ASK_STATUS: &[u8] = b"^Se|^";
const CLEAR: &[u8] = b"^C|^";
const CLEAR_JAM: &[u8] = b"^C|j|^";
/// The least time between commands, since a parser may drop two that arrive together.
const GAP: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub baud: u32,
    pub timeouts: Timeouts,
}

impl Default for Settings {
    fn default() -> Self {
        Self { baud: 38_400, timeouts: Timeouts::default() }
    }
}

/// The piece of paper that was sent last.
#[derive(Clone, Copy, Default)]
struct Page {
    index: usize,
    seen_at_work: bool,
    /// A reset flag that would not clear says nothing about this page.
    reset_before: bool,
}

pub struct Tcl {
    settings: Settings,
    spool: Spool<Status>,
    reader: Reader,
    asked: bool,
    due: Duration,
    page: Page,
    opened_since_jam: bool,
}

impl Tcl {
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            spool: Spool::new(settings.baud, settings.timeouts),
            reader: Reader::default(),
            asked: false,
            due: Duration::ZERO,
            page: Page::default(),
            opened_since_jam: false,
        }
    }

    fn heard(&mut self, status: Status, now: Duration, out: &mut Out) {
        let confirmed = self.spool.confirms(status);
        if std::mem::take(&mut self.asked) {
            self.due = now + self.spool.poll_interval();
        }
        if confirmed {
            out.identify(&status.version);
            let condition = status.condition();
            self.spool.report(condition, out);
            self.opened_since_jam = status.jammed() && (self.opened_since_jam || status.open());
            if self.spool.sent() {
                self.follow_page(status, now, out);
            } else if condition == Condition::Ready && !status.busy() && self.spool.ticket().is_some() {
                self.send_page(0, status, now, out);
            }
        }
        // Clearing also forgets the template, so it waits until no job depends on that.
        if !self.spool.sent() {
            self.clear_flags(status, now, out);
        }
    }

    fn clear_flags(&mut self, status: Status, now: Duration, out: &mut Out) {
        // A jam stays flagged until it is cleared, and the printer would print into it.
        if self.opened_since_jam && !status.open() {
            out.send(CLEAR_JAM);
        } else if status.was_reset() || status.refused_data() {
            out.send(CLEAR);
        } else {
            return;
        }
        self.due = self.due.max(now + GAP);
    }

    fn follow_page(&mut self, status: Status, now: Duration, out: &mut Out) {
        if status.was_reset() && !self.page.reset_before {
            self.spool.fail("the printer restarted", out);
        } else if status.busy() || !status.validated() {
            self.page.seen_at_work = true;
        } else if self.page.seen_at_work && status.template == b'0' {
            self.send_page(self.page.index + 1, status, now, out);
        }
    }

    /// Past the last page, the job is done.
    fn send_page(&mut self, index: usize, status: Status, now: Duration, out: &mut Out) {
        let pages = self.spool.ticket().map(layout::pages).unwrap_or_default();
        let Some(page) = pages.get(index) else { return self.spool.printed(out) };
        self.page = Page { index, seen_at_work: false, reset_before: status.was_reset() };
        self.due = now + self.spool.send(page, out) + GAP;
    }
}

impl Driver for Tcl {
    type Command = Ticket;
    type Event = PrinterEvent;

    fn line(&self) -> Line {
        Line::plain(self.settings.baud)
    }

    fn command(&mut self, ticket: Ticket, now: Duration, out: &mut Out) {
        self.spool.accept(ticket, now, out);
    }

    fn receive(&mut self, bytes: &[u8], now: Duration, out: &mut Out) {
        for &byte in bytes {
            match self.reader.push(byte) {
                Read::Nothing => {}
                Read::Broken => out.bad_frame(),
                Read::Whole(status, frame) => {
                    out.heard(&frame);
                    self.heard(status, now, out);
                }
            }
        }
    }

    fn tick(&mut self, now: Duration, out: &mut Out) -> Duration {
        self.spool.run_clock(now, out);
        if now >= self.due {
            if self.asked {
                self.spool.missed(out);
            }
            out.send(ASK_STATUS);
            (self.asked, self.due) = (true, now + self.spool.timeouts.reply);
        }
        self.due
    }

    fn disconnected(&mut self, out: &mut Out) {
        self.spool.disconnected(out);
        *self = Self::new(self.settings);
    }
}
