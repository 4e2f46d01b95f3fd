//! Where a script's steps come from: a file, checked whole before it runs, or stdin as it arrives.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use super::{MAX_LINE_BYTES, Step};
use crate::input_file::{FileError, Source};

/// A step and its line number.
pub type Line = (usize, Step);

pub struct Script {
    pub name: String,
    pub lines: Receiver<Result<Line, FileError>>,
}

impl Script {
    /// `-` is stdin. `games` are the ids that a `game` step may name.
    pub fn open(path: &Path, games: Vec<String>) -> Result<Self, FileError> {
        if path == Path::new("-") {
            return Ok(Self::from_stdin(games));
        }
        let source = Source::read(path)?;
        let (sender, lines) = mpsc::channel();
        for (index, text) in source.text.lines().enumerate() {
            if let Some(line) = parse(&source.name, index + 1, text, &games)? {
                _ = sender.send(Ok(line));
            }
        }
        Ok(Self { name: source.name, lines })
    }

    fn from_stdin(games: Vec<String>) -> Self {
        const NAME: &str = "stdin";
        let (sender, lines) = mpsc::sync_channel(64);
        thread::spawn(move || {
            let mut input = BufReader::new(encoding_rs_io::DecodeReaderBytes::new(io::stdin()));
            for number in 1.. {
                let mut text = String::new();
                let line = match input.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_line(&mut text) {
                    Ok(0) => return,
                    Ok(_) => parse(NAME, number, &text, &games),
                    Err(error) => Err(placed(NAME, number, (1, error.to_string()))),
                };
                if line.transpose().is_some_and(|line| sender.send(line).is_err()) {
                    return;
                }
            }
        });
        Self { name: NAME.into(), lines }
    }
}

fn parse(file: &str, number: usize, text: &str, games: &[String]) -> Result<Option<Line>, FileError> {
    let step = match Step::parse(text) {
        _ if text.len() > MAX_LINE_BYTES => {
            Err((1, format!("the line is longer than {MAX_LINE_BYTES} bytes")))
        }
        Ok(Some(Step::Game(id))) if !games.contains(&id) => {
            let column = text.to_lowercase().rfind(&id).map_or(1, |at| at + 1);
            Err((column, crate::input_file::unknown("game", &id, games)))
        }
        parsed => parsed,
    };
    Ok(step.map_err(|error| placed(file, number, error))?.map(|step| (number, step)))
}

pub(super) fn placed(file: &str, line: usize, (column, cause): super::LineError) -> FileError {
    FileError { file: file.into(), place: Some((line, column)), cause }
}
