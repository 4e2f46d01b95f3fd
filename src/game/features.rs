//! The features of a game, and the boards that start them.

use super::grid::{self, Cells, Grid};
use super::pays::ByCount;
use super::weights::Weights;
use super::{FreeKind, Game, Prize, Progressive, Symbol};

/// In the order that a round plays them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
pub enum FeatureKind {
    #[strum(to_string = "Vault bonus")]
    Vault,
    /// The core format's `[free_games]`.
    #[strum(to_string = "Free games")]
    FreeGames,
    #[strum(to_string = "Scattered free spins")]
    ScatteredSpins,
    #[strum(to_string = "Locking wilds")]
    LockedWilds,
    #[strum(to_string = "Mystery wheel")]
    Wheel,
    #[strum(to_string = "Progressive jackpot")]
    Jackpot,
}

/// How the symbols that start a feature are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counting {
    Anywhere,
    /// Adjacent reels from the left that show it.
    FromLeft,
    /// The longest run from the left on one line. Wilds do not stand in.
    OnLine,
}

#[derive(Clone, Debug)]
pub struct FreeRule {
    pub kind: FreeKind,
    pub multiplier: u64,
    pub retrigger: bool,
    /// For `Revealed`: the numbers of games that a symbol can hide, and their weights.
    pub offers: Option<(Vec<u32>, Weights)>,
    /// For `LockedWilds`: the further games that a wild stays for, if not to the end.
    pub stay: Option<u8>,
}

impl FreeRule {
    /// Each number of games that a symbol can hide, with its chance.
    pub fn offer_chances(&self) -> Option<impl Iterator<Item = (u64, f64)>> {
        let (games, weights) = self.offers.as_ref()?;
        Some(games.iter().map(|&games| games.into()).zip(weights.chances.iter().copied()))
    }
}

#[derive(Clone, Debug)]
pub enum Play {
    /// The prizes, as multiples of the bet.
    Vault(Vec<u64>),
    Free(FreeRule),
    Jackpot(u8),
}

/// A feature that symbols start.
#[derive(Clone, Debug)]
pub struct Trigger {
    pub symbol: Symbol,
    pub counting: Counting,
    /// Games or picks; 1 where the count decides only whether the feature starts.
    pub awards: ByCount,
    pub top_bet_only: bool,
    pub play: Play,
}

impl Trigger {
    pub fn kind(&self) -> FeatureKind {
        match &self.play {
            Play::Vault(_) => FeatureKind::Vault,
            Play::Jackpot(_) => FeatureKind::Jackpot,
            Play::Free(rule) => match rule.kind {
                FreeKind::Plain => FeatureKind::FreeGames,
                FreeKind::Revealed => FeatureKind::ScatteredSpins,
                FreeKind::LockedWilds => FeatureKind::LockedWilds,
            },
        }
    }

    pub fn free_rule(&self) -> Option<&FreeRule> {
        if let Play::Free(rule) = &self.play { Some(rule) } else { None }
    }

    pub fn locks(&self) -> bool {
        self.kind() == FeatureKind::LockedWilds
    }

    /// The count that starts the feature.
    pub fn least(&self) -> u32 {
        self.awards.least().unwrap_or(u32::MAX)
    }

    /// The count when the symbol fills `shown`, and the cells that make it.
    pub fn count(&self, shown: Cells, lines: &[Vec<u8>]) -> (u32, Cells) {
        match self.counting {
            Counting::Anywhere => (shown.count_ones(), shown),
            Counting::FromLeft => {
                let reels = shown.to_le_bytes().iter().take_while(|&&rows| rows != 0).count();
                (reels as u32, shown & grid::first_reels(reels))
            }
            Counting::OnLine if shown & grid::first_reels(1) == 0 => (0, 0),
            Counting::OnLine => {
                let run = |line: &Vec<u8>| {
                    let filled = |&(reel, &row): &(usize, &u8)| shown & grid::bit(reel, row.into()) != 0;
                    let length = line.iter().enumerate().take_while(filled).count();
                    (length as u32, grid::line_cells(line, length))
                };
                lines.iter().map(run).max().unwrap_or_default()
            }
        }
    }

    /// What this board awards, which is 0 if it does not start the feature, and the cells that do it.
    pub fn award(&self, grid: &Grid, lines: &[Vec<u8>]) -> (u64, Cells) {
        let (count, cells) = self.count(grid.showing(self.symbol), lines);
        (self.awards.get(count), cells)
    }

    pub fn starts(&self, grid: &Grid, lines: &[Vec<u8>]) -> bool {
        self.award(grid, lines).0 > 0
    }

    /// The most free games or picks that one start can give.
    pub fn largest_award(&self) -> u64 {
        match self.free_rule().and_then(FreeRule::offer_chances) {
            Some(offers) => offers.filter(|offer| offer.1 > 0.0).map(|offer| offer.0).max().unwrap_or(0),
            None => self.awards.largest(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct WheelRule {
    /// It follows one paid spin in this many.
    pub one_in: u64,
    /// Credits are multiples of the bet here.
    pub segments: Vec<Prize>,
}

impl WheelRule {
    /// Each segment, with the chance that a paid round lands on it.
    pub fn chances(&self) -> impl Iterator<Item = (&Prize, f64)> {
        self.segments.iter().map(|prize| (prize, 1.0 / (self.one_in as f64 * self.segments.len() as f64)))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Features {
    /// In the order of play.
    pub triggers: Vec<Trigger>,
    pub wheel: Option<WheelRule>,
    pub progressives: Vec<Progressive>,
}

impl Features {
    pub fn on_wheel(&self, level: u8) -> bool {
        self.wheel.iter().any(|wheel| wheel.segments.contains(&Prize::Jackpot(level)))
    }

    pub fn top_multiplier(&self) -> u64 {
        self.triggers.iter().filter_map(Trigger::free_rule).map(|rule| rule.multiplier).max().unwrap_or(1)
    }
}

impl Game {
    /// The features that this game has, each once.
    pub fn feature_kinds(&self) -> Vec<FeatureKind> {
        let mut kinds: Vec<_> = self.features.triggers.iter().map(Trigger::kind).collect();
        kinds.extend(self.features.wheel.as_ref().map(|_| FeatureKind::Wheel));
        kinds.extend(self.progressives().first().map(|_| FeatureKind::Jackpot));
        kinds.sort();
        kinds.dedup();
        kinds
    }

    /// The triggers that are live at this bet.
    pub(crate) fn triggers(&self, bet: u64) -> impl Iterator<Item = &Trigger> {
        self.features.triggers.iter().filter(move |trigger| self.is_live(trigger, bet))
    }

    pub(crate) fn is_live(&self, trigger: &Trigger, bet: u64) -> bool {
        !trigger.top_bet_only || bet == self.top_bet()
    }

    /// This bet's share of some credits of a progressive.
    pub(super) fn share_at(&self, credits: u64, bet: u64) -> u64 {
        (u128::from(credits) * u128::from(bet) / u128::from(self.top_bet())) as u64
    }

    /// The credits that this bet wins from a level whose pool is at its seed.
    pub(crate) fn seed_at(&self, level: u8, bet: u64) -> u64 {
        self.share_at(self.progressives()[usize::from(level)].seed, bet)
    }

    pub(crate) fn starts_feature(&self, grid: &Grid, bet: u64) -> bool {
        self.triggers(bet).any(|trigger| trigger.starts(grid, self.lines()))
    }
}
