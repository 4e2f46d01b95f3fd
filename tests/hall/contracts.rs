//! Offers, progress and claims.

use std::collections::BTreeSet;

use reelhouse::game::Rule;
use reelhouse::ledger::{Commit, Contract, Money, Record, Stamp, Task};
use reelhouse::machine::HallControl::{Accept, Close, Reward};
use reelhouse::machine::{Event, Standing, WallClock};
use reelhouse_hal::mock::Tear;

use crate::common::{NOON, TestCabinet};

const DAY: i64 = 86_400;

fn offers(cabinet: &TestCabinet) -> Vec<Contract> {
    let offer = |visitor| match cabinet.machine().standing(visitor) {
        Standing::Offered(contract) => Some(contract),
        _ => None,
    };
    (0..12).filter_map(offer).collect()
}

fn set_clock(cabinet: &mut TestCabinet, seconds: i64, synchronised: bool) {
    cabinet.clock = WallClock { stamp: Stamp { unix: NOON.stamp.unix + seconds, offset: 0 }, synchronised };
    cabinet.cabinet.handle(Event::Clock(cabinet.clock));
}

#[test]
fn twelve_different_contracts_cover_every_game() {
    let offers = offers(&TestCabinet::new(""));
    let kinds: BTreeSet<_> = offers.iter().map(|it| format!("{:?} {:?}", it.task, it.game)).collect();
    assert_eq!(kinds.len(), 12);
    assert_eq!(offers.iter().map(|it| it.reward.0).min(), Some(150));
    assert_eq!(offers.iter().map(|it| it.reward.0).max(), Some(700));
}

#[test]
fn a_task_that_no_game_allows_is_not_offered() {
    let offers = offers(&TestCabinet::new("games = [\"777\", \"clover\"]"));
    assert_eq!(offers.len(), 12);
    assert!(offers.iter().all(|it| !matches!(it.task, Task::Feature | Task::FreeGames)));
}

#[test]
fn progress_starts_at_acceptance_counts_its_own_game_and_stops_at_the_goal() {
    let mut cabinet = TestCabinet::new("");
    let (visitor, offer) = cabinet.script("bill 5000; game 777; play 3").accept(Task::Play, Some("777"));
    assert_eq!(cabinet.script("game clover; play 3").contract(visitor).progress, 0);
    assert_eq!(cabinet.script("game 777; press spin; wait 500").contract(visitor).progress, 0, "unfinished");
    assert_eq!(cabinet.script("settle").restart().contract(visitor).progress, 1);
    assert_eq!(cabinet.script("play 25").contract(visitor).progress, offer.goal);
}

#[test]
fn wins_patterns_and_features_are_counted_as_they_happened() {
    let mut cabinet = TestCabinet::new("");
    let wins = cabinet.script("bill 10000").accept(Task::Win, None).0;
    let rounds = &cabinet.script("game 777; play 25").books().history.rounds;
    assert!(rounds.iter().any(|round| round.paid == round.stake), "a returned stake is no win");
    let won = rounds.iter().filter(|round| round.paid > round.stake).count();
    assert!((1..10).contains(&won));
    assert_eq!(cabinet.contract(wins).progress as usize, won);

    let patterns = cabinet.accept(Task::Patterns, Some("clover")).0;
    let rounds = cabinet.script("game clover; play 8").books().history.rounds.iter();
    let hit = rounds.flat_map(|it| &it.round.spin.wins).filter(|it| matches!(it.rule, Rule::Pattern { .. }));
    let hit = hit.count();
    assert!((1..8).contains(&hit));
    assert_eq!(cabinet.contract(patterns).progress as usize, hit);

    let [feature, free] =
        [Task::Feature, Task::FreeGames].map(|it| cabinet.accept(it, Some("midnight-gold")).0);
    cabinet.script("game midnight-gold; force vault; play 1");
    assert_eq!([feature, free].map(|it| cabinet.contract(it).claimable()), [true, false]);
    assert!(cabinet.script("force locked-wilds; play 1").contract(free).claimable());
}

#[test]
fn early_double_and_after_restart_claims_pay_nothing_more() {
    let mut cabinet = TestCabinet::new("");
    let early = cabinet.script("bill 500").offer(Task::Play, None).0;
    assert_eq!(cabinet.talk_to(early).in_hall(Reward).in_hall(Accept).in_hall(Reward).promotional(), 0);
    let (visitor, reward) = cabinet.earn();
    assert_eq!(cabinet.in_hall(Reward).in_hall(Reward).in_hall(Accept).in_hall(Reward).promotional(), reward);
    cabinet.restart().script("play 25").talk_to(visitor).in_hall(Accept).in_hall(Reward);
    assert_eq!(cabinet.stored().meters.promotional_in, Money(reward));

    let mut books = cabinet.stored();
    let records = vec![Record::RewardClaimed { visitor }];
    assert!(books.apply(&Commit { number: books.commits + 1, at: books.at, records }).is_err());
}

