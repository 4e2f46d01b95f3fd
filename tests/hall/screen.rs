//! The hall as it is drawn: its targets, its words and its budgets.

use std::fs;

use reelhouse::hall::{FLOOR, view};
use reelhouse::machine::{Control, Event, HallControl};
use reelhouse::screens::scene::{Point, Scene};
use reelhouse::screens::{self, Action};
use reelhouse::sdl::{Frontend, MAX_TEXTURE_BYTES, Output};
use reelhouse::theme::{Cache, Needs, Theme};

use crate::common::TestCabinet;

pub fn all_needs(cabinet: &TestCabinet) -> Vec<Needs> {
    cabinet.machine().games().iter().map(|game| Needs::of(&game.rules, None)).collect()
}

pub fn draw(cabinet: &TestCabinet, theme: &std::rc::Rc<Theme>) -> Scene<Action> {
    let mut scene = Scene::new(theme);
    screens::draw(&mut scene, cabinet.machine(), theme);
    scene
}

pub fn look(cabinet: &TestCabinet) -> Scene<Action> {
    draw(cabinet, &Theme::load_all(&all_needs(cabinet))[cabinet.machine().table().game])
}

pub fn find(scene: &Scene<Action>, words: &str) -> Option<Point> {
    scene.placed_strings().find(|(text, _)| text.contains(words)).map(|(_, place)| place.center())
}

#[track_caller]
pub fn touch_words(cabinet: &mut TestCabinet, words: &str) {
    let scene = look(cabinet);
    let Some(&Action::Control(control)) = scene.target_at(find(&scene, words).unwrap()) else { panic!() };
    cabinet.cabinet.handle(Event::Control(control));
}

/// A cabinet of this many copies of one game.
fn with_games(count: usize) -> TestCabinet {
    let folder = tempfile::tempdir().unwrap();
    let game = "reels = [[\"A\", \"B\"], [\"A\", \"B\"], [\"A\", \"B\"]]\nrows = 1\nlines = [[0, 0, 0]]\npays.A = { 3 = 7 }";
    let write = |index| {
        let path = folder.path().join(format!("game-{index}.toml"));
        fs::write(&path, format!("name = \"Game {index}\"\n{game}")).unwrap();
        path
    };
    TestCabinet::new(&format!("games = {:?}", (0..count).map(write).collect::<Vec<_>>()))
}

#[test]
fn every_game_has_a_cabinet_that_one_touch_opens() {
    for count in [2, 3, 4, 6, 7, 18, 19, 32] {
        let scene = look(with_games(count).script("press back"));
        for game in 0..count {
            let poster = scene.places(scene.theme().poster(game).unwrap()).next().unwrap();
            assert!(poster.w >= 50.0, "{count} games: {poster:?}");
            for corner in poster.corners() {
                assert_eq!(
                    scene.target_at(corner),
                    Some(&Action::Control(Control::Game(game))),
                    "{count} games"
                );
            }
        }
        assert!(scene.texture_switches() <= 16, "{count} games: {}", scene.texture_switches());
    }
}

#[test]
fn it_shows_the_credit_the_live_jackpot_and_how_to_add_play_money() {
    let mut cabinet = TestCabinet::new("");
    assert!(find(&look(&cabinet), "insert a play note").is_some());
    let scene = look(cabinet.script("bill 5000; press max-bet; play 10; press back"));
    let machine = cabinet.machine();
    let grand = machine.jackpots(machine.game(), machine.bet())[0].1;
    for amount in [grand, machine.books().credit] {
        assert!(find(&scene, &machine.currency().show(amount)).is_some(), "{amount:?}");
    }
    assert_eq!(find(&scene, "insert a play note"), None);
}

