//! A round as it was drawn. The journal stores these types, so their serde form is a file format.
//!
//! Amounts here are credits; the cabinet's denomination turns them into money.

use serde::{Deserialize, Serialize};

/// An index into the game's symbol names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Symbol(pub u8);

/// A place on the board: the reel from the left, then the row from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Cell(pub u8, pub u8);

/// Symbols by reel, top row first.
pub type Board = Vec<Vec<Symbol>>;

/// Which rule of the game paid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    Line { line: u16 },
    Combo { line: u16, combo: u16 },
    Pair { line: u16 },
    Scatter,
    Pattern { pattern: u16 },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Win {
    pub rule: Rule,
    /// The symbol that paid; for a combo, the one on the first reel.
    pub symbol: Symbol,
    pub cells: Vec<Cell>,
    /// With every multiplier applied.
    pub credits: u64,
}

/// One turn of the reels, paid or free.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spin {
    /// Where each reel stops on its strip.
    pub stops: Vec<u16>,
    /// What lands. Wilds locked by earlier games cover it, and count in `wins`.
    pub board: Board,
    pub wins: Vec<Win>,
}

impl Spin {
    pub fn credits(&self) -> u64 {
        total(self.wins.iter().map(|win| win.credits))
    }
}

/// A wild that stays for the next free game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lock {
    pub cell: Cell,
    /// Further games that it stays for. `None` is to the end of the feature.
    pub games: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FreeGame {
    pub spin: Spin,
    /// Games that this one adds, by a retrigger.
    pub added: u32,
    /// The locks that stand once this game has landed.
    pub locks: Vec<Lock>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FreeKind {
    /// The core format's `[free_games]`.
    Plain,
    /// The player touches one of the triggering symbols to reveal the number of games.
    Revealed,
    LockedWilds,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FreeGames {
    pub kind: FreeKind,
    pub trigger: Vec<Cell>,
    /// Games awarded: one number, or for `Revealed` the number under each cell of `trigger`.
    pub offers: Vec<u32>,
    /// Enough for the largest offer. A smaller one plays the first of them.
    pub games: Vec<FreeGame>,
}

impl FreeGames {
    /// The games that are played when `offer` is taken, retriggers included.
    pub fn played(&self, offer: usize) -> &[FreeGame] {
        let mut total = self.offers[offer] as usize;
        let mut played = 0;
        while played < total.min(self.games.len()) {
            total += self.games[played].added as usize;
            played += 1;
        }
        &self.games[..played]
    }
}

/// The pick bonus. Every prize is in its box before the first touch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vault {
    pub trigger: Vec<Cell>,
    pub prizes: Vec<u64>,
    pub picks: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Prize {
    Credits(u64),
    /// A progressive level. The round's next feature is its [`Jackpot`].
    Jackpot(u8),
}

/// The mystery wheel. Its segments are the same size and equally likely.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wheel {
    pub segments: Vec<Prize>,
    pub landed: u8,
}

/// A progressive award. The amount comes from the level's pool when the round is settled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Jackpot {
    pub level: u8,
    /// Empty when the wheel gave it.
    pub trigger: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Feature {
    FreeGames(FreeGames),
    Vault(Vault),
    Wheel(Wheel),
    Jackpot(Jackpot),
}

impl Feature {
    /// How many choices the player makes, and among how many places.
    pub fn choices(&self) -> (usize, usize) {
        match self {
            Self::FreeGames(free) if free.kind == FreeKind::Revealed => (1, free.offers.len()),
            Self::Vault(vault) => (vault.picks.into(), vault.prizes.len()),
            _ => (0, 0),
        }
    }

    /// Whether it can be played to its end, as any that was drawn can.
    pub fn is_whole(&self) -> bool {
        match self {
            Self::FreeGames(free) => !free.offers.is_empty(),
            Self::Vault(vault) => usize::from(vault.picks) <= vault.prizes.len(),
            Self::Wheel(wheel) => usize::from(wheel.landed) < wheel.segments.len(),
            Self::Jackpot(_) => true,
        }
    }

    /// What the feature pays for the places chosen, progressives apart.
    pub fn credits(&self, chosen: &[u8]) -> u64 {
        match self {
            Self::FreeGames(free) => {
                let offer = chosen.first().map_or(0, |&place| place.into());
                total(free.played(offer).iter().map(|game| game.spin.credits()))
            }
            Self::Vault(vault) => total(chosen.iter().map(|&place| vault.prizes[usize::from(place)])),
            Self::Wheel(wheel) => match wheel.segments[usize::from(wheel.landed)] {
                Prize::Credits(credits) => credits,
                Prize::Jackpot(_) => 0,
            },
            Self::Jackpot(_) => 0,
        }
    }
}

/// Everything that chance decides for one stake. Only the player's choices are still open.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    /// The stake.
    pub bet: u64,
    pub spin: Spin,
    /// In the order that they are played.
    pub features: Vec<Feature>,
}

/// No game comes near the limit, but a stored round could say anything.
fn total(credits: impl Iterator<Item = u64>) -> u64 {
    credits.fold(0, u64::saturating_add)
}
