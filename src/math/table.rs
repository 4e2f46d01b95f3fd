//! The evaluator's answers for every set of stops, kept as one look-up a reel. A long simulation
//! repays making it; a short one, or a game too large for it, asks the evaluator each time.

use super::choice::Choice;
use super::walk::{Goal, Walk};
use crate::game::Game;
use crate::game::reels::{Reels, Stops};

/// Past this the table would leave the processor's caches, and be no quicker than the evaluator.
const MAX_ENTRIES: usize = 3_000_000;

struct Layer {
    /// For each stop, its place among a state's entries.
    option_of: Vec<u32>,
    /// Where the next state's entries start, and the line bets banked.
    entries: Vec<(u32, u32)>,
}

pub struct Table {
    layers: Vec<Layer>,
    /// The credits that are not banked on the way, and whether a feature starts.
    endings: Vec<(u64, bool)>,
    line_bet: u64,
}

impl Table {
    /// For `spins` spins on these reels.
    pub fn new(game: &Game, reels: &Reels, bet: u64, spins: u64) -> Option<Self> {
        if !reels.plain() || !game.patterns().is_empty() {
            return None;
        }
        let mut walk = Walk::new(game, reels, bet, Goal::Pays, spins.min(10_000_000) as usize * 10);
        let (choices, mut layers, mut room) = (Choice::all(reels), Vec::new(), MAX_ENTRIES);
        for (reel, choice) in choices.iter().enumerate() {
            let width = choices.get(reel + 1).map_or(1, |next| next.options.len() as u32);
            let mut entries = Vec::new();
            walk.advance(choice, |edges| {
                room = room.checked_sub(edges.len())?;
                for &(to, pay) in edges {
                    entries.push((to.checked_mul(width)?, pay.try_into().ok()?));
                }
                Some(())
            })?;
            layers.push(Layer { option_of: choice.option_of.iter().map(|&at| at as u32).collect(), entries });
        }
        let line_bet = game.pays.line_bet(bet);
        let ending = |(scatter, awards): (u64, Vec<u64>)| {
            (scatter + walk.sure_pay() * line_bet, awards.iter().any(|&award| award > 0))
        };
        Some(Self { layers, endings: walk.endings().into_iter().map(ending).collect(), line_bet })
    }

    /// For each spin: its credits, and whether it starts a feature. All spins take a reel together,
    /// so that their waits for memory overlap.
    #[inline]
    pub fn look_up<const N: usize>(&self, spins: &[Stops; N]) -> [(u64, bool); N] {
        let mut places = [(0, 0); N];
        for (reel, Layer { option_of, entries }) in self.layers.iter().enumerate() {
            for ((at, line_bets), stops) in places.iter_mut().zip(spins) {
                let (next, pay) = entries[*at + option_of[usize::from(stops[reel])] as usize];
                (*at, *line_bets) = (next as usize, *line_bets + u64::from(pay));
            }
        }
        places.map(|(at, line_bets)| (self.endings[at].0 + line_bets * self.line_bet, self.endings[at].1))
    }
}
