//! The data folder: where the books are, who may open them, and when they may be created.

mod archive;

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use reelhouse_hal::storage::{self, DiskStorage, FolderLock};

pub use self::archive::BACKED_UP_CONFIG;
use super::config::{Config, sha256};
use super::{installed, wall_clock};
use crate::ledger::journal::{self, Copies, JournalError};
use crate::ledger::{Books, CopySource, Identity, Ledger, LedgerError, Mode};
use crate::machine::Setup;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error(
        "{0} is in use by another reelhouse process; if that is the service, first run `sudo systemctl stop reelhouse`"
    )]
    InUse(PathBuf),
    #[error("{folder} holds the books of {found}, but the config is for {wanted}")]
    OtherCabinet { folder: PathBuf, found: String, wanted: String },
    #[error("{0} is on tmpfs or an overlay, where books would be lost; mount the data partition first")]
    Volatile(PathBuf),
    #[error("{0}: {1}")]
    Folder(PathBuf, io::Error),
    #[error(transparent)]
    Ledger(#[from] LedgerError),
}

pub fn describe(identity: &Identity) -> String {
    format!("cabinet \"{}\" in {} mode, in {}", identity.cabinet, identity.mode, identity.currency)
}

pub struct Store {
    pub folder: PathBuf,
    mirror: Option<PathBuf>,
    identity: Identity,
    /// Held for as long as this process may write.
    locks: BTreeMap<PathBuf, FolderLock>,
}

impl Store {
    /// `--data` is the exact folder. Any other holds one for each mode, so that demo money stays apart.
    pub fn locate(config: &Config, data: Option<&Path>) -> Self {
        let (table, mode) = (&config.file.storage, config.mode().to_string());
        let configured =
            |path: &Option<PathBuf>| path.as_ref().map(|path| config.folder.join(path).join(&mode));
        let by_default = || match installed::holds(&config.folder) {
            true => Path::new(installed::DATA).join(&mode),
            false => dirs::data_dir().unwrap_or_default().join("reelhouse").join(&mode),
        };
        let folder = data.map(Path::to_path_buf).or(configured(&table.data)).unwrap_or_else(by_default);
        Self {
            folder,
            mirror: configured(&table.mirror),
            identity: config.identity(),
            locks: BTreeMap::new(),
        }
    }

    pub fn copy_folders(&self) -> [PathBuf; 2] {
        [self.folder.join("a"), self.mirror.clone().unwrap_or_else(|| self.folder.join("b"))]
    }

    fn copies(&self) -> CopySource {
        let folders = self.copy_folders();
        Box::new(move || -> Copies { folders.clone().map(|folder| Box::new(DiskStorage::new(folder)) as _) })
    }

    /// The books and any damage, without the lock and without writing.
    pub fn read(&self) -> Result<(Books, Vec<String>), LedgerError> {
        let present = self.copy_folders().map(|folder| folder.exists().then_some(folder));
        let missing = self.copy_folders().into_iter().filter(|folder| !folder.exists());
        // The folder above the copies holds no journal, so it stands in for a copy that is away.
        let copies = present.clone().map(|folder| folder.unwrap_or_else(|| self.folder.clone()));
        if present == [None, None] {
            return Err(JournalError::NoBooks.into());
        }
        let (books, damage) = Ledger::read(&copies.map(|folder| Box::new(DiskStorage::new(folder)) as _))?;
        let missing: Vec<String> = missing.map(|folder| format!("{} is absent", folder.display())).collect();
        Ok((books, if missing.is_empty() { damage } else { missing }))
    }

    /// Live books may not be put where a reboot would wipe them.
    pub fn check_durable(&self) -> Result<(), StoreError> {
        for folder in self.copy_folders().iter().filter(|_| self.identity.mode != Mode::Demo) {
            let existing = folder.ancestors().find(|path| path.exists()).unwrap_or(Path::new("."));
            if storage::is_volatile(existing).map_err(at(existing))? {
                return Err(StoreError::Volatile(folder.parent().unwrap_or(folder).into()));
            }
        }
        Ok(())
    }

    /// Creates empty books. It never replaces any.
    pub fn create(&mut self, setup: &Setup) -> Result<Ledger, StoreError> {
        let stamp = wall_clock::read(&setup.preferences).stamp;
        self.create_from(Books::new(
            self.identity.clone(),
            setup.terms.clone(),
            setup.preferences.clone(),
            stamp,
        ))
    }

