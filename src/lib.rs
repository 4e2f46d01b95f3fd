//! Slot-machine firmware. `docs/architecture.md` shows how the parts fit.

pub mod audio;
pub mod cli;
pub mod cue;
pub mod doctor;
pub mod fortune;
pub mod game;
pub mod hall;
mod heap;
pub mod input_file;
pub mod keypad;
pub mod ledger;
pub mod machine;
pub mod math;
mod plural;
pub mod rng;
pub mod runtime;
pub mod screens;
pub mod sdl;
pub mod theme;
