//! What an EBDS device says in answer to a poll.

use super::frame::state::*;
use super::frame::{BARCODE_SUBTYPE, EXTENDED, NOTE_SUBTYPE, REPLY};
use crate::acceptor::desk::{currency, ticket};
use crate::acceptor::{Document, Settings};
use crate::fault::{Fault, FaultKind};

pub struct Reply {
    bits: u32,
    pub model: String,
    /// The document that the state or event is about, if the device names one.
    pub document: Option<Document>,
}

impl Reply {
    pub fn parse(kind: u8, data: &[u8], settings: &Settings) -> Option<Self> {
        let (subtype, data) = match (kind, data) {
            (REPLY, _) => (None, data),
            (EXTENDED, [subtype, data @ ..]) => (Some(*subtype), data),
            _ => return None,
        };
        let (&[first, second, third, _, model, revision], extra) = data.split_first_chunk()?;
        let bits = u32::from_le_bytes([first, second, third, 0]);
        let document = match (subtype, (bits >> NOTE_SHIFT) as u8 & 7) {
            (Some(BARCODE_SUBTYPE), _) => {
                extra.first().is_some_and(u8::is_ascii_digit).then(|| ticket(extra))
            }
            (Some(NOTE_SUBTYPE), _) => extended_note(extra, settings),
            (None, number @ 1..) => Some(settings.numbered_note(number)),
            _ => None,
        };
        Some(Self { bits, model: format!("model {model:02X} revision {revision:02X}"), document })
    }

    pub fn any(&self, bits: u32) -> bool {
        self.bits & bits != 0
    }

    pub fn fault(&self) -> Option<Fault> {
        let faults = [
            (self.any(CHEATED), FaultKind::Cheated, "cheated"),
            (self.any(JAMMED), FaultKind::Jam, "jammed"),
            (!self.any(CASSETTE), FaultKind::CashBoxRemoved, "cassette removed"),
            (self.any(FULL), FaultKind::StackerFull, "cassette full"),
            (self.any(PATH_OPEN), FaultKind::Failure, "note path open"),
            (self.any(FAILURE), FaultKind::Failure, "failure"),
        ];
        faults.into_iter().find(|(stands, ..)| *stands).map(|(_, kind, detail)| Fault::new(kind, detail))
    }
}

/// An index, a currency, three digits and a signed power of ten: `USD002+01` is twenty dollars.
fn extended_note(data: &[u8], settings: &Settings) -> Option<Document> {
    let (code, units, power) = (data.get(1..4)?, data.get(4..7)?, data.get(7..10)?);
    let units = str::from_utf8(units).ok()?.parse().ok().filter(|units| *units > 0)?;
    let value = settings.minor_units(units, str::from_utf8(power).ok()?.parse().ok()?);
    Some(Document::Note { value, currency: currency(code) })
}

#[cfg(test)]
mod tests {
    use super::super::frame;
    use super::*;
    use crate::acceptor::Protocol;
    use crate::serial::{Cut, hex};

    #[test]
    fn the_worked_extended_note_is_twenty_dollars() {
        let frame =
            hex("02 1E 70 02 11 10 00 00 01 01 00 55 53 44 30 30 32 2B 30 31 00 41 41 41 41 00 00 00 03 37");
        assert_eq!(frame::cut(&frame), Cut::Frame(30));
        let (kind, _, data) = frame::open(&frame);
        let reply = Reply::parse(kind, data, &Settings::new(Protocol::Ebds, "")).unwrap();
        assert!(reply.any(STACKED) && reply.fault().is_none());
        assert_eq!(reply.document, Some(Document::Note { value: 2000, currency: Some("USD".into()) }));
    }
}
