//! The settings that the journal holds.

use std::collections::BTreeMap;

use jiff::civil::Time;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString};

use super::{ContractTerms, Currency, Money, percent};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, EnumIter, EnumString,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Mode {
    #[default]
    Demo,
    Amusement,
    Cash,
}

/// Fixed when the books are created. They open under no other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub mode: Mode,
    pub cabinet: String,
    pub currency: String,
}

impl Identity {
    /// How the names of exports and backups start. Any file system takes it.
    pub fn file_name(&self) -> String {
        format!("reelhouse-{}", self.cabinet.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-"))
    }
}

/// Settings that touch money or odds. They change only between rounds, at zero credit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    /// The value of one credit.
    pub denomination: Money,
    pub limits: Limits,
    /// What one press of the credit button gives, outside `cash` mode.
    pub free_credit: Money,
    /// Whether a spin is given the credit that it lacks, outside `cash` mode.
    pub free_play: bool,
    /// Days for which a ticket is good. Zero is for ever.
    pub ticket_days: u16,
    pub contracts: ContractTerms,
    pub games: Vec<GameTerms>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// Money that would take the credit above this is refused.
    pub credit_in: Money,
    /// A win of this much or more is paid by hand.
    pub handpay_win: Option<Money>,
    /// A cash-out of this much or more is paid by hand.
    pub handpay_ticket: Money,
    /// The most that the credit meter holds.
    pub credit_meter: Money,
    pub max_bet: Option<Money>,
    /// More than this is a tilt.
    pub notes_per_minute: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameTerms {
    pub id: String,
    pub name: String,
    pub enabled: bool,
    /// The whole game file, after tuning, so that a round outlives a change to the file.
    pub definition: String,
    /// A hash of all that went into `definition`, so that a restart need not work it out again.
    pub recipe: String,
    /// At each bet, ascending.
    pub odds: Vec<Odds>,
    /// Each level's seed, rate and ceiling, as the menus show them.
    pub progressives: BTreeMap<String, BTreeMap<String, String>>,
}

impl GameTerms {
    /// One of the odds over all the bets, as "94.00%" or "93.10% to 94.00%".
    pub fn range(&self, figure: fn(&Odds) -> u64) -> String {
        let figures = || self.odds.iter().map(figure);
        let (least, most) = (percent(figures().min().unwrap_or(0)), percent(figures().max().unwrap_or(0)));
        if least == most { least } else { format!("{least} to {most}") }
    }
}

/// Ratios are in millionths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Odds {
    pub bet: u64,
    pub rtp: u64,
    pub hit_frequency: u64,
    pub std_dev: u64,
}

/// How a player picks among several games.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, EnumIter, EnumString,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Chooser {
    #[default]
    Hall,
    Plain,
}

/// Settings that change at once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Preferences {
    pub currency: Currency,
    pub site: String,
    pub address: String,
    /// Whether a second press lands the reels early.
    pub skill_stop: bool,
    /// Seconds without credit or a press before the attract loop starts.
    pub attract_after: u32,
    pub chooser: Chooser,
    /// Money for each pulse of a hard meter. `None` where no meters are fitted.
    pub meter_unit: Option<Money>,
    pub sound: Sound,
    pub screen: Screen,
    pub protection: Protection,
    /// An IANA name. `None` is the system's.
    pub time_zone: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Screen {
    /// Local hours in which an idle screen is dark.
    pub sleep_from: Option<Time>,
    pub sleep_until: Option<Time>,
    /// Degrees clockwise.
    pub rotation: u16,
    pub touch_rotation: u16,
}

/// Times are minutes of one player's visit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Protection {
    pub min_cycle_ms: u32,
    pub reality_check: Option<u32>,
    pub loss_limit: Option<Money>,
    pub time_limit: Option<u32>,
}

/// Volumes are percentages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sound {
    pub master: u8,
    pub music: u8,
    pub effects: u8,
    pub silent_attract: bool,
}