#[test]
fn a_contract_is_followed_in_its_game_and_claimed_by_touch() {
    let mut cabinet = TestCabinet::new("");
    let (visitor, contract) = cabinet.script("bill 2000").offer(reelhouse::ledger::Task::Play, Some("777"));
    cabinet.talk_to(visitor).script("wait 500");
    assert!(find(&look(&cabinet), &format!("Play {} rounds on 777", contract.goal)).is_some());
    touch_words(&mut cabinet, "Accept");
    touch_words(&mut cabinet, "Close");
    let progress = format!("{} · 2 of {}", FLOOR.visitors[visitor].name, contract.goal);
    assert!(find(&look(cabinet.script("game 777; play 2")), &progress).is_some());
    assert_eq!(find(&look(cabinet.script("game clover")), &progress), None);
    cabinet.script("game 777; play 18; press back");
    touch_words(&mut cabinet, "Reward ready");
    touch_words(cabinet.script("wait 500"), "Reward (2)");
    assert_eq!(cabinet.books().promotional, contract.reward);
}

#[test]
fn a_visitor_who_is_near_is_prompted_for_and_answers() {
    let mut cabinet = TestCabinet::new("");
    let cell = cabinet.machine().hall().visitors.iter().find(|it| it.seated(0.0) > 0.0).unwrap().walker.cell;
    let (x, y) = view::on_screen(cell.middle());
    cabinet.cabinet.handle(Event::Control(Control::Point(x as u16, y as u16)));
    while cabinet.machine().hall().neighbour().is_none() {
        assert_eq!(cabinet.script("wait 100").state(), "hall");
    }
    let near = cabinet.machine().hall().neighbour().unwrap().identity;
    assert!(find(&look(&cabinet), &format!("{} · E to talk", FLOOR.visitors[near].name)).is_some());
    assert_eq!(cabinet.in_hall(HallControl::Talk).machine().talk().unwrap().visitor, near);
}

#[test]
fn people_are_drawn_from_the_back_to_the_front() {
    let mut cabinet = TestCabinet::new("");
    let theme = Theme::load_all(&all_needs(&cabinet)).remove(0);
    for _ in 0..100 {
        let scene = draw(cabinet.script("wait 700"), &theme);
        let feet: Vec<f32> = scene.places(theme.hall().shadow).map(|shadow| shadow.y).collect();
        assert!(feet.len() >= 9 && feet.is_sorted(), "{feet:?}");
    }
}

#[test]
fn it_keeps_to_the_frame_and_texture_budgets() {
    let (mut cabinet, folder) = (TestCabinet::new(""), tempfile::tempdir().unwrap());
    let mut frontend =
        Frontend::open(Output::Headless, &all_needs(&cabinet), Cache::at(folder.path().into(), u64::MAX))
            .unwrap();
    let mut frame = |cabinet: &TestCabinet| {
        frontend.submit(&draw(cabinet, frontend.theme())).unwrap();
        let counters = frontend.counters();
        assert!(counters.screens_painted <= 2.5 && counters.texture_switches <= 16, "{counters:?}");
        assert!(counters.texture_bytes <= MAX_TEXTURE_BYTES * 3 / 4, "{counters:?}");
        counters.uploads
    };
    assert!(frame(&cabinet) > 0);
    // Both jackpots' names have been lettered by then.
    frame(cabinet.script("wait 5000"));
    assert_eq!((0..200).map(|_| frame(cabinet.script("wait 450"))).sum::<usize>(), 0);
    cabinet.script("bill 500; press back");
    for _ in 0..60 {
        frame(cabinet.script("press right; wait 900"));
    }
    frame(cabinet.talk_to(3).script("wait 500"));
    assert_eq!(frame(cabinet.script("wait 500")), 0);
}

#[test]
fn every_picture_that_the_plan_names_is_there_at_its_size() {
    let people = FLOOR.visitors.iter().map(|it| &it.name).chain(FLOOR.staff.iter().map(|it| &it.name));
    let people = people.chain(FLOOR.passers.iter().map(|it| &it.name));
    let people = people.map(|name| (format!("person-{}", name.to_lowercase()), reelhouse::theme::SHEET));
    for (name, (w, h)) in people.chain(FLOOR.props.iter().map(|prop| (prop.art.clone(), prop.size))) {
        let svg =
            fs::read_to_string(format!("{}/assets/hall/art/{name}.svg", env!("CARGO_MANIFEST_DIR"))).unwrap();
        assert!(svg.contains(&format!("viewBox=\"0 0 {w} {h}\"")), "{name}");
    }
}
