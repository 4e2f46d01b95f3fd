//! Game definitions, the draw, evaluation and feature rules. Pure: no I/O and no clock.

mod outcome;

pub use outcome::*;
