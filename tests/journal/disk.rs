//! The journal in real folders.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use reelhouse_hal::storage::DiskStorage;

use super::*;

fn copies(root: &Path) -> Copies {
    ["data", "mirror"].map(|name| Box::new(DiskStorage::new(root.join(name))) as _)
}

fn folders() -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    ["data", "mirror"].iter().for_each(|name| fs::create_dir(root.path().join(name)).unwrap());
    root
}

#[test]
fn a_deleted_copy_stops_the_writer_and_is_rebuilt() {
    let root = folders();
    assert!(matches!(Journal::open(copies(root.path())), Err(JournalError::NoBooks)));
    let mut journal = Journal::create(copies(root.path()), b"a").unwrap();
    journal.commit(b"b").unwrap();
    fs::remove_file(root.path().join("data/journal")).unwrap();
    assert!(matches!(journal.commit(b"c"), Err(JournalError::Io(_))));
    let recovered = Journal::open(copies(root.path())).unwrap().1;
    assert_eq!((joined(&recovered), recovered.repairs.len()), (b"ab".into(), 1));
    assert!(root.path().join("data/journal").exists());
}

#[test]
fn an_absent_folder_is_an_error_and_stays_absent() {
    let root = folders();
    Journal::create(copies(root.path()), b"a").unwrap();
    fs::remove_dir_all(root.path().join("mirror")).unwrap();
    let error = Journal::open(copies(root.path())).err().unwrap().to_string();
    assert!(error.contains("mirror/journal: its folder is absent"), "{error}");
    assert!(!root.path().join("mirror").exists());
}

#[test]
fn a_reader_beside_a_compacting_writer_sees_every_acknowledged_commit() {
    let root = folders();
    let all = body(0, 600);
    let acknowledged = AtomicUsize::new(0);
    let mut journal = Journal::create(copies(root.path()), b"").unwrap();
    thread::scope(|scope| {
        let writer = scope.spawn(|| {
            for count in 1..=all.len() {
                journal.commit(&all[count - 1..count]).unwrap();
                acknowledged.store(count, Ordering::SeqCst);
                if count % 13 == 0 {
                    journal.snapshot(&all[..count]).unwrap();
                }
            }
        });
        let mut last_look = false;
        while !last_look {
            last_look = writer.is_finished();
            let at_least = acknowledged.load(Ordering::SeqCst);
            let recovered = Journal::read(&copies(root.path())).unwrap();
            assert!(all.starts_with(&joined(&recovered)) && joined(&recovered).len() >= at_least);
            assert_eq!(recovered.repairs, [""; 0]);
        }
    });
}
