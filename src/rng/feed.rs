//! Fresh seeds from the operating system and the hardware generator.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use reelhouse_hal::entropy::{Entropy, HealthTested};
use sha2::{Digest, Sha256};

const INTERVAL: Duration = Duration::from_secs(1);
/// Longer than a device's own time-out, whose message says more.
const PATIENCE: Duration = Duration::from_secs(3);
/// Twice a seed's 256 bits, at the 4 bits a byte that the health tests assume.
const HARDWARE_BYTES: usize = 128;
const NO_ANSWER: &str = "the source of random numbers does not answer";

/// A seed, or why there is none. There is no falling back from a failed source to the other.
type Reading = Result<[u8; 32], String>;

/// Reads the sources on a thread of its own, so that one which hangs cannot hold up a frame.
pub struct Feed {
    requests: Sender<()>,
    readings: Receiver<Reading>,
    unanswered: usize,
    /// When the last request was made, or a hang last reported.
    since: Instant,
}

/// One seed, for a command that does not run for long.
pub fn seed(hardware: Option<Box<dyn Entropy>>) -> Reading {
    Feed::start(hardware).1
}

impl Feed {
    /// Puts `hardware` behind the health tests, and waits for the first seed.
    pub fn start(hardware: Option<Box<dyn Entropy>>) -> (Self, Reading) {
        let (requests, asked) = mpsc::channel();
        let (answers, readings) = mpsc::channel();
        let mut hardware = hardware.map(HealthTested::new);
        thread::spawn(
            move || while asked.recv().is_ok() && answers.send(gather(hardware.as_mut())).is_ok() {},
        );
        let mut feed = Self { requests, readings, unanswered: 0, since: Instant::now() };
        let first = feed.read_now();
        (feed, first)
    }

    /// A reading about once a second, if called often. It never blocks. An error stands until a
    /// seed follows.
    pub fn poll(&mut self) -> Option<Reading> {
        if let Ok(reading) = self.readings.try_recv() {
            self.unanswered -= 1;
            return (self.unanswered == 0).then_some(reading);
        }
        if self.unanswered == 0 && self.since.elapsed() >= INTERVAL {
            self.ask();
        } else if self.unanswered > 0 && self.since.elapsed() >= PATIENCE {
            self.since = Instant::now();
            return Some(Err(NO_ANSWER.into()));
        }
        None
    }

    /// Waits for a reading begun after this call. A script on virtual time uses it to meet a
    /// mock's fault at the same step in every run.
    pub fn read_now(&mut self) -> Reading {
        self.ask();
        loop {
            let reading = self.readings.recv_timeout(PATIENCE).map_err(|_| NO_ANSWER)?;
            self.unanswered -= 1;
            if self.unanswered == 0 {
                return reading;
            }
        }
    }

    fn ask(&mut self) {
        // A thread that has died leaves the request unanswered, which is reported as a hang.
        let _ = self.requests.send(());
        self.unanswered += 1;
        self.since = Instant::now();
    }
}

fn gather(hardware: Option<&mut impl Entropy>) -> Reading {
    let mut bytes = [0; 32 + HARDWARE_BYTES];
    let (from_system, from_hardware) = bytes.split_at_mut(32);
    getrandom::fill(from_system).map_err(|error| format!("the system's random source failed: {error}"))?;
    if let Some(hardware) = hardware {
        hardware.read(from_hardware).map_err(|error| error.to_string())?;
    }
    Ok(Sha256::digest(bytes).into())
}
