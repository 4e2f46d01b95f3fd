//! The speed of the maths tools on one core, beside their targets.
//!
//! The targets are set on published games, read from `$REELHOUSE_CASES` or `../shared/cases`.
//! Times are the thread's CPU time, and the best of several runs.

use std::hint::black_box;
use std::path::PathBuf;

use rand_core::{Rng, SeedableRng};
use reelhouse::game::{Game, STOCK_IDS};
use reelhouse::input_file::Source;
use reelhouse::math;
use rustix::time::{ClockId, clock_gettime};
use toml::{Table, Value};

/// Seconds for one call.
fn time<T>(mut work: impl FnMut() -> T) -> f64 {
    let now = || {
        let now = clock_gettime(ClockId::ThreadCPUTime);
        now.tv_sec as f64 + now.tv_nsec as f64 / 1e9
    };
    let (begun, mut best) = (now(), f64::INFINITY);
    while now() - begun < 0.4 {
        let (start, calls) = (now(), if best < 1e-3 { 100 } else { 1 });
        (0..calls).for_each(|_| drop(black_box(work())));
        best = best.min((now() - start) / f64::from(calls));
    }
    best
}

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
    let report = |job: &str, measured: f64, target: f64, unit: &str| {
        let met = if unit == "M/s" { measured >= target } else { measured <= target };
        println!(
            "{job:<44}{measured:>9.2} {unit:<4} target {target:>7} {}",
            if met { "met" } else { "MISSED" }
        );
    };
    let base = parse(&edited(atkins, "base", |table| drop(table.remove("free_games"))));
    let weighted = math::tune(dolphins, Some(92.0), None).expect("a target within reach");
    let [game, plain, weighted] = [atkins, dolphins, &Source::new("weighted", weighted)].map(parse);
    report("Full exact analysis, Atkins", 1e3 * time(|| math::analyze(&game)), 19.75, "ms");
    report("Simulated base spins, Atkins", million_rounds_a_second(&base, 20_000_000), 48.0, "M/s");
    report("Exact return, Dolphins", 1e6 * time(|| math::returns(&plain)), 13.5, "us");
    report("Exact return, Dolphins with weighted stops", 1e6 * time(|| math::returns(&weighted)), 13.5, "us");
    report("Tuning to both targets, Atkins", 1e3 * tuning(atkins).expect("a small game"), 1000.0, "ms");
}

fn survey(source: &Source) {
    let game = parse(source);
    let mut simulated = 0;
    let analysis = time(|| simulated = math::analyze(&game).simulated_rounds);
    println!(
        "{:<22}{:>10.2}{:>12.1}{:>10.1}{:>12.1}{}{:>12.1}{:>10}",
        source.name,
        1e3 * time(|| parse(source)),
        1e6 * time(|| math::returns(&game)),
        1e3 * time(|| math::odds(&game)),
        1e3 * analysis,
        if simulated > 0 { '*' } else { ' ' },
        million_rounds_a_second(&game, 10_000_000),
        tuning(source).map_or("refused".into(), |seconds| format!("{:.0}", 1e3 * seconds)),
    );
}

fn run() {
    let folder = std::env::var_os("REELHOUSE_CASES").map_or("../shared/cases".into(), PathBuf::from);
    let case =
        |name: &str| Some(Source::new(name, Source::read(&folder.join(format!("{name}.toml"))).ok()?.text));
    let mut games: Vec<Source> = STOCK_IDS.into_iter().filter_map(reelhouse::game::stock).collect();
    match ["atkins-diet", "dolphins-pearl", "roaring-forties"].map(case) {
        [Some(atkins), Some(dolphins), Some(forties)] => {
            targets(&atkins, &dolphins);
            let larger = [&atkins, &forties].map(tenfold);
            games.extend([atkins, dolphins, forties].into_iter().chain(larger));
        }
        _ => println!("SKIPPED the targets: no published games in {}", folder.display()),
    }
    println!("\ngame                    parse ms   return us   boot ms  analyze ms   M rounds/s   tune ms");
    games.iter().for_each(survey);
    println!("* partly simulated");
}

fn main() {
    // Inside a pool of one, the simulator works on the thread that is timed.
    rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("one thread").install(run);
}
