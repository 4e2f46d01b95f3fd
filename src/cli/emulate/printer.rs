//! The printers of `reelhouse emulate`.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use reelhouse_hal::printer::escpos::Roll;
use reelhouse_hal::serial::Simulator;
use reelhouse_hal::simulator::printer::{PrinterFault, SimulatedPrinter};

use super::{EmulateArgs, Failure, Puppet, on_or_off, paper};
use crate::input_file::{choose, unknown};

pub struct PrinterPuppet {
    printer: SimulatedPrinter,
    /// A folder for a picture of each piece of paper.
    pictures: Option<PathBuf>,
}

pub fn build(escpos: bool, args: &EmulateArgs) -> Result<PrinterPuppet, Failure> {
    let model = choose("model", &args.model).map_err(Failure::BadInput)?;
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

impl Simulator for PrinterPuppet {
    fn exchange(&mut self, heard: &[u8], now: Duration) -> Vec<u8> {
        self.printer.exchange(heard, now)
    }
}

impl Puppet for PrinterPuppet {
    fn obey(&mut self, order: &str, arguments: &[&str]) -> Result<(), String> {
        match (order, arguments) {
            ("fault", [name, state]) => self.printer.set_fault(choose("fault", name)?, on_or_off(state)?),
            ("mid-ticket", [name]) => self.printer.arm(choose("fault", name)?),
            ("power-cycle", []) => {
                [true, false].into_iter().for_each(|on| self.printer.set_fault(PrinterFault::PowerCut, on));
            }
            ("fault", _) => return Err("expected `fault NAME on|off`".into()),
            ("mid-ticket", _) => return Err("expected `mid-ticket FAULT`".into()),
            ("power-cycle", _) => return Err("expected `power-cycle` alone".into()),
            _ => return Err(unknown("order", order, ["fault", "mid-ticket", "power-cycle"])),
        }
        Ok(())
    }

    fn news(&mut self) -> Vec<String> {
        let papers = self.printer.take_papers();
        if let Some(folder) = &self.pictures {
            // Pictures from an earlier run are kept.
            let mut free = (1..=u32::MAX)
                .map(|number| folder.join(format!("{number:04}.png")))
                .filter(|path| !path.exists());
            for (piece, path) in papers.iter().zip(&mut free) {
                if let Err(error) = paper::save(piece, &path) {
                    eprintln!("{}: {error}", path.display());
                }
            }
        }
        papers.iter().map(ToString::to_string).collect()
    }
}
