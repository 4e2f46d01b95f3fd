//! Counts in sentences.

use std::fmt::Display;

/// "1 game", "2 games", "1,000 games".
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
