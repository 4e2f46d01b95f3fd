//! Game files as people get them wrong, and at the limits.

use reelhouse::game::Game;
use reelhouse::input_file::Source;
use reelhouse::math;
use reelhouse::runtime::config::Config;

use crate::{assert_near, parse};

const GOOD: &str = "name = 'x'
rows = 2
bets = [2, 4]
reels = [['A', 'S', 'B', 'B'], ['A', 'S', 'B', 'B'], ['A', 'S', 'B', 'B']]
weights = [[1, 1, 1, 1], [2, 2, 2, 2], [1, 1, 1, 1]]
lines = [[0, 0, 0], [1, 1, 1]]
[pays]
A = { 3 = 10 }
[scatter]
symbol = 'S'
[free_games]
trigger = { 3 = 4 }
retrigger = true
";

#[test]
fn an_error_points_at_the_value() {
    // `^` marks where the error must point.
    for (good, bad, cause) in [
        ("A = {", "^Z = {", "unknown symbol `Z`"),
        ("symbol = 'S'", "symbol = ^'SS'", "the nearest is `S`"),
        ("[1, 1, 1]]", "[1, ^2, 1]]", "from 0 to 1, not 2"),
        ("[1, 1, 1]]", "^[1, 1]]", "expected 3 rows"),
        ("[2, 2, 2, 2]", "^[0, 0, 0, 0]", "all zero"),
        ("[2, 2, 2, 2]", "[2, ^1000001, 2, 2]", "from 0 to 1000000"),
        ("[2, 2, 2, 2]", "^[2, 2, 2]", "expected 4 weights"),
        ("3 = 10", "3 = ^9223372036854775807", "too large"),
        ("3 = 10", "3 = ^-1", "a pay must be"),
        ("3 = 10", "^4 = 10", "a count from 1 to 3"),
        ("3 = 10 }", "3 = 10 }\n^a = { 2 = 1 }", "listed twice"),
        ("[2, 4]", "[2, ^5]", "evenly over 2 lines"),
        ("symbol = 'S'", "symbol = 'S'\npays = ^{ 2 = 1, 3 = 0 }", "pays nothing"),
        ("rows = 2", "rows = ^9", "from 1 to 8"),
        ("{ 3 = 4 }", "^{ 3 = 8 }", "never end"),
        ("{ 3 = 4 }", "^{ 3 = 250 }", "never end"),
        ("retrigger", "^retriger", "the nearest is `retrigger`"),
        ("[pays]", "[wheel]\none_in = 9\nsegments = [1, ^'MINI']\n[pays]", "unknown progressive"),
    ] {
        let text = GOOD.replace(good, bad);
        let source = Source::new("x", text.replace('^', ""));
        let (error, at) = (Game::parse(&source).unwrap_err(), text.find('^').unwrap());
        assert!(error.cause.contains(cause), "{error}");
        assert_eq!(error.place, source.error(at..at, "").place, "{error}");
    }
}

#[test]
fn free_games_that_barely_end_are_refused() {
    let text = GOOD.replace("{ 3 = 4 }", "{ 3 = 8 }").replace("[2, 2, 2, 2]", "[99, 99, 100, 100]");
    assert!(Game::parse(&Source::new("x", text)).unwrap_err().cause.contains("could run past the limit"));
}

#[test]
fn symbols_match_in_any_letter_case() {
    let typed = parse(&GOOD.replace("A = {", "' a ' = {").replacen("'B'", "'b '", 2));
    assert_eq!((typed.symbols().len(), math::returns(&typed)), (3, math::returns(&parse(GOOD))));
}

fn sized(reels: usize, lines: usize, stops: usize, symbols: usize) -> Source {
    let strip: Vec<String> = (0..stops).map(|stop| format!("s{}", stop % symbols)).collect();
    let lines: Vec<Vec<usize>> =
        (0..lines).map(|line| (0..reels).map(|reel| (line >> reel) % 8).collect()).collect();
    let pays: String = (0..symbols).map(|symbol| format!("s{symbol} = {{ 2 = 32 }}\n")).collect();
    Source::new(
        "x",
        format!("name = 'x'\nrows = 8\nlines = {lines:?}\nreels = {:?}\n[pays]\n{pays}", vec![strip; reels]),
    )
}

#[test]
fn a_game_at_every_limit_plays_and_one_past_any_is_refused() {
    let game = Game::parse(&sized(8, 256, 4096, 64)).unwrap();
    assert_near(math::returns(&game)[0], 0.5, 1e-12);
    let sample = math::simulate(&game, 256, 20_000, 1, |_| {}).figures;
    assert_near(sample.rtp, 0.5, 2.5 * sample.margins.rtp.unwrap());
    for (source, limit) in [
        (sized(9, 1, 9, 2), "8"),
        (sized(2, 257, 9, 2), "256"),
        (sized(2, 1, 4097, 2), "4096"),
        (sized(2, 1, 99, 65), "64"),
    ] {
        assert!(Game::parse(&source).unwrap_err().cause.contains(limit));
    }
}

/// Why a cabinet will not take this game, with these keys in its config.
fn refusal(game: &str, keys: &str) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("x.toml"), game).unwrap();
    let config = Config::parse(Source::new("c", format!("games = ['x.toml']\n{keys}")), folder.path());
    config.and_then(|config| config.load_games(&[])).err().map(|error| error.cause)
}

#[test]
fn a_cabinet_refuses_a_game_that_its_books_could_not_hold() {
    let rich = GOOD.replace("3 = 10", "3 = 250_000_000_000");
    assert_eq!(refusal(&rich, "cabinet.denomination = 10"), None);
    assert!(refusal(&rich, "cabinet.denomination = 11").unwrap().contains("one pay could pass the limit"));
    for feature in [
        "[scattered_spins]\nsymbol = 's1'\ncount = 9\noffers = { 1 = 9, GAMES = 1 }",
        "[scatter]\nsymbol = 's1'\n[free_games]\ntrigger = { 9 = GAMES }",
    ] {
        let fits =
            |games| parse(&(sized(8, 256, 9, 2).text + &feature.replace("GAMES", games))).fits_a_journal();
        assert_eq!((fits("200"), fits("250")), (true, false), "{feature}");
    }
}

#[test]
fn settings_that_could_be_misread_are_refused() {
    let game = math::load("midnight-gold").unwrap().text;
    for (keys, cause) in [
        ("game.x.rtp = 0.94", "write 94 for 94%"),
        ("game.x.hit_frequency = 0.3", "write 94 for 94%"),
        ("game.x.progressives = { MINOR.seed = 100, minor.seed = 200 }", "two tables"),
    ] {
        assert!(refusal(&game, keys).unwrap().contains(cause), "{keys}");
    }
}
