//! Works out the history from the bytes of the two copies. It does no I/O.
//!
//! A commit is acknowledged only when all of it is in both copies. So a frame that cannot be read
//! may be dropped only if a copy still has a blank where part of it would be.

use std::ops::Range;

use super::format::{Edition, Frame, Newer, SECTOR, SECTORS_PER_BLOCK, Sector, decode};
use super::{JournalError, Recovered};

/// One copy as it was read.
pub struct File {
    pub name: String,
    pub bytes: Option<Vec<u8>>,
}

pub struct History {
    pub edition: Edition,
    pub snapshot: Vec<u8>,
    pub commits: Vec<Vec<u8>>,
    /// The sector where the last whole frame starts.
    last: usize,
    /// The sector where the next commit goes.
    pub end: usize,
}

/// Why a copy must be written afresh.
pub struct Flaw {
    pub message: String,
    /// Whether a write in progress would look the same.
    pub passing: bool,
}

pub struct Verdict {
    pub history: History,
    pub flaws: [Option<Flaw>; 2],
}

impl History {
    pub fn into_recovered(self, repairs: Vec<String>) -> Recovered {
        Recovered { snapshot: self.snapshot, commits: self.commits, repairs }
    }
}

/// A copy, sector by sector.
struct Scan<'a> {
    file: &'a File,
    edition: Option<Edition>,
    sectors: Vec<Option<Sector<'a>>>,
}

pub fn recover(files: &[File; 2]) -> Result<Verdict, JournalError> {
    let names = format!("{} and {}", files[0].name, files[1].name);
    if files.iter().all(|file| file.bytes.is_none()) {
        return Err(JournalError::NoBooks);
    }
    let first = Scan::new(&files[0])?;
    // They are nearly always alike, and comparing is much faster than checking every sector.
    let second = match files[0].bytes == files[1].bytes {
        true => Scan { file: &files[1], sectors: first.sectors.clone(), ..first },
        false => Scan::new(&files[1])?,
    };
    let scans = [first, second];
    if let [Some(first), Some(second)] = scans.each_ref().map(|scan| scan.edition)
        && first.books != second.books
    {
        return Err(JournalError::DifferentBooks(names));
    }
    let history = choose(&scans).map_err(|cause| JournalError::Damaged(format!("{names}: {cause}")))?;
    let flaws = scans.each_ref().map(|scan| scan.flaw(&history));
    Ok(Verdict { history, flaws })
}

/// The copies are of one edition unless a snapshot was cut short or one is an old backup.
fn choose(scans: &[Scan; 2]) -> Result<History, String> {
    let mut known: Vec<_> = scans.iter().filter_map(|scan| Some((scan.edition?, scan))).collect();
    known.sort_by_key(|(edition, _)| edition.sequence);
    match known[..] {
        [(old, older), (new, newer)] if old != new => {
            match (replay(old, &[older]), replay(new, &[newer])) {
                (Ok(before), _) if old.after(before.commits.len()).sequence > new.sequence => {
                    Err("the copies have been used apart, and hold different histories".into())
                }
                // The new snapshot is spoilt, but it says nothing that the older copy does not.
                (Ok(before), Err(_))
                    if old.after(before.commits.len()) == new
                        && newer.frames(0).all(|frame| frame.start == 0) =>
                {
                    Ok(before)
                }
                (_, newest) => newest,
            }
        }
        [(edition, _), ..] => replay(edition, &known.iter().map(|&(_, scan)| scan).collect::<Vec<_>>()),
        [] => Err("byte 0: neither holds any part of a journal".into()),
    }
}

fn replay(edition: Edition, scans: &[&Scan]) -> Result<History, String> {
    let snapshot = assemble(scans, 0)?.ok_or_else(|| lost(scans, 0, "the snapshot"))?;
    let mut history =
        History { edition, end: snapshot.0.sectors().end, snapshot: snapshot.1, commits: vec![], last: 0 };
    while let Some((frame, body)) = assemble(scans, history.end)? {
        history.commits.push(body);
        (history.last, history.end) = (frame.start, frame.sectors().end);
    }
    if never_acknowledged(scans, &history) {
        Ok(history)
    } else {
        Err(lost(scans, history.end, &format!("commit {} after the snapshot", history.commits.len() + 1)))
    }
}

/// The frame at `start`, with each sector taken from whichever copy has it.
fn assemble(scans: &[&Scan], start: usize) -> Result<Option<(Frame, Vec<u8>)>, String> {
    let differ = |index: usize| format!("byte {}: the copies hold different histories", index * SECTOR);
    let mut frame = None;
    let mut body = Vec::new();
    for index in start.. {
        let mut written = scans.iter().filter_map(|scan| scan.written(index));
        let Some(sector) = written.next() else { break };
        let expected = *frame.get_or_insert(sector.frame);
        let Some(frame) = expected.filter(|frame| frame.start == start && sector.frame == expected) else {
            return Err(differ(index));
        };
        if written.any(|other| other != sector) {
            return Err(differ(index));
        }
        body.extend(sector.payload);
        if index + 1 == frame.sectors().end {
            body.truncate(frame.length);
            return if crc32fast::hash(&body) == frame.crc {
                Ok(Some((frame, body)))
            } else {
                Err(differ(start))
            };
        }
    }
    Ok(None)
}

