//! Money in and out: notes, tickets, limits and handpays.

use reelhouse::ledger::journal::{FILE, MAX_FRAME};
use reelhouse::ledger::{Commit, Inlet, Ledger, MOST_OPEN_TICKETS, Money, Record};
use reelhouse::machine::Event;
use reelhouse_hal::acceptor::{AcceptorEvent, Bookmark, Document, Report, Step};
use reelhouse_hal::panel::Lamp;

use crate::common::{TestCabinet, copies};

fn without_printer(config: &str) -> TestCabinet {
    TestCabinet::wired(config, 1, Box::new(|devices| devices.printer = None))
}

#[test]
fn a_ticket_carries_its_fields_and_redeems_once() {
    let mut it = TestCabinet::new("[cabinet]\nid = 'A7'\nsite = 'Pier'");
    it.script("bill 1000; bill 250; press cash-out; settle");
    let ticket = it.bench.printer.tickets().remove(0);
    assert_eq!(
        (ticket.amount.as_str(), ticket.amount_in_words.as_str()),
        ("$12.50", "TWELVE AND 50/100 USD")
    );
    assert_eq!((ticket.cabinet.as_str(), ticket.site.as_str(), ticket.sequence), ("A7", "Pier", 1));
    assert_eq!((ticket.date.as_str(), ticket.expiry.as_str()), ("2027-03-01", "2027-03-31 12:00"));
    assert_eq!((ticket.notice.as_str(), ticket.number.len(), it.credit()), ("DEMO - NO CASH VALUE", 18, 0));

    let feed = format!("ticket {}", ticket.number);
    assert_eq!(it.restart().script(&feed).credit(), 1250);
    assert_eq!(it.script(&feed).credit(), 1250);
    assert_eq!(it.notice(), "This ticket has already been redeemed");
    assert_eq!(it.script("ticket 123456789012345678").notice(), "This ticket was not issued by this machine");
    assert_eq!((it.books().meters.voucher_in, it.books().meters.voucher_out), (Money(1250), Money(1250)));
    assert!(!it.logged(&ticket.number[..14]));
}

#[test]
fn a_ticket_expires_only_by_a_clock_that_is_trusted() {
    let mut it = TestCabinet::new("[cabinet]\nticket_days = 1");
    let feed = format!("ticket {}", it.script("bill 500; press cash-out; settle").last_ticket());
    it.clock.stamp.unix += 2 * 86_400;
    assert_eq!(it.restart().script(&feed).notice(), "This ticket has expired");

    it.clock.stamp.unix += 3650 * 86_400;
    assert_eq!(it.restart().machine().trusted_time(), None);
    assert_eq!(it.restart().script(&feed).credit(), 500);
    it.script("switch service-key on; choose system; choose the clock is right");
    assert!(it.restart().machine().trusted_time().is_some());
}

#[test]
fn money_that_would_pass_the_credit_limit_goes_back() {
    let mut it = TestCabinet::new("");
    assert_eq!(it.script("bill 295000; bill 10000").credit(), 295_000);
    assert_eq!(it.notice(), "Credit is limited to $3,000.00");
    assert_eq!(it.script("bill 5000; bill 100").credit(), 300_000);
    assert_eq!((it.bench.acceptor.stacked_value(), it.bench.acceptor.returned()), (300_000, 2));
}

#[test]
fn another_currency_goes_back_or_becomes_a_dispute() {
    let mut it = TestCabinet::new("");
    it.bench.acceptor.insert(Document::Note { value: 500, currency: Some("EUR".into()) });
    assert_eq!(it.script("settle").notice(), "This machine takes USD only");
    it.bench.acceptor.insert(Document::Coin { value: 100, currency: Some("EUR".into()) });
    it.script("settle");
    assert_eq!((it.credit(), it.books().open_disputes().count()), (0, 1));
}

#[test]
fn stacked_out_of_the_blue_earns_nothing() {
    let mut it = TestCabinet::new("");
    let report = Report { step: Step::Stacked, bookmark: Bookmark::default() };
    it.cabinet.handle(Event::Acceptor(Inlet::Notes, AcceptorEvent::Report(report)));
    assert_eq!(
        (it.credit(), it.tilts(), it.books().open_disputes().count()),
        (0, vec!["money-sequence".into()], 1)
    );
}

#[test]
fn a_large_cash_out_is_a_handpay_that_survives_a_restart_and_is_metered_once() {
    let mut it = TestCabinet::new("");
    it.script("bill 200000; press cash-out; settle; press spin; bill 100");
    assert_eq!((it.state().as_str(), it.credit(), it.books().pending()), ("handpay", 0, Money(200_000)));
    assert!(it.bench.panel.lit(Lamp::TowerCall) && it.bench.printer.tickets().is_empty());
    it.bench.panel.set_switch(reelhouse_hal::panel::Switch::ResetKey, true);
    assert_eq!(it.restart().state(), "handpay", "a key left turned keys nothing off");
    it.script("switch reset-key off; switch reset-key on; switch reset-key off; switch reset-key on");
    assert_eq!(
        (it.state().as_str(), it.stored().meters.attendant_paid_cancelled_credits),
        ("idle", Money(200_000))
    );
}

