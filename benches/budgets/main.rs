//! Prints every budget beside what is measured, as Markdown. `docs/performance.md` has the method.
//!
//! Arguments name the parts to run. The exit status is 1 if a budget is missed.

mod commands;
#[path = "../../tests/common/mod.rs"]
mod common;
mod frames;
mod inputs;
mod ledger;
mod maths;
mod memory;
mod menus;
mod program;
mod report;
mod response;
mod start;
mod watch;

use std::env;
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitCode};

const PARTS: [(&str, fn()); 9] = [
    ("frames", frames::run),
    ("real-time", frames::real_time),
    ("menus", frames::menus),
    ("response", response::run),
    ("start", start::run),
    ("memory", memory::run),
    ("ledger", ledger::run),
    ("commands", commands::run),
    ("maths", maths::run),
];

/// A cabinet's renderer, on a Mesa driver that takes every call and draws nothing. So SDL and OpenGL
/// do all their work, the rasteriser does none, and no display or sound card is needed.
const UNSEEN: [(&str, &str); 5] = [
    ("GALLIUM_NOOP", "1"),
    ("LIBGL_ALWAYS_SOFTWARE", "1"),
    ("SDL_VIDEODRIVER", "offscreen"),
    ("SDL_RENDER_DRIVER", "opengles2"),
    ("SDL_AUDIODRIVER", "dummy"),
];

/// Starts again on one core, which the budgets are for. Its children inherit that and the driver.
fn confine() -> std::io::Error {
    let allowed = program::proc_field("self/status", "Cpus_allowed_list");
    Command::new("taskset")
        .args(["--cpu-list", allowed.rsplit([',', '-']).next().unwrap()])
        .args(env::args_os())
        .envs(UNSEEN)
        .env("XDG_CACHE_HOME", inputs::scratch().join("cache"))
        .exec()
}

fn main() -> ExitCode {
    if env::var_os(UNSEEN[0].0).is_none() {
        panic!("cannot run taskset: {}", confine());
    }
    let wanted: Vec<String> = env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let names = PARTS.map(|(name, _)| name);
    if wanted == [memory::BARE_WINDOW] {
        memory::bare_window();
        return ExitCode::SUCCESS;
    }
    assert!(wanted.iter().all(|name| names.contains(&name.as_str())), "the parts are {names:?}");
    for (name, run) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            run();
        }
    }
    report::verdict()
}
