//! The hall's people: the player's figure and the visitors. Pure, and no part of any game's odds.
//!
//! They move in fixed ticks, and what is left of the elapsed time is carried to the next call. So
//! equal time gives the same hall however it is divided into frames.

mod floor;
pub mod offers;
pub mod view;
mod visitor;
mod walker;

use std::collections::VecDeque;
use std::time::Duration;

use rand_chacha::ChaCha8Rng;
use rand_core::SeedableRng;

pub use self::floor::*;
pub use self::visitor::Visitor;
use self::visitor::pick;
pub use self::walker::Walker;

/// How many visitors there are at a time.
pub const PRESENT: usize = 6;
const TICK_MS: u32 = 10;
const TICK: Duration = Duration::from_millis(TICK_MS as u64);
const PLAYER_PACE_MS: u32 = 280;
const PLAYER_PATIENCE_MS: u32 = 150;
/// As [`Cell::distance`] counts.
const EARSHOT: u32 = 5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hall {
    pub player: Walker,
    pub visitors: Vec<Visitor>,
    /// The next to come in is first.
    away: VecDeque<usize>,
    /// The way that a held key leads the player.
    held: Option<Facing>,
    /// The hall's own generator.
    whims: ChaCha8Rng,
    ticked: Duration,
    carried: Duration,
}

impl Hall {
    /// It opens with its visitors already inside.
    pub fn new(seed: u64) -> Self {
        let mut whims = ChaCha8Rng::seed_from_u64(seed);
        let mut away: Vec<usize> = (0..FLOOR.visitors.len()).collect();
        away.sort_by_cached_key(|_| pick(&mut whims, 0..u32::MAX));
        let first = pick(&mut whims, 0..FLOOR.spots.len() as u32) as usize;
        // The plan lists spots area by area, so every third spreads them out.
        let spots = FLOOR.spots.iter().cycle().skip(first).step_by(3);
        let seat = |(identity, spot): (usize, &Spot)| Visitor::new(identity, Some(*spot), &mut whims);
        let visitors = away.drain(..PRESENT).zip(spots).map(seat).collect();
        let player = Walker::new(FLOOR.player, Facing::Down, PLAYER_PACE_MS);
        let (ticked, carried) = Default::default();
        Self { player, visitors, away: away.into(), held: None, whims, ticked, carried }
    }

    pub fn advance(&mut self, elapsed: Duration) {
        self.carried += elapsed;
        while self.carried >= TICK {
            (self.carried, self.ticked) = (self.carried - TICK, self.ticked + TICK);
            self.tick_player();
            (0..PRESENT).for_each(|index| self.tick_visitor(index));
        }
    }

    /// All the time that it has been advanced by.
    pub fn time(&self) -> Duration {
        self.ticked + self.carried
    }

    /// Milliseconds since the last tick, for drawing between ticks.
    pub fn later(&self) -> f32 {
        self.carried.as_secs_f32() * 1000.0
    }

    /// Sends the player as near to a cell as they can get.
    pub fn walk_to(&mut self, goal: Cell) {
        let clear = self.clear_for(None);
        self.player
            .follow(route_towards(self.player.bound_for(), goal, |cell| FLOOR.indoors(cell) && clear(cell)));
        self.held = None;
    }

    /// A key leads the player for as long as it is held, and a tap is one step.
    pub fn steer(&mut self, facing: Facing, down: bool) {
        if down {
            self.held = Some(facing);
            self.lead(facing);
        } else if self.held == Some(facing) {
            self.held = None;
        }
    }

    /// The player finishes the step in hand, and goes no further.
    pub fn halt(&mut self) {
        self.held = None;
        self.player.follow(VecDeque::new());
    }

    /// Where the player's route ends, while they are on it.
    pub fn goal(&self) -> Option<Cell> {
        self.player.route.back().copied().filter(|_| self.held.is_none())
    }

    /// The nearest visitor, if one is near enough to talk to.
    pub fn neighbour(&self) -> Option<&Visitor> {
        let distance = |visitor: &&Visitor| visitor.walker.cell.distance(self.player.cell);
        self.visitors.iter().filter(|visitor| distance(visitor) <= EARSHOT).min_by_key(distance)
    }

    fn lead(&mut self, facing: Facing) {
        let next = self.player.bound_for().next(facing);
        self.player.follow(FLOOR.indoors(next).then_some(next).into_iter().collect());
        if !self.player.walking() {
            self.player.facing = facing;
        }
    }

    /// Whether a cell is clear of everybody but one visitor, or with `None` the player.
    fn clear_for(&self, visitor: Option<usize>) -> impl Fn(Cell) -> bool + use<> {
        let others: [_; PRESENT] = std::array::from_fn(|index| {
            let other = if visitor == Some(index) { &self.player } else { &self.visitors[index].walker };
            [other.cell, other.bound_for()]
        });
        move |cell| !others.as_flattened().iter().any(|taken| taken.crowds(cell))
    }

    fn tick_player(&mut self) {
        self.player.stride();
        match (self.held, self.goal()) {
            (Some(facing), _) if self.player.arrived() => self.lead(facing),
            (_, Some(goal)) if self.player.blocked >= PLAYER_PATIENCE_MS => self.walk_to(goal),
            _ => {}
        }
        self.player.set_off(self.clear_for(None));
    }

    fn tick_visitor(&mut self, index: usize) {
        let clear = self.clear_for(Some(index));
        let wanted: [_; PRESENT] = std::array::from_fn(|other| self.visitors[other].spot);
        let visitor = &mut self.visitors[index];
        if !visitor.gone() {
            visitor.tick(&mut self.whims, clear, |spot| !wanted.contains(&Some(spot)));
        } else if clear(FLOOR.arrival)
            && let Some(identity) = self.away.pop_front()
        {
            self.away.push_back(visitor.identity);
            *visitor = Visitor::new(identity, None, &mut self.whims);
        }
    }
}

/// How the cabinets stand: side by side, and in tiers once that makes them larger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bank {
    pub games: usize,
    pub tiers: usize,
}

impl Bank {
    pub fn new(games: usize) -> Self {
        let tiers = match games {
            0..=6 => 1,
            7..=18 => 2,
            _ => 3,
        };
        Self { games, tiers }
    }

    /// The most cabinets in a tier.
    pub fn across(self) -> usize {
        self.games.div_ceil(self.tiers)
    }

    /// Where the player stands for a game's cabinet.
    pub fn cell(self, game: usize) -> Cell {
        let [Cell(first, row), Cell(last, _)] = FLOOR.cabinets;
        let share = ((game % self.across()) as f32 + 0.5) / self.across() as f32;
        Cell(first + (share * f32::from(last + 1 - first)) as i8, row)
    }

    /// The floor-level cabinet that a column faces.
    pub fn opposite(self, Cell(column, _): Cell) -> Option<usize> {
        let [Cell(first, _), Cell(last, _)] = FLOOR.cabinets;
        let nearest = (0..self.across()).min_by_key(|&game| self.cell(game).0.abs_diff(column));
        nearest.filter(|_| (first - 1..=last + 1).contains(&column))
    }
}
