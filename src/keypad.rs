//! The keys of a keypad on the screen, and the cursor that cabinet buttons move over any choice.

use reelhouse_hal::panel::Button;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Type(char),
    Shift,
    /// Changes to the alphabet that it names.
    Alphabet(&'static str),
    Delete,
    /// Closes the dialog and does nothing.
    Cancel(&'static str),
    Accept(&'static str),
}

impl Key {
    pub fn label(self) -> String {
        match self {
            Self::Type(' ') => "SPACE".into(),
            Self::Type(letter) => letter.into(),
            Self::Shift => "SHIFT".into(),
            Self::Delete => "DELETE".into(),
            Self::Alphabet(label) | Self::Cancel(label) | Self::Accept(label) => label.into(),
        }
    }
}

/// Moves a cursor round `count` places. Either pair of buttons will do, so that any three suffice.
pub(crate) fn step(cursor: usize, count: usize, button: Button) -> usize {
    match button {
        Button::Left | Button::BetUp => (cursor + count - 1) % count,
        Button::Right | Button::BetDown => (cursor + 1) % count,
        _ => cursor,
    }
}
