//! Accounting, recall and the tests that must move no meter.

use reelhouse::ledger::Money;
use reelhouse::ledger::export::{Format, write};
use reelhouse::machine::menu::Figure;
use reelhouse_hal::meters::HardMeter;
use reelhouse_hal::panel::Lamp;
use strum::IntoEnumIterator;

use crate::common::{TestCabinet, config};

fn exported(it: &TestCabinet, format: Format) -> String {
    let mut out = Vec::new();
    write(format, &it.stored(), &[], &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn a_collection_prints_a_slip_and_resets_only_the_period() {
    let mut it = TestCabinet::new("");
    it.script("bill 2000; bill 2000; bill 500; play 3");
    let lifetime = it.books().meters.clone();
    it.script("switch service-key on; choose accounting; choose collect; choose confirm; settle");
    let slip = it.bench.printer.tickets().remove(0);
    assert_eq!((slip.amount.as_str(), slip.number.as_str()), ("$45.00", ""));
    assert_eq!(slip.details[1..4], ["1 x $5.00", "2 x $20.00", "coin in $0.60"]);
    assert_eq!((&it.books().meters, &it.books().period), (&lifetime, &Default::default()));
    assert_eq!(it.script("switch service-key off; bill 100").books().period.bill_in, Money(100));
}

#[test]
fn daily_totals_follow_the_local_date() {
    let mut it = TestCabinet::new("");
    it.script("bill 500; wait 43200000; bill 100");
    let days: Vec<_> =
        it.books().history.days.iter().map(|(date, day)| (date.to_string(), day.bill_in.0)).collect();
    assert_eq!(days, [("2027-03-01".into(), 500), ("2027-03-02".into(), 100)]);
}

#[test]
fn every_export_agrees_masks_tickets_and_keeps_text_as_text() {
    let mut it = TestCabinet::new("[cabinet]\nid = '=HYPERLINK(\"a\",1)'");
    let number = it.script("bill 2000; play 2; press cash-out; settle").last_ticket();
    for format in Format::iter() {
        let text = exported(&it, format);
        assert!(
            !text.contains(&number[..14]) && text.contains(&format!("****{}", &number[14..])),
            "{format}"
        );
    }
    let json: serde_json::Value = serde_json::from_str(&exported(&it, Format::Json)).unwrap();
    assert_eq!(
        (&json["meters"]["coin_in"], &json["balanced"], &json["credit"]),
        (&40.into(), &true.into(), &0.into())
    );
    assert_eq!(json["tickets"][0]["amount"], json["meters"]["voucher_out"]);
    let csv = exported(&it, Format::Csv);
    assert!(
        csv.contains("meters,1,coin_in,40\n")
            && csv.contains("summary,1,cabinet,\"'=HYPERLINK(\"\"a\"\",1)\"\n"),
        "{csv}"
    );
}

#[test]
fn a_game_is_recalled_with_every_free_game_after_it_has_been_taken_away() {
    let mut it = TestCabinet::new("");
    it.script("bill 1000; force locked-wilds; play 1");
    let round = it.books().history.rounds[0].round.clone();
    let reelhouse::game::Feature::FreeGames(free) = &round.features[0] else { panic!("{round:?}") };
    it.config = config("games = ['777']");
    it.restart().script("switch main-door on; switch service-key on; choose game recall; choose 1");
    let boards = [&round.spin, &round.spin].into_iter().chain(free.games.iter().map(|game| &game.spin));
    for expected in boards {
        let Figure::Board { spin, rules, .. } = &it.machine().service().unwrap().page.figure else {
            panic!("no picture")
        };
        assert_eq!((spin, rules.name()), (expected, "Midnight Gold"));
        it.script("press right");
    }
}

#[test]
fn no_test_moves_a_money_meter() {
    let mut it = TestCabinet::new("");
    it.script("switch service-key on; bill 100; choose tests; choose acceptor; bill 2000");
    assert_eq!(
        it.machine().service().unwrap().page.rows[1].cells,
        ["Acceptor test: read a note of $20.00, and returned it"]
    );
    it.script("choose back; choose print a void; settle; choose lamps; choose help lamp");
    assert_eq!(Lamp::iter().filter(|lamp| it.bench.panel.lit(*lamp)).collect::<Vec<_>>(), [Lamp::Help]);
    it.script("choose played meter; wait 1000; switch service-key off")
        .script(&format!("ticket {}", "0".repeat(18)));
    assert_eq!((&it.books().meters, it.bench.acceptor.stacked_value()), (&Default::default(), 0));
    assert_eq!(
        (it.bench.printer.tickets()[0].notice.as_str(), it.bench.meters.reading(HardMeter::Played)),
        ("VOID - NO CASH VALUE", 1)
    );
    it.script("bill 100; play 3; wait 1000");
    assert_eq!(it.bench.meters.reading(HardMeter::Played), 3, "the test pulse is made good");
}

#[test]
fn the_pay_check_reads_any_board() {
    let mut it = TestCabinet::new("");
    it.script("switch service-key on; choose tests; choose pay check; choose 777");
    for reel in 1..=3 {
        let label = format!("Reel {reel}, row 2");
        while it
            .machine()
            .service()
            .unwrap()
            .page
            .rows
            .iter()
            .all(|row| row.cells != [label.as_str(), "crown"])
        {
            it.script(&format!("choose {label}"));
        }
    }
    assert!(it.machine().service().unwrap().page.intro.starts_with("This board pays $15.00"));
}
