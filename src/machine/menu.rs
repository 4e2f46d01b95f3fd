//! Menus and dialogs as data. The machine fills them in, and one set of widgets draws them all.

use std::sync::Arc;

use reelhouse_hal::panel::Button;

use super::Control;
use super::service::Act;
use crate::game::{Game, Lock, Spin};
pub use crate::keypad::Key;
pub(super) use crate::keypad::step;
use crate::ledger::ReturnPoint;

/// A list or a table, with perhaps a figure beside it.
#[derive(Clone, Default)]
pub struct Page {
    pub title: String,
    /// A sentence or two above the rows.
    pub intro: String,
    /// A table's headings. Without them, each row is a label and perhaps a value.
    pub columns: Vec<String>,
    /// The first row leads back. A row of one cell spans the whole table.
    pub rows: Vec<Row>,
    pub figure: Figure,
}

#[derive(Clone, Default)]
pub struct Row {
    pub cells: Vec<String>,
    /// Shown in full while the cursor is on the row.
    pub hint: String,
    pub tone: Tone,
    pub(super) act: Option<Act>,
}

/// The words always say as much as the tone does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Good,
    Warning,
    Bad,
    /// It cannot be used now, and the hint says why.
    Barred,
}

#[derive(Clone, Default)]
pub enum Figure {
    #[default]
    None,
    /// A board in its game's symbols, with its winning cells marked.
    Board { id: String, rules: Arc<Game>, spin: Spin, locks: Vec<Lock> },
    /// A game's return so far, against its expected band.
    Returns(Vec<ReturnPoint>),
    /// Counts that should all be near `expected`.
    Histogram { counts: Vec<u32>, expected: u32 },
    /// Lines in a fixed-width font, newest last.
    Trace(Vec<String>),
    /// Fills the screen. Any press or touch moves on.
    Pattern(Pattern),
    /// Fills the screen with targets, an arrow to the top, and the last touches. Only a button,
    /// or a touch on its own way out, leaves it.
    Touches(Vec<(u16, u16)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter)]
pub enum Pattern {
    Bars,
    Grid,
    Greys,
    White,
    Black,
}

impl Figure {
    pub fn fills_screen(&self) -> bool {
        matches!(self, Self::Pattern(_) | Self::Touches(_))
    }
}

impl Page {
    pub(super) fn new(title: impl Into<String>, intro: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            intro: intro.into(),
            rows: vec![Row::new("Back").does(Act::Back)],
            ..Self::default()
        }
    }

    pub(super) fn with(mut self, rows: impl IntoIterator<Item = Row>) -> Self {
        self.rows.extend(rows);
        self
    }
}

impl Row {
    pub(super) fn new(label: impl Into<String>) -> Self {
        Self { cells: vec![label.into()], ..Self::default() }
    }

    pub(super) fn value(mut self, value: impl ToString) -> Self {
        self.cells.push(value.to_string());
        self
    }

    pub(super) fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: hint.into(), ..self }
    }

    pub(super) fn tone(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    pub(super) fn does(self, act: Act) -> Self {
        Self { act: Some(act), ..self }
    }

    /// Takes the row's action away, and says why.
    pub(super) fn barred(self, why: Option<&str>) -> Self {
        match why {
            Some(why) => Self { act: None, tone: Tone::Barred, hint: why.into(), ..self },
            None => self,
        }
    }

    /// Whether choosing it does something.
    pub fn acts(&self) -> bool {
        self.act.is_some()
    }
}

/// A question over the page or the game: a confirmation, a keypad or a keyboard.
#[derive(Clone)]
pub struct Dialog {
    pub title: String,
    pub text: String,
    /// What has been typed, where there is a field.
    pub(super) typed: Option<String>,
    pub(super) secret: bool,
    /// Rows of keys. [`Control::Key`] and `cursor` count through them in reading order.
    pub keys: Vec<Vec<Key>>,
    pub cursor: usize,
    pub(super) act: Act,
}

/// How a dialog was closed.
pub(super) enum Reply {
    Cancelled,
    Accepted(Act, String),
}

const MOST_TYPED: usize = 64;

impl Dialog {
    /// The cursor starts on Cancel, so that a double press confirms nothing.
    pub(super) fn confirm(title: impl Into<String>, text: impl Into<String>, act: Act) -> Self {
        let keys = vec![vec![Key::Cancel("CANCEL"), Key::Accept("CONFIRM")]];
        Self { title: title.into(), text: text.into(), typed: None, secret: false, keys, cursor: 0, act }
    }

    /// Digits, and whichever `marks` the value may hold.
    pub(super) fn keypad(title: impl Into<String>, text: impl Into<String>, marks: &str, act: Act) -> Self {
        let last = format!("0{marks}");
        Self::typing(Self::confirm(title, text, act), &["123", "456", "789", &last], &[Key::Delete])
    }

    pub(super) fn keyboard(title: impl Into<String>, text: impl Into<String>, act: Act) -> Self {
        let rows = ["1234567890-", "QWERTYUIOP'", "ASDFGHJKL&/", "ZXCVBNM,.#:", "$€£¥ "];
        Self::typing(Self::confirm(title, text, act), &rows, &[Key::Shift, Key::Delete])
    }

    fn typing(self, rows: &[&str], extra: &[Key]) -> Self {
        let mut keys: Vec<Vec<Key>> = rows.iter().map(|row| row.chars().map(Key::Type).collect()).collect();
        keys[rows.len() - 1].extend(extra);
        keys.push(vec![Key::Cancel("CANCEL"), Key::Accept("OK")]);
        Self { typed: Some(String::new()), keys, ..self }
    }

    /// The field as it may be shown, if there is one.
    pub fn field(&self) -> Option<String> {
        self.typed.as_ref().map(|typed| if self.secret { "•".repeat(typed.len()) } else { typed.clone() })
    }

    pub(super) fn control(&mut self, control: Control) -> Option<Reply> {
        let all: Vec<Key> = self.keys.concat();
        let key = match control {
            Control::Key(index) => *all.get(index)?,
            Control::Type('\u{8}') => Key::Delete,
            Control::Type(letter) if all.contains(&Key::Shift) && !letter.is_control() => Key::Type(letter),
            Control::Type(letter) => *all.iter().find(|key| **key == Key::Type(letter))?,
            Control::Button(Button::Spin | Button::Select) => all[self.cursor],
            Control::Button(Button::Back) => return Some(Reply::Cancelled),
            Control::Button(button) => {
                self.cursor = step(self.cursor, all.len(), button);
                return None;
            }
            _ => return None,
        };
        match control {
            Control::Key(index) => self.cursor = index,
            // After typing on a real keyboard, Enter means OK.
            Control::Type(_) if self.typed.is_some() => self.cursor = all.len() - 1,
            _ => {}
        }
        self.press(key)
    }

    fn press(&mut self, key: Key) -> Option<Reply> {
        match key {
            Key::Type(letter) => {
                self.typed.as_mut().filter(|typed| typed.chars().count() < MOST_TYPED)?.push(letter)
            }
            Key::Delete => _ = self.typed.as_mut()?.pop(),
            Key::Shift => self.keys.iter_mut().flatten().for_each(|key| match key {
                Key::Type(letter) if letter.is_ascii_lowercase() => letter.make_ascii_uppercase(),
                Key::Type(letter) => letter.make_ascii_lowercase(),
                _ => {}
            }),
            Key::Alphabet(_) => {}
            Key::Cancel(_) => return Some(Reply::Cancelled),
            Key::Accept(_) => {
                return Some(Reply::Accepted(self.act.clone(), self.typed.clone().unwrap_or_default()));
            }
        }
        None
    }
}
