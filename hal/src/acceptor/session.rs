//! Polling, framing and time-outs, which are the same in every acceptor protocol.

use std::time::Duration;

use super::cctalk::CcTalk;
use super::desk::Desk;
use super::ebds::Ebds;
use super::id003::Id003;
use super::ssp::Ssp;
use super::{Acceptor, AcceptorCommand, AcceptorEvent, Protocol, Settings};
use crate::fault::{Fault, FaultKind, Trace};
use crate::serial::{Cut, Driver, Event, Framer, Line, Outbox, Port};

/// Silence for this long, and for this many requests, is a fault.
const PATIENCE: (Duration, u32) = (Duration::from_secs(3), 3);

pub(super) type Out = Outbox<AcceptorEvent>;

/// What to do after a frame.
pub(super) enum Pace {
    /// It does not answer the request: go on waiting.
    Ignore,
    /// Go on as soon as the device can listen.
    Hurry,
    /// Go on at the next poll.
    Rest,
}

/// What is particular to one protocol. One request is out at a time.
pub(super) trait Dialect: Send {
    fn cut(&self, bytes: &[u8]) -> Cut;
    /// Sends the next request and returns true, or returns false if no reply is due.
    fn request(&mut self, desk: &mut Desk, out: &mut Out) -> bool;
    fn reply(&mut self, frame: &[u8], desk: &mut Desk, out: &mut Out) -> Pace;
    /// The request drew no reply. The device may or may not have acted on it.
    fn unanswered(&mut self);
    /// The device has been away, and may have been reset or exchanged.
    fn lost(&mut self);
    /// Takes up the stored bookmark.
    fn resume(&mut self, _desk: &Desk) {}
    /// What to check when the device is silent.
    fn advice(&self) -> &'static str {
        "check its power, cable and protocol switches"
    }
    /// The least pause between a reply and the next request.
    fn turnaround(&self) -> Duration {
        Duration::from_millis(50)
    }
}

/// The state machine of any serial acceptor.
pub struct Session {
    settings: Settings,
    dialect: Box<dyn Dialect>,
    desk: Desk,
    framer: Framer,
    /// When the request that is out was sent.
    sent_at: Option<Duration>,
    next_at: Duration,
    misses: u32,
}

/// An acceptor's protocol with no port, to be run by a [`Port`] or a [`crate::serial::Link`].
pub fn driver(settings: &Settings) -> Session {
    let dialect: Box<dyn Dialect> = match settings.protocol {
        Protocol::Id003 => Box::new(Id003::new(settings)),
        Protocol::Ebds | Protocol::Apex => Box::new(Ebds::new(settings)),
        Protocol::Ssp | Protocol::Essp => Box::new(Ssp::new(settings)),
        Protocol::Cctalk => Box::new(CcTalk::new(settings)),
    };
    Session {
        settings: settings.clone(),
        dialect,
        desk: Desk::new(settings),
        framer: Framer::default(),
        sent_at: None,
        next_at: Duration::ZERO,
        misses: 0,
    }
}

/// Starts an acceptor on its port. A port that cannot be opened is reported as a fault.
pub fn open(settings: &Settings) -> Box<dyn Acceptor> {
    Box::new(Port::open(&settings.protocol.to_string(), &settings.port, driver(settings)))
}

impl Session {
    fn time_out(&mut self, out: &mut Out) {
        out.timed_out();
        self.framer = Framer::default();
        self.dialect.unanswered();
        self.misses += 1;
        if self.settings.timeout * self.misses >= PATIENCE.0 && self.misses >= PATIENCE.1 {
            let detail = format!("no reply at {}; {}", self.line(), self.dialect.advice());
            out.health(Some(Fault::new(FaultKind::Offline, detail)));
            self.dialect.lost();
            self.misses = 0;
        }
    }

    fn pass_on(&mut self, out: &mut Out) {
        if let Some(report) = self.desk.take_report() {
            out.event(AcceptorEvent::Report(report));
        }
    }
}

impl Driver for Session {
    type Command = AcceptorCommand;
    type Event = AcceptorEvent;

    fn line(&self) -> Line {
        self.settings.line()
    }

    fn command(&mut self, command: AcceptorCommand, now: Duration, out: &mut Out) {
        let resuming = matches!(command, AcceptorCommand::Resume { .. });
        // A mark comes with every poll in some protocols, and must not speed the polls up.
        if command != AcceptorCommand::Acknowledge {
            self.next_at = self.next_at.min(now + self.dialect.turnaround());
        }
        self.desk.command(command);
        if resuming {
            self.dialect.resume(&self.desk);
        }
        self.pass_on(out);
    }

    fn receive(&mut self, bytes: &[u8], now: Duration, out: &mut Out) {
        for frame in self.framer.feed(bytes, now, |bytes| self.dialect.cut(bytes)) {
            let Some(frame) = frame else {
                out.bad_frame();
                continue;
            };
            if self.sent_at.is_none() {
                continue;
            }
            let pause = match self.dialect.reply(&frame, &mut self.desk, out) {
                Pace::Ignore => continue,
                Pace::Hurry => self.dialect.turnaround(),
                Pace::Rest => self.settings.poll,
            };
            (self.sent_at, self.next_at, self.misses) = (None, now + pause, 0);
            self.pass_on(out);
        }
    }

    fn tick(&mut self, now: Duration, out: &mut Out) -> Duration {
        if self.sent_at.take_if(|sent_at| now >= *sent_at + self.settings.timeout).is_some() {
            self.time_out(out);
        }
        if self.sent_at.is_none() && now >= self.next_at {
            if self.desk.resumed() && self.dialect.request(&mut self.desk, out) {
                self.sent_at = Some(now);
            }
            self.next_at = now + self.dialect.turnaround();
            self.pass_on(out);
        }
        self.sent_at.map_or(self.next_at, |sent_at| sent_at + self.settings.timeout)
    }

    fn disconnected(&mut self, _: &mut Out) {
        if self.sent_at.take().is_some() {
            self.dialect.unanswered();
        }
        self.dialect.lost();
    }
}

impl Event for AcceptorEvent {
    fn health(fault: Option<Fault>) -> Self {
        Self::Health(fault)
    }
}

impl Acceptor for Port<Session> {
    fn command(&mut self, command: AcceptorCommand) {
        self.send(command);
    }

    fn poll(&mut self, _: Duration) -> Option<AcceptorEvent> {
        self.next_event()
    }

    fn trace(&self) -> Trace {
        Port::trace(self)
    }
}
