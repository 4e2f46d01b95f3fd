//! Noticing that a game file or a theme is no longer what was loaded.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::config::{LoadedGame, sha256};
use crate::input_file::Source;
use crate::theme::Origin;

struct Watched {
    path: PathBuf,
    seen: Option<(SystemTime, u64)>,
    /// `None` while the file cannot be read.
    hash: Option<String>,
}

pub struct Watcher {
    files: Vec<Watched>,
    themes: Vec<(Origin, u64)>,
}

impl Watcher {
    pub fn new(games: &[LoadedGame]) -> Self {
        let watch = |game: &LoadedGame| {
            Some(Watched { path: game.path.clone()?, seen: None, hash: Some(game.hash.clone()) })
        };
        let themes = games.iter().map(LoadedGame::theme).map(|theme| (theme.clone(), theme.stamp()));
        Self { files: games.iter().filter_map(watch).collect(), themes: themes.collect() }
    }

    pub fn theme_changed(&mut self) -> bool {
        self.themes.iter_mut().any(|(theme, stamp)| std::mem::replace(stamp, theme.stamp()) != *stamp)
    }

    /// A file whose text has changed since the last look. It is read only if its date or size has.
    pub fn changed(&mut self) -> Option<&Path> {
        self.files.iter_mut().find_map(|file| {
            let now = fs::metadata(&file.path).and_then(|it| Ok((it.modified()?, it.len()))).ok();
            if now.is_some() && std::mem::replace(&mut file.seen, now) == now {
                return None;
            }
            let hash = Source::read(&file.path).ok().map(|source| sha256(source.text));
            (std::mem::replace(&mut file.hash, hash.clone()) != hash).then_some(file.path.as_path())
        })
    }
}
