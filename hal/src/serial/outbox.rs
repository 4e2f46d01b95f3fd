//! Where a driver leaves its bytes, its news and its trace.

use std::collections::VecDeque;

use super::Event;
use super::transcript::Transcript;
use crate::fault::{Fault, Silence, Trace};

/// Everything that a driver has put out and its port has not yet collected.
pub struct Outbox<E> {
    pub(super) bytes: Vec<u8>,
    pub(super) events: VecDeque<E>,
    health: Option<Option<Fault>>,
    name: String,
    model: String,
    timeouts: u64,
    bad_frames: u64,
    pub(super) silence: Silence,
    transcript: Transcript,
}

impl<E: Event> Outbox<E> {
    /// `name` is the protocol and port, as in "id003 on /dev/ttyUSB0".
    pub(super) fn new(name: String) -> Self {
        Self {
            bytes: Vec::new(),
            events: VecDeque::new(),
            health: None,
            name,
            model: String::new(),
            timeouts: 0,
            bad_frames: 0,
            silence: Silence::NoPort,
            transcript: Transcript::default(),
        }
    }

    /// Sends a frame and traces it.
    pub fn send(&mut self, frame: &[u8]) {
        self.send_as(frame, frame);
    }

    /// Sends `bytes` but traces `shown`, for frames that are encrypted or are pictures.
    pub fn send_as(&mut self, bytes: &[u8], shown: &[u8]) {
        self.bytes.extend_from_slice(bytes);
        self.transcript.frame('>', shown);
    }

    /// Traces a whole frame from the device. Part of one could show part of a ticket number.
    pub fn heard(&mut self, frame: &[u8]) {
        self.transcript.frame('<', frame);
    }

    pub fn event(&mut self, event: E) {
        self.events.push_back(event);
    }

    /// Reports the device's health if it has changed. The port's name is added to a fault.
    pub fn health(&mut self, fault: Option<Fault>) {
        if self.health.as_ref() == Some(&fault) {
            return;
        }
        self.health = Some(fault.clone());
        self.transcript.remark(fault.as_ref().map_or("healthy", |fault| &fault.detail));
        let placed = |fault: Fault| Fault::new(fault.kind, format!("{}: {}", self.name, fault.detail));
        self.events.push_back(E::health(fault.map(placed)));
    }

    /// Records the model and firmware that the device gives, without its control characters.
    pub fn identify(&mut self, model: &[u8]) {
        let printable = model.iter().filter(|byte| (b' '..=b'~').contains(byte));
        self.model = printable.map(|&byte| char::from(byte)).collect();
    }

    pub fn timed_out(&mut self) {
        self.timeouts += 1;
        self.transcript.remark("no reply");
    }

    pub fn bad_frame(&mut self) {
        self.bad_frames += 1;
        self.transcript.remark("bad frame");
    }

    /// Adds a line of words to the trace.
    pub fn remark(&mut self, text: &str) {
        self.transcript.remark(text);
    }

    pub(super) fn trace(&self) -> Trace {
        let identity = match self.model.trim() {
            "" => self.name.clone(),
            model => format!("{}, {model}", self.name),
        };
        let lines = self.transcript.lines();
        Trace { identity, timeouts: self.timeouts, bad_frames: self.bad_frames, silence: self.silence, lines }
    }
}
