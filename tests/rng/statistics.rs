//! Chi-square, runs and correlation. Each statistic is a standard normal score.

use rand_core::Rng;
use reelhouse::game::{Game, stock};
use reelhouse::rng::Generator;

const GAMES: usize = 100_000;
/// 99% confidence, two-sided, shared among up to 100 scores.
const LIMIT: f64 = 3.89;

/// A generator that is cycled and reseeded between draws, as in a cabinet.
fn games<T>(mut draw: impl FnMut(&mut Generator) -> T) -> Vec<T> {
    let mut generator = Generator::from_seed([42; 32]);
    let play = |game: usize| {
        (0..game % 3).for_each(|_| generator.cycle());
        if game.is_multiple_of(10) {
            generator.reseed(&[0; 32]);
        }
        draw(&mut generator)
    };
    (0..GAMES).map(play).collect()
}

/// How far from uniform over `0..range`, by Wilson and Hilferty's cube root.
fn chi_square(values: &[usize], range: usize) -> f64 {
    let mut counts = vec![0.0; range];
    values.iter().for_each(|&value| counts[value] += 1.0);
    let expected = values.len() as f64 / range as f64;
    let sum: f64 = counts.iter().map(|count| (count - expected).powi(2) / expected).sum();
    let freedom = range as f64 - 1.0;
    let variance = 2.0 / (9.0 * freedom);
    ((sum / freedom).cbrt() - 1.0 + variance) / variance.sqrt()
}

/// Wald and Wolfowitz's runs above and below the middle.
fn runs(values: &[usize], range: usize) -> f64 {
    let high: Vec<_> = values.iter().map(|&value| value >= range / 2).collect();
    let runs = high.chunk_by(|a, b| a == b).count() as f64;
    let (all, above) = (high.len() as f64, high.iter().filter(|&&high| high).count() as f64);
    let mean = 2.0 * above * (all - above) / all + 1.0;
    (runs - mean) / ((mean - 1.0) * (mean - 2.0) / (all - 1.0)).sqrt()
}

fn correlation(first: &[usize], second: &[usize]) -> f64 {
    let centred = |values: &[usize]| {
        let mean = values.iter().sum::<usize>() as f64 / values.len() as f64;
        values.iter().map(|&value| value as f64 - mean).collect::<Vec<_>>()
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let (a, b) = (centred(first), centred(second));
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b) / a.len() as f64).sqrt()
}

/// The tests that fail, for games that each draw one value from each of `ranges`.
fn failures(games: &[Vec<usize>], ranges: &[usize]) -> Vec<String> {
    let reels: Vec<Vec<_>> =
        (0..ranges.len()).map(|reel| games.iter().map(|game| game[reel]).collect()).collect();
    let mut scores = Vec::new();
    for (reel, (values, &range)) in reels.iter().zip(ranges).enumerate() {
        scores.push((format!("chi-square {reel}"), chi_square(values, range)));
        scores.push((format!("runs {reel}"), runs(values, range)));
        scores.push((format!("serial {reel}"), correlation(&values[1..], &values[..values.len() - 1])));
        for (other, others) in reels.iter().enumerate().take(reel) {
            scores.push((format!("correlation {other} {reel}"), correlation(others, values)));
        }
    }
    scores
        .into_iter()
        .filter(|(_, score)| score.is_nan() || score.abs() > LIMIT)
        .map(|(name, _)| name)
        .collect()
}

fn bytes(generator: &mut Generator) -> Vec<usize> {
    generator.next_u32().to_le_bytes().map(usize::from).into()
}

#[test]
fn raw_bytes_pass() {
    assert_eq!(failures(&games(bytes), &[256; 4]), [""; 0]);
}

#[test]
fn the_stops_of_real_rounds_pass_and_each_comes_up_at_any_bet() {
    let game = Game::parse(&stock("midnight-gold").unwrap()).unwrap();
    let ranges: Vec<_> = (0..game.reels()).map(|reel| game.strip(reel, false).len()).collect();
    for bet in [game.bets()[0], game.top_bet()] {
        let stops: Vec<Vec<_>> =
            games(|generator| game.draw(bet, generator).spin.stops.into_iter().map(usize::from).collect());
        assert_eq!(failures(&stops, &ranges), [""; 0], "bet {bet}");
        for (reel, &range) in ranges.iter().enumerate() {
            assert!((0..range).all(|stop| stops.iter().any(|stops| stops[reel] == stop)), "reel {reel}");
        }
    }
}

#[test]
fn the_tests_catch_modulo_bias_linked_reels_and_memory() {
    let mut games = games(bytes);
    for at in 0..GAMES {
        games[at][0] %= 60;
        if at % 20 == 1 {
            games[at][2] = games[at][1];
            games[at][3] = games[at - 1][3];
        }
    }
    assert_eq!(
        failures(&games, &[60, 256, 256, 256]),
        ["chi-square 0", "correlation 1 2", "runs 3", "serial 3"]
    );
}
