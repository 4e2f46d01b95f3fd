//! How an ESC/POS printer is set up.

use strum::{Display, EnumIter, EnumString};

use crate::printer::Timeouts;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Roll {
    /// A ticket laid out for this also fits the wider roll.
    #[default]
    Mm58,
    Mm80,
}

impl Roll {
    /// The least that printers of this size can cover.
    pub fn dots(self) -> u32 {
        match self {
            Self::Mm58 => 384,
            Self::Mm80 => 512,
        }
    }

    pub(super) fn columns(self) -> usize {
        self.dots() as usize / 12
    }

    /// The widest that fits: a printer leaves out a barcode that is too wide, and says nothing.
    pub(super) fn narrow_bar_dots(self) -> u8 {
        match self {
            Self::Mm58 => 2,
            Self::Mm80 => 3,
        }
    }
}

/// Which status questions a model answers truly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Questions {
    #[default]
    All,
    Paper,
}

impl Questions {
    pub(super) fn first(self) -> u8 {
        match self {
            Self::All => 1,
            Self::Paper => 4,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub baud: u32,
    pub roll: Roll,
    pub questions: Questions,
    pub timeouts: Timeouts,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            baud: 9600,
            roll: Roll::default(),
            questions: Questions::default(),
            timeouts: Timeouts::default(),
        }
    }
}
