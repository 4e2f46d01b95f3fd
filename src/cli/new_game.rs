//! `reelhouse new-game`

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use strum::IntoEnumIterator;

use super::Failure;
use crate::theme::{Origin, Shelf};

const CONFIG: &str = "cabinet.toml";
const FILES: [(&str, &str); 3] = [
    (CONFIG, include_str!("../../config/new-game/cabinet.toml")),
    ("my-game.toml", include_str!("../../config/new-game/my-game.toml")),
    ("theme/theme.toml", include_str!("../../config/new-game/theme.toml")),
];
/// The stock theme whose symbols are copied, to be drawn over.
const SYMBOLS_FROM: &str = "777";

pub fn run(folder: &Path) -> Result<(), Failure> {
    let taken = |path: &std::path::PathBuf| path.symlink_metadata().is_ok();
    if let Some(path) =
        FILES.iter().filter_map(|(name, _)| name.split('/').next()).map(|name| folder.join(name)).find(taken)
    {
        return Err(Failure::BadInput(format!("{} already exists; choose another folder", path.display())));
    }
    write(folder)
        .map_err(|error| Failure::Failed(format!("cannot write in {}: {error}", folder.display())))?;
    let config = folder.join(CONFIG).display().to_string();
    let config = shlex::try_quote(&config).map_err(io::Error::other)?;
    Ok(writeln!(
        io::stdout(),
        "Wrote a game and its theme in {}. Play it with:\n  reelhouse --config {config}",
        folder.display()
    )?)
}

fn write(folder: &Path) -> Result<(), Failure> {
    let shelf = |shelf: Shelf| folder.join("theme").join(shelf.to_string());
    Shelf::iter().map(shelf).try_for_each(fs::create_dir_all)?;
    for (name, text) in FILES {
        fs::write(folder.join(name), text)?;
    }
    for symbol in Origin::Stock(SYMBOLS_FROM.into()).list(Shelf::Symbols) {
        fs::write(shelf(Shelf::Symbols).join(symbol.name()), symbol.read()?)?;
    }
    Ok(())
}
