//! Rounds made to start a feature, for demo mode. The ordinary draw never comes here.

use rand_core::Rng;

use super::features::{Counting, Trigger};
use super::reels::{Landing, Wanted};
use super::weights::{below, fixed_rng, shuffle};
use super::{FeatureKind, Game, Prize, Round};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumIter, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Force {
    LockedWilds,
    FreeGames,
    Vault,
    Wheel,
    Jackpot,
}

impl Force {
    fn takes(self, kind: FeatureKind) -> bool {
        match self {
            Self::LockedWilds => kind == FeatureKind::LockedWilds,
            Self::FreeGames => matches!(kind, FeatureKind::FreeGames | FeatureKind::ScatteredSpins),
            Self::Vault => kind == FeatureKind::Vault,
            Self::Wheel => kind == FeatureKind::Wheel,
            Self::Jackpot => kind == FeatureKind::Jackpot,
        }
    }
}

impl Game {
    pub fn can_force(&self, force: Force) -> bool {
        self.draw_forced(self.bets[0], force, &mut fixed_rng()).is_some()
    }

    /// A round that starts this feature at any bet and, where the reels allow, no other. Its board
    /// is one that the reels can show, and pays by the ordinary rules.
    pub fn draw_forced(&self, bet: u64, force: Force, rng: &mut impl Rng) -> Option<Round> {
        let forced = self.features.triggers.iter().find(|trigger| force.takes(trigger.kind()));
        let landing = self.land_forced(forced, rng)?;
        let live = if forced.is_some_and(|trigger| trigger.top_bet_only) { self.top_bet() } else { bet };
        let mut features = self.started(&landing.grid, self.triggers(live), bet, rng);
        if forced.is_none() {
            let wheel = self.features.wheel.as_ref()?;
            let fits = |&at: &usize| match wheel.segments[at] {
                Prize::Credits(_) => force == Force::Wheel,
                Prize::Jackpot(_) => matches!(force, Force::Wheel | Force::Jackpot),
            };
            let places: Vec<usize> = (0..wheel.segments.len()).filter(fits).collect();
            features.extend(wheel.land_on(*places.get(below(rng, places.len().max(1)))?, bet));
        }
        Some(Round { bet, spin: self.spin(&landing, &landing.grid, bet), features })
    }

    fn land_forced(&self, forced: Option<&Trigger>, rng: &mut impl Rng) -> Option<Landing> {
        let starts = |trigger: &Trigger, landing: &Landing| trigger.starts(&landing.grid, self.lines());
        let candidates = (0..200).filter_map(|_| {
            let wanted = forced.map_or_else(Vec::new, |trigger| self.wanted_for(trigger, rng));
            let landing = self.base.draw_showing(&wanted, rng)?;
            forced.is_none_or(|trigger| starts(trigger, &landing)).then_some(landing)
        });
        candidates.min_by_key(|landing| self.features.triggers.iter().filter(|t| starts(t, landing)).count())
    }

    fn wanted_for(&self, trigger: &Trigger, rng: &mut impl Rng) -> Vec<Wanted> {
        let (symbol, count) = (trigger.symbol, trigger.least() as usize);
        let mut reels: Vec<usize> = (0..self.reels()).collect();
        match trigger.counting {
            Counting::OnLine => return self.on_a_line(symbol, count, rng),
            Counting::FromLeft => {}
            Counting::Anywhere => {
                reels.retain(|&reel| self.base.most(reel, u8::MAX, symbol) > 0);
                shuffle(rng, &mut reels);
            }
        }
        reels.into_iter().take(count).map(|reel| Wanted { reel, row: None, symbol }).collect()
    }
}
