//! Disks that refuse, and the journal's own limits.

use reelhouse::ledger::journal::MAX_FRAME;
use reelhouse_hal::mock::{StorageFault, Tear};

use super::*;

#[test]
fn a_failed_write_halts_the_journal_until_it_is_reopened() {
    use StorageFault::{Full, ReadOnly, SyncFails, Vanished};
    type Write = fn(&mut Journal) -> Result<(), JournalError>;
    let writes: [(Write, &[u8]); 2] =
        [(|journal| journal.commit(b"c"), b"abc"), (|journal| journal.snapshot(b"ab"), b"ab")];
    for fault in [Full, ReadOnly, SyncFails, Vanished] {
        for (copy, (write, if_stored)) in
            [0, 1].into_iter().flat_map(|copy| writes.map(|write| (copy, write)))
        {
            let disks = Disks::new();
            let mut journal = disks.create(b"a", &[b"b".into()]);
            disks.0[copy].set_fault(Some(fault));
            let error = write(&mut journal).unwrap_err();
            let file = format!("mock-disk-{}/journal", copy + 1);
            assert!(matches!(&error, JournalError::Io(message) if message.starts_with(&file)), "{error}");

            disks.0[copy].set_fault(None);
            let before = disks.files();
            assert!(matches!(journal.commit(b"x"), Err(JournalError::Halted(_))));
            assert!(matches!(journal.snapshot(b"x"), Err(JournalError::Halted(_))));
            assert!(disks.files() == before);

            let (mut journal, recovered) = disks.open().unwrap();
            assert!([b"ab", if_stored].contains(&joined(&recovered).as_slice()), "{fault:?}");
            journal.commit(b"d").unwrap();
            disks.0[0].power_cycle(Tear::Lost);
            assert_eq!(joined(&disks.open().unwrap().1), [joined(&recovered), b"d".into()].concat());
        }
    }
}

#[test]
fn a_repair_that_cannot_be_stored_fails_the_opening() {
    let disks = Disks::new();
    disks.create(b"a", &[]);
    disks.0[1].set_contents(FILE, None);
    disks.0[1].set_fault(Some(StorageFault::Full));
    assert!(matches!(disks.refusal(), JournalError::Io(_)));
}

#[test]
fn an_ordinary_commit_costs_one_sync_a_copy_and_snapshots_bound_the_file() {
    let disks = Disks::new();
    let mut journal = disks.create(b"", &[]);
    let mut snapshots = 0;
    for tag in 0..1100 {
        let before = disks.0.each_ref().map(MockStorage::syncs);
        journal.commit(&body(tag, if tag % 50 == 3 { 14_000 } else { 800 })).unwrap();
        assert_eq!(disks.0.each_ref().map(MockStorage::syncs), before.map(|syncs| syncs + 1));
        if journal.wants_snapshot() {
            assert!(disks.file().len() < 600 * BLOCK);
            journal.snapshot(b"summed up").unwrap();
            snapshots += 1;
        }
    }
    assert_eq!(snapshots, 2);
}

#[test]
fn any_size_up_to_the_limit_is_kept_and_more_is_refused() {
    let commits: Vec<_> =
        [0, 1, 467, 468, 469, 3744, 3745, MAX_FRAME].map(|length| body(length, length)).into();
    let disks = Disks::new();
    let mut journal = disks.create(b"", &commits);
    assert!(matches!(journal.commit(&vec![0; MAX_FRAME + 1]), Err(JournalError::TooLarge(_))));
    assert!(disks.open().unwrap().1 == Recovered { snapshot: vec![], commits, repairs: vec![] });
}
