//! The line automaton at its smallest. Pay is banked as soon as it is sure, and states with the
//! same future are merged, so that most lines are settled after a reel or two.

use rustc_hash::FxHashMap;

use super::line::Automaton;

/// The class of a line whose pay can no longer change.
pub const SETTLED: u32 = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    pub class: u32,
    /// What becomes sure, in line bets.
    pub pay: u64,
}

/// A step that pays or leaves the line open.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub from: u32,
    pub symbol: u8,
    pub to: u32,
    pub pay: f64,
}

#[derive(Clone, Debug, Default)]
pub struct ReelSteps {
    pub classes: usize,
    /// By class, then symbol.
    pub table: Vec<Step>,
    pub edges: Vec<Edge>,
}

#[derive(Clone, Debug)]
pub struct Steps {
    /// Where a line stands before any reel is read.
    pub start: Step,
    pub reels: Vec<ReelSteps>,
}

impl Steps {
    /// `worth` gives the value to count for a line's final pay.
    pub fn new(automaton: &Automaton, worth: impl Fn(u64) -> u64) -> Self {
        let (symbols, levels) = (automaton.symbols, &automaton.levels);
        let nothing = Step { class: SETTLED, pay: 0 };
        // For each state: its class, and the least that a line through it can end with.
        let mut merged: Vec<Step> = (0..automaton.readings.len())
            .map(|state| Step { pay: worth(automaton.pay(state)), ..nothing })
            .collect();
        let mut reels = vec![ReelSteps::default(); levels.len() - 2];
        for (reel, steps) in reels.iter_mut().enumerate().rev() {
            steps.table = vec![nothing; symbols];
            let mut classes = FxHashMap::default();
            classes.insert(steps.table.clone(), SETTLED);
            for state in levels[reel]..levels[reel + 1] {
                let mut row: Vec<Step> =
                    (0..symbols as u8).map(|s| merged[automaton.step(state, s)]).collect();
                let pay = row.iter().map(|step| step.pay).min().unwrap_or(0);
                row.iter_mut().for_each(|step| step.pay -= pay);
                let fresh = classes.len() as u32;
                let class = *classes.entry(row).or_insert_with_key(|row| {
                    steps.table.extend(row);
                    fresh
                });
                merged[state] = Step { class, pay };
            }
            steps.classes = classes.len();
            let edge = |(at, step): (usize, &Step)| Edge {
                from: (at / symbols) as u32,
                symbol: (at % symbols) as u8,
                to: step.class,
                pay: step.pay as f64,
            };
            steps.edges =
                steps.table.iter().enumerate().filter(|(_, step)| **step != nothing).map(edge).collect();
        }
        Self { start: merged[0], reels }
    }
}
