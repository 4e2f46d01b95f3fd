//! The games that are built into the binary.

use crate::input_file::Source;

pub const STOCK_IDS: [&str; 3] = ["midnight-gold", "777", "clover"];

const TEXTS: [&str; 3] = [
    include_str!("../../config/games/midnight-gold.toml"),
    include_str!("../../config/games/777.toml"),
    include_str!("../../config/games/clover.toml"),
];

/// A stock game's file, whatever the letter case of its id.
pub fn stock(id: &str) -> Option<Source> {
    let (id, text) = STOCK_IDS.iter().zip(TEXTS).find(|(known, _)| known.eq_ignore_ascii_case(id.trim()))?;
    Some(Source::new(*id, text))
}
