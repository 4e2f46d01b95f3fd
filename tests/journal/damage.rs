//! Files that have decayed, been cut short, or been swapped for others.

use super::*;

fn commits() -> Vec<Vec<u8>> {
    vec![body(1, 300), body(2, 900)]
}

/// A snapshot and two commits in a block each, then blanks.
fn small() -> Vec<u8> {
    let disks = Disks::new();
    disks.create(b"snapshot", &commits());
    disks.file()
}

const USED: usize = 3 * BLOCK;

fn flipped(file: &[u8], at: usize) -> Option<Vec<u8>> {
    let mut file = file.to_vec();
    file[at] ^= 1 << (at % 8);
    Some(file)
}

/// Opens the small journal, checks that it is whole and stays so, and gives the repairs.
fn mended(files: &Files) -> Vec<String> {
    let disks = Disks::holding(files);
    let recovered = disks.open().unwrap().1;
    assert_eq!((recovered.snapshot.as_slice(), recovered.commits), (&b"snapshot"[..], commits()));
    let [first, second] = disks.files().map(Option::unwrap);
    assert!(first[..USED + BLOCK] == second[..USED + BLOCK]);
    assert_eq!(Journal::read(&disks.copies()).unwrap().repairs, [""; 0]);
    recovered.repairs
}

fn damaged(files: &Files) -> String {
    match Disks::holding(files).refusal() {
        JournalError::Damaged(message) => message,
        other => panic!("{other}"),
    }
}

#[test]
fn any_byte_of_one_copy_is_repaired_and_reported() {
    let file = small();
    for (at, copy) in (0..USED + BLOCK).flat_map(|at| [(at, 0), (at, 1)]) {
        let mut files = [Some(file.clone()), Some(file.clone())];
        files[copy] = flipped(&file, at);
        let place = format!("mock-disk-{}/journal: byte {}", copy + 1, at / SECTOR * SECTOR);
        assert_eq!(mended(&files), [format!("{place}: damaged; rebuilt and verified")]);
    }
}

#[test]
fn any_byte_of_history_lost_in_both_copies_is_refused() {
    let file = small();
    for at in 0..USED {
        let message = damaged(&[flipped(&file, at), flipped(&file, at)]);
        assert!(
            message.contains(&format!("mock-disk-2/journal: byte {}:", at / SECTOR * SECTOR)),
            "{message}"
        );
    }
}

#[test]
fn damage_in_different_places_or_to_blanks_is_repaired_in_both() {
    let file = small();
    for first in (0..file.len()).step_by(SECTOR) {
        for second in (0..file.len()).step_by(SECTOR).filter(|&second| second != first || first >= USED) {
            assert_eq!(mended(&[flipped(&file, first + 50), flipped(&file, second + 9)]).len(), 2);
        }
    }
}

#[test]
fn a_tail_cut_off_or_wiped_is_repaired_from_one_copy_and_refused_in_both() {
    let file = small();
    for length in (0..USED).step_by(64) {
        let filled = |byte| [&file[..length], &vec![byte; file.len() - length]].concat();
        for spoilt in [file[..length].to_vec(), filled(0), filled(0xff)].map(Some) {
            assert_eq!(mended(&[spoilt.clone(), Some(file.clone())]).len(), 1);
            assert_eq!(mended(&[Some(file.clone()), spoilt.clone()]).len(), 1);
            damaged(&[spoilt.clone(), None]);
            damaged(&[spoilt.clone(), spoilt]);
        }
    }
}

#[test]
fn a_missing_copy_is_rebuilt_but_not_by_a_reader() {
    let files = [None, Some(small())];
    let disks = Disks::holding(&files);
    assert_eq!(Journal::read(&disks.copies()).unwrap().repairs, ["mock-disk-1/journal: missing"]);
    assert!(disks.files() == files);
    assert_eq!(mended(&files), ["mock-disk-1/journal: missing; rebuilt and verified"]);
}

#[test]
fn a_block_written_to_the_wrong_place_is_damage() {
    let file = small();
    let mut spoilt = file.clone();
    spoilt.copy_within(USED..USED + BLOCK, USED - BLOCK);
    assert_eq!(mended(&[Some(spoilt.clone()), Some(file)]).len(), 1);
    damaged(&[Some(spoilt.clone()), Some(spoilt)]);
}

#[test]
fn an_old_backup_is_brought_up_to_date_and_excuses_no_loss() {
    let disks = Disks::new();
    let mut journal = disks.create(b"snap", &[]);
    let before_snapshot = disks.file();
    journal.commit(b"shot").unwrap();
    journal.snapshot(b"snapshot").unwrap();
    let (before_commits, new_snapshot) = (disks.file(), disks.file());
    commits().iter().for_each(|commit| journal.commit(commit).unwrap());
    let file = disks.file();
    damaged(&[Some(before_snapshot.clone()), flipped(&new_snapshot, 50)]);
    for old in [before_snapshot, before_commits].map(Some) {
        assert!(mended(&[old.clone(), Some(file.clone())])[0].contains("out of date"));
        assert!(mended(&[Some(file.clone()), old.clone()])[0].contains("out of date"));
        damaged(&[old.clone(), flipped(&file, BLOCK + 50)]);
        damaged(&[old, flipped(&file, 2 * BLOCK + 50)]);
    }
}

#[test]
fn copies_that_were_used_apart_are_refused() {
    let start = [Some(small()), None];
    let [here, there] = [Disks::holding(&start), Disks::holding(&start)];
    here.open().unwrap().0.commit(b"here").unwrap();
    let mut journal = there.open().unwrap().0;
    journal.snapshot(b"there").unwrap();
    assert!(damaged(&[Some(here.file()), Some(there.file())]).contains("different histories"));
    let there = Disks::holding(&start);
    there.open().unwrap().0.commit(b"there").unwrap();
    assert!(damaged(&[Some(here.file()), Some(there.file())]).contains("different histories"));
}

#[test]
fn another_cabinets_copy_is_refused() {
    let refusal = Disks::holding(&[Some(small()), Some(small())]).refusal();
    assert!(matches!(refusal, JournalError::DifferentBooks(_)), "{refusal}");
}

#[test]
fn a_newer_format_in_either_copy_is_refused() {
    let file = small();
    let mut newer = file.clone();
    newer[4] = 2;
    let crc = crc32fast::hash(&newer[..SECTOR - 4]);
    newer[SECTOR - 4..SECTOR].copy_from_slice(&crc.to_le_bytes());
    for files in [[newer.clone(), file.clone()], [file, newer]] {
        assert!(matches!(Disks::holding(&files.map(Some)).refusal(), JournalError::NewerFormat(_)));
    }
}

#[test]
fn nothing_is_created_over_any_remains() {
    for files in [[Some(small()), None], [None, Some(vec![])]] {
        let disks = Disks::holding(&files);
        assert!(matches!(Journal::create(disks.copies(), b""), Err(JournalError::AlreadyExists(_))));
        assert!(disks.files() == files);
    }
}
