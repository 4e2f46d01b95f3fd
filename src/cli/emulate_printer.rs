//! The printers of `reelhouse emulate`.

use std::path::PathBuf;
use std::time::Duration;

use reelhouse_hal::serial::Simulator;
use reelhouse_hal::simulator::printer::{PrinterFault, SimulatedPrinter};

use super::emulate::{Puppet, on_or_off};
use super::paper;
use crate::input_file::{choose, unknown};

pub struct PrinterPuppet {
    pub printer: SimulatedPrinter,
    /// A folder for a picture of each piece of paper.
    pub pictures: Option<PathBuf>,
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
