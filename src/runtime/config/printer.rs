//! The `[printer]` table.

use std::time::Duration;

use reelhouse_hal::printer::escpos::{self, Questions, Roll};
use reelhouse_hal::printer::{Timeouts, tcl};
use serde::Deserialize;
use strum::{Display, EnumIter, EnumString};
use toml::Spanned;

use super::Config;
use super::values::{Choice, Within};
use crate::input_file::FileError;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum PrinterProtocol {
    Escpos,
    Tcl,
    Mock,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PrinterTable {
    pub protocol: Choice<PrinterProtocol>,
    port: Option<Spanned<String>>,
    baud: Option<Spanned<Within<1200, 1_000_000>>>,
    timeout_ms: Option<Spanned<Within<100, 5000>>>,
    job_seconds: Option<Spanned<Within<5, 300>>>,
    paper_mm: Option<Spanned<i64>>,
    status: Option<Spanned<Choice<Questions>>>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum PrinterSettings {
    Escpos(escpos::Settings),
    Tcl(tcl::Settings),
}

impl Config {
    /// The printer's port and settings, unless it is absent or a mock.
    pub fn serial_printer(&self) -> Result<Option<(String, PrinterSettings)>, FileError> {
        let Some(spanned) = &self.file.printer else { return Ok(None) };
        let table = spanned.get_ref();
        let protocol = table.protocol.0;
        let (serial, receipts) = (protocol != PrinterProtocol::Mock, protocol == PrinterProtocol::Escpos);
        let keys = [
            ("port", table.port.as_ref().map(Spanned::span), serial),
            ("baud", table.baud.as_ref().map(Spanned::span), serial),
            ("timeout_ms", table.timeout_ms.as_ref().map(Spanned::span), serial),
            ("job_seconds", table.job_seconds.as_ref().map(Spanned::span), serial),
            ("paper_mm", table.paper_mm.as_ref().map(Spanned::span), receipts),
            ("status", table.status.as_ref().map(Spanned::span), receipts),
        ];
        self.refuse_unused(protocol, keys)?;
        if !serial {
            return Ok(None);
        }
        let port = self.port_path(protocol, &table.port, spanned.span())?;
        if let Some(named) = &table.port
            && self.serial_acceptors()?.iter().any(|(_, acceptor)| acceptor.port == port)
        {
            return Err(self.source.error(named.span(), "an acceptor is on this port already"));
        }
        let usual = Timeouts::default();
        let timeouts = Timeouts {
            reply: table.timeout_ms.as_ref().map_or(usual.reply, |ms| Duration::from_millis(ms.get_ref().0)),
            job: table
                .job_seconds
                .as_ref()
                .map_or(usual.job, |seconds| Duration::from_secs(seconds.get_ref().0)),
        };
        let baud = |usual| table.baud.as_ref().map_or(usual, |baud| baud.get_ref().0 as u32);
        let settings = if receipts {
            let usual = escpos::Settings::default();
            PrinterSettings::Escpos(escpos::Settings {
                baud: baud(usual.baud),
                roll: table.paper_mm.as_ref().map_or(Ok(usual.roll), |width| self.roll(width))?,
                questions: table.status.as_ref().map_or(usual.questions, |status| status.get_ref().0),
                timeouts,
            })
        } else {
            PrinterSettings::Tcl(tcl::Settings { baud: baud(tcl::Settings::default().baud), timeouts })
        };
        Ok(Some((port, settings)))
    }

    fn roll(&self, width: &Spanned<i64>) -> Result<Roll, FileError> {
        match width.get_ref() {
            58 => Ok(Roll::Mm58),
            80 => Ok(Roll::Mm80),
            other => Err(self.source.error(width.span(), format!("expected 58 or 80, found {other}"))),
        }
    }
}
