//! Player protection.

use std::time::Duration;

use crate::common::TestCabinet;

fn dialog(it: &TestCabinet) -> Option<&str> {
    it.machine().dialog().map(|dialog| dialog.title.as_str())
}

#[test]
fn no_game_in_cash_mode_is_shorter_than_its_cycle_even_with_a_skill_stop() {
    let mut it = TestCabinet::new("mode = 'cash'\n[play]\nskill_stop = true");
    it.script("bill 5000");
    for _ in 0..20 {
        let start = it.script("press spin").machine().now();
        while it.state() == "spin" {
            it.script("press spin; wait 10");
        }
        assert!(it.machine().now() - start >= Duration::from_millis(2500));
        it.script("settle");
    }
}

#[test]
fn the_reality_check_must_be_answered_and_offers_a_way_out() {
    let mut it = TestCabinet::new("mode = 'cash'");
    it.script("bill 5000; wait 1800000; press spin");
    assert_eq!((dialog(&it), it.credit()), (Some("Reality check"), 5000));
    assert_eq!(
        it.machine().dialog().unwrap().text,
        "You have played for 30 minutes and neither won nor lost."
    );
    assert_eq!(it.script("choose continue; play 1").books().meters.games_played, 1);
    it.script("wait 1800000; press spin; choose cash out; settle");
    assert_eq!((it.credit(), it.bench.printer.tickets().len()), (0, 1));
}

#[test]
fn demo_mode_has_no_limits() {
    let mut it = TestCabinet::new("");
    assert_eq!(it.script("bill 5000; wait 7200000; play 3").books().meters.games_played, 3);
}

#[test]
fn the_loss_limit_is_never_passed_and_starts_afresh_at_cash_out() {
    let mut it = TestCabinet::new("games = ['777']\n[protection]\nloss_limit = 105");
    it.script("bill 5000; play 5000");
    assert_eq!((dialog(&it), it.credit()), (Some("Loss limit reached"), 4900));
    let played = it.script("choose close; press spin; choose cash out; settle").books().meters.games_played;
    assert_eq!(it.script("bill 500; play 1").books().meters.games_played, played + 1);
}

#[test]
fn the_time_limit_starts_afresh_after_idling_at_zero_credit() {
    let mut it = TestCabinet::new("games = ['777']\n[protection]\ntime_limit_minutes = 10");
    it.script("bill 10; play 5000").script("wait 5000; bill 100; wait 600000; press spin");
    assert_eq!(dialog(&it), Some("Time limit reached"));
    it.script("choose close; switch service-key on; choose attendant; choose clear; choose confirm; switch service-key off");
    assert_eq!(it.script("wait 46000; bill 100; press spin").state(), "spin");
}

#[test]
fn a_restart_lifts_no_limit_and_tapping_spin_answers_no_question() {
    let mut it = TestCabinet::new("games = ['777']\n[protection]\nloss_limit = 105");
    it.script("bill 5000; play 5000").restart().script("press spin");
    for _ in 0..10 {
        assert_eq!(dialog(it.script("wait 400; press spin")), Some("Loss limit reached"));
    }
    assert_eq!(dialog(it.script("wait 2000; press spin")), None);
    it.script("press cash-out; settle; bill 500").restart();
    assert_eq!(it.script("press spin").state(), "spin");
}
