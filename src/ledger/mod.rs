//! The books: money records, meters and the journal that keeps them.

pub mod journal;
