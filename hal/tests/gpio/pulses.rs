//! Pulse acceptors.

use std::iter::from_fn;

use reelhouse_hal::acceptor::{
    Acceptor, AcceptorCommand, AcceptorEvent, Bookmark, Document, Held, Report, Step,
};
use reelhouse_hal::fault::FaultKind;
use reelhouse_hal::gpio::Level::{High, Low};
use reelhouse_hal::gpio::{PulseAcceptor, PulseWiring, Signal, Wiring};

use crate::{Rig, input, ms};

const LINE: u8 = 4;
const INHIBIT: u8 = 26;
const COIN: Document = Document::Coin { value: 25, currency: None };

fn booting(held: Option<Held>, bookmark: Bookmark) -> (Rig, PulseAcceptor) {
    let inhibit = Some(Signal { pin: INHIBIT, active: Low });
    let wiring =
        PulseWiring { line: input(LINE, Low), inhibit, unit: COIN, shortest: ms(15), longest: ms(150) };
    let rig = Rig::new(Wiring { acceptors: vec![wiring], ..Wiring::default() });
    let mut acceptor = rig.gpio.acceptors().remove(0);
    acceptor.command(AcceptorCommand::Resume { held, bookmark });
    acceptor.command(AcceptorCommand::Enable(true));
    (rig, acceptor)
}

fn ready() -> (Rig, PulseAcceptor) {
    let (mut rig, mut acceptor) = booting(None, Bookmark::default());
    rig.wait(600);
    assert_eq!(acceptor.poll(ms(0)), Some(AcceptorEvent::Health(None)));
    (rig, acceptor)
}

/// Acknowledges every report.
fn reports(acceptor: &mut PulseAcceptor) -> Vec<Report> {
    let mut reports = Vec::new();
    while let Some(event) = acceptor.poll(ms(0)) {
        if let AcceptorEvent::Report(report) = event {
            reports.push(report);
            acceptor.command(AcceptorCommand::Acknowledge);
        }
    }
    reports
}

fn steps(acceptor: &mut PulseAcceptor) -> Vec<Step> {
    reports(acceptor).into_iter().map(|report| report.step).filter(|step| *step != Step::Mark).collect()
}

fn coins(count: usize) -> Vec<Step> {
    vec![Step::Counted(COIN); count]
}

/// <https://github.com/21isenough/LightningATM/issues/45>
#[test]
fn trains_that_run_together_are_worth_their_sum() {
    let (mut rig, mut acceptor) = ready();
    for width in [15, 20, 50, 100, 150] {
        rig.ground(LINE, width, 20).ground(LINE, width, 5);
    }
    assert_eq!(steps(&mut acceptor), coins(10));
}

/// <https://github.com/ivanalayan15/JuanFi/issues/173>
#[test]
fn static_neither_adds_a_coin_nor_splits_one() {
    let (mut rig, mut acceptor) = ready();
    for width in 0..200 {
        rig.ground(LINE, width % 7, 5);
    }
    rig.wait(2000);
    assert_eq!(steps(&mut acceptor), []);
    rig.ground(LINE, 25, 1).ground(LINE, 25, 50);
    assert_eq!(steps(&mut acceptor), coins(1));
}

#[test]
fn pulses_queue_behind_an_unanswered_report_even_while_inhibited() {
    let (mut rig, mut acceptor) = ready();
    rig.ground(LINE, 50, 50);
    assert_eq!(from_fn(|| acceptor.poll(ms(0))).count(), 1);
    acceptor.command(AcceptorCommand::Enable(false));
    for _ in 0..99 {
        rig.ground(LINE, 50, 50);
    }
    assert_eq!(acceptor.poll(ms(0)), None);
    acceptor.command(AcceptorCommand::Acknowledge);
    assert_eq!(steps(&mut acceptor), coins(99));
}

