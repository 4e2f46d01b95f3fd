//! The figures that the shipped games were designed to.

use reelhouse::game::{FeatureKind, STOCK_IDS};
use reelhouse::math;

use crate::oracle::Oracle;
use crate::{STAGED, assert_near, load};

#[test]
fn sevens_returns_7202_in_8000() {
    let oracle = Oracle::new(&math::load("777").unwrap().text);
    let wins: Vec<u64> = oracle.boards(3).iter().map(|(board, _)| oracle.credits(board, 1)).collect();
    assert_eq!(
        (wins.len(), wins.iter().sum::<u64>(), wins.iter().filter(|&&win| win > 0).count()),
        (8000, 7202, 3452)
    );
    let analysis = math::analyze(&load("777"));
    analysis.bets.iter().for_each(|at| assert_near(at.rtp, 7202.0 / 8000.0, 1e-14));
    assert_near(analysis.figures.hit_frequency, 3452.0 / 8000.0, 1e-14);
    assert_near(analysis.top_prize.unwrap().chance, 1.0 / 8000.0, 1e-16);
}

#[test]
fn clover_returns_92_4907_percent() {
    let game = load("clover");
    math::returns(&game).into_iter().for_each(|rtp| assert_near(rtp, 0.924907, 5e-7));
    assert_eq!(game.patterns().len(), 35);
}

#[test]
fn midnight_gold_meets_its_aims() {
    let game = load("midnight-gold");
    let odds = math::odds(&game);
    odds[..4].iter().for_each(|at| assert_near(at.rtp, 0.94, 0.0005));
    assert!(odds[4].rtp > 0.94 && odds[4].rtp < 0.96);
    assert_near(1.0 / odds[0].hit_frequency, 3.0, 0.25);
    let mut rng = crate::rng(3);
    let featured = (0..60_000).filter(|_| !game.draw(20, &mut rng).features.is_empty()).count();
    assert!((850..1150).contains(&featured), "{featured}");
    use FeatureKind::*;
    assert_eq!(game.feature_kinds(), [Vault, ScatteredSpins, LockedWilds, Wheel, Jackpot]);
}

#[test]
fn only_the_staged_example_has_a_near_miss() {
    for game in STOCK_IDS.map(load) {
        assert!(!game.has_near_miss() && game.help(game.top_bet()).near_miss.is_none());
    }
    let staged = load(STAGED);
    assert!(staged.help(10).near_miss.unwrap().contains("1 spin in 145"));
    assert!((0.85..1.0).contains(&math::returns(&staged)[0]));
}

#[test]
fn the_board_at_rest_wins_nothing() {
    for id in STOCK_IDS {
        let (game, oracle) = (load(id), Oracle::new(&math::load(id).unwrap().text));
        let name = |reel: &Vec<_>| reel.iter().map(|&symbol| game.symbol_name(symbol).to_owned()).collect();
        let board = game.rest_spin().board.iter().map(name).collect();
        assert_eq!((oracle.credits(&board, game.top_bet()), oracle.features(&board, true)), (0, 0));
    }
}

#[test]
fn help_gives_credits_at_the_current_bet() {
    let game = load("midnight-gold");
    let help = game.help(40);
    let aces = help.pays.iter().find(|row| game.symbol_name(row.symbol) == "A").unwrap();
    assert_eq!(aces.pays, [(5, 1000), (4, 200), (3, 100)]);
    assert_eq!(help.features[0].sentences[0], "3, 4 or 5 BONUS anywhere give 3, 4 or 5 picks of 12 boxes.");
    assert_eq!(load("clover").help(15).pattern_values[0].1, 70);
    assert_eq!(load("777").help(50).pairs[0].1, 100);
}
