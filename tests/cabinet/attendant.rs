//! What staff do about money, and who is let in to do it.

use reelhouse::ledger::journal::FILE;
use reelhouse::ledger::{Inlet, Money, Role};
use reelhouse::machine::Event;
use reelhouse::machine::service::Request;
use reelhouse::runtime::devices::Devices;
use reelhouse_hal::acceptor::{AcceptorEvent, Document, Report, Step};
use reelhouse_hal::mock::{MockAcceptor, StorageFault};
use reelhouse_hal::panel::Lamp;

use crate::common::TestCabinet;

const OPEN: &str = "switch service-key on; choose attendant";
const SET_PIN: &str = "switch service-key on; choose settings; choose operator pin; type 2468; choose ok; type 2468; choose ok; \
                       choose attendant pin; type 1357; choose ok; type 1357; choose ok; switch service-key off";

fn role(it: &TestCabinet) -> Option<Role> {
    it.machine().service().map(|service| service.role)
}

#[test]
fn the_button_calls_the_attendant_even_in_a_tilt() {
    let mut it = TestCabinet::new("");
    assert!(it.script("switch main-door on; press attendant").bench.panel.lit(Lamp::TowerCall));
    assert!(!it.script("switch reset-key on").bench.panel.lit(Lamp::TowerCall));
}

#[test]
fn a_note_whose_fate_is_unknown_waits_for_staff_and_is_credited_once() {
    let mut it = TestCabinet::new("");
    it.bench.acceptor.insert(Document::Note { value: 2000, currency: None });
    while it.books().incoming().next().is_none() {
        it.script("wait 10");
    }
    it.script("fault acceptor-cheated on; settle; fault acceptor-cheated off; switch reset-key on");
    assert_eq!((it.restart().credit(), it.books().open_disputes().count()), (0, 1));
    assert!(it.bench.panel.lit(Lamp::TowerCall));
    it.script(OPEN).script("choose disputes; choose 2027; choose it was taken; choose confirm; choose 2027");
    assert_eq!(
        (it.credit(), it.books().meters.bill_in, it.books().open_disputes().count()),
        (2000, Money(2000), 0)
    );
    assert_eq!(it.machine().service().unwrap().page.title, "Disputes");
}

#[test]
fn service_credit_and_cleared_credit_are_metered_apart_from_cash() {
    let mut it = TestCabinet::new("");
    it.script(OPEN).script("choose give service; type 7.5; choose ok");
    assert_eq!((it.credit(), it.books().meters.service_credit), (750, Money(750)));
    assert_eq!(it.script("choose clear abandoned; choose cancel").credit(), 750);
    it.script("choose clear abandoned; choose confirm");
    assert_eq!(
        (it.credit(), it.books().meters.credit_cleared, it.books().meters.bought()),
        (0, Money(750), Ok(Money::ZERO))
    );
    assert!(it.logged("Credit of $7.50 was cleared, by the operator"));
}

#[test]
fn credit_is_paid_by_hand_past_a_dead_printer() {
    let mut it = TestCabinet::new("");
    it.script("bill 500; fault printer-offline on").script(OPEN);
    it.script("choose pay the credit; choose confirm; choose key off; choose confirm");
    assert_eq!(
        (it.credit(), it.books().meters.handpays(), it.books().pending()),
        (0, Ok(Money(500)), Money::ZERO)
    );
}

#[test]
fn a_typed_ticket_is_redeemed_or_paid_but_never_both() {
    for (first, credit, paid) in [
        ("choose redeem; type N; choose ok", 500, 0),
        ("choose pay a ticket; type N; choose ok; choose confirm", 0, 500),
    ] {
        let mut it = TestCabinet::new("");
        let number = it.script("bill 500; press cash-out; settle").last_ticket();
        it.script(OPEN).script(&first.replace('N', &number));
        for again in ["redeem", "pay a ticket"] {
            assert_eq!(
                it.script(&format!("choose {again}; type {number}; choose ok")).notice(),
                "This ticket has already been redeemed"
            );
        }
        assert_eq!((it.credit(), it.books().meters.vouchers_paid), (credit, Money(paid)));
    }
}

