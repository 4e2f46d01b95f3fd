//! The hashes by which the books notice a changed program, config or game.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use sha2::{Digest, Sha256};

use super::{Config, LoadedGame};

pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

static PROGRAM_HASH: LazyLock<Option<String>> = LazyLock::new(|| {
    let mut hash = Sha256::new();
    std::io::copy(&mut std::fs::File::open(std::env::current_exe().ok()?).ok()?, &mut hash).ok()?;
    Some(format!("{:x}", hash.finalize()))
});

impl Config {
    pub(super) fn fingerprints(&self, games: &[LoadedGame]) -> BTreeMap<String, String> {
        let games = games.iter().map(|game| (format!("game {}", game.terms.id), game.hash.clone()));
        let program = PROGRAM_HASH.clone().map(|hash| ("the program".into(), hash));
        games.chain(program).chain([("the config".into(), sha256(&self.source.text))]).collect()
    }
}
