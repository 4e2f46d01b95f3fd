//! The whole cabinet on simulated disks, devices and clock, each from one seed.
//! `docs/proof.md` says what it does and what it checks.
//!
//! `CUTS` is how many power cuts to make, and `FIRST` is the first seed. `SEED` replays one
//! cabinet and prints its diary.

#[path = "../common/cable.rs"]
mod cable;
#[path = "../common/mod.rs"]
mod common;

mod count;
#[path = "../../hal/tests/common/dice.rs"]
mod dice;
mod menus;
mod plan;
mod player;
mod power;
mod site;
mod staff;
mod storm;
mod tally;
mod wires;
mod witness;

use std::collections::BTreeMap;
use std::panic;

use rayon::prelude::*;
use reelhouse::game::STOCK_IDS;

use crate::site::{Site, Stop};

const CUTS_BETWEEN_COUNTS: u64 = 16;
/// One cabinet in this many lives ten times as long, and so compacts its journal.
const LONG_LIVED: u64 = 200;
/// What even the short run must have met, so that it cannot pass by doing nothing.
const EXPECTED: [&str; 24] = [
    "cut in recovery",
    "cut in a write",
    "cut in state spin",
    "cut in state bonus",
    "cut in state free-games",
    "cut in state locked-wilds",
    "cut in state cash-out",
    "cut in state handpay",
    "cut in state diagnostics",
    "cut in state hall",
    "cut with a note in the path",
    "copy repaired",
    "dispute credited",
    "dispute dismissed",
    "feature free games",
    "feature vault",
    "feature wheel",
    "feature jackpot",
    "money coins",
    "money handpays",
    "money tickets in",
    "money tickets out",
    "setting changed",
    "tilt storage",
];

/// How often each thing has happened.
#[derive(Default, PartialEq, Debug)]
pub struct Seen(BTreeMap<String, u64>);

impl Seen {
    pub fn add(&mut self, what: impl Into<String>, count: u64) {
        *self.0.entry(what.into()).or_default() += count;
    }

    fn merged(mut self, other: Self) -> Self {
        other.0.into_iter().for_each(|(what, count)| self.add(what, count));
        self
    }
}

fn cuts_of(seed: u64) -> u64 {
    CUTS_BETWEEN_COUNTS * if seed.is_multiple_of(LONG_LIVED) { 10 } else { 1 }
}

/// One cabinet's life. Any failure is a panic.
fn live(seed: u64, diary: bool) -> Seen {
    let mut site = Site::new(seed, diary);
    for cuts in (CUTS_BETWEEN_COUNTS..=cuts_of(seed)).step_by(CUTS_BETWEEN_COUNTS as usize) {
        site.set_weather(true);
        while site.cuts < cuts {
            if let Err(Stop::Off) = site.visit() {
                site.switch_on();
            }
        }
        site.set_weather(false);
        site.count_the_money();
    }
    site.serve_one_more_player();
    site.count_the_money();
    site.close()
}

fn number(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|value| value.parse().unwrap())
}

#[test]
fn the_books_match_the_money_whatever_happens() {
    if let Some(seed) = number("SEED") {
        return drop(live(seed, true));
    }
    let (mut seeds, mut cuts) = (Vec::new(), 0);
    for seed in number("FIRST").unwrap_or(0).. {
        if cuts >= number("CUTS").unwrap_or(3000) {
            break;
        }
        seeds.push(seed);
        cuts += cuts_of(seed);
    }
    let outcome = |seed| {
        panic::catch_unwind(|| live(seed, false)).unwrap_or_else(|_| {
            eprintln!("replay it with SEED={seed}");
            Seen([(format!("FAILED seed {seed}"), 1)].into())
        })
    };
    let Seen(seen) = seeds.into_par_iter().map(outcome).reduce(Seen::default, Seen::merged);
    seen.iter().for_each(|(what, count)| println!("{count:>14}  {what}"));
    let failed: Vec<_> = seen.keys().filter(|what| what.starts_with("FAILED")).collect();
    assert!(failed.is_empty(), "{} cabinets failed", failed.len());
    let expected = EXPECTED.map(String::from).into_iter().chain(STOCK_IDS.map(|id| format!("round of {id}")));
    let missed: Vec<_> = expected.filter(|what| seen.get(what).is_none_or(|&count| count == 0)).collect();
    assert!(missed.is_empty(), "the run never met {missed:?}");
}

#[test]
fn a_seed_gives_the_same_life_each_time() {
    assert_eq!(live(7, false), live(7, false));
}