#[test]
fn a_cut_at_every_write_of_a_claim_neither_loses_nor_repeats_it() {
    let mut outcomes = BTreeSet::new();
    for tear in [Tear::Lost, Tear::Kept, Tear::Garbled(2)] {
        for writes in 0.. {
            let mut cabinet = TestCabinet::new("");
            let (visitor, reward) = cabinet.earn();
            let credit = cabinet.script("wait 20000").credit();
            cabinet.disks[0].cut_power_after(writes);
            let shown = cabinet.in_hall(Reward).promotional() > 0;
            let claimed = cabinet.power_cut(tear).contract(visitor).claimed;
            assert!(claimed || !shown, "{tear:?} after {writes}");
            assert_eq!(cabinet.promotional(), if claimed { reward } else { 0 }, "{tear:?} after {writes}");
            cabinet.script("settle").talk_to(visitor).in_hall(Reward);
            assert_eq!((cabinet.credit(), cabinet.stored().promotional), (credit, Money(reward)));
            outcomes.insert((shown, claimed));
            if shown {
                break;
            }
        }
    }
    assert_eq!(outcomes.len(), 3, "cuts fell before, within and after the claim");
}

#[test]
fn offers_change_at_local_midnight_and_a_clock_set_back_never_reopens_a_day() {
    let mut cabinet = TestCabinet::new("");
    let first = offers(&cabinet);
    let (visitor, reward) = cabinet.earn();
    cabinet.in_hall(Reward).in_hall(Close);
    set_clock(&mut cabinet, DAY / 2 - 60, true);
    assert!(cabinet.contract(visitor).claimed);
    let second = offers(cabinet.script("wait 61000"));
    assert!(second.len() == 12 && second != first);

    set_clock(&mut cabinet, 0, true);
    assert_eq!(offers(&cabinet), second);
    assert_eq!(offers(cabinet.restart()), second);
    let visitor = cabinet.accept(Task::Play, None).0;
    set_clock(&mut cabinet, DAY, true);
    assert!(
        matches!(cabinet.machine().standing(visitor), Standing::Accepted(_)),
        "it is still the second day"
    );
    assert_eq!(cabinet.books().meters.promotional_in, Money(reward));
}

#[test]
fn a_clock_in_doubt_opens_no_day() {
    let mut cabinet = TestCabinet::new("");
    set_clock(&mut cabinet, 400 * DAY, false);
    assert_eq!(offers(&cabinet), []);
    set_clock(&mut cabinet, 0, true);
    let visitor = cabinet.accept(Task::Play, None).0;
    set_clock(&mut cabinet, 400 * DAY, false);
    assert!(matches!(cabinet.machine().standing(visitor), Standing::Accepted(_)));
}

#[test]
fn the_cap_limits_what_a_day_promises() {
    let mut cabinet = TestCabinet::new("contracts.daily_cap = 600");
    cabinet.accept(Task::Play, None);
    assert_eq!(offers(&cabinet).iter().map(|it| it.reward.0).collect::<BTreeSet<_>>(), [150, 200].into());
    (0..12).for_each(|visitor| _ = cabinet.talk_to(visitor).in_hall(Accept));
    assert!((550..=600).contains(&cabinet.books().contracts.promised().0));
}

#[test]
fn contracts_are_off_in_cash_mode_unless_the_operator_turns_them_on() {
    let cash = "mode = 'cash'\ngames = ['777', 'clover']\n";
    assert_eq!(offers(&TestCabinet::new(cash)), []);
    assert_eq!(offers(&TestCabinet::new(&format!("{cash}contracts.enabled = true"))).len(), 12);
}

#[test]
fn diagnostics_show_the_greatest_daily_cost_and_set_the_cap_and_the_chooser() {
    let mut cabinet = TestCabinet::new("");
    let all = Money::total(offers(&cabinet).iter().map(|it| it.reward)).unwrap();
    let intro = |cabinet: &TestCabinet| cabinet.machine().service().unwrap().page.intro.clone();
    cabinet.script("switch service-key on; choose settings; choose contracts");
    assert!(intro(&cabinet).contains(&cabinet.machine().currency().show(all)), "{}", intro(&cabinet));
    cabinet.script("choose most rewards; choose change; type 5; choose ok; choose confirm; press back");
    assert!(intro(&cabinet).contains("at most $5.00"), "{}", intro(&cabinet));
    cabinet.script("press back; choose play; choose game chooser; choose change");
    assert!(!cabinet.machine().has_hall());
}
