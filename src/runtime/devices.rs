//! Wiring the config's devices to the HAL's back ends.

use std::collections::BTreeMap;

use reelhouse_hal::acceptor::{self, Acceptor};
use reelhouse_hal::entropy::{Entropy, HardwareRng};
use reelhouse_hal::fault::Trace;
use reelhouse_hal::meters::Meters;
use reelhouse_hal::panel::{Inputs, Lamps};
use reelhouse_hal::printer::Printer;
use reelhouse_hal::printer::escpos::EscPos;
use reelhouse_hal::printer::tcl::Tcl;
use reelhouse_hal::serial::Port;

use super::bench::Bench;
use super::config::{Config, PrinterSettings};
use super::header::SparePins;
use super::keys::Keymap;
use crate::ledger::{Inlet, Mode};
use crate::machine::{Device, Fitted};

#[derive(Default)]
pub struct Devices {
    pub acceptors: BTreeMap<Inlet, Box<dyn Acceptor>>,
    pub printer: Option<Box<dyn Printer>>,
    pub meters: Option<Box<dyn Meters>>,
    pub inputs: Vec<Box<dyn Inputs>>,
    pub lamps: Vec<Box<dyn Lamps>>,
    pub entropy: Option<Box<dyn Entropy>>,
    pub keymap: Keymap,
    pub(super) spare_pins: Option<SparePins>,
    /// For diagnostics: where each thing is, by names such as "spin", "spin lamp" and "printer.port".
    pub wiring: BTreeMap<String, String>,
}

impl Devices {
    /// What the config leaves out is a mock in demo mode, and absent in the others.
    pub fn open(config: &Config, bench: &mut Bench) -> Self {
        let mut devices = if config.mode() == Mode::Demo { Self::mocks(bench) } else { Self::default() };
        // A config that has been parsed has passed this already.
        for (inlet, settings) in config.serial_acceptors().into_iter().flatten() {
            if inlet == Inlet::Notes {
                bench.acceptor_wired = false;
                devices.wiring.insert("acceptor.port".into(), settings.port.clone());
            }
            devices.acceptors.insert(inlet, acceptor::open(&settings));
        }
        if let Ok(Some((port, settings))) = config.serial_printer() {
            bench.printer_wired = false;
            devices.printer = Some(match settings {
                PrinterSettings::Escpos(it) => Box::new(Port::open("escpos", &port, EscPos::new(it))),
                PrinterSettings::Tcl(it) => Box::new(Port::open("tcl", &port, Tcl::new(it))),
            });
            devices.wiring.insert("printer.port".into(), port);
        }
        if let Some(table) = &config.file.printer {
            devices.wiring.insert("printer.protocol".into(), table.get_ref().protocol.0.to_string());
        }
        if let Some(table) = &config.file.acceptor {
            devices.wiring.insert("acceptor.protocol".into(), table.get_ref().protocol.0.to_string());
        }
        devices.open_panel(config, bench);
        if let Some(rng) = &config.file.rng {
            devices.entropy = Some(Box::new(HardwareRng::new(config.folder.join(&rng.get_ref().device))));
            devices.wiring.insert("rng".into(), rng.get_ref().device.display().to_string());
        }
        devices
    }

    pub fn mocks(bench: &mut Bench) -> Self {
        (bench.acceptor_wired, bench.printer_wired) = (true, true);
        Self {
            acceptors: BTreeMap::from([(Inlet::Notes, Box::new(bench.acceptor.clone()) as _)]),
            printer: Some(Box::new(bench.printer.clone())),
            meters: Some(Box::new(bench.meters.clone())),
            inputs: vec![Box::new(bench.panel.clone())],
            lamps: vec![Box::new(bench.panel.clone())],
            entropy: Some(Box::new(bench.entropy.clone())),
            ..Self::default()
        }
    }

    pub fn fitted(&self, screen: bool) -> Fitted {
        let inlets = self.acceptors.keys().copied().collect();
        Fitted {
            inlets,
            printer: self.printer.is_some(),
            service_key: self.wiring.contains_key("service-key"),
            screen,
            pins_unknown: false,
        }
    }

    pub fn traces(&self) -> Vec<(Device, Trace)> {
        let acceptors =
            self.acceptors.iter().map(|(&inlet, acceptor)| (Device::Acceptor(inlet), acceptor.trace()));
        let printer = self.printer.iter().map(|printer| (Device::Printer, printer.trace()));
        let wired = [(Device::Meters, self.meters.is_some()), (Device::Panel, !self.inputs.is_empty())];
        let wired =
            wired.into_iter().filter(|(_, fitted)| *fitted).map(|(device, _)| (device, Trace::default()));
        acceptors.chain(printer).chain(wired).collect()
    }
}
