//! The books: a fold over the journal's records. A snapshot is this struct, as JSON.

use std::collections::{BTreeMap, BTreeSet};

use reelhouse_hal::acceptor::{Bookmark, Document, Held};
use reelhouse_hal::meters::HardMeter;
use serde::{Deserialize, Serialize};

use super::{
    BookedRound, Contracts, History, Identity, Inlet, Meters, Money, OutOfRange, PinHash, Pools, Preferences,
    PulsesOwed, Returns, Role, Stamp, Terms, Tickets,
};

/// Money that has left the credit meter and has not yet reached the player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Payout {
    Ticket {
        number: String,
        amount: Money,
    },
    /// A cash-out by hand.
    Credit {
        amount: Money,
    },
    /// A win by hand. `jackpots` is the part of `amount` that came from progressives.
    Win {
        amount: Money,
        jackpots: Money,
    },
}

impl Payout {
    pub fn amount(&self) -> Money {
        let (Self::Ticket { amount, .. } | Self::Credit { amount } | Self::Win { amount, .. }) = self;
        *amount
    }
}

/// What an acceptor's driver is told after a restart.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct InletBooks {
    pub held: Option<Held>,
    pub bookmark: Bookmark,
}

/// The document of a dispute over coins whose number and value are not known.
pub static UNCOUNTED_COINS: Document = Document::Coin { value: 0, currency: None };

/// Money that an acceptor may have taken.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dispute {
    pub at: Stamp,
    pub document: Option<Document>,
    pub detail: String,
    /// What staff credited, once they have decided.
    pub settled: Option<Money>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Books {
    pub identity: Identity,
    /// The number of the last commit, and its time.
    pub commits: u64,
    pub at: Stamp,
    pub terms: Terms,
    /// Rises with each change of terms.
    pub revision: u32,
    pub preferences: Preferences,
    /// Config keys set in the menus, with their values as TOML.
    pub overrides: BTreeMap<String, String>,

    pub credit: Money,
    /// Apart from `credit`. It can be staked but not cashed out.
    pub promotional: Money,
    pub contracts: Contracts,
    pub round: Option<BookedRound>,
    pub payout: Option<Payout>,
    pub visit: super::Visit,
    pub inlets: BTreeMap<Inlet, InletBooks>,
    pub tickets: Tickets,
    pub disputes: Vec<Dispute>,
    /// By game. A pool outlives its game, in case the game comes back.
    pub pools: BTreeMap<String, Pools>,

    pub meters: Meters,
    pub game_meters: BTreeMap<String, Meters>,
    /// The meters since the cash box was last collected.
    pub period: Meters,
    pub game_period: BTreeMap<String, Meters>,
    pub period_since: Stamp,
    pub returns: BTreeMap<String, Returns>,
    /// Games played when the program last started, and when a door last closed.
    pub games_at_start: u64,
    pub games_at_door: u64,
    pub pulses_owed: BTreeMap<HardMeter, PulsesOwed>,
    pub latched: BTreeSet<String>,
    pub clock_doubted: bool,
    pub clock_correction: i64,
    pub pins: BTreeMap<Role, PinHash>,
    pub pin_failures: u32,
    pub fingerprints: BTreeMap<String, String>,
    pub history: History,
}

impl Books {
    pub fn new(identity: Identity, terms: Terms, preferences: Preferences, at: Stamp) -> Self {
        Self {
            identity,
            commits: 0,
            at,
            terms,
            revision: 0,
            preferences,
            credit: Money::ZERO,
            promotional: Money::ZERO,
            contracts: Contracts::default(),
            round: None,
            payout: None,
            visit: Default::default(),
            inlets: BTreeMap::new(),
            tickets: Tickets::default(),
            disputes: Vec::new(),
            pools: BTreeMap::new(),
            meters: Meters::default(),
            game_meters: BTreeMap::new(),
            pulses_owed: BTreeMap::new(),
            latched: BTreeSet::new(),
            clock_doubted: false,
            clock_correction: 0,
            overrides: BTreeMap::new(),
            period: Meters::default(),
            game_period: BTreeMap::new(),
            period_since: at,
            returns: BTreeMap::new(),
            games_at_start: 0,
            games_at_door: 0,
            pins: BTreeMap::new(),
            pin_failures: 0,
            fingerprints: BTreeMap::new(),
            history: History::default(),
        }
    }

    pub fn pending(&self) -> Money {
        self.payout.as_ref().map_or(Money::ZERO, Payout::amount)
    }

    /// Whether the meters account for exactly the credit, of both kinds, and the pending payout.
    pub fn balanced(&self) -> bool {
        let agree = || {
            let owed = Money::total([self.credit, self.promotional, self.pending()])?;
            Ok::<_, OutOfRange>(
                self.meters.owed()? == owed && self.meters.promotional_left()? == self.promotional,
            )
        };
        agree() == Ok(true)
    }

    pub fn handpay_pending(&self) -> bool {
        matches!(self.payout, Some(Payout::Credit { .. } | Payout::Win { .. }))
    }

    pub fn held(&self, inlet: Inlet) -> Option<&Held> {
        self.inlets.get(&inlet)?.held.as_ref()
    }

    /// Documents on their way to the stacker that will become credit.
    pub fn incoming(&self) -> impl Iterator<Item = &Document> {
        let held = self.inlets.values().filter_map(|inlet| inlet.held.as_ref());
        held.filter(|held| !held.credited).map(|held| &held.document)
    }

    pub fn in_acceptor(&self, ticket: &str) -> bool {
        self.incoming().any(|held| matches!(held, Document::Ticket { number } if number == ticket))
    }

    /// What a document is worth. A ticket that the books do not know is worth nothing.
    pub fn value(&self, document: &Document) -> Money {
        match document {
            Document::Note { value, .. } | Document::Coin { value, .. } => Money(*value),
            Document::Ticket { number } => {
                self.tickets.get(number).map_or(Money::ZERO, |ticket| ticket.amount)
            }
        }
    }

    /// Whether no player has anything at stake, so that the terms may change.
    pub fn at_rest(&self) -> bool {
        self.playable().is_zero() && self.between_rounds() && self.incoming().next().is_none()
    }

    /// Whether any money has ever passed through them.
    pub fn used(&self) -> bool {
        !self.history.movements.is_empty() || !self.disputes.is_empty()
    }

    pub fn between_rounds(&self) -> bool {
        self.round.is_none() && self.payout.is_none()
    }

    pub fn open_disputes(&self) -> impl Iterator<Item = (usize, &Dispute)> {
        self.disputes.iter().enumerate().filter(|(_, dispute)| dispute.settled.is_none())
    }
}
