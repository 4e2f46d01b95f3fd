//! The test bench works the mocks, by touch and by keys.

use std::collections::BTreeSet;

use reelhouse::game::Force;
use reelhouse::runtime::bench_panel::BenchPanel;
use reelhouse::screens::Action;
use reelhouse::screens::bench::BenchAction;
use reelhouse_hal::panel::{Button, Switch};

use crate::Player;

struct Technician {
    player: Player,
    panel: BenchPanel,
}

impl Technician {
    fn controls(&mut self) -> Vec<BenchAction> {
        let Player { rig, theme, scene } = &mut self.player;
        scene.begin(theme);
        self.panel.draw(scene, rig.machine(), theme, &rig.bench);
        assert!(scene.screens_painted() <= 2.5, "{} screens", scene.screens_painted());
        assert!(scene.texture_switches() <= 16, "{} switches", scene.texture_switches());
        let uncovered = scene.targets().iter().filter_map(|(place, _)| scene.target_at(place.center()));
        uncovered.filter_map(|action| if let Action::Bench(it) = action { Some(*it) } else { None }).collect()
    }

    #[track_caller]
    fn work(&mut self, action: BenchAction) -> &mut Player {
        assert!(self.controls().contains(&action), "{action:?} is not on the screen");
        self.panel.perform(action, &mut self.player.rig.cabinet, &mut self.player.rig.bench);
        self.player.script("wait 300; settle")
    }

    fn at_open_bench() -> Self {
        let mut technician = Self { player: Player::arrives(""), panel: BenchPanel::default() };
        technician.work(BenchAction::Toggle);
        technician
    }
}

#[test]
fn a_note_becomes_a_ticket_that_redeems_once() {
    let mut bench = Technician::at_open_bench();
    assert_eq!(bench.work(BenchAction::Note(3)).rig.credit(), 2000);
    assert_eq!(bench.player.script("press cash-out; settle").rig.credit(), 0);
    bench.controls();
    let number = bench.player.rig.last_ticket();
    assert!(bench.player.scene.strings().any(|text| text.replace('-', "") == number));
    assert_eq!(bench.work(BenchAction::Feed).rig.credit(), 2000);
    assert_eq!(bench.work(BenchAction::Feed).rig.credit(), 2000);
}

#[test]
fn doors_faults_and_features_reach_the_machine() {
    let mut bench = Technician::at_open_bench();
    for (action, tilt) in
        [(BenchAction::Switch(Switch::CashDoor), "cash-door"), (BenchAction::Fault(1), "acceptor-jam")]
    {
        assert_eq!(bench.work(action).rig.tilts(), [tilt]);
        assert!(bench.work(action).rig.tilts().is_empty());
    }
    assert_eq!(bench.work(BenchAction::Force(Force::Vault)).machine().forced(), Some(Force::Vault));
}

#[test]
fn the_arrow_keys_reach_every_control() {
    const ARROWS: [Button; 4] = [Button::Left, Button::Right, Button::BetUp, Button::BetDown];
    let mut bench = Technician::at_open_bench();
    let all: BTreeSet<String> = bench.controls().iter().map(|action| format!("{action:?}")).collect();
    let mut reached = BTreeSet::new();
    for step in 0..20_000u32 {
        let arrow = ARROWS[(step.wrapping_mul(step).wrapping_mul(0x9e37_79b9) >> 30) as usize];
        bench.panel.steer(arrow, &bench.player.scene);
        reached.extend(
            bench.panel.steer(Button::Select, &bench.player.scene).map(|action| format!("{action:?}")),
        );
    }
    assert_eq!(reached, all);
}

#[test]
fn a_live_cabinet_has_no_bench() {
    let mut live = Technician { player: Player::arrives("mode = 'amusement'"), panel: BenchPanel::default() };
    live.panel.perform(BenchAction::Toggle, &mut live.player.rig.cabinet, &mut live.player.rig.bench);
    live.player.pass(1000);
    assert_eq!(live.controls(), []);
}

#[test]
fn the_budgets_hold_with_the_game_in_play_beside_it() {
    let mut bench = Technician::at_open_bench();
    bench.work(BenchAction::Note(3)).script("press cash-out; settle; bill 2000; settle; press help");
    bench.controls();
    bench.player.script("press help; press spin");
    while bench.player.machine().table().reels.is_some() {
        bench.controls();
        bench.player.pass(150);
    }
}
