//! The fortune table: its stages, the question, the ways out, and what it costs to draw.

use std::collections::BTreeSet;
use std::fs;
use std::time::Duration;

use reelhouse::fortune::{ARCANA, Card, Choice, Fortune, LETTER, LONGEST_STEP, Press, Stage};
use reelhouse::machine::{Control, Event, HallControl, Place};
use reelhouse::runtime::status::Status;
use reelhouse::screens::scene::Rect;
use reelhouse::sdl::{Frontend, MAX_TEXTURE_BYTES, Output};
use reelhouse::theme::{Cache, Theme};
use reelhouse_hal::panel::Button;

use crate::common::TestCabinet;
use crate::screen::{all_needs, draw, find, look, touch_words};

const ENTER: Press = Press::Button(Button::Select);
const ASK: &str = "press select; type Will it rain?; press select";

fn seated(before: &str) -> TestCabinet {
    let mut cabinet = TestCabinet::new("");
    cabinet.script(before).script("press back").in_hall(HallControl::Open(Place::FortuneTable));
    assert_eq!(cabinet.state(), "fortune");
    cabinet
}

fn sitting(cabinet: &TestCabinet) -> &Fortune {
    cabinet.machine().fortune().unwrap()
}

fn shuffling(seed: u64) -> Fortune {
    let mut fortune = Fortune::new(seed);
    for press in [ENTER, Press::Type('?'), ENTER] {
        fortune.press(press);
    }
    fortune
}

/// Each stage with its length in milliseconds, until the teller waits. `meddle` runs at every one.
fn stages(fortune: &mut Fortune, meddle: impl Fn(&mut Fortune)) -> Vec<(Stage, usize)> {
    let mut seen = Vec::new();
    while !fortune.waiting() {
        seen.push(fortune.stage());
        fortune.advance(Duration::from_millis(1));
        meddle(fortune);
    }
    seen.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect()
}

#[test]
fn each_stage_of_the_tarot_takes_its_time_whatever_is_typed_or_asked_again() {
    let (mut fortune, mut expected) = (shuffling(1), vec![(Stage::Shuffling, 3200)]);
    let cards = fortune.cards();
    expected.extend((0..3).map(|place| (Stage::Dealing(place), 1000)));
    expected.extend((0..3).flat_map(|place| [(Stage::Turning(place), 800), (Stage::Reading(place), 3600)]));
    let seen = stages(&mut fortune, |fortune| {
        for press in [Press::Type('x'), Press::Type('\u{8}'), Press::Key(39)] {
            fortune.press(press);
        }
    });
    expected.push((Stage::Closing, 28 * fortune.speech().chars().count()));
    assert_eq!(seen, expected);
    assert_eq!((fortune.question().text(), fortune.cards()), ("?", cards));
    fortune.press(ENTER);
    assert_eq!((fortune.stage(), fortune.question().text()), (Stage::Asking, ""));
}

#[test]
fn continue_cuts_short_only_finished_speech_and_again_waits_for_the_end() {
    let mut fortune = shuffling(2);
    let seen = stages(&mut fortune, |fortune| {
        fortune.press(Press::Choice(Choice::Continue));
        if !fortune.waiting() {
            assert_eq!(fortune.press(Press::Choice(Choice::Again)), None);
        }
    });
    let spoken = |place: usize| 28 * fortune.cards()[place].meaning().chars().count();
    let lengths: Vec<usize> = seen.iter().map(|(_, length)| *length).take(10).collect();
    assert_eq!(lengths, [3200, 1000, 1000, 1000, 800, spoken(0), 800, spoken(1), 800, spoken(2)]);
}

#[test]
fn the_ball_gives_no_answer_and_replays() {
    let mut fortune = Fortune::new(1);
    fortune.press(Press::Button(Button::Right));
    for _ in 0..2 {
        fortune.press(ENTER);
        assert_eq!(stages(&mut fortune, |_| {})[..2], [(Stage::Rising, 2400), (Stage::Gazing, 6000)]);
        assert!(fortune.speech().starts_with("The ball gives no answer."));
    }
    fortune.press(Press::Button(Button::Left));
    assert_eq!((fortune.press(ENTER), fortune.stage()), (Some(Choice::Selection), Stage::Selection));
}

#[test]
fn a_stall_moves_the_scene_one_bounded_step() {
    let mut fortune = shuffling(1);
    fortune.advance(Duration::from_secs(600));
    assert_eq!((fortune.stage(), fortune.elapsed()), (Stage::Shuffling, LONGEST_STEP));
}

#[test]
fn three_different_cards_are_drawn_and_each_has_its_own_meanings_and_picture() {
    let mut meanings = BTreeSet::new();
    for cards in (0..500).map(|seed| shuffling(seed).cards()) {
        assert_eq!(BTreeSet::from(cards.map(|card| card.number)).len(), 3);
        meanings.extend(cards.map(Card::meaning));
    }
    assert_eq!(meanings.len(), 44);
    assert!(meanings.iter().all(|words| LETTER * words.len() as u32 <= Duration::from_secs(2)));
    for name in ARCANA.map(|arcanum| arcanum.name) {
        let file = name.to_lowercase().replace(' ', "-");
        let svg = fs::read_to_string(format!("{}/assets/fortune/art/{file}.svg", env!("CARGO_MANIFEST_DIR")));
        assert!(svg.unwrap().contains(&format!(">{}<", name.to_uppercase())), "{name}");
    }
}