#[test]
fn an_outstanding_ticket_can_be_printed_again_or_voided() {
    let mut it = TestCabinet::new("");
    let number = it.script("bill 500; press cash-out; settle").last_ticket();
    it.script("switch service-key on; choose accounting; choose outstanding; choose 1; choose print it again; settle");
    assert_eq!(
        (it.bench.printer.tickets().len(), it.last_ticket(), it.books().meters.voucher_out),
        (2, number.clone(), Money(500))
    );
    it.script("choose void it; choose confirm; switch service-key off").script(&format!("ticket {number}"));
    assert_eq!((it.credit(), it.books().meters.vouchers_voided), (0, Money(500)));
}

#[test]
fn once_there_is_a_pin_the_key_gives_only_the_attendants_menus() {
    let mut it = TestCabinet::new("");
    it.script(SET_PIN).script("switch service-key on; choose settings");
    assert_eq!(
        (role(&it), it.machine().service().unwrap().page.title.as_str()),
        (Some(Role::Attendant), "Diagnostics")
    );
    it.script("choose system; choose ram clear");
    assert!(it.machine().dialog().is_none());
    it.script("choose back; choose sign in; type 2468; choose ok");
    assert_eq!(role(&it), Some(Role::Operator));
    assert!(!serde_json::to_string(&it.books().pins).unwrap().contains("2468"));
}

#[test]
fn a_long_press_and_a_pin_do_what_the_keys_do() {
    let mut it = TestCabinet::new("mode = 'cash'");
    assert_eq!(role(it.script("hold attendant 6000")), None, "there is no default PIN");
    it.script(SET_PIN).script("bill 200000; press cash-out; settle");
    assert!(it.script("hold attendant 4000").machine().dialog().is_none());
    it.script("hold attendant 5100; type 1357; choose ok; choose attendant; choose key off; choose confirm");
    assert_eq!((role(&it), it.books().meters.handpays()), (Some(Role::Attendant), Ok(Money(200_000))));
    assert_eq!(role(it.script("wait 601000")), None, "the menus close by themselves");
}

#[test]
fn wrong_pins_bring_a_wait_that_a_restart_does_not_shorten() {
    let mut it = TestCabinet::new("mode = 'amusement'");
    it.script(SET_PIN);
    for _ in 0..3 {
        assert_eq!(it.restart().script("hold help 5100; type 0000; choose ok").notice(), "Wrong PIN");
    }
    assert!(it.restart().script("hold help 5100").notice().starts_with("The PIN pad is locked"));
    assert_eq!(role(it.script("wait 30000; hold help 5100; type 1357; choose ok")), Some(Role::Attendant));
    assert_eq!(it.books().pin_failures, 3, "the attendant's PIN buys no more tries at the operator's");
}

#[test]
fn a_ram_clear_needs_zero_credit_and_its_code() {
    let mut it = TestCabinet::new("");
    it.script("bill 500; switch service-key on; choose system; choose ram clear");
    assert!(it.machine().dialog().is_none());
    it.script("choose back; choose attendant; choose clear; choose confirm; choose back; choose system");
    assert_eq!(it.script("choose ram clear; choose ok").requests, []);
    assert_eq!(it.script("choose ram clear; type 0000; choose ok").requests, [Request::RamClear]);
}

#[test]
fn an_attendant_cannot_name_an_amount_in_cash_mode() {
    let mut it = TestCabinet::new("mode = 'cash'");
    it.bench.acceptor.insert(Document::Coin { value: 100, currency: Some("EUR".into()) });
    let other = "choose attendant; choose disputes; choose 2027; choose credit another";
    it.script("settle").script(SET_PIN).script("switch service-key on").script(other);
    assert!(it.machine().dialog().is_none());
    it.script("choose back; choose back; choose back; choose sign in; type 2468; choose ok").script(other);
    assert_eq!(it.script("type 9000000; choose ok").notice(), "Credit is limited to $3,000.00");
    assert_eq!(it.script("choose credit another; type 1; choose ok; choose confirm").credit(), 100);
}

#[test]
fn the_reset_key_in_the_menus_clears_a_tilt_and_pays_nothing() {
    let mut it = TestCabinet::new("");
    it.script("bill 250000; press cash-out; settle; switch tilt on; switch tilt off");
    it.script("switch service-key on; switch reset-key on");
    assert_eq!((it.tilts(), it.books().pending()), (Vec::new(), Money(250_000)));
}

