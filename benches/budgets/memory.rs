//! The real program's resident memory, with its window and sound.

use std::fs;

use crate::inputs::{AGE_NAMES, AGES, Age, folder};
use crate::program::{BINARY, Running, command};
use crate::report::{budget_row, heading, table};

const BUDGET: f64 = 64.0;

/// MiB of every heap and stack, and of the program's own file. SDL and its driver are left out,
/// but for what they have on the heap.
fn resident(running: &Running) -> f64 {
    let (mut ours, mut kib) = (false, 0.0);
    for line in fs::read_to_string(format!("/proc/{}/smaps", running.child.id())).unwrap().lines() {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["Rss:", size, _] if ours => kib += size.parse::<f64>().unwrap(),
            [range, ..] if range.contains('-') => ours = !line.contains('/') || line.ends_with(BINARY),
            _ => {}
        }
    }
    kib / 1024.0
}

/// The most after any screen. With no art cached, all of it is rasterised on the way.
fn in_a_window(age: Age, cached: bool) -> f64 {
    let folder = folder(age);
    let mut command = command(folder.path(), "");
    if !cached {
        command.env("XDG_CACHE_HOME", folder.path().join("cache"));
    }
    let mut running = Running::start(&mut command);
    let screens = [
        "press back",
        "game 777",
        "game clover",
        "game midnight-gold; force wheel; press spin; wait 3000",
        "switch service-key on; choose accounting; choose event log",
    ];
    let after = |steps| {
        running.ask(&format!("{steps}; wait 500"));
        resident(&running)
    };
    screens.map(after).into_iter().fold(0.0, f64::max)
}

fn in_play(age: Age) -> [f64; 2] {
    let folder = folder(age);
    let mut running = Running::start(&mut command(folder.path(), "--headless"));
    [250, 2250].map(|rounds| {
        running.play(rounds);
        resident(&running)
    })
}

pub fn run() {
    heading("Memory");
    table(&[&["MiB resident", "Budget"][..], &AGE_NAMES].concat(), || {
        budget_row("Window and sound, no art cached", BUDGET, &AGES.map(|age| in_a_window(age, false)));
        budget_row("Window and sound", BUDGET, &AGES.map(|age| in_a_window(age, true)));
        let runs = AGES.map(in_play);
        budget_row("Headless, after 250 rounds", BUDGET, &runs.map(|run| run[0]));
        budget_row("After 2,500; the soak plays a million", BUDGET, &runs.map(|run| run[1]));
    });
}
