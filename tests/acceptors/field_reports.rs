//! Failures that other projects have met with real acceptors.

use reelhouse_hal::acceptor::Protocol::*;
use reelhouse_hal::serial::Direction;
use reelhouse_hal::simulator::acceptor::{Item, Model, Place, Trouble};

use crate::rig::{Kind, NOTE, Rig, seconds, ticket, worth};

/// <https://github.com/chezbob/chezbob/issues/5>
#[test]
fn a_credit_that_repeats_while_the_ledger_is_stalled_is_deposited_once() {
    for kind in Kind::validators() {
        let mut rig = Rig::new(&kind);
        rig.insert([Item::Note(2000)]);
        rig.until_at(Place::Storing);
        rig.commit_takes = seconds(8);
        rig.tamper(|_, direction, burst| vec![burst; if direction == Direction::ToHost { 3 } else { 1 }]);
        rig.settle();
        rig.assert_credit(2000);
    }
}

/// <https://github.com/lamassu/lamassu-machine/pull/149>
#[test]
fn a_note_that_is_handed_back_is_not_counted() {
    for kind in Kind::validators() {
        let mut rig = Rig::new(&kind);
        // The escrow times out after the books have recorded the note.
        rig.commit_takes = seconds(35);
        rig.insert([NOTE]);
        rig.until_at(Place::Returning);
        rig.commit_takes = seconds(2);
        rig.settle();
        rig.assert_credit(0);
    }
}

/// <https://github.com/temoto/vender/issues/24>
#[test]
fn two_escrows_for_one_note_give_one_credit_and_none_before_it_is_stacked() {
    for (kind, item) in Kind::validators().flat_map(|kind| [(kind.clone(), NOTE), (kind, ticket())]) {
        let mut rig = Rig::new(&kind);
        rig.link.device.set_trouble(Trouble::Stutter, true);
        rig.insert([item.clone()]);
        rig.until_at(Place::Storing);
        assert_eq!(rig.credit(), 0);
        rig.settle();
        rig.assert_credit(worth(&[item]));
    }
}

/// <https://github.com/arcbtc/fossa/issues/9>
#[test]
fn a_note_that_is_held_back_on_its_way_in_keeps_its_value() {
    for kind in Kind::validators() {
        let mut rig = Rig::new(&kind);
        rig.insert([Item::Note(5000), NOTE]);
        rig.until_at(Place::Stacking);
        rig.link.device.set_trouble(Trouble::Stall, true);
        rig.wait(seconds(20));
        assert_eq!(rig.credit(), 0);
        rig.link.device.set_trouble(Trouble::Stall, false);
        rig.settle();
        rig.assert_credit(5500);
    }
}

/// <https://github.com/serialport/node-serialport/issues/1886>
#[test]
fn a_bad_length_byte_does_not_break_framing() {
    for kind in Kind::all() {
        for (target, length) in (0..4).flat_map(|target| [0, 4, 0x7E, 0xFF].map(|length| (target, length))) {
            let at = if matches!(kind.settings.protocol, Ssp | Essp) { 2 } else { 1 };
            let (mut rig, mut clean) = (Rig::new(&kind), Rig::new(&kind));
            rig.tamper(move |number, _, mut burst| {
                burst[at] = if number == target { length } else { burst[at] };
                vec![burst]
            });
            rig.feed([kind.cash()]);
            clean.feed([kind.cash()]);
            rig.assert_credit(worth(&[kind.cash()]));
            assert!(rig.link.trace().timeouts <= clean.link.trace().timeouts + 1, "{rig}");
        }
    }
}

/// <https://github.com/serialport/node-serialport/issues/837>
#[test]
fn an_echo_and_its_reply_may_be_split_at_every_point() {
    for kind in Kind::all() {
        for point in 1..40 {
            let mut rig = Rig::new(&kind);
            rig.tamper(move |_, _, mut burst| {
                let tail = burst.split_off(point.min(burst.len()));
                vec![burst, tail]
            });
            let feed = kind.feeds().pop().unwrap();
            rig.feed(feed.clone());
            rig.assert_credit(worth(&feed));
            assert_eq!(rig.link.trace().bad_frames, 0, "{rig}");
        }
    }
}

/// <https://github.com/skokov3812/encrypted-smiley-secure-protocol/issues/39>
#[test]
fn a_device_may_refuse_protocol_6_and_forget_its_key_at_any_time() {
    for (model, steps) in
        [Model::Basic, Model::Full].into_iter().flat_map(|model| (0..40).map(move |n| (model, n * 10)))
    {
        let mut rig = Rig::new(&Kind::new(Essp, model));
        rig.case = format!("{model}, key lost after {steps} steps");
        rig.insert([NOTE, NOTE]);
        (0..steps).for_each(|_| rig.step());
        rig.link.device.set_trouble(Trouble::KeyLost, true);
        rig.settle();
        rig.assert_exact();
        assert!(rig.credit() >= 500, "{rig}");
    }
}
