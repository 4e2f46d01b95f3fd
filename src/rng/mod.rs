//! The random numbers behind every outcome. `docs/randomness.md` gives the reasoning.

mod feed;
mod generator;

pub use feed::{Feed, seed};
pub use generator::Generator;
