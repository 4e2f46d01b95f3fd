//! The data of SSP replies.

use super::frame::event::*;
use crate::acceptor::desk::currency;
use crate::acceptor::{Document, Settings};
use crate::fault::{Fault, FaultKind};

/// An event's code, and its channel or zero.
pub type Event = (u8, u8);

/// The events of a poll, and the code at which reading had to stop: an unknown event has an
/// unknown length, and its data could pass for a credit.
pub fn events(mut data: &[u8]) -> (Vec<Event>, Option<u8>) {
    let mut events = Vec::new();
    loop {
        let (event, rest) = match *data {
            [] => return (events, None),
            [code @ (READ | CREDIT | FRAUD | CLEARED_TO_FRONT | CLEARED_TO_BOX), ..] => match data.get(1) {
                Some(&channel) => ((code, channel), &data[2..]),
                None => return (events, Some(code)),
            },
            [
                code @ (RESET
                | PATH_OPEN..=REJECTING
                | TICKET_CREDIT
                | STACKING
                | INITIALISING
                | CHANNELS_OFF),
                ..,
            ] => ((code, 0), &data[1..]),
            [code, ..] => return (events, Some(code)),
        };
        events.push(event);
        data = rest;
    }
}

/// The faults that a device repeats for as long as they stand.
pub fn fault(&(code, _): &Event) -> Option<Fault> {
    Some(match code {
        FRAUD => Fault::new(FaultKind::Cheated, "fraud attempt"),
        SAFE_JAM => Fault::new(FaultKind::Jam, "jam, out of the player's reach"),
        UNSAFE_JAM => Fault::new(FaultKind::Jam, "jam, within the player's reach"),
        STACKER_FULL => Fault::new(FaultKind::StackerFull, "stacker full"),
        PATH_OPEN => Fault::new(FaultKind::Failure, "note path open"),
        _ => return None,
    })
}

/// The note in each channel, from the reply to the setup request.
pub fn channels(data: &[u8], settings: &Settings) -> Option<Vec<Document>> {
    let (&[_, _, _, _, _, a, b, c, high, middle, low, count], rest) = data.split_first_chunk()?;
    let count = usize::from(count);
    let note = |units, code: &[u8]| Document::Note {
        value: settings.minor_units(units, 0),
        currency: currency(code),
    };
    let version = *rest.get(2 * count + 3)?;
    if version < 6 {
        let multiplier = u64::from_be_bytes([0, 0, 0, 0, 0, high, middle, low]);
        return Some(
            rest[..count].iter().map(|&units| note(u64::from(units) * multiplier, &[a, b, c])).collect(),
        );
    }
    let (codes, values) = rest.get(2 * count + 4..9 * count + 4)?.split_at(3 * count);
    let values = values.as_chunks().0.iter().map(|value| u32::from_le_bytes(*value));
    Some(values.zip(codes.chunks(3)).map(|(units, code)| note(units.into(), code)).collect())
}

/// Two of the counts that a device keeps through a power cut.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Counters {
    pub stacked: u32,
    pub rejected: u32,
}

impl Counters {
    pub fn parse(data: &[u8]) -> Option<Self> {
        Self::from_memo(&[data.get(1..5)?, data.get(17..21)?].concat())
    }

    pub fn from_memo(memo: &[u8]) -> Option<Self> {
        let [stacked, rejected] = *memo.as_chunks().0 else { return None };
        Some(Self { stacked: u32::from_le_bytes(stacked), rejected: u32::from_le_bytes(rejected) })
    }

    pub fn to_memo(self) -> Vec<u8> {
        [self.stacked.to_le_bytes(), self.rejected.to_le_bytes()].concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_data_of_an_unknown_event_is_not_read_as_a_credit() {
        assert_eq!(events(&[READ, 0, 0xDA, CREDIT, 3]), (vec![(READ, 0)], Some(0xDA)));
        assert_eq!(events(&[STACKING, CREDIT]), (vec![(STACKING, 0)], Some(CREDIT)));
        assert_eq!(events(&[CREDIT, 3, STACKED]), (vec![(CREDIT, 3), (STACKED, 0)], None));
    }
}
