//! The real program, as a process that takes lines and answers in lines.

// Each test binary uses its own part of this.
#![allow(dead_code)]

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

/// Far longer than anything takes, even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(90);

pub fn reelhouse(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_reelhouse"));
    command.current_dir(folder).args(arguments.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}

pub struct Talker {
    child: Child,
    lines: Receiver<String>,
}

impl Talker {
    pub fn start(folder: &Path, arguments: &str) -> Self {
        let mut child = reelhouse(folder, arguments).spawn().unwrap();
        let (stdout, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        thread::spawn(move || stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    pub fn say(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    #[track_caller]
    pub fn hear(&mut self) -> String {
        self.lines.recv_timeout(PATIENCE).unwrap()
    }

    pub fn hear_all(&mut self) -> String {
        self.lines.iter().collect()
    }

    /// Asks a cabinet for its status until it is as wanted.
    #[track_caller]
    pub fn await_status(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        let started = Instant::now();
        loop {
            self.say("status");
            let status: Value = serde_json::from_str(&self.hear()).unwrap();
            if wanted(&status) {
                return status;
            }
            assert!(started.elapsed() < PATIENCE, "{status}");
            thread::sleep(Duration::from_millis(50));
        }
    }
}

impl Drop for Talker {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}
