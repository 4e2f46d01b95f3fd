//! Published games with other people's figures. They are not ours to ship, so they are read from
//! `$REELHOUSE_CASES` or `../shared/cases`.

use std::io::Write;
use std::path::PathBuf;

use reelhouse::math;

use crate::{assert_near, load};

#[test]
fn published_games_give_their_published_figures() {
    let named = std::env::var_os("REELHOUSE_CASES");
    let folder = named.clone().map_or("../shared/cases".into(), PathBuf::from);
    if named.is_none() && !folder.is_dir() {
        // Written directly, because the test harness hides what a passing test prints.
        writeln!(std::io::stderr(), "SKIPPED: no published games in {}", folder.display()).unwrap();
        return;
    }
    // The folder's own table: a file, then its return and its hit frequency as percentages.
    let table = std::fs::read_to_string(folder.join("README.md")).unwrap();
    let rows: Vec<Vec<&str>> =
        table.lines().filter(|row| row.contains(".toml`")).map(|row| row.split('|').collect()).collect();
    assert!(rows.len() >= 4);
    for row in rows {
        let analysis = math::analyze(&load(folder.join(row[1].trim().trim_matches('`')).to_str().unwrap()));
        assert_eq!(analysis.simulated_rounds, 0, "{}", row[1]);
        for (found, cell) in [(analysis.figures.rtp, row[2]), (analysis.figures.hit_frequency, row[3])] {
            let published = cell.split('%').next().unwrap().trim();
            let decimals = published.split('.').nth(1).unwrap().len() as i32;
            assert_near(100.0 * found, published.parse().unwrap(), 0.5 * 0.1_f64.powi(decimals));
        }
    }
}
