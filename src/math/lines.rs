//! The mean win on the lines, in bets, and how it follows the chance of each cell.

use std::array::from_fn;

use super::reel_odds::ReelOdds;
use crate::game::Game;

/// Several lines go abreast, so that the compiler can vectorise.
const ABREAST: usize = 4;
type Lanes = [f64; ABREAST];

struct Walker<'a> {
    game: &'a Game,
    odds: &'a ReelOdds,
    /// Of each symbol, on the reel in hand.
    chances: Vec<Lanes>,
    /// For each reel and one more: the mean of what is still to be won, from each class of line so far.
    ahead: Vec<Vec<Lanes>>,
}

impl<'a> Walker<'a> {
    fn new(game: &'a Game, odds: &'a ReelOdds) -> Self {
        let classes = game.pays.steps.reels.iter().map(|steps| steps.classes).chain([1]);
        let ahead = classes.map(|classes| vec![[0.0; ABREAST]; classes]).collect();
        Self { game, odds, chances: vec![[0.0; ABREAST]; game.symbols().len()], ahead }
    }

    fn take_up(&mut self, group: &[Vec<u8>], reel: usize) {
        for (lane, line) in group.iter().enumerate() {
            let cell = self.odds.cell(reel, line[reel]);
            self.chances.iter_mut().zip(cell).for_each(|(lanes, &chance)| lanes[lane] = chance);
        }
    }

    /// Fills in `ahead`, from the last reel to the first.
    fn walk_back(&mut self, group: &[Vec<u8>]) {
        for (reel, steps) in self.game.pays.steps.reels.iter().enumerate().rev() {
            self.take_up(group, reel);
            let [here, ahead] = &mut self.ahead[reel..reel + 2] else { unreachable!() };
            here.fill([0.0; ABREAST]);
            for edge in &steps.edges {
                let (chance, rest) = (self.chances[usize::from(edge.symbol)], ahead[edge.to as usize]);
                let mean = &mut here[edge.from as usize];
                *mean = from_fn(|lane| mean[lane] + chance[lane] * (edge.pay + rest[lane]));
            }
        }
    }
}

pub fn mean(game: &Game, odds: &ReelOdds) -> f64 {
    let (mut walker, start, mut total) = (Walker::new(game, odds), &game.pays.steps.start, 0.0);
    for group in game.lines().chunks(ABREAST) {
        walker.walk_back(group);
        let means = &walker.ahead[0][start.class as usize][..group.len()];
        total += means.iter().map(|mean| mean + start.pay as f64).sum::<f64>();
    }
    total / game.lines().len().max(1) as f64
}

/// For each reel, what the chance of each of its cells adds to the mean. A line
/// crosses a reel once, so this is exact for any change to one reel.
pub fn slopes(game: &Game, odds: &ReelOdds) -> Vec<Vec<f64>> {
    let (mut walker, steps, symbols) = (Walker::new(game, odds), &game.pays.steps, game.symbols().len());
    let mut slopes = vec![vec![0.0; game.rows() * symbols]; game.reels()];
    for group in game.lines().chunks(ABREAST) {
        walker.walk_back(group);
        let mut reached = vec![[0.0; ABREAST]; walker.ahead[0].len()];
        reached[steps.start.class as usize] = [1.0 / game.lines().len() as f64; ABREAST];
        for (reel, steps) in steps.reels.iter().enumerate() {
            walker.take_up(group, reel);
            let ahead = &walker.ahead[reel + 1];
            let mut next = vec![[0.0; ABREAST]; ahead.len()];
            for edge in &steps.edges {
                let (symbol, to) = (usize::from(edge.symbol), edge.to as usize);
                for (lane, line) in group.iter().enumerate() {
                    let here = reached[edge.from as usize][lane];
                    slopes[reel][usize::from(line[reel]) * symbols + symbol] +=
                        here * (edge.pay + ahead[to][lane]);
                    next[to][lane] += here * walker.chances[symbol][lane];
                }
            }
            reached = next;
        }
    }
    slopes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::stock;

    #[test]
    fn the_slopes_give_the_mean_after_any_change_to_one_reel() {
        for id in ["midnight-gold", "777"] {
            let game = Game::parse(&stock(id).unwrap()).unwrap();
            let before = ReelOdds::new(&game, &game.base);
            for (reel, slopes) in slopes(&game, &before).iter().enumerate() {
                let (mut after, mut chances) = (before.clone(), vec![0.0; game.base.standard(reel).len()]);
                chances[..2].fill(0.5);
                after.reweigh(&game.base, reel, &chances);
                let gain = mean(&game, &after) - mean(&game, &before);
                assert!(
                    gain.abs() > 1e-4 && (after.gain(&before, reel, slopes) - gain).abs() < 1e-12,
                    "{id}"
                );
            }
        }
    }
}
