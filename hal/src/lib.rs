//! Cabinet devices: one trait for each kind, with mock, serial and Pi back ends.
//!
//! This crate holds no game or money policy. Apart from storage and entropy, which run on threads
//! of their own, no method blocks: commands are queued, and news is collected with `poll`.

pub mod acceptor;
pub mod entropy;
pub mod fault;
pub mod gpio;
pub mod meters;
pub mod mock;
pub mod panel;
pub mod printer;
pub mod serial;
pub mod simulator;
pub mod storage;
mod threads;
