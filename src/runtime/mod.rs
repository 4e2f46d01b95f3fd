//! Everything with a side effect: config, storage, devices, threads and the loop.

pub mod bench;
pub mod bench_panel;
pub mod cabinet;
pub mod chores;
pub mod config;
pub mod devices;
pub mod front;
mod header;
pub mod host;
pub mod installed;
pub mod keys;
pub mod kiosk;
pub mod readings;
pub mod script;
pub mod session;
pub mod status;
pub mod store;
pub mod supervisor;
pub mod wall_clock;
pub mod watcher;
pub mod writer;
