//! The tickets that this cabinet has issued.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::{Money, Stamp};

/// Closed tickets are remembered only to tell a player why one came back.
const CLOSED_KEPT: usize = 1000;
/// Open tickets are kept for ever, and a snapshot must fit a frame and be read quickly.
pub const MOST_OPEN_TICKETS: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TicketState {
    Printing,
    Open,
    /// An acceptor may have swallowed it.
    Disputed,
    Redeemed,
    Void,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct IssuedTicket {
    pub sequence: u64,
    pub amount: Money,
    pub issued: Stamp,
    /// Unix time. Being expired is never stored, since the clock may be wrong.
    pub expires: Option<i64>,
    pub state: TicketState,
}

impl IssuedTicket {
    fn has_expired(&self, now: Option<i64>) -> bool {
        self.expires.zip(now).is_some_and(|(expires, now)| now > expires)
    }
}

/// Why a ticket is not taken, in words for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TicketRefusal {
    #[error("This ticket was not issued by this machine")]
    Unknown,
    #[error("This ticket has already been redeemed")]
    Spent,
    #[error("This ticket has expired")]
    Expired,
    #[error("This ticket is void")]
    Void,
    #[error("This ticket needs the attendant")]
    Held,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tickets {
    issued: u64,
    #[serde(deserialize_with = "packed")]
    by_number: BTreeMap<String, IssuedTicket>,
    /// Oldest first.
    closed: VecDeque<String>,
    /// Those that a restored backup shows as owed, though they may have been paid since it was made.
    unapproved: BTreeSet<String>,
}

/// A map that is collected whole is built sooner, and is half the size of one filled in order.
fn packed<'de, D: Deserializer<'de>>(from: D) -> Result<BTreeMap<String, IssuedTicket>, D::Error> {
    struct Entries;
    impl<'de> Visitor<'de> for Entries {
        type Value = BTreeMap<String, IssuedTicket>;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("tickets by number")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| map.next_entry().transpose()).collect()
        }
    }
    from.deserialize_map(Entries)
}

impl Tickets {
    pub fn get(&self, number: &str) -> Option<&IssuedTicket> {
        self.by_number.get(number)
    }

    /// Those that are still owed, newest first.
    pub fn outstanding(&self) -> impl Iterator<Item = (&String, &IssuedTicket)> {
        let owed = |(_, ticket): &(_, &IssuedTicket)| {
            !matches!(ticket.state, TicketState::Redeemed | TicketState::Void)
        };
        let mut tickets: Vec<_> = self.by_number.iter().filter(owed).collect();
        tickets.sort_by_cached_key(|(_, ticket)| std::cmp::Reverse(ticket.sequence));
        tickets.into_iter()
    }

    pub fn outstanding_count(&self) -> usize {
        self.by_number.len().saturating_sub(self.closed.len())
    }

    pub fn unapproved(&self) -> &BTreeSet<String> {
        &self.unapproved
    }

    pub(super) fn hold_all(&mut self) {
        self.unapproved = self.outstanding().map(|(number, _)| number.clone()).collect();
    }

    pub(super) fn approve(&mut self, number: &str) {
        self.unapproved.remove(number);
    }

    /// What the ticket is worth. `now` is Unix time, if the clock is trusted.
    pub fn redeemable(&self, number: &str, now: Option<i64>) -> Result<Money, TicketRefusal> {
        let ticket = self.get(number).ok_or(TicketRefusal::Unknown)?;
        match ticket.state {
            TicketState::Redeemed => Err(TicketRefusal::Spent),
            TicketState::Void => Err(TicketRefusal::Void),
            TicketState::Printing | TicketState::Disputed => Err(TicketRefusal::Held),
            TicketState::Open if self.unapproved.contains(number) => Err(TicketRefusal::Held),
            TicketState::Open if ticket.has_expired(now) => Err(TicketRefusal::Expired),
            TicketState::Open => Ok(ticket.amount),
        }
    }

    pub fn expired(&self, now: Option<i64>) -> impl Iterator<Item = &String> {
        let past = self.by_number.iter().filter(move |(_, ticket)| ticket.has_expired(now));
        past.map(|(number, _)| number)
            .filter(move |it| self.redeemable(it, now) == Err(TicketRefusal::Expired))
    }

    /// False if the number is taken.
    pub(super) fn issue(&mut self, number: &str, amount: Money, issued: Stamp, expires: Option<i64>) -> bool {
        self.issued = self.issued.saturating_add(1);
        let ticket =
            IssuedTicket { sequence: self.issued, amount, issued, expires, state: TicketState::Printing };
        self.by_number.insert(number.into(), ticket).is_none()
    }

    /// Moves a ticket on and gives its amount, or `None` if it is not in the state `from`.
    pub(super) fn advance(&mut self, number: &str, from: TicketState, to: TicketState) -> Option<Money> {
        let ticket = self.by_number.get_mut(number).filter(|ticket| ticket.state == from)?;
        ticket.state = to;
        let amount = ticket.amount;
        if matches!(to, TicketState::Redeemed | TicketState::Void) {
            self.unapproved.remove(number);
            self.closed.push_back(number.into());
            if self.closed.len() > CLOSED_KEPT {
                self.by_number.remove(&self.closed.pop_front()?);
            }
        }
        Some(amount)
    }
}

/// All that may be shown or logged of a ticket's number.
pub fn masked(number: &str) -> String {
    let shown = number.char_indices().rev().nth(3).map_or(0, |(index, _)| index);
    format!("****{}", &number[shown..])
}
