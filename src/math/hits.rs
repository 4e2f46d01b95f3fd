//! The exact chance of a hit. The walk is made once and kept, so that tuning can try new weights cheaply.

use super::choice::Choice;
use super::returns::stage_chances;
use super::walk::{Goal, Walk};
use crate::game::Game;
use crate::game::grid::Grid;

/// About two seconds of work.
const BUDGET: usize = 300_000_000;

/// The exact chance that a paid spin at this bet pays or starts a feature, unless the game has too
/// many different boards.
pub fn hit_frequency(game: &Game, bet: u64) -> Option<f64> {
    Hits::new(game, bet, Goal::Hit).map(|hits| hits.as_written(game))
}

struct Layer {
    choice: Choice,
    /// By state, then option: the next state, or one past the last for a hit.
    next: Vec<u32>,
}

/// The boards of the standard draw that meet a goal at one bet.
pub struct Hits {
    layers: Vec<Layer>,
    sure: bool,
    endings: usize,
    /// Whether each entry of stage 1 meets it.
    presets: Vec<bool>,
    /// The chance that the wheel makes a hit of any spin.
    wheel: f64,
}

impl Hits {
    /// `None` if the game has too many different boards.
    pub fn new(game: &Game, bet: u64, goal: Goal) -> Option<Self> {
        let mut walk = Walk::new(game, &game.base, bet, goal, BUDGET);
        let (mut layers, mut endings) = (Vec::new(), 1);
        for choice in Choice::all(&game.base) {
            let mut next = Vec::new();
            endings = walk.advance(&choice, |edges| {
                next.extend(edges.iter().map(|edge| edge.0));
                Some(())
            })?;
            next.iter_mut().for_each(|to| *to = (endings as u32).min(*to));
            layers.push(Layer { choice, next });
        }
        let (pays, automaton) = (&game.pays, &game.pays.automaton);
        let meets = |grid: &Grid| match goal {
            Goal::LinePay(wanted) => {
                game.lines().iter().any(|line| automaton.pay(pays.read(grid, line, line.len())) == wanted)
            }
            _ => pays.credits(grid, bet) > 0 || game.starts_feature(grid, bet),
        };
        let presets = game.preset_grids().map(meets).collect();
        let wheel = game.features.wheel.as_ref().filter(|_| goal == Goal::Hit);
        let wheel = wheel.map_or(0.0, |wheel| 1.0 / wheel.one_in as f64);
        Some(Self { layers, sure: walk.sure_pay() > 0, endings, presets, wheel })
    }

    /// The chance under the game file's own weights.
    pub fn as_written(&self, game: &Game) -> f64 {
        self.chance(|reel| game.base.standard(reel), stage_chances(game))
    }

    /// `standard` gives the chances of a reel's stops or faces, and `stage` those of stage 1.
    pub fn chance<'a>(&self, standard: impl Fn(usize) -> &'a [f64], stage: &[f64]) -> f64 {
        let entries = self.entries(self.ahead(&standard)[0][0]);
        (self.wheel + entries.iter().zip(stage).map(|(hit, chance)| hit * chance).sum::<f64>()).min(1.0)
    }

    /// What each entry of stage 1 adds to the wheel's chance, when the standard draw hits with `drawn`.
    fn entries(&self, drawn: f64) -> Vec<f64> {
        let entries = self.presets.iter().map(|&hit| f64::from(u8::from(hit))).chain([drawn]);
        entries.map(|hit| (1.0 - self.wheel) * hit).collect()
    }

    /// Before each layer and after the last: the chance of a hit from each state. One more place
    /// at the end stands for a hit already made.
    fn ahead<'a>(&self, standard: impl Fn(usize) -> &'a [f64]) -> Vec<Vec<f64>> {
        let mut ahead = vec![[vec![f64::from(u8::from(self.sure)); self.endings], vec![1.0]].concat()];
        for Layer { choice, next } in self.layers.iter().rev() {
            let (chances, after) = (choice.chances(standard(choice.reel)), &ahead[ahead.len() - 1]);
            let mean = |next: &[u32]| next.iter().zip(&chances).map(|(&to, p)| p * after[to as usize]).sum();
            ahead.push(next.chunks(chances.len()).map(mean).chain([1.0]).collect());
        }
        ahead.reverse();
        ahead
    }

    /// How the chance changes with each of those chances: a table for each reel, then stage 1's.
    pub fn slopes<'a>(&self, standard: impl Fn(usize) -> &'a [f64], stage: &[f64]) -> Vec<Vec<f64>> {
        let ahead = self.ahead(&standard);
        let mut slopes: Vec<Vec<f64>> = Vec::new();
        let mut reached = vec![(1.0 - self.wheel) * stage[stage.len() - 1]];
        for (Layer { choice, next }, after) in self.layers.iter().zip(&ahead[1..]) {
            let chances = choice.chances(standard(choice.reel));
            let (mut worth, mut onward) = (vec![0.0; chances.len()], vec![0.0; after.len()]);
            for (next, reached) in next.chunks(chances.len()).zip(reached) {
                for ((&to, chance), worth) in next.iter().zip(&chances).zip(&mut worth) {
                    *worth += reached * after[to as usize];
                    onward[to as usize] += reached * chance;
                }
            }
            slopes.resize(choice.reel + 1, vec![0.0; standard(choice.reel).len()]);
            let reel = slopes[choice.reel].iter_mut().zip(&choice.option_of);
            reel.for_each(|(slope, &option)| *slope += choice.share * worth[option]);
            reached = onward;
        }
        slopes.push(self.entries(ahead[0][0]));
        slopes
    }
}