    pub fn create_from(&mut self, books: Books) -> Result<Ledger, StoreError> {
        self.check_durable()?;
        self.write(books)
    }

    fn write(&mut self, books: Books) -> Result<Ledger, StoreError> {
        fs::create_dir_all(&self.folder).map_err(at(&self.folder))?;
        self.take_lock()?;
        self.copy_folders().iter().try_for_each(|folder| make_folder(folder))?;
        self.take_lock()?;
        Ok(Ledger::create(self.copies(), books)?)
    }

    /// Opens the books and says what was repaired.
    pub fn open(&mut self) -> Result<(Ledger, Vec<String>), StoreError> {
        if self.copy_folders().iter().all(|folder| !folder.exists()) {
            return Err(LedgerError::from(JournalError::NoBooks).into());
        }
        // An empty mount point must not be taken for a copy to rebuild.
        if self.copy_folders().iter().any(|copy| !copy.join(journal::FILE).exists()) {
            self.check_durable()?;
        }
        self.take_lock()?;
        // A mirror that is not there is an unplugged stick, but a copy inside the folder can be remade.
        self.copy_folders()
            .iter()
            .filter(|copy| copy.starts_with(&self.folder))
            .try_for_each(|copy| make_folder(copy))?;
        match Ledger::open(self.copies()) {
            Ok((mut ledger, repairs)) if ledger.books().identity != self.identity => {
                ledger.log_repairs(&repairs);
                Err(self.other_cabinet(ledger.books()))
            }
            opened => Ok(opened.inspect(|_| self.leave_mark())?),
        }
    }

    /// Kept away from the books, so that it is still there when their partition is not.
    fn mark(&self) -> Option<PathBuf> {
        let folder = std::path::absolute(&self.folder).ok()?;
        Some(dirs::cache_dir()?.join("reelhouse-books").join(sha256(folder.as_os_str().as_encoded_bytes())))
    }

    fn leave_mark(&self) {
        if let Some(mark) = self.mark().filter(|_| self.identity.mode != Mode::Demo) {
            // A read-only root takes none, and no new books either.
            _ = fs::create_dir_all(mark);
        }
    }

    /// Whether live books have ever been opened here, so that their absence is a fault.
    pub fn had_books(&self) -> bool {
        self.folder.join("archive").exists() || self.mark().is_some_and(|mark| mark.exists())
    }

    /// Refuses to replace readable books of another mode, as a forgotten `--config` would.
    pub fn check_mode(&self) -> Result<(), StoreError> {
        match self.read() {
            Ok((books, _)) if books.identity.mode != self.identity.mode => Err(self.other_cabinet(&books)),
            _ => Ok(()),
        }
    }

    fn other_cabinet(&self, books: &Books) -> StoreError {
        let (found, wanted) = (describe(&books.identity), describe(&self.identity));
        StoreError::OtherCabinet { folder: self.folder.clone(), found, wanted }
    }

    fn take_lock(&mut self) -> Result<(), StoreError> {
        let folders = [Some(&self.folder), self.mirror.as_ref().filter(|mirror| mirror.exists())];
        for folder in folders.into_iter().flatten() {
            if !self.locks.contains_key(folder) {
                let lock = storage::lock(folder).map_err(|error| match error.kind() {
                    io::ErrorKind::WouldBlock => StoreError::InUse(folder.clone()),
                    _ => at(folder)(error),
                })?;
                self.locks.insert(folder.clone(), lock);
            }
        }
        Ok(())
    }
}

fn sync(path: &Path) -> io::Result<()> {
    fs::File::open(path)?.sync_all()
}

fn at(folder: &Path) -> impl Fn(io::Error) -> StoreError {
    move |error| StoreError::Folder(folder.into(), error)
}

/// Open tickets' numbers are as good as cash, so only the owner may read a copy.
fn make_folder(folder: &Path) -> Result<(), StoreError> {
    use std::os::unix::fs::DirBuilderExt;
    if folder.exists() {
        return Ok(());
    }
    fs::DirBuilder::new().recursive(true).mode(0o700).create(folder).map_err(at(folder))?;
    // A new folder survives a power cut only once those above it are synced.
    let folder = fs::canonicalize(folder).map_err(at(folder))?;
    folder.ancestors().skip(1).take(3).try_for_each(sync).map_err(at(&folder))
}
