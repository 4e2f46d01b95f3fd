//! Where the stream comes from, and what happens when a source fails.

use std::thread;
use std::time::Duration;

use rand_core::Rng;
use reelhouse::rng::{self, Feed, Generator};
use reelhouse_hal::mock::MockEntropy;

/// The next reading that the feed gives of its own accord.
fn next(feed: &mut Feed) -> Result<[u8; 32], String> {
    (0..6000)
        .find_map(|_| {
            thread::sleep(Duration::from_millis(10));
            feed.poll()
        })
        .expect("the feed is silent")
}

#[test]
fn the_stream_is_chacha20() {
    // RFC 8439, appendix A.1, first vector.
    let mut bytes = [0; 8];
    Generator::from_seed([0; 32]).fill_bytes(&mut bytes);
    assert_eq!(bytes, [0x76, 0xb8, 0xe0, 0xad, 0xa0, 0xf1, 0x3d, 0x90]);
}

#[test]
fn two_starts_differ_even_with_identical_hardware() {
    let start = || rng::seed(Some(Box::new(MockEntropy::default()))).unwrap();
    assert_ne!(start(), start());
    assert_ne!(rng::seed(None).unwrap(), rng::seed(None).unwrap());
}

#[test]
fn a_reseed_depends_on_both_the_old_state_and_the_new_seed() {
    let after = |old, new| {
        let mut generator = Generator::from_seed([old; 32]);
        generator.reseed(&[new; 32]);
        generator.next_u64()
    };
    assert_eq!(after(1, 2), after(1, 2));
    assert_ne!(after(1, 2), after(1, 3));
    assert_ne!(after(1, 2), after(3, 2));
}

#[test]
fn time_between_games_moves_a_live_generator_but_not_a_repeatable_one() {
    let after = |mut generator: Generator, frames| {
        (0..frames).for_each(|_| generator.cycle());
        generator.next_u64()
    };
    assert_ne!(after(Generator::from_seed([1; 32]), 60), after(Generator::from_seed([1; 32]), 61));
    let mut reseeded = Generator::repeatable(5);
    reseeded.reseed(&[9; 32]);
    assert_eq!(after(reseeded, 60), after(Generator::repeatable(5), 0));
}

#[test]
fn the_state_is_never_printed() {
    assert_eq!(format!("{:?}", Generator::from_seed([7; 32])), "Generator { .. }");
}

#[test]
fn a_stuck_short_or_failing_source_gives_no_seed_until_mended() {
    type Switch = fn(&MockEntropy, bool);
    let faults: [(Switch, &str); 3] = [
        (MockEntropy::set_stuck, "stuck"),
        (MockEntropy::set_short, "then stopped"),
        (MockEntropy::set_failing, "fault"),
    ];
    for (set, cause) in faults {
        let source = MockEntropy::default();
        set(&source, true);
        let (mut feed, first) = Feed::start(Some(Box::new(source.clone())));
        assert!(first.unwrap_err().contains(cause));
        for broken in [false, true, true, false] {
            set(&source, broken);
            assert_eq!(feed.read_now().is_err(), broken, "{cause}");
        }
    }
}

#[test]
fn the_feed_reports_a_hang_and_recovers_by_itself() {
    let source = MockEntropy::default();
    let (mut feed, first) = Feed::start(Some(Box::new(source.clone())));
    source.set_stalled(true);
    assert!(next(&mut feed).unwrap_err().contains("does not answer"));
    source.set_stalled(false);
    assert_ne!(next(&mut feed).unwrap(), first.unwrap());
}
