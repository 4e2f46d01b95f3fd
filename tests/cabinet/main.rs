//! A whole cabinet on mocks, as players and technicians meet it.

#[path = "../common/mod.rs"]
mod common;

mod accounts;
mod attendant;
mod commands;
mod config;
mod menus;
mod money;
mod play;
mod power;
mod protection;
mod settings;
mod stored;
mod tilts;
