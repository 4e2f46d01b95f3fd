//! Prints each budget of a running cabinet beside what is measured. `docs/performance.md` has the method.
//!
//! With `-- window` the frames go to a real window, and so include SDL's own share of submitting them.

#[path = "../tests/common/mod.rs"]
mod common;

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use common::{TestCabinet, config};
use reelhouse::runtime::front::Front;
use reelhouse::runtime::script::Rig;
use reelhouse::runtime::store::Store;
use reelhouse::sdl::Output;
use rustix::time::{ClockId, clock_gettime};

const FRAME: Duration = Duration::from_micros(16_667);
const MIB: f64 = (1 << 20) as f64;

/// A name, the script that leads there, seconds to watch for, and whether it is a celebration.
#[rustfmt::skip]
const SCREENS: &[(&str, &str, u32, bool)] = &[
    ("attract", "", 20, false),
    ("hall", "bill 9000; press back", 10, false),
    ("Midnight Gold spin", "bill 9000; press spin", 4, false),
    ("777 spin", "bill 9000; game 777; press spin", 6, false),
    ("Clover spin", "bill 9000; game clover; press spin", 6, false),
    ("free games", "bill 9000; force free-games; press spin", 70, true),
    ("locking wilds", "bill 9000; force locked-wilds; press spin", 70, true),
    ("vault", "bill 9000; force vault; press spin", 70, true),
    ("wheel", "bill 9000; force wheel; press spin", 40, true),
    ("jackpot, mega win", "bill 9000; force jackpot; press spin", 35, true),
    ("help", "press help", 3, false),
    ("cash-out", "bill 9000; press cash-out", 4, false),
    ("tilt", "switch main-door on; fault paper-out on", 3, false),
    ("event log", "bill 9000; play 50; switch service-key on; choose accounting; choose event", 3, false),
    ("game recall", "bill 9000; play 100; switch service-key on; choose game recall", 3, false),
];

fn cpu_time() -> Duration {
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap()
}

fn ms(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

fn against(value: f64, budget: f64, places: usize) -> String {
    format!("{value:.places$}{}", if value > budget { " OVER" } else { "" })
}

fn line(what: &str, value: f64, budget: f64, unit: &str) {
    println!("| {what} | {budget} {unit} | {} |", against(value, budget, 2));
}

fn frames(output: Output) {
    let games = config("").load_games(&[]).unwrap();
    let mut front = Front::open(output, &games).unwrap();
    println!(
        "| Screen | CPU p99, ms (0.5) | Screens painted (2.5 or 4) | Switches (16) | Frames with uploads | Textures, MiB (128) |"
    );
    println!("|---|---|---|---|---|---|");
    for (name, script, seconds, celebration) in SCREENS {
        let (mut times, mut painted, mut switches, mut uploading, mut bytes) = (Vec::new(), 0f32, 0, 0, 0);
        // The first pass loads the art and letters the words; the second is the steady state.
        for measured in [false, true] {
            let mut it = TestCabinet::new("");
            it.script(script);
            for _ in 0..seconds * 60 {
                let start = cpu_time();
                it.pass_time(FRAME).unwrap();
                let update = cpu_time() - start;
                front.frame(&mut it.cabinet, &it.bench).unwrap();
                let counters = front.frontend.counters();
                // In a window the thread also rasterises and waits, so the front's own timer is used.
                times.extend(measured.then(|| {
                    if output == Output::Headless {
                        cpu_time() - start
                    } else {
                        update + front.last_frame_time()
                    }
                }));
                (painted, switches) =
                    (painted.max(counters.screens_painted), switches.max(counters.texture_switches));
                uploading += usize::from(measured && counters.uploads > 0);
                bytes = bytes.max(counters.texture_bytes);
            }
        }
        times.sort();
        let p99 = against(ms(times[times.len() * 99 / 100]), 0.5, 3);
        let painted = against(painted.into(), if *celebration { 4.0 } else { 2.5 }, 2);
        let (switches, bytes) = (against(switches as f64, 16.0, 0), against(bytes as f64 / MIB, 128.0, 0));
        println!("| {name} | {p99} | {painted} | {switches} | {uploading} of {} | {bytes} |", times.len());
    }
    println!("\n| What | Budget | Measured |\n|---|---|---|");
    if output == Output::Headless {
        // Headless, the textures are in our own memory.
        let beyond = resident("self") - front.frontend.counters().texture_bytes as f64 / MIB;
        line("Memory after every screen, less textures", beyond, 64.0, "MiB");
    }
    drop(front);
    game_switch(output);
}

fn game_switch(output: Output) {
    let (mut it, games) = (TestCabinet::new(""), config("").load_games(&[]).unwrap());
    let mut front = Front::open(output, &games).unwrap();
    let mut first_frame = |game: &str| {
        let start = Instant::now();
        it.script(&format!("game {game}"));
        front.frame(&mut it.cabinet, &it.bench).unwrap();
        start.elapsed()
    };
    first_frame("midnight-gold");
    line("Game switch, art cached", ms(first_frame("777").max(first_frame("clover"))), 100.0, "ms");
}

fn resident(process: &str) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let kib = status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:")?.trim().strip_suffix(" kB")?.parse::<f64>().ok());
    kib.unwrap() / 1024.0
}

