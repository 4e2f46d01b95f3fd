//! Power is cut after every operation, and leaves unsynced writes lost, kept, reordered or torn.

use reelhouse_hal::mock::Tear;

use super::*;

/// One block, several, one that uses up the reserve, one that outgrows the file; 0 is a snapshot.
const STEPS: [usize; 9] = [300, 9000, 700, 0, 200, 30_000, 0, 0, 500];

/// What the books may hold after a cut.
#[derive(Default)]
struct Promise {
    acknowledged: Option<Vec<u8>>,
    attempted: Vec<u8>,
}

impl Promise {
    fn allows(&self, recovered: &Recovered) -> bool {
        let found = joined(recovered);
        found == self.attempted || self.acknowledged.as_ref() == Some(&found)
    }
}

fn live(disks: &Disks, promise: &mut Promise) -> Result<(), JournalError> {
    promise.attempted = body(99, 600);
    let mut journal = Journal::create(disks.copies(), &promise.attempted)?;
    for (tag, length) in STEPS.into_iter().enumerate() {
        promise.acknowledged = Some(promise.attempted.clone());
        promise.attempted.extend(body(tag, length));
        match length {
            0 => journal.snapshot(&promise.attempted)?,
            _ => journal.commit(&body(tag, length))?,
        }
    }
    Ok(())
}

fn tears(seeds: std::ops::Range<u64>) -> impl Iterator<Item = Tear> {
    [Tear::Lost, Tear::Kept, Tear::Overtaken]
        .into_iter()
        .chain(seeds.flat_map(|seed| [Tear::Scattered(seed), Tear::Garbled(seed)]))
}

/// Calls `check` for each point of the life above, with the power still off.
fn at_every_cut(seeds: u64, mut check: impl FnMut(&Disks, &Promise, Tear, u64)) {
    for cut in 0.. {
        for tear in tears(cut * seeds..(cut + 1) * seeds) {
            let (disks, mut promise) = (Disks::new(), Promise::default());
            disks.0[0].cut_power_after(cut);
            if live(&disks, &mut promise).is_ok() {
                return assert!(cut > 60, "only {cut} operations");
            }
            check(&disks, &promise, tear, cut);
        }
    }
}

#[test]
fn a_cut_loses_nothing_acknowledged_and_the_books_go_on() {
    at_every_cut(12, |disks, promise, tear, cut| {
        disks.0[0].power_cycle(tear);
        let (mut journal, recovered) = match disks.open() {
            Err(JournalError::NoBooks) if promise.acknowledged.is_none() => {
                return drop(disks.create(b"again", &[]));
            }
            opened => opened.unwrap_or_else(|error| panic!("cut {cut}, {tear:?}: {error}")),
        };
        assert!(promise.allows(&recovered), "cut {cut}, {tear:?}");
        journal.commit(b"next").unwrap();
        disks.0[0].power_cycle(Tear::Lost);
        let later = disks.open().unwrap().1;
        assert!(joined(&later) == [joined(&recovered), b"next".into()].concat(), "cut {cut}, {tear:?}");
        assert_eq!(later.repairs, [""; 0], "cut {cut}, {tear:?}");
    });
}

#[test]
fn a_cut_and_the_ruin_of_one_copy_lose_nothing_acknowledged() {
    type Ruin = fn(Vec<u8>) -> Option<Vec<u8>>;
    let ruins: [Ruin; 4] = [
        |_| None,
        |file| Some(vec![0; file.len()]),
        |file| Some(file[..BLOCK].to_vec()),
        |file| Some(file.iter().enumerate().map(|(at, byte)| byte ^ u8::from(at % 1700 == 5)).collect()),
    ];
    at_every_cut(2, |disks, promise, tear, cut| {
        disks.0[0].power_cycle(tear);
        for (copy, (kind, ruin)) in
            (0..2).flat_map(|copy| ruins.iter().enumerate().map(move |ruin| (copy, ruin)))
        {
            let mut files = disks.files();
            files[copy] = files[copy].take().and_then(ruin);
            let case = format!("cut {cut}, {tear:?}, ruin {kind} of copy {copy}");
            match Disks::holding(&files).open() {
                Ok((_, recovered)) => assert!(promise.allows(&recovered), "{case}"),
                Err(_) if promise.acknowledged.is_none() => {}
                // A commit turned to noise in the only copy left cannot be told from a lost one.
                Err(JournalError::Damaged(_)) if matches!(tear, Tear::Garbled(_)) => {}
                Err(error) => panic!("{case}: {error}"),
            }
        }
    });
}

#[test]
fn a_cut_during_recovery_loses_nothing_acknowledged() {
    at_every_cut(1, |disks, promise, tear, cut| {
        disks.0[0].power_cycle(tear);
        let files = disks.files();
        if let Ok((_, recovered)) = disks.open() {
            assert!(promise.allows(&recovered));
            cut_recovery(&files, &joined(&recovered), cut);
        }
    });
}

#[test]
fn a_cut_while_both_copies_are_being_mended_loses_nothing() {
    let disks = Disks::new();
    disks.create(b"snapshot", &[b"one".into(), b"two".into()]);
    let mut files = [disks.file(), disks.file()];
    files[0][BLOCK..2 * BLOCK].fill(0);
    files[1][2 * BLOCK..3 * BLOCK].fill(0);
    (0..20).for_each(|seed| cut_recovery(&files.clone().map(Some), b"snapshotonetwo", seed));
}

fn cut_recovery(files: &Files, expected: &[u8], seed: u64) {
    for cut in 0.. {
        let disks = Disks::holding(files);
        disks.0[0].cut_power_after(cut);
        let finished = disks.open().is_ok();
        disks.0[0].power_cycle(Tear::Garbled(seed * 100 + cut));
        assert!(joined(&disks.open().unwrap().1) == expected, "seed {seed}, cut {cut}");
        if finished {
            return;
        }
    }
}

#[test]
fn what_is_recovered_after_a_kill_survives_a_later_cut_in_either_copy_alone() {
    at_every_cut(0, |disks, _, _, cut| {
        // The process died, but its unsynced writes are still in the cache.
        disks.0[0].cut_power_after(1000);
        let Ok((_, recovered)) = disks.open() else { return };
        disks.0[0].power_cycle(Tear::Lost);
        for file in disks.files() {
            let alone = Disks::holding(&[file, None]).open().unwrap().1;
            assert!(joined(&alone) == joined(&recovered), "cut {cut}");
        }
    });
}
