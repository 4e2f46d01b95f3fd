//! The cabinet's draw, the analyser, the simulator and the slow evaluator, held together on random games.

use reelhouse::game::{Feature, FreeGames, FreeKind, Game, Round, Spin};
use reelhouse::input_file::Source;
use reelhouse::math::{self, Figures};

use crate::oracle::{Board, Oracle, number};
use crate::random_game::random_game;
use crate::{STAGED, assert_near, load, parse, rng};

/// Each game that is valid, which is all but those whose free games never end.
fn games(seeds: std::ops::Range<u64>) -> impl Iterator<Item = (Game, Oracle)> {
    seeds.map(random_game).filter_map(|text| match Game::parse(&Source::new("random", &text)) {
        Ok(game) => {
            println!("{text}");
            Some((game, Oracle::new(&text)))
        }
        Err(error) => {
            assert!(error.cause.starts_with("the free games"), "{error}\n{text}");
            None
        }
    })
}

fn named(game: &Game, spin: &Spin) -> Board {
    spin.board
        .iter()
        .map(|reel| reel.iter().map(|&symbol| game.symbol_name(symbol).to_owned()).collect())
        .collect()
}

/// With the first places chosen, and progressives at their seeds.
fn total(game: &Game, round: &Round) -> u64 {
    let worth = |feature: &Feature| match feature {
        Feature::Jackpot(won) => {
            game.progressives()[usize::from(won.level)].seed * round.bet / game.top_bet()
        }
        _ => feature.credits(&[0, 1, 2, 3, 4][..feature.choices().0]),
    };
    round.spin.credits() + round.features.iter().map(worth).sum::<u64>()
}

fn check_free_games(game: &Game, oracle: &Oracle, free: &FreeGames, bet: u64) {
    let table = match free.kind {
        FreeKind::Plain => "free_games",
        FreeKind::Revealed => "scattered_spins",
        FreeKind::LockedWilds => "locking_wilds",
    };
    let stay =
        if free.kind == FreeKind::LockedWilds { number(oracle.get(table, "stay"), 999) as usize } else { 0 };
    let retrigger = oracle.get(table, "retrigger").is_some_and(|flag| flag.as_bool().unwrap());
    for (index, played) in free.games.iter().enumerate() {
        let mut board = named(game, &played.spin);
        let mut locked = Vec::new();
        for earlier in &free.games[index.saturating_sub(stay)..index] {
            for (reel, symbols) in earlier.spin.board.iter().enumerate() {
                let wilds = symbols.iter().enumerate().filter(|&(_, &symbol)| Some(symbol) == game.wild());
                locked.extend(wilds.map(|(row, _)| (reel, row)));
            }
        }
        locked.sort_unstable();
        locked.dedup();
        let shown = free.games[..index].last().into_iter().flat_map(|before| &before.locks);
        assert_eq!(shown.map(|lock| (lock.cell.0.into(), lock.cell.1.into())).collect::<Vec<_>>(), locked);
        locked.into_iter().for_each(|(reel, row)| board[reel][row] = oracle.symbol("wild").to_owned());
        assert_eq!(
            played.spin.credits(),
            oracle.credits(&board, bet) * number(oracle.get(table, "multiplier"), 1)
        );
        assert_eq!(u64::from(played.added), if retrigger { oracle.free_games(&board) } else { 0 });
    }
    let added: u32 = free.games.iter().map(|played| played.added).sum();
    assert_eq!(free.games.len() as u32, free.offers.iter().max().unwrap() + added);
}

#[test]
fn drawn_rounds_pay_what_the_slow_evaluator_says() {
    let stock = ["midnight-gold", "777", "clover", STAGED]
        .map(|id| (load(id), Oracle::new(&math::load(id).unwrap().text), 1500));
    for (game, oracle, rounds) in games(0..200).map(|(game, oracle)| (game, oracle, 40)).chain(stock) {
        let mut rng = rng(1);
        for &bet in game.bets().iter().cycle().take(rounds) {
            let round = game.draw(bet, &mut rng);
            let board = named(&game, &round.spin);
            assert_eq!(round.spin.credits(), oracle.credits(&board, bet), "{board:?}");
            let from_board =
                round.features.iter().take_while(|feature| !matches!(feature, Feature::Wheel(_)));
            assert_eq!(from_board.count(), oracle.features(&board, bet == game.top_bet()), "{board:?}");
            for feature in &round.features {
                if let Feature::FreeGames(free) = feature {
                    check_free_games(&game, &oracle, free, bet);
                }
            }
        }
    }
}

#[test]
fn the_exact_hit_frequency_is_that_of_listing_every_board() {
    for (game, oracle) in games(200..320) {
        let (boards, wheel) =
            (oracle.boards(game.reels()), oracle.get("wheel", "one_in").map_or(0.0, |_| 1.0 / 7.0));
        for &bet in game.bets() {
            let hits = |board| oracle.credits(board, bet) > 0 || oracle.features(board, bet == 36) > 0;
            let listed: f64 = boards.iter().filter(|(board, _)| hits(board)).map(|board| board.1).sum();
            assert_near(math::hit_frequency(&game, bet).unwrap(), listed + (1.0 - listed) * wheel, 1e-11);
        }
    }
}

