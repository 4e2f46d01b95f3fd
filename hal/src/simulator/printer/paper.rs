//! What a simulated printer puts on paper.

use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Size {
    /// A letter is 12 dots by 24.
    #[default]
    Normal,
    Tall,
    /// Twice as tall and twice as wide.
    Large,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Row {
    Text {
        text: String,
        size: Size,
        bold: bool,
        centred: bool,
    },
    /// Interleaved 2 of 5, centred. `widths` are dots of bar and of space in turn.
    Barcode {
        digits: String,
        widths: Vec<u32>,
        height: u32,
    },
}

impl Row {
    /// Nothing if the digits cannot be encoded, or the bars do not fit in `dots`.
    pub(super) fn barcode(digits: &[u8], narrow: u32, height: u32, dots: u32) -> Option<Self> {
        /// For each digit, which two of its five elements are wide.
        const WIDE: [u8; 10] =
            [0b00110, 0b10001, 0b01001, 0b11000, 0b00101, 0b10100, 0b01100, 0b00011, 0b10010, 0b01010];
        let (pairs, odd) = digits.as_chunks::<2>();
        if pairs.is_empty() || !odd.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
            return None;
        }
        let wide = (narrow * 5).div_ceil(2);
        let element =
            |digit: u8, bit: u8| if WIDE[usize::from(digit - b'0')] >> bit & 1 == 1 { wide } else { narrow };
        let mut widths = vec![narrow; 4];
        for pair in pairs {
            widths.extend((0..5).rev().flat_map(|bit| pair.map(|digit| element(digit, bit))));
        }
        widths.extend([wide, narrow, narrow]);
        let digits = String::from_utf8_lossy(digits).into();
        (widths.iter().sum::<u32>() <= dots).then_some(Self::Barcode { digits, widths, height })
    }
}

/// One piece of paper.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Paper {
    pub rows: Vec<Row>,
    /// False for a piece that was pulled out after a jam or a power cut.
    pub whole: bool,
    /// The printed width.
    pub dots: u32,
}

impl Paper {
    pub fn barcode(&self) -> Option<&str> {
        self.rows.iter().find_map(|row| match row {
            Row::Barcode { digits, .. } => Some(digits.as_str()),
            Row::Text { .. } => None,
        })
    }

    /// The last line in big letters.
    pub fn amount(&self) -> Option<&str> {
        self.rows.iter().rev().find_map(|row| match row {
            Row::Text { text, size: Size::Tall | Size::Large, .. } => Some(text.as_str()),
            _ => None,
        })
    }

    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().filter_map(|row| match row {
            Row::Text { text, .. } if !text.is_empty() => Some(text.as_str()),
            _ => None,
        })
    }
}

/// One line, as in `ticket 005671408547977327 $5.00`.
impl fmt::Display for Paper {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let kind = match (self.whole, self.barcode()) {
            (false, _) => "spoiled",
            (true, Some(_)) => "ticket",
            (true, None) => "slip",
        };
        f.write_str(kind)?;
        [self.barcode(), self.amount()].into_iter().flatten().try_for_each(|word| write!(f, " {word}"))
    }
}
