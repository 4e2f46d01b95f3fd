//! How long each command takes, from its start to its exit. None has a budget.

use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use reelhouse::input_file::Source;
use reelhouse::{game, math};

use crate::inputs::{AGE_NAMES, AGES, LARGE_GAME, folder, large_config};
use crate::program::command;
use crate::report::{figure, heading, ms, row, table};

const PATIENCE: Duration = Duration::from_secs(12);

fn timed(folder: &Path, arguments: &str) -> String {
    let start = Instant::now();
    let mut child = command(folder, arguments).stdout(Stdio::null()).spawn().unwrap();
    let status = loop {
        match child.try_wait().unwrap() {
            Some(status) => break status,
            None if start.elapsed() < PATIENCE => std::thread::sleep(Duration::from_micros(500)),
            None => {
                child.kill().and_then(|()| child.wait()).unwrap();
                return format!("over {}", PATIENCE.as_millis());
            }
        }
    };
    // The doctor finds faults in a computer that is no cabinet.
    assert!(status.success() || (arguments.starts_with("doctor") && status.code() == Some(1)), "{arguments}");
    figure(ms(start.elapsed()))
}

fn on_books() {
    let folders = AGES.map(folder);
    for folder in &folders {
        let made = command(folder.path(), "backup . --data books").output().unwrap().stdout;
        let made = folder.path().join(String::from_utf8(made).unwrap().trim());
        fs::rename(made, folder.path().join("saved")).unwrap();
    }
    for arguments in [
        "audit",
        "audit --json",
        "audit --csv",
        "doctor",
        "backup .",
        "restore saved --yes",
        "reset-pin",
        "ram-clear --yes",
    ] {
        let [fresh, old, fullest] =
            folders.each_ref().map(|it| timed(it.path(), &format!("{arguments} --data books")));
        row(&[format!("`{arguments}`"), fresh, old, fullest]);
    }
}

/// The stock cabinet and Midnight Gold, then the large game for both.
fn on_games(folder: &Path) {
    fs::write(folder.join("small.toml"), "").unwrap();
    fs::write(folder.join("large.toml"), large_config()).unwrap();
    fs::copy(&*LARGE_GAME, folder.join("game.toml")).unwrap();
    let target = |source: Source| 100.0 * math::returns(&game::Game::parse(&source).unwrap())[0] - 2.0;
    let sizes = [
        ("small", "midnight-gold", target(game::stock("midnight-gold").unwrap())),
        ("large", "game.toml", target(Source::read(&LARGE_GAME).unwrap())),
    ];
    for (name, arguments) in [
        ("check", "--config SIZE.toml"),
        ("init", "--config SIZE.toml --data SIZE"),
        ("math analyze", "GAME"),
        ("math simulate --rounds 1000000", "GAME"),
        ("math tune", "GAME --rtp RTP --out SIZE-tuned.toml"),
        ("math par", "GAME --out SIZE.html"),
    ] {
        let [small, large] = sizes.map(|(size, game, rtp)| {
            let arguments = arguments.replace("SIZE", size).replace("GAME", game);
            timed(folder, &format!("{name} {}", arguments.replace("RTP", &format!("{rtp:.1}"))))
        });
        row(&[format!("`{name}`"), small, large]);
    }
}

pub fn run() {
    heading("Commands");
    let folder = folder(AGES[0]);
    table(&[&["Command, ms"][..], &AGE_NAMES].concat(), on_books);
    table(&["Command, ms", "Stock", "The large game"], || on_games(folder.path()));
    table(&["Command", "ms"], || {
        for arguments in ["--version", "new-game mine", "manuals man", "rng --bytes 100000000"] {
            row(&[format!("`{arguments}`"), timed(folder.path(), arguments)]);
        }
    });
}
