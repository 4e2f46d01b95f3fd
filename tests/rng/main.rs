//! The generator and its seeds. Statistical tests use fixed seeds, so they pass or fail for good.

mod draws;
mod seeds;
mod statistics;
