//! `reelhouse emulate`: a simulated device on a pty, worked from stdin.

use std::io::{self, BufRead, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{fs, thread};

use clap::Args;
use reelhouse_hal::acceptor::{Checksum, Protocol, Settings};
use reelhouse_hal::printer::escpos::Roll;
use reelhouse_hal::serial::{Pty, Simulator};
use reelhouse_hal::simulator::acceptor::{Item, SimulatedAcceptor};
use reelhouse_hal::simulator::printer::SimulatedPrinter;
use signal_hook::consts::{SIGINT, SIGTERM};
use strum::IntoEnumIterator;

use super::Failure;
use super::emulate_printer::PrinterPuppet;
use crate::input_file::{choose, unknown};
use crate::ledger::Currency;

const LONGEST_LINE: u64 = 1000;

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
pub(super) trait Puppet: Simulator {
    /// The first word of the order is in lower case.
    fn obey(&mut self, order: &str, arguments: &[&str]) -> Result<(), String>;
    /// Lines for stdout.
    fn news(&mut self) -> Vec<String>;
}

pub fn run(args: &EmulateArgs) -> Result<(), Failure> {
    let name = args.protocol.trim().to_lowercase();
    match (name.parse(), name.as_str()) {
        (Ok(protocol), _) => serve(acceptor(protocol, args)?, args.link.as_deref()),
        (_, "escpos" | "tcl") => serve(printer(name == "escpos", args)?, args.link.as_deref()),
        _ => {
            let known = Protocol::iter()
                .map(|protocol| protocol.to_string())
                .chain(["escpos", "tcl"].map(String::from));
            Err(Failure::BadInput(unknown("protocol", &name, known)))
        }
    }
}

fn printer(escpos: bool, args: &EmulateArgs) -> Result<PrinterPuppet, Failure> {
    let model = choose("model", &args.model).map_err(Failure::BadInput)?;
    if args.coins || args.checksum == Checksum::Crc {
        return Err(Failure::BadInput("--coins and --checksum are for cctalk only".into()));
    }
    let printer = match args.paper.as_deref() {
        Some("80") if escpos => SimulatedPrinter::escpos(model, Roll::Mm80.dots()),
        _ if escpos => SimulatedPrinter::escpos(model, Roll::Mm58.dots()),
        None if model == Default::default() => SimulatedPrinter::tcl(),
        _ => return Err(Failure::BadInput("tcl takes neither --paper nor --model".into())),
    };
    if let Some(folder) = &args.png {
        fs::create_dir_all(folder)
            .map_err(|error| Failure::Failed(format!("{}: {error}", folder.display())))?;
    }
    Ok(PrinterPuppet { printer, pictures: args.png.clone() })
}

fn acceptor(protocol: Protocol, args: &EmulateArgs) -> Result<SimulatedAcceptor, Failure> {
    let currency = args.currency.trim().to_ascii_uppercase();
    if currency.len() != 3 || !currency.bytes().all(|letter| letter.is_ascii_uppercase()) {
        return Err(Failure::BadInput("--currency takes a three-letter code, such as USD".into()));
    }
    if protocol != Protocol::Cctalk && (args.coins || args.checksum == Checksum::Crc) {
        return Err(Failure::BadInput("--coins and --checksum are for cctalk only".into()));
    }
    if args.paper.is_some() || args.png.is_some() {
        return Err(Failure::BadInput("--paper and --png are for printers only".into()));
    }
    let minor_digits = Currency::of(&currency).digits;
    let (coins, checksum) = (args.coins, args.checksum);
    let settings = Settings { coins, checksum, currency, minor_digits, ..Settings::new(protocol, "") };
    Ok(SimulatedAcceptor::new(&settings, choose("model", &args.model).map_err(Failure::BadInput)?))
}

impl Puppet for SimulatedAcceptor {
    fn obey(&mut self, order: &str, arguments: &[&str]) -> Result<(), String> {
        let amount =
            |text: &str| text.parse().map_err(|_| format!("`{text}` is not a whole number of minor units"));
        match (order, arguments) {
            ("bill", [value]) => self.insert(Item::Note(amount(value)?))?,
            ("coin", [value]) => self.insert(Item::Coin(amount(value)?))?,
            ("ticket", groups @ [_, ..]) => self.insert(Item::Ticket(groups.concat().replace('-', "")))?,
            ("fault", [name, state]) => self.set_trouble(choose("fault", name)?, on_or_off(state)?),
            ("power-cycle", []) => self.power_cycle(),
            ("bill" | "coin", _) => return Err(format!("expected `{order} CENTS`")),
            ("ticket", _) => return Err("expected `ticket NUMBER`".into()),
            ("fault", _) => return Err("expected `fault NAME on|off`".into()),
            ("power-cycle", _) => return Err("expected `power-cycle` alone".into()),
            _ => return Err(unknown("order", order, ["bill", "coin", "ticket", "fault", "power-cycle"])),
        }
        Ok(())
    }

    fn news(&mut self) -> Vec<String> {
        self.take_news()
    }
}

pub(super) fn on_or_off(word: &str) -> Result<bool, String> {
    match word.to_ascii_lowercase().as_str() {
        "on" => Ok(true),
        "off" => Ok(false),
        _ => Err(format!("expected `on` or `off`, found `{word}`")),
    }
}

/// Runs until stdin ends or a signal comes. A bad order is reported and the device carries on.
fn serve(device: impl Puppet, link: Option<&Path>) -> Result<(), Failure> {
    let pty = Pty::serve(device)?;
    let stop = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, stop.clone())?;
    }
    let _link = link.map(|link| Link::make(link, pty.path())).transpose()?;
    let mut stdout = io::stdout();
    writeln!(stdout, "{}", pty.path())?;
    let (lines, mut number, mut mistakes) = (read_lines(), 0, 0);
    while !stop.load(Ordering::Relaxed) {
        match lines.recv_timeout(Duration::from_millis(10)) {
            Ok(line) => {
                number += 1;
                let line = line.map_err(|error| Failure::BadInput(format!("stdin:{number}: {error}")))?;
                let order = line.trim_start_matches('\u{feff}').split('#').next().unwrap_or_default();
                if let [order, arguments @ ..] = &order.split_whitespace().collect::<Vec<_>>()[..]
                    && let Err(cause) = pty.with(|device| device.obey(&order.to_ascii_lowercase(), arguments))
                {
                    eprintln!("stdin:{number}: {cause}");
                    mistakes += 1;
                }
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        pty.with(Puppet::news).iter().try_for_each(|line| writeln!(stdout, "{line}"))?;
    }
    match mistakes {
        0 => Ok(()),
        _ => Err(Failure::BadInput(format!("{mistakes} of {number} lines were not understood"))),
    }
}

fn read_lines() -> Receiver<io::Result<String>> {
    let (sender, lines) = mpsc::sync_channel(1);
    thread::spawn(move || {
        loop {
            let mut line = String::new();
            let line = match io::stdin().lock().take(LONGEST_LINE).read_line(&mut line) {
                Ok(0) => return,
                Ok(length) if length as u64 == LONGEST_LINE => {
                    Err(io::Error::other(format!("a line must be under {LONGEST_LINE} bytes")))
                }
                read => read.map(|_| line),
            };
            if sender.send(line).is_err() {
                return;
            }
        }
    });
    lines
}

/// Removed at exit, since the next pty of that name may be somebody's terminal.
struct Link<'a>(&'a Path);

impl<'a> Link<'a> {
    fn make(path: &'a Path, pty: &str) -> Result<Self, Failure> {
        let failed = |error| Failure::Failed(format!("{}: {error}", path.display()));
        // Only what a killed emulator has left behind may be replaced.
        if fs::read_link(path).is_ok_and(|target| target.starts_with("/dev/pts")) {
            fs::remove_file(path).map_err(failed)?;
        }
        std::os::unix::fs::symlink(pty, path).map_err(failed)?;
        Ok(Self(path))
    }
}

impl Drop for Link<'_> {
    fn drop(&mut self) {
        fs::remove_file(self.0).ok();
    }
}
