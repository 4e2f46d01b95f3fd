//! Good game files, configs and scripts, damaged at random. Each must work, or be refused with a
//! short message and a place. `FUZZ_ROUNDS` makes the runs longer.

use std::panic;

use reelhouse::game::{Force, Game};
use reelhouse::input_file::{FileError, Source};
use reelhouse::math;
use reelhouse::runtime::config::Config;
use reelhouse::runtime::script::{Script, Step};
use strum::IntoEnumIterator;

use crate::random_game::{Dice, random_game};
use crate::{STAGED, rng};

#[rustfmt::skip]
const ODD: [&str; 44] = [
    "0", "1", "2", "3", "8", "9", "64", "250", "256", "-1", "1000000", "1000000000000", "9223372036854775807",
    "18446744073709551616", "0.5", "1e308", "nan", "inf", "true", "23:30", "''", "'x'", "[]", "[[]]", "{}",
    "", " ", "\t", "\n", "\r", "\r\n", "\0", "#", "=", ",", ".", "'", "\"", "\\u001b", "é", "İ", "\u{a0}", "\u{feff}", "🎰",
];

const SCRIPT: &str = "bill 2000\nticket 00-5671-4085\npress spin # now\nhold bet-up 500\ntype 1234\n\
    choose Game recall\nswitch main-door on\ntouch 960 540\ngame 777\nfault paper-out off\nforce vault\n\
    wait 100\nsettle\nplay 3\nscreenshot my shot.png\nstatus\n";

const SETTINGS: &str = "mode = 'cash'
[cabinet]
currency = 'EUR'
denomination = 5
decimal_mark = ','
time_zone = 'Europe/London'
[limits]
max_bet = 500
credit_meter = 900000
[play]
chooser = 'plain'
free_play = false
[display]
sleep_from = '23:30'
rotation = 90
[protection]
loss_limit = 100
[keys]
spin = 'space'
[coin_acceptor]
protocol = 'cctalk'
port = 'coins'
values = [10, 20]
address = 2
[acceptor]
protocol = 'essp'
port = 'notes'
key = '0123456701234567'
[game.x]
bets = [2, 4]
rtp = 90
progressives.TOP = { seed = 9, rate = 0.5, ceiling = 90 }
";

/// The least that [`SETTINGS`] can be applied to, so that it is quick to analyse.
const SMALL_GAME: &str = "name = 'x'\nrows = 1\nlines = [[0]]\nreels = [['A', '-', '-', '-']]\n\
    pays.A = { 1 = 2 }\nprogressives = [{ name = 'TOP', symbol = 'A', seed = 1, rate = 1, ceiling = 9 }]";

/// Words and numbers whole, and every other character alone.
fn pieces(text: &str) -> Vec<String> {
    let letters: Vec<char> = text.chars().collect();
    let in_word = |letter: &char| letter.is_alphanumeric() || "_-".contains(*letter);
    letters.chunk_by(|a, b| in_word(a) && in_word(b)).map(String::from_iter).collect()
}

fn damaged(text: &str, other: &str, dice: &mut Dice) -> String {
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    let others: Vec<&str> = other.lines().collect();
    for _ in 0..*dice.pick(&[1, 1, 2, 4]) {
        let at = dice.roll(0, lines.len() - 1);
        let mut line = pieces(&format!("{} ", lines[at]));
        let mut place_of = |kind: fn(char) -> bool| {
            let places: Vec<usize> = (0..line.len()).filter(|&at| line[at].starts_with(kind)).collect();
            if places.is_empty() { line.len() - 1 } else { *dice.pick(&places) }
        };
        let [anywhere, word, other_word, number] =
            [|_| true, char::is_alphanumeric, char::is_alphanumeric, char::is_numeric].map(&mut place_of);
        match dice.roll(0, 9) {
            0 => line.clear(),
            1 => line.push(format!("\n{}", dice.pick(&others))),
            2 => line[anywhere] = dice.pick(&ODD).to_string(),
            3 => line[word] = dice.pick(&pieces(other)).clone(),
            4 => line[word] = line[other_word].clone(),
            5 => line[word] = dice.pick(&ODD).to_string(),
            // Another number often leaves the file good, and so tries what lies behind the reader.
            6 | 7 => line[number] = dice.pick(&ODD[..13]).to_string(),
            _ => line[number] = dice.roll(0, 4).to_string(),
        }
        lines[at] = line.concat();
    }
    lines.join("\n")
}

