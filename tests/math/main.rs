//! The game rules and the maths tools.

mod agreement;
mod cases;
mod commands;
mod features;
mod files;
mod fuzz;
mod oracle;
mod paid;
mod random_game;
mod stock;
mod suspense;
mod tuning;

use rand_chacha::ChaCha20Rng;
use rand_core::SeedableRng;
use reelhouse::game::{Game, Spin, Symbol};
use reelhouse::input_file::Source;
use reelhouse::math;

const STAGED: &str = "config/examples/staged.toml";

fn parse(text: &str) -> Game {
    Game::parse(&Source::new("test.toml", text)).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn load(name: &str) -> Game {
    Game::parse(&math::load(name).unwrap()).unwrap()
}

fn rng(seed: u64) -> ChaCha20Rng {
    ChaCha20Rng::seed_from_u64(seed)
}

/// A board written reel by reel, as in "A,K,Q J,WILD,10".
fn spin_of(game: &Game, board: &str) -> Spin {
    let symbol = |name: &str| {
        Symbol(game.symbols().iter().position(|known| *known == name.replace('_', " ")).unwrap() as u8)
    };
    let board = board.split(' ').map(|reel| reel.split(',').map(symbol).collect()).collect();
    Spin { stops: Vec::new(), board, wins: Vec::new() }
}

#[track_caller]
fn assert_near(found: f64, expected: f64, within: f64) {
    assert!((found - expected).abs() <= within, "{found} is not within {within} of {expected}");
}
