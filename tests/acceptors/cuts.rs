//! Power is cut at every step of a note, a coin and a ticket.

use std::time::Duration;

use reelhouse::ledger::Inlet;
use reelhouse_hal::acceptor::Protocol::{self, *};
use reelhouse_hal::serial::Direction;
use reelhouse_hal::simulator::acceptor::{Item, Model, Place, Trouble};

use crate::rig::{COIN, Kind, NOTE, Rig, seconds};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cut {
    /// The program is restarted at once.
    Crash,
    /// The host is away for longer than any escrow lasts.
    Host,
    Device,
    Both,
}

/// The steps at which something happens, from the first item's arrival until the second is in.
fn moments(kind: &Kind, feed: &[Item; 2]) -> Vec<(u32, bool)> {
    let mut rig = Rig::new(kind);
    rig.insert(feed.clone());
    let (mut moments, mut last) = (Vec::new(), rig.progress());
    for step in 1.. {
        rig.step();
        let progress @ (_, _, writing, place) = rig.progress();
        if std::mem::replace(&mut last, progress) != progress {
            moments.push((step, writing));
        }
        if rig.at_rest() && rig.credit() == rig.stacked()
            || rig.credit() > 0 && place == Place::Escrow && rig.disk.held(Inlet::Notes).is_none()
        {
            break;
        }
    }
    assert!(moments.len() > 6, "{kind}");
    moments
}

/// Whether the protocol has no way to tell the outcome after this cut.
fn unknowable(kind: &Kind, cut: Cut, rig: &Rig) -> bool {
    let open = rig.disk.held(Inlet::Notes).is_some_and(|held| !held.credited) || rig.machine.writing();
    let device_cut = matches!(cut, Cut::Device | Cut::Both);
    let past_escrow = rig.link.device.place() != Place::Escrow;
    match (kind.settings.protocol, kind.model) {
        // The buffer is emptied. With no accept counter, nothing shows whether it held a coin.
        (Cctalk, Model::Basic) if kind.settings.coins => {
            cut == Cut::Device || cut == Cut::Both && rig.stacked() > 0
        }
        // A counter that reads zero may be one that does not last.
        (Cctalk, _) if kind.settings.coins && rig.stacked() == 0 => cut == Cut::Device,
        (Cctalk, _) if kind.settings.coins => device_cut && rig.stacked() > rig.credit(),
        (Cctalk, _) => device_cut && open,
        (Id003 | Ssp | Essp, Model::Full) => false,
        (Id003, Model::Basic) => device_cut && open && past_escrow,
        // After a power-up, nothing shows which note an event is about.
        (Ebds | Apex, _) => device_cut && open,
        // Each event is sent once and nothing is counted.
        (Ssp | Essp, Model::Basic) => open || cut == Cut::Device && !past_escrow,
    }
}

fn survives(kind: &Kind, feed: &[Item; 2], cut: Cut, steps: u32, commit_lands: bool) -> bool {
    let mut rig = Rig::new(kind);

    rig.case = format!("{kind}, {feed:?}, {cut:?} after {steps} steps, commit lands: {commit_lands}");
    rig.insert(feed.clone());
    (0..steps).for_each(|_| rig.step());
    let unknowable = unknowable(kind, cut, &rig);
    let (unbooked, first) = (rig.stacked() - rig.credit(), rig.credit() == 0);
    if matches!(cut, Cut::Device | Cut::Both) {
        rig.link.device.power_cycle();
    }
    match cut {
        Cut::Crash => rig.cut_host(Duration::from_millis(50), commit_lands),
        Cut::Host | Cut::Both => rig.cut_host(seconds(40), commit_lands),
        Cut::Device => {}
    }
    rig.settle();
    let disputed = !rig.disk.disputes.is_empty();
    if disputed {
        assert!(unknowable, "a needless dispute\n{rig}");
    }
    match (kind.settings.coins, disputed) {
        (false, true) => rig.assert_one_dispute(),
        (true, true) => assert!(rig.disk.disputes.len() == 1 && rig.credit() <= rig.stacked(), "{rig}"),
        // The one documented loss: the first coin of a run at the instant of a cut, which neither end remembers.
        (true, false) if kind.model == Model::Basic && cut == Cut::Both && first => {
            assert!((rig.credit()..=rig.credit() + unbooked).contains(&rig.stacked()), "{rig}");
        }
        _ => rig.assert_exact(),
    }
    let before = rig.credit();
    rig.feed([kind.cash()]);
    assert!(rig.credit() > before, "it takes no money afterwards\n{rig}");
    disputed
}

fn cut_everywhere(kinds: impl Iterator<Item = Kind>) {
    for kind in kinds {
        let (mut cases, mut disputes) = (0, 0);
        for feed in kind.feeds() {
            for (steps, writing) in moments(&kind, &feed) {
                for cut in [Cut::Crash, Cut::Host, Cut::Device, Cut::Both] {
                    for lands in
                        [false, true].into_iter().filter(|lands| !lands || writing && cut != Cut::Device)
                    {
                        cases += 1;
                        disputes += u32::from(survives(&kind, &feed, cut, steps, lands));
                    }
                }
            }
        }
        println!("{kind}: {cases} cuts, {disputes} disputes");
    }
}

