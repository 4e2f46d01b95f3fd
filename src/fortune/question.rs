//! The player's question, and the keyboard on the screen that writes it.

use crate::keypad::Key;

pub const LONGEST_QUESTION: usize = 240;

/// A label and three rows each. All rows are as long, so that the cursor keeps its key.
const ALPHABETS: [(&str, [&str; 3]); 5] = [
    ("ABC", ["qwertyuiop'", "asdfghjkl-!", "zxcvbnm,.:;"]),
    ("123", ["1234567890%", "+-=/()&@#*\"", "$€£¥¿¡«»,.!"]),
    ("ÀÉÑ", ["áàâäãåæçéèê", "ëíîïñóôöõøœ", "úùûüßłśżčšž"]),
    ("АБВ", ["йцукенгшщзх", "фывапролджэ", "ячсмитьбюъё"]),
    ("ΑΒΓ", ["ςερτυθιοπάέ", "ασδφγηξκλήί", "ζχψωβνμόύώ;"]),
];

/// It is neither `Debug` nor `Serialize`, so that it cannot slip into a log or the books.
#[derive(Default)]
pub struct Question {
    text: String,
    alphabet: usize,
    /// For one letter.
    shifted: bool,
    /// `None` rests on the last key, which asks.
    cursor: Option<usize>,
}

impl Question {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn keys(&self) -> Vec<Vec<Key>> {
        let key = |letter: char| {
            let mut capital = letter.to_uppercase();
            Key::Type(if self.shifted && capital.len() == 1 {
                capital.next().unwrap_or(letter)
            } else {
                letter
            })
        };
        let next = Key::Alphabet(ALPHABETS[(self.alphabet + 1) % ALPHABETS.len()].0);
        let (back, ask) = (Key::Cancel("SELECTION"), Key::Accept("ASK"));
        let last = vec![back, next, Key::Shift, Key::Type(' '), Key::Type('?'), Key::Delete, ask];
        let letters = ALPHABETS[self.alphabet].1.iter().map(|row| row.chars().map(key).collect());
        letters.chain([last]).collect()
    }

    /// Counts through the keys in reading order.
    pub fn cursor(&self) -> usize {
        self.cursor.unwrap_or_else(|| self.keys().concat().len() - 1)
    }

    pub(super) fn point_at(&mut self, key: Option<usize>) {
        self.cursor = key;
    }

    pub(super) fn press(&mut self, key: Key) {
        match key {
            Key::Type(letter) => {
                // The space bar that chose the tarot also types, so a question never starts with one.
                let stray = letter.is_control() || (letter.is_whitespace() && self.text.is_empty());
                if !stray && self.text.chars().count() < LONGEST_QUESTION {
                    self.text.push(letter);
                }
                self.shifted = false;
            }
            Key::Delete => _ = self.text.pop(),
            Key::Shift => self.shifted = !self.shifted,
            Key::Alphabet(_) => self.alphabet = (self.alphabet + 1) % ALPHABETS.len(),
            Key::Cancel(_) | Key::Accept(_) => {}
        }
    }
}
