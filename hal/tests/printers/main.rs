//! The printer drivers against their simulators. With the machine and its books, they are tested
//! in the root package's `tests/hardware`.

mod field_reports;
mod frames;
mod fuzz;
mod layout;
mod ptys;
mod rig;
