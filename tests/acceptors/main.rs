//! The conformance suite. Every serial acceptor runs against its simulator and the production
//! machine, and is judged by where the simulator's paper really went.

mod blanks;
mod commands;
mod cuts;
mod faults;
mod field_reports;
mod line;
mod money;
mod ptys;
mod rig;
mod start;
#[path = "../common/talker.rs"]
mod talker;
