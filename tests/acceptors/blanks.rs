//! An EBDS stack that has no value, while no note is held.

use reelhouse_hal::acceptor::Protocol::*;
use reelhouse_hal::serial::Direction;
use reelhouse_hal::simulator::acceptor::{Model, Trouble};

use crate::rig::{Kind, NOTE, Rig, seconds};

fn rigs() -> impl Iterator<Item = Rig> {
    Kind::validators().filter(|kind| matches!(kind.settings.protocol, Ebds | Apex)).map(|kind| {
        let mut rig = Rig::new(&kind);
        rig.feed([NOTE]);
        rig
    })
}

fn set(rig: &mut Rig, trouble: Trouble, on: bool) {
    rig.link.device.set_trouble(trouble, on);
    rig.wait(seconds(2));
}

#[track_caller]
fn assert_disputes(rig: &mut Rig, count: usize) {
    rig.wait(seconds(5));
    rig.feed([NOTE]);
    assert_eq!((rig.credit(), rig.disk.disputes.len()), (1000, count), "{rig}");
}

#[test]
fn one_that_nothing_explains_is_a_dispute() {
    const STACKED: u8 = 0x10;
    for mut rig in rigs() {
        for _ in 0..2 {
            let mut bit = STACKED;
            rig.tamper(move |_, direction, mut burst| {
                if direction == Direction::ToHost {
                    let check = burst.len() - 1;
                    burst[3] ^= bit;
                    burst[check] ^= std::mem::take(&mut bit);
                }
                vec![burst]
            });
            rig.wait(seconds(2));
        }
        assert_disputes(&mut rig, 2);
    }
}

#[test]
fn one_that_follows_a_jam_is_a_dispute_even_across_a_cut() {
    for (mut rig, cut) in rigs().map(|rig| (rig, false)).chain(rigs().map(|rig| (rig, true))) {
        set(&mut rig, Trouble::Jam, true);
        set(&mut rig, Trouble::CashBoxRemoved, true);
        set(&mut rig, Trouble::Jam, false);
        if cut {
            rig.cut_host(seconds(5), true);
            rig.wait(seconds(2));
        }
        set(&mut rig, Trouble::CashBoxRemoved, false);
        assert_disputes(&mut rig, 1);
    }
}

#[test]
fn a_collection_is_none_even_if_the_cassette_goes_back_while_the_host_is_away() {
    for mut rig in rigs() {
        set(&mut rig, Trouble::CashBoxRemoved, true);
        rig.link.device.set_trouble(Trouble::CashBoxRemoved, false);
        rig.cut_host(seconds(5), true);
        assert_disputes(&mut rig, 0);
    }
}

#[test]
fn a_power_up_is_none() {
    let mut rig = Rig::new(&Kind::new(Ebds, Model::Basic));
    rig.feed([NOTE]);
    rig.link.device.power_cycle();
    assert_disputes(&mut rig, 0);
}
