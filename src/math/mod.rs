//! Exact analysis, simulation, tuning and PAR sheets. `docs/maths.md` gives the methods.

use std::path::Path;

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
