use std::fs::{self, OpenOptions};
use std::io::Write;

use reelhouse_hal::entropy::{Entropy, EntropyError, HardwareRng, HealthTested};
use reelhouse_hal::mock::MockEntropy;
use rustix::fs::{CWD, Mode, mkfifoat};
use serialport::{SerialPort, TTYPort};

/// Gives one window of bytes over and over.
struct Looped(Vec<u8>);

impl Entropy for Looped {
    fn read(&mut self, bytes: &mut [u8]) -> Result<(), EntropyError> {
        bytes.iter_mut().zip(self.0.iter().cycle()).for_each(|(byte, next)| *byte = *next);
        Ok(())
    }
}

/// The start-up test's verdict on a window with zeros at `places`.
fn verdict(places: impl Iterator<Item = usize>) -> Result<(), EntropyError> {
    let mut window: Vec<_> = (0..512).map(|at| (at % 200 + 1) as u8).collect();
    places.for_each(|at| window[at] = 0);
    HealthTested::new(Looped(window)).read(&mut [])
}

#[test]
fn the_health_tests_trip_exactly_at_their_cut_offs() {
    assert_eq!(verdict(100..110), Ok(()));
    assert_eq!(verdict(100..111), Err(EntropyError::Stuck));
    assert_eq!(verdict((0..77).map(|at| at * 6)), Ok(()));
    assert_eq!(verdict((0..78).map(|at| at * 6)), Err(EntropyError::Biased));
}

#[test]
fn a_sound_source_passes_a_day_of_reads() {
    let mut source = HealthTested::new(MockEntropy::default());
    assert_eq!((0..86_400).try_for_each(|_| source.read(&mut [0; 128])), Ok(()));
}

#[test]
fn a_device_that_is_late_slow_or_only_a_file_is_reported_and_picked_up_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hwrng");
    let (mut source, mut bytes) = (HardwareRng::new(&path), [0; 4]);
    assert!(matches!(source.read(&mut bytes), Err(EntropyError::Unreadable { .. })));
    fs::write(&path, b"stored").unwrap();
    assert!(source.read(&mut bytes).unwrap_err().to_string().contains("not a device"));
    fs::remove_file(&path).unwrap();

    mkfifoat(CWD, &path, Mode::RUSR | Mode::WUSR).unwrap();
    let mut pipe = OpenOptions::new().read(true).write(true).open(&path).unwrap();
    pipe.write_all(b"ab").unwrap();
    assert!(matches!(source.read(&mut bytes), Err(EntropyError::Short { got: 2, wanted: 4, .. })));
    pipe.write_all(b"cdef").unwrap();
    assert_eq!((source.read(&mut bytes), &bytes), (Ok(()), b"cdef"));
}

#[test]
fn a_serial_generator_is_read_byte_for_byte() {
    let (mut generator, port) = TTYPort::pair().unwrap();
    let mut source = HardwareRng::new(port.name().unwrap());
    source.read(&mut []).unwrap();
    let (sent, mut got): ([u8; 256], _) = (std::array::from_fn(|at| at as u8), [0; 256]);
    generator.write_all(&sent).unwrap();
    assert_eq!((source.read(&mut got), got), (Ok(()), sent));
}
