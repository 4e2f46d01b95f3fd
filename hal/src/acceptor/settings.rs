//! How a serial acceptor is wired and what it should take.

use std::time::Duration;

use strum::{Display, EnumIter, EnumString};

use super::Document;
use crate::serial::{DataBits, Line, Parity, StopBits};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter, EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Protocol {
    // Bookmarks on disk hold these numbers.
    Id003 = 1,
    Ebds = 2,
    Apex = 3,
    Ssp = 4,
    Essp = 5,
    Cctalk = 6,
}

/// How ccTalk frames are checked. The device's label or switches decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter, EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Checksum {
    Sum,
    Crc,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub protocol: Protocol,
    pub port: String,
    pub baud: u32,
    /// The pause between polls.
    pub poll: Duration,
    /// How long a reply may take.
    pub timeout: Duration,
    /// SSP and ccTalk. `None` is the usual address for the kind of device.
    pub address: Option<u8>,
    /// The fixed half of the eSSP key.
    pub key: u64,
    /// The host's side of the eSSP key exchange. Only a simulation that must replay fixes it.
    pub secret: Option<u32>,
    pub checksum: Checksum,
    /// A ccTalk coin acceptor, and not a bill validator.
    pub coins: bool,
    pub tickets: bool,
    /// Minor units for note or coin 1, 2, 3 and so on, where the device gives only that number.
    /// Zero is refused.
    pub values: Vec<u64>,
    /// The cabinet's ISO 4217 code.
    pub currency: String,
    /// How many decimal digits the cabinet's minor unit has.
    pub minor_digits: u8,
}

impl Settings {
    /// The protocol's usual settings, in a cabinet that takes US dollars.
    pub fn new(protocol: Protocol, port: impl Into<String>) -> Self {
        let (poll_ms, timeout_ms) = match protocol {
            Protocol::Id003 | Protocol::Ebds | Protocol::Cctalk => (150, 500),
            // Some fall silent while they stack.
            Protocol::Apex => (150, 2000),
            Protocol::Ssp | Protocol::Essp => (200, 1000),
        };
        Self {
            protocol,
            port: port.into(),
            baud: 9600,
            poll: Duration::from_millis(poll_ms),
            timeout: Duration::from_millis(timeout_ms),
            address: None,
            key: 0x0123_4567_0123_4567,
            secret: None,
            checksum: Checksum::Sum,
            coins: false,
            tickets: true,
            values: Vec::new(),
            currency: "USD".into(),
            minor_digits: 2,
        }
    }

    pub fn line(&self) -> Line {
        let plain = Line::plain(self.baud);
        match self.protocol {
            Protocol::Id003 => Line { parity: Parity::Even, ..plain },
            Protocol::Ebds | Protocol::Apex => {
                Line { data_bits: DataBits::Seven, parity: Parity::Even, ..plain }
            }
            Protocol::Ssp | Protocol::Essp => Line { stop_bits: StopBits::Two, ..plain },
            Protocol::Cctalk => plain,
        }
    }

    pub(crate) fn bus_address(&self) -> u8 {
        self.address.unwrap_or(match self.protocol {
            Protocol::Cctalk if self.coins => 2,
            Protocol::Cctalk => 40,
            _ => 0,
        })
    }

    /// The configured values, or the order that every maker uses for US notes.
    pub fn numbered_values(&self) -> &[u64] {
        const US_NOTES: [u64; 7] = [100, 200, 500, 1000, 2000, 5000, 10_000];
        if self.values.is_empty() && self.currency == "USD" { &US_NOTES } else { &self.values }
    }

    /// The note that a device calls by `number`, counting from 1.
    pub(super) fn numbered_note(&self, number: u8) -> Document {
        Document::Note {
            value: numbered(self.numbered_values(), number).map_or(0, |value| *value),
            currency: None,
        }
    }

    /// `units` times ten to the `power` major units, in minor units. Zero, which the host
    /// refuses, unless it is whole and fits.
    pub(super) fn minor_units(&self, units: u64, power: i32) -> u64 {
        scaled(units, power + i32::from(self.minor_digits))
    }
}

/// `units` times ten to the `power`, or zero unless that is whole and fits.
pub(super) fn scaled(units: u64, power: i32) -> u64 {
    match 10u64.checked_pow(power.unsigned_abs()) {
        Some(factor) if power >= 0 => units.checked_mul(factor).unwrap_or(0),
        Some(factor) if units.is_multiple_of(factor) => units / factor,
        _ => 0,
    }
}

/// Devices count their notes, coins and channels from 1.
pub(crate) fn numbered<T>(items: &[T], number: u8) -> Option<&T> {
    items.get(usize::from(number).checked_sub(1)?)
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::*;
    use crate::acceptor::driver;
    use crate::serial::Driver;

    #[test]
    fn each_protocol_has_its_line_settings() {
        let line = |protocol| format!("{protocol} {}", driver(&Settings::new(protocol, "")).line());
        assert_eq!(
            Protocol::iter().map(line).collect::<Vec<_>>(),
            [
                "id003 9600 8E1",
                "ebds 9600 7E1",
                "apex 9600 7E1",
                "ssp 9600 8N2",
                "essp 9600 8N2",
                "cctalk 9600 8N1"
            ]
        );
    }

    #[test]
    fn values_are_exact_or_nothing() {
        let dollars = Settings::new(Protocol::Ebds, "");
        let yen = Settings { minor_digits: 0, ..dollars.clone() };
        assert_eq!(
            [dollars.minor_units(2, 1), dollars.minor_units(5, -1), yen.minor_units(1, 3)],
            [2000, 50, 1000]
        );
        assert_eq!(
            [yen.minor_units(5, -1), dollars.minor_units(999, 99), dollars.minor_units(999, 16)],
            [0; 3]
        );
    }
}
