//! What the real program pays through its machine and ledger, against the draw and the analysis.

use std::io::Write;
use std::process::{Command, Stdio};

use reelhouse::game::{Feature, Game};
use reelhouse::math;
use reelhouse::rng::Generator;
use serde_json::Value;

use crate::{assert_near, load};

const ROUNDS: u64 = 1000;
const SEED: u64 = 1;

/// The meters after a scripted run.
fn meters(id: &str, choose_bet: &str) -> Value {
    // Two syncs a commit would take most of the time on a real disk.
    let folder = tempfile::tempdir_in("/dev/shm").unwrap();
    std::fs::write(folder.path().join("cabinet.toml"), format!("games = ['{id}']")).unwrap();
    let reelhouse = |args: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_reelhouse"));
        command.current_dir(&folder).args(args.split(' ')).args([
            "--config",
            "cabinet.toml",
            "--data",
            "books",
        ]);
        command.env("XDG_CACHE_HOME", folder.path());
        command
    };
    let mut run =
        reelhouse(&format!("--headless --script - --seed {SEED}")).stdin(Stdio::piped()).spawn().unwrap();
    write!(run.stdin.take().unwrap(), "game {id}\nbill 300000\n{choose_bet}\nplay {ROUNDS}").unwrap();
    assert!(run.wait().unwrap().success());
    let audit: Value = serde_json::from_slice(&reelhouse("audit --json").output().unwrap().stdout).unwrap();
    assert_eq!(audit["balanced"], true);
    audit["meters"].clone()
}

/// The wins, and apart from them the progressives, that the seed's rounds hold.
fn drawn(game: &Game, bet: u64) -> [u64; 2] {
    let (mut generator, levels) = (Generator::repeatable(SEED), game.progressives());
    let mut pools: Vec<_> = levels.iter().map(|level| level.open(1)).collect();
    let mut wins = 0;
    for _ in 0..ROUNDS {
        levels.iter().zip(&mut pools).for_each(|(level, pool)| level.contribute(pool, bet, 1));
        let round = game.draw(bet, &mut generator);
        wins += round.spin.credits();
        for feature in &round.features {
            wins += feature.credits(&[0, 1, 2, 3, 4][..feature.choices().0]);
            if let Feature::Jackpot(won) = feature {
                let level = usize::from(won.level);
                levels[level].award(&mut pools[level], bet, game.top_bet(), 1);
            }
        }
    }
    [wins, pools.iter().map(|pool| pool.paid).sum()]
}

#[test]
fn the_books_pay_exactly_what_was_drawn_and_about_the_analysed_return() {
    for (id, top) in [("midnight-gold", false), ("midnight-gold", true), ("777", false), ("clover", false)] {
        let game = load(id);
        let odds = math::odds(&game)[if top { game.bets().len() - 1 } else { 0 }];
        let meters = meters(id, if top { "press max-bet" } else { "" });
        let [staked, wins, progressives, by_hand] = ["coin_in", "coin_out", "progressive_out", "won_by_hand"]
            .map(|name| meters[name].as_u64().unwrap());
        assert_eq!(
            (staked, [wins, progressives], by_hand),
            (ROUNDS * odds.bet, drawn(&game, odds.bet), 0),
            "{id}"
        );
        let three_standard_errors = 3.0 * odds.std_dev / (ROUNDS as f64).sqrt();
        assert_near((wins + progressives) as f64 / staked as f64, odds.rtp, three_standard_errors);
    }
}
