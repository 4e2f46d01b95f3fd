//! Real books, altered at random and given sound CRCs, so that the damage gets past the first check.
//! `FUZZ_ROUNDS` makes the runs longer.

use std::io;

use reelhouse::ledger::Ledger;
use reelhouse::ledger::export::{self, Format};
use serde_json::Value;
use strum::IntoEnumIterator;

use super::*;
use crate::dice::Dice;

const STORED: &[u8] = include_bytes!("../cabinet/stored/format-1/books/a/journal");

fn each_seed(usual: u64, case: impl Fn(&mut Dice) -> bool) {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(usual, |rounds| rounds.parse().unwrap());
    let opened = (0..rounds).filter(|&seed| {
        let case = std::panic::AssertUnwindSafe(|| case(&mut Dice::new(seed)));
        std::panic::catch_unwind(case).unwrap_or_else(|_| panic!("seed {seed}"))
    });
    assert!((1..rounds).contains(&(opened.count() as u64)), "some must open, and some be refused");
}

fn alter_sectors(file: &mut Vec<u8>, dice: &mut Dice) {
    for _ in 0..dice.below(4) {
        let (sectors, other) = (file.len() / SECTOR, dice.below(file.len() / SECTOR) * SECTOR);
        let at = dice.below(sectors) * SECTOR;
        let word = [0, 1, 8, 16, 467, 469, 3744, 1 << 24, u32::MAX - 1, u32::MAX, dice.seed() as u32];
        let (word, field) = (word[dice.below(word.len())].to_le_bytes(), 8 + 4 * dice.below(9));
        match dice.below(5) {
            0 => file.truncate(at + SECTOR + dice.below(2) * 100),
            1 => file.copy_within(other..other + SECTOR, at),
            // One sector, or all the rest, so that some frames agree with themselves.
            2 | 3 => file[at + field..][..4].copy_from_slice(&word),
            _ => file[at..].chunks_exact_mut(SECTOR).for_each(|it| it[field..][..4].copy_from_slice(&word)),
        }
    }
    for sector in file.chunks_exact_mut(SECTOR) {
        let crc = crc32fast::hash(&sector[..SECTOR - 4]);
        sector[SECTOR - 4..].copy_from_slice(&crc.to_le_bytes());
    }
}

#[test]
fn altered_sectors_give_true_history_or_a_refusal_that_changes_nothing() {
    let (disks, commits) = (Disks::new(), [body(1, 300), body(2, 5000), body(3, 0)]);
    disks.create(b"snapshot", &commits);
    let sound = disks.file();
    each_seed(2000, |dice| {
        let mut files = [sound.clone(), sound.clone()];
        files.iter_mut().for_each(|file| alter_sectors(file, dice));
        let files = if dice.below(3) == 0 {
            [Some(files[0].clone()), Some(files[0].clone())]
        } else {
            files.map(Some)
        };
        let disks = Disks::holding(&files);
        let Ok((_, found)) = disks.open() else {
            assert!(disks.files() == files, "a refusal changed the files");
            return false;
        };
        // A forged length and CRC can both be zero, which makes an empty frame.
        let mut frames = found.commits.iter().enumerate().filter(|(_, commit)| !commit.is_empty());
        assert!(frames.all(|(index, commit)| commits.get(index) == Some(commit)), "a commit was invented");
        assert_eq!(disks.open().unwrap().1, Recovered { repairs: Vec::new(), ..found });
        true
    });
}

fn alter_json(value: &mut Value, dice: &mut Dice) {
    let inner = match value {
        Value::Array(items) if !items.is_empty() && dice.below(12) == 0 => return drop(items.pop()),
        Value::Array(items) if !items.is_empty() => items.len(),
        Value::Object(fields) if !fields.is_empty() => fields.len(),
        Value::Bool(flag) => return *flag = !*flag,
        Value::String(text) => return *text = ["", "é=", "9999-12-31", "landed"][dice.below(4)].into(),
        _ if dice.below(6) == 0 => return *value = [-1, i64::MIN, i64::MAX][dice.below(3)].into(),
        _ => return *value = [0, 1, 2, 19, 255, 65_535, u32::MAX.into(), u64::MAX][dice.below(8)].into(),
    };
    let index = dice.below(inner);
    match value {
        Value::Object(fields) => alter_json(fields.values_mut().nth(index).unwrap(), dice),
        items => alter_json(&mut items[index], dice),
    }
}

#[test]
fn altered_records_give_balanced_books_or_an_error() {
    let stored = Journal::read(&Disks::holding(&[Some(STORED.into()), None]).copies()).unwrap();
    let frames = [vec![stored.snapshot], stored.commits].concat();
    each_seed(300, |dice| {
        let mut frames = frames.clone();
        let index = dice.below(2) * dice.below(frames.len());
        let mut value = serde_json::from_slice(&frames[index]).unwrap();
        (0..=dice.below(3)).for_each(|_| alter_json(&mut value, dice));
        frames[index] = value.to_string().into();
        let disks = Disks::new();
        disks.create(&frames[0], &frames[1..]);
        let Ok((books, _)) = Ledger::read(&disks.copies()) else { return false };
        assert!(books.balanced());
        Format::iter().for_each(|format| export::write(format, &books, &[], io::sink()).unwrap());
        true
    });
}
