//! The device's side of each serial protocol, with faults, for tests and for `reelhouse emulate`.

pub mod acceptor;
pub mod printer;
