//! The real program, as a child process.

use std::fs;
use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_reelhouse");

pub fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.current_dir(folder).args(arguments.split_whitespace()).stderr(Stdio::null());
    command
}

/// The first word after `name:` in a file under `/proc`.
pub fn proc_field(file: &str, name: &str) -> String {
    let text = fs::read_to_string(Path::new("/proc").join(file)).unwrap();
    let value = text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':'));
    value.and_then(|value| value.split_whitespace().next()).unwrap().into()
}

/// A cabinet that takes its script from us.
pub struct Running {
    pub child: Child,
    answers: Lines<BufReader<ChildStdout>>,
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        command.args(["--script", "-", "--data", "books", "--seed", "1"]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { answers: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    /// Runs script lines, with `;` between them, and gives the status that follows.
    pub fn ask(&mut self, steps: &str) -> Value {
        writeln!(self.child.stdin.as_ref().unwrap(), "{}\nstatus", steps.replace(';', "\n")).unwrap();
        let answer = self.answers.next().unwrap_or_else(|| panic!("the program ended at `{steps}`"));
        serde_json::from_str(&answer.unwrap()).unwrap()
    }

    /// Of all its threads, in the kernel's ticks of 10 ms.
    pub fn cpu_seconds(&self) -> f64 {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.child.id())).unwrap();
        stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap() / 100.0).sum()
    }

    /// Plays about so many rounds, and says how many.
    pub fn play(&mut self, rounds: u64) -> f64 {
        let mut played = |steps| self.ask(steps)["games_played"].as_u64().unwrap();
        let before = played("settle");
        loop {
            let now = played("bill 1000; game midnight-gold; play 256");
            assert!(now > before, "it does not play");
            if now >= before + rounds {
                return (now - before) as f64;
            }
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        self.child.wait().unwrap();
    }
}
