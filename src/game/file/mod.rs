//! From the text of a game file to a checked [`Game`].

mod draws;
mod features;
mod pays;
mod reader;
mod schema;

pub(crate) use reader::same_name;
use reader::{Checked, Reader};
use schema::File;

use super::{Game, limits};
use crate::input_file::{FileError, Source};

impl Game {
    pub fn parse(source: &Source) -> Result<Self, FileError> {
        let file: File = source.toml()?;
        let mut reader = Reader { source, symbols: Vec::new(), reels: 0, rows: 0, largest_pay: 0.into() };
        let name = reader.name(&file.name)?;
        reader.rows = reader.number(&file.rows, "rows", 1..=limits::ROWS as u64)? as usize;
        reader.reels = reader.reel_count(&file)?;
        reader.declare_symbols(&file)?;
        let (base, free) = (reader.base_reels(&file)?, reader.free_reels(&file)?);
        let (lines, point) = (reader.lines(&file)?, reader.point(&file)?);
        let bets = reader.bets(&file, lines.len() as u64, point)?;
        let top_bet = bets[bets.len() - 1];
        let features = reader.features(&file, top_bet)?;
        let pays = reader.paytable(&file, lines, point, top_bet * features.top_multiplier())?;
        let (theme, symbols) =
            (file.theme.as_ref().map(|theme| theme.trim().to_owned()), reader.symbols.clone());
        let (largest_pay, rest_spin) = (reader.largest_pay.get(), Default::default());
        let mut game = Self {
            name,
            theme,
            bets,
            symbols,
            largest_pay,
            rest_spin,
            presets: None,
            base,
            free,
            pays,
            features,
        };
        game.presets = reader.presets(&file, &game)?;
        reader.check_features(&file, &game)?;
        Ok(game)
    }
}

impl Reader<'_> {
    /// Ascending. Each gives whole credits to a line and to a pattern's point.
    fn bets(&self, file: &File, lines: u64, (points, per): (u64, u64)) -> Checked<Vec<u64>> {
        let lines = lines.max(1);
        let whole_points = |bet: u64| (bet * points).is_multiple_of(per);
        let Some(list) = &file.bets else {
            let least =
                (1..per).map(|each| each * lines).find(|&bet| whole_points(bet)).unwrap_or(per * lines);
            return Ok([1, 2, 5, 10].map(|each| each * least).to_vec());
        };
        let mut bets = Vec::new();
        for number in self.list(list, "bets", 1..=limits::BETS)? {
            let bet = self.number(number, "a bet", 1..=limits::BET)?;
            if !bet.is_multiple_of(lines) {
                return self
                    .fail(number, format!("a bet of {bet} does not spread evenly over {lines} lines"));
            } else if !whole_points(bet) {
                return self.fail(
                    number,
                    format!("{points}/{per} of a bet of {bet} is not a whole number of credits"),
                );
            } else if bets.contains(&bet) {
                return self.fail(number, "this bet is listed twice");
            }
            bets.push(bet);
        }
        bets.sort_unstable();
        Ok(bets)
    }
}
