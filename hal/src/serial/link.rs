//! A driver and a simulator joined in memory, on virtual time, by a line that can misbehave.

use std::collections::VecDeque;
use std::time::Duration;

use super::{Driver, Outbox, Simulator};
use crate::fault::Trace;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    ToDevice,
    ToHost,
}

type Tamper = Box<dyn FnMut(Direction, Vec<u8>) -> Vec<Vec<u8>>>;

pub struct Link<D: Driver, S> {
    pub device: S,
    driver: D,
    outbox: Outbox<D::Event>,
    now: Duration,
    tamper: Tamper,
    to_device: VecDeque<Vec<u8>>,
    to_host: VecDeque<Vec<u8>>,
}

impl<D: Driver, S: Simulator> Link<D, S> {
    /// How far each [`Link::step`] moves time.
    pub const STEP: Duration = Duration::from_millis(5);

    pub fn new(driver: D, device: S) -> Self {
        Self {
            device,
            driver,
            outbox: Outbox::new("link".into()),
            now: Duration::ZERO,
            tamper: Box::new(|_, bytes| vec![bytes]),
            to_device: VecDeque::new(),
            to_host: VecDeque::new(),
        }
    }

    /// From now on each burst becomes the pieces that `tamper` returns, delivered one a step:
    /// none to lose it, two copies to repeat it, or empty ones first to delay it.
    pub fn tamper(&mut self, tamper: impl FnMut(Direction, Vec<u8>) -> Vec<Vec<u8>> + 'static) {
        self.tamper = Box::new(tamper);
    }

    pub fn step(&mut self) {
        self.now += Self::STEP;
        if let Some(bytes) = self.to_host.pop_front().filter(|bytes| !bytes.is_empty()) {
            self.driver.receive(&bytes, self.now, &mut self.outbox);
        }
        self.driver.tick(self.now, &mut self.outbox);
        let sent = std::mem::take(&mut self.outbox.bytes);
        if !sent.is_empty() {
            self.to_device.extend((self.tamper)(Direction::ToDevice, sent));
        }
        self.step_device();
    }

    /// The host loses power for `outage`, and starts again with a new driver.
    pub fn restart_host(&mut self, outage: Duration, driver: D) {
        let back_at = self.now + outage;
        while self.now < back_at {
            self.now += Self::STEP;
            self.step_device();
        }
        self.driver = driver;
        self.outbox = Outbox::new("link".into());
        self.to_host.clear();
    }

    /// The port vanishes and is opened again, as when a USB adapter is reset.
    pub fn replug(&mut self) {
        self.driver.disconnected(&mut self.outbox);
        self.outbox.bytes.clear();
        self.to_device.clear();
        self.to_host.clear();
    }

    pub fn send(&mut self, command: D::Command) {
        self.driver.command(command, self.now, &mut self.outbox);
    }

    pub fn next_event(&mut self) -> Option<D::Event> {
        self.outbox.events.pop_front()
    }

    pub fn trace(&self) -> Trace {
        self.outbox.trace()
    }

    pub fn now(&self) -> Duration {
        self.now
    }

    fn step_device(&mut self) {
        let said = self.device.exchange(&self.to_device.pop_front().unwrap_or_default(), self.now);
        if !said.is_empty() {
            self.to_host.extend((self.tamper)(Direction::ToHost, said));
        }
    }
}
