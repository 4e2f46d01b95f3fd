//! The twelve kinds of contract, and who offers which on a given day.

use jiff::civil::{Date, date};

use crate::game::{FeatureKind, Game};
use crate::ledger::{Contract, ContractTerms, Money, Task};

struct Kind {
    task: Task,
    /// Which of the games that allow the task, counting from the day's first. `None` is any game.
    game: Option<usize>,
    goal: u32,
    /// In credits.
    reward: u64,
}

const fn kind(task: Task, game: Option<usize>, goal: u32, reward: u64) -> Kind {
    Kind { task, game, goal, reward }
}

const KINDS: [Kind; 12] = [
    kind(Task::Play, Some(0), 10, 150),
    kind(Task::Win, Some(1), 4, 300),
    kind(Task::Feature, Some(0), 1, 600),
    kind(Task::Play, Some(2), 20, 250),
    kind(Task::Patterns, Some(0), 8, 300),
    kind(Task::Win, None, 10, 450),
    kind(Task::Play, Some(1), 15, 200),
    kind(Task::Win, Some(0), 3, 250),
    kind(Task::FreeGames, Some(0), 1, 700),
    kind(Task::Play, None, 40, 400),
    kind(Task::LargePatterns, Some(0), 1, 500),
    kind(Task::Win, Some(2), 5, 350),
];

/// A task that no game here allows becomes a round played for each this many credits of reward.
const CREDITS_A_ROUND: u64 = 10;

fn allows(game: &Game, task: Task) -> bool {
    use FeatureKind::{FreeGames, Jackpot, LockedWilds, ScatteredSpins};
    let has = |wanted: fn(&FeatureKind) -> bool| game.feature_kinds().iter().any(wanted);
    match task {
        Task::Play | Task::Win => true,
        // A jackpot alone is too rare for a day's task.
        Task::Feature => has(|kind| *kind != Jackpot),
        Task::FreeGames => has(|kind| matches!(kind, FreeGames | ScatteredSpins | LockedWilds)),
        Task::Patterns => !game.patterns().is_empty(),
        Task::LargePatterns => game.patterns().iter().any(|it| it.cells.len() == Task::LARGE_PATTERN),
    }
}

/// What a visitor offers on a day. `games` are the cabinet's, with their ids.
pub fn offer(visitor: usize, day: Date, games: &[(&str, &Game)], denomination: Money) -> Contract {
    let days = (day.duration_since(date(1970, 1, 1)).as_hours() / 24).unsigned_abs() as usize;
    let Kind { task, game, goal, reward: credits } = KINDS[(visitor + days) % KINDS.len()];
    let able: Vec<&str> = games.iter().filter(|(_, game)| allows(game, task)).map(|(id, _)| *id).collect();
    let reward = worth(credits, denomination);
    if able.is_empty() {
        return Contract::new(Task::Play, None, (credits / CREDITS_A_ROUND) as u32, reward);
    }
    Contract::new(task, game.map(|nth| able[(nth + days) % able.len()].into()), goal, reward)
}

/// The most that a day's rewards can come to while contracts are on.
pub fn greatest_daily_cost(terms: ContractTerms, denomination: Money) -> Money {
    let all = worth(KINDS.iter().map(|kind| kind.reward).sum(), denomination);
    terms.daily_cap.map_or(all, |cap| cap.min(all))
}

fn worth(credits: u64, denomination: Money) -> Money {
    Money(denomination.0.saturating_mul(credits))
}
