//! Exact analysis, simulation, tuning and PAR sheets. `docs/maths.md` gives the methods.

mod analysis;
mod awards;
mod choice;
mod hits;
mod lines;
mod odds;
mod par;
mod plot;
mod reel_odds;
mod report;
mod returns;
mod rewrite;
mod round_law;
mod search;
mod series;
mod simulate;
mod spin_law;
mod table;
mod tally;
mod tune;
mod walk;

use std::path::Path;

pub use analysis::{Analysis, BetReturn, FeatureShare, SymbolShare, TopPrize, analyze};
pub use awards::Award;
pub use hits::hit_frequency;
pub use odds::{BetOdds, odds};
pub use par::par_sheet;
pub use report::percent;
pub use returns::returns;
pub use simulate::{Simulation, simulate};
pub use tally::{Band, Figures, Margins};
pub use tune::{TuneError, tune};

use crate::game::{STOCK_IDS, stock};
use crate::input_file::{FileError, Source};

/// The text of a stock game, or else of a game file.
pub fn load(name_or_path: impl AsRef<Path>) -> Result<Source, FileError> {
    let path = name_or_path.as_ref();
    match path.to_str().and_then(stock) {
        Some(source) => Ok(source),
        None if matches!(path.try_exists(), Ok(false)) => {
            let cause = format!("no such file, and not a stock game ({})", STOCK_IDS.join(", "));
            Err(FileError::whole(path.display(), cause))
        }
        None => Source::read(path),
    }
}
