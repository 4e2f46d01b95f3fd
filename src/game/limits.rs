//! The most that a game file may hold. Past any of these it is refused.

pub const REELS: usize = 8;
pub const ROWS: usize = 8;
pub const LINES: usize = 256;
/// On one strip.
pub const STOPS: usize = 4096;
pub const SYMBOLS: usize = 64;
pub const WEIGHT: u64 = 1_000_000;
pub const BETS: usize = 64;
/// In credits.
pub const BET: u64 = 100_000_000;
pub const MULTIPLIER: u64 = 1000;
/// What one pay may come to in credits, at the top bet and with every multiplier. It keeps the
/// longest round's total inside 64 bits.
pub const PAY: u64 = 1_000_000_000_000;
pub const COMBOS: usize = 128;
/// The states of the automaton that reads a line. Only many overlapping combos come near it.
pub const LINE_STATES: usize = 100_000;
/// The exact return of a pattern game visits every subset of the board.
pub const PATTERN_CELLS: usize = 20;
/// Counting each place that a shape can take.
pub const PATTERNS: usize = 256;
/// Predefined outcomes, and predefined reels.
pub const PRESETS: usize = 256;
/// Free games from one trigger.
pub const AWARDED_GAMES: u64 = 250;
/// Free games in one feature, retriggers included. A game that could come near it is refused.
pub const FREE_GAMES: u32 = 50_000;
/// Vault boxes, and wheel segments.
pub const PRIZES: usize = 32;
pub const PROGRESSIVES: usize = 8;
/// The sets of lines that the odds of a progressive may have to tell apart.
pub const LINE_SETS: usize = 200_000;
/// Characters in any name.
pub const NAME: usize = 64;
