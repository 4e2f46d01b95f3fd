//! The ways into and out of the hall.

use std::time::Duration;

use reelhouse::hall::{FLOOR, Facing};
use reelhouse::machine::{Control, Event, HallControl, Place};

use crate::common::TestCabinet;

#[test]
fn attract_shows_the_hall_and_money_leads_to_the_game() {
    let mut cabinet = TestCabinet::new("");
    assert!(cabinet.machine().in_hall() && cabinet.state() == "attract");
    cabinet.script("bill 2000; press bet-up; press spin; settle; play 5");
    assert_eq!((cabinet.state().as_str(), cabinet.books().meters.games_played), ("idle", 6));
}

#[test]
fn a_plain_chooser_or_a_single_game_has_no_hall_and_no_contracts() {
    for config in ["play.chooser = \"plain\"", "games = [\"777\"]"] {
        let mut cabinet = TestCabinet::new(config);
        assert!(!cabinet.machine().in_hall());
        assert!(!cabinet.script("press back").machine().in_hall() && !cabinet.machine().has_contracts());
    }
}

#[test]
fn buttons_reach_every_game_the_table_and_the_visitors() {
    let mut cabinet = TestCabinet::new("");
    cabinet.script("press right; press right; press spin");
    assert_eq!((cabinet.state().as_str(), cabinet.machine().game().id.as_str()), ("idle", "clover"));
    assert_eq!(cabinet.script("press back; press right").machine().spotlight(), Place::FortuneTable);
    let Place::Visitor(visitor) = cabinet.script("press right").machine().spotlight() else { panic!() };
    assert_eq!(cabinet.script("press select").machine().talk().unwrap().visitor, visitor);
    assert!(cabinet.script("press select").books().contracts.accepted.contains_key(&visitor));
    assert_eq!(cabinet.script("press select").machine().talk(), None);
}

#[test]
fn walking_lights_the_cabinet_opposite_and_leaving_returns_to_the_same_spot() {
    let mut cabinet = TestCabinet::new("");
    cabinet.in_hall(HallControl::Steer(Facing::Right, true)).script("wait 1000");
    cabinet.in_hall(HallControl::Steer(Facing::Right, false)).script("wait 500");
    let spot = cabinet.machine().hall().player.clone();
    assert_ne!(spot.cell, FLOOR.player);
    assert_eq!(cabinet.script("press select").machine().game().id, "clover");
    cabinet.script("bill 2000; play 2; press back; wait 1000");
    assert_eq!((cabinet.state().as_str(), &cabinet.machine().hall().player), ("hall", &spot));
}

#[test]
fn money_goes_in_and_out_in_the_hall() {
    let mut cabinet = TestCabinet::new("");
    assert_eq!(cabinet.script("press back; bill 500").credit(), 500);
    assert_eq!(cabinet.state(), "hall");
    assert_eq!(cabinet.script("press cash-out; settle").books().meters.voucher_out.0, 500);
    assert_eq!(cabinet.state(), "hall");
    assert_eq!(
        cabinet.script("wait 46000; bill 500; play 1").state(),
        "idle",
        "the next player stays in the game"
    );
}

#[test]
fn a_tilt_or_diagnostics_closes_the_dialog_and_comes_back_to_the_hall() {
    for (switch, state) in [("main-door", "tilt"), ("service-key", "diagnostics")] {
        let mut cabinet = TestCabinet::new("");
        cabinet.script("bill 500").talk_to(3).script(&format!("switch {switch} on"));
        cabinet.in_hall(HallControl::Accept);
        assert_eq!((cabinet.state().as_str(), cabinet.machine().talk()), (state, None));
        cabinet.script(&format!("switch {switch} off; settle"));
        assert_eq!((cabinet.state().as_str(), cabinet.credit()), ("hall", 500));
        assert!(cabinet.books().contracts.accepted.is_empty());
    }
}

#[test]
fn the_people_move_only_while_they_can_be_seen() {
    let mut cabinet = TestCabinet::new("");
    let time = |cabinet: &mut TestCabinet, script| cabinet.script(script).machine().hall().time();
    assert_eq!(time(&mut cabinet, "wait 1500"), Duration::from_millis(1500));
    let before = time(&mut cabinet, "bill 2000");
    assert_eq!(time(&mut cabinet, "play 5; wait 9000"), before);
    assert_eq!(time(cabinet.talk_to(0), "wait 9000"), before);
    assert!(time(&mut cabinet, "press back; wait 3600000") <= before + Duration::from_secs(20));
}

#[test]
fn the_hall_leaves_the_games_draws_alone() {
    let boards = |stroll: bool| {
        let mut cabinet = TestCabinet::new("");
        cabinet.script("bill 2000; press back");
        if stroll {
            cabinet.cabinet.handle(Event::Control(Control::Point(400, 700)));
            assert_ne!(cabinet.script("wait 15000").machine().hall().player.cell, FLOOR.player);
        }
        cabinet.script("game 777; play 10");
        cabinet.books().history.rounds.iter().map(|round| round.round.clone()).collect::<Vec<_>>()
    };
    assert_eq!(boards(true), boards(false));
}