#[test]
fn a_long_question_in_any_script_is_shown_whole_and_kept_nowhere() {
    for words in ["Où est Zoë? Что меня ждёт? ", "Щ"] {
        let mut cabinet = seated("bill 500");
        let books = cabinet.script("press select; wait 5000").stored();
        cabinet.cabinet.handle(Event::Control(Control::Type(' ')));
        assert_eq!(sitting(cabinet.script("press select")).stage(), Stage::Asking);
        for letter in words.chars().cycle().take(300).chain(['\u{8}', '\n', 'я', 'x']) {
            cabinet.cabinet.handle(Event::Control(Control::Type(letter)));
        }
        let question: String = words.chars().cycle().take(239).chain(['я']).collect();
        let scene = look(cabinet.script("press select; settle"));
        let (_, place) = scene.placed_strings().find(|(text, _)| *text == question).unwrap();
        assert!(Rect::new(64.0, 676.0, 620.0, 238.0).encloses(place), "{place:?}");
        for card in sitting(&cabinet).cards() {
            assert!(find(&scene, &card.title()).and(find(&scene, card.meaning())).is_some());
        }
        assert!(!format!("{:?}", Status::of(&cabinet.cabinet)).contains('я'));
        assert_eq!(cabinet.stored().commits, books.commits);
        assert!(!cabinet.script("press back; bill 500; settle").logged("я"));
    }
}

#[test]
fn it_is_played_by_touch_alone_or_by_two_buttons() {
    let mut cabinet = seated("");
    assert!(find(&look(cabinet.script("wait 500")), "Only entertainment").is_some());
    for words in ["Tarot", "SHIFT", "Z", "123", "ÀÉÑ", "é", "АБВ", "ж", "ю", "DELETE", "ASK"] {
        touch_words(cabinet.script("wait 500"), words);
    }
    assert_eq!((sitting(&cabinet).stage(), sitting(&cabinet).question().text()), (Stage::Shuffling, "Zéж"));
    touch_words(&mut cabinet, "Selection");
    cabinet.script("press spin; press right; press spin; press right; press spin");
    assert_eq!(sitting(&cabinet).question().text(), "qw");
    touch_words(&mut cabinet, "Leave");
    assert_eq!(cabinet.state(), "hall");
}

#[test]
fn left_alone_or_tilted_it_forgets_the_question() {
    for (before, after) in [("", "attract"), ("bill 500", "hall")] {
        let mut cabinet = seated(before);
        assert_eq!(cabinet.script(ASK).script("wait 60000").state(), "fortune");
        assert_eq!(cabinet.script("wait 10000").state(), after);
        assert!(cabinet.machine().fortune().is_none());
    }
    let mut cabinet = seated("bill 500");
    assert_eq!(cabinet.script(ASK).script("wait 4000; switch main-door on; wait 100").state(), "tilt");
    assert!(cabinet.machine().fortune().is_none());
    assert_eq!(cabinet.script("switch main-door off; wait 5000").state(), "hall");
    assert_eq!(cabinet.credit(), 500);
}

#[test]
fn a_reading_leaves_the_games_draws_as_they_were() {
    let board = |at_the_table: &str| {
        let mut cabinet = seated("bill 500");
        cabinet.script(at_the_table).script("press back; game clover; play 1");
        cabinet.machine().table().spin.board.clone()
    };
    assert_eq!(board(ASK), board(""));
}

#[test]
fn the_hands_move_smoothly_from_stage_to_stage() {
    for start in [ASK, "press right; press select"] {
        let mut cabinet = seated("");
        let theme = Theme::load_all(&all_needs(&cabinet)).remove(0);
        let hand = theme.fortune().hand.picture;
        cabinet.script("wait 4000").script(start);
        let mut track = Vec::new();
        while !sitting(&cabinet).waiting() {
            track.push(draw(cabinet.script("wait 40"), &theme).places(hand).next().unwrap().center());
        }
        for pair in track.windows(2) {
            let step = (pair[0].0 - pair[1].0).hypot(pair[0].1 - pair[1].1);
            assert!(step > 0.0 && step < 70.0, "{pair:?}");
        }
    }
}

#[test]
fn it_keeps_to_the_budgets_and_leaving_mid_animation_frees_its_textures() {
    let (mut cabinet, folder) = (TestCabinet::new(""), tempfile::tempdir().unwrap());
    let cache = Cache::at(folder.path().into(), u64::MAX);
    let mut frontend = Frontend::open(Output::Headless, &all_needs(&cabinet), cache).unwrap();
    let mut frame = |cabinet: &TestCabinet| {
        frontend.submit(&draw(cabinet, frontend.theme())).unwrap();
        let counters = frontend.counters();
        assert!(counters.screens_painted <= 2.5 && counters.texture_switches <= 16, "{counters:?}");
        assert!(counters.texture_bytes <= MAX_TEXTURE_BYTES * 3 / 4, "{counters:?}");
        counters
    };
    let in_hall = frame(cabinet.script("bill 500; press back; wait 5000")).texture_bytes;
    let spot = cabinet.machine().hall().player.cell;
    cabinet.in_hall(HallControl::Open(Place::FortuneTable));
    assert!(frame(cabinet.script("wait 500")).texture_bytes > in_hall);
    for start in
        ["press select", "type Why?; press select", "press left; press select; press right; press select"]
    {
        cabinet.script(start);
        while !sitting(&cabinet).waiting() {
            frame(cabinet.script("wait 200"));
        }
        assert_eq!(frame(cabinet.script("wait 200")).uploads, 0);
    }
    frame(cabinet.script("press select; wait 1000"));
    assert_eq!(sitting(&cabinet).stage(), Stage::Rising);
    assert_eq!(frame(cabinet.script("press back")).texture_bytes, in_hall);
    assert_eq!((cabinet.credit(), cabinet.machine().hall().player.cell), (500, spot));
}
