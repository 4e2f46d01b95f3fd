//! A folder on a disk that can fill, fail and lose power.
//!
//! The model grants only what POSIX does: a synced file keeps its contents, a synced folder keeps
//! its names, and a rename is whole or absent. A write harms no sector but its own.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::ops::Range;
use std::thread;

use rand_chacha::ChaCha8Rng;
use rand_core::{Rng, SeedableRng};

use super::{STALL_POLL, Shared};
use crate::storage::Storage;

const SECTOR: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StorageFault {
    /// A write stores half of its bytes and fails.
    Full,
    ReadOnly,
    /// A sync fails, and some of what it should have stored is gone.
    SyncFails,
    /// The folder is absent, like a stick that has been pulled out.
    Vanished,
}

/// What a power cut leaves of everything unsynced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tear {
    Lost,
    Kept,
    /// Each file's last write overtook the others, and alone is kept.
    Overtaken,
    /// Each sector and each change of name is kept or lost, by this seed and in no order.
    Scattered(u64),
    /// As `Scattered`, and some of the sectors being written are left as noise.
    Garbled(u64),
}

/// One folder. [`MockStorage::sibling`] gives another on the same power supply.
#[derive(Clone)]
pub struct MockStorage {
    cabinet: Shared<Cabinet>,
    index: usize,
}

#[derive(Default)]
struct Cabinet {
    folders: Vec<Folder>,
    operations: u64,
    cut_at: Option<u64>,
}

#[derive(Default)]
struct Folder {
    fault: Option<StorageFault>,
    stalled: bool,
    syncs: u64,
    files: BTreeMap<u64, Contents>,
    names: BTreeMap<String, u64>,
    synced_names: BTreeMap<String, u64>,
    unsynced_links: Vec<Link>,
}

struct Link {
    from: Option<String>,
    to: String,
    file: u64,
}

#[derive(Default)]
struct Contents {
    cached: Vec<u8>,
    synced: Vec<u8>,
    unsynced: Vec<Range<usize>>,
}

impl Default for MockStorage {
    fn default() -> Self {
        Self::add_to(Shared::default())
    }
}

impl MockStorage {
    /// A new, empty folder on another disk that loses power with this one.
    pub fn sibling(&self) -> Self {
        Self::add_to(self.cabinet.clone())
    }

    pub fn set_fault(&self, fault: Option<StorageFault>) {
        self.folder(|folder| folder.fault = fault);
    }

    /// While stalled, every operation but reading blocks.
    pub fn set_stalled(&self, stalled: bool) {
        self.folder(|folder| folder.stalled = stalled);
    }

    /// Lets so many more operations on this folder and its siblings succeed, reads apart. The
    /// rest fail until [`MockStorage::power_cycle`].
    pub fn cut_power_after(&self, operations: u64) {
        let mut cabinet = self.cabinet.lock();
        cabinet.cut_at = Some(cabinet.operations + operations);
    }

    /// False from the moment that [`MockStorage::cut_power_after`] names.
    pub fn powered(&self) -> bool {
        let cabinet = self.cabinet.lock();
        cabinet.cut_at != Some(cabinet.operations)
    }

    /// Cuts power to this folder and its siblings, if it is still on, and brings it back.
    pub fn power_cycle(&self, tear: Tear) {
        let mut cabinet = self.cabinet.lock();
        let mut luck = Luck::new(tear);
        cabinet.cut_at = None;
        for folder in &mut cabinet.folders {
            folder.settle_names(&mut luck);
            folder.files.values_mut().for_each(|file| file.settle(&mut luck));
        }
    }

    /// How many times a file in this folder has been synced.
    pub fn syncs(&self) -> u64 {
        self.folder(|folder| folder.syncs)
    }

    /// A file as a reader would see it, whatever the faults.
    pub fn contents(&self, name: &str) -> Option<Vec<u8>> {
        self.folder(|folder| folder.file(name).ok().map(|file| file.cached.clone()))
    }

    /// Replaces or deletes a file on the medium, as decay or a careless hand would.
    pub fn set_contents(&self, name: &str, bytes: Option<Vec<u8>>) {
        self.folder(|folder| {
            folder.names.remove(name);
            folder.synced_names.remove(name);
            folder.unsynced_links.retain(|link| link.to != name);
            if let Some(synced) = bytes {
                let file = folder.add(name, Contents { cached: synced.clone(), synced, unsynced: vec![] });
                folder.synced_names.insert(name.into(), file);
            }
            folder.free_unnamed();
        });
    }

    fn add_to(cabinet: Shared<Cabinet>) -> Self {
        let index = {
            let folders = &mut cabinet.lock().folders;
            folders.push(Folder::default());
            folders.len() - 1
        };
        Self { cabinet, index }
    }

    fn folder<T>(&self, action: impl FnOnce(&mut Folder) -> T) -> T {
        action(&mut self.cabinet.lock().folders[self.index])
    }

    fn operate(&self, operation: impl FnOnce(&mut Folder) -> io::Result<()>) -> io::Result<()> {
        while self.folder(|folder| folder.stalled) {
            thread::sleep(STALL_POLL);
        }
        let mut cabinet = self.cabinet.lock();
        if cabinet.cut_at == Some(cabinet.operations) {
            return Err(io::Error::other("the power is off"));
        }
        cabinet.operations += 1;
        let folder = &mut cabinet.folders[self.index];
        match folder.fault {
            Some(StorageFault::Vanished) => Err(ErrorKind::NotFound.into()),
            Some(StorageFault::ReadOnly) => Err(ErrorKind::ReadOnlyFilesystem.into()),
            _ => operation(folder),
        }
    }
}

