//! Books that are set aside: backups, and the archive that a RAM clear or a restore makes.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::{Store, StoreError, at, make_folder, sync};
use crate::ledger::{Books, Identity, journal};
use crate::runtime::config::Config;

pub const BACKED_UP_CONFIG: &str = "cabinet.toml";

impl Store {
    pub fn of_backup(folder: &Path, identity: Identity) -> Self {
        Self { folder: folder.into(), mirror: None, identity, locks: BTreeMap::new() }
    }

    /// Writes the books and their config to a new, dated folder. It gets its name only once whole.
    pub fn back_up(books: Books, config: &Config, into: &Path) -> Result<PathBuf, StoreError> {
        let name = format!("{}-{}", books.identity.file_name(), books.identity.mode);
        let folder = unused(into, &format!("{name}-"));
        let draft = unused(into, "unfinished-backup-");
        make_folder(&draft)?;
        Self::of_backup(&draft, books.identity.clone()).write(books)?;
        let finish = || {
            fs::write(draft.join(BACKED_UP_CONFIG), &config.source.text)?;
            sync(&draft.join(BACKED_UP_CONFIG)).and_then(|()| sync(&draft))?;
            fs::rename(&draft, &folder).and_then(|()| sync(into))
        };
        finish().map_err(at(&draft))?;
        Ok(folder)
    }

    /// Moves both copies, readable or not, into a dated folder that `audit --data` can read.
    /// A cut between the two moves leaves one copy, from which the old books are restored.
    pub fn archive(&mut self) -> Result<Option<PathBuf>, StoreError> {
        if self.copy_folders().iter().all(|copy| !copy.join(journal::FILE).exists()) {
            return Ok(None);
        }
        self.check_durable()?;
        fs::create_dir_all(&self.folder).map_err(at(&self.folder))?;
        self.take_lock()?;
        let archive = unused(&self.folder.join("archive"), "");
        let files = self.copy_folders().map(|copy| copy.join(journal::FILE));
        let present = || files.iter().zip(["a", "b"]).filter(|(file, _)| file.exists());
        for (file, name) in present() {
            let (folder, kept) = (archive.join(name), archive.join(name).join(journal::FILE));
            make_folder(&folder)?;
            fs::copy(file, &kept)
                .and_then(|_| sync(&kept))
                .and_then(|()| sync(&folder))
                .map_err(at(&kept))?;
        }
        present().try_for_each(|(file, _)| fs::remove_file(file).map_err(at(file)))?;
        Ok(Some(archive))
    }
}

/// A dated name that is not yet taken in the folder.
fn unused(folder: &Path, prefix: &str) -> PathBuf {
    let date = jiff::ZonedDateTime::now().strftime("%Y%m%d-%H%M%S").to_string();
    let mut names = (1..).map(|count| folder.join(format!("{prefix}{date}-{count}")));
    names.find(|name| !name.exists()).unwrap_or_default()
}
