//! The real program's resident memory, with its window and sound.

use std::process::{self, Command};
use std::{env, fs};

use crate::inputs::{AGE_NAMES, AGES, Age, folder};
use crate::program::{BINARY, Running, command};
use crate::report::{budget_row, figure, heading, table};

const BUDGET: f64 = 64.0;
pub const BARE_WINDOW: &str = "bare-window";

/// MiB of every heap and stack, and of the program's own file.
fn resident(process: u32) -> f64 {
    let (mut ours, mut kib) = (false, 0.0);
    for line in fs::read_to_string(format!("/proc/{process}/smaps")).unwrap().lines() {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["Rss:", size, _] if ours => kib += size.parse::<f64>().unwrap(),
            [range, ..] if range.contains('-') => ours = !line.contains('/') || line.ends_with(BINARY),
            _ => {}
        }
    }
    kib / 1024.0
}

/// Prints what SDL and its driver take of the heap, which the budget leaves out. The window is
/// tiny, so that no frame buffer can swell the figure.
pub fn bare_window() {
    let before = resident(process::id());
    let video = sdl2::init().unwrap().video().unwrap();
    let mut canvas = video.window("", 16, 16).build().unwrap().into_canvas().build().unwrap();
    canvas.clear();
    canvas.present();
    println!("{}", resident(process::id()) - before);
}

/// In a new process, since this one may have loaded the driver already.
fn share_of_sdl() -> f64 {
    let output = Command::new(env::current_exe().unwrap()).arg(BARE_WINDOW).output().unwrap();
    String::from_utf8(output.stdout).unwrap().trim().parse().unwrap()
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
        resident(running.child.id())
    };
    screens.map(after).into_iter().fold(0.0, f64::max)
}

fn in_play(age: Age) -> [f64; 2] {
    let folder = folder(age);
    let mut running = Running::start(&mut command(folder.path(), "--headless"));
    [250, 2250].map(|rounds| {
        running.play(rounds);
        resident(running.child.id())
    })
}

pub fn run() {
    heading("Memory");
    let sdl = share_of_sdl();
    table(&[&["MiB resident", "Budget"][..], &AGE_NAMES].concat(), || {
        budget_row("Window and sound, no art cached", BUDGET, &AGES.map(|age| in_a_window(age, false) - sdl));
        budget_row("Window and sound", BUDGET, &AGES.map(|age| in_a_window(age, true) - sdl));
        let runs = AGES.map(in_play);
        budget_row("Headless, after 250 rounds", BUDGET, &runs.map(|run| run[0]));
        budget_row("After 2,500; the soak plays a million", BUDGET, &runs.map(|run| run[1]));
    });
    println!(
        "An empty SDL window takes {} MiB of heap, which is left out of the first two rows.\n",
        figure(sdl)
    );
}