#[test]
fn a_stalled_scanner_measures_pulses_by_their_time_stamps() {
    let (mut rig, mut acceptor) = ready();
    for level in [Some(Low), None].repeat(20) {
        rig.chip.drive(LINE, level);
        rig.chip.pass(ms(50));
    }
    rig.wait(1);
    assert_eq!(steps(&mut acceptor), coins(20));
}

#[test]
fn a_train_of_the_wrong_width_is_one_dispute_and_no_credit() {
    let (mut rig, mut acceptor) = ready();
    rig.ground(LINE, 151, 300).ground(LINE, 300, 300).ground(LINE, 14, 1100);
    let detail = "pulses of the wrong width were not credited: 3".into();
    assert_eq!(steps(&mut acceptor), [Step::Unknown { detail }]);
    assert_eq!(acceptor.trace().lines, ["151 ms: doubtful", "300 ms: doubtful", "14 ms: doubtful"]);
}

#[test]
fn a_stuck_line_is_a_fault_that_refuses_money_and_is_worth_nothing() {
    let (mut rig, mut acceptor) = ready();
    rig.chip.drive(LINE, Some(Low));
    rig.wait(1100);
    assert!(
        matches!(acceptor.poll(ms(0)), Some(AcceptorEvent::Health(Some(it))) if it.kind == FaultKind::Failure)
    );
    rig.chip.drive(LINE, None);
    rig.wait(2000);
    assert_eq!(from_fn(|| acceptor.poll(ms(0))).collect::<Vec<_>>(), [AcceptorEvent::Health(None)]);
    assert_eq!(rig.levels(INHIBIT), [Low, High, Low, High]);
}

#[test]
fn money_is_refused_while_starting_and_while_disabled() {
    let (mut rig, mut acceptor) = booting(None, Bookmark::default());
    rig.wait(10).ground(LINE, 50, 400);
    assert_eq!((steps(&mut acceptor), rig.levels(INHIBIT)), (vec![], vec![Low]));
    assert_eq!(rig.wait(100).levels(INHIBIT), [Low, High]);
    acceptor.command(AcceptorCommand::Enable(false));
    assert_eq!(rig.wait(1).levels(INHIBIT), [Low, High, Low]);
}

#[test]
fn a_note_that_an_earlier_acceptor_was_stacking_is_settled() {
    let settled =
        |credited| steps(&mut booting(Some(Held { document: COIN, credited }), Bookmark::default()).1);
    assert_eq!(settled(true), [Step::Closed]);
    assert!(matches!(settled(false)[..], [Step::Unknown { .. }]));
}

#[test]
fn a_cut_is_one_dispute_until_the_whole_train_is_in_the_books() {
    let disputed_after = |report: &Report| {
        let after = reports(&mut booting(None, report.bookmark.clone()).1);
        for report in &after {
            assert!(matches!(report.step, Step::Unknown { .. }));
            assert_eq!(steps(&mut booting(None, report.bookmark.clone()).1), []);
        }
        after.len()
    };
    let (mut rig, mut acceptor) = ready();
    rig.ground(LINE, 50, 300).ground(LINE, 50, 300);
    assert_eq!(reports(&mut acceptor).iter().map(disputed_after).collect::<Vec<_>>(), [1, 1]);
    rig.wait(1000);
    assert_eq!(reports(&mut acceptor).iter().map(disputed_after).collect::<Vec<_>>(), [0]);
    // The books were busy until this train was over.
    rig.ground(LINE, 50, 50).ground(LINE, 50, 2000);
    assert_eq!(reports(&mut acceptor).iter().map(disputed_after).collect::<Vec<_>>(), [1, 0]);
}

#[test]
fn a_chip_that_is_lost_is_a_dispute_only_in_mid_train() {
    for (silence, disputes) in [(50, 1), (1100, 0)] {
        let (mut rig, mut acceptor) = ready();
        rig.ground(LINE, 50, silence).chip.set_missing(true);
        rig.wait(2000);
        assert_eq!(
            steps(&mut acceptor).iter().filter(|step| matches!(step, Step::Unknown { .. })).count(),
            disputes
        );
    }
}