#[test]
fn a_pin_opens_the_menus_while_the_disk_is_out_but_nothing_can_be_cleared() {
    let mut it = TestCabinet::new("mode = 'cash'");
    it.script(SET_PIN).disks[0].set_fault(Some(StorageFault::ReadOnly));
    it.script(
        "press attendant; wait 31000; hold help 5100; type 2468; choose ok; choose system; choose ram clear",
    );
    assert_eq!((it.tilts(), role(&it)), (vec!["storage".into()], Some(Role::Operator)));
    assert!(it.machine().dialog().is_none());
}

#[test]
fn wrecking_the_books_makes_nobody_the_operator() {
    let mut it = TestCabinet::new("mode = 'cash'");
    it.script(SET_PIN).disks.iter().for_each(|disk| disk.set_contents(FILE, None));
    assert_eq!(it.restart().tilts(), ["no-books"]);
    assert_eq!(role(it.script("hold help 5100")), None);
    assert_eq!(role(it.script("switch service-key on")), Some(Role::Attendant));
    it.script("switch service-key off; switch logic-door on; switch service-key on");
    assert_eq!(role(&it), Some(Role::Operator));
}

#[test]
fn staff_get_no_receipt_and_no_slip_until_their_action_is_on_disk() {
    let mut it = TestCabinet::new("");
    it.script("bill 500; press cash-out; settle; switch service-key on; choose accounting");
    for (steps, receipt, papers) in [
        ("choose collect; choose confirm", "Collected $5.00", 2),
        ("choose outstanding; choose 1; choose print it again", "Printing", 3),
        ("choose mark it paid; choose confirm", "was paid in cash", 3),
    ] {
        let before = it.bench.printer.ticket_count();
        it.disks[1].set_fault(Some(StorageFault::Full));
        it.script(steps).script("wait 3000");
        assert!(it.notice().starts_with("Not recorded yet"), "{}", it.notice());
        assert_eq!(it.bench.printer.ticket_count(), before, "{steps}");
        it.disks[1].set_fault(None);
        assert!(it.script("wait 1500").notice().contains(receipt), "{}", it.notice());
        assert_eq!(it.script("wait 3000").bench.printer.ticket_count(), papers);
    }
}

#[test]
fn a_coin_that_falls_while_a_ram_clear_is_confirmed_is_not_wiped() {
    let mut it = TestCabinet::new("");
    it.script("switch service-key on; choose system; choose ram clear; type 0000");
    let step = Step::Counted(Document::Coin { value: 25, currency: None });
    let report = AcceptorEvent::Report(Report { step, bookmark: Default::default() });
    it.cabinet.handle(Event::Acceptor(Inlet::Notes, report));
    assert_eq!(it.script("choose ok").notice(), "Pay out or clear the credit first.");
    assert_eq!((it.credit(), &it.requests[..]), (25, &[][..]));
}

#[test]
fn disputed_coins_are_metered_as_coins() {
    let coins =
        |devices: &mut Devices| _ = devices.acceptors.insert(Inlet::Coins, Box::new(MockAcceptor::default()));
    let mut it = TestCabinet::wired("", 1, Box::new(coins));
    let report =
        Report { step: Step::Unknown { detail: "too many fell".into() }, bookmark: Default::default() };
    it.cabinet.handle(Event::Acceptor(Inlet::Coins, AcceptorEvent::Report(report)));
    it.script(OPEN)
        .script("choose disputes; choose 2027; choose credit another; type 0.75; choose ok; choose confirm");
    let meters = &it.books().meters;
    assert_eq!((meters.physical_coin_in, meters.bill_in, meters.bills.len()), (Money(75), Money::ZERO, 0));
}

#[test]
fn what_needs_no_record_is_reported_even_while_the_disk_is_broken() {
    let mut it = TestCabinet::new("");
    it.disks[0].set_fault(Some(StorageFault::ReadOnly));
    it.script("switch service-key on; choose tests; choose print a void; wait 5000");
    assert_eq!((it.notice().as_str(), it.bench.printer.ticket_count()), ("Printed", 1));
}

#[test]
fn the_operator_voids_every_expired_ticket_and_no_other() {
    let mut it = TestCabinet::new("[cabinet]\nticket_days = 1");
    it.script("bill 100; press cash-out; settle; bill 200; press cash-out; settle");
    it.clock.stamp.unix += 2 * 86_400;
    it.restart().script("bill 500; press cash-out; settle");
    it.script(OPEN).script("choose void the expired; choose confirm");
    assert_eq!((it.stored().meters.vouchers_voided, it.books().tickets.outstanding_count()), (Money(300), 1));
}
