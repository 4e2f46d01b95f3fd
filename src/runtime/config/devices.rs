//! The config's device tables, and the rules on which mode may use what.

use std::ops::Range;
use std::path::PathBuf;

use serde::Deserialize;
use strum::{Display, EnumIter, EnumString, IntoEnumIterator};

use super::values::Choice;
use super::{AcceptorProtocol, Config};
use crate::input_file::FileError;
use crate::ledger::{Mode, Money};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum PrinterProtocol {
    Mock,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PrinterTable {
    pub protocol: Choice<PrinterProtocol>,
}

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
        acceptors.chain(printer).chain(file.rng.iter().map(|table| (table.span(), false)))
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
        Ok(())
    }

    /// Money for each pulse of a hard meter, where the cabinet has them.
    pub(super) fn meter_unit(&self) -> Option<Money> {
        let unit = self.file.cabinet.meter_unit.map_or(self.currency().major_unit(), |unit| Money(unit.0));
        (self.mode() == Mode::Demo).then_some(unit)
    }
}
