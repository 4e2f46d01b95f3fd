//! The one loop that serves every simulator on a pseudo-terminal.

use std::io;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serialport::{SerialPort, TTYPort};

use super::Simulator;
use super::wire::Wire;
use crate::threads::{Repeating, lock};

const TURN: Duration = Duration::from_millis(5);

/// A simulated device that any program can open as a serial port. Dropping it unplugs the port.
pub struct Pty<S> {
    path: String,
    simulator: Arc<Mutex<S>>,
    _thread: Repeating,
}

impl<S: Simulator> Pty<S> {
    pub fn serve(simulator: S) -> io::Result<Self> {
        let (device_end, host_end) = TTYPort::pair()?;
        let path = host_end.name().ok_or_else(|| io::Error::other("the pty has no name"))?;
        // Unlike the originals, copies are not inherited by child processes.
        let (device_end, host_end) = (device_end.try_clone_native()?, host_end.try_clone_native()?);
        let simulator = Arc::new(Mutex::new(simulator));
        let (device, started) = (simulator.clone(), Instant::now());
        let (mut wire, mut said) = (Wire::new(device_end), Vec::new());
        let _thread = Repeating::spawn(move || {
            // With the host's end held open here, the only failure is that nobody reads.
            let heard = wire.transfer(std::mem::take(&mut said), TURN).unwrap_or_default();
            said = lock(&device).exchange(&heard, started.elapsed());
            // A killed host leaves a pty marked exclusive. Closing a copy clears the mark.
            drop(host_end.try_clone_native());
        });
        Ok(Self { path, simulator, _thread })
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    /// Works on the device between two exchanges.
    pub fn with<R>(&self, work: impl FnOnce(&mut S) -> R) -> R {
        work(&mut lock(&self.simulator))
    }
}
