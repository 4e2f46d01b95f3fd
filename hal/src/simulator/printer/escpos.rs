//! The firmware of an ESC/POS printer: the commands that a ticket uses, and its status.

use std::collections::VecDeque;

use strum::{Display, EnumIter, EnumString};

use super::PrinterFault::{CoverOpen, Jam, PaperOut};
use super::{Firmware, Mechanism, Row, Size};
use crate::printer::PC437;

const BUFFER_BYTES: usize = 4096;
const ESC: u8 = 0x1B;
const FS: u8 = 0x1C;
const GS: u8 = 0x1D;
const DLE: u8 = 0x10;

/// The ways in which real printers differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Model {
    #[default]
    Full,
    /// Takes `GS ( H` for text.
    NoProcessId,
    /// Answers neither `GS ( H` nor `GS r`.
    NoProof,
    /// Always says that it is offline, and answers the error question with a zero.
    OddStatus,
}

#[derive(Default)]
pub struct EscPos {
    model: Model,
    /// The last bytes heard. A real-time command acts wherever it falls.
    latest: [u8; 3],
    buffer: VecDeque<u8>,
    /// Stands after the jam is cleared, until the host asks for recovery.
    cutter_error: bool,
    pen: Pen,
}

/// All that `ESC @` resets.
#[derive(Default)]
struct Pen {
    line: String,
    mode: u8,
    centred: bool,
    narrow_bar: Option<u8>,
    bar_height: Option<u8>,
}

impl EscPos {
    pub fn new(model: Model) -> Self {
        Self { model, ..Self::default() }
    }

    fn status(&self, question: u8, mechanism: &Mechanism) -> u8 {
        let bits = |stands: bool, bits: u8| if stands { bits } else { 0 };
        let odd = self.model == Model::OddStatus;
        0x12 | match question {
            // 04 is the cash drawer's pin, which floats high with no drawer.
            1 => 0x04 | bits(odd || mechanism.stopped() || self.cutter_error, 0x08),
            2 => {
                bits(mechanism.has(CoverOpen), 0x04)
                    | bits(mechanism.has(PaperOut), 0x20)
                    | bits(self.cutter_error, 0x40)
            }
            3 if odd => return 0,
            3 => bits(self.cutter_error, 0x08),
            _ => bits(mechanism.has(PaperOut), 0x6C),
        }
    }

    /// The length of the command at the head of `bytes`, once enough has come to tell.
    fn length(&self, bytes: &[u8]) -> Option<usize> {
        Some(match *bytes {
            [GS, b'(', ..] if self.model == Model::NoProcessId => 2,
            [GS, b'(', _, low, high, ..] => {
                (5 + usize::from(u16::from_le_bytes([low, high]))).min(BUFFER_BYTES)
            }
            [GS, b'k', 0..=6, ref rest @ ..] => 4 + rest.iter().position(|&byte| byte == 0)?,
            [GS, b'k', _, length, ..] => 4 + usize::from(length),
            [GS, b'V', 65..=104, ..] => 4,
            [] | [ESC | FS | GS | DLE] | [GS, b'(' | b'k', ..] => return None,
            [ESC, b'@' | b'2', ..] | [FS, ..] => 2,
            [ESC | GS, ..] | [DLE, 4 | 5, ..] => 3,
            _ => 1,
        })
    }

    fn obey(&mut self, command: &[u8], mechanism: &mut Mechanism, said: &mut Vec<u8>) {
        let proves = self.model != Model::NoProof;
        match *command {
            [ESC, b'@'] => self.pen = Pen::default(),
            [ESC, b'!', mode] => self.pen.mode = mode,
            [ESC, b'a', align] => self.pen.centred = align & 0x0F == 1,
            [b'\n'] | [ESC, b'd', _] => self.pen.feed(mechanism),
            [GS, b'h', dots] => self.pen.bar_height = Some(dots),
            [GS, b'w', dots @ 2..=6] => self.pen.narrow_bar = Some(dots),
            [GS, b'k', 0x46, _, ref digits @ ..] | [GS, b'k', 5, ref digits @ .., 0] => {
                self.pen.barcode(digits, mechanism);
            }
            [GS, b'V', ..] => mechanism.eject(true),
            [GS, b'r', 1 | b'1'] if proves => said.push(0),
            [GS, b'(', b'H', 6, 0, b'0', b'0', a, b, c, d] if proves => {
                said.extend([0x37, 0x22, a, b, c, d, 0])
            }
            [byte @ b' '..=0xFF] => self.pen.write(byte, mechanism),
            _ => {}
        }
    }
}

impl Pen {
    fn size(&self) -> Size {
        match self.mode & 0x30 {
            0x00 => Size::Normal,
            0x10 => Size::Tall,
            _ => Size::Large,
        }
    }

    fn write(&mut self, byte: u8, mechanism: &mut Mechanism) {
        let letter_dots = if self.size() == Size::Large { 24 } else { 12 };
        if self.line.chars().count() as u32 >= mechanism.paper.dots / letter_dots {
            self.feed(mechanism);
        }
        self.line.push(match byte {
            ..0x7F => byte.into(),
            _ => PC437.chars().nth(usize::from(byte.wrapping_sub(0x80))).unwrap_or('?'),
        });
    }

    fn feed(&mut self, mechanism: &mut Mechanism) {
        let text = std::mem::take(&mut self.line);
        mechanism.print(Row::Text {
            text,
            size: self.size(),
            bold: self.mode & 0x08 != 0,
            centred: self.centred,
        });
    }

    fn barcode(&mut self, digits: &[u8], mechanism: &mut Mechanism) {
        let (narrow, height) = (self.narrow_bar.unwrap_or(3), self.bar_height.unwrap_or(162));
        if !self.line.is_empty() {
            // Anywhere but at the start of a line, the digits come out as text.
            digits.iter().for_each(|&byte| self.write(byte.max(b' '), mechanism));
        } else if let Some(row) = Row::barcode(digits, narrow.into(), height.into(), mechanism.paper.dots) {
            mechanism.print(row);
        }
    }
}

impl Firmware for EscPos {
    fn hear(&mut self, byte: u8, mechanism: &mut Mechanism, said: &mut Vec<u8>) {
        self.cutter_error |= mechanism.has(Jam);
        if self.buffer.len() < BUFFER_BYTES {
            self.buffer.push_back(byte);
        }
        self.latest = [self.latest[1], self.latest[2], byte];
        match self.latest {
            [DLE, 4, question @ 1..=4] => said.push(self.status(question, mechanism)),
            [DLE, 5, 2] if self.cutter_error => {
                self.buffer.clear();
                self.pen.line.clear();
                self.cutter_error = mechanism.has(Jam);
                mechanism.eject(false);
            }
            _ => {}
        }
    }

    fn work(&mut self, mechanism: &mut Mechanism, said: &mut Vec<u8>) {
        self.cutter_error |= mechanism.has(Jam);
        while mechanism.ready() && !self.cutter_error {
            self.buffer.make_contiguous();
            let waiting = self.buffer.as_slices().0;
            let Some(length) = self.length(waiting).filter(|&length| length <= waiting.len()) else { return };
            let command: Vec<u8> = self.buffer.drain(..length).collect();
            self.obey(&command, mechanism, said);
        }
    }

    fn restart(&mut self) {
        *self = Self::new(self.model);
    }
}
