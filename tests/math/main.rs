//! The game rules and the maths tools.

use rand_core::SeedableRng;
use reelhouse::game::{Force, Game, STOCK_IDS};
use strum::IntoEnumIterator;

#[test]
fn stock_games_play() {
    for id in STOCK_IDS.into_iter().chain(["config/examples/staged.toml"]) {
        let game = Game::parse(&reelhouse::math::load(id).unwrap()).unwrap();
        let mut rng = rand_chacha::ChaCha20Rng::seed_from_u64(1);
        let bet = game.bets()[0];
        for force in Force::iter().filter(|&force| game.can_force(force)) {
            assert!(!game.draw_forced(bet, force, &mut rng).unwrap().features.is_empty());
        }
        for _ in 0..1000 {
            assert_eq!(game.suspense(&game.draw(bet, &mut rng).spin, bet, false).len(), game.reels());
        }
        assert!(game.rest_spin().wins.is_empty() && !game.help(bet).rules.is_empty());
    }
}