#[test]
fn a_win_is_paid_by_hand_from_the_limit_or_when_the_meter_cannot_hold_it() {
    for limits in ["handpay_win = 40000", "credit_meter = 40000\ncredit_in = 5000"] {
        let mut it = TestCabinet::new(&format!("[limits]\n{limits}"));
        it.script("bill 1000; force jackpot; play 1");
        let won = it.books().history.rounds[0].paid;
        assert_eq!((it.state().as_str(), it.credit(), it.books().pending()), ("handpay", 980, won));
        it.script("switch reset-key on");
        let meters = &it.books().meters;
        assert_eq!((meters.handpays(), meters.coin_out, it.credit()), (Ok(won), Money::ZERO, 980));
        assert_eq!(meters.attendant_paid_progressives, Money(50_000));
    }
}

#[test]
fn without_a_printer_cash_is_paid_by_hand_and_a_score_is_cleared() {
    assert_eq!(
        without_printer("mode = 'cash'").script("bill 500; press cash-out; settle").state(),
        "handpay"
    );
    let mut it = without_printer("mode = 'amusement'");
    it.script("press credit; press cash-out; settle");
    assert_eq!(
        (it.state().as_str(), it.credit(), it.books().meters.credit_cleared),
        ("idle", 0, Money(1000))
    );
}

#[test]
fn cash_mode_gives_no_free_credit_and_forces_nothing() {
    let mut it = TestCabinet::new("mode = 'cash'");
    assert_eq!(it.script("press credit; force jackpot").credit(), 0);
    assert_eq!(it.machine().forced(), None);
    it.script("bill 500; press cash-out; settle");
    assert_eq!(it.bench.printer.tickets()[0].notice, "");
}

#[test]
fn running_out_of_paper_gives_one_ticket_once_it_is_loaded() {
    let mut it = TestCabinet::new("");
    it.script("bill 500; press cash-out; wait 300; fault paper-out on; wait 60000");
    assert_eq!((it.tilts(), it.books().pending()), (vec!["paper-out".into()], Money(500)));
    it.script("switch reset-key on; fault paper-out off; settle");
    assert_eq!(
        (it.bench.printer.tickets().len(), it.books().meters.voucher_out, it.state().as_str()),
        (1, Money(500), "idle")
    );
}

#[test]
fn a_jammed_ticket_is_printed_again_with_the_same_number() {
    let mut it = TestCabinet::new("");
    it.script("bill 500; press cash-out; wait 300");
    let number = it.bench.printer.printing().unwrap().0.number;
    it.script("fault printer-jam on; fault printer-jam off; settle");
    assert_eq!(it.restart().tilts(), ["ticket-interrupted"]);
    it.script("switch reset-key on; settle");
    let ticket = it.bench.printer.tickets().remove(0);
    assert!(ticket.number == number && ticket.notice.starts_with("DUPLICATE"));
    assert_eq!((it.books().meters.voucher_out, it.credit()), (Money(500), 0));
}

#[test]
fn with_the_printer_still_jammed_the_ticket_is_voided_for_a_handpay() {
    let mut it = TestCabinet::new("");
    it.script("bill 500; press cash-out; wait 300");
    let feed = format!("ticket {}", it.bench.printer.printing().unwrap().0.number);
    assert_eq!(
        it.script("fault printer-jam on; switch reset-key on; switch reset-key off").state(),
        "handpay"
    );
    it.script("switch reset-key on; fault printer-jam off").script(&feed);
    assert_eq!((it.notice().as_str(), it.credit()), ("This ticket is void", 0));
    assert_eq!((it.books().meters.handpays(), it.books().meters.voucher_out), (Ok(Money(500)), Money::ZERO));
}

#[test]
fn a_printer_that_goes_silent_calls_the_attendant_and_may_still_finish() {
    let mut it = TestCabinet::new("");
    it.script("bill 500; fault printer-stall on; press cash-out; wait 340000");
    assert_eq!(it.tilts(), ["ticket-interrupted"]);
    it.script("fault printer-stall off; wait 5000");
    assert_eq!(
        (it.tilts(), it.bench.printer.tickets().len(), it.books().pending()),
        (Vec::new(), 1, Money::ZERO)
    );
}

#[test]
fn with_too_many_open_tickets_the_attendant_pays_and_the_books_still_fit() {
    let mut it = TestCabinet::new("");
    let ticket = |number: usize| {
        let issued = Record::TicketIssued { number: format!("{number:018}"), expires: Some(i64::MAX) };
        [Record::ServiceCredit { amount: Money(199_999) }, issued, Record::TicketPrinted]
    };
    let records = (1..MOST_OPEN_TICKETS).flat_map(ticket).collect();
    let mut books = it.stored();
    books.apply(&Commit { number: books.commits + 1, at: books.at, records }).unwrap();
    it.disks.iter().for_each(|disk| disk.set_contents(FILE, None));
    Ledger::create(copies(&it.disks), books).unwrap();
    assert!(it.disks[0].contents(FILE).unwrap().len() < MAX_FRAME / 2);

    let last = it.restart().script("bill 500; press cash-out; settle").last_ticket();
    assert_eq!(it.script("bill 100; press cash-out; settle").state(), "handpay");
    it.script(&format!("switch reset-key on; settle; ticket {last}; press cash-out; settle"));
    assert_eq!((it.bench.printer.ticket_count(), it.books().meters.handpays()), (2, Ok(Money(100))));
}
