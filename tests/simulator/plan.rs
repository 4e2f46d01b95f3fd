//! What kind of cabinet a seed builds.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};

use reelhouse::ledger::{GameTerms, Inlet, Mode};
use reelhouse::machine::Setup;
use reelhouse::machine::service::Keys;
use reelhouse::runtime::config::Config;
use reelhouse_hal::acceptor::{Checksum, Protocol, Settings};
use reelhouse_hal::simulator::acceptor::Model;
use strum::IntoEnumIterator;

use crate::common::{self, STOCK_GAMES};
use crate::dice::Dice;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PrinterKind {
    EscPos,
    EscPosWithoutIds,
    Tcl,
}

#[derive(Debug)]
pub struct Plan {
    pub mode: Mode,
    pub acceptors: Vec<(Inlet, Settings, Model)>,
    pub printer: Option<PrinterKind>,
    /// Whether noise can alter what the printer is sent. It has no checksum, so its paper may then lie.
    pub misprints: bool,
    pub service_key: bool,
}

impl Plan {
    pub fn draw(dice: &mut Dice) -> Self {
        let notes = Settings {
            checksum: dice.pick([Checksum::Sum, Checksum::Crc]),
            secret: Some(dice.seed() as u32),
            ..Settings::new(dice.pick(Protocol::iter()), "")
        };
        let coins = Settings { coins: true, ..Settings::new(Protocol::Cctalk, "") };
        let mut acceptors = vec![(Inlet::Notes, notes, dice.pick(Model::iter()))];
        // A basic coin acceptor counts nothing, and can lose a coin: see docs/acceptors.md.
        acceptors.extend(dice.one_in(3).then_some((Inlet::Coins, coins, Model::Full)));
        let printer = dice.pick([PrinterKind::EscPos, PrinterKind::EscPosWithoutIds, PrinterKind::Tcl]);
        Self {
            // Only a demo can force its features.
            mode: dice.pick([Mode::Demo, Mode::Demo, Mode::Amusement, Mode::Cash]),
            acceptors,
            printer: (!dice.one_in(6)).then_some(printer),
            misprints: dice.one_in(4),
            service_key: !dice.one_in(8),
        }
    }

    /// The file as its owner might edit it. The limits are low, so that play reaches them.
    pub fn config(&self, dice: &mut Dice) -> Config {
        let games = dice.pick([
            "['midnight-gold', '777', 'clover']",
            "['midnight-gold', '777', 'clover']",
            "['clover', 'midnight-gold']",
            "['midnight-gold']",
        ]);
        common::config(&format!(
            "mode = '{}'\ngames = {games}\n\
             [cabinet]\ndenomination = {}\nticket_days = {}\n\
             [limits]\ncredit_in = 20000\ncredit_meter = {}\nhandpay_win = {}\nhandpay_ticket = {}\n\
             [play]\nattract_after = 10\n[contracts]\nenabled = true\n",
            self.mode,
            dice.pick([1, 1, 2]),
            dice.pick([0, 1, 30]),
            dice.pick([20_000, 1_000_000_000]),
            dice.pick([0, 300, 2000]),
            dice.pick([2000, 200_000]),
        ))
    }
}

/// What a config comes to with these menu settings. It is remembered, since it takes longer than a whole run.
pub fn setup(config: &Config, keys: &Keys, known: &[GameTerms]) -> Setup {
    const MOST_KEPT: usize = 5000;
    static KEPT: LazyLock<Mutex<HashMap<(String, Keys), Setup>>> = LazyLock::new(Mutex::default);
    let case = (config.source.text.clone(), keys.clone());
    if let Some(setup) = KEPT.lock().unwrap().get(&case) {
        return setup.clone();
    }
    let setup = config.load_keeping(keys, &[known, &STOCK_GAMES].concat()).unwrap().setup;
    let mut kept = KEPT.lock().unwrap();
    if kept.len() >= MOST_KEPT {
        kept.retain(|(_, keys), _| keys.is_empty());
    }
    kept.insert(case, setup.clone());
    setup
}
