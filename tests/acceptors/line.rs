//! Frames are lost, repeated, delayed, split and corrupted. None of it may cost a cent or cause a dispute.

use rand_chacha::ChaCha8Rng;
use rand_core::{Rng, SeedableRng};
use reelhouse_hal::acceptor::{self, AcceptorCommand, AcceptorEvent};
use reelhouse_hal::fault::FaultKind;
use reelhouse_hal::serial::{Direction, Link, Simulator};
use reelhouse_hal::simulator::acceptor::{Item, Place};

use crate::rig::{Kind, NOTE, Rig, seconds, worth};

/// Spoils each burst of a conversation in turn.
fn spoil_each_burst(spoil: fn(Vec<u8>) -> Vec<Vec<u8>>) {
    for kind in Kind::all() {
        for feed in kind.feeds() {
            let mut rehearsal = Rig::new(&kind);
            rehearsal.tamper(|_, _, burst| vec![burst]);
            rehearsal.insert([feed[0].clone()]);
            rehearsal.until("the first item", |rig| rig.credit() > 0 && rig.at_rest());
            for target in 0..rehearsal.bursts() {
                let mut rig = Rig::new(&kind);
                rig.case = format!("{kind}, {feed:?}, burst {target}");
                rig.tamper(move |number, _, burst| if number == target { spoil(burst) } else { vec![burst] });
                rig.feed(feed.clone());
                rig.assert_credit(worth(&feed));
            }
        }
    }
}

#[test]
fn any_frame_may_be_lost() {
    spoil_each_burst(|_| Vec::new());
}

#[test]
fn any_frame_may_be_repeated() {
    spoil_each_burst(|burst| [vec![burst.clone()], vec![Vec::new(); 10], vec![burst]].concat());
}

#[test]
fn any_frame_may_come_after_its_time_out() {
    spoil_each_burst(|burst| [vec![Vec::new(); 220], vec![burst]].concat());
}

#[test]
fn any_frame_may_be_corrupted() {
    spoil_each_burst(|mut burst| {
        let at = burst.len() - 3;
        burst[at] ^= 0x10;
        vec![burst]
    });
}

#[test]
fn every_frame_may_come_a_byte_at_a_time() {
    for kind in Kind::all() {
        for feed in kind.feeds() {
            let mut rig = Rig::new(&kind);
            rig.tamper(|_, _, burst| burst.into_iter().map(|byte| vec![byte]).collect());
            rig.feed(feed.clone());
            rig.assert_credit(worth(&feed));
            assert_eq!(rig.link.trace().bad_frames, 0, "{rig}");
        }
    }
}

#[test]
fn the_port_may_vanish_at_any_step() {
    for kind in Kind::all() {
        for steps in (0..360).step_by(9) {
            let mut rig = Rig::new(&kind);
            rig.case = format!("{kind}, replugged after {steps} steps");
            rig.insert([kind.cash(), kind.cash()]);
            (0..steps).for_each(|_| rig.step());
            rig.link.replug();
            rig.settle();
            if kind.forgets_events() && !rig.disk.disputes.is_empty() {
                rig.assert_one_dispute();
            } else {
                rig.assert_exact();
            }
        }
    }
}

/// `FUZZ_ROUNDS` makes the two noisy runs longer.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("FUZZ_ROUNDS").map_or(5, |rounds| rounds.parse().unwrap())
}

#[test]
fn a_line_that_is_bad_from_the_start_never_credits_what_was_not_stacked() {
    // Seed 503 loses every try at an ID-003 head's inhibit setting.
    for (kind, seed) in
        Kind::all().flat_map(|kind| seeds().chain([503]).map(move |seed| (kind.clone(), seed)))
    {
        let (mut rig, mut rng) = (Rig::mismatched(&kind, &kind), ChaCha8Rng::seed_from_u64(seed));
        rig.case = format!("{kind}, seed {seed}");
        rig.tamper(move |_, _, mut burst| {
            let at = rng.next_u32() as usize % burst.len();
            match rng.next_u32() % 40 {
                0 => burst.clear(),
                1 => burst.truncate(at),
                2 => burst[at] = rng.next_u32() as u8,
                3 => burst.insert(at, rng.next_u32() as u8),
                4 => return vec![burst.clone(), burst],
                _ => {}
            }
            vec![burst]
        });
        for _ in 0..5 {
            rig.insert([kind.cash()]);
            rig.until("the paper to stop", |rig| rig.link.device.at_rest());
        }
        rig.tamper(|_, _, burst| vec![burst]);
        rig.wait(seconds(8));
        rig.settle();
        if kind.forgets_events() {
            let in_dispute = rig.disk.disputes.len() as u64 * worth(&[NOTE]);
            assert!((rig.credit()..=rig.credit() + in_dispute).contains(&rig.stacked()), "{rig}");
        } else {
            rig.assert_exact();
        }
    }
}

#[test]
fn noise_in_place_of_replies_is_never_credit() {
    for (kind, seed) in Kind::all().flat_map(|kind| seeds().map(move |seed| (kind.clone(), seed))) {
        let (mut rig, mut rng) = (Rig::new(&kind), ChaCha8Rng::seed_from_u64(seed));
        rig.case = format!("{kind}, seed {seed}");
        // The start of a real reply makes the noise as like a frame as noise can be.
        rig.tamper(move |_, direction, mut burst| {
            if direction == Direction::ToHost {
                let kept = rng.next_u32() as usize % 5;
                burst.resize(burst.len() + rng.next_u32() as usize % 2 * 600, 0);
                rng.fill_bytes(&mut burst[kept..]);
            }
            vec![burst]
        });
        rig.wait(seconds(60));
        rig.assert_credit(0);
        assert!(rig.link.trace().bad_frames > 0, "{rig}");
    }
}

#[test]
fn a_looped_back_cable_is_not_a_healthy_device() {
    struct Loop;
    impl Simulator for Loop {
        fn exchange(&mut self, heard: &[u8], _: std::time::Duration) -> Vec<u8> {
            heard.into()
        }
    }
    for kind in Kind::all() {
        let mut link = Link::new(acceptor::driver(&kind.settings), Loop);
        link.send(AcceptorCommand::Resume { held: None, bookmark: Default::default() });
        (0..4000).for_each(|_| link.step());
        let events: Vec<_> = std::iter::from_fn(|| link.next_event()).collect();
        let offline =
            matches!(&events[..], [AcceptorEvent::Health(Some(fault))] if fault.kind == FaultKind::Offline);
        assert!(offline, "{kind}: {events:?}");
    }
}

#[test]
fn an_order_to_stack_that_was_held_up_never_takes_the_next_note_at_the_first_ones_value() {
    for kind in Kind::validators() {
        let mut rig = Rig::new(&kind);
        rig.insert([Item::Note(10_000)]);
        rig.until_at(Place::Escrow);
        rig.until("the record", |rig| rig.machine.writing());
        // Meanwhile the escrow times out, and the player tries a smaller note.
        rig.commit_takes = seconds(33);
        rig.insert([NOTE]);
        rig.until("the commit", |rig| !rig.machine.writing());
        rig.commit_takes = seconds(0);
        rig.settle();
        rig.assert_credit(500);
    }
}
