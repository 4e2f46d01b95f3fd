//! The firmware of a TCL printer: status, clearing, and template 0.

use std::collections::VecDeque;

use super::PrinterFault::{CoverOpen, Jam, PaperOut};
use super::{Firmware, Mechanism, Row, Size};

/// A real ticket is printed sideways. This one is laid out across its length.
pub const DOTS: u32 = 800;
const COMMAND_BYTES: usize = 2048;
const JOBS_HELD: usize = 4;
const ENQ: u8 = 0x05;

// Flags 2 and 3.
const NO_SUCH_TEMPLATE: u8 = 0x10;
const BAD_FIELD: u8 = 0x08;
const OVERFLOW: u8 = 0x02;
const BAD_COMMAND: u8 = 0x20;

#[derive(Default)]
pub struct Tcl {
    /// What has come since an opening `^`.
    command: Option<Vec<u8>>,
    /// The rows still to print, for each ticket.
    jobs: VecDeque<VecDeque<Row>>,
    /// Latched until they are cleared.
    data_errors: u8,
    command_errors: u8,
    jammed: bool,
    reset_cleared: bool,
    /// From the start of a ticket until its barcode is out.
    validating: bool,
    finished_one: bool,
}

impl Tcl {
    fn status(&self, mechanism: &Mechanism) -> Vec<u8> {
        let bits = |stands: bool, bits: u8| if stands { bits } else { 0 };
        let busy = !self.jobs.is_empty();
        let error = mechanism.stopped() || self.jammed || self.data_errors | self.command_errors != 0;
        let flags = [
            bits(busy, 0x20)
                | bits(error, 0x10)
                | bits(mechanism.has(CoverOpen), 0x08)
                | bits(mechanism.has(PaperOut), 0x04),
            self.data_errors,
            self.command_errors,
            bits(self.jammed, 0x02),
            bits(!self.validating, 0x20) | bits(!busy, 0x10) | bits(!self.reset_cleared, 0x01),
        ];
        let flags: String = flags.iter().flat_map(|flag| [char::from(0x40 | flag), '|']).collect();
        format!("*S|0|REELHOUSE|{flags}P{}|*", if self.finished_one { '0' } else { ' ' }).into_bytes()
    }

    fn obey(&mut self, command: &str, mechanism: &Mechanism, said: &mut Vec<u8>) {
        match *command.split_terminator('|').collect::<Vec<_>>() {
            ["S" | "Se"] => said.extend(self.status(mechanism)),
            ["C", ref jam @ ..] => {
                (self.data_errors, self.command_errors) = (0, 0);
                (self.reset_cleared, self.finished_one) = (true, false);
                self.jammed &= jam != ["j"];
            }
            ["r"] => self.restart(),
            ["P", ..] if self.jobs.len() == JOBS_HELD => self.data_errors |= OVERFLOW,
            ["P", "0", "1", ref fields @ ..] => match cash_out(fields) {
                Some(rows) => self.jobs.push_back(rows),
                None => self.data_errors |= BAD_FIELD,
            },
            ["P", ..] => self.data_errors |= NO_SUCH_TEMPLATE,
            _ => self.command_errors |= BAD_COMMAND,
        }
    }
}

fn cash_out(fields: &[&str]) -> Option<VecDeque<Row>> {
    let (digits, texts) = fields.split_last().filter(|_| fields.len() == 17)?;
    let row =
        |text: &str, size| Row::Text { text: text.into(), size, bold: size != Size::Normal, centred: true };
    let field = |number: usize| row(texts[number - 1], if number == 13 { Size::Large } else { Size::Normal });
    let mut rows: VecDeque<Row> = (1..=6).map(field).collect();
    rows.extend([row("CASHOUT VOUCHER", Size::Tall), field(13), field(11), field(12), field(14)]);
    if !digits.is_empty() {
        rows.push_back(Row::barcode(digits.as_bytes(), 4, 120, DOTS)?);
    }
    rows.extend([7, 8, 9, 10, 15, 16].map(field));
    Some(rows)
}

impl Firmware for Tcl {
    fn hear(&mut self, byte: u8, mechanism: &mut Mechanism, said: &mut Vec<u8>) {
        match (self.command.take(), byte) {
            (Some(command), b'^') if command.ends_with(b"|") => {
                self.obey(&String::from_utf8_lossy(&command), mechanism, said);
            }
            (cut_short, b'^') => {
                if cut_short.is_some_and(|command| !command.is_empty()) {
                    self.command_errors |= BAD_COMMAND;
                }
                self.command = Some(Vec::new());
            }
            (Some(command), _) if command.len() == COMMAND_BYTES => self.data_errors |= OVERFLOW,
            (Some(mut command), _) => {
                command.push(if byte.is_ascii_control() { b'?' } else { byte });
                self.command = Some(command);
            }
            (None, ENQ) => said.extend(self.status(mechanism)),
            (None, _) => {}
        }
    }

    fn work(&mut self, mechanism: &mut Mechanism, _said: &mut Vec<u8>) {
        if mechanism.has(Jam) {
            self.jammed = true;
            self.jobs.clear();
            mechanism.eject(false);
        }
        let Some(rows) = self.jobs.front_mut().filter(|_| mechanism.ready()) else { return };
        self.validating = rows.iter().any(|row| matches!(row, Row::Barcode { .. }));
        if let Some(row) = rows.pop_front() {
            mechanism.print(row);
        } else {
            self.jobs.pop_front();
            self.finished_one = true;
            mechanism.eject(true);
        }
    }

    fn restart(&mut self) {
        *self = Self::default();
    }
}
