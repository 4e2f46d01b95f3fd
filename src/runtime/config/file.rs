//! The config's tables and their defaults. `docs/configuration.md` describes each key.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;
use toml::Spanned;

use super::encoders::{JoystickEntry, KeyEntry};
use super::values::{Choice, CurrencyCode, Hour, Line, Mark, Rotation, Within, Zone};
use super::wires::Wires;
use super::{AcceptorTable, GameTable, GpioTable, PrinterTable, RngTable};
use crate::ledger::{Chooser, Mode};

pub const DEFAULT_HANDPAY: u64 = 200_000;

/// In minor units. The ceiling keeps every sum of amounts far from overflowing.
type Amount = Within<1, 1_000_000_000_000>;
/// Zero is no limit.
type Limit = Within<0, 1_000_000_000_000>;
type Minutes = Within<0, 1440>;
type Percent = Within<0, 100>;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ConfigFile {
    pub mode: Option<Choice<Mode>>,
    pub cabinet: CabinetTable,
    pub limits: Option<Spanned<LimitsTable>>,
    pub play: PlayTable,
    pub contracts: ContractsTable,
    /// Stock ids or files.
    pub games: Option<Spanned<Vec<Spanned<String>>>>,
    /// By game id.
    pub game: BTreeMap<Spanned<String>, GameTable>,
    pub protection: ProtectionTable,
    pub sound: SoundTable,
    pub display: DisplayTable,
    pub storage: StorageTable,
    pub acceptor: Option<Spanned<AcceptorTable>>,
    pub coin_acceptor: Option<Spanned<AcceptorTable>>,
    pub printer: Option<Spanned<PrinterTable>>,
    pub gpio: Option<GpioTable>,
    pub(super) keys: Wires<KeyEntry>,
    pub(super) joystick: Wires<JoystickEntry>,
    pub rng: Option<Spanned<RngTable>>,
}

#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CabinetTable {
    pub id: Line<24>,
    pub site: Line<64>,
    pub address: Line<64>,
    pub currency: CurrencyCode,
    pub denomination: Within<1, 100_000>,
    pub ticket_days: Within<0, 3650>,
    pub meter_unit: Option<Amount>,
    pub time_zone: Option<Zone>,
    pub currency_prefix: Option<Spanned<Mark>>,
    pub currency_suffix: Option<Spanned<Mark>>,
    pub decimal_mark: Option<Spanned<Mark>>,
    pub thousands_mark: Option<Spanned<Mark>>,
}

impl Default for CabinetTable {
    fn default() -> Self {
        Self {
            id: Line("1".into()),
            site: Line("Reelhouse".into()),
            address: Line::default(),
            currency: CurrencyCode("USD".into()),
            denomination: Within(1),
            ticket_days: Within(30),
            meter_unit: None,
            time_zone: None,
            currency_prefix: None,
            currency_suffix: None,
            decimal_mark: None,
            thousands_mark: None,
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LimitsTable {
    pub credit_in: Amount,
    pub handpay_win: Option<Limit>,
    pub handpay_ticket: Amount,
    pub credit_meter: Amount,
    pub max_bet: Option<Limit>,
    pub notes_per_minute: Option<Within<0, 1000>>,
}

impl Default for LimitsTable {
    fn default() -> Self {
        Self {
            credit_in: Within(300_000),
            handpay_win: None,
            handpay_ticket: Within(DEFAULT_HANDPAY),
            credit_meter: Within(1_000_000_000),
            max_bet: None,
            notes_per_minute: None,
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PlayTable {
    pub chooser: Option<Choice<Chooser>>,
    pub skill_stop: Option<bool>,
    pub attract_after: Within<5, 86_400>,
    pub free_play: Option<Spanned<bool>>,
    pub free_credit: Within<0, 1_000_000_000>,
}

impl Default for PlayTable {
    fn default() -> Self {
        Self {
            chooser: None,
            skill_stop: None,
            free_play: None,
            attract_after: Within(45),
            free_credit: Within(1000),
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SoundTable {
    pub master: Percent,
    pub music: Percent,
    pub effects: Percent,
    pub silent_attract: bool,
}

impl Default for SoundTable {
    fn default() -> Self {
        Self { master: Within(80), music: Within(70), effects: Within(100), silent_attract: false }
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DisplayTable {
    pub fullscreen: Option<bool>,
    pub overlay: bool,
    pub sleep_from: Hour,
    pub sleep_until: Hour,
    pub rotation: Rotation,
    pub touch_rotation: Option<Rotation>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ContractsTable {
    pub enabled: Option<bool>,
    pub daily_cap: Option<Limit>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ProtectionTable {
    pub min_cycle_ms: Option<Within<0, 30_000>>,
    pub reality_check_minutes: Option<Minutes>,
    pub loss_limit: Option<Limit>,
    pub time_limit_minutes: Option<Minutes>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StorageTable {
    pub data: Option<PathBuf>,
    pub mirror: Option<PathBuf>,
}
