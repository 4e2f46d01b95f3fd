//! The bytes on disk. `docs/journal.md` has the layout.
//!
//! Every sector says what it is and carries its own CRC, unused ones included. A sector that was
//! never written can therefore be told from one that was written and lost.

use std::ops::Range;

pub const VERSION: u32 = 1;
/// The most that a disk is expected to write whole.
pub const SECTOR: usize = 512;
/// Frames fill whole 4 KiB blocks, so that writing one never rewrites part of another.
pub const SECTORS_PER_BLOCK: usize = 8;

const MAGIC: &[u8; 4] = b"RHJL";
const HEADER: usize = 40;
const CRC_AT: usize = SECTOR - 4;
const PAYLOAD: usize = CRC_AT - HEADER;
const BLANK: u32 = u32::MAX;

/// Which file a sector belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edition {
    /// Random, and fixed when the books are created.
    pub books: u64,
    /// How many commits and snapshots came before this file's snapshot.
    pub sequence: u64,
}

/// A snapshot or a commit, as each of its sectors describes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub start: usize,
    pub length: usize,
    pub crc: u32,
}

/// A sector that has passed its check.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Sector<'a> {
    pub edition: Edition,
    /// `None` in a blank, which is set aside for a later commit.
    pub frame: Option<Frame>,
    pub payload: &'a [u8],
}

/// The version of a sound sector that this program is too old to read.
pub struct Newer(pub u32);

/// How many sectors a frame of `length` bytes takes.
pub fn sectors_for(length: usize) -> usize {
    length.div_ceil(PAYLOAD).max(1).next_multiple_of(SECTORS_PER_BLOCK)
}

impl Frame {
    pub fn sectors(&self) -> Range<usize> {
        self.start..self.start + sectors_for(self.length)
    }
}

impl Edition {
    /// The edition of the snapshot that would follow so many commits.
    pub fn after(self, commits: usize) -> Self {
        Self { sequence: self.sequence.saturating_add(commits as u64 + 1), ..self }
    }

    /// Appends `body` as a frame that starts at sector `start`.
    pub fn put_frame(self, out: &mut Vec<u8>, start: usize, body: &[u8]) {
        let frame = [start as u32, body.len() as u32, crc32fast::hash(body)];
        let mut payloads = body.chunks(PAYLOAD);
        for index in start..start + sectors_for(body.len()) {
            self.put_sector(out, index, frame, payloads.next().unwrap_or_default());
        }
    }

    pub fn put_blanks(self, out: &mut Vec<u8>, sectors: Range<usize>) {
        sectors.for_each(|index| self.put_sector(out, index, [BLANK, 0, 0], &[]));
    }

    fn put_sector(self, out: &mut Vec<u8>, index: usize, frame: [u32; 3], payload: &[u8]) {
        let start = out.len();
        out.extend(MAGIC);
        out.extend(VERSION.to_le_bytes());
        out.extend(self.books.to_le_bytes());
        out.extend(self.sequence.to_le_bytes());
        out.extend((index as u32).to_le_bytes());
        out.extend(frame.map(u32::to_le_bytes).as_flattened());
        out.extend(payload);
        out.resize(start + CRC_AT, 0);
        out.extend(crc32fast::hash(&out[start..]).to_le_bytes());
    }
}

/// Reads sector number `index` of a file. `None` if it is damaged or belongs elsewhere.
pub fn decode(bytes: &[u8; SECTOR], index: usize) -> Result<Option<Sector<'_>>, Newer> {
    let word = |at: usize| u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]]);
    let long = |at: usize| u64::from(word(at)) | u64::from(word(at + 4)) << 32;
    if !bytes.starts_with(MAGIC) || crc32fast::hash(&bytes[..CRC_AT]) != word(CRC_AT) {
        return Ok(None);
    }
    if word(4) > VERSION {
        return Err(Newer(word(4)));
    }
    let frame = (word(28) != BLANK).then(|| Frame {
        start: word(28) as usize,
        length: word(32) as usize,
        crc: word(36),
    });
    let in_place = word(24) as usize == index
        && frame.is_none_or(|frame| frame.start <= index && frame.sectors().contains(&index));
    let edition = Edition { books: long(8), sequence: long(16) };
    Ok((word(4) == VERSION && in_place).then(|| Sector { edition, frame, payload: &bytes[HEADER..CRC_AT] }))
}
