//! What a visitor does: walk to a spot, stay a while, and after a few of those go home.

use std::ops::Range;

use rand_chacha::ChaCha8Rng;
use rand_core::Rng;

use super::{Cell, FLOOR, Facing, Spot, TICK_MS, Walker, route};

/// Sitting down, and getting up.
const SITTING_MS: u32 = 700;
const STANDING_MS: Range<u32> = 4_000..10_000;
const SEATED_MS: Range<u32> = 10_000..22_000;
/// It differs from one wait to the next, so that two who meet do not both give way.
const PATIENCE_MS: Range<u32> = 400..1_400;
const STOPS: Range<u32> = 3..8;

/// For decoration, where the remainder's slight bias does not matter.
pub(super) fn pick(whims: &mut ChaCha8Rng, range: Range<u32>) -> u32 {
    range.start + whims.next_u32() % (range.end - range.start)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Visitor {
    /// A place in the plan's `visitors`.
    pub identity: usize,
    pub walker: Walker,
    /// Where they are, or are going. `None` on the way out.
    pub spot: Option<Spot>,
    /// At their spot: the milliseconds spent there, and those that they mean to spend.
    stay: Option<(u32, u32)>,
    stops_left: u32,
    patience: u32,
}

impl Visitor {
    /// With no spot, they are arriving along the pavement.
    pub(super) fn new(identity: usize, spot: Option<Spot>, whims: &mut ChaCha8Rng) -> Self {
        let (cell, facing) = spot.map_or((FLOOR.arrival, Facing::Right), |spot| (spot.at, spot.facing));
        // An even number of ticks, so that a row takes a whole number too.
        let pace = 2 * TICK_MS * pick(whims, 23..29);
        let stay = spot.map_or((0, 0), |_| (SITTING_MS, 2 * SITTING_MS + pick(whims, 0..STANDING_MS.end)));
        let (walker, stops_left) = (Walker::new(cell, facing, pace), pick(whims, STOPS));
        Self { identity, walker, spot, stay: Some(stay), stops_left, patience: PATIENCE_MS.start }
    }

    /// From 0 on their feet to 1 in the seat, `later` milliseconds after the last tick.
    pub fn seated(&self, later: f32) -> f32 {
        let Some((spent, length)) = self.stay.filter(|_| self.spot.is_some_and(|spot| spot.seat)) else {
            return 0.0;
        };
        let spent = spent as f32 + later;
        (spent.min(length as f32 - spent) / SITTING_MS as f32).clamp(0.0, 1.0)
    }

    /// Milliseconds for which they have been at their spot.
    pub fn stayed(&self) -> Option<u32> {
        self.stay.map(|(spent, _)| spent)
    }

    pub(super) fn gone(&self) -> bool {
        self.walker.cell == FLOOR.departure
    }

    /// `clear` says whether nobody else is in a cell, and `vacant` whether nobody else wants a spot.
    pub(super) fn tick(
        &mut self,
        whims: &mut ChaCha8Rng,
        clear: impl Fn(Cell) -> bool,
        vacant: impl Fn(Spot) -> bool,
    ) {
        self.walker.stride();
        match (self.stay, self.spot) {
            (Some((spent, length)), _) if spent < length => self.stay = Some((spent + TICK_MS, length)),
            (Some(_), _) => self.move_on(whims, &clear, vacant),
            (None, Some(spot)) if self.walker.arrived() => {
                self.walker.facing = spot.facing;
                self.stops_left = self.stops_left.saturating_sub(1);
                self.stay = Some((0, pick(whims, if spot.seat { SEATED_MS } else { STANDING_MS })));
            }
            (None, _) if self.walker.blocked >= self.patience => self.move_on(whims, &clear, vacant),
            (None, _) => {}
        }
        self.walker.set_off(clear);
    }

    fn move_on(
        &mut self,
        whims: &mut ChaCha8Rng,
        clear: impl Fn(Cell) -> bool,
        vacant: impl Fn(Spot) -> bool,
    ) {
        let wanted = |spot: &&Spot| Some(**spot) != self.spot && vacant(**spot) && clear(spot.at);
        let spots: Vec<&Spot> = FLOOR.spots.iter().filter(wanted).collect();
        let chosen = spots.get(pick(whims, 0..spots.len().max(1) as u32) as usize);
        let spot = (self.stops_left > 0).then(|| **chosen.unwrap_or(&&FLOOR.spots[0]));
        let goal = spot.map_or(FLOOR.departure, |spot| spot.at);
        let (from, open) = (self.walker.cell, |cell| FLOOR.open(cell, spot.is_none()));
        // Somebody may be passing through the only way. They will have gone by the time it is reached.
        let way = route(from, goal, |cell| open(cell) && clear(cell)).or_else(|| route(from, goal, open));
        self.walker.follow(way.unwrap_or_default());
        (self.spot, self.stay, self.patience) = (spot, None, pick(whims, PATIENCE_MS));
    }
}
