//! The `[acceptor]` and `[coin_acceptor]` tables.

use std::time::Duration;

use reelhouse_hal::acceptor::{Checksum, Protocol, Settings};
use serde::Deserialize;
use strum::{Display, EnumIter, EnumString};
use toml::Spanned;

use super::values::{Choice, Within};
use super::{Config, PulseTable};
use crate::input_file::FileError;
use crate::ledger::Inlet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum AcceptorProtocol {
    Id003,
    Ebds,
    Apex,
    Ssp,
    Essp,
    Cctalk,
    Pulse,
    Mock,
}

impl AcceptorProtocol {
    fn serial(self) -> Option<Protocol> {
        self.to_string().parse().ok()
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AcceptorTable {
    pub protocol: Choice<AcceptorProtocol>,
    port: Option<Spanned<String>>,
    baud: Option<Spanned<Within<300, 1_000_000>>>,
    /// Devices shut their slots, or hand notes back, after three seconds without a poll.
    poll_ms: Option<Spanned<Within<50, 1000>>>,
    timeout_ms: Option<Spanned<Within<50, 2500>>>,
    tickets: Option<Spanned<bool>>,
    values: Option<Spanned<Vec<Within<0, 1_000_000_000>>>>,
    address: Option<Spanned<Within<0, 255>>>,
    key: Option<Spanned<String>>,
    checksum: Option<Spanned<Choice<Checksum>>>,
    pub(super) pulse: Option<PulseTable>,
}

impl Config {
    /// The settings of each acceptor that is on a serial port.
    pub fn serial_acceptors(&self) -> Result<Vec<(Inlet, Settings)>, FileError> {
        let mut found: Vec<(Inlet, Settings)> = Vec::new();
        for (inlet, table) in [(Inlet::Notes, &self.file.acceptor), (Inlet::Coins, &self.file.coin_acceptor)]
        {
            let Some(table) = table else { continue };
            self.check_keys_are_used(table.get_ref())?;
            let Some(protocol) = table.get_ref().protocol.0.serial() else { continue };
            let settings = self.acceptor_settings(table, protocol, inlet == Inlet::Coins)?;
            if let Some(port) = &table.get_ref().port
                && found.iter().any(|(_, other)| other.port == settings.port)
            {
                return Err(self.source.error(port.span(), "each acceptor needs a port of its own"));
            }
            found.push((inlet, settings));
        }
        Ok(found)
    }

    fn check_keys_are_used(&self, table: &AcceptorTable) -> Result<(), FileError> {
        use Protocol::*;
        let protocol = table.protocol.0;
        let serial = protocol.serial();
        let keys = [
            ("port", table.port.as_ref().map(Spanned::span), serial.is_some()),
            ("baud", table.baud.as_ref().map(Spanned::span), serial.is_some()),
            ("poll_ms", table.poll_ms.as_ref().map(Spanned::span), serial.is_some()),
            ("timeout_ms", table.timeout_ms.as_ref().map(Spanned::span), serial.is_some()),
            ("tickets", table.tickets.as_ref().map(Spanned::span), serial.is_some()),
            (
                "values",
                table.values.as_ref().map(Spanned::span),
                matches!(serial, Some(Id003 | Apex | Cctalk)),
            ),
            (
                "address",
                table.address.as_ref().map(Spanned::span),
                matches!(serial, Some(Ssp | Essp | Cctalk)),
            ),
            ("key", table.key.as_ref().map(Spanned::span), serial == Some(Essp)),
            ("checksum", table.checksum.as_ref().map(Spanned::span), serial == Some(Cctalk)),
            ("pulse", table.pulse.as_ref().map(PulseTable::span), protocol == AcceptorProtocol::Pulse),
        ];
        self.refuse_unused(protocol, keys)
    }

    fn acceptor_settings(
        &self,
        table: &Spanned<AcceptorTable>,
        protocol: Protocol,
        coins: bool,
    ) -> Result<Settings, FileError> {
        let (span, table) = (table.span(), table.get_ref());
        if coins && protocol != Protocol::Cctalk {
            return Err(self
                .source
                .error(span, format!("`{protocol}` takes no coins; name it in `[acceptor]`")));
        }
        let port = self.port_path(protocol, &table.port, span.clone())?;
        let (usual, currency) = (Settings::new(protocol, port), self.currency());
        let settings = Settings {
            baud: table.baud.as_ref().map_or(usual.baud, |baud| baud.get_ref().0 as u32),
            poll: table.poll_ms.as_ref().map_or(usual.poll, |ms| Duration::from_millis(ms.get_ref().0)),
            timeout: table
                .timeout_ms
                .as_ref()
                .map_or(usual.timeout, |ms| Duration::from_millis(ms.get_ref().0)),
            tickets: table.tickets.as_ref().map_or(usual.tickets, |tickets| *tickets.get_ref()),
            checksum: table.checksum.as_ref().map_or(usual.checksum, |checksum| checksum.get_ref().0),
            values: table
                .values
                .as_ref()
                .map_or(Ok(Vec::new()), |values| self.acceptor_values(values, protocol))?,
            address: table.address.as_ref().map(|address| self.bus_address(address, protocol)).transpose()?,
            key: table.key.as_ref().map_or(Ok(usual.key), |key| self.fixed_key(key))?,
            coins,
            currency: currency.code,
            minor_digits: currency.digits,
            ..usual
        };
        if protocol == Protocol::Apex && settings.numbered_values().is_empty() {
            let cause = "`apex` needs `values`: what notes 1 to 7 are worth, in minor units";
            return Err(self.source.error(span, cause));
        }
        Ok(settings)
    }

    fn acceptor_values<const MAX: u64>(
        &self,
        listed: &Spanned<Vec<Within<0, MAX>>>,
        protocol: Protocol,
    ) -> Result<Vec<u64>, FileError> {
        let values: Vec<u64> = listed.get_ref().iter().map(|value| value.0).collect();
        let most = match protocol {
            Protocol::Apex => 7,
            Protocol::Id003 => 8,
            _ => 16,
        };
        if values.len() > most || values.iter().all(|value| *value == 0) {
            let cause = format!("`{protocol}` takes at most {most} values, and at least one above zero");
            return Err(self.source.error(listed.span(), cause));
        }
        Ok(values)
    }

    fn bus_address(&self, address: &Spanned<Within<0, 255>>, protocol: Protocol) -> Result<u8, FileError> {
        // In ccTalk, 0 is every device and 1 is the host.
        let (lowest, highest) = if protocol == Protocol::Cctalk { (2, 255) } else { (0, 125) };
        Some(address.get_ref().0 as u8).filter(|address| (lowest..=highest).contains(address)).ok_or_else(
            || {
                self.source
                    .error(address.span(), format!("`{protocol}` addresses run from {lowest} to {highest}"))
            },
        )
    }

    fn fixed_key(&self, key: &Spanned<String>) -> Result<u64, FileError> {
        let digits = Some(key.get_ref().trim()).filter(|key| key.len() == 16 && !key.starts_with('+'));
        let parsed = digits.and_then(|digits| u64::from_str_radix(digits, 16).ok());
        parsed.ok_or_else(|| {
            self.source.error(key.span(), "expected 16 hex digits, such as \"0123456701234567\"")
        })
    }
}
