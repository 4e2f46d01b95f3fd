//! `reelhouse emulate`: a simulated device on a pty, worked from stdin.

mod acceptor;
mod paper;
mod printer;
mod serve;

use std::path::PathBuf;

use clap::Args;
use reelhouse_hal::acceptor::{Checksum, Protocol};
use reelhouse_hal::serial::Simulator;
use strum::IntoEnumIterator;

use self::serve::serve;
use super::Failure;
use crate::input_file::{choose, unknown};

#[derive(Args)]
#[command(after_help = "Prints the pty's path, then takes one order a line until stdin ends:\n  \
    bill CENTS | coin CENTS | ticket NUMBER | fault NAME on|off | power-cycle\n  \
    Printers take: fault NAME on|off | mid-ticket FAULT | power-cycle")]
pub struct EmulateArgs {
    /// id003, ebds, apex, ssp, essp, cctalk, escpos or tcl
    protocol: String,
    /// Also make a symbolic link to the pty, for a config to name
    #[arg(long, value_name = "PATH")]
    link: Option<PathBuf>,
    /// The currency of the notes or coins
    #[arg(long, value_name = "CODE", default_value = "USD")]
    currency: String,
    /// full; basic for an acceptor without the protocol's optional parts; no-process-id, no-proof or
    /// odd-status for an escpos printer
    #[arg(long, default_value = "full")]
    model: String,
    /// Be a ccTalk coin acceptor, and not a bill validator
    #[arg(long)]
    coins: bool,
    /// How ccTalk frames are checked: sum or crc
    #[arg(long, default_value = "sum", value_parser = |name: &str| choose::<Checksum>("checksum", name))]
    checksum: Checksum,
    /// The width of an escpos printer's paper, in mm [default: 58]
    #[arg(long, value_name = "MM", value_parser = ["58", "80"])]
    paper: Option<String>,
    /// Save a picture of each ticket that a printer prints in this folder
    #[arg(long, value_name = "DIR")]
    png: Option<PathBuf>,
}

/// A simulator that takes orders in words.
trait Puppet: Simulator {
    /// The first word of the order is in lower case.
    fn obey(&mut self, order: &str, arguments: &[&str]) -> Result<(), String>;
    /// Lines for stdout.
    fn news(&mut self) -> Vec<String>;
}

pub fn run(args: &EmulateArgs) -> Result<(), Failure> {
    let name = args.protocol.trim().to_lowercase();
    if name != "cctalk" && (args.coins || args.checksum == Checksum::Crc) {
        return Err(Failure::BadInput("--coins and --checksum are for cctalk only".into()));
    }
    match (name.parse(), name.as_str()) {
        (Ok(protocol), _) => serve(acceptor::build(protocol, args)?, args.link.as_deref()),
        (_, "escpos" | "tcl") => serve(printer::build(name == "escpos", args)?, args.link.as_deref()),
        _ => {
            let known = Protocol::iter()
                .map(|protocol| protocol.to_string())
                .chain(["escpos", "tcl"].map(String::from));
            Err(Failure::BadInput(unknown("protocol", &name, known)))
        }
    }
}

fn on_or_off(word: &str) -> Result<bool, String> {
    match word.to_ascii_lowercase().as_str() {
        "on" => Ok(true),
        "off" => Ok(false),
        _ => Err(format!("expected `on` or `off`, found `{word}`")),
    }
}
