//! The mirrored journal: a snapshot and the commits since, as opaque bytes in two copies.
//!
//! `docs/journal.md` gives the format, and what survives which fault.

mod format;
mod recovery;

use std::io;

use reelhouse_hal::storage::Storage;

use format::{Edition, SECTOR, SECTORS_PER_BLOCK, sectors_for};
use recovery::{File, Verdict, recover};

/// The journal's name in each folder.
pub const FILE: &str = "journal";
/// A file being written, which means nothing until it is renamed.
const DRAFT: &str = "journal.new";

/// The largest commit or snapshot, in bytes.
pub const MAX_FRAME: usize = 24 << 20;
/// The largest file. Two copies and their drafts come to 256 MiB.
const MAX_FILE: usize = 64 << 20;

// The rest are in sectors.
/// Commits of this much call for a snapshot.
const SNAPSHOT_AFTER: usize = 512 * SECTORS_PER_BLOCK;
/// Blanks kept after the last commit. A commit that leaves one block of them needs only one sync.
const RESERVE: usize = 5 * SECTORS_PER_BLOCK;
/// Blanks added at a time, so that most commits do not change the file's length.
const GROWTH: usize = 64 * SECTORS_PER_BLOCK;

pub type Copies = [Box<dyn Storage>; 2];

#[derive(Debug, thiserror::Error)]
pub enum JournalError {
    #[error("there are no books in the data folder or its mirror")]
    NoBooks,
    #[error("{0} already holds books, which are never overwritten")]
    AlreadyExists(String),
    #[error("the books are damaged, and have been left as they are: {0}")]
    Damaged(String),
    #[error("{0} belong to two different sets of books")]
    DifferentBooks(String),
    #[error("{0}, which needs a newer version of Reelhouse")]
    NewerFormat(String),
    #[error("{0}")]
    TooLarge(String),
    #[error("{0}")]
    Io(String),
    #[error("the books take no more writes until they are reopened, after this: {0}")]
    Halted(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recovered {
    pub snapshot: Vec<u8>,
    /// Oldest first. The last may be one whose acknowledgement a power cut prevented.
    pub commits: Vec<Vec<u8>>,
    /// What was wrong with a copy: mended by [`Journal::open`], only seen by [`Journal::read`].
    pub repairs: Vec<String>,
}

/// The one writer. The caller holds the folders' locks.
pub struct Journal {
    copies: Copies,
    edition: Edition,
    commits: usize,
    /// Sector numbers: where the snapshot ends, where the commits end, and where the blanks end.
    snapshot_end: usize,
    end: usize,
    capacity: usize,
    failure: Option<String>,
}

impl Journal {
    /// Starts new books in two folders that have none.
    pub fn create(copies: Copies, snapshot: &[u8]) -> Result<Self, JournalError> {
        if let Some(file) = read_files(&copies)?.into_iter().find(|file| file.bytes.is_some()) {
            return Err(JournalError::AlreadyExists(file.name));
        }
        let books = getrandom::u64()
            .map_err(|error| JournalError::Io(format!("cannot draw an id for the books: {error}")))?;
        let edition = Edition { books, sequence: 0 };
        let mut journal =
            Self { copies, edition, commits: 0, snapshot_end: 0, end: 0, capacity: 0, failure: None };
        journal.begin_edition(edition, snapshot)?;
        Ok(journal)
    }

    /// Recovers the history and leaves both copies whole and synced. If the history cannot be
    /// established, nothing is written.
    pub fn open(mut copies: Copies) -> Result<(Self, Recovered), JournalError> {
        let files = read_files(&copies)?;
        let Verdict { history, flaws } = recover(&files)?;
        let mut capacity = usize::MAX;
        // What was read may be only in the cache, if the last writer was killed before its sync.
        for ((copy, file), flaw) in copies.iter_mut().zip(files).zip(&flaws) {
            if let Some(bytes) = file.bytes {
                attempt(copy, FILE, "sync", |copy| copy.sync(FILE).and_then(|()| copy.sync_folder()))?;
                if flaw.is_none() {
                    capacity = capacity.min(bytes.len() / SECTOR);
                }
            }
        }
        let mut repairs = Vec::new();
        for (copy, flaw) in copies.iter_mut().zip(flaws) {
            if let Some(flaw) = flaw {
                let image = image(history.edition, &history.snapshot, &history.commits);
                write_draft(copy, &image)?;
                adopt_draft(copy)?;
                capacity = capacity.min(image.len() / SECTOR);
                repairs.push(format!("{}; rebuilt and verified", flaw.message));
            }
        }
        let (edition, commits, end) = (history.edition, history.commits.len(), history.end);
        let snapshot_end = sectors_for(history.snapshot.len());
        let journal = Self { copies, edition, commits, snapshot_end, end, capacity, failure: None };
        Ok((journal, history.into_recovered(repairs)))
    }

    /// The history, with at least every commit acknowledged before the call. It never writes.
    pub fn read(copies: &Copies) -> Result<Recovered, JournalError> {
        // A live writer can make a sound copy look flawed for a moment, but not twice alike.
        const TRIES: usize = 20;
        let mut suspected = Vec::new();
        let mut tries = 0;
        loop {
            tries += 1;
            let found = recover(&read_files(copies)?).map(|Verdict { history, flaws }| {
                let lasting = flaws.into_iter().flatten().filter(|flaw| !flaw.passing);
                history.into_recovered(lasting.map(|flaw| flaw.message).collect())
            });
            let complaints =
                found.as_ref().map_or_else(|error| vec![error.to_string()], |found| found.repairs.clone());
            let confirmed = |complaint: &String| suspected.contains(complaint);
            match found {
                Ok(mut found) if tries > 1 || complaints.is_empty() => {
                    found.repairs.retain(confirmed);
                    return Ok(found);
                }
                Err(error) if tries == TRIES || complaints.iter().all(confirmed) => return Err(error),
                _ => suspected = complaints,
            }
        }
    }

    /// Returns when `body` is synced in both copies. After an error it may or may not be there.
    pub fn commit(&mut self, body: &[u8]) -> Result<(), JournalError> {
        self.unless_halted(|journal| journal.append(body))
    }

    /// Whether enough has been committed that a snapshot is due.
    pub fn wants_snapshot(&self) -> bool {
        self.end - self.snapshot_end >= SNAPSHOT_AFTER
    }

    /// Replaces the old snapshot and every commit since with `snapshot`, which must sum them up.
    pub fn snapshot(&mut self, snapshot: &[u8]) -> Result<(), JournalError> {
        self.unless_halted(|journal| journal.begin_edition(journal.edition.after(journal.commits), snapshot))
    }

    /// After a failure only recovery can tell what the disks hold, so nothing is tried again.
    fn unless_halted(
        &mut self,
        write: impl FnOnce(&mut Self) -> Result<(), JournalError>,
    ) -> Result<(), JournalError> {
        match &self.failure {
            Some(failure) => Err(JournalError::Halted(failure.clone())),
            None => write(self).inspect_err(|error| self.failure = Some(error.to_string())),
        }
    }

    fn append(&mut self, body: &[u8]) -> Result<(), JournalError> {
        let end = self.end + sectors_for(body.len());
        self.check_size(body, end)?;
        let (mut frame, mut blanks) = (Vec::new(), Vec::new());
        self.edition.put_frame(&mut frame, self.end, body);
        let capacity = if end + RESERVE > self.capacity { end + GROWTH } else { self.capacity };
        self.edition.put_blanks(&mut blanks, self.capacity..capacity);
        let writes = [(self.capacity, blanks.as_slice()), (self.end, frame.as_slice())];
        if end < self.capacity {
            self.store(&writes)?;
        } else {
            // A frame goes only over synced blanks and before one, or a cut would look like loss.
            self.store(&writes[..1])?;
            self.store(&writes[1..])?;
        }
        (self.end, self.capacity) = (end, capacity);
        self.commits += 1;
        Ok(())
    }

    /// One copy is synced before the other is touched, so that a cut cannot tear both.
    fn store(&mut self, writes: &[(usize, &[u8])]) -> Result<(), JournalError> {
        for copy in &mut self.copies {
            for &(sector, bytes) in writes.iter().filter(|(_, bytes)| !bytes.is_empty()) {
                let offset = sector * SECTOR;
                attempt(copy, FILE, &format!("write at byte {offset}"), |copy| {
                    copy.write(FILE, offset, bytes)
                })?;
            }
            attempt(copy, FILE, "sync", |copy| copy.sync(FILE))?;
        }
        Ok(())
    }

    fn begin_edition(&mut self, edition: Edition, snapshot: &[u8]) -> Result<(), JournalError> {
        let end = sectors_for(snapshot.len());
        self.check_size(snapshot, end)?;
        let image = image(edition, snapshot, &[]);
        self.copies.iter_mut().try_for_each(|copy| write_draft(copy, &image))?;
        self.copies.iter_mut().try_for_each(adopt_draft)?;
        (self.edition, self.commits) = (edition, 0);
        (self.snapshot_end, self.end, self.capacity) = (end, end, image.len() / SECTOR);
        Ok(())
    }

    fn check_size(&self, body: &[u8], end: usize) -> Result<(), JournalError> {
        let cause = if body.len() > MAX_FRAME {
            format!("a record of {} bytes is over the limit of {} MiB", body.len(), MAX_FRAME >> 20)
        } else if (end + GROWTH) * SECTOR > MAX_FILE {
            format!("the file would pass {} MiB without a snapshot", MAX_FILE >> 20)
        } else {
            return Ok(());
        };
        Err(JournalError::TooLarge(format!("{}: {cause}", self.copies[0].locate(FILE))))
    }
}

/// A whole file.
fn image(edition: Edition, snapshot: &[u8], commits: &[Vec<u8>]) -> Vec<u8> {
    let bodies = || [snapshot].into_iter().chain(commits.iter().map(Vec::as_slice));
    let end: usize = bodies().map(|body| sectors_for(body.len())).sum();
    let capacity = end + RESERVE + 2 * SECTORS_PER_BLOCK;
    let mut image = Vec::with_capacity(capacity * SECTOR);
    for body in bodies() {
        let start = image.len() / SECTOR;
        edition.put_frame(&mut image, start, body);
    }
    edition.put_blanks(&mut image, end..capacity);
    image
}

fn read_files(copies: &Copies) -> Result<[File; 2], JournalError> {
    let names = copies.each_ref().map(|copy| copy.locate(FILE));
    if names[0] == names[1] {
        return Err(JournalError::Io(format!("{}: the two copies need a folder each", names[0])));
    }
    let [first, second] = copies.each_ref().map(|copy| {
        let name = copy.locate(FILE);
        match copy.read(FILE, MAX_FILE) {
            Ok(bytes) => Ok(File { name, bytes }),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Err(JournalError::Io(format!("{name}: its folder is absent; is the device mounted?")))
            }
            Err(error) => Err(JournalError::Io(format!("{name}: cannot read: {error}"))),
        }
    });
    Ok([first?, second?])
}

fn write_draft(copy: &mut Box<dyn Storage>, image: &[u8]) -> Result<(), JournalError> {
    attempt(copy, DRAFT, "write", |copy| copy.create(DRAFT).and_then(|()| copy.write(DRAFT, 0, image)))?;
    attempt(copy, DRAFT, "sync", |copy| copy.sync(DRAFT))?;
    attempt(copy, DRAFT, "verify", |copy| match copy.read(DRAFT, MAX_FILE)? {
        Some(bytes) if bytes == image => Ok(()),
        _ => Err(io::Error::other("it does not read back as it was written")),
    })
}

fn adopt_draft(copy: &mut Box<dyn Storage>) -> Result<(), JournalError> {
    attempt(copy, DRAFT, "rename", |copy| copy.rename(DRAFT, FILE))?;
    attempt(copy, FILE, "sync its folder", |copy| copy.sync_folder())
}

fn attempt(
    copy: &mut Box<dyn Storage>,
    name: &str,
    verb: &str,
    action: impl FnOnce(&mut dyn Storage) -> io::Result<()>,
) -> Result<(), JournalError> {
    action(copy.as_mut())
        .map_err(|error| JournalError::Io(format!("{}: cannot {verb}: {error}", copy.locate(name))))
}
