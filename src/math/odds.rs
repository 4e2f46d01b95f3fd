//! The few figures that a cabinet keeps for each bet, quickly enough to work out at boot.

use super::{hit_frequency, returns, simulate};
use crate::game::Game;

const SAMPLE_ROUNDS: u64 = 40_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BetOdds {
    pub bet: u64,
    /// Exact.
    pub rtp: f64,
    /// Exact, unless the game has too many different boards; then from the sample.
    pub hit_frequency: f64,
    /// In bets. A rough figure, from a small sample that is always the same.
    pub std_dev: f64,
}

pub fn odds(game: &Game) -> Vec<BetOdds> {
    let spread = |bet| {
        let sample = simulate(game, bet, SAMPLE_ROUNDS, 0, |_| {}).figures;
        (hit_frequency(game, bet).unwrap_or(sample.hit_frequency), sample.std_dev)
    };
    // Wins are proportional to the bet, so only a feature kept for the top bet makes it differ.
    let lowest = spread(game.bets()[0]);
    let at_bet = |(&bet, rtp)| {
        let alike = game.triggers(bet).count() == game.triggers(game.bets()[0]).count();
        let (hit_frequency, std_dev) = if alike { lowest } else { spread(bet) };
        BetOdds { bet, rtp, hit_frequency, std_dev }
    };
    game.bets().iter().zip(returns(game)).map(at_bet).collect()
}
