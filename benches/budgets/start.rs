//! From starting the real program to its first frame.

use std::fs;
use std::path::Path;
use std::time::Instant;

use reelhouse::game::STOCK_IDS;

use crate::inputs::{Age, folder, large_config, scratch};
use crate::program::{Running, command};
use crate::report::{at_most, heading, row, table};

/// Seconds until it answers a step, which it does after a frame, and its seconds of CPU time by then.
fn start_up(folder: &Path, cache: &Path) -> (f64, f64) {
    let start = Instant::now();
    let mut running = Running::start(command(folder, "--config cabinet.toml").env("XDG_CACHE_HOME", cache));
    running.ask("wait 0");
    (start.elapsed().as_secs_f64(), running.cpu_seconds())
}

fn shown((elapsed, cpu): (f64, f64), budget: f64) -> String {
    format!("{} (CPU {cpu:.2})", at_most(elapsed, budget))
}

fn best(tries: impl Fn() -> (f64, f64)) -> String {
    shown((0..3).map(|_| tries()).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap(), 0.5)
}

fn cabinet(name: &str, config: &str) {
    let new = tempfile::tempdir_in(scratch()).unwrap();
    let cache = new.path().join("cache");
    fs::write(new.path().join("cabinet.toml"), config).unwrap();
    let first = shown(start_up(new.path(), &cache), 2.0);
    let fresh = best(|| start_up(new.path(), &cache));
    // The old books are of the stock games, and open in Midnight Gold with credit on the meter.
    let [old, fullest] = [Age::TenYears, Age::Fullest].map(|age| {
        let start = || {
            let old = folder(age);
            fs::write(old.path().join("cabinet.toml"), config).unwrap();
            start_up(old.path(), &cache)
        };
        if config.is_empty() { best(start) } else { String::new() }
    });
    row(&[name, &first, &fresh, &old, &fullest]);
}

pub fn run() {
    heading("Start to first frame");
    table(
        &[
            "Cabinet",
            "No books and no art cached, s (2)",
            "Fresh books (0.5)",
            "Ten years (0.5)",
            "Fullest (0.5)",
        ],
        || {
            cabinet("The stock games and the hall", "");
            STOCK_IDS.iter().for_each(|id| cabinet(&format!("{id} alone"), &format!("games = ['{id}']")));
            cabinet("The large game alone", &large_config());
        },
    );
}
