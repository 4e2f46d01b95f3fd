//! Devices that break, and are mended.

use reelhouse::machine::Event;
use reelhouse_hal::acceptor::Checksum;
use reelhouse_hal::acceptor::Protocol::*;
use reelhouse_hal::fault::FaultKind;
use reelhouse_hal::panel::{InputEvent, Switch};
use reelhouse_hal::serial::Direction;
use reelhouse_hal::simulator::acceptor::{Model, Place, Trouble};

use crate::rig::{Kind, NOTE, Rig, seconds, worth};

fn switch(rig: &mut Rig, switch: Switch, on: bool) {
    rig.machine.handle(Event::Input(InputEvent::Switch { switch, on }));
}

#[test]
fn each_fault_is_a_tilt_of_its_kind_and_clears_by_itself() {
    let faults = [
        (Trouble::Silent, FaultKind::Offline),
        (Trouble::Jam, FaultKind::Jam),
        (Trouble::StackerFull, FaultKind::StackerFull),
        (Trouble::CashBoxRemoved, FaultKind::CashBoxRemoved),
        (Trouble::Failure, FaultKind::Failure),
    ];
    for kind in Kind::all() {
        for (trouble, expected) in &faults[..if kind.settings.coins { 2 } else { 5 }] {
            let mut rig = Rig::new(&kind);
            rig.case = format!("{kind}, {trouble}");
            rig.link.device.set_trouble(*trouble, true);
            rig.until("the fault", |rig| rig.fault().is_some());
            assert_eq!(rig.fault().unwrap().kind, *expected, "{rig}");
            assert!(rig.machine.tilts().any());
            rig.wait(seconds(45));
            rig.link.device.set_trouble(*trouble, false);
            rig = rig.ready();
            rig.feed([kind.cash()]);
            rig.assert_credit(worth(&[kind.cash()]));
            assert!(!rig.machine.tilts().any(), "{rig}");
        }
    }
}

#[test]
fn a_note_that_jams_and_then_goes_on_is_credited_once() {
    for kind in Kind::validators() {
        let mut rig = Rig::new(&kind);
        rig.insert([NOTE]);
        rig.until_at(Place::Stacking);
        rig.link.device.set_trouble(Trouble::Jam, true);
        rig.wait(seconds(3));
        let commits = rig.disk.commits;
        rig.wait(seconds(20));
        assert_eq!((rig.credit(), rig.disk.commits), (0, commits), "a jam must not wear the disk\n{rig}");
        rig.link.device.set_trouble(Trouble::Jam, false);
        rig.settle();
        rig.assert_credit(500);
    }
}

#[test]
fn a_note_that_is_rejected_after_the_order_to_stack_is_not_credited() {
    for kind in Kind::validators() {
        let mut rig = Rig::new(&kind);
        rig.link.device.set_trouble(Trouble::Reject, true);
        rig.feed([NOTE]);
        rig.assert_credit(0);
    }
}

#[test]
fn a_note_on_a_string_is_never_credited() {
    for kind in Kind::validators() {
        let mut rig = Rig::new(&kind);
        rig.insert([NOTE]);
        rig.until_at(Place::Stacking);
        rig.link.device.set_trouble(Trouble::Cheated, true);
        rig.until("the fault", |rig| rig.fault().is_some_and(|fault| fault.kind == FaultKind::Cheated));
        rig.link.device.set_trouble(Trouble::Cheated, false);
        rig.settle();
        assert_eq!(rig.credit(), 0, "{rig}");
        rig.assert_one_dispute();
    }
}

#[test]
fn a_tilt_shuts_the_slot_and_sends_back_a_note_that_it_crosses() {
    for kind in Kind::validators() {
        let mut rig = Rig::new(&kind);
        rig.insert([NOTE, NOTE]);
        rig.until_at(Place::Reading);
        switch(&mut rig, Switch::MainDoor, true);
        rig.wait(seconds(10));
        assert_eq!(rig.link.device.tally().returned, [NOTE], "{rig}");
        rig.assert_credit(0);
        switch(&mut rig, Switch::MainDoor, false);
        rig.settle();
        rig.assert_credit(500);
    }
}

