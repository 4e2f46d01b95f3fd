//! The rules for reading one line, compiled to an automaton that takes a symbol a reel.
//! The cabinet, the simulator and the analyser all read lines through it.

use rustc_hash::FxHashMap;

use super::{Symbol, limits};

#[derive(Clone, Debug)]
pub struct Combo {
    /// The symbols allowed on each reel from the left, one bit a symbol.
    pub reels: Vec<u64>,
    pub pay: u64,
}

impl Combo {
    /// The symbols allowed on each reel from the left.
    pub fn allowed(&self) -> Vec<Vec<Symbol>> {
        self.reels.iter().map(|set| (0..64).filter(|at| set >> at & 1 == 1).map(Symbol).collect()).collect()
    }
}

/// Pays are multiples of the line bet.
#[derive(Clone, Debug)]
pub struct LineRules {
    /// By symbol, then by the length of the run; `None` for a symbol that is not in `[pays]`.
    pub runs: Vec<Option<Vec<u64>>>,
    pub combos: Vec<Combo>,
    /// By symbol: for exactly two of it on a line of three.
    pub pairs: Vec<u64>,
    pub wild: Option<Symbol>,
    pub wild_multiplier: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Run { symbol: Symbol, length: u8 },
    Combo(u16),
    Pair(Symbol),
}

/// The best way to read a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Reading {
    pub kind: Kind,
    pub pay: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Run {
    /// Nothing but wilds so far, if anything.
    Open,
    Of {
        symbol: Symbol,
        mixed: bool,
    },
    Broken,
}

/// All that matters about the reels read so far.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    best: Option<Reading>,
    run: Run,
    /// The combos still possible, one bit each.
    combos: u128,
    /// The first two symbols, where they could be part of a pair.
    seen: [Option<Symbol>; 2],
}

impl State {
    fn offer(&mut self, kind: Kind, pay: u64) {
        if pay > self.best.map_or(0, |best| best.pay) {
            self.best = Some(Reading { kind, pay });
        }
    }
}

impl LineRules {
    pub fn run_pay(&self, symbol: Symbol, length: usize) -> u64 {
        self.runs[usize::from(symbol.0)].as_ref().map_or(0, |pays| pays[length])
    }

    fn step(&self, mut state: State, reel: usize, next: Symbol) -> State {
        let wild = Some(next) == self.wild;
        state.run = match state.run {
            Run::Open if wild => Run::Open,
            Run::Open if self.runs[usize::from(next.0)].is_some() => {
                Run::Of { symbol: next, mixed: reel > 0 }
            }
            Run::Of { symbol, mixed } if wild || symbol == next => Run::Of { symbol, mixed: mixed || wild },
            _ => Run::Broken,
        };
        let run = |symbol| Kind::Run { symbol, length: reel as u8 + 1 };
        match state.run {
            // The wild's own pay comes first, so that it is the one named in a tie.
            Run::Open => std::iter::once(next)
                .chain((0..self.runs.len() as u8).map(Symbol))
                .for_each(|symbol| state.offer(run(symbol), self.run_pay(symbol, reel + 1))),
            Run::Of { symbol, mixed } => {
                let multiplier = if mixed { self.wild_multiplier } else { 1 };
                state.offer(run(symbol), self.run_pay(symbol, reel + 1) * multiplier);
            }
            Run::Broken => {}
        }
        let mut possible = std::mem::take(&mut state.combos);
        while possible != 0 {
            let index = possible.trailing_zeros();
            possible &= possible - 1;
            let combo = &self.combos[index as usize];
            match (combo.reels[reel] >> next.0 & 1 == 1, combo.reels.len() == reel + 1) {
                (true, true) => state.offer(Kind::Combo(index as u16), combo.pay),
                (true, false) => state.combos |= 1 << index,
                (false, _) => {}
            }
        }
        let pairs = Some(next).filter(|symbol| self.pairs[usize::from(symbol.0)] > 0);
        if let Some(seen) = state.seen.get_mut(reel) {
            *seen = pairs;
        } else {
            let [first, second] = std::mem::take(&mut state.seen);
            let line = [first, second, pairs];
            for symbol in line.into_iter().flatten() {
                if line.iter().filter(|&&other| other == Some(symbol)).count() == 2 {
                    state.offer(Kind::Pair(symbol), self.pairs[usize::from(symbol.0)]);
                }
            }
        }
        state
    }
}

/// States are numbered reel by reel, from 0 for a line with nothing read.
#[derive(Clone, Debug)]
pub struct Automaton {
    pub symbols: usize,
    /// The first state after each number of reels, and last the number of states.
    pub levels: Vec<usize>,
    /// The best reading so far, by state.
    pub readings: Vec<Option<Reading>>,
    next: Vec<u32>,
}

impl Automaton {
    /// `None` if it would pass [`limits::LINE_STATES`].
    pub fn new(rules: &LineRules, reels: usize) -> Option<Self> {
        let combos = !u128::MAX.unbounded_shl(rules.combos.len() as u32);
        let mut states = vec![State { best: None, run: Run::Open, combos, seen: [None; 2] }];
        let (symbols, mut levels, mut next) = (rules.runs.len(), vec![0, 1], Vec::new());
        for reel in 0..reels {
            let mut known = FxHashMap::default();
            for from in levels[reel]..levels[reel + 1] {
                for symbol in 0..symbols {
                    let state = rules.step(states[from], reel, Symbol(symbol as u8));
                    next.push(*known.entry(state).or_insert_with(|| {
                        states.push(state);
                        states.len() as u32 - 1
                    }));
                }
                if states.len() > limits::LINE_STATES {
                    return None;
                }
            }
            levels.push(states.len());
        }
        Some(Self { symbols, levels, readings: states.iter().map(|state| state.best).collect(), next })
    }

    #[inline]
    pub fn step(&self, state: usize, symbol: u8) -> usize {
        self.next[state * self.symbols + usize::from(symbol)] as usize
    }

    pub fn pay(&self, state: usize) -> u64 {
        self.readings[state].map_or(0, |reading| reading.pay)
    }

    pub fn top_pay(&self) -> u64 {
        self.readings.iter().flatten().map(|reading| reading.pay).max().unwrap_or(0)
    }
}
