//! The config's games: finding each, applying its `[game.ID]` table, and checking it against the mode.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;
use toml_edit::{DocumentMut, Item};

use super::{Config, sha256};
use crate::game::{self, Game, same_name};
use crate::input_file::{FileError, Source, unknown};
use crate::ledger::{GameTerms, Mode, Odds, percent};
use crate::machine::Pace;
use crate::{math, theme};

pub const MAX_GAMES: usize = 32;
/// In millionths, at every bet.
const CASH_RETURNS: RangeInclusive<u64> = 750_000..=1_000_000;
/// For one pay, in minor units. It keeps the money of the longest round inside 64 bits.
const MAX_PAY: u64 = 10_000_000_000_000;
const LEVEL_FIELDS: [&str; 3] = ["seed", "rate", "ceiling"];

/// A `[game.ID]` table.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GameTable {
    pub enabled: Option<bool>,
    pub rtp: Option<Spanned<f64>>,
    pub hit_frequency: Option<Spanned<f64>>,
    pub bets: Option<Spanned<Vec<i64>>>,
    /// By level.
    pub progressives: BTreeMap<Spanned<String>, LevelTable>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LevelTable {
    seed: Option<i64>,
    rate: Option<f64>,
    ceiling: Option<i64>,
}

pub struct LoadedGame {
    pub terms: GameTerms,
    pub rules: Game,
    /// The game file, unless it is a stock game. Its theme's folder is found from here.
    pub path: Option<PathBuf>,
    /// Of the file as it was read.
    pub hash: String,
}

impl LoadedGame {
    pub fn theme(&self) -> theme::Origin {
        theme::Needs::of(&self.rules, self.path.as_deref()).theme
    }

    pub(super) fn pace(&self) -> Pace {
        let reels = theme::Manifest::read_or_default(&self.theme()).reels;
        Pace { stop_ms: reels.stop_ms, fixed: reels.easing == theme::Easing::Quadratic }
    }
}

impl Config {
    /// The games that the config lists, or else the stock ones. One that the books already hold,
    /// in `known`, is not tuned and analysed again.
    pub fn load_games(&self, known: &[GameTerms]) -> Result<Vec<LoadedGame>, FileError> {
        let names = match &self.file.games {
            Some(listed) if !(1..=MAX_GAMES).contains(&listed.get_ref().len()) => {
                return Err(self.source.error(listed.span(), format!("list from 1 to {MAX_GAMES} games")));
            }
            Some(listed) => listed.get_ref().clone(),
            None => game::STOCK_IDS.iter().map(|id| Spanned::new(0..0, id.to_string())).collect(),
        };
        let mut games: Vec<LoadedGame> = Vec::new();
        for name in &names {
            let game = self.load_game(name, known)?;
            if games.iter().any(|other| other.terms.id == game.terms.id) {
                let cause =
                    format!("two games have the id `{}`; a game file's id is its name", game.terms.id);
                return Err(self.source.error(name.span(), cause));
            }
            games.push(game);
        }
        let ids = || games.iter().map(|game| game.terms.id.as_str());
        match self.file.game.keys().find(|key| ids().all(|id| !same_name(id, key.get_ref()))) {
            Some(key) => Err(self.source.error(key.span(), unknown("game", key.get_ref(), ids()))),
            None => Ok(games),
        }
    }

    fn find_game(&self, listed: &Spanned<String>) -> Result<(String, Source, Option<PathBuf>), FileError> {
        let name = listed.get_ref().trim();
        if let Some(source) = game::stock(name) {
            return Ok((source.name.clone(), source, None));
        }
        let path = self.folder.join(name);
        if !path.exists() {
            let cause = format!(
                "`{}` is neither a file nor a stock game ({})",
                path.display(),
                game::STOCK_IDS.join(", ")
            );
            return Err(self.source.error(listed.span(), cause));
        }
        Ok((id_of(&path), Source::read(&path)?, Some(path)))
    }