/// Whether it is certain that no acknowledged commit follows `history`.
fn never_acknowledged(scans: &[&Scan], history: &History) -> bool {
    let remains = || scans.iter().flat_map(|scan| scan.frames(history.end));
    if remains().any(|frame| frame.start != history.end) {
        return false;
    }
    // A blank counts only in a copy that was keeping up, or an old backup would vouch for any
    // loss. A cut can leave a copy one commit behind, but then the next was never begun.
    let (place, kept_up_to) = match remains().next() {
        Some(torn) => (torn.sectors(), history.end),
        None => (history.end..history.end + SECTORS_PER_BLOCK, history.last),
    };
    scans
        .iter()
        .any(|scan| scan.first_blank(place.clone()).is_some() && scan.first_blank(0..kept_up_to).is_none())
}

fn lost(scans: &[&Scan], start: usize, what: &str) -> String {
    let gap = (start..).find(|&index| scans.iter().all(|scan| scan.written(index).is_none()));
    format!("byte {}: {what} cannot be read from either copy", gap.unwrap_or(start) * SECTOR)
}

impl<'a> Scan<'a> {
    fn new(file: &'a File) -> Result<Self, JournalError> {
        let chunks = file.bytes.as_deref().unwrap_or_default().as_chunks().0;
        let sectors = chunks.iter().enumerate().map(|(index, bytes)| decode(bytes, index));
        let mut sectors = sectors.collect::<Result<Vec<_>, _>>().map_err(|Newer(version)| {
            JournalError::NewerFormat(format!("{} is in format {version}", file.name))
        })?;
        // After a cut, a file system may show a deleted file's sectors in place of unwritten ones.
        let editions = || sectors.iter().flatten().map(|sector| sector.edition);
        let books = editions().next().map(|edition| edition.books);
        let edition =
            editions().filter(|edition| Some(edition.books) == books).max_by_key(|edition| edition.sequence);
        for sector in &mut sectors {
            sector.take_if(|sector| Some(sector.edition) != edition);
        }
        Ok(Self { file, edition, sectors })
    }

    fn sector(&self, index: usize) -> Option<&Sector<'a>> {
        self.sectors.get(index)?.as_ref()
    }

    fn written(&self, index: usize) -> Option<&Sector<'a>> {
        self.sector(index).filter(|sector| sector.frame.is_some())
    }

    fn first_blank(&self, mut among: Range<usize>) -> Option<usize> {
        among.find(|&index| self.sector(index).is_some_and(|sector| sector.frame.is_none()))
    }

    /// The frame of each written sector from `start` on.
    fn frames(&self, start: usize) -> impl Iterator<Item = Frame> {
        self.sectors.iter().skip(start).flatten().filter_map(|sector| sector.frame)
    }

    fn flaw(&self, history: &History) -> Option<Flaw> {
        let flaw =
            |passing, cause: &str| Some(Flaw { message: format!("{}: {cause}", self.file.name), passing });
        let at = |passing, index: usize, cause| flaw(passing, &format!("byte {}: {cause}", index * SECTOR));
        let Some(bytes) = &self.file.bytes else { return flaw(false, "missing") };
        let length = bytes.len().div_ceil(SECTOR).max(history.end + 1).next_multiple_of(SECTORS_PER_BLOCK);
        match self.edition {
            None => return at(false, 0, "no part of it is readable"),
            Some(own) if own.sequence > history.edition.sequence => return flaw(false, "damaged snapshot"),
            Some(own) if own != history.edition => {
                let cause =
                    format!("out of date, from before the snapshot at record {}", history.edition.sequence);
                return flaw(history.commits.is_empty(), &cause);
            }
            Some(_) => {}
        }
        let damaged = (0..length).find(|&index| self.sector(index).is_none());
        match (damaged, self.first_blank(0..history.end)) {
            (_, Some(index)) if index < history.last => at(false, index, "out of date"),
            (Some(index), _) if index >= self.sectors.len() => at(index > history.end, index, "cut short"),
            (Some(index), _) => at(false, index, "damaged"),
            (None, Some(index)) => at(true, index, "lacks the last commit"),
            (None, None) => self
                .frames(history.end)
                .next()
                .and_then(|_| at(true, history.end, "holds part of a commit that was never acknowledged")),
        }
    }
}
