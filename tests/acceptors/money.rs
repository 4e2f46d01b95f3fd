//! What each device takes, and what it hands back.

use reelhouse_hal::acceptor::Protocol::*;
use reelhouse_hal::fault::FaultKind;
use reelhouse_hal::simulator::acceptor::{Item, Model};

use crate::rig::{COIN, Kind, NOTE, Rig, TICKET_VALUE, seconds, ticket, ticket_number, worth};

#[test]
fn every_note_is_credited_at_its_value() {
    for kind in Kind::validators() {
        let mut rig = Rig::new(&kind);
        let mut total = 0;
        for value in [100, 200, 500, 500, 1000, 2000, 5000, 10_000] {
            rig.feed([Item::Note(value)]);
            total += value;
            rig.assert_credit(total);
        }
    }
}

#[test]
fn money_that_waits_at_the_slot_while_the_cabinet_starts_is_taken() {
    for kind in Kind::all() {
        let mut rig = Rig::mismatched(&kind, &kind);
        rig.feed([kind.cash()]);
        rig.assert_credit(worth(&[kind.cash()]));
    }
}

#[test]
fn a_ticket_is_redeemed_once_and_an_unknown_one_never() {
    for kind in Kind::validators() {
        let mut rig = Rig::new(&kind);
        let forged = Item::Ticket("005671408547977327".into());
        rig.feed([forged.clone(), ticket(), ticket(), NOTE]);
        rig.assert_credit(TICKET_VALUE + 500);
        assert_eq!(rig.link.device.tally().returned, [forged, ticket()], "{rig}");
    }
}

#[test]
fn the_trace_keeps_a_ticket_in_view_but_not_its_number() {
    let hex: String = ticket_number().bytes().take(4).map(|digit| format!(" {digit:02X}")).collect();
    for kind in Kind::validators() {
        let mut rig = Rig::new(&kind);
        rig.feed([ticket()]);
        rig.wait(seconds(300));
        let trace = rig.link.trace().lines.join("\n");
        assert!(trace.contains(&" **".repeat(18)) && !trace.contains(&hex), "{rig}");
    }
}

#[test]
fn with_tickets_off_none_is_stacked() {
    for kind in Kind::validators() {
        let mut rig = Rig::new(&kind.with(|settings| settings.tickets = false));
        rig.insert([NOTE, ticket()]);
        rig.wait(seconds(10));
        rig.assert_credit(500);
    }
}

#[test]
fn notes_in_another_currency_go_back() {
    // Apex, and ID-003 without its table, name no currency.
    for kind in
        Kind::validators().filter(|kind| kind.settings.protocol != Apex && !kind.is(Id003, Model::Basic))
    {
        let mut rig =
            Rig::mismatched(&kind, &kind.clone().with(|settings| settings.currency = "EUR".into())).ready();
        rig.feed([NOTE]);
        rig.assert_credit(0);
        assert_eq!(rig.link.device.tally().returned, [NOTE]);
    }
}

#[test]
fn coins_in_another_currency_are_never_let_in() {
    let kind = Kind::coins(Model::Full);
    let mut rig = Rig::mismatched(&kind, &kind.clone().with(|settings| settings.currency = "GBP".into()));
    rig.insert([COIN]);
    rig.wait(seconds(10));
    rig.assert_credit(0);
    assert!(
        rig.fault().is_some_and(|fault| fault.kind == FaultKind::Failure && fault.detail.contains("USD")),
        "{rig}"
    );
}

#[test]
fn the_configured_table_values_what_a_device_only_numbers() {
    for kind in [Kind::new(Apex, Model::Full), Kind::new(Id003, Model::Basic), Kind::new(Cctalk, Model::Full)]
    {
        let mut rig = Rig::new(&kind.with(|settings| settings.values = vec![700, 1300]));
        rig.feed([Item::Note(1300), Item::Note(700)]);
        rig.assert_credit(2000);
    }
}

#[test]
fn a_note_that_the_table_leaves_out_goes_back() {
    let kind = Kind::new(Apex, Model::Full);
    let mut rig =
        Rig::mismatched(&kind.clone().with(|settings| settings.values = vec![100, 0, 500]), &kind).ready();
    rig.feed([Item::Note(200), Item::Note(2000), NOTE]);
    rig.assert_credit(500);
}

#[test]
fn a_counterfeit_is_rejected_by_the_device_alone() {
    for kind in Kind::all() {
        let mut rig = Rig::new(&kind);
        rig.feed([if kind.settings.coins { Item::Coin(3) } else { Item::Note(300) }, kind.cash()]);
        assert_eq!(rig.link.device.tally().stacked, [kind.cash()]);
        rig.assert_exact();
    }
}

#[test]
fn a_stream_of_coins_is_counted_across_the_counters_wrap_while_the_disk_is_slow() {
    let mut rig = Rig::new(&Kind::coins(Model::Full));
    rig.commit_takes = std::time::Duration::from_millis(500);
    rig.insert(vec![COIN; 300]);
    rig.until("every coin", |rig| rig.credit() == 300 * 25);
    rig.settle();
    rig.assert_credit(300 * 25);
}