/// Gives `read` so many damaged files a round, of which some must be good and some bad.
fn fuzz(each_round: u64, samples: &[String], read: fn(&Source) -> Result<(), FileError>) {
    let files = each_round * std::env::var("FUZZ_ROUNDS").map_or(5, |rounds| rounds.parse().unwrap());
    let mut taken = 0;
    for seed in 0..files {
        let dice = &mut Dice(rng(seed));
        let source =
            Source::new("x", damaged(dice.pick(samples).as_str(), dice.pick(samples).as_str(), dice));
        let check = || {
            let Err(error) = read(&source) else { return 1 };
            let in_file = error.place.is_none_or(|(line, _)| line <= source.text.split('\n').count());
            assert!(in_file && (5..1000).contains(&error.cause.len()), "{error}");
            assert!(!error.cause.contains(char::is_control), "{error:?}");
            0
        };
        taken += panic::catch_unwind(check).unwrap_or_else(|_| panic!("seed {seed}:\n{}", source.text));
    }
    println!("{taken} of {files} files were taken");
    assert!((files / 20..files * 9 / 10).contains(&taken));
}

#[test]
fn a_damaged_game_is_refused_or_plays() {
    let shipped = ["midnight-gold", "777", STAGED, "config/new-game/my-game.toml"];
    let shipped = shipped.map(|name| math::load(name).unwrap().text);
    fuzz(200, &(0..80).map(random_game).chain(shipped).collect::<Vec<_>>(), |source| {
        let game = Game::parse(source)?;
        for (&bet, rtp) in game.bets().iter().zip(math::returns(&game)) {
            let round = game.draw(bet, &mut rng(bet));
            assert_eq!(game.suspense(&round.spin, bet, false).len(), game.reels());
            assert!(rtp.is_finite() && (rtp > 0.0 || round.spin.credits() == 0), "{rtp}");
            assert!(!game.help(bet).rules.is_empty());
        }
        let force = *Dice(rng(source.text.len() as u64)).pick(&Vec::from_iter(Force::iter()));
        let forced = game.draw_forced(game.top_bet(), force, &mut rng(0));
        assert!(forced.is_none_or(|round| !round.features.is_empty()));
        if game.reels() * game.rows() <= 12 {
            assert!((0.0..=1.0).contains(&math::hit_frequency(&game, game.top_bet()).unwrap()));
        }
        Ok(())
    });
}

#[test]
fn a_damaged_config_is_refused_or_gives_a_setup() {
    // With no path from the root, no damage can make a game of a file outside the folder.
    let example =
        |name| math::load(format!("config/examples/{name}-cabinet.toml")).unwrap().text.replace('/', "-");
    fuzz(40, &[example("home"), example("ticket"), SETTINGS.into()], |source| {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("x.toml"), SMALL_GAME).unwrap();
        let source = Source::new("c", format!("games = ['x.toml']\n{}", source.text));
        let loaded = Config::parse(source, folder.path())
            .and_then(|config| config.load_with(&Default::default(), &[]));
        // The line that was put in front is no part of the damaged text.
        let place = |error: &FileError| error.place.map(|(line, column)| (line - 1, column));
        let terms = loaded.map_err(|error| FileError { place: place(&error), ..error })?.setup.terms;
        assert!(terms.limits.credit_in <= terms.limits.credit_meter && !terms.denomination.is_zero());
        Ok(())
    });
}

#[test]
fn a_damaged_script_is_refused_or_reads_the_same_however_it_is_spaced() {
    fuzz(1000, &[SCRIPT.into()], |source| {
        let steps = |source: &Source| -> Result<Vec<(usize, Step)>, FileError> {
            Script::parse(source, &["777".into()])?.lines.into_iter().collect()
        };
        let spaced: String = source.text.lines().map(|line| format!(" \t{} \r\n", line.trim_end())).collect();
        let as_written = steps(source)?;
        assert_eq!(Ok(as_written), steps(&Source::new("x", spaced)));
        Ok(())
    });
}
