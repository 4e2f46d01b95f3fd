//! Finished pictures on disk, named by what they were made from.
//!
//! Nothing here can fail: a file that is missing, damaged or unwritable only costs the time to
//! rasterise again. Files appear by renaming, so several processes may share the folder.

use std::fs::{self, File};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, SystemTime};

use super::files::entries;
use super::pixels::Pixels;
use crate::input_file::read_limited;

/// About fifteen themes' worth.
const MAX_BYTES: u64 = 256 << 20;
/// How often a file in use is marked as such. An SD card should not be written at every start.
const TOUCH_AFTER: Duration = Duration::from_secs(24 * 60 * 60);
const EXTENSION: &str = "pixels";

#[derive(Clone, Debug)]
pub struct Cache {
    folder: Option<PathBuf>,
    limit: u64,
}

impl Cache {
    /// In the user's cache folder, such as `~/.cache/reelhouse/art`.
    pub fn standard() -> Self {
        Self { folder: dirs::cache_dir().map(|dir| dir.join("reelhouse/art")), limit: MAX_BYTES }
    }

    pub fn at(folder: PathBuf, limit: u64) -> Self {
        Self { folder: Some(folder), limit }
    }

    fn path(&self, key: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(key).with_extension(EXTENSION))
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.path(key).is_some_and(|path| path.is_file())
    }

    pub(super) fn get(&self, key: &str, size: (u32, u32)) -> Option<Pixels> {
        let (path, mut pixels) = (self.path(key)?, Pixels::clear(size));
        let file = read_limited(&path, 2 * pixels.bytes.len() as u64 + 64).ok()?;
        let (crc, packed) = file.split_first_chunk()?;
        let sound = u32::from_le_bytes(*crc) == crc32fast::hash(packed)
            && lz4_flex::decompress_into(packed, &mut pixels.bytes).ok() == Some(pixels.bytes.len());
        let age = fs::metadata(&path).and_then(|file| file.modified()).ok()?.elapsed();
        if sound && age.is_ok_and(|age| age > TOUCH_AFTER) {
            let _ = File::open(&path).and_then(|file| file.set_modified(SystemTime::now()));
        }
        sound.then_some(pixels)
    }

    /// Returns whether the picture was stored.
    pub(super) fn put(&self, key: &str, pixels: &Pixels) -> bool {
        static DRAFTS: AtomicU64 = AtomicU64::new(0);
        let (Some(folder), Some(path)) = (&self.folder, self.path(key)) else { return false };
        let (process, number) = (std::process::id(), DRAFTS.fetch_add(1, Ordering::Relaxed));
        let draft = folder.join(format!("draft-{process}-{number}.{EXTENSION}"));
        let packed = lz4_flex::compress(&pixels.bytes);
        let stored = fs::create_dir_all(folder)
            .and_then(|()| fs::write(&draft, [&crc32fast::hash(&packed).to_le_bytes(), &packed[..]].concat()))
            .and_then(|()| fs::rename(&draft, path));
        stored.inspect_err(|_| drop(fs::remove_file(&draft))).is_ok()
    }

    /// Removes the files longest unused, until the rest are within the limit.
    pub(super) fn trim(&self) {
        let paths = self.folder.iter().flat_map(|folder| entries(folder));
        let mut files: Vec<_> = paths
            .filter(|path| path.extension().is_some_and(|extension| extension == EXTENSION))
            .filter_map(|path| fs::metadata(&path).ok().map(|file| (file.modified().ok(), file.len(), path)))
            .collect();
        files.sort();
        let mut total = 0;
        for (_, bytes, path) in files.iter().rev() {
            total += bytes;
            if total > self.limit {
                let _ = fs::remove_file(path);
            }
        }
    }
}
