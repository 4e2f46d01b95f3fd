//! Printers, GPIO and encoders, with the production machine, books, config and program.

#[path = "../common/cable.rs"]
mod cable;
#[path = "../common/mod.rs"]
mod common;
#[path = "../common/talker.rs"]
mod talker;

mod config;
mod header;
mod printing;
mod program;
