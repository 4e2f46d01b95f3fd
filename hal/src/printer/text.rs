//! Operators' text, made fit for a printer that would take some bytes as commands.

use textwrap::{Options, WordSplitter};

/// The letters and signs of code page 437, from 0x80. Every ESC/POS printer has this page.
pub const PC437: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿";

/// Keeps printable ASCII and the `native` letters, and spells everything else in ASCII.
pub fn spelled(text: &str, native: &str) -> String {
    let mut spelled = String::new();
    for letter in text.chars() {
        match letter {
            _ if letter.is_ascii() || native.contains(letter) => spelled.push(letter),
            '€' => spelled += "EUR ",
            '£' => spelled += "GBP ",
            '¥' => spelled += "JPY ",
            _ => spelled += deunicode::deunicode_char(letter).unwrap_or("?"),
        }
    }
    spelled.replace(char::is_control, " ").trim().into()
}

/// Breaks text into lines of at most `columns`, between words where it can.
pub fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let options = Options::new(columns).word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(text.trim(), options)
        .into_iter()
        .filter(|line| !line.is_empty())
        .map(String::from)
        .collect()
}

/// A ticket's digits in groups, as in 00-5671-4085-4797-7327.
pub fn dashed(number: &str) -> String {
    let groups = number.as_bytes().rchunks(4).rev();
    groups.map(String::from_utf8_lossy).collect::<Vec<_>>().join("-")
}

/// "Expires never", or nothing where there is no value.
pub fn labelled(label: &str, value: &str) -> String {
    if value.is_empty() { String::new() } else { format!("{label} {value}") }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn signs_and_accents_are_kept_or_spelled_out() {
        assert_eq!(spelled("Café Łódź £5.00", PC437), "Café Lódz £5.00");
        assert_eq!(spelled("Café Łódź £5.00", ""), "Cafe Lodz GBP 5.00");
        assert_eq!(spelled("€1,250.00", PC437), "EUR 1,250.00");
        assert_eq!(spelled("Москва\x1B@\n", ""), "Moskva @");
    }

    #[test]
    fn lines_break_between_words() {
        assert_eq!(wrapped("ONE THOUSAND NINE HUNDRED", 12), ["ONE THOUSAND", "NINE HUNDRED"]);
        assert_eq!(wrapped("ééééé é", 4), ["éééé", "é é"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_text_becomes_printable_lines(letters: Vec<char>) {
            for line in wrapped(&spelled(&String::from_iter(letters), ""), 32) {
                prop_assert!(line.len() <= 32 && line.bytes().all(|byte| (b' '..=b'~').contains(&byte)));
            }
        }
    }
}
