//! Changing settings, by the menus and by the file.

use reelhouse::ledger::Money;

use crate::common::{TestCabinet, config};

const OPEN: &str = "switch service-key on; choose settings";

fn cells(it: &TestCabinet, label: &str) -> Vec<String> {
    it.machine().service().unwrap().page.rows.iter().find(|row| row.cells[0] == label).unwrap().cells.clone()
}

#[test]
fn a_menu_setting_overrides_the_file_says_so_and_can_be_handed_back() {
    let mut it = TestCabinet::new("[sound]\nmaster = 55");
    it.script(OPEN).script("choose sound");
    assert_eq!(cells(&it, "Master volume")[1..], ["55", "file"]);
    assert_eq!(cells(&it, "Music volume")[1..], ["70", "default"]);
    it.script("choose master; choose change; type 101; choose ok");
    assert_eq!(it.notice(), "expected a whole number from 0 to 100, found 101");
    it.script("choose change; type 30; choose ok").restart().script("choose settings; choose sound");
    assert_eq!(cells(&it, "Master volume")[1..], ["30", "menu"]);
    assert!(it.logged("Master volume: was 55, now 30"));
    it.script("choose master; choose go back; choose back");
    assert_eq!(cells(&it, "Master volume")[1..], ["55", "file"]);
}

#[test]
fn a_payout_change_shows_its_exact_result_before_it_applies() {
    let mut it = TestCabinet::new("");
    it.script(OPEN).script("choose games; choose 777: payout; choose change; type 95; choose ok");
    let rtp = |it: &TestCabinet| it.machine().games()[1].returns[0];
    let question = it.machine().dialog().unwrap().text.clone();
    assert_eq!(rtp(&it), 900_250);
    it.script("choose confirm");
    assert!(rtp(&it).abs_diff(950_000) <= 100);
    let line = format!("777: payout ratio: was 90.025%, now {}", reelhouse::ledger::percent(rtp(&it)));
    assert!(question.contains(&line) && it.logged(&line), "{question}");
    let tuned = it.books().terms.clone();
    assert_eq!(it.restart().books().terms, tuned);
}

#[test]
fn games_bets_and_progressives_can_be_set() {
    let mut it = TestCabinet::new("");
    it.script(OPEN)
        .script("choose games; choose clover: offered; choose change; choose confirm; choose back");
    it.script("choose 777: bets; choose change; type 5,25; choose ok; choose confirm; choose back");
    it.script("choose midnight gold: minor seed; choose change; type 8000; choose ok; choose confirm");
    let games = it.machine().games();
    assert_eq!(
        (games.len(), games[1].bets.clone(), games[0].rules.progressives()[1].seed),
        (2, vec![5, 25], 8000)
    );
}

#[test]
fn cash_mode_refuses_a_mean_game_from_the_menus_too() {
    let mut it = TestCabinet::new("mode = 'cash'");
    it.script(OPEN).script("choose games; choose 777: payout; choose change; type 70; choose ok");
    assert!(it.notice().contains("needs 75% to 100%") && it.books().overrides.is_empty(), "{}", it.notice());
}

#[test]
fn money_settings_wait_for_zero_credit() {
    let mut it = TestCabinet::new("mode = 'amusement'");
    it.script("bill 500; press spin").script(OPEN).script("choose money; choose denomination");
    assert_eq!(it.machine().service().unwrap().page.title, "Money");
    it.script("switch service-key off");

    it.config = config("mode = 'amusement'\ngames = ['777']\n[cabinet]\ndenomination = 5\nsite = 'Pier'");
    it.restart().script("settle; play 1");
    assert_eq!((it.books().meters.coin_in, it.books().preferences.site.as_str()), (Money(40), "Pier"));
    it.script("press cash-out; settle; bill 500; play 1");
    assert_eq!((it.books().meters.coin_in, it.machine().game().id.as_str()), (Money(90), "777"));
    assert!(it.logged("Denomination: was $0.01, now $0.05") && it.logged("The hash of the config changed"));
}

#[test]
fn a_menu_setting_for_a_game_that_has_gone_is_dropped() {
    let mut it = TestCabinet::new("");
    it.script(OPEN).script(
        "choose games; choose clover: offered; choose change; choose confirm; choose back; choose back",
    );
    it.script("choose sound; choose master; choose change; type 30; choose ok");
    it.config = config("games = ['777']");
    assert_eq!(it.restart().books().overrides.keys().collect::<Vec<_>>(), ["sound.master"]);
    assert_eq!(it.books().preferences.sound.master, 30);
}

#[test]
fn the_currency_format_reaches_tickets() {
    let mut it = TestCabinet::new("[cabinet]\ncurrency = 'eur'\ncurrency_suffix = ' €'\ndecimal_mark = ','");
    it.script("bill 123456; press cash-out; settle");
    assert_eq!(it.bench.printer.tickets()[0].amount, "1.234,56 €");
}

#[test]
fn free_play_needs_no_credit_and_still_balances() {
    let mut it = TestCabinet::new("mode = 'amusement'\n[play]\nfree_play = true");
    it.script("play 20");
    assert_eq!((it.books().meters.games_played, it.books().meters.bill_in), (20, Money::ZERO));
    assert!(it.stored().balanced() && it.books().meters.free_credit >= Money(20));
}

#[test]
fn the_screen_sleeps_in_its_hours_and_only_while_nobody_plays() {
    let mut it = TestCabinet::new("[display]\nsleep_from = '12:30'\nsleep_until = '01:00'");
    assert!(!it.machine().asleep());
    assert!(it.script("wait 1900000").machine().asleep());
    assert!(!it.script("press help").machine().asleep());
}

#[test]
fn staff_can_set_the_clock() {
    let mut it = TestCabinet::new("");
    it.script("switch service-key on; choose system; choose clock; type 202713011200; choose ok");
    assert_eq!(it.notice(), "That is not a date and time");
    it.script("choose clock; type 202806151830; choose ok").restart();
    assert_eq!(it.machine().stamp().to_string(), "2028-06-15 18:30:00");
    assert!(it.machine().trusted_time().is_some());
}
