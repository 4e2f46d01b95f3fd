//! Rounds and features.

use reelhouse::cue::Cue;
use reelhouse::game::Feature;
use reelhouse::ledger::Money;
use reelhouse::machine::{Control, Event, Phase, State, StopStyle, Tier};
use reelhouse::runtime::script::{Rig, TICK};
use reelhouse_hal::meters::HardMeter;
use reelhouse_hal::panel::{Button, InputEvent, Lamp};

use crate::common::TestCabinet;

#[test]
fn the_stake_is_taken_at_the_press_and_the_win_paid_once_at_the_end() {
    let mut it = TestCabinet::new("");
    it.script("bill 10000");
    for round in 1..=150 {
        let before = it.credit();
        it.script("press spin");
        assert_eq!((it.state().as_str(), it.credit()), ("spin", before - 20));
        let drawn = it.books().round.clone().unwrap().round;
        it.script("settle");
        let paid = it.books().history.rounds.back().unwrap().paid.0;
        assert_eq!(it.machine().table().spin.board, drawn.spin.board);
        assert!(paid == drawn.spin.credits() || !drawn.features.is_empty());
        assert_eq!((it.credit(), it.books().meters.games_played), (before - 20 + paid, round));
    }
    assert_eq!(&it.stored(), it.books());
}

#[test]
fn a_plain_round_costs_two_commits() {
    let mut it = TestCabinet::new("games = ['777']");
    it.script("bill 10000; wait 5000");
    let before = it.books().commits;
    it.script("play 100");
    assert_eq!(it.books().commits - before, 200);
}

#[test]
fn too_little_credit_starts_nothing() {
    let mut it = TestCabinet::new("");
    it.script("bill 30; press bet-up; press spin");
    assert_eq!(
        (it.state().as_str(), it.credit(), it.notice().as_str()),
        ("idle", 30, "Not enough credit for this bet")
    );
    assert!(!it.bench.panel.lit(Lamp::Spin));
    it.script("press bet-down");
    assert!(it.bench.panel.lit(Lamp::Spin));
}

#[test]
fn a_held_button_starts_one_game() {
    let mut it = TestCabinet::new("");
    it.script("bill 1000");
    for _ in 0..4 {
        it.cabinet.handle(Event::Input(InputEvent::Button { button: Button::Spin, down: true }));
        it.script("wait 6000");
    }
    assert_eq!(it.books().meters.games_played, 1);
}

#[test]
fn the_bet_is_fixed_for_the_round_and_max_bet_does_not_spin() {
    let mut it = TestCabinet::new("");
    it.script("bill 1000; press max-bet");
    assert_eq!((it.state().as_str(), it.machine().bet()), ("idle", 200));
    it.script("press spin; press bet-down; press cash-out; game 777; settle");
    assert_eq!((it.machine().bet(), it.machine().game().id.as_str()), (200, "midnight-gold"));
    assert_eq!(it.books().meters.voucher_out, Money::ZERO);
}

#[test]
fn a_skill_stop_lands_sooner_on_the_same_result() {
    let play = |stop: &str| {
        let mut it = TestCabinet::new("");
        it.script("bill 1000; press spin; wait 100").script(stop);
        let last = it.machine().table().reels.clone().unwrap().target.unwrap().landings.pop().unwrap();
        it.script("settle");
        (last, it.machine().table().spin.clone(), it.credit())
    };
    let (slow, fast) = (play(""), play("press spin"));
    assert!(fast.0.at < slow.0.at && fast.0.style == StopStyle::Power);
    assert_eq!((slow.1, slow.2), (fast.1, fast.2));
}

#[test]
fn an_exit_queued_in_a_spin_waits_for_the_settlement() {
    let mut it = TestCabinet::new("");
    it.script("bill 1000; force vault; press spin; press back");
    while it.books().round.is_some() {
        assert_ne!(it.state(), "hall");
        it.pass_time(TICK).unwrap();
    }
    it.script("settle");
    assert_eq!(it.state(), "hall");
    assert_eq!(it.credit(), 980 + it.books().meters.coin_out.0);
}

