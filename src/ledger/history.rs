//! What the books keep of the past. Meters hold the sums of whatever has been dropped.

use std::collections::{BTreeMap, VecDeque};

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use strum::Display;

use super::report::Section;
use super::{BookedRound, Meters, Money, Stamp, Terms};
use crate::game::MOST_ENTRIES;

const ROUNDS_KEPT: usize = 100;
const MOVEMENTS_KEPT: usize = 1000;
const EVENTS_KEPT: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum MovementKind {
    NoteIn,
    CoinIn,
    TicketIn,
    FreeCredit,
    ServiceCredit,
    PromotionalIn,
    PromotionalExpired,
    TicketOut,
    TicketPaid,
    TicketVoided,
    Handpay,
    CreditCleared,
}

impl MovementKind {
    /// The log that shows it.
    pub fn section(self) -> Section {
        match self {
            Self::TicketIn | Self::TicketOut | Self::TicketPaid | Self::TicketVoided => Section::TicketLog,
            Self::Handpay => Section::HandpayLog,
            _ => Section::MoneyLog,
        }
    }
}

/// Money in or out, apart from stakes and wins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Movement {
    pub at: Stamp,
    pub kind: MovementKind,
    pub amount: Money,
    /// A ticket's masked number.
    pub reference: String,
}

/// Each list is oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct History {
    pub rounds: VecDeque<BookedRound>,
    pub movements: VecDeque<Movement>,
    pub events: VecDeque<(Stamp, String)>,
    /// Totals for each local date, kept for ever.
    pub days: BTreeMap<Date, Meters>,
    /// Replaced terms by revision, for as long as a kept round was played under them.
    pub terms: BTreeMap<u32, Terms>,
}

impl History {
    pub(super) fn add_round(&mut self, round: BookedRound) {
        keep(&mut self.rounds, round, ROUNDS_KEPT);
        // Only a game of very many lines and free games comes near this, and a snapshot must fit a frame.
        let mut entries: usize = self.rounds.iter().map(|kept| kept.round.entries()).sum();
        while entries > MOST_ENTRIES && self.rounds.len() > 1 {
            entries -= self.rounds.pop_front().map_or(0, |oldest| oldest.round.entries());
        }
    }

    pub(super) fn add_movement(&mut self, movement: Movement) {
        // Each log has its own share, so that a run of coins cannot push out the handpays.
        let alike = |other: &Movement| other.kind.section() == movement.kind.section();
        if self.movements.len() >= MOVEMENTS_KEPT
            && self.movements.iter().filter(|other| alike(other)).count() >= MOVEMENTS_KEPT
        {
            self.movements.remove(self.movements.iter().position(alike).unwrap_or(0));
        }
        self.movements.push_back(movement);
    }

    pub(super) fn add_event(&mut self, at: Stamp, text: String) {
        keep(&mut self.events, (at, text), EVENTS_KEPT);
    }

    pub(super) fn retire(&mut self, revision: u32, terms: Terms) {
        self.terms.insert(revision, terms);
        self.terms.retain(|revision, _| self.rounds.iter().any(|round| round.revision == *revision));
    }
}

fn keep<T>(list: &mut VecDeque<T>, item: T, most: usize) {
    if list.len() >= most {
        list.pop_front();
    }
    list.push_back(item);
}
