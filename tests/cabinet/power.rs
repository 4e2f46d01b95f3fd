//! Power cuts and failing disks, under a whole cabinet.

use reelhouse::ledger::Money;
use std::time::Duration;

use reelhouse::ledger::journal::{FILE, Journal};
use reelhouse::machine::service::Request;
use reelhouse::machine::{Control, Event, Tilt};
use reelhouse::runtime::script::{Rig, Step, TICK};
use reelhouse_hal::meters::HardMeter;
use reelhouse_hal::mock::{StorageFault, Tear};
use reelhouse_hal::panel::Button;

use crate::common::TestCabinet;

/// Finishes whatever a cut left, as an attendant would.
fn recover(it: &mut TestCabinet) {
    it.script("settle; switch reset-key on; switch reset-key off; settle");
    assert_eq!((it.tilts(), it.books().payout.clone(), it.books().round.clone()), (Vec::new(), None, None));
}

#[test]
fn a_cut_at_any_write_of_a_visit_loses_no_cent() {
    let visit = ["bill 2000", "play 2", "force vault", "play 1", "bill 500", "press cash-out", "settle"];
    let config = "games = ['midnight-gold']";
    for cut in 0.. {
        let mut finished = false;
        for tear in [Tear::Lost, Tear::Kept, Tear::Overtaken, Tear::Scattered(cut), Tear::Garbled(cut)] {
            let mut it = TestCabinet::new(config);
            it.disks[0].cut_power_after(cut);
            let alive = |it: &TestCabinet| !it.machine().tilts().stands(Tilt::Storage);
            finished = visit.iter().all(|line| {
                it.run(&Step::parse(line).unwrap().unwrap()).unwrap();
                alive(&it)
            });
            let shown = it.books().clone();
            it.power_cut(tear);
            assert!(
                it.books().commits > shown.commits,
                "cut {cut}, {tear:?}: an acknowledged commit was lost"
            );
            recover(&mut it);

            let (books, printed) = (it.stored(), it.bench.printer.tickets());
            let on_paper = printed
                .first()
                .map_or(Money::ZERO, |ticket| books.tickets.get(&ticket.number).unwrap().amount);
            let won: u64 = books.history.rounds.iter().map(|round| round.paid.0).sum();
            let staked = 20 * books.history.rounds.len() as u64;
            assert!(printed.iter().all(|ticket| ticket.number == printed[0].number), "cut {cut}, {tear:?}");
            assert_eq!(
                it.bench.acceptor.stacked_value() + won,
                staked + books.credit.0 + on_paper.0,
                "cut {cut}, {tear:?}"
            );
            if let Some(open) = shown.round {
                assert_eq!(books.history.rounds[open.number as usize - 1].round, open.round);
            }
        }
        if finished {
            return assert!(cut > 60, "the visit took only {cut} operations");
        }
    }
}

#[test]
fn a_cut_at_any_point_of_any_feature_resumes_it_unchanged() {
    for force in ["locked-wilds", "free-games", "vault", "wheel", "jackpot"] {
        let start = format!("bill 1000; press bet-up; force {force}; press spin");
        let mut whole = TestCabinet::new("games = ['midnight-gold']");
        whole.script(&start).script("settle");

        let mut it = TestCabinet::new("games = ['midnight-gold']");
        it.script(&start);
        let seen = |it: &TestCabinet| {
            let featured = it.machine().featured()?;
            Some((
                featured.chosen.to_vec(),
                featured.locks().to_vec(),
                featured.games_remaining(),
                it.machine().shown_win(),
            ))
        };
        let mut cuts = 0;
        while let Some(before) = it.books().round.clone() {
            let picture = seen(&it);
            it.restart();
            cuts += 1;
            let Some(after) = it.books().round.clone() else { break };
            assert_eq!(after, before, "{force}");
            if before.landed > 0 || (!before.chosen[0].is_empty() && before.features_ended == 0) {
                assert_eq!(seen(&it), picture, "{force}");
            }
            while it.books().round.as_ref() == Some(&before) {
                it.pass_time(TICK).unwrap();
            }
        }
        it.script("settle");
        assert_eq!(it.credit(), whole.credit(), "{force}, after {cuts} cuts");
        assert_eq!(it.books().history.rounds[0].chosen, whole.books().history.rounds[0].chosen);
    }
}

#[test]
fn a_disk_that_fails_stops_play_and_the_round_goes_on_once_it_is_mended() {
    let mut sound = TestCabinet::new("");
    sound.script("bill 1000; play 1");
    for fault in [StorageFault::Full, StorageFault::ReadOnly, StorageFault::SyncFails, StorageFault::Vanished]
    {
        for (disk, before, after) in [(0, "", "press spin"), (1, "", "press spin"), (1, "press spin", "")] {
            let mut it = TestCabinet::new("");
            it.script("bill 1000").script(before);
            it.disks[disk].set_fault(Some(fault));
            it.script(after).script("wait 9000; bill 100; press spin");
            assert_eq!(it.tilts(), ["storage"], "{fault:?}");
            it.disks[disk].set_fault(None);
            it.script("wait 2000; settle");
            assert_eq!((it.credit(), it.books().meters.games_played), (sound.credit(), 1), "{fault:?}");
            assert_eq!(it.restart().credit(), sound.credit(), "{fault:?}");
        }
    }
}

