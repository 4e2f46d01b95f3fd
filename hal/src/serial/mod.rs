//! Serial devices. Each protocol is a [`Driver`]: a state machine with no I/O, clock or thread.
//!
//! [`Port`] runs a driver on a real port. [`Pty`] serves a [`Simulator`] on a pseudo-terminal,
//! and [`Link`] joins a driver to a simulator in memory, on virtual time.

mod framer;
mod link;
mod outbox;
mod port;
mod pty;
mod transcript;
mod wire;

use std::fmt;
use std::time::Duration;

#[cfg(test)]
pub(crate) use framer::hex;
pub use framer::{Cut, Framer};
pub use link::{Direction, Link};
pub use outbox::Outbox;
pub use port::Port;
pub use pty::Pty;
pub use serialport::{DataBits, FlowControl, Parity, StopBits};

use crate::fault::Fault;

/// A protocol's line settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub baud: u32,
    pub data_bits: DataBits,
    pub parity: Parity,
    pub stop_bits: StopBits,
    pub flow_control: FlowControl,
}

impl Line {
    /// 8N1 with no flow control.
    pub const fn plain(baud: u32) -> Self {
        Self {
            baud,
            data_bits: DataBits::Eight,
            parity: Parity::None,
            stop_bits: StopBits::One,
            flow_control: FlowControl::None,
        }
    }
}

/// As manuals write it: `9600 8E1`.
impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let parity = match self.parity {
            Parity::None => 'N',
            Parity::Odd => 'O',
            Parity::Even => 'E',
        };
        write!(f, "{} {}{parity}{}", self.baud, u8::from(self.data_bits), u8::from(self.stop_bits))
    }
}

/// A driver's news, of which the device's health is always one kind.
pub trait Event: Send + 'static {
    fn health(fault: Option<Fault>) -> Self;
}

/// The host's side of a protocol. `now` is monotonic, from any starting point.
pub trait Driver: Send + 'static {
    type Command: Send + 'static;
    type Event: Event;

    fn line(&self) -> Line;
    /// Commands arrive even while the port is closed.
    fn command(&mut self, command: Self::Command, now: Duration, out: &mut Outbox<Self::Event>);
    /// Bytes from the device, cut at any point.
    fn receive(&mut self, bytes: &[u8], now: Duration, out: &mut Outbox<Self::Event>);
    /// Returns the time by which it must be called again. It is also called after each command
    /// and each read, may be called early, and is never called while the port is closed.
    fn tick(&mut self, now: Duration, out: &mut Outbox<Self::Event>) -> Duration;
    /// An open port was lost, with whatever was still unsent. `Offline` is reported for the driver.
    fn disconnected(&mut self, out: &mut Outbox<Self::Event>);
}

/// The device's side of a protocol.
pub trait Simulator: Send + 'static {
    /// Hears the host's bytes, cut at any point, and returns its own. It is called every few
    /// milliseconds, with no bytes if none came.
    fn exchange(&mut self, heard: &[u8], now: Duration) -> Vec<u8>;
}

impl<S: Simulator + ?Sized> Simulator for Box<S> {
    fn exchange(&mut self, heard: &[u8], now: Duration) -> Vec<u8> {
        (**self).exchange(heard, now)
    }
}
