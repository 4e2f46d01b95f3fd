//! `reelhouse math`, as a user runs it.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::assert_near;

/// The exit status, stdout and stderr.
fn run(folder: &Path, command: &str) -> (i32, String, String) {
    let mut reelhouse = Command::new(env!("CARGO_BIN_EXE_reelhouse"));
    let output = reelhouse.current_dir(folder).args(command.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn json(folder: &Path, command: &str) -> Value {
    serde_json::from_str(&run(folder, &format!("{command} --json")).1).unwrap()
}

#[test]
fn one_seed_gives_one_result_on_any_number_of_threads() {
    let with = |threads| {
        json(Path::new("."), &format!("math simulate 777 --rounds 700001 --seed 9 --threads {threads}"))
    };
    let one = with(1);
    assert_eq!((&one, &one["rounds"]), (&with(3), &700_001.into()));
    assert_near(one["rtp"].as_f64().unwrap(), 0.90025, 2.0 * one["margins"]["rtp"].as_f64().unwrap());
}

#[test]
fn a_tuned_file_analyses_to_its_targets() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run(folder.path(), "math tune 777 --rtp 85 --out a.toml").0, 0);
    assert_eq!(run(folder.path(), "math tune a.toml --rtp 93% --hit-frequency 42 --out a.toml").0, 0);
    let analysis = json(folder.path(), "math analyze a.toml");
    assert_near(analysis["rtp"].as_f64().unwrap(), 0.93, 1e-4);
    assert_near(analysis["hit_frequency"].as_f64().unwrap(), 0.42, 1e-3);
    let (status, _, error) = run(folder.path(), "math tune 777 --rtp 50 --hit-frequency 99 --out b.toml");
    assert!(
        status == 1 && error.contains("the range found there is") && !folder.path().join("b.toml").exists()
    );
    assert_eq!(run(folder.path(), "math analyze missing.toml").0, 2);
    assert_eq!(run(folder.path(), "math par a.toml --out ./a.toml").0, 2);
}

#[test]
fn a_par_sheet_stands_alone_and_keeps_names_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let text = reelhouse::math::load("777")
        .unwrap()
        .text
        .replace("\"crown\"", "'<b>'")
        .replace("crown =", "'<b>' =");
    let near_miss = "[stages]\nstandard_outcome = 9\noutcomes = [{ name = '<script>', weight = 1, board = [\
        ['bell', 'bell', 'bell'], ['BAR', 'BAR', 'BAR'], ['lemon', 'lemon', 'lemon']] }]";
    std::fs::write(folder.path().join("a.toml"), text.replace("<b>", "<img>") + near_miss).unwrap();
    assert_eq!(run(folder.path(), "math par a.toml --out a.html").0, 0);
    let sheet = std::fs::read_to_string(folder.path().join("a.html")).unwrap();
    assert!(["81.0225%", "Engineered near miss", "<polyline"].iter().all(|part| sheet.contains(part)));
    assert!(!["<img", "<script", "http", "NaN"].iter().any(|part| sheet.contains(part)));
}

#[test]
fn the_cabinet_config_tunes_a_game_and_cash_mode_holds_its_limits() {
    let folder = tempfile::tempdir().unwrap();
    let check = |rtp: f64| {
        let config = format!("mode = 'cash'\ngames = ['777']\n[game.777]\nrtp = {rtp}\nhit_frequency = 40");
        let path = folder.path().join("cabinet.toml");
        std::fs::write(&path, config).unwrap();
        reelhouse::runtime::config::Config::load(Some(&path)).and_then(|config| config.load_games(&[]))
    };
    let odds = check(93.0).unwrap()[0].terms.odds[0];
    assert!(odds.rtp.abs_diff(930_000) <= 100 && odds.hit_frequency.abs_diff(400_000) <= 1000);
    assert!(
        [74.0, 101.0].iter().all(|&rtp| check(rtp).is_err_and(|error| error.cause.contains("75% to 100%")))
    );
}
