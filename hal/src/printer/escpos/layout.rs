//! A ticket as ESC/POS commands.

use super::Roll;
use crate::printer::Ticket;
use crate::printer::text::{PC437, dashed, labelled, spelled, wrapped};

/// Reset; single-byte characters; the USA set, where `$` and `#` are themselves; page 437; centre.
const START: &[u8] = b"\x1B@\x1C.\x1BR\x00\x1Bt\x00\x1Ba\x01";
const ALIGN_LEFT: &[u8] = b"\x1Ba\x00";
const ALIGN_CENTRE: &[u8] = b"\x1Ba\x01";
/// Feeds the last line past the cutter or tear bar, then cuts all but one point.
const FINISH: &[u8] = b"\x1Bd\x05\x1DV\x01";
const BARCODE_DOTS_HIGH: u8 = 96;

/// Arguments of `ESC !`.
#[derive(Clone, Copy)]
enum Style {
    Plain = 0x00,
    Bold = 0x08,
    Tall = 0x18,
    Large = 0x38,
}

struct Page {
    bytes: Vec<u8>,
    columns: usize,
}

/// The amount comes before the barcode, so that a ticket which scans can also be read.
pub fn ticket(ticket: &Ticket, roll: Roll) -> Vec<u8> {
    let mut page = Page { bytes: START.to_vec(), columns: roll.columns() };
    let number = dashed(&ticket.number);
    page.text(Style::Plain, &number);
    page.text(Style::Bold, &ticket.site);
    page.text(Style::Plain, &ticket.address);
    page.gap();
    page.text(Style::Tall, &ticket.title);
    page.text(Style::Bold, &ticket.notice);
    page.gap();
    page.text(Style::Large, &ticket.amount);
    page.text(Style::Plain, &ticket.amount_in_words);
    page.gap();
    if !ticket.details.is_empty() {
        page.bytes.extend(ALIGN_LEFT);
        ticket.details.iter().for_each(|line| page.text(Style::Plain, line));
        page.bytes.extend(ALIGN_CENTRE);
        page.gap();
    }
    if !number.is_empty() {
        page.barcode(&ticket.number, roll);
        page.text(Style::Bold, &number);
        page.gap();
    }
    page.text(Style::Plain, &format!("{} {}", ticket.date, ticket.time));
    page.text(Style::Plain, &format!("Ticket {:04}", ticket.sequence));
    page.text(Style::Plain, &labelled("Machine", &ticket.cabinet));
    page.text(Style::Plain, &labelled("Expires", &ticket.expiry));
    page.bytes.extend(FINISH);
    page.bytes
}

impl Page {
    fn text(&mut self, style: Style, text: &str) {
        let text = spelled(text, PC437);
        // An amount that is broken over two lines could be misread.
        let style = match style {
            Style::Large if text.chars().count() * 2 > self.columns => Style::Tall,
            style => style,
        };
        for line in wrapped(&text, self.columns) {
            self.bytes.extend([0x1B, b'!', style as u8]);
            self.bytes.extend(line.chars().map(encode));
            self.bytes.push(b'\n');
        }
    }

    fn gap(&mut self) {
        self.bytes.extend([0x1B, b'!', Style::Plain as u8, b'\n']);
    }

    fn barcode(&mut self, digits: &str, roll: Roll) {
        const ITF: u8 = 0x46;
        self.bytes.extend([0x1D, b'h', BARCODE_DOTS_HIGH, 0x1D, b'w', roll.narrow_bar_dots(), 0x1D, b'H', 0]);
        self.bytes.extend([0x1D, b'k', ITF, digits.len() as u8]);
        self.bytes.extend(digits.bytes());
    }
}

fn encode(letter: char) -> u8 {
    PC437.chars().position(|native| native == letter).map_or(letter as u8, |at| 0x80 + at as u8)
}
