//! Reaching a return and a hit frequency.

use reelhouse::input_file::Source;
use reelhouse::math::{self, TuneError};

use crate::oracle::{Oracle, list, number};
use crate::{STAGED, assert_near, parse};

fn assert_tuned(text: &str, rtp: f64, hit: Option<f64>) {
    let game = parse(text);
    assert_near(100.0 * math::returns(&game)[0], rtp, 0.01);
    if let Some(hit) = hit {
        assert_near(100.0 * math::hit_frequency(&game, game.bets()[0]).unwrap(), hit, 0.1);
    }
}

#[test]
fn every_shipped_game_tunes_and_only_its_weights_change() {
    for (id, rtp, hit) in [
        ("midnight-gold", 88.0, Some(30.0)),
        ("777", 96.5, Some(40.0)),
        ("clover", 85.0, None),
        (STAGED, 85.0, None),
    ] {
        let source = math::load(id).unwrap();
        let text = math::tune(&source, Some(rtp), hit).unwrap();
        assert_tuned(&text, rtp, hit);
        assert!(
            source
                .text
                .lines()
                .filter(|line| !line.contains("weight") && !line.starts_with("standard_outcome"))
                .all(|line| text.contains(line))
        );
        let tuned = Oracle::new(&text);
        assert!(
            list(tuned.0.get("weights"))
                .iter()
                .flat_map(|reel| list(Some(reel)))
                .all(|w| number(Some(w), 0) > 0)
        );
    }
}

#[test]
fn tuning_is_repeatable_and_a_tuned_file_tunes_again() {
    let source = math::load("777").unwrap();
    let text = math::tune(&source, Some(80.0), None).unwrap();
    assert_eq!(text, math::tune(&source, Some(80.0), None).unwrap());
    let noted = Source::new("x", text.replace("weights = [", "weights = [ # mine"));
    let again = math::tune(&noted, None, Some(45.0)).unwrap();
    assert_tuned(&again, 80.0, Some(45.0));
    assert!(again.contains("# mine"));
}

#[test]
fn faces_that_start_alike_are_parted_to_reach_a_low_return() {
    let text = "name = 'x'\nrows = 1\nlines = [[0, 0]]\n[pays]\nA = { 2 = 2 }\nB = { 2 = 2 }\n\
                [faces]\nreels = 2\n# mine\nweights = { A = 1, B = 1 }";
    let text = math::tune(&Source::new("x", text), Some(80.0), None).unwrap();
    assert_tuned(&text, 80.0, None);
    let again = math::tune(&Source::new("x", text), Some(90.0), None).unwrap();
    assert_tuned(&again, 90.0, None);
    assert!(again.contains("# mine"));
}

#[test]
fn weights_move_no_more_than_they_must() {
    let text = math::tune(&math::load("777").unwrap(), Some(90.025), Some(43.15)).unwrap();
    assert_eq!(Oracle::new(&text).0["weights"], Oracle::new(&format!("w = {:?}", [[1; 20]; 3])).0["w"]);
    // On one reel, the nearest weights rise by equal ratios for equal steps of pay.
    let source = Source::new(
        "x",
        "name = 'x'\nrows = 1\nlines = [[0]]\nreels = [['-', 'A', 'B']]\n[pays]\nA = { 1 = 1 }\nB = { 1 = 2 }",
    );
    let tuned = Oracle::new(&math::tune(&source, Some(50.0), None).unwrap());
    let weight = |stop: usize| number(Some(&tuned.0["weights"][0][stop]), 0) as f64;
    assert_near(weight(0) / weight(1), weight(1) / weight(2), 0.05);
}

#[test]
fn an_impossible_target_gets_a_range_whose_ends_can_be_reached() {
    let source = math::load("777").unwrap();
    let Err(TuneError::HitsOutOfReach { lowest, highest, .. }) = math::tune(&source, Some(60.0), Some(90.0))
    else {
        panic!("no win is under the stake, so hits cannot pass the return");
    };
    assert!(lowest < 10.0 && (50.0..=60.0).contains(&highest), "{lowest} {highest}");
    for hit in [lowest, highest] {
        assert_tuned(&math::tune(&source, Some(60.0), Some(hit)).unwrap(), 60.0, Some(hit));
    }
    // Three crowns on every spin would return 15,000%.
    let beyond = math::tune(&source, Some(20_000.0), None);
    assert!(
        matches!(beyond, Err(TuneError::ReturnOutOfReach { highest, .. }) if (14_900.0..=15_000.0).contains(&highest)),
        "{beyond:?}"
    );
    assert!(matches!(math::tune(&source, Some(f64::NAN), None), Err(TuneError::BadTarget { .. })));
}
