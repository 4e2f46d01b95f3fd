//! Reading the files that people write, and saying where one is wrong.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::str::FromStr;

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer};
use strum::IntoEnumIterator;

/// The largest config, game, theme or script file. A game at every limit is well under it.
pub const MAX_TEXT_BYTES: u64 = 4 << 20;

/// A fault in a user's file. Commands exit with status 2 on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError {
    pub file: String,
    /// Line and column, from 1.
    pub place: Option<(usize, usize)>,
    pub cause: String,
}

impl FileError {
    /// A fault in the file as a whole.
    pub fn whole(file: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self { file: file.to_string(), place: None, cause: cause.to_string() }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.place {
            Some((line, column)) => write!(f, "{}:{line}:{column}: {}", self.file, self.cause),
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}

impl std::error::Error for FileError {}

/// A file's text, with the name that errors call it by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    pub fn read(path: &Path) -> Result<Self, FileError> {
        let bytes = read_limited(path, MAX_TEXT_BYTES)?;
        let (text, _, damaged) = encoding_rs::UTF_8.decode(&bytes);
        let source = Self::new(path.display().to_string(), text);
        match source.text.find(char::REPLACEMENT_CHARACTER) {
            Some(at) if damaged => Err(source.error(at..at, "not UTF-8 text; save the file as UTF-8")),
            _ => Ok(source),
        }
    }

    /// An error that points at these bytes of the text.
    pub fn error(&self, span: Range<usize>, cause: impl fmt::Display) -> FileError {
        let before = &self.text[..self.text.floor_char_boundary(span.start)];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        FileError { file: self.name.clone(), place: Some((line, column)), cause: cause.to_string() }
    }

    /// Parses the text as TOML. An unknown key or choice is answered with the nearest known one.
    pub fn toml<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        toml::from_str(&self.text)
            .map_err(|error| self.error(error.span().unwrap_or(0..0), reword(error.message())))
    }
}

/// Reads a file, refusing at once one that is larger than `limit` bytes.
pub fn read_limited(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|error| FileError::whole(path.display(), error))?;
    if bytes.len() as u64 > limit {
        let cause = format!("larger than the limit of {} KiB", limit >> 10);
        return Err(FileError::whole(path.display(), cause));
    }
    Ok(bytes)
}

/// Words "unknown `what`", with the nearest of the known names.
pub fn unknown<S: AsRef<str>>(what: &str, name: &str, known: impl IntoIterator<Item = S>) -> String {
    let likeness = |other: &S| {
        strsim::normalized_damerau_levenshtein(&name.to_lowercase(), &other.as_ref().to_lowercase())
    };
    let name = name.escape_debug();
    match known.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) => format!("unknown {what} `{name}`; the nearest is `{}`", nearest.as_ref()),
        None => format!("unknown {what} `{name}`"),
    }
}

/// Finds one of an enum's names, whatever its letter case and surrounding spaces.
pub fn choose<T: FromStr + IntoEnumIterator + fmt::Display>(what: &str, name: &str) -> Result<T, String> {
    name.trim().to_lowercase().parse().map_err(|_| {
        let known: Vec<String> = T::iter().map(|choice| choice.to_string()).collect();
        format!("{} (one of: {})", unknown(what, name, &known), known.join(", "))
    })
}

/// [`choose`] for `#[serde(deserialize_with)]`.
pub fn choice<'de, D, T>(deserializer: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: FromStr + IntoEnumIterator + fmt::Display,
{
    choose("value", &String::deserialize(deserializer)?).map_err(D::Error::custom)
}

/// Serde lists every known name between backticks, after the unknown one.
fn reword(message: &str) -> String {
    let mut names = message.split('`').skip(1).step_by(2);
    match (message.split_once(" `"), names.next()) {
        (Some(("unknown field", _)), Some(name)) => unknown("key", name, names),
        (Some(("unknown variant", _)), Some(name)) => unknown("name", name, names),
        _ => message.trim_end().to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, Deserialize, PartialEq)]
    #[serde(deny_unknown_fields)]
    struct Sample {
        port: String,
        speed: Option<u32>,
    }

    fn read(bytes: &[u8]) -> Result<Sample, FileError> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        Source::read(file.path())?.toml()
    }

    #[test]
    fn an_unknown_key_is_placed_and_the_nearest_named() {
        let error = read(b"port = \"a\"\n  sped = 1\n").unwrap_err();
        assert_eq!(error.place, Some((2, 3)));
        assert_eq!(error.cause, "unknown key `sped`; the nearest is `speed`");
    }

    #[test]
    fn files_saved_on_windows_read_like_clean_ones() {
        let clean = read("port = \"é\"\n".as_bytes()).unwrap();
        let text = "\u{feff}port = \"é\"\r\n";
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(read(text.as_bytes()).unwrap(), clean);
        assert_eq!(read(&utf16).unwrap(), clean);
    }

    #[test]
    fn another_encoding_is_refused_where_it_shows() {
        assert_eq!(read(b"\nport = \"\xe9\"").unwrap_err().place, Some((2, 9)));
    }

    #[test]
    fn an_endless_file_is_refused() {
        let error = Source::read(Path::new("/dev/zero")).unwrap_err();
        assert_eq!(error.cause, "larger than the limit of 4096 KiB");
    }
}