#[test]
fn only_a_return_above_the_stake_is_celebrated() {
    assert_eq!([19, 20, 21].map(|win| Tier::of(Money(win), Money(20))), [None, None, Some(Tier::Plain)]);
    let mut it = TestCabinet::new("");
    let mut seen = [false; 3];
    it.script("bill 20000");
    for _ in 0..300 {
        it.cabinet.take_cues().count();
        it.script("press spin");
        let round = it.books().round.clone().unwrap().round;
        it.script("settle");
        if round.features.is_empty() && round.spin.credits() > 0 {
            let cheered = it.cabinet.take_cues().any(|cue| {
                matches!(cue, Cue::WinPlain | Cue::WinBig | Cue::WinMega | Cue::Count | Cue::Coins)
            });
            assert_eq!(cheered, round.spin.credits() > 20);
            seen[(round.spin.credits().cmp(&20) as i8 + 1) as usize] = true;
        }
    }
    assert_eq!(seen, [true; 3], "wins below, at and above the stake");
}

fn phases(force: &str) -> (String, Vec<Phase>) {
    let mut it = TestCabinet::new("");
    it.script("bill 1000").script(&format!("force {force}; press spin"));
    let (mut state, mut phases) = (String::new(), Vec::new());
    while it.books().round.is_some() {
        if let Some(featured) = it.machine().featured().filter(|it| it.play.feature == 0) {
            phases.push(featured.play.phase);
            state = it.state();
        }
        it.pass_time(TICK).unwrap();
    }
    phases.dedup();
    (state, phases)
}

#[test]
fn every_feature_runs_in_order_and_ends_with_no_press_at_all() {
    use Phase::*;
    let (state, stars) = phases("free-games");
    assert_eq!(
        (state.as_str(), &stars[..7]),
        ("free-games", &[Bell, Choosing, Opened, Intro, Ready, Playing, Result][..])
    );
    assert!(stars.ends_with(&[Playing, Result, Total, Return]));
    let (state, locks) = phases("locked-wilds");
    assert_eq!((state.as_str(), &locks[..4]), ("locked-wilds", &[Bell, Intro, Ready, Playing][..]));
    let (state, vault) = phases("vault");
    assert!(
        state == "bonus"
            && vault.starts_with(&[Bell, Intro, Choosing, Opened])
            && vault.ends_with(&[Opened, Result, Total, Return])
    );
    assert!(phases("wheel").1.starts_with(&[Bell, Intro, Ready, Playing, Result]));
    assert_eq!(phases("jackpot").1, [Bell, Total, Return]);
}

#[test]
fn the_vault_pays_the_boxes_that_were_touched() {
    let mut it = TestCabinet::new("");
    it.script("bill 1000; force vault; press spin");
    let round = it.books().round.clone().unwrap().round;
    let Feature::Vault(vault) = &round.features[0] else { panic!("{round:?}") };
    let places: Vec<u8> = (0..vault.picks).map(|pick| 11 - 2 * pick).collect();
    for &place in &places {
        while !matches!(it.machine().state(), State::Bonus(play) if play.phase == Phase::Choosing) {
            it.pass_time(TICK).unwrap();
        }
        // An open box, or one that is not there, cannot be picked.
        [11, 200, place]
            .into_iter()
            .for_each(|place| it.cabinet.handle(Event::Control(Control::Pick(place))));
    }
    it.script("settle");
    let boxes: u64 = places.iter().map(|&place| vault.prizes[usize::from(place)]).sum();
    assert_eq!(it.credit(), 980 + round.spin.credits() + boxes);
}

#[test]
fn a_jackpot_pays_what_its_meter_showed() {
    let mut it = TestCabinet::new("");
    it.script("bill 5000; play 30; press bet-up; force jackpot; press spin");
    let shown = it.machine().jackpots(it.machine().game(), 40)[0].1;
    it.script("settle");
    assert_eq!(it.books().meters.progressive_out, shown);
    let pool = &it.books().pools["midnight-gold"]["GRAND"];
    assert_eq!((pool.hits, pool.paid), (1, shown.0));
}

#[test]
fn hard_meters_count_all_that_the_books_do() {
    let mut it = TestCabinet::new("");
    it.script("bill 2000; bill 550; press max-bet; play 9; wait 10000");
    let meters = it.books().meters.clone();
    let read = [HardMeter::Credit, HardMeter::In, HardMeter::Out, HardMeter::Played]
        .map(|meter| it.bench.meters.reading(meter));
    assert_eq!(read, [25, meters.coin_in.0 / 100, meters.won().unwrap().0 / 100, meters.games_played]);
}

#[test]
fn attract_comes_back_only_at_zero_credit() {
    let mut it = TestCabinet::new("");
    assert_eq!(it.state(), "attract");
    assert_eq!(it.script("bill 100; wait 600000").state(), "idle");
    assert_eq!(it.script("press cash-out; settle; wait 46000").state(), "attract");
}