    fn load_game(&self, listed: &Spanned<String>, known: &[GameTerms]) -> Result<LoadedGame, FileError> {
        let (id, mut source, path) = self.find_game(listed)?;
        let (hash, mut rules) = (sha256(&source.text), Game::parse(&source)?);
        let mut tables = self.file.game.iter().filter(|(key, _)| same_name(&id, key.get_ref()));
        let (span, table) = tables
            .next()
            .map_or((listed.span(), GameTable::default()), |(key, table)| (key.span(), table.clone()));
        if let Some((key, _)) = tables.next() {
            return Err(self
                .source
                .error(key.span(), format!("`{id}` has two tables; write its id in lower case")));
        }
        let refuse = |cause: String| self.source.error(span.clone(), format!("{id}: {cause}"));
        self.edit(&mut source, &table)?;
        let targets =
            [&table.rtp, &table.hit_frequency].map(|target| target.as_ref().map(|target| *target.get_ref()));
        let recipe = sha256(format!("{} {targets:?} {}", env!("CARGO_PKG_VERSION"), source.text));
        let known = known.iter().find(|game| game.recipe == recipe);
        if let Some(known) = known {
            source.text = known.definition.clone();
        } else if let Some(target) = table.rtp.as_ref().or(table.hit_frequency.as_ref()) {
            source.text = math::tune(&source, targets[0], targets[1])
                .map_err(|error| self.source.error(target.span(), error))?;
        }
        if sha256(&source.text) != hash {
            rules = Game::parse(&source).map_err(|error| refuse(error.cause))?;
        }
        check_for_books(&rules, self.file.cabinet.denomination.0).map_err(refuse)?;
        let odds = known.map_or_else(|| odds_of(&rules), |known| known.odds.clone());
        let enabled = table.enabled.unwrap_or(true);
        if self.mode() == Mode::Cash && enabled {
            check_for_cash(&rules, &odds).map_err(refuse)?;
        }
        let (name, progressives) = (rules.name().into(), levels_of(&source));
        let terms = GameTerms { id, name, enabled, definition: source.text, recipe, odds, progressives };
        Ok(LoadedGame { terms, rules, path, hash })
    }

    /// Writes the operator's bets and progressives into the game's text.
    fn edit(&self, source: &mut Source, table: &GameTable) -> Result<(), FileError> {
        if table.bets.is_none() && table.progressives.is_empty() {
            return Ok(());
        }
        let mut game: DocumentMut =
            source.text.parse().map_err(|error| FileError::whole(&source.name, error))?;
        if let Some(bets) = &table.bets {
            game["bets"] = toml_edit::value(toml_edit::Array::from_iter(bets.get_ref().iter().copied()));
        }
        let names: Vec<String> = levels_of(source).into_keys().collect();
        let mut edited = BTreeSet::new();
        for (name, LevelTable { seed, rate, ceiling }) in &table.progressives {
            let level = (0..names.len()).find(|&index| {
                game["progressives"][index]["name"]
                    .as_str()
                    .is_some_and(|level| same_name(level, name.get_ref()))
            });
            let level = level.ok_or_else(|| {
                self.source.error(name.span(), unknown("progressive", name.get_ref(), &names))
            })?;
            if !edited.insert(level) {
                return Err(self
                    .source
                    .error(name.span(), "this level has two tables; names match in any letter case"));
            }
            let values =
                [seed.map(toml_edit::value), rate.map(toml_edit::value), ceiling.map(toml_edit::value)];
            for (field, value) in
                LEVEL_FIELDS.into_iter().zip(values).filter_map(|(field, value)| Some((field, value?)))
            {
                game["progressives"][level][field] = value;
            }
        }
        source.text = game.to_string();
        Ok(())
    }
}

fn levels_of(source: &Source) -> BTreeMap<String, BTreeMap<String, String>> {
    let game: DocumentMut = source.text.parse().unwrap_or_default();
    let shown = |value: Option<&Item>| {
        value
            .and_then(Item::as_value)
            .map_or("none".into(), |value| value.clone().decorated("", "").to_string())
    };
    let level = |level: &Item| {
        let fields = LEVEL_FIELDS.map(|field| (field.into(), shown(level.get(field))));
        (level.get("name").and_then(Item::as_str).unwrap_or_default().into(), fields.into())
    };
    (0..).map_while(|index: usize| game.get("progressives")?.get(index)).map(level).collect()
}

fn odds_of(rules: &Game) -> Vec<Odds> {
    let millionths = |ratio: f64| (ratio * 1e6).round() as u64;
    let odds = |odds: math::BetOdds| Odds {
        bet: odds.bet,
        rtp: millionths(odds.rtp),
        hit_frequency: millionths(odds.hit_frequency),
        std_dev: millionths(odds.std_dev),
    };
    math::odds(rules).into_iter().map(odds).collect()
}

fn id_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn check_for_books(rules: &Game, denomination: u64) -> Result<(), String> {
    if !rules.fits_a_journal() {
        return Err("one round could be too long to record; use fewer lines or free games".into());
    }
    if rules.largest_pay().saturating_mul(denomination) > MAX_PAY {
        return Err(format!("at this `denomination` one pay could pass the limit of {MAX_PAY} minor units"));
    }
    Ok(())
}

fn check_for_cash(rules: &Game, odds: &[Odds]) -> Result<(), String> {
    if rules.has_near_miss() {
        return Err("`cash` mode refuses a game with engineered near misses".into());
    }
    match odds.iter().find(|odds| !CASH_RETURNS.contains(&odds.rtp)) {
        Some(odds) => Err(format!(
            "it returns {} at a bet of {}, and `cash` mode needs 75% to 100% at every bet",
            percent(odds.rtp),
            odds.bet
        )),
        None => Ok(()),
    }
}
