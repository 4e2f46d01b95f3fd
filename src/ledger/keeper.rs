//! Keeps the books and the journal in step.

use super::journal::{Copies, Journal, JournalError, Recovered};
use super::posting::require;
use super::{BookedRound, Books, Commit, Inconsistent, Record};

#[derive(Debug, thiserror::Error)]
pub enum LedgerError {
    #[error(transparent)]
    Journal(#[from] JournalError),
    /// The frames are sound, but this program cannot make sense of what is in them.
    #[error("the books cannot be read: {0}")]
    Unreadable(#[from] serde_json::Error),
    #[error("the books do not balance at commit {commit}: {cause}")]
    Inconsistent { commit: u64, cause: Inconsistent },
}

impl LedgerError {
    pub fn is_no_books(&self) -> bool {
        matches!(self, Self::Journal(JournalError::NoBooks))
    }
}

/// Gives fresh handles on the two copies, each time that the journal is opened.
pub type CopySource = Box<dyn Fn() -> Copies + Send>;

pub struct Ledger {
    copies: CopySource,
    /// `None` after a failed write, until the disk has been read afresh.
    journal: Option<Journal>,
    books: Books,
}

impl Ledger {
    pub fn create(copies: CopySource, books: Books) -> Result<Self, LedgerError> {
        let journal = Journal::create(copies(), &serde_json::to_vec(&books)?)?;
        Ok(Self { copies, journal: Some(journal), books })
    }

    /// Recovers the books, and says what was repaired on the way.
    pub fn open(copies: CopySource) -> Result<(Self, Vec<String>), LedgerError> {
        let (journal, recovered) = Journal::open(copies())?;
        let books = fold(&recovered)?;
        Ok((Self { copies, journal: Some(journal), books }, recovered.repairs))
    }

    /// Reads the books beside a running cabinet, and says what is damaged. It never writes.
    pub fn read(copies: &Copies) -> Result<(Books, Vec<String>), LedgerError> {
        let recovered = Journal::read(copies)?;
        Ok((fold(&recovered)?, recovered.repairs))
    }

    pub fn books(&self) -> &Books {
        &self.books
    }

    /// Returns once both copies are synced. After an error of the disk, offer the same commit again.
    pub fn commit(&mut self, commit: &Commit) -> Result<(), LedgerError> {
        let retry = self.journal.is_none();
        let mut journal = match self.journal.take() {
            Some(journal) => journal,
            None => self.reopen()?,
        };
        // A write that reported failure may have reached the disk all the same.
        if !(retry && commit.number == self.books.commits) {
            post(&mut self.books, commit)?;
            journal.commit(&serde_json::to_vec(commit)?)?;
        }
        self.journal = Some(journal);
        Ok(())
    }

    /// Puts repairs in the event log, for a start that ends before the machine can. Only the machine
    /// may judge the clock, so they take the time of the last commit.
    pub fn log_repairs(&mut self, repairs: &[String]) {
        let records: Vec<_> = repairs.iter().cloned().map(Record::Noted).collect();
        let commit = Commit { number: self.books.commits + 1, at: self.books.at, records };
        if !repairs.is_empty()
            && let Err(error) = self.commit(&commit)
        {
            tracing::error!("{error}");
        }
    }

    /// Compacts the journal if that is due. It is apart from `commit` so that no spin waits for it.
    pub fn tidy(&mut self) -> Result<(), LedgerError> {
        if let Some(mut journal) = self.journal.take_if(|journal| journal.wants_snapshot()) {
            journal.snapshot(&serde_json::to_vec(&self.books)?)?;
            self.journal = Some(journal);
        }
        Ok(())
    }

    fn reopen(&mut self) -> Result<Journal, LedgerError> {
        let (mut journal, recovered) = Journal::open((self.copies)())?;
        self.books = fold(&recovered)?;
        // After a failed sync the kernel can serve pages that the disk never got: write it all anew.
        journal.snapshot(&serde_json::to_vec(&self.books)?)?;
        Ok(journal)
    }
}

fn post(books: &mut Books, commit: &Commit) -> Result<(), LedgerError> {
    books.apply(commit).map_err(|cause| LedgerError::Inconsistent { commit: commit.number, cause })
}

fn fold(recovered: &Recovered) -> Result<Books, LedgerError> {
    let mut books: Books = serde_json::from_slice(&recovered.snapshot)?;
    let whole = books.round.iter().chain(&books.history.rounds).all(BookedRound::is_whole);
    require(books.balanced(), "the snapshot's meters do not account for its credit")
        .and(require(whole, "a round in the snapshot is not whole"))
        .map_err(|cause| LedgerError::Inconsistent { commit: books.commits, cause })?;
    for commit in &recovered.commits {
        post(&mut books, &serde_json::from_slice(commit)?)?;
    }
    Ok(books)
}