fn of(protocols: &[Protocol]) -> impl Iterator<Item = Kind> {
    Kind::all().filter(|kind| protocols.contains(&kind.settings.protocol))
}

#[test]
fn id003_survives_a_cut_at_every_step() {
    cut_everywhere(of(&[Id003]));
}

#[test]
fn ebds_survives_a_cut_at_every_step() {
    cut_everywhere(of(&[Ebds, Apex]));
}

#[test]
fn ssp_survives_a_cut_at_every_step() {
    cut_everywhere(of(&[Ssp, Essp]));
}

#[test]
fn cctalk_survives_a_cut_at_every_step() {
    cut_everywhere(of(&[Cctalk]));
}

#[test]
fn a_second_cut_during_recovery_neither_loses_nor_doubles_a_note() {
    for kind in Kind::validators().filter(|kind| kind.settings.protocol != Essp) {
        for steps in (0..900).step_by(25) {
            let mut rig = Rig::new(&kind);
            rig.case = format!("{kind}, second cut after {steps} steps");
            rig.insert([NOTE]);
            rig.until_at(Place::Stacking);
            rig.wait(Duration::from_millis(300));
            rig.link.device.power_cycle();
            rig.cut_host(seconds(1), true);
            (0..steps).for_each(|_| rig.step());
            rig.cut_host(seconds(1), steps % 2 == 0);
            rig.settle();
            if rig.disk.disputes.is_empty() { rig.assert_credit(500) } else { rig.assert_one_dispute() }
        }
    }
}

#[test]
fn a_note_held_under_another_protocol_is_a_dispute() {
    let mut rig = Rig::new(&Kind::new(Ebds, Model::Full));
    rig.insert([NOTE]);
    rig.until_at(Place::Stacking);
    rig.reconfigure(&Kind::new(Id003, Model::Full));
    rig.settle();
    rig.assert_one_dispute();
}

#[test]
fn a_blank_stack_at_power_up_does_not_pay_for_a_note_that_was_pulled_out_in_the_dark() {
    let mut rig = Rig::new(&Kind::new(Ebds, Model::Basic));
    rig.insert([NOTE]);
    rig.until("the record", |rig| rig.disk.held(Inlet::Notes).is_some());
    [true, false].into_iter().for_each(|on| rig.link.device.set_trouble(Trouble::Cheated, on));
    rig.link.device.power_cycle();
    rig.cut_host(seconds(30), true);
    rig.settle();
    assert_eq!(rig.credit(), 0);
    rig.assert_one_dispute();
}

#[test]
fn coins_that_fall_while_the_host_is_away_are_credited_up_to_five_and_disputed_beyond() {
    for (count, credit, disputes) in [(5, 125, 0), (8, 125, 1)] {
        let mut rig = Rig::new(&Kind::coins(Model::Full));
        rig.insert(vec![COIN; count]);
        rig.cut_host(seconds(4), true);
        rig.settle();
        assert_eq!((rig.credit(), rig.disk.disputes.len()), (credit, disputes), "{rig}");
    }
}

#[test]
fn switching_off_a_cabinet_whose_coin_acceptor_keeps_no_count_is_a_dispute_only_during_a_run_of_coins() {
    for (since_coin, disputes) in [(20, 1), (40, 0)] {
        let mut rig = Rig::new(&Kind::coins(Model::Basic));
        rig.feed([COIN]);
        rig.wait(seconds(since_coin));
        for _ in 0..2 {
            rig.link.device.power_cycle();
            rig.cut_host(seconds(5), true);
            rig.settle();
            assert_eq!((rig.credit(), rig.disk.disputes.len()), (25, disputes), "{rig}");
        }
    }
}

#[test]
fn a_blank_stack_at_power_up_does_not_pay_for_a_note_that_was_pulled_out_past_escrow() {
    let mut rig = Rig::new(&Kind::new(Ebds, Model::Basic));
    rig.insert([NOTE]);
    rig.until_at(Place::Stacking);
    rig.wait(Duration::from_millis(300));
    [true, false].into_iter().for_each(|on| rig.link.device.set_trouble(Trouble::Cheated, on));
    rig.link.device.power_cycle();
    rig.settle();
    assert_eq!(rig.credit(), 0);
    rig.assert_one_dispute();
}

#[test]
fn the_next_note_going_back_does_not_clear_one_whose_credit_was_missed() {
    for kind in Kind::validators().filter(Kind::forgets_events) {
        let mut rig = Rig::new(&kind);
        rig.insert([NOTE, NOTE]);
        rig.until_at(Place::Storing);
        // The reply with the credit is drawn, and never arrives.
        rig.tamper(
            |_, direction, burst| if direction == Direction::ToHost { Vec::new() } else { vec![burst] },
        );
        rig.until_at(Place::Escrow);
        rig.link.device.power_cycle();
        rig.tamper(|_, _, burst| vec![burst]);
        rig.cut_host(seconds(1), true);
        rig.settle();
        rig.assert_one_dispute();
    }
}