/// The games whose every figure is exact, and so quick to analyse.
fn is_exact(oracle: &Oracle) -> bool {
    oracle.0.get("locking_wilds").is_none() && oracle.0.get("patterns").is_none()
}

#[test]
fn exact_figures_are_those_of_listing_every_board() {
    let mut featureless = 0;
    for (game, oracle) in games(400..520).filter(|(_, oracle)| is_exact(oracle)) {
        let analysis = math::analyze(&game);
        let boards = oracle.boards(game.reels());
        let wins: Vec<_> =
            boards.iter().map(|(board, p)| (oracle.credits(board, 12) as f64 / 12.0, p)).collect();
        let mean = |of: &dyn Fn(f64) -> f64| wins.iter().map(|&(win, chance)| chance * of(win)).sum::<f64>();
        let (figures, rtp) = (&analysis.figures, mean(&|win| win));
        assert_near(analysis.symbols.iter().map(|share| share.rtp).sum(), rtp, 1e-9);
        let features = analysis.features.iter().filter(|share| !share.top_bet_only);
        assert_near(figures.rtp, rtp + features.map(|share| share.rtp).sum::<f64>(), 1e-9);
        if analysis.features.is_empty() {
            featureless += 1;
            assert_near(figures.std_dev.powi(2), mean(&|win| (win - rtp).powi(2)), 1e-8);
            assert_near(figures.above_stake, mean(&|win| f64::from(win > 1.0)), 1e-11);
        }
    }
    assert!(featureless >= 5);
}

/// Within 2.5 margins, which is about five standard errors.
fn assert_consistent(exact: &Figures, sample: &Figures) {
    let close = |exact, found, margin: Option<f64>| assert_near(found, exact, 2.5 * margin.unwrap() + 1e-6);
    close(exact.hit_frequency, sample.hit_frequency, sample.margins.hit_frequency);
    close(exact.std_dev, sample.std_dev, sample.margins.std_dev);
    close(exact.above_stake, sample.above_stake, sample.margins.above_stake);
    exact
        .distribution
        .iter()
        .zip(&sample.distribution)
        .for_each(|(a, b)| close(a.chance, b.chance, b.margin));
}

#[test]
fn simulation_agrees_with_the_exact_figures() {
    for (game, oracle) in games(600..670) {
        for (&bet, rtp) in game.bets().iter().zip(math::returns(&game)) {
            let sample = math::simulate(&game, bet, 10_000, 7, |_| {}).figures;
            assert_near(sample.rtp, rtp, 2.5 * sample.margins.rtp.unwrap() + 1e-9);
            if bet == 12 && is_exact(&oracle) {
                assert_consistent(&math::analyze(&game).figures, &sample);
            }
        }
    }
}

#[test]
fn the_simulator_plays_the_very_rounds_that_the_cabinet_draws() {
    // On plain strips it draws a batch of spins before their features, which reorders the random numbers.
    let in_order = |(game, oracle): &(Game, Oracle)| {
        game.feature_kinds().is_empty()
            || ["faces", "stages", "patterns"].iter().any(|key| oracle.0.get(key).is_some())
    };
    for (game, _) in games(700..820).filter(in_order) {
        let mut rng = rng(5);
        let rounds: Vec<Round> = (0..1000).map(|_| game.draw(36, &mut rng)).collect();
        let credits: u64 = rounds.iter().map(|round| total(&game, round)).sum();
        let hits =
            rounds.iter().filter(|round| round.spin.credits() > 0 || !round.features.is_empty()).count();
        let sample = math::simulate(&game, 36, 1000, 5, |_| {}).figures;
        assert_near(sample.rtp, credits as f64 / 36_000.0, 1e-9);
        assert_near(sample.hit_frequency, hits as f64 / 1000.0, 1e-12);
    }
}

#[test]
fn retriggers_follow_the_branching_formulas() {
    // Half of all spins pay one bet and give one more game, so a round's win is geometric.
    let figures = math::analyze(&parse(
        "name = 'x'\nrows = 1\nreels = [['S', '-']]\n[scatter]\nsymbol = 'S'\npays = { 1 = 1 }\n\
         [free_games]\ntrigger = { 1 = 1 }\nretrigger = true",
    ))
    .figures;
    assert_near(figures.rtp, 1.0, 1e-12);
    assert_near(figures.std_dev, 2_f64.sqrt(), 1e-10);
    assert_near(figures.above_stake, 0.25, 1e-9);
    assert_near(figures.distribution[4].chance, 0.5_f64.powi(6) - 0.5_f64.powi(11), 1e-9);
}
