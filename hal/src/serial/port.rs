//! The one loop that runs every driver, on a thread for each port.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use serialport::{ClearBuffer, SerialPort};

use super::wire::Wire;
use super::{Driver, Line, Outbox};
use crate::fault::{Fault, FaultKind, Silence, Trace};
use crate::threads::lock;

/// The longest that a command waits for the loop to notice it.
const TURN: Duration = Duration::from_millis(10);
/// A line that has been quiet for this long is dead, and not merely between polls.
const QUIET: Duration = Duration::from_secs(5);
const REOPEN_AFTER: Duration = Duration::from_millis(500);

/// A driver at work on a serial port. Dropping it closes the port within a moment.
pub struct Port<D: Driver> {
    commands: Sender<D::Command>,
    /// Never locked across a system call, so a stuck device cannot stall the caller.
    outbox: Arc<Mutex<Outbox<D::Event>>>,
}

impl<D: Driver> Port<D> {
    /// Returns at once. A port that is missing, now or later, is reported and tried again.
    pub fn open(protocol: &str, path: &str, driver: D) -> Self {
        let (commands, inbox) = mpsc::channel();
        let outbox = Arc::new(Mutex::new(Outbox::new(format!("{protocol} on {path}"))));
        let worker = Worker { path: path.into(), driver, inbox, outbox: outbox.clone() };
        thread::spawn(|| worker.run());
        Self { commands, outbox }
    }

    pub fn send(&self, command: D::Command) {
        // This fails only if the worker has stopped, which it reports for itself.
        self.commands.send(command).ok();
    }

    pub fn next_event(&self) -> Option<D::Event> {
        lock(&self.outbox).events.pop_front()
    }

    pub fn trace(&self) -> Trace {
        lock(&self.outbox).trace()
    }
}

struct Worker<D: Driver> {
    path: String,
    driver: D,
    inbox: Receiver<D::Command>,
    outbox: Arc<Mutex<Outbox<D::Event>>>,
}

impl<D: Driver> Worker<D> {
    fn run(mut self) {
        let started = Instant::now();
        loop {
            let error = match open(&self.path, self.driver.line()) {
                Err(error) => error,
                Ok(wire) => {
                    let Err(error) = self.converse(wire, started) else { return };
                    self.driver.disconnected(&mut lock(&self.outbox));
                    error
                }
            };
            lock(&self.outbox).health(Some(Fault::new(FaultKind::Offline, error.to_string())));
            lock(&self.outbox).silence = Silence::NoPort;
            let reopen_at = started.elapsed() + REOPEN_AFTER;
            while started.elapsed() < reopen_at {
                thread::sleep(TURN);
                if !self.take_commands(started.elapsed()) {
                    return;
                }
            }
            lock(&self.outbox).bytes.clear();
        }
    }

    /// Ends when the port fails or its owner has gone.
    fn converse(&mut self, mut wire: Wire, started: Instant) -> io::Result<()> {
        let mut last_heard = None;
        while self.take_commands(started.elapsed()) {
            let now = started.elapsed();
            let deadline = self.driver.tick(now, &mut lock(&self.outbox));
            let bytes = std::mem::take(&mut lock(&self.outbox).bytes);
            let heard = wire.transfer(bytes, deadline.saturating_sub(now).min(TURN))?;
            last_heard = if heard.is_empty() { last_heard.filter(|&at| now < at + QUIET) } else { Some(now) };
            lock(&self.outbox).silence = last_heard.map_or(Silence::NoBytes, |_| Silence::Garbled);
            if !heard.is_empty() {
                self.driver.receive(&heard, started.elapsed(), &mut lock(&self.outbox));
            }
        }
        Ok(())
    }

    /// False once the owner has gone.
    fn take_commands(&mut self, now: Duration) -> bool {
        loop {
            match self.inbox.try_recv() {
                Ok(command) => self.driver.command(command, now, &mut lock(&self.outbox)),
                Err(error) => return error == TryRecvError::Empty,
            }
        }
    }
}

/// A driver that panics must show as a fault, and not as a device with nothing to say.
impl<D: Driver> Drop for Worker<D> {
    fn drop(&mut self) {
        lock(&self.outbox).health(Some(Fault::new(FaultKind::Offline, "the driver has stopped")));
    }
}

fn open(path: &str, line: Line) -> io::Result<Wire> {
    let tty = serialport::new(path, line.baud)
        .data_bits(line.data_bits)
        .parity(line.parity)
        .stop_bits(line.stop_bits)
        .flow_control(line.flow_control)
        .open_native()?;
    // Replies to an earlier run may still be waiting.
    tty.clear(ClearBuffer::Input)?;
    Ok(Wire::new(tty))
}
