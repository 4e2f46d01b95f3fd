//! Hardware random number generators, and the tests that watch them.

use std::fs::OpenOptions;
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::os::unix::fs::{FileTypeExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use rustix::fs::OFlags;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EntropyError {
    #[error("{device}: {cause}")]
    Unreadable { device: String, cause: String },
    #[error("{device}: gave {got} of {wanted} bytes, then stopped")]
    Short { device: String, got: usize, wanted: usize },
    #[error("the hardware generator is stuck: it gave one byte {REPETITION_CUTOFF} times running")]
    Stuck,
    #[error("the hardware generator is biased: it gave one byte {PROPORTION_CUTOFF} times in {WINDOW}")]
    Biased,
}

/// A source of unpredictable bytes. Reads may block.
pub trait Entropy: Send {
    /// Fills all of `bytes`. After an error none of them may be used.
    fn read(&mut self, bytes: &mut [u8]) -> Result<(), EntropyError>;
}

impl Entropy for Box<dyn Entropy> {
    fn read(&mut self, bytes: &mut [u8]) -> Result<(), EntropyError> {
        (**self).read(bytes)
    }
}

const READ_TIMEOUT: Duration = Duration::from_secs(2);
const RETRY: Duration = Duration::from_millis(2);

/// `/dev/hwrng`, or another device or pipe. It is opened on first use, and again after a failure.
pub struct HardwareRng {
    path: PathBuf,
    device: Option<Box<dyn Read + Send>>,
}

impl HardwareRng {
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), device: None }
    }
}

fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    let flags = (OFlags::NONBLOCK | OFlags::NOCTTY).bits().cast_signed();
    let file = OpenOptions::new().read(true).custom_flags(flags).open(path)?;
    let kind = file.metadata()?.file_type();
    if !kind.is_char_device() && !kind.is_fifo() {
        return Err(io::Error::other("not a device: a stored file would give the same bytes at every start"));
    }
    if file.is_terminal() {
        // A USB generator is a serial port, which would edit and echo its bytes unless made raw.
        return Ok(Box::new(serialport::new(path.to_string_lossy(), 115_200).timeout(RETRY).open()?));
    }
    Ok(Box::new(file))
}

impl Entropy for HardwareRng {
    fn read(&mut self, bytes: &mut [u8]) -> Result<(), EntropyError> {
        let name = || self.path.display().to_string();
        let unreadable =
            |error: io::Error| EntropyError::Unreadable { device: name(), cause: error.to_string() };
        let mut device = self.device.take().map_or_else(|| open(&self.path), Ok).map_err(unreadable)?;
        let (started, mut got) = (Instant::now(), 0);
        while got < bytes.len() && started.elapsed() < READ_TIMEOUT {
            match device.read(&mut bytes[got..]) {
                Ok(0) => break,
                Ok(count) => got += count,
                Err(error) => match error.kind() {
                    ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted => {
                        thread::sleep(RETRY)
                    }
                    _ => return Err(unreadable(error)),
                },
            }
        }
        if got < bytes.len() {
            return Err(EntropyError::Short { device: name(), got, wanted: bytes.len() });
        }
        self.device = Some(device);
        Ok(())
    }
}

// The cut-offs credit a byte with 4 bits of entropy, and allow a false alarm in 2^40.
const REPETITION_CUTOFF: u32 = 11;
const PROPORTION_CUTOFF: u32 = 78;
const WINDOW: u32 = 512;
const START_UP_BYTES: usize = 1024;

/// A source behind the continuous health tests of NIST SP 800-90B, section 4.4.
///
/// At first, and after any failure, 1,024 bytes must pass and are thrown away.
pub struct HealthTested<E> {
    source: E,
    /// `None` until the start-up test has passed.
    tests: Option<Tests>,
}

impl<E: Entropy> HealthTested<E> {
    pub fn new(source: E) -> Self {
        Self { source, tests: None }
    }

    fn read_tested(&mut self, mut tests: Tests, bytes: &mut [u8]) -> Result<Tests, EntropyError> {
        self.source.read(bytes)?;
        bytes.iter().try_for_each(|&byte| tests.check(byte))?;
        Ok(tests)
    }
}

impl<E: Entropy> Entropy for HealthTested<E> {
    fn read(&mut self, bytes: &mut [u8]) -> Result<(), EntropyError> {
        let tests = match self.tests.take() {
            Some(tests) => tests,
            None => self.read_tested(Tests::default(), &mut [0; START_UP_BYTES])?,
        };
        self.tests = Some(self.read_tested(tests, bytes)?);
        Ok(())
    }
}

#[derive(Default)]
struct Tests {
    last: u8,
    run: u32,
    first_in_window: u8,
    matches: u32,
    place_in_window: u32,
}

impl Tests {
    fn check(&mut self, byte: u8) -> Result<(), EntropyError> {
        self.run = if byte == self.last { self.run + 1 } else { 1 };
        self.last = byte;
        if self.place_in_window == 0 {
            (self.first_in_window, self.matches) = (byte, 0);
        }
        self.matches += u32::from(byte == self.first_in_window);
        self.place_in_window = (self.place_in_window + 1) % WINDOW;
        if self.run >= REPETITION_CUTOFF {
            Err(EntropyError::Stuck)
        } else if self.matches >= PROPORTION_CUTOFF {
            Err(EntropyError::Biased)
        } else {
            Ok(())
        }
    }
}
