//! Reels slow down only when those already stopped leave something possible.

use reelhouse::game::{Cell, Game, STOCK_IDS};

use crate::{STAGED, load, rng, spin_of};

/// A letter a reel: `-` normal, `m` a slow miss, `H` a slow hit.
fn styles(game: &Game, bet: u64, board: &str) -> String {
    let reels = game.suspense(&spin_of(game, board), bet, false);
    reels.iter().map(|reel| ['-', 'm', 'H'][usize::from(reel.slow) + usize::from(reel.hit)]).collect()
}

#[test]
fn slowing_ignores_the_reel_itself_and_those_after_it() {
    for game in STOCK_IDS.into_iter().chain([STAGED]).map(load) {
        let (mut rng, bet) = (rng(1), game.top_bet());
        for reel in (0..game.reels()).cycle().take(3000) {
            let (spin, mut other) = (game.draw(bet, &mut rng).spin, game.draw(bet, &mut rng).spin);
            other.board[..reel].clone_from_slice(&spin.board[..reel]);
            assert_eq!(
                game.suspense(&spin, bet, false)[reel].slow,
                game.suspense(&other, bet, false)[reel].slow
            );
        }
    }
}

#[test]
fn a_reel_slows_when_one_more_symbol_would_do() {
    let game = load("midnight-gold");
    assert_eq!(styles(&game, 20, "BONUS,A,K Q,J,BONUS A,K,Q J,BONUS,10 A,K,Q"), "--mH-");
    assert_eq!(styles(&game, 20, "FREE_SPINS,A,K Q,J,FREE_SPINS A,K,Q J,FREE_SPINS,10 A,K,Q"), "--m--");
    assert_eq!(styles(&game, 20, "JACKPOT,A,K JACKPOT,J,Q JACKPOT,K,Q JACKPOT,J,10 A,K,JACKPOT"), "----m");
    let stars = "STAR,A,K Q,J,10 STAR,K,Q J,A,10 A,K,STAR";
    assert_eq!((styles(&game, 20, stars), styles(&game, 200, stars)), ("-----".into(), "---mH".into()));
    assert_eq!(styles(&load("777"), 10, "bell,crown,BAR lemon,crown,bell BAR,crown,bell"), "--H");
    assert_eq!(styles(&load("777"), 10, "bell,seven,BAR lemon,seven,bell BAR,seven,bell"), "---");
    assert_eq!(styles(&load("clover"), 15, &("bell,bell,bell ".repeat(4) + "bell,lemon,bell")), "----m");
}

#[test]
fn a_symbol_that_comes_too_late_is_not_special() {
    let game = load("midnight-gold");
    let special = |board, free| -> Vec<Cell> {
        game.suspense(&spin_of(&game, board), 20, free).into_iter().flat_map(|reel| reel.special).collect()
    };
    assert_eq!(special("A,K,Q Q,FREE_SPINS,10 A,K,Q BONUS,J,10 A,K,JACKPOT", false), []);
    assert_eq!(special("A,K,Q Q,J,10 A,BONUS,Q BONUS,J,10 A,K,Q", false), [Cell(2, 1), Cell(3, 0)]);
    assert_eq!(special("A,K,Q Q,J,10 A,BONUS,Q BONUS,J,10 A,K,Q", true), []);
}