#[test]
fn one_damaged_copy_is_repaired_and_two_lock_the_cabinet_untouched() {
    let damage = |it: &TestCabinet, disk: usize| {
        let mut bytes = it.disks[disk].contents(FILE).unwrap();
        bytes[700] ^= 1;
        it.disks[disk].set_contents(FILE, Some(bytes));
    };
    let mut it = TestCabinet::new("");
    it.script("bill 1000");
    damage(&it, 0);
    assert_eq!(it.restart().credit(), 1000);
    assert!(it.logged("rebuilt and verified"));

    (0..2).for_each(|disk| damage(&it, disk));
    let before = it.disks.clone().map(|disk| disk.contents(FILE));
    it.restart().script("bill 500; press credit; press spin; switch reset-key on; wait 5000");
    assert_eq!((it.tilts(), it.bench.acceptor.stacked_value()), (vec!["books-damaged".into()], 1000));
    assert!(it.disks.clone().map(|disk| disk.contents(FILE)) == before);
}

#[test]
fn pulses_owed_to_a_hard_meter_survive_a_restart() {
    let mut it = TestCabinet::new("");
    it.bench.meters.set_stalled(true);
    it.script("bill 2000").restart();
    it.bench.meters.set_stalled(false);
    it.script("wait 10000").restart().script("wait 10000");
    assert_eq!(it.bench.meters.reading(HardMeter::Credit), 20);
}

#[test]
fn a_player_who_pauses_costs_no_third_commit_and_a_rest_still_records_the_pulses() {
    let mut it = TestCabinet::new("games = ['777']");
    let before = it.script("bill 2000; wait 10000").books().commits;
    assert_eq!(it.script(&"play 1; wait 5000;".repeat(10)).books().commits, before + 20);
    it.script("wait 20000").restart().script("wait 10000");
    assert_eq!(it.bench.meters.reading(HardMeter::Played), 10);
}

#[test]
fn the_books_outlive_compaction() {
    let mut it = TestCabinet::new("games = ['777']");
    it.script("bill 500; press cash-out; settle; bill 250000; play 600");
    let number = it.last_ticket();
    let before = it.books().clone();
    assert_eq!((it.stored(), before.history.rounds.len()), (before.clone(), 100));
    it.restart().script(&format!("ticket {number}"));
    assert_eq!(it.credit(), before.credit.0 + 500);
}

#[test]
fn books_that_do_not_balance_lock_the_cabinet_but_not_its_menus() {
    let mut it = TestCabinet::new("");
    let mut books = it.script("bill 1000").stored();
    books.credit = Money(1001);
    let (mut journal, _) = Journal::open(it.disks.clone().map(|disk| Box::new(disk) as _)).unwrap();
    journal.snapshot(&serde_json::to_vec(&books).unwrap()).unwrap();
    it.restart().script("press cash-out; switch reset-key on; settle");
    assert_eq!((it.tilts(), it.bench.printer.tickets().len()), (vec!["out-of-balance".into()], 0));
    it.script("switch service-key on; choose system; choose ram clear; type 0000; choose ok");
    assert_eq!(it.requests, [Request::RamClear]);
}

#[test]
fn reels_move_at_the_press_and_land_only_after_a_stalled_sync() {
    let mut it = TestCabinet::new("");
    it.script("bill 1000");
    it.virtual_time = false;
    it.restart();
    while it.cabinet.writing() {
        it.pass_time(Duration::ZERO).unwrap();
    }
    it.disks[1].set_stalled(true);
    it.cabinet.handle(Event::Control(Control::Button(Button::Spin)));
    for _ in 0..400 {
        it.pass_time(TICK).unwrap();
        assert!(it.machine().table().reels.as_ref().is_some_and(|reels| reels.target.is_none()));
    }
    assert_eq!(it.credit(), 1000);
    it.disks[1].set_stalled(false);
    while it.cabinet.writing() {
        it.pass_time(Duration::ZERO).unwrap();
    }
    let first = it.machine().table().reels.clone().unwrap().target.unwrap().landings[0].at;
    assert!(it.credit() == 980 && first >= it.machine().now() + Duration::from_millis(500));
}

#[test]
fn huge_rounds_never_outgrow_a_snapshot() {
    let folder = tempfile::tempdir().unwrap();
    let game = |games: u32| {
        let lines: Vec<_> = (0..256).map(|line| [line / 64, line / 16 % 4, line / 4 % 4, line % 4]).collect();
        let reel = format!("[{}'S'],", "'A', ".repeat(60));
        let rest = format!(
            "[pays]\nA = {{ 3 = 1 }}\n[scatter]\nsymbol = 'S'\n[free_games]\ntrigger = {{ 4 = {games} }}"
        );
        let path = folder.path().join("big.toml");
        std::fs::write(
            &path,
            format!("name = 'Big'\nrows = 4\nreels = [{}]\nlines = {lines:?}\n{rest}", reel.repeat(4)),
        )
        .unwrap();
        format!("games = [{path:?}]")
    };
    let refused = crate::common::config(&game(250)).load_games(&[]).map(|_| ()).unwrap_err();
    assert!(refused.cause.contains("too long to record"), "{refused}");
    let mut it = TestCabinet::new(&game(60));
    it.script("bill 10000").script(&"force free-games; play 1;".repeat(6));
    assert_eq!((it.restart().books().meters.games_played, it.tilts()), (6, Vec::new()));
    assert!((1..6).contains(&it.books().history.rounds.len()));
}
