//! Where a script's steps come from: a file, checked whole before it runs, or stdin as it arrives.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use super::{LineError, Step};
use crate::input_file::{FileError, NOT_UTF8, Source, unknown};

/// Without its ending.
const MAX_LINE_BYTES: usize = 4096;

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
        Self::parse(&Source::read(path)?, &games)
    }

    pub fn parse(source: &Source, games: &[String]) -> Result<Self, FileError> {
        let (sender, lines) = mpsc::channel();
        for (index, text) in source.text.lines().enumerate() {
            if let Some(line) = parse(&source.name, index + 1, text.as_bytes(), games)? {
                _ = sender.send(Ok(line));
            }
        }
        Ok(Self { name: source.name.clone(), lines })
    }

    fn from_stdin(games: Vec<String>) -> Self {
        const NAME: &str = "stdin";
        let (sender, lines) = mpsc::sync_channel(64);
        thread::spawn(move || {
            let mut input = BufReader::new(encoding_rs_io::DecodeReaderBytes::new(io::stdin()));
            for number in 1.. {
                let mut text = Vec::new();
                let line = match input.by_ref().take(MAX_LINE_BYTES as u64 + 2).read_until(b'\n', &mut text) {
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

fn parse(file: &str, number: usize, line: &[u8], games: &[String]) -> Result<Option<Line>, FileError> {
    let line = line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n")).unwrap_or(line);
    Ok(step(line, games).map_err(|error| placed(file, number, error))?.map(|step| (number, step)))
}

fn step(line: &[u8], games: &[String]) -> Result<Option<Step>, LineError> {
    if line.len() > MAX_LINE_BYTES {
        return Err((1, format!("the line is longer than {MAX_LINE_BYTES} bytes")));
    }
    let text = str::from_utf8(line).map_err(|_| (1, NOT_UTF8.to_owned()))?;
    match Step::parse(text)? {
        Some(Step::Game(id)) if !games.contains(&id) => {
            let from_id = text.trim_start().trim_start_matches(char::is_alphabetic).trim_start();
            Err((text.chars().count() - from_id.chars().count() + 1, unknown("game", &id, games)))
        }
        step => Ok(step),
    }
}

fn placed(file: &str, line: usize, (column, cause): LineError) -> FileError {
    FileError { place: Some((line, column)), ..FileError::whole(file, cause) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_from_stdin_is_judged_as_one_from_a_file() {
        let read = |line: &[u8]| parse("x", 1, line, &["777".into()]).map_err(|error| error.to_string());
        let longest = "#".repeat(MAX_LINE_BYTES);
        for ending in ["", "\n", "\r\n"] {
            assert_eq!(read(format!("{longest}{ending}").as_bytes()), Ok(None));
            assert!(read(format!("{longest}#{ending}").as_bytes()).unwrap_err().contains("longer than 4096"));
        }
        assert!(read(b"# caf\xe9\n").unwrap_err().contains("save the file as UTF-8"));
        assert!(read(b" game  77 # 77").unwrap_err().starts_with("x:1:8: unknown game `77`"));
    }
}
