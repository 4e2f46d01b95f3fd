//! A game file as it is written. Every value keeps its place, so that an error can point at it.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

pub type Name = Spanned<String>;
pub type Number = Spanned<i64>;
pub type List<T> = Spanned<Vec<T>>;
pub type Table<T> = BTreeMap<Name, T>;
/// A count of symbols, to what it wins.
pub type Counts = Spanned<Table<Number>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    pub name: Name,
    pub theme: Option<String>,
    pub rows: Number,
    pub bets: Option<List<Number>>,
    pub symbols: Option<List<Name>>,
    pub reels: Option<List<List<Name>>>,
    pub weights: Option<List<List<Number>>>,
    pub faces: Option<Faces>,
    pub stages: Option<Stages>,
    pub lines: Option<List<List<Number>>>,
    #[serde(default)]
    pub pays: Table<Counts>,
    #[serde(default)]
    pub combos: Vec<Combo>,
    #[serde(default)]
    pub pairs: Table<Number>,
    pub wild: Option<Wild>,
    pub scatter: Option<Scatter>,
    pub patterns: Option<Patterns>,
    pub free_reels: Option<FreeReels>,
    pub free_games: Option<FreeGames>,
    pub locking_wilds: Option<LockingWilds>,
    pub scattered_spins: Option<ScatteredSpins>,
    pub vault: Option<Vault>,
    pub wheel: Option<Wheel>,
    #[serde(default)]
    pub progressives: Vec<Progressive>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Faces {
    pub reels: Number,
    pub weights: Option<Table<Number>>,
    pub reel_weights: Option<List<Table<Number>>>,
    pub logarithmic: Option<Logarithmic>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Logarithmic {
    pub symbols: List<Name>,
    pub commonest: Number,
    pub rarest: Number,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stages {
    pub standard_outcome: Option<Number>,
    #[serde(default)]
    pub outcomes: Vec<Outcome>,
    pub standard_reel: Option<Number>,
    #[serde(default)]
    pub reels: Vec<PresetReel>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Outcome {
    pub name: Name,
    pub weight: Number,
    pub board: Option<List<List<Name>>>,
    pub stops: Option<List<Number>>,
    /// One symbol to its count, or empty for no win.
    pub prize: Option<Spanned<Table<Number>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PresetReel {
    pub name: Name,
    pub weight: Number,
    pub window: List<Name>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Combo {
    pub reels: List<List<Name>>,
    pub pay: Number,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wild {
    pub symbol: Name,
    pub multiplier: Option<Number>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scatter {
    pub symbol: Name,
    pub pays: Option<Counts>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patterns {
    pub point: Option<(Number, Number)>,
    pub values: Table<Number>,
    pub shapes: Vec<Shape>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shape {
    pub name: Name,
    pub factor: Number,
    pub rows: List<Name>,
    #[serde(default)]
    pub adds: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FreeReels {
    pub reels: List<List<Name>>,
    pub weights: Option<List<List<Number>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FreeGames {
    pub trigger: Counts,
    pub multiplier: Option<Number>,
    #[serde(default)]
    pub retrigger: bool,
    pub reels: Option<List<List<Name>>>,
    pub weights: Option<List<List<Number>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LockingWilds {
    pub symbol: Name,
    pub trigger: Counts,
    pub stay: Option<Number>,
    pub multiplier: Option<Number>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScatteredSpins {
    pub symbol: Name,
    pub count: Number,
    /// A number of games, to its weight.
    pub offers: Counts,
    pub top_bet_only: Option<bool>,
    pub multiplier: Option<Number>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vault {
    pub symbol: Name,
    pub picks: Counts,
    pub prizes: List<Number>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wheel {
    pub one_in: Number,
    pub segments: List<Spanned<toml::Value>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progressive {
    pub name: Name,
    pub symbol: Option<Name>,
    pub count: Option<Number>,
    pub seed: Number,
    pub rate: Spanned<f64>,
    pub ceiling: Number,
}
