//! A cabinet as its owner meets it: the service, backups and the doctor.

mod backup;
mod doctor;
mod host;
mod service;

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// A folder to run the program in, with a config that keeps the books there.
struct Site(TempDir);

impl Site {
    fn new(config: &str) -> Self {
        let site = Self(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
        site.write("cabinet.toml", &format!("games = [\"777\"]\n{config}\n[storage]\ndata = \"books\"\n"));
        site
    }

    fn folder(&self) -> &Path {
        self.0.path()
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.folder().join(name.trim_start_matches('/'));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_reelhouse"));
        command.current_dir(self.folder()).args(words.split(' ')).args(["--config", "cabinet.toml"]);
        command
    }

    #[track_caller]
    fn exits(&self, code: i32, words: &str) -> String {
        let Output { status, stdout, stderr } = self.command(words).output().unwrap();
        let (stdout, stderr) = (String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap());
        assert_eq!(status.code(), Some(code), "{stdout}{stderr}");
        if code == 0 { stdout.trim().into() } else { stderr }
    }

    /// Runs steps, with `;` between them, and gives the status after the last.
    #[track_caller]
    fn play(&self, steps: &str) -> Value {
        self.write("steps", &format!("{steps}; status").replace(';', "\n"));
        serde_json::from_str(&self.exits(0, "run --headless --script steps")).unwrap()
    }

    fn audit(&self) -> Value {
        serde_json::from_str(&self.exits(0, "audit --json")).unwrap()
    }
}
