//! How much of a journal a round takes, counted in entries of about the size of one line's win.

use super::{Feature, Game, Round, odds};

/// The most for one round, and for all that are kept for recall. About 8 MB.
pub const MOST_ENTRIES: usize = 64_000;
/// A spin's board and stops.
const BOARD: usize = 3;
const LOCKS_PER_ENTRY: usize = 3;

impl Round {
    pub fn entries(&self) -> usize {
        let games = self.features.iter().flat_map(|feature| match feature {
            Feature::FreeGames(free) => &free.games[..],
            _ => &[],
        });
        let free: usize =
            games.map(|game| BOARD + game.spin.wins.len() + game.locks.len() / LOCKS_PER_ENTRY).sum();
        BOARD + self.spin.wins.len() + free
    }
}

impl Game {
    /// Whether every round, but for one in a billion features, stays within [`MOST_ENTRIES`].
    pub fn fits_a_journal(&self) -> bool {
        let free =
            || self.features.triggers.iter().filter_map(|trigger| Some((trigger, trigger.free_rule()?)));
        let each = BOARD
            + self.lines().len()
            + self.patterns().len()
            + 1
            + self.reels() * self.rows() / LOCKS_PER_ENTRY;
        let games = (MOST_ENTRIES / each / free().count().max(1)) as u32 - 1;
        free().all(|(trigger, rule)| {
            let counts = || odds::anywhere(&self.reel_set(true).all_row_sets(trigger.symbol));
            trigger.largest_award() <= games.into()
                && (!rule.retrigger || odds::retriggers_end(&counts(), &trigger.awards, games))
        })
    }
}
