//! The config's device tables, and the rules on which mode may use what.

use std::fmt::Display;
use std::ops::Range;
use std::path::PathBuf;

use serde::Deserialize;
use strum::IntoEnumIterator;
use toml::Spanned;

use super::{AcceptorProtocol, Config, GpioTable, PrinterProtocol};
use crate::input_file::FileError;
use crate::ledger::{Mode, Money};

#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RngTable {
    pub device: PathBuf,
}

impl Default for RngTable {
    fn default() -> Self {
        Self { device: "/dev/hwrng".into() }
    }
}

/// The real protocols that each device's table takes, for the set-up screen.
pub fn protocols() -> Vec<(&'static str, Vec<String>)> {
    fn names<T: IntoEnumIterator + ToString>() -> Vec<String> {
        T::iter()
            .map(|protocol| protocol.to_string())
            .filter(|name| !["mock", "pulse"].contains(&name.as_str()))
            .collect()
    }
    vec![("acceptor", names::<AcceptorProtocol>()), ("printer", names::<PrinterProtocol>())]
}

impl Config {
    /// Where each device is named, and whether it is a mock.
    fn named_devices(&self) -> impl Iterator<Item = (Range<usize>, bool)> {
        let file = &self.file;
        let acceptors = [&file.acceptor, &file.coin_acceptor].into_iter().flatten();
        let acceptors =
            acceptors.map(|table| (table.span(), table.get_ref().protocol.0 == AcceptorProtocol::Mock));
        let printer = file
            .printer
            .iter()
            .map(|table| (table.span(), table.get_ref().protocol.0 == PrinterProtocol::Mock));
        let always_real =
            [file.rng.as_ref().map(Spanned::span), file.gpio.as_ref().and_then(GpioTable::first_pin)];
        acceptors.chain(printer).chain(always_real.into_iter().flatten().map(|span| (span, false)))
    }

    /// Whether every device is a mock, so that a script may run on virtual time.
    pub fn only_mocks(&self) -> bool {
        self.mode() == Mode::Demo && self.named_devices().all(|(_, mock)| mock)
    }

    pub(super) fn check_devices(&self) -> Result<(), FileError> {
        for (span, mock) in self.named_devices() {
            if !mock && self.file.mode.is_none() {
                let cause =
                    "a config that names a real device must state its `mode`: demo, amusement or cash";
                return Err(self.source.error(span, cause));
            }
            if mock && self.mode() != Mode::Demo {
                let cause =
                    format!("`{}` mode refuses mock devices; leave the table out instead", self.mode());
                return Err(self.source.error(span, cause));
            }
        }
        self.serial_acceptors()?;
        self.serial_printer()?;
        self.header()?;
        self.bindings()?;
        Ok(())
    }

    /// Each key is given with its place, if it is there, and whether the protocol uses it.
    pub(super) fn refuse_unused<const KEYS: usize>(
        &self,
        protocol: impl Display,
        keys: [(&str, Option<Range<usize>>, bool); KEYS],
    ) -> Result<(), FileError> {
        match keys.into_iter().find(|(_, span, used)| span.is_some() && !used) {
            Some((key, Some(span), _)) => {
                Err(self.source.error(span, format!("`{key}` is not used by `{protocol}`")))
            }
            _ => Ok(()),
        }
    }

    /// The path of the port that the table at `span` must name.
    pub(super) fn port_path(
        &self,
        protocol: impl Display,
        port: &Option<Spanned<String>>,
        span: Range<usize>,
    ) -> Result<String, FileError> {
        let path = port.as_ref().map(|port| port.get_ref().trim()).filter(|path| !path.is_empty());
        path.map(|path| self.folder.join(path).to_string_lossy().into()).ok_or_else(|| {
            let cause = format!("`{protocol}` needs a `port`, such as \"/dev/ttyUSB0\"");
            self.source.error(port.as_ref().map_or(span, Spanned::span), cause)
        })
    }

    /// Money for each pulse of a hard meter, where the cabinet has them.
    pub(super) fn meter_unit(&self) -> Option<Money> {
        let unit = self.file.cabinet.meter_unit.map_or(self.currency().major_unit(), |unit| Money(unit.0));
        let wired = self.file.gpio.as_ref().is_some_and(|gpio| !gpio.meters.is_empty());
        (wired || self.mode() == Mode::Demo).then_some(unit)
    }
}