#[test]
fn a_tilt_does_not_stop_the_credit_of_a_note_that_is_past_escrow() {
    for kind in Kind::validators() {
        let mut rig = Rig::new(&kind);
        rig.insert([NOTE]);
        rig.until_at(Place::Stacking);
        switch(&mut rig, Switch::MainDoor, true);
        rig.settle();
        rig.assert_credit(500);
    }
}

#[test]
fn a_config_that_does_not_fit_the_device_says_what_to_check() {
    let full = |protocol| Kind::new(protocol, Model::Full);
    let euros = Kind::new(Id003, Model::Basic).with(|settings| settings.currency = "EUR".into());
    for (configured, wired, advice) in [
        (full(Ssp), full(Essp), "use `essp`"),
        (full(Essp), full(Ssp), "use `ssp`"),
        (full(Essp).with(|settings| settings.key = 7), full(Essp), "`key`"),
        (full(Cctalk).with(|settings| settings.checksum = Checksum::Crc), full(Cctalk), "`checksum`"),
        (full(Cctalk).with(|settings| settings.address = Some(41)), full(Cctalk), "`address`"),
        (full(Id003), full(Ebds), "9600 8E1"),
        (euros.clone(), euros, "set `values`"),
    ] {
        let mut rig = Rig::mismatched(&configured, &wired);
        rig.insert([NOTE]);
        rig.wait(seconds(30));
        assert!(rig.fault().is_some_and(|fault| fault.detail.contains(advice)), "{advice}\n{rig}");
        assert_eq!(rig.link.device.tally(), &Default::default());
    }
}

#[test]
fn an_id003_head_that_stays_silent_is_reset() {
    let mut rig = Rig::new(&Kind::new(Id003, Model::Full));
    let mut reset = false;
    rig.tamper(move |_, direction, burst| {
        reset |= direction == Direction::ToDevice && burst[2] == 0x40;
        if reset { vec![burst] } else { Vec::new() }
    });
    rig.until("the fault", |rig| rig.fault().is_some());
    rig = rig.ready();
    rig.feed([NOTE]);
    rig.assert_credit(500);
}

#[test]
fn a_stalled_note_that_is_in_dispute_is_not_offered_again_after_a_restart() {
    let mut rig = Rig::new(&Kind::new(Cctalk, Model::Full));
    rig.insert([NOTE]);
    rig.until_at(Place::Stacking);
    rig.link.device.set_trouble(Trouble::Stall, true);
    rig.until("the dispute", |rig| !rig.disk.disputes.is_empty());
    rig.cut_host(seconds(1), true);
    rig.wait(seconds(10));
    rig.link.device.set_trouble(Trouble::Stall, false);
    rig.settle();
    assert_eq!((rig.credit(), rig.stacked()), (0, worth(&[NOTE])), "{rig}");
}

#[test]
fn a_cctalk_validator_that_refuses_escrow_is_a_tilt_and_takes_nothing() {
    const BILL_MODE: u8 = 153;
    let mut rig = Rig::new(&Kind::new(Cctalk, Model::Basic));
    let mut asked = 0;
    rig.tamper(move |_, direction, burst| match direction {
        Direction::ToHost if asked == BILL_MODE => vec![vec![1, 0, 40, 5, 0xD2]],
        Direction::ToHost => vec![burst],
        Direction::ToDevice => {
            asked = burst[3];
            vec![burst]
        }
    });
    rig.cut_host(seconds(1), true);
    rig.wait(seconds(5));
    rig.insert([NOTE]);
    rig.until("the fault", |rig| rig.fault().is_some());
    assert!(rig.fault().unwrap().detail.contains("refuses escrow mode"), "{rig}");
    rig.wait(seconds(30));
    assert_eq!(rig.stacked(), 0, "{rig}");
}
