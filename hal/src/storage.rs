//! A folder that holds one copy of the books.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{FileExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use rustix::fs::{Advice, fadvise, statfs};
use rustix::io::Errno;

/// The files of one folder. Every method may block, and fails if the folder is absent.
///
/// A power cut may keep any part of what has not been synced, in any order.
pub trait Storage: Send {
    /// The file's name as a technician would look for it.
    fn locate(&self, name: &str) -> String;
    /// The file's first `limit` bytes, or `None` if the folder has no such file. Blocks that the
    /// medium can no longer read come back as zeros.
    fn read(&self, name: &str, limit: usize) -> io::Result<Option<Vec<u8>>>;
    /// Makes an empty file, in place of any of that name.
    fn create(&mut self, name: &str) -> io::Result<()>;
    /// Writes into a file that exists, and lengthens it if need be.
    fn write(&mut self, name: &str, offset: usize, bytes: &[u8]) -> io::Result<()>;
    /// Returns when the file's contents are on the medium.
    fn sync(&mut self, name: &str) -> io::Result<()>;
    /// Replaces `to` in one step. A reader gets the old file or the new, never a mixture.
    fn rename(&mut self, from: &str, to: &str) -> io::Result<()>;
    /// Returns when the folder's names are on the medium.
    fn sync_folder(&mut self) -> io::Result<()>;
}

/// A folder on a real file system, which it never creates.
pub struct DiskStorage {
    folder: PathBuf,
    /// Open from a write to its sync, so that the sync hears of any failed write-back. Between
    /// syncs the file is found by name, so that one which has been deleted is missed at once.
    unsynced: Option<(String, File)>,
}

impl DiskStorage {
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), unsynced: None }
    }

    fn take_file(&mut self, name: &str) -> io::Result<File> {
        match self.unsynced.take() {
            Some((open, file)) if open == name => Ok(file),
            _ => OpenOptions::new().write(true).open(self.folder.join(name)),
        }
    }
}

impl Storage for DiskStorage {
    fn locate(&self, name: &str) -> String {
        self.folder.join(name).display().to_string()
    }

    fn read(&self, name: &str, limit: usize) -> io::Result<Option<Vec<u8>>> {
        const PAGE: usize = 4096;
        let file = match File::open(self.folder.join(name)) {
            Err(error) if error.kind() == ErrorKind::NotFound && self.folder.is_dir() => return Ok(None),
            file => file?,
        };
        let bad_medium = |error: &io::Error| Errno::from_io_error(error) == Some(Errno::IO);
        let mut bytes = vec![0; file.metadata()?.len().min(limit as u64) as usize];
        match file.read_exact_at(&mut bytes, 0) {
            // One worn-out block must not cost the rest of the copy.
            Err(error) if bad_medium(&error) => {
                for (index, page) in bytes.chunks_mut(PAGE).enumerate() {
                    match file.read_exact_at(page, (index * PAGE) as u64) {
                        Err(error) if bad_medium(&error) => page.fill(0),
                        result => result?,
                    }
                }
            }
            result => result?,
        }
        Ok(Some(bytes))
    }

    fn create(&mut self, name: &str) -> io::Result<()> {
        // The books hold the numbers of unredeemed tickets, so other users may not read them.
        let path = self.folder.join(name);
        let file = OpenOptions::new().write(true).create(true).truncate(true).mode(0o640).open(path)?;
        self.unsynced = Some((name.into(), file));
        Ok(())
    }

    fn write(&mut self, name: &str, offset: usize, bytes: &[u8]) -> io::Result<()> {
        let file = self.take_file(name)?;
        file.write_all_at(bytes, offset as u64)?;
        self.unsynced = Some((name.into(), file));
        Ok(())
    }

    fn sync(&mut self, name: &str) -> io::Result<()> {
        let file = self.take_file(name)?;
        file.sync_data().inspect_err(|_| {
            // Linux marks the unwritten pages clean. Drop them, or recovery would read the cache
            // and take it for the medium. The sync's own error is the one worth reporting.
            let _ = fadvise(&file, 0, None, Advice::DontNeed);
        })
    }

    fn rename(&mut self, from: &str, to: &str) -> io::Result<()> {
        self.unsynced = None;
        fs::rename(self.folder.join(from), self.folder.join(to))
    }

    fn sync_folder(&mut self) -> io::Result<()> {
        File::open(&self.folder)?.sync_all()
    }
}

/// Keeps a folder to this process until dropped, or until the process dies in any way.
#[derive(Debug)]
pub struct FolderLock {
    _folder: File,
}

/// Locks the folder itself, so that there is no lock file to go stale or be deleted. The error's
/// kind is `WouldBlock` if another process holds it.
pub fn lock(folder: &Path) -> io::Result<FolderLock> {
    let file = File::open(folder)?;
    match file.try_lock() {
        Ok(()) => Ok(FolderLock { _folder: file }),
        Err(TryLockError::WouldBlock) => {
            Err(io::Error::new(ErrorKind::WouldBlock, "another process is using this folder"))
        }
        Err(TryLockError::Error(error)) => Err(error),
    }
}

/// Whether the folder is on tmpfs, ramfs or an overlay, where books would not outlive a reboot.
pub fn is_volatile(folder: &Path) -> io::Result<bool> {
    // From linux/magic.h. `f_type` is signed and its width varies, but every magic is 32 bits.
    const TMPFS: u32 = 0x0102_1994;
    const RAMFS: u32 = 0x8584_58f6;
    const OVERLAY: u32 = 0x794c_7630;
    Ok(matches!(statfs(folder)?.f_type as u32, TMPFS | RAMFS | OVERLAY))
}
