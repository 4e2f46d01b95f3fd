//! What the books cost to write, to keep and to open.

use reelhouse::ledger::journal;
use reelhouse::runtime::store::Store;

use crate::common::config;
use crate::inputs::{AGE_NAMES, AGES, Age, cabinet, folder};
use crate::program::{Running, command, proc_field};
use crate::report::{MIB, budget_row, figure, heading, row, table, time};

/// With hard meters fitted, and this long between the rounds.
fn commits(age: Age, pause_ms: u32) -> f64 {
    const ROUNDS: usize = 100;
    let mut it = cabinet("games = ['777']", age, 1);
    let before = it.script("bill 10000; wait 60000").books().commits;
    let after = it.script(&format!("wait {pause_ms}; play 1;").repeat(ROUNDS)).books().commits;
    (after - before) as f64 / ROUNDS as f64
}

/// Milliseconds to read, check and fold both copies.
fn recovery(age: Age) -> f64 {
    let folder = folder(age);
    let store = Store::locate(&config(""), Some(&folder.path().join("books")));
    1e3 * time(|| store.read().unwrap())
}

/// Both copies, and as much again for the drafts that compaction writes beside them.
fn size(age: Age) -> f64 {
    4.0 * folder(age).path().join("books/a").join(journal::FILE).metadata().unwrap().len() as f64 / MIB
}

/// KiB, over several compactions.
fn written(age: Age) -> f64 {
    let folder = folder(age);
    let mut running = Running::start(&mut command(folder.path(), "--headless"));
    let file = format!("{}/io", running.child.id());
    let bytes = || proc_field(&file, "wchar").parse::<f64>().unwrap();
    running.play(1);
    let before = bytes();
    let rounds = running.play(1000);
    (bytes() - before) / rounds / 1024.0
}

pub fn run() {
    heading("The books");
    table(&[&["What", "Budget"][..], &AGE_NAMES].concat(), || {
        budget_row("Commits for a plain round", 2.0, &AGES.map(|age| commits(age, 0)));
        budget_row("The same, 5 s apart", 2.0, &AGES.map(|age| commits(age, 5000)));
        budget_row("Recovery, ms", 50.0, &AGES.map(recovery));
        budget_row("On disk, MiB", 256.0, &AGES.map(size));
        let [fresh, old, fullest] = AGES.map(|age| figure(written(age)));
        row(&["Written for a round, both copies, KiB", "", &fresh, &old, &fullest]);
    });
}
