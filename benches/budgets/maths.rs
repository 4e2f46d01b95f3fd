//! The speed of the maths tools on one core, beside their targets.
//!
//! The targets are set on published games, read from `$REELHOUSE_CASES` or `../shared/cases`.

use std::path::PathBuf;

use rand_core::{Rng, SeedableRng};
use reelhouse::game::{Game, STOCK_IDS};
use reelhouse::input_file::Source;
use reelhouse::math;
use toml::{Table, Value};

use crate::report::{at_most, figure, heading, marked, row, table, time};

fn parse(source: &Source) -> Game {
    Game::parse(source).expect("a valid game")
}

fn edited(source: &Source, name: &str, edit: impl FnOnce(&mut Table)) -> Source {
    let mut table: Table = source.text.parse().expect("a valid game");
    edit(&mut table);
    Source::new(name, table.to_string())
}

/// Each strip ten times over and shuffled, so that few windows repeat.
fn tenfold(source: &Source) -> Source {
    let mut rng = rand_chacha::ChaCha20Rng::seed_from_u64(1);
    edited(source, &format!("{} x10", source.name), |table| {
        for strip in table["reels"].as_array_mut().into_iter().flatten().filter_map(Value::as_array_mut) {
            *strip = vec![strip.clone(); 10].concat();
            strip.sort_by_cached_key(|_| rng.next_u64());
        }
    })
}

fn million_rounds_a_second(game: &Game, rounds: u64) -> f64 {
    rounds as f64 / 1e6 / time(|| math::simulate(game, game.bets()[0], rounds, 1, |_| {}))
}

/// Seconds to take two points off the return and half a point off the hit frequency. `None` for a
/// game with too many different boards for an exact hit frequency.
fn tuning(source: &Source) -> Option<f64> {
    let game = parse(source);
    let hit = 100.0 * math::hit_frequency(&game, game.bets()[0])? - 0.5;
    let rtp = 100.0 * math::returns(&game)[0] - 2.0;
    Some(time(|| math::tune(source, Some(rtp), Some(hit)).expect("a target within reach")))
}

fn targets(atkins: &Source, dolphins: &Source) {
    let base = parse(&edited(atkins, "base", |table| drop(table.remove("free_games"))));
    let weighted = math::tune(dolphins, Some(92.0), None).expect("a target within reach");
    let [game, plain, weighted] = [atkins, dolphins, &Source::new("weighted", weighted)].map(parse);
    let timed = |job: &str, peer: &str, target: f64, measured: f64| {
        row(&[job, peer, &target.to_string(), &at_most(measured, target)]);
    };
    timed("Full exact analysis, Atkins Diet, ms", "3950", 19.75, 1e3 * time(|| math::analyze(&game)));
    let rate = million_rounds_a_second(&base, 20_000_000);
    row(&["Simulated base spins, Atkins Diet, M a second", "6", "48 or more", &marked(rate, rate >= 48.0)]);
    timed("Exact return, Dolphins Pearl, µs", "27", 13.5, 1e6 * time(|| math::returns(&plain)));
    timed("The same with weighted stops, µs", "", 13.5, 1e6 * time(|| math::returns(&weighted)));
    timed("Tuning to both targets, Atkins Diet, ms", "", 1000.0, 1e3 * tuning(atkins).expect("a small game"));
}

fn survey(source: &Source) {
    let (game, mut simulated) = (parse(source), 0);
    let analysis = figure(1e3 * time(|| simulated = math::analyze(&game).simulated_rounds));
    row(&[
        source.name.clone(),
        figure(1e3 * time(|| parse(source))),
        figure(1e6 * time(|| math::returns(&game))),
        figure(1e3 * time(|| math::odds(&game))),
        if simulated > 0 { format!("{analysis}, partly simulated") } else { analysis },
        figure(million_rounds_a_second(&game, 3_000_000)),
        tuning(source).map_or("refused".into(), |seconds| figure(1e3 * seconds)),
    ]);
}

fn measure() {
    let folder = std::env::var_os("REELHOUSE_CASES").map_or("../shared/cases".into(), PathBuf::from);
    let case =
        |name: &str| Some(Source::new(name, Source::read(&folder.join(format!("{name}.toml"))).ok()?.text));
    let stock = |id| Some(Source::new(id, reelhouse::game::stock(id)?.text));
    let mut games: Vec<Source> = STOCK_IDS.into_iter().filter_map(stock).collect();
    match ["atkins-diet", "dolphins-pearl", "roaring-forties"].map(case) {
        [Some(atkins), Some(dolphins), Some(forties)] => {
            table(&["Job", "slotopol/server", "Target", "Measured"], || targets(&atkins, &dolphins));
            let larger = [&atkins, &forties].map(tenfold);
            games.extend([atkins, dolphins, forties].into_iter().chain(larger));
        }
        _ => println!("SKIPPED the targets: no published games in {}\n", folder.display()),
    }
    let columns =
        ["Game", "Parse, ms", "Return, µs", "Boot, ms", "Analysis, ms", "M rounds a second", "Tuning, ms"];
    table(&columns, || games.iter().for_each(survey));
}

pub fn run() {
    heading("Maths");
    // Inside a pool of one, the simulator works on the thread that is timed.
    rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("one thread").install(measure);
}
