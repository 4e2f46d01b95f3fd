//! One line of a script.

use std::path::PathBuf;
use std::time::Duration;

use reelhouse_hal::panel::{Button, Switch};
use strum::{Display, EnumIter, EnumString};

use crate::game::Force;
use crate::input_file::choose;
use crate::runtime::bench::MockFault;

const MAX_WAIT_MS: u64 = 400 * 86_400_000;
const MAX_AMOUNT: u64 = 1_000_000_000_000;
const MAX_PLAYS: u64 = 1_000_000_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Bill(u64),
    Ticket(String),
    Press(Button),
    Hold(Button, Duration),
    /// Characters for a dialog.
    Type(String),
    /// Chooses the row or the dialog's key with this label.
    Choose(String),
    Switch(Switch, bool),
    Touch(f32, f32),
    Game(String),
    Fault(MockFault, bool),
    Force(Force),
    Wait(Duration),
    Settle,
    Play(u64),
    Screenshot(PathBuf),
    Status,
}

#[derive(Clone, Copy, Display, EnumIter, EnumString)]
#[strum(serialize_all = "lowercase")]
enum Verb {
    Bill,
    Ticket,
    Press,
    Hold,
    Type,
    Choose,
    Switch,
    Touch,
    Game,
    Fault,
    Force,
    Wait,
    Settle,
    Play,
    Screenshot,
    Status,
}

#[derive(Clone, Copy, PartialEq, Display, EnumIter, EnumString)]
#[strum(serialize_all = "lowercase")]
enum Position {
    On,
    Off,
}

/// What is wrong with a line, and the column where it is.
pub type LineError = (usize, String);

/// The words of a line, which remember where they were.
struct Words<'a> {
    line: &'a str,
    rest: &'a str,
}

impl<'a> Words<'a> {
    fn column(&self) -> usize {
        self.line[..self.line.len() - self.rest.len()].chars().count() + 1
    }

    fn take<T>(
        &mut self,
        what: &str,
        length: usize,
        read: impl Fn(&'a str) -> Result<T, String>,
    ) -> Result<T, LineError> {
        let column = self.column();
        let (word, rest) = self.rest.split_at(length);
        self.rest = rest.trim_start();
        if word.is_empty() { Err(format!("expected {what}")) } else { read(word) }
            .map_err(|cause| (column, cause))
    }

    fn word<T>(&mut self, what: &str, read: impl Fn(&'a str) -> Result<T, String>) -> Result<T, LineError> {
        self.take(what, self.rest.find(char::is_whitespace).unwrap_or(self.rest.len()), read)
    }

    fn remainder<T>(
        &mut self,
        what: &str,
        read: impl Fn(&'a str) -> Result<T, String>,
    ) -> Result<T, LineError> {
        self.take(what, self.rest.len(), read)
    }

    fn name<T>(&mut self, what: &str) -> Result<T, LineError>
    where
        T: std::str::FromStr + strum::IntoEnumIterator + std::fmt::Display,
    {
        self.word(&format!("a {what}"), |word| choose(what, word))
    }

    fn on(&mut self) -> Result<bool, LineError> {
        Ok(self.word("`on` or `off`", |word| choose::<Position>("position", word))? == Position::On)
    }

    fn number(&mut self, what: &str, least: u64, most: u64) -> Result<u64, LineError> {
        self.word(what, |word| {
            let number = word.parse().ok().filter(|number| (least..=most).contains(number));
            number.ok_or_else(|| {
                format!(
                    "expected {what}: a whole number from {least} to {most}, not `{}`",
                    word.escape_debug()
                )
            })
        })
    }
}

impl Step {
    /// `None` for a blank line or a comment.
    pub fn parse(line: &str) -> Result<Option<Self>, LineError> {
        if line.trim_end().contains('\r') {
            return Err((1, "the lines end in CR alone; save the script with LF or CRLF".into()));
        }
        let line = line.split('#').next().unwrap_or_default().trim_end();
        let mut words = Words { line, rest: line.trim_start() };
        if words.rest.is_empty() {
            return Ok(None);
        }
        let step = match words.name("step")? {
            Verb::Bill => Self::Bill(words.number("an amount in minor units", 1, MAX_AMOUNT)?),
            Verb::Ticket => Self::Ticket(words.remainder("a ticket number", ticket_number)?),
            Verb::Press => Self::Press(words.name("button")?),
            Verb::Hold => Self::Hold(
                words.name("button")?,
                Duration::from_millis(words.number("milliseconds", 0, MAX_WAIT_MS)?),
            ),
            Verb::Type => Self::Type(words.remainder("something to type", |text| Ok(text.into()))?),
            Verb::Choose => Self::Choose(words.remainder("a label", |label| Ok(label.into()))?),
            Verb::Switch => Self::Switch(words.name("switch")?, words.on()?),
            Verb::Touch => {
                Self::Touch(words.number("X", 0, 1920)? as f32, words.number("Y", 0, 1080)? as f32)
            }
            Verb::Game => Self::Game(words.remainder("a game's id", |id| Ok(id.to_lowercase()))?),
            Verb::Fault => Self::Fault(words.name("fault")?, words.on()?),
            Verb::Force => Self::Force(words.name("feature")?),
            Verb::Wait => Self::Wait(Duration::from_millis(words.number("milliseconds", 0, MAX_WAIT_MS)?)),
            Verb::Settle => Self::Settle,
            Verb::Play => Self::Play(words.number("a number of rounds", 0, MAX_PLAYS)?),
            Verb::Screenshot => Self::Screenshot(words.remainder("a file name", |name| Ok(name.into()))?),
            Verb::Status => Self::Status,
        };
        match words.rest {
            "" => Ok(Some(step)),
            extra => Err((words.column(), format!("unexpected `{}` after the step", extra.escape_debug()))),
        }
    }
}

/// Tickets print their number in groups, so dashes and spaces are allowed.
fn ticket_number(typed: &str) -> Result<String, String> {
    let number: String = typed.chars().filter(|c| !matches!(c, '-' | ' ')).collect();
    if (1..=32).contains(&number.len()) && number.bytes().all(|digit| digit.is_ascii_digit()) {
        Ok(number)
    } else {
        Err("expected a ticket number of up to 32 digits".into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_spaces_and_comments_do_not_matter() {
        assert_eq!(Step::parse("  PRESS\tMax-Bet  # all in\r"), Ok(Some(Step::Press(Button::MaxBet))));
        assert_eq!(Step::parse("ticket 00-5671-4085"), Ok(Some(Step::Ticket("0056714085".into()))));
        assert_eq!(Step::parse("screenshot my shot.png"), Ok(Some(Step::Screenshot("my shot.png".into()))));
        assert_eq!(Step::parse(" # nothing"), Ok(None));
    }

    #[test]
    fn an_error_points_at_its_word() {
        let error = |line| Step::parse(line).unwrap_err();
        assert!(matches!(error("press spn"), (7, cause) if cause.contains("the nearest is `spin`")));
        assert!(matches!(error("bill 5.00"), (6, cause) if cause.contains("whole number")));
        assert_eq!(error("switch tilt"), (12, "expected `on` or `off`".into()));
        assert!(error("# old Mac\rstatus\r").1.contains("CR alone"));
        assert_eq!(error("settle now"), (8, "unexpected `now` after the step".into()));
    }
}
