//! The files that people write: reading one, saying where it is wrong, and replacing it safely.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::ops::Range;
use std::path::Path;
use std::str::FromStr;

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer};
use strum::IntoEnumIterator;
use toml_parser::lexer::TokenKind;

/// The largest config, game, theme or script file. A game at every limit is well under it.
pub const MAX_TEXT_BYTES: u64 = 4 << 20;
/// A table costs the parser a kilobyte, so the size of a file alone does not bound memory.
const MAX_KEYS_AND_LISTS: usize = 50_000;
const MAX_VALUES: usize = 300_000;
/// In characters. A message may quote the file, and must still fit a log line or a dialog.
const MAX_QUOTED: usize = 100;
const MAX_CAUSE: usize = 600;

pub const NOT_UTF8: &str = "not UTF-8 text; save the file as UTF-8";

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
        Self { file: file.to_string(), place: None, cause: printable(&cause.to_string(), MAX_CAUSE) }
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
            Some(at) if damaged => Err(source.error(at..at, NOT_UTF8)),
            _ => Ok(source),
        }
    }

    /// An error that points at these bytes of the text.
    pub fn error(&self, span: Range<usize>, cause: impl fmt::Display) -> FileError {
        let before = &self.text[..self.text.floor_char_boundary(span.start)];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        FileError { place: Some((line, column)), ..FileError::whole(&self.name, cause) }
    }

    /// Parses the text as TOML. An unknown key or choice is answered with the nearest known one.
    pub fn toml<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        self.check_tokens()?;
        toml::from_str(&self.text)
            .map_err(|error| self.error(error.span().unwrap_or(0..0), reword(error.message())))
    }

    /// Refuses what would take the parser too much memory, and names the characters that a word
    /// processor or a web page leaves behind, which look right in an editor.
    fn check_tokens(&self) -> Result<(), FileError> {
        let (mut keys_and_lists, mut values) = (0, 0);
        for token in toml_parser::Source::new(&self.text).lex() {
            let (start, end) = (token.span().start(), token.span().end());
            match token.kind() {
                TokenKind::Equals | TokenKind::Dot | TokenKind::LeftSquareBracket => keys_and_lists += 1,
                TokenKind::Comma => values += 1,
                TokenKind::Atom => {
                    if let Some((at, odd)) = self.text[start..end].char_indices().find(|(_, c)| !c.is_ascii())
                    {
                        let cause = format!(
                            "`{odd}` (U+{:04X}) is outside quotes; use plain spaces and straight quotes, \
                             and put a name with such letters in quotes",
                            u32::from(odd)
                        );
                        return Err(self.error(start + at..end, cause));
                    }
                }
                _ => {}
            }
            if keys_and_lists > MAX_KEYS_AND_LISTS || values > MAX_VALUES {
                let cause = format!(
                    "more than the limit of {MAX_KEYS_AND_LISTS} keys and lists, or {MAX_VALUES} values"
                );
                return Err(self.error(start..end, cause));
            }
        }
        Ok(())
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

/// Gives an existing file new text. A power cut or a full disk leaves the old text or the new.
pub fn replace_file(path: &Path, text: &str) -> io::Result<()> {
    let path = fs::canonicalize(path)?;
    let draft = path.with_added_extension("reelhouse-new");
    let mut file = File::create(&draft)?;
    (path.metadata().and_then(|old| file.set_permissions(old.permissions())))
        .and_then(|()| file.write_all(text.as_bytes()))
        .and_then(|()| file.sync_all())
        .and_then(|()| fs::rename(&draft, &path))
        .inspect_err(|_| drop(fs::remove_file(&draft)))?;
    path.parent().map_or(Ok(()), |folder| File::open(folder)?.sync_all())
}

/// With unseen characters spelt out, and the middle left out if there are more than `most` characters.
fn printable(text: &str, most: usize) -> String {
    let length = text.chars().count();
    let shown = |(at, letter): (usize, char)| match letter {
        _ if length > most && at == most / 2 => Some("…".into()),
        _ if at > most / 2 && length - at > most / 2 => None,
        '"' | '\'' | '\\' => Some(letter.to_string()),
        _ if letter.is_alphabetic() => Some(letter.to_string()),
        _ => Some(letter.escape_debug().to_string()),
    };
    text.chars().enumerate().filter_map(shown).collect()
}

/// Words "unknown `what`", with the nearest of the known names.
pub fn unknown<S: AsRef<str>>(what: &str, name: &str, known: impl IntoIterator<Item = S>) -> String {
    let name = printable(name, MAX_QUOTED);
    let likeness = |other: &S| {
        strsim::normalized_damerau_levenshtein(&name.to_lowercase(), &other.as_ref().to_lowercase())
    };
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
        (Some(("missing field", _)), Some(name)) => format!("the key `{name}` is missing"),
        _ if message.contains("recursion") => "lists or tables are nested more than 80 deep".into(),
        _ => match message.strip_prefix("invalid type: ").and_then(|rest| rest.rsplit_once(", expected ")) {
            Some((found, wanted)) => {
                format!("expected {}, found {}", in_plain_words(wanted), in_plain_words(found))
            }
            None => message.trim_end().to_owned(),
        },
    }
}

/// Serde names the types of Rust, and not those of TOML.
fn in_plain_words(kind: &str) -> &str {
    match kind {
        "u8" | "u16" | "u32" | "u64" | "usize" | "i32" | "i64" => "a whole number",
        "f32" | "f64" => "a number",
        "a string" | "path string" => "text in quotes",
        "a boolean" => "true or false",
        "a sequence" | "sequence" => "a list",
        _ if matches!(kind, "a map" | "map") || kind.starts_with("struct ") => "a table",
        _ => kind,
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
    fn mistakes_of_typing_and_pasting_are_named() {
        for (text, column, cause) in [
            ("port = \u{201c}a\u{201d}", 8, "(U+201C) is outside quotes"),
            ("port\u{a0}= 'a'", 5, "(U+00A0) is outside quotes"),
            ("port = 777", 8, "expected text in quotes, found integer `777`"),
            ("speed = '5'", 9, "expected a whole number, found string \"5\""),
            ("speed = 5", 1, "the key `port` is missing"),
            ("\"\\u001b[2J\" = 1", 1, "unknown key `\\u{1b}[2J`"),
        ] {
            let error = read(text.as_bytes()).unwrap_err();
            assert!(error.place == Some((1, column)) && error.cause.contains(cause), "{error}");
        }
    }

    #[test]
    fn a_file_past_a_limit_gets_a_short_message() {
        for (text, cause) in [
            (format!("port = [{}]", "{a=1},".repeat(MAX_KEYS_AND_LISTS)), "limit of 50000 keys"),
            (format!("port = [{}]", "1,".repeat(MAX_VALUES + 1)), "or 300000 values"),
            (format!("port = {}{}", "[".repeat(81), "]".repeat(81)), "more than 80 deep"),
            (format!("{} = 1", "k".repeat(100_000)), "k…k"),
            (format!("speed = '{}'", "k".repeat(100_000)), "k…k"),
        ] {
            let error = read(text.as_bytes()).unwrap_err();
            assert!(error.cause.contains(cause) && error.cause.chars().count() <= MAX_CAUSE + 1, "{error}");
        }
    }

    #[test]
    fn an_endless_file_is_refused() {
        let error = Source::read(Path::new("/dev/zero")).unwrap_err();
        assert_eq!(error.cause, "larger than the limit of 4096 KiB");
    }
}