fn program(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_reelhouse"));
    command
        .args(["--script", "-", "--data"])
        .arg(folder.join("books"))
        .env("XDG_CACHE_HOME", folder.join("cache"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}

/// From starting the real program until it answers a step, which it does after its first frame.
fn start_up(folder: &Path) -> f64 {
    let start = Instant::now();
    let mut child = program(folder).spawn().unwrap();
    writeln!(child.stdin.take().unwrap(), "wait 0\nstatus").unwrap();
    assert!(BufReader::new(child.stdout.take().unwrap()).lines().next().is_some(), "it needs a display");
    let taken = start.elapsed();
    child.wait().unwrap();
    taken.as_secs_f64()
}

fn long_run(folder: &Path, rounds: u64) {
    let mut child = program(folder).args(["--headless", "--seed", "1"]).spawn().unwrap();
    let (mut steps, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let (mut played, mut tenth, start) = (0, None, Instant::now());
    while played < rounds {
        writeln!(
            steps,
            "bill 20000\nplay 500\npress cash-out\nsettle\nswitch reset-key on\nswitch reset-key off\nstatus"
        )
        .unwrap();
        let status: serde_json::Value = serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap();
        played = status["games_played"].as_u64().unwrap();
        tenth = tenth.or((played >= rounds / 10).then(|| resident(&child.id().to_string())));
    }
    let (end, rate) = (resident(&child.id().to_string()), played as f64 / start.elapsed().as_secs_f64());
    drop(steps);
    child.wait().unwrap();
    line(&format!("Memory headless after {} rounds", rounds / 10), tenth.unwrap(), 64.0, "MiB");
    line(&format!("Memory headless after {played} rounds, at {rate:.0} a second"), end, 64.0, "MiB");

    let store = Store::locate(&config(""), Some(&folder.join("books")));
    let recover = || {
        let start = Instant::now();
        store.read().unwrap();
        start.elapsed()
    };
    line("Ledger recovery after them", ms((0..5).map(|_| recover()).min().unwrap()), 50.0, "ms");
    let size: u64 =
        store.copy_folders().iter().map(|copy| copy.join("journal").metadata().unwrap().len()).sum();
    line("Ledger on disk, both copies", size as f64 / MIB, 256.0, "MiB");
}

fn commits() {
    let mut it = TestCabinet::new("games = ['777']");
    let before = it.script("bill 200000; wait 5000").books().commits;
    let after = it.script("play 1000").books().commits;
    line("Commits for a plain round", (after - before) as f64 / 1000.0, 2.0, "");
}

fn main() {
    let window = std::env::args().any(|argument| argument == "window");
    let rounds = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(100_000);
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    frames(if window { Output::Window { size: Some((320, 180)) } } else { Output::Headless });
    commits();
    long_run(folder.path(), rounds);
    if std::env::var_os("DISPLAY").is_some() {
        line("Start to first frame, themes never seen", start_up(folder.path()), 2.0, "s");
        line(
            "Start to first frame",
            (0..3).map(|_| start_up(folder.path())).fold(f64::MAX, f64::min),
            0.5,
            "s",
        );
    }
}
