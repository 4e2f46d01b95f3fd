//! Drawing a whole round: the paid spin, then every feature that it starts.

use rand_core::Rng;

use super::features::{FreeRule, Play, Trigger, WheelRule};
use super::grid::{self, Cells, Grid};
use super::reels::Landing;
use super::weights::{below, fixed_rng, shuffle};
use super::{Feature, FreeGame, FreeGames, Game, Jackpot, Lock, Prize, Round, Spin, Vault, Wheel, limits};

/// For each cell, the first free game that its wild no longer stays for.
struct Locks([u32; 64]);

impl Locks {
    fn standing_in(&self, game: u32) -> Cells {
        (0..).zip(self.0).map(|(at, until)| u64::from(until > game) << at).sum()
    }
}

/// One free game as it lands.
pub(crate) struct FreeLanding<'a> {
    pub landing: Landing,
    /// The board that pays: what landed, under the locked wilds.
    pub covered: Grid,
    pub added: u32,
    game: u32,
    locks: Option<&'a Locks>,
}

impl FreeLanding<'_> {
    fn locks(&self) -> Vec<Lock> {
        let Some(locks) = self.locks else { return Vec::new() };
        let lock = |cell: super::Cell| {
            let until = locks.0[usize::from(8 * cell.0 + cell.1)];
            Lock { cell, games: (until != u32::MAX).then(|| (until - self.game - 1) as u8) }
        };
        grid::cells(locks.standing_in(self.game + 1)).into_iter().map(lock).collect()
    }
}

impl Game {
    /// Draws everything that chance decides for one stake. `bet` is one of [`Game::bets`].
    pub fn draw(&self, bet: u64, rng: &mut impl Rng) -> Round {
        let landing = self.land(rng);
        let mut features = self.started(&landing.grid, self.triggers(bet), bet, rng);
        features.extend(self.mystery(bet, rng));
        Round { bet, spin: self.spin(&landing, &landing.grid, bet), features }
    }

    /// A varied board that wins nothing and hints at nothing, to show before the first spin.
    pub fn rest_spin(&self) -> Spin {
        self.rest_spin.get_or_init(|| self.find_rest_spin()).clone()
    }

    fn find_rest_spin(&self) -> Spin {
        let (mut rng, bet) = (fixed_rng(), self.top_bet());
        let flaws = |landing: &Landing| {
            let grid = &landing.grid;
            let hinted = self.triggers(bet).any(|trigger| grid.showing(trigger.symbol).count_ones() > 1);
            let crowding = |symbol| grid.showing(super::Symbol(symbol)).count_ones().pow(2);
            let crowding: u32 = (0..self.symbols.len() as u8).map(crowding).sum();
            (self.pays.credits(grid, bet), self.starts_feature(grid, bet), hinted, crowding)
        };
        let landing = (0..400).map(|_| self.base.draw(&mut rng)).min_by_key(flaws).expect("400 were drawn");
        Spin { wins: Vec::new(), ..self.spin(&landing, &landing.grid, bet) }
    }

    /// What any board would pay on a paid spin, features apart.
    pub fn check(&self, board: &super::Board, bet: u64) -> Spin {
        Spin {
            stops: vec![0; self.reels()],
            board: board.clone(),
            wins: self.pays.wins(&Grid::of(board), bet),
        }
    }

    /// The board of a paid spin.
    pub(crate) fn land(&self, rng: &mut impl Rng) -> Landing {
        match self.presets.as_ref().and_then(|stage| stage.entries.get(stage.weights.pick(rng))) {
            Some(preset) => self.land_preset(preset, rng),
            None => self.base.draw(rng),
        }
    }

    pub(super) fn spin(&self, landing: &Landing, covered: &Grid, bet: u64) -> Spin {
        let stops = landing.stops[..self.reels()].to_vec();
        Spin { stops, board: landing.grid.board(), wins: self.pays.wins(covered, bet) }
    }