impl Storage for MockStorage {
    fn locate(&self, name: &str) -> String {
        format!("mock-disk-{}/{name}", self.index + 1)
    }

    fn read(&self, name: &str, limit: usize) -> io::Result<Option<Vec<u8>>> {
        self.folder(|folder| match folder.fault {
            Some(StorageFault::Vanished) => Err(ErrorKind::NotFound.into()),
            _ => Ok(folder.file(name).ok().map(|file| file.cached[..limit.min(file.cached.len())].to_vec())),
        })
    }

    fn create(&mut self, name: &str) -> io::Result<()> {
        self.operate(|folder| {
            let file = folder.add(name, Contents::default());
            folder.unsynced_links.push(Link { from: None, to: name.into(), file });
            Ok(())
        })
    }

    fn write(&mut self, name: &str, offset: usize, bytes: &[u8]) -> io::Result<()> {
        self.operate(|folder| {
            let full = folder.fault == Some(StorageFault::Full);
            let stored = if full { bytes.len() / 2 / SECTOR * SECTOR } else { bytes.len() };
            let file = folder.file(name)?;
            put(&mut file.cached, offset, &bytes[..stored]);
            file.unsynced.push(offset..offset + stored);
            if full { Err(ErrorKind::StorageFull.into()) } else { Ok(()) }
        })
    }

    fn sync(&mut self, name: &str) -> io::Result<()> {
        self.operate(|folder| {
            folder.syncs += 1;
            let (mut luck, result) = folder.sync_outcome();
            folder.file(name)?.settle(&mut luck);
            result
        })
    }

    fn rename(&mut self, from: &str, to: &str) -> io::Result<()> {
        self.operate(|folder| {
            let file = folder.names.remove(from).ok_or(ErrorKind::NotFound)?;
            folder.names.insert(to.into(), file);
            folder.unsynced_links.push(Link { from: Some(from.into()), to: to.into(), file });
            Ok(())
        })
    }

    fn sync_folder(&mut self) -> io::Result<()> {
        self.operate(|folder| {
            let (mut luck, result) = folder.sync_outcome();
            folder.settle_names(&mut luck);
            result
        })
    }
}

impl Folder {
    fn file(&mut self, name: &str) -> io::Result<&mut Contents> {
        self.names.get(name).and_then(|file| self.files.get_mut(file)).ok_or(ErrorKind::NotFound.into())
    }

    fn add(&mut self, name: &str, contents: Contents) -> u64 {
        let file = self.files.last_key_value().map_or(0, |(last, _)| last + 1);
        self.files.insert(file, contents);
        self.names.insert(name.into(), file);
        file
    }

    fn sync_outcome(&self) -> (Luck, io::Result<()>) {
        match self.fault {
            Some(StorageFault::SyncFails) => {
                (Luck::new(Tear::Scattered(self.syncs)), Err(io::Error::other("input/output error")))
            }
            _ => (Luck::new(Tear::Kept), Ok(())),
        }
    }

    fn settle_names(&mut self, luck: &mut Luck) {
        for link in self.unsynced_links.drain(..).filter(|_| luck.keeps()) {
            if let Some(from) = link.from {
                self.synced_names.remove(&from);
            }
            self.synced_names.insert(link.to, link.file);
        }
        self.names.clone_from(&self.synced_names);
        self.free_unnamed();
    }

    fn free_unnamed(&mut self) {
        let linked = self.unsynced_links.iter().map(|link| &link.file);
        let named: Vec<_> = self.names.values().chain(self.synced_names.values()).chain(linked).collect();
        self.files.retain(|file, _| named.contains(&file));
    }
}

impl Contents {
    /// Moves to the medium what luck allows, and forgets the rest.
    fn settle(&mut self, luck: &mut Luck) {
        let overtaken = if luck.tear == Tear::Overtaken { self.unsynced.len().saturating_sub(1) } else { 0 };
        for range in &self.unsynced[overtaken..] {
            for sector in range.start / SECTOR..range.end.div_ceil(SECTOR) {
                let part = range.start.max(sector * SECTOR)..range.end.min((sector + 1) * SECTOR);
                if luck.keeps() {
                    put(&mut self.synced, part.start, &self.cached[part.clone()]);
                    luck.garble(&mut self.synced[part]);
                }
            }
        }
        if luck.tear != Tear::Kept && !self.unsynced.is_empty() {
            self.cached.clone_from(&self.synced);
        }
        self.unsynced.clear();
    }
}

fn put(file: &mut Vec<u8>, offset: usize, bytes: &[u8]) {
    file.resize(file.len().max(offset + bytes.len()), 0);
    file[offset..][..bytes.len()].copy_from_slice(bytes);
}

struct Luck {
    tear: Tear,
    dice: ChaCha8Rng,
}

impl Luck {
    fn new(tear: Tear) -> Self {
        let seed = if let Tear::Scattered(seed) | Tear::Garbled(seed) = tear { seed } else { 0 };
        Self { tear, dice: ChaCha8Rng::seed_from_u64(seed) }
    }

    fn keeps(&mut self) -> bool {
        match self.tear {
            Tear::Lost => false,
            Tear::Kept | Tear::Overtaken => true,
            Tear::Scattered(_) | Tear::Garbled(_) => self.dice.next_u32().is_multiple_of(2),
        }
    }

    fn garble(&mut self, sector: &mut [u8]) {
        if matches!(self.tear, Tear::Garbled(_)) && self.keeps() {
            self.dice.fill_bytes(sector);
        }
    }
}
