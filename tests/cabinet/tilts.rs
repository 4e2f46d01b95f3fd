//! Each tilt is raised, clears or latches as the manual says, and harms no round.

use std::collections::BTreeSet;

use reelhouse::machine::{Event, Tilt};
use reelhouse_hal::fault::FaultKind;
use reelhouse_hal::panel::{Button, InputEvent, Lamp, Switch};
use strum::IntoEnumIterator;

use crate::common::TestCabinet;

/// Brings about a tilt's cause, or takes it away. False if these mocks cannot.
fn cause(it: &mut TestCabinet, tilt: Tilt, on: bool) -> bool {
    let fault = |kind| Some(kind).filter(|_| on);
    match tilt {
        Tilt::Rng => _ = it.script(if on { "fault rng-stuck on" } else { "fault rng-stuck off" }),
        Tilt::PowerFail => it.bench.panel.set_switch(Switch::PowerFail, on),
        Tilt::MainDoor => it.bench.panel.set_switch(Switch::MainDoor, on),
        Tilt::LogicDoor => it.bench.panel.set_switch(Switch::LogicDoor, on),
        Tilt::CashDoor => it.bench.panel.set_switch(Switch::CashDoor, on),
        Tilt::Shaken => it.bench.panel.set_switch(Switch::Tilt, on),
        Tilt::AcceptorOffline => it.bench.acceptor.set_fault(fault(FaultKind::Offline)),
        Tilt::AcceptorJam => it.bench.acceptor.set_fault(fault(FaultKind::Jam)),
        Tilt::StackerFull => it.bench.acceptor.set_fault(fault(FaultKind::StackerFull)),
        Tilt::CashBoxRemoved => it.bench.acceptor.set_fault(fault(FaultKind::CashBoxRemoved)),
        Tilt::AcceptorCheated => it.bench.acceptor.set_fault(fault(FaultKind::Cheated)),
        Tilt::AcceptorFailure => it.bench.acceptor.set_fault(fault(FaultKind::Failure)),
        Tilt::PrinterOffline => it.bench.printer.set_fault(fault(FaultKind::Offline)),
        Tilt::PrinterJam => it.bench.printer.set_fault(fault(FaultKind::Jam)),
        Tilt::PaperOut => it.bench.printer.set_fault(fault(FaultKind::PaperOut)),
        Tilt::PrinterOpen => it.bench.printer.set_fault(fault(FaultKind::CoverOpen)),
        Tilt::PrinterFailure => it.bench.printer.set_fault(fault(FaultKind::Failure)),
        Tilt::MetersOffline => it.bench.meters.set_fault(fault(FaultKind::Offline)),
        Tilt::PanelOffline => it.bench.panel.set_fault(fault(FaultKind::Offline)),
        Tilt::GameChanged if on => it.cabinet.handle(Event::GameFileChanged("game.toml".into())),
        Tilt::GameChanged => {}
        _ => return false,
    }
    it.script("wait 10");
    true
}

#[test]
fn each_tilt_stops_a_round_and_gives_it_back_unharmed() {
    let start = "bill 1000; force locked-wilds; press spin; wait 30000";
    let mut untouched = TestCabinet::new("");
    untouched.script(start).script("settle");
    let mut raised = 0;
    for tilt in Tilt::iter() {
        let mut it = TestCabinet::new("");
        it.script(start);
        if !cause(&mut it, tilt, true) {
            continue;
        }
        raised += 1;
        let round = it.books().round.clone();
        it.script("bill 500; press spin; press cash-out; wait 60000");
        assert_eq!(
            (it.state().as_str(), it.tilts(), &it.books().round),
            ("tilt", vec![tilt.to_string()], &round)
        );
        assert!(it.bench.panel.lit(Lamp::TowerFault) && it.logged(tilt.cause()), "{tilt}");
        assert_eq!(it.restart().script("wait 10").tilts(), [tilt.to_string()], "a restart mends nothing");

        cause(&mut it, tilt, false);
        let latches = matches!(tilt, Tilt::Shaken | Tilt::AcceptorCheated | Tilt::GameChanged);
        assert_eq!(it.machine().tilts().any(), latches, "{tilt}");
        assert_eq!(it.restart().machine().tilts().any(), latches, "{tilt}");
        it.script("switch reset-key on; settle");
        assert_eq!((it.credit(), it.tilts()), (untouched.credit(), Vec::new()), "{tilt}");
        assert!(it.stored().balanced() && !it.restart().machine().tilts().any());
    }
    assert_eq!(raised, 20);
}

#[test]
fn several_stand_at_once_and_a_key_clears_only_what_has_gone() {
    let mut it = TestCabinet::new("");
    it.script(
        "switch main-door on; switch tilt on; fault paper-out on; switch reset-key on; switch reset-key off",
    );
    assert_eq!(it.tilts(), ["main-door", "tilt", "paper-out"]);
    it.script("switch tilt off; switch main-door off; switch reset-key on");
    assert_eq!((it.tilts(), it.books().meters.door_openings), (vec!["paper-out".into()], 1));
}

#[test]
fn a_bump_clears_by_itself_in_amusement_mode() {
    let mut it = TestCabinet::new("mode = 'amusement'");
    assert_eq!(it.script("switch tilt on").state(), "tilt");
    assert_eq!(it.script("switch tilt off").state(), "idle");
}

#[test]
fn a_stuck_button_is_a_tilt_until_it_is_freed() {
    let mut it = TestCabinet::new("");
    it.cabinet.handle(Event::Input(InputEvent::Button { button: Button::MaxBet, down: true }));
    assert!(it.script("wait 29000").tilts().is_empty());
    assert_eq!(it.script("wait 2000").tilts(), ["stuck-button"]);
    it.cabinet.handle(Event::Input(InputEvent::Button { button: Button::MaxBet, down: false }));
    assert!(it.tilts().is_empty());
}

#[test]
fn money_that_comes_impossibly_fast_is_kept_on_the_books_and_latches() {
    let flood = "bill 100;".repeat(45);
    assert_eq!(TestCabinet::new("").script(&flood).credit(), 4500);
    let mut it = TestCabinet::new("mode = 'cash'");
    it.script(&flood);
    assert_eq!((it.credit(), it.bench.acceptor.stacked_value()), (4100, 4100));
    assert_eq!(it.restart().tilts(), ["money-rate"]);
}

#[test]
fn the_manual_lists_every_tilt_as_the_screen_words_it() {
    let manual = include_str!("../../docs/tilts.md");
    let row = |tilt: Tilt| {
        let latches = if tilt.latches(reelhouse::ledger::Mode::Cash) { "yes" } else { "" };
        format!("| {} | `{tilt}` | {} | {} | {latches} |", tilt.number(), tilt.cause(), tilt.remedy())
    };
    let table: Vec<String> = Tilt::iter().map(row).collect();
    let listed: Vec<&str> =
        manual.lines().filter(|line| line.starts_with("| ") && line.contains(" | `")).collect();
    assert!(listed == table, "the table in docs/tilts.md should be:\n{}", table.join("\n"));
    assert_eq!(Tilt::iter().map(Tilt::cause).collect::<BTreeSet<_>>().len(), table.len());
}
