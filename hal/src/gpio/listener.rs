//! Finding out which pin a button is on, by watching every spare one.

use std::convert::Infallible;
use std::io;
use std::ops::RangeInclusive;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::DEBOUNCE;
use super::chip::{Chip, Level, Pull};
use super::contact::{Change, Contact};

/// Lower pins are the HAT and I2C buses, where a clock may be keeping the cabinet's time.
const HEADER: RangeInclusive<u8> = 4..=27;
/// Claiming these would cut off the serial port, and not every kernel says that it is in use.
const UART: [u8; 2] = [14, 15];
const SAMPLE: Duration = Duration::from_millis(4);

/// Pulls up the spare pins of the header, and hears buttons that close to ground.
/// Dropping it gives the pins back within a moment.
pub struct Listener {
    heard: Receiver<io::Result<u8>>,
    _alive: Sender<Infallible>,
}

impl Listener {
    /// Returns at once. The `taken` pins are left alone.
    pub fn start(chip: impl Chip, taken: Vec<u8>) -> Self {
        let (tell, heard) = mpsc::channel();
        let (_alive, owner) = mpsc::channel();
        thread::spawn(move || {
            listen(&chip, &taken, &tell, &owner).or_else(|error| tell.send(Err(error))).ok()
        });
        Self { heard, _alive }
    }

    /// The next pin to have been pressed, or why none can be heard.
    pub fn poll(&mut self) -> Option<io::Result<u8>> {
        self.heard.try_recv().ok()
    }
}

fn listen(
    chip: &impl Chip,
    taken: &[u8],
    tell: &Sender<io::Result<u8>>,
    owner: &Receiver<Infallible>,
) -> io::Result<()> {
    let mut pins = Vec::new();
    for pin in HEADER.filter(|pin| !taken.contains(pin) && !UART.contains(pin)) {
        // Each is claimed apart, so that one which is refused does not deafen the rest.
        if chip.is_spare(pin)?
            && let Ok(lines) = chip.claim(&[(pin, Pull::Up)], &[])
        {
            // Starting as pressed, a pin that is tied to ground is never reported.
            pins.push((pin, lines, Contact::new(DEBOUNCE, Change { on: true, at: chip.now() })));
        }
    }
    if pins.is_empty() {
        return Err(io::Error::other("no pin of the header is free"));
    }
    while owner.recv_timeout(SAMPLE) == Err(RecvTimeoutError::Timeout) {
        for (pin, lines, contact) in &mut pins {
            let sample = Change { on: lines.read(*pin)? == Level::Low, at: chip.now() };
            if contact.edge(sample).is_some_and(|change| change.on) {
                tell.send(Ok(*pin)).ok();
            }
        }
    }
    Ok(())
}
