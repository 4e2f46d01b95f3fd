//! A question or a setting that the line loses at start-up is not one that the device lacks.

use reelhouse_hal::acceptor::Protocol::*;
use reelhouse_hal::serial::Direction;
use reelhouse_hal::simulator::acceptor::{Item, Model, Place, Trouble};

use crate::rig::{COIN, Kind, NOTE, Rig, seconds, ticket, worth};

/// Loses the first `times` requests that `chosen` picks.
fn lose(rig: &mut Rig, mut times: u32, chosen: impl Fn(&[u8]) -> bool + 'static) {
    rig.tamper(move |_, direction, burst| {
        let lost = direction == Direction::ToDevice && times > 0 && chosen(&burst);
        times -= u32::from(lost);
        if lost { Vec::new() } else { vec![burst] }
    });
}

/// ccTalk's request for the name of a coin or bill type.
fn name_of(kind: u8) -> impl Fn(&[u8]) -> bool {
    move |request| matches!(request, [_, 1, _, 157 | 184, asked, _] if *asked == kind)
}

fn cctalk_kinds() -> impl Iterator<Item = (Kind, u8)> {
    let kinds = Kind::all().filter(|kind| kind.settings.protocol == Cctalk);
    kinds.map(|kind| (kind.clone(), if kind.settings.coins { 6 } else { 3 }))
}

#[test]
fn a_cctalk_name_is_asked_for_until_it_comes() {
    for ((kind, number), times) in
        cctalk_kinds().flat_map(|kind| [2, 3, 7].map(|times| (kind.clone(), times)))
    {
        let mut rig = Rig::mismatched(&kind, &kind);
        lose(&mut rig, times, name_of(number));
        rig.feed([kind.cash()]);
        rig.assert_credit(worth(&[kind.cash()]));
    }
}

#[test]
fn money_that_came_before_a_cut_waits_for_its_cctalk_name() {
    for (kind, number) in cctalk_kinds() {
        let mut rig = Rig::new(&kind);
        rig.insert([kind.cash()]);
        rig.until_at(Place::Storing);
        lose(&mut rig, 10, name_of(number));
        rig.cut_host(seconds(1), false);
        rig.wait(seconds(15));
        rig.assert_credit(worth(&[kind.cash()]));
    }
}

#[test]
fn a_cctalk_device_that_is_silent_on_its_last_types_works_and_is_seldom_asked_again() {
    for (kind, _) in cctalk_kinds() {
        let mut rig = Rig::mismatched(&kind, &kind);
        lose(&mut rig, u32::MAX, |request| (13..=16).any(|kind| name_of(kind)(request)));
        rig.feed([kind.cash()]);
        rig.wait(seconds(300));
        let timeouts = rig.link.trace().timeouts;
        rig.wait(seconds(100));
        rig.feed([kind.cash()]);
        rig.assert_credit(2 * worth(&[kind.cash()]));
        assert!(rig.link.trace().timeouts <= timeouts + 5, "{rig}");
    }
}

#[test]
fn a_cctalk_validator_is_not_opened_until_it_has_taken_escrow_mode() {
    let kind = Kind::new(Cctalk, Model::Full);
    let mut rig = Rig::mismatched(&kind, &kind);
    lose(&mut rig, 8, |request| request[3] == 153);
    let forged = Item::Ticket("005671408547977327".into());
    rig.feed([forged.clone()]);
    assert_eq!(rig.link.device.tally().returned, [forged], "{rig}");
}

#[test]
fn a_cctalk_accept_counter_that_was_missed_is_read_later() {
    let kind = Kind::coins(Model::Full);
    let mut rig = Rig::mismatched(&kind, &kind);
    lose(&mut rig, 7, |request| request[3] == 225);
    rig.wait(seconds(20));
    rig.feed([COIN]);
    // Only the counter can show that this restart has cost nothing.
    rig.link.device.power_cycle();
    rig.wait(seconds(5));
    rig.assert_credit(25);
}

#[test]
fn the_slot_stays_shut_while_noise_may_be_hiding_the_accept_counter() {
    let kind = Kind::coins(Model::Full);
    let mut rig = Rig::mismatched(&kind, &kind);
    lose(&mut rig, 5, |request| request[3] == 225);
    rig.insert([COIN]);
    rig.until_at(Place::Storing);
    rig.link.device.power_cycle();
    rig.cut_host(seconds(1), true);
    rig.settle();
    rig.assert_one_dispute();
}

#[test]
fn lost_self_checks_do_not_clear_a_cctalk_jam() {
    let mut rig = Rig::new(&Kind::new(Cctalk, Model::Full));
    lose(&mut rig, 4, |request| request[3] == 232);
    rig.link.device.set_trouble(Trouble::Jam, true);
    rig.wait(seconds(20));
    assert!(rig.fault().is_some(), "{rig}");
}

#[test]
fn an_id003_setting_is_sent_until_it_is_echoed() {
    const BARCODE_INHIBIT: u8 = 0xC7;
    let kind = Kind::new(Id003, Model::Full);
    for times in [3, 6] {
        let mut rig = Rig::mismatched(&kind, &kind);
        lose(&mut rig, times, |request| request[2] == BARCODE_INHIBIT);
        rig.feed([ticket(), NOTE]);
        rig.assert_credit(worth(&[ticket(), NOTE]));
    }
}
