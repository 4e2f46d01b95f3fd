//! Keys set from the menus, laid over the file so that both go through the same checks.

use std::collections::BTreeSet;

use toml_edit::{DocumentMut, Item, Key, Table, TableLike};

use super::{Config, LoadedGame};
use crate::input_file::{FileError, Source};
use crate::ledger::GameTerms;
use crate::machine::Setup;
use crate::machine::service::Keys;

/// The games, and the machine's setup, that a config comes to.
pub struct Loaded {
    pub games: Vec<LoadedGame>,
    pub setup: Setup,
}

impl Config {
    /// This config with `keys` written into its text. An empty value removes the key's table.
    pub fn with(&self, keys: &Keys) -> Result<Self, FileError> {
        let fault = |error: &dyn std::fmt::Display| FileError::whole(&self.source.name, error);
        let mut document: DocumentMut = self.source.text.parse().map_err(|error| fault(&error))?;
        for (key, value) in keys.iter().filter(|(_, value)| !value.is_empty()) {
            let path = Key::parse(key).map_err(|error| fault(&error))?;
            let value = value.parse::<toml_edit::Value>().map_err(|error| fault(&error))?;
            put(document.as_table_mut(), &path, value)
                .ok_or_else(|| fault(&format!("`{key}` is not in a table")))?;
        }
        for (key, _) in keys.iter().filter(|(_, value)| value.is_empty()) {
            document.remove(key.split('.').next().unwrap_or(key));
        }
        Self::parse(Source::new(&self.source.name, document.to_string()), &self.folder)
    }

    /// Fails if the file, or any of `keys`, is wrong.
    pub fn load_with(&self, keys: &Keys, known: &[GameTerms]) -> Result<Loaded, FileError> {
        let merged = if keys.is_empty() { None } else { Some(self.with(keys)?) };
        let config = merged.as_ref().unwrap_or(self);
        let games = config.load_games(known)?;
        let setup = Setup {
            in_file: self.keys_set(),
            fingerprints: self.fingerprints(&games),
            ..config.setup(&games)?
        };
        Ok(Loaded { games, setup })
    }

    /// Fails only if the file is wrong. A key that no longer fits it, as for a game that has gone, is dropped.
    pub fn load_keeping(&self, keys: &Keys, known: &[GameTerms]) -> Result<Loaded, FileError> {
        if let Ok(loaded) = self.load_with(keys, known) {
            return Ok(loaded);
        }
        let (mut kept, mut dropped) = (Keys::new(), Vec::new());
        let mut loaded = self.load_with(&kept, known)?;
        for (key, value) in keys {
            kept.insert(key.clone(), value.clone());
            match self.load_with(&kept, known) {
                Ok(with_it) => loaded = with_it,
                Err(error) => dropped.extend(kept.remove_entry(key).map(|(key, _)| (key, error.cause))),
            }
        }
        loaded.setup.dropped = dropped;
        Ok(loaded)
    }

    fn keys_set(&self) -> BTreeSet<String> {
        fn gather(table: &dyn TableLike, above: &str, keys: &mut BTreeSet<String>) {
            for (name, item) in table.iter() {
                let key = format!("{above}{}", Key::new(name).display_repr());
                match item.as_table_like() {
                    Some(table) => gather(table, &format!("{key}."), keys),
                    None => _ = keys.insert(key.to_lowercase()),
                }
            }
        }
        let mut keys = BTreeSet::new();
        gather(self.source.text.parse::<DocumentMut>().unwrap_or_default().as_table(), "", &mut keys);
        keys
    }
}

fn put(table: &mut dyn TableLike, path: &[Key], value: toml_edit::Value) -> Option<()> {
    let (key, rest) = path.split_first()?;
    // Ids and levels may be written in any letter case.
    let written = table.iter().map(|(name, _)| name).find(|name| name.eq_ignore_ascii_case(key.get()));
    let name = written.unwrap_or(key.get()).to_owned();
    let mut implicit = Table::new();
    implicit.set_implicit(true);
    let item = table.entry(&name).or_insert(Item::Table(implicit));
    if !rest.is_empty() {
        return put(item.as_table_like_mut()?, rest, value);
    }
    *item = Item::Value(value);
    Some(())
}