    pub(super) fn started<'a>(
        &self,
        grid: &Grid,
        triggers: impl Iterator<Item = &'a Trigger>,
        bet: u64,
        rng: &mut impl Rng,
    ) -> Vec<Feature> {
        let awards = triggers.map(|trigger| (trigger, trigger.award(grid, self.lines())));
        let started = awards.filter(|(_, (award, _))| *award > 0);
        started.map(|(trigger, (award, cells))| self.feature(trigger, award, cells, bet, rng)).collect()
    }

    pub(crate) fn feature(
        &self,
        trigger: &Trigger,
        award: u64,
        cells: Cells,
        bet: u64,
        rng: &mut impl Rng,
    ) -> Feature {
        let cells = grid::cells(cells);
        match &trigger.play {
            Play::Jackpot(level) => Feature::Jackpot(Jackpot { level: *level, trigger: cells }),
            Play::Vault(prizes) => {
                let mut prizes: Vec<u64> = prizes.iter().map(|prize| prize * bet).collect();
                shuffle(rng, &mut prizes);
                Feature::Vault(Vault { trigger: cells, prizes, picks: award as u8 })
            }
            Play::Free(rule) => {
                let offers: Vec<u32> = match &rule.offers {
                    Some((games, weights)) => cells.iter().map(|_| games[weights.pick(rng)]).collect(),
                    None => vec![award as u32],
                };
                let mut games = Vec::new();
                self.play_free(trigger, rule, offers.iter().fold(0, |a, &b| a.max(b)), rng, |free| {
                    let spin = self.spin(&free.landing, &free.covered, bet * rule.multiplier);
                    games.push(FreeGame { spin, added: free.added, locks: free.locks() });
                });
                Feature::FreeGames(FreeGames { kind: rule.kind, trigger: cells, offers, games })
            }
        }
    }

    /// Plays `awarded` free games and those that they add.
    pub(crate) fn play_free(
        &self,
        trigger: &Trigger,
        rule: &FreeRule,
        mut awarded: u32,
        rng: &mut impl Rng,
        mut each: impl FnMut(FreeLanding),
    ) {
        let locking = self.wild().filter(|_| trigger.locks());
        let mut locks = Locks([0; 64]);
        let mut game = 0;
        while game < awarded {
            let landing = self.reel_set(true).draw(rng);
            let mut covered = landing.grid;
            if let Some(wild) = locking {
                covered.cover(locks.standing_in(game), wild);
                // A wild that lands under a lock renews it.
                let until = rule.stay.map_or(u32::MAX, |stay| game + 1 + u32::from(stay));
                let landed = locks.0.iter_mut().zip(landing.grid.0.as_flattened());
                landed.filter(|(_, symbol)| **symbol == wild.0).for_each(|(lock, _)| *lock = until);
            }
            let added = if rule.retrigger { trigger.award(&covered, self.lines()).0 as u32 } else { 0 };
            let added = added.min(limits::FREE_GAMES - awarded);
            each(FreeLanding { landing, covered, added, game, locks: locking.map(|_| &locks) });
            awarded += added;
            game += 1;
        }
    }

    /// The wheel, if it comes after this paid spin, and the jackpot that it may give.
    #[inline]
    pub(crate) fn mystery(&self, bet: u64, rng: &mut impl Rng) -> Vec<Feature> {
        match &self.features.wheel {
            Some(wheel) if below(rng, wheel.one_in as usize) == 0 => {
                wheel.land_on(below(rng, wheel.segments.len()), bet)
            }
            _ => Vec::new(),
        }
    }
}

impl WheelRule {
    pub(super) fn land_on(&self, landed: usize, bet: u64) -> Vec<Feature> {
        let at_bet = |&prize: &Prize| match prize {
            Prize::Credits(multiple) => Prize::Credits(multiple * bet),
            jackpot => jackpot,
        };
        let segments = self.segments.iter().map(at_bet).collect();
        let mut features = vec![Feature::Wheel(Wheel { segments, landed: landed as u8 })];
        if let Prize::Jackpot(level) = self.segments[landed] {
            features.push(Feature::Jackpot(Jackpot { level, trigger: Vec::new() }));
        }
        features
    }
}
