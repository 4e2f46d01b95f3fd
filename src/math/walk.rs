//! Walks every board at once, a reel or a cell at a time, merging the boards that have the same future.
//!
//! A state is a header of counts, then a sorted list of what is still open: lines that could pay
//! more, patterns that could fill, and runs towards a progressive. Each open item is the path of
//! cells that it has yet to read, and its class. Lines that end alike share a path, and so merge.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::choice::Choice;
use crate::game::features::Counting;
use crate::game::grid::{self, Window};
use crate::game::pays::ByCount;
use crate::game::reels::Reels;
use crate::game::steps::{SETTLED, Steps};
use crate::game::{Game, Symbol};

/// What a walk tells apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// The line pay and every feature's count. Not for games with patterns.
    Pays,
    /// Only whether anything pays or starts.
    Hit,
    /// Only whether a line pays this many line bets.
    LinePay(u64),
}

/// Where an edge leads once a yes-or-no goal is met: past every state.
const MET: u32 = u32::MAX;

/// The next state, and the line bets that become sure on the way.
pub type Edge = (u32, u64);

/// The most states that a walk keeps at once. It bounds memory, as the budget bounds time.
const MAX_STATES: usize = 400_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Reads {
    Line,
    /// The class is 0 before the first cell, and then one more than the symbol.
    Pattern,
    /// A run of this symbol, which sets this bit of the header.
    Run(Symbol, u8),
}

/// A cell to read, and the path after it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Path {
    reads: Reads,
    reel: u8,
    row: u8,
    next: Option<u32>,
}

/// A symbol that is counted in one byte of the header.
struct Counter {
    symbol: Symbol,
    from_left: bool,
    least: u8,
    /// No higher count wins more.
    cap: u8,
    /// By reel: the most that the reels after it can add.
    later: Vec<u32>,
}

/// Header bytes after the counters': the progressives won, and whether the reel was drawn whole.
const RUNS: usize = 6;
const DRAWN: usize = 7;

pub struct Walk<'a> {
    game: &'a Game,
    bet: u64,
    goal: Goal,
    rows: usize,
    steps: Steps,
    paths: Vec<Path>,
    counters: Vec<Counter>,
    states: Vec<Rc<[u64]>>,
    /// The work still allowed, in items read.
    budget: usize,
}

fn item(path: u32, class: u32) -> u64 {
    u64::from(path) << 32 | u64::from(class)
}

impl<'a> Walk<'a> {
    pub fn new(game: &'a Game, reels: &Reels, bet: u64, goal: Goal, budget: usize) -> Self {
        let steps = Steps::new(&game.pays.automaton, |pay| match goal {
            Goal::Pays => pay,
            Goal::Hit => pay.min(1),
            Goal::LinePay(wanted) => (pay == wanted).into(),
        });
        let (paths, counters, states) = (Vec::new(), Vec::new(), Vec::new());
        let mut walk = Self { game, bet, goal, rows: reels.rows, steps, paths, counters, states, budget };
        let mut known = FxHashMap::default();
        let mut state = vec![0];
        let mut open = |walk: &mut Self, reads, cells, class| {
            let path = grid::cells(cells).into_iter().rev().fold(None, |next, cell| {
                let path = Path { reads, reel: cell.0, row: cell.1, next };
                Some(*known.entry(path).or_insert_with(|| {
                    walk.paths.push(path);
                    walk.paths.len() as u32 - 1
                }))
            });
            state.extend(path.map(|path| item(path, class)));
        };
        let start = walk.steps.start.class;
        game.lines()
            .iter()
            .for_each(|line| open(&mut walk, Reads::Line, grid::line_cells(line, line.len()), start));
        if !matches!(goal, Goal::LinePay(_)) {
            // A pattern that holds a smaller one cannot be the only hit.
            let sets = || game.patterns().iter().map(|pattern| pattern.set);
            let smallest = sets().filter(|&set| !sets().any(|other| other != set && other & !set == 0));
            smallest.for_each(|set| open(&mut walk, Reads::Pattern, set, 0));
            for (bit, trigger) in (0..).zip(game.triggers(bet).filter(|t| t.counting == Counting::OnLine)) {
                let runs = game.lines().iter().map(|line| grid::line_cells(line, trigger.least() as usize));
                runs.for_each(|cells| open(&mut walk, Reads::Run(trigger.symbol, bit), cells, 0));
            }
            let counted = game.triggers(bet).filter(|trigger| trigger.counting != Counting::OnLine);
            counted.for_each(|t| walk.count(reels, t.symbol, t.counting == Counting::FromLeft, &t.awards));
            game.pays
                .scatter
                .iter()
                .for_each(|scatter| walk.count(reels, scatter.symbol, false, &scatter.pays));
        }
        walk.states.push(state.into());
        walk
    }

    fn count(&mut self, reels: &Reels, symbol: Symbol, from_left: bool, awards: &ByCount) {
        let most: Vec<u32> = (0..self.game.reels()).map(|reel| reels.most(reel, u8::MAX, symbol)).collect();
        self.counters.push(Counter {
            symbol,
            from_left,
            least: awards.least().map_or(u8::MAX, |least| least as u8),
            cap: awards.0.last().map_or(0, |award| award.0 as u8),
            later: (1..=most.len()).map(|reel| most[reel..].iter().sum()).collect(),
        });
    }

    /// The line bets that every board pays.
    pub fn sure_pay(&self) -> u64 {
        self.steps.start.pay * self.game.lines().len() as u64
    }

