//! What is measured on: fresh books and old ones, and a large game.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

use rand_chacha::ChaCha20Rng;
use rand_core::{Rng, SeedableRng};
use reelhouse::ledger::journal::{self, Journal};
use reelhouse::ledger::{Commit, MOST_OPEN_TICKETS, Money, Record, Stamp};
use reelhouse_hal::acceptor::Document;
use tempfile::TempDir;

use crate::common::{NOON, TestCabinet, copies};

const DAYS: i64 = 3650;
const DAY: i64 = 24 * 60 * 60;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Age {
    Fresh,
    /// Two tickets a day never came back.
    TenYears,
    /// Ten years, and nearly as many open tickets as the books take.
    Fullest,
}

pub const AGE_NAMES: [&str; 3] = ["Fresh books", "Ten years", "Fullest"];
pub const AGES: [Age; 3] = [Age::Fresh, Age::TenYears, Age::Fullest];

/// On the real disk.
pub fn scratch() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR"))
}

/// Every log is full. Each day left its totals, and each week a dispute.
fn old_books(open_tickets: usize) -> Vec<u8> {
    let (mut books, mut rng) = (TestCabinet::new("").stored(), ChaCha20Rng::seed_from_u64(1));
    for day in 1..=DAYS {
        let at = Stamp { unix: NOON.stamp.unix - (DAYS - day) * DAY, ..NOON.stamp };
        let left_open = open_tickets * day as usize / DAYS as usize - books.tickets.outstanding_count();
        let mut records = a_day(at, left_open, &mut rng);
        if day % 7 == 0 {
            let detail = "the power failed while a note was being stacked".into();
            records.push(Record::Disputed { document: None, detail });
            records.push(Record::DisputeSettled { dispute: books.disputes.len(), amount: Money::ZERO });
        }
        books.apply(&Commit { number: books.commits + 1, at, records }).unwrap();
    }
    books.pulses_owed.clear();
    serde_json::to_vec(&books).unwrap()
}

fn a_day(at: Stamp, left_open: usize, rng: &mut impl Rng) -> Vec<Record> {
    let note = |value| Record::Counted { document: Document::Note { value, currency: None } };
    let mut records = vec![note(10_000), Record::HandpayCalled, Record::HandpayKeyedOff];
    for (player, value) in (0..left_open + 3).zip([100, 500, 1000, 2000, 5000].into_iter().cycle()) {
        let number = format!("{:018}", rng.next_u64() % 10u64.pow(18));
        records.extend([
            note(value),
            Record::TicketIssued { number: number.clone(), expires: Some(at.unix + 30 * DAY) },
            Record::TicketPrinted,
            Record::Noted(format!("Ticket ****{} was printed, for {value} credits", &number[14..])),
        ]);
        records.extend((player >= left_open).then_some(Record::TicketClosed { number, paid: true }));
    }
    records
}

/// A cabinet with no credit, whose next round is the first of this seed.
pub fn cabinet(config: &str, age: Age, seed: u64) -> TestCabinet {
    static SNAPSHOTS: [OnceLock<Vec<u8>>; 3] = [const { OnceLock::new() }; 3];
    let mut it = TestCabinet::new(config);
    if age != Age::Fresh {
        let open_tickets = if age == Age::Fullest { MOST_OPEN_TICKETS - 100 } else { 2 * DAYS as usize };
        let (mut journal, _) = Journal::open(copies(&it.disks)()).unwrap();
        journal.snapshot(SNAPSHOTS[age as usize].get_or_init(|| old_books(open_tickets))).unwrap();
    }
    it.seed = seed - 1;
    it.restart();
    it
}

/// With credit on the meter. Old books are at their longest, one round before they are compacted.
fn journal(age: Age) -> Vec<u8> {
    let mut it = cabinet("", age, 1);
    let mut after = |steps| it.script(steps).disks[0].contents(journal::FILE).unwrap();
    let mut longest = after("bill 100000");
    while let Some(longer) =
        (age != Age::Fresh).then(|| after("play 1")).filter(|it| it.len() >= longest.len())
    {
        longest = longer;
    }
    longest
}

/// A working folder, with demo books in `books`.
pub fn folder(age: Age) -> TempDir {
    static JOURNALS: [OnceLock<Vec<u8>>; 3] = [const { OnceLock::new() }; 3];
    let (folder, bytes) =
        (tempfile::tempdir_in(scratch()).unwrap(), JOURNALS[age as usize].get_or_init(|| journal(age)));
    for copy in ["books/a", "books/b"].map(|copy| folder.path().join(copy)) {
        fs::create_dir_all(&copy).unwrap();
        fs::write(copy.join(journal::FILE), bytes).unwrap();
        // Or the program's first sync would pay for this write.
        fs::File::open(copy.join(journal::FILE)).unwrap().sync_all().unwrap();
    }
    folder
}

/// 8 reels of 1,024 stops, 8 rows, 256 lines and 64 symbols, with a wild and free games.
pub static LARGE_GAME: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut rng = ChaCha20Rng::seed_from_u64(1);
    let mut strip: Vec<String> = (0..1024).map(|stop| format!("S{}", stop % 64)).collect();
    let reels = [(); 8].map(|()| {
        strip.sort_by_cached_key(|_| rng.next_u64());
        strip.clone()
    });
    let lines: Vec<_> = (0..256).map(|_| [(); 8].map(|()| rng.next_u32() % 8)).collect();
    let pays = "{ 2 = 10, 3 = 100, 4 = 500, 5 = 2000, 6 = 5000, 7 = 10000, 8 = 50000 }";
    let pays: String = (2..64).map(|symbol| format!("S{symbol} = {pays}\n")).collect();
    let text = format!(
        "name = 'Large'\nrows = 8\nreels = {reels:?}\nlines = {lines:?}\n[pays]\n{pays}\
         [wild]\nsymbol = 'S0'\n[scatter]\nsymbol = 'S1'\n[free_games]\ntrigger = {{ 5 = 5 }}\n"
    );
    let path = scratch().join("large.toml");
    fs::write(&path, text).unwrap();
    path
});

pub fn large_config() -> String {
    format!("games = [{:?}]", *LARGE_GAME)
}
