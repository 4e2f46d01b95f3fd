//! What the journal holds. The serde form of these types is the file format.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::tz::Offset;
use reelhouse_hal::acceptor::{Bookmark, Document};
use reelhouse_hal::meters::HardMeter;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};

use super::{Contract, Money, PinHash, Preferences, Role, Terms};
use crate::game::{Pool, Round};

/// Wall time, for people to read. It may jump, so records are ordered by number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    pub unix: i64,
    /// Seconds east of UTC.
    pub offset: i32,
}

impl Stamp {
    fn parts(self) -> (Timestamp, Offset) {
        let offset = Offset::from_seconds(self.offset).unwrap_or(Offset::UTC);
        (Timestamp::from_second(self.unix).unwrap_or_default(), offset)
    }

    pub fn local(self) -> DateTime {
        let (time, offset) = self.parts();
        offset.to_datetime(time)
    }

    pub fn rfc3339(self) -> String {
        let (time, offset) = self.parts();
        time.display_with_offset(offset).to_string()
    }
}

impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.local().strftime("%Y-%m-%d %H:%M:%S").fmt(f)
    }
}

/// Records that reach the disk together or not at all.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Commit {
    /// From 1, without gaps.
    pub number: u64,
    pub at: Stamp,
    pub records: Vec<Record>,
}

/// How the present player stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Visit {
    /// Wins less stakes.
    pub net: i128,
    pub seconds: u64,
}

/// Where money comes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display, EnumIter)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Inlet {
    Notes,
    Coins,
}

/// A game's progressive pools, by the level's name.
pub type Pools = BTreeMap<String, Pool>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Record {
    Terms(Terms),
    Preferences(Preferences),
    /// A config key set in the menus, as TOML, or handed back to the file.
    Override {
        key: String,
        value: Option<String>,
    },

    /// The acceptor is about to be told to stack this.
    Stacking {
        inlet: Inlet,
        document: Document,
    },
    /// The document being stacked has become credit.
    Credited {
        inlet: Inlet,
    },
    /// The acceptor has done with its document, credited or not.
    Released {
        inlet: Inlet,
    },
    /// Money that came with no escrow, or a ticket whose number staff typed.
    Counted {
        document: Document,
    },
    /// Money may have been taken. It is not credited until staff say so.
    Disputed {
        document: Option<Document>,
        detail: String,
    },
    /// Staff have credited a dispute with this much, which may be nothing.
    DisputeSettled {
        dispute: usize,
        amount: Money,
    },
    Bookmark {
        inlet: Inlet,
        bookmark: Bookmark,
    },
    /// Credit from the credit button.
    FreeCredit {
        amount: Money,
    },
    ServiceCredit {
        amount: Money,
    },

    /// A later day's contracts replace the last's.
    ContractDay(Date),
    ContractAccepted {
        visitor: usize,
        contract: Contract,
    },
    /// Closes a finished contract and gives its promotional credit.
    RewardClaimed {
        visitor: usize,
    },
    /// The player has walked away from their promotional credit.
    PromotionalExpired,

    /// The stake and the whole outcome, with the pools after the stake's contribution.
    Staked {
        game: String,
        round: Arc<Round>,
        pools: Pools,
    },
    /// The player chose a star or a box.
    Chose {
        place: u8,
    },
    /// One more free game, or the wheel, has been seen to land.
    Landed,
    FeatureEnded,
    /// `win` is what the pay table gives, and `jackpots` what the pools gave.
    Settled {
        win: Money,
        jackpots: Money,
        pools: Pools,
        by_hand: bool,
    },

    /// All the credit becomes a ticket, which is pending until it is printed.
    TicketIssued {
        number: String,
        expires: Option<i64>,
    },
    TicketPrinted,
    /// The pending ticket can never be redeemed, and its amount becomes a handpay.
    TicketAbandoned,
    /// Staff have paid an open ticket in cash, or voided it.
    TicketClosed {
        number: String,
        paid: bool,
    },
    /// These books came from a backup, and know nothing of what has been paid since.
    Restored,
    /// Staff have found that a ticket which a restore holds is still owed.
    TicketApproved {
        number: String,
    },
    /// All the credit becomes a handpay.
    HandpayCalled,
    HandpayKeyedOff,
    /// All the credit is wiped, as when an amusement cabinet shows the score.
    CreditCleared,

    /// A hard meter has completed these pulses.
    Pulsed {
        meter: HardMeter,
        pulses: u64,
    },
    /// A hard meter is tested with one pulse, which its next real one makes good.
    PulsedAhead {
        meter: HardMeter,
    },
    /// The cash box was emptied, which ends the period.
    Collected,
    Visit(Visit),
    Started,
    Door {
        open: bool,
    },
    Pin {
        role: Role,
        hash: Option<PinHash>,
    },
    PinFailures(u32),
    /// The SHA-256 of the program, the config or a game file.
    Fingerprint {
        name: String,
        hash: String,
    },
    /// Seconds that staff have added to the system's clock.
    ClockCorrected(i64),
    /// A tilt that stands, across restarts, until it is keyed off.
    Latched {
        tilt: String,
        on: bool,
    },
    /// Whether the wall clock has jumped without being confirmed.
    ClockDoubted(bool),
    /// A line for the event log.
    Noted(String),
}