    /// Moves every state over one choice, and gives `each` that state's edge for each option.
    /// `None` if that would pass the budget, or if `each` gives up.
    pub fn advance(&mut self, choice: &Choice, mut each: impl FnMut(&[Edge]) -> Option<()>) -> Option<usize> {
        let items: usize = self.states.iter().map(|state| state.len() + 8).sum();
        self.budget = self.budget.checked_sub(items * choice.options.len())?;
        let counted = |window: Window| {
            let count = |counter: &Counter| {
                choice.rows.clone().filter(|&row| window[row] == counter.symbol.0).count()
            };
            self.counters.iter().map(|counter| count(counter) as u8).collect::<Vec<u8>>()
        };
        let options: Vec<_> = choice.options.iter().map(|option| option.map(|w| (w, counted(w)))).collect();
        let mut known: FxHashMap<Rc<[u64]>, u32> = FxHashMap::default();
        let (mut states, mut edges, mut next) = (Vec::new(), Vec::new(), Vec::new());
        for state in &self.states {
            edges.clear();
            for option in &options {
                next.clear();
                let pay = match option {
                    Some((window, shown)) => self.step(state, choice, window, shown, &mut next),
                    None => {
                        next.extend_from_slice(state);
                        Some(0)
                    }
                };
                edges.push(match (pay, known.get(&next[..])) {
                    (None, _) => (MET, 0),
                    (Some(pay), Some(&to)) => (to, pay),
                    (Some(pay), None) => {
                        let (state, to): (Rc<[u64]>, _) = (next[..].into(), states.len() as u32);
                        known.insert(state.clone(), to);
                        states.push(state);
                        (to, pay)
                    }
                });
            }
            each(&edges).filter(|()| states.len() <= MAX_STATES)?;
        }
        self.states = states;
        Some(self.states.len())
    }

    /// Writes the next state and returns the pay banked, or `None` where a yes-or-no goal is met.
    #[inline]
    fn step(
        &self,
        state: &[u64],
        choice: &Choice,
        window: &Window,
        shown: &[u8],
        next: &mut Vec<u64>,
    ) -> Option<u64> {
        let mut header = self.counted(state[0].to_le_bytes(), choice, shown)?;
        let (table, symbols) = (&self.steps.reels[choice.reel].table, self.game.symbols().len());
        let mut pay = 0;
        next.push(0);
        'items: for &open in &state[1..] {
            let (mut at, mut class) = ((open >> 32) as u32, open as u32);
            loop {
                let path = &self.paths[at as usize];
                if usize::from(path.reel) != choice.reel || usize::from(path.row) >= choice.rows.end {
                    break;
                }
                let symbol = window[usize::from(path.row)];
                let alive = match path.reads {
                    Reads::Line => {
                        let step = table[class as usize * symbols + usize::from(symbol)];
                        (class, pay) = (step.class, pay + step.pay);
                        class != SETTLED
                    }
                    Reads::Pattern if class == 0 => {
                        class = u32::from(symbol) + 1;
                        self.game.pays.patterns.values.iter().any(|value| value.0.0 == symbol)
                    }
                    Reads::Pattern => class == u32::from(symbol) + 1,
                    Reads::Run(wanted, _) => wanted.0 == symbol,
                };
                match (alive, path.next, path.reads) {
                    (true, Some(rest), _) => {
                        at = rest;
                        continue;
                    }
                    (true, None, Reads::Run(_, bit)) if self.goal == Goal::Pays => header[RUNS] |= 1 << bit,
                    (true, None, _) => return None,
                    (false, ..) => {}
                }
                continue 'items;
            }
            next.push(item(at, class));
        }
        next[1..].sort_unstable();
        if self.goal != Goal::Pays {
            // The header is still 0, which an item can be too.
            next[0] = u64::MAX;
            next.dedup();
        }
        next[0] = u64::from_le_bytes(header);
        (self.goal == Goal::Pays || pay == 0).then_some(pay)
    }

    #[inline]
    fn counted(&self, mut header: [u8; 8], choice: &Choice, shown: &[u8]) -> Option<[u8; 8]> {
        // Faces that follow a predefined window were never drawn.
        let drawn = header[DRAWN] == 1;
        let last = choice.rows.end == self.rows && !choice.option_of.is_empty();
        header[DRAWN] = (!last && (drawn || choice.option_of.is_empty())).into();
        for ((count, counter), &shown) in header.iter_mut().zip(&self.counters).zip(shown) {
            let added = if counter.from_left {
                (shown > 0 && usize::from(*count) == choice.reel).into()
            } else {
                shown
            };
            *count = counter.cap.min(*count + if drawn { 0 } else { added });
            if *count >= counter.least && self.goal == Goal::Hit {
                return None;
            }
            let ended = counter.from_left && usize::from(*count) <= choice.reel;
            let reach = u32::from(*count) + if ended { 0 } else { counter.later[choice.reel] };
            if last && reach < counter.least.into() {
                *count = 0;
            }
        }
        Some(header)
    }

    /// After the last choice, for each state: the scatter's credits, and each live trigger's award.
    pub fn endings(&self) -> Vec<(u64, Vec<u64>)> {
        let ending = |state: &Rc<[u64]>| {
            let header = state[0].to_le_bytes();
            let mut counts = header.into_iter().map(u32::from);
            let mut runs = (0..8).map(|bit| u64::from(header[RUNS] >> bit & 1));
            let awards = self.game.triggers(self.bet).filter_map(|trigger| match trigger.counting {
                Counting::OnLine => runs.next(),
                _ => counts.next().map(|count| trigger.awards.get(count)),
            });
            let awards = awards.collect();
            let scatter =
                self.game.pays.scatter.iter().zip(counts).map(|(scatter, count)| scatter.pays.get(count));
            (scatter.sum::<u64>() * self.bet, awards)
        };
        self.states.iter().map(ending).collect()
    }
}
