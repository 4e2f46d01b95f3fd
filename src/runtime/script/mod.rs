//! Scripts: steps that work a demo cabinet as a player and a technician would.

mod lines;
mod runner;
mod step;

pub use lines::*;
pub use runner::*;
pub use step::*;
