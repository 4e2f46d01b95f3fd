//! The journal under power cuts, decay and failing disks.

mod cuts;
mod damage;
#[path = "../../hal/tests/common/dice.rs"]
mod dice;
mod disk;
mod failures;
mod fuzz;

use reelhouse::ledger::journal::{Copies, FILE, Journal, JournalError, Recovered};
use reelhouse_hal::mock::MockStorage;

const SECTOR: usize = 512;
const BLOCK: usize = 4096;

/// Two disks on one power supply.
struct Disks([MockStorage; 2]);

/// Each copy's file, if it has one.
type Files = [Option<Vec<u8>>; 2];

impl Disks {
    fn new() -> Self {
        let first = MockStorage::default();
        Self([first.clone(), first.sibling()])
    }

    fn holding(files: &Files) -> Self {
        let disks = Self::new();
        disks.0.iter().zip(files).for_each(|(disk, file)| disk.set_contents(FILE, file.clone()));
        disks
    }

    fn copies(&self) -> Copies {
        self.0.clone().map(|disk| Box::new(disk) as _)
    }

    fn files(&self) -> Files {
        self.0.each_ref().map(|disk| disk.contents(FILE))
    }

    fn file(&self) -> Vec<u8> {
        self.0[0].contents(FILE).unwrap()
    }

    fn create(&self, snapshot: &[u8], commits: &[Vec<u8>]) -> Journal {
        let mut journal = Journal::create(self.copies(), snapshot).unwrap();
        commits.iter().for_each(|commit| journal.commit(commit).unwrap());
        journal
    }

    fn open(&self) -> Result<(Journal, Recovered), JournalError> {
        Journal::open(self.copies())
    }

    /// The error from opening, which must have changed nothing.
    fn refusal(&self) -> JournalError {
        let before = self.files();
        let error = self.open().err().expect("the books were opened");
        assert!(self.files() == before, "a refusal changed the files");
        error
    }
}

/// Bytes that differ with `tag`.
fn body(tag: usize, length: usize) -> Vec<u8> {
    (0..length).map(|at| (tag * 37 + at * 11 + at / 256) as u8).collect()
}

/// Everything recorded, in tests whose snapshots are the earlier commits joined.
fn joined(recovered: &Recovered) -> Vec<u8> {
    [recovered.snapshot.clone(), recovered.commits.concat()].concat()
}
