//! A GPIO chip, and the wires on its pins.

use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::time::Duration;

use super::Shared;
use crate::gpio::{Chip, Edge, Level, Lines, Pull};

/// Its clock moves only by [`MockChip::pass`].
#[derive(Clone, Default)]
pub struct MockChip(Shared<Device>);

#[derive(Default)]
struct Device {
    now: Duration,
    missing: bool,
    /// Levels that something outside holds.
    driven: BTreeMap<u8, Level>,
    /// Each claimed pin, and its pull if it is an input.
    claimed: BTreeMap<u8, Option<Pull>>,
    /// Every level that each output has had, and from when.
    written: BTreeMap<u8, Vec<(Duration, Level)>>,
    edges: VecDeque<Edge>,
}

struct Claim {
    chip: MockChip,
    pins: Vec<u8>,
}

impl MockChip {
    pub fn pass(&self, time: Duration) {
        self.0.lock().now += time;
    }

    pub fn set_missing(&self, missing: bool) {
        self.0.lock().missing = missing;
    }

    /// Holds an input at a level, or with `None` leaves it to its pull.
    pub fn drive(&self, pin: u8, level: Option<Level>) {
        let mut device = self.0.lock();
        let before = device.level(pin);
        device.driven.remove(&pin);
        device.driven.extend(level.map(|level| (pin, level)));
        let edge = Edge { pin, level: device.level(pin), at: device.now };
        if edge.level != before && device.claimed.contains_key(&pin) {
            device.edges.push_back(edge);
        }
    }

    /// Every level that an output has had, and from when.
    pub fn history(&self, pin: u8) -> Vec<(Duration, Level)> {
        self.0.lock().written.get(&pin).cloned().unwrap_or_default()
    }

    pub fn claimed(&self) -> Vec<u8> {
        self.0.lock().claimed.keys().copied().collect()
    }

    fn present<T>(&self, work: impl FnOnce(&mut Device) -> T) -> io::Result<T> {
        let mut device = self.0.lock();
        if device.missing { Err(io::Error::other("the mock chip is missing")) } else { Ok(work(&mut device)) }
    }
}

impl Device {
    fn level(&self, pin: u8) -> Level {
        let pulled = Level::of(self.claimed.get(&pin) == Some(&Some(Pull::Up)));
        self.driven.get(&pin).copied().unwrap_or(pulled)
    }

    fn write(&mut self, pin: u8, level: Level) {
        self.written.entry(pin).or_default().push((self.now, level));
    }
}

impl Chip for MockChip {
    fn claim(&self, inputs: &[(u8, Pull)], outputs: &[(u8, Level)]) -> io::Result<Box<dyn Lines>> {
        let pulls = inputs.iter().map(|&(pin, pull)| (pin, Some(pull)));
        let wanted: BTreeMap<_, _> = pulls.chain(outputs.iter().map(|&(pin, _)| (pin, None))).collect();
        self.present(|device| {
            if wanted.keys().any(|pin| device.claimed.contains_key(pin)) {
                return Err(io::ErrorKind::ResourceBusy);
            }
            device.claimed.extend(&wanted);
            outputs.iter().for_each(|&(pin, level)| device.write(pin, level));
            Ok(())
        })??;
        Ok(Box::new(Claim { chip: self.clone(), pins: wanted.into_keys().collect() }))
    }

    fn is_spare(&self, pin: u8) -> io::Result<bool> {
        self.present(|device| !device.claimed.contains_key(&pin))
    }

    fn now(&self) -> Duration {
        self.0.lock().now
    }
}

impl Lines for Claim {
    fn read(&mut self, pin: u8) -> io::Result<Level> {
        self.chip.present(|device| device.level(pin))
    }

    fn write(&mut self, pin: u8, level: Level) -> io::Result<()> {
        self.chip.present(|device| device.write(pin, level))
    }

    fn next_edge(&mut self, wait: Duration) -> io::Result<Option<Edge>> {
        std::thread::sleep(wait);
        self.chip.present(|device| {
            let ours = device.edges.iter().position(|edge| self.pins.contains(&edge.pin));
            device.edges.remove(ours?)
        })
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        let mut device = self.chip.0.lock();
        device.claimed.retain(|pin, _| !self.pins.contains(pin));
        device.edges.retain(|edge| !self.pins.contains(&edge.pin));
    }
}
