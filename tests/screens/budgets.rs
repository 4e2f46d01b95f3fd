//! Limits that hold in every frame of every game.

use std::collections::BTreeMap;

use reelhouse::machine::{Machine, Phase, State};
use reelhouse::screens::Action;
use reelhouse::screens::scene::{SCREEN, Scene};
use reelhouse::theme::{Needs, Origin, Theme};

use crate::wins::celebrates;
use crate::{FEATURES, GAMES, Player, custom};

/// About 11 mm on a 17-inch screen.
const SMALLEST_TARGET: f32 = 56.0;

/// The most screens painted and textures switched, by what was showing and its budget of screens.
#[derive(Default)]
struct Peaks(BTreeMap<String, (f32, f32, usize)>);

impl Peaks {
    fn see(&mut self, machine: &Machine, scene: &Scene<Action>) {
        let (rules, phase) = (&machine.game().rules, machine.featured().map(|it| it.play.phase));
        let in_play = match machine.state() {
            State::Attract | State::Spin => true,
            _ => matches!(phase, Some(Phase::Playing | Phase::Choosing)) || !celebrates(scene),
        };
        let budget = if in_play { 2.5 } else { 4.0 };
        let case = format!(
            "{} {}x{} {} {phase:?} {budget}",
            rules.name(),
            rules.reels(),
            rules.rows(),
            machine.state()
        );
        for (place, action) in scene.targets() {
            assert!(
                SCREEN.encloses(*place) && place.w.min(place.h) >= SMALLEST_TARGET,
                "{case}: {action:?} {place:?}"
            );
        }
        assert!(scene.target_at((0.0, 0.0)).is_none(), "{case}");
        let (_, screens, switches) = self.0.entry(case).or_insert((budget, 0.0, 0));
        (*screens, *switches) =
            (screens.max(scene.screens_painted()), scene.texture_switches().max(*switches));
    }

    /// To the end of the round, and for `frames` more.
    fn watch(&mut self, player: &mut Player, frames: usize) {
        player.watch(130, |machine, scene| self.see(machine, scene));
        for _ in 0..frames {
            player.look();
            self.see(player.machine(), &player.scene);
            player.pass(370);
        }
    }

    /// `--nocapture` shows the figures.
    fn check(&self) {
        for (case, (_, screens, switches)) in &self.0 {
            println!("{case}: {screens:.2} screens, {switches} switches");
        }
        let over: Vec<_> = self.0.iter().filter(|(_, peak)| peak.1 > peak.0 || peak.2 > 16).collect();
        assert!(over.is_empty(), "{over:?}");
    }
}

#[test]
fn the_base_games_keep_to_their_budgets() {
    let mut peaks = Peaks::default();
    for game in GAMES {
        peaks.watch(&mut Player::arrives(&format!("games = ['{game}']")), 80);
        let mut player = Player::at(game);
        // A mega win takes too long to find in the others.
        for stakes in [0..1, 2..15, 15..50, 50..1000].into_iter().take(if game == "777" { 4 } else { 3 }) {
            peaks.watch(player.spin_for(|round| stakes.contains(&(round.spin.credits() / round.bet))), 8);
        }
    }
    peaks.check();
}

#[test]
fn the_features_keep_to_their_budgets() {
    let (mut player, mut peaks) = (Player::at("midnight-gold"), Peaks::default());
    for feature in FEATURES.iter().chain(&["locked-wilds"]) {
        peaks.watch(player.script(&format!("force {feature}; press spin")), 0);
    }
    peaks.check();
}

#[test]
fn games_of_any_shape_keep_to_the_budgets() {
    let mut peaks = Peaks::default();
    for (reels, rows) in [(1, 1), (3, 1), (1, 8), (8, 8)] {
        let (mut player, _folder) = custom(reels, rows);
        peaks.watch(player.script("force free-games; press spin"), 0);
        peaks.watch(player.spin_for(|round| round.spin.credits() > 0), 8);
    }
    peaks.check();
}

/// A game in which every symbol pays and moves, beside a pay glass.
fn crowded(reels: usize, rows: usize, symbols: usize, frames: usize) -> (Player, tempfile::TempDir) {
    let names: Vec<String> = (2..symbols).map(|n| format!("S{n}")).collect();
    let strip: Vec<&str> = names.iter().map(String::as_str).chain(["W", "X"]).collect();
    let lines: Vec<Vec<usize>> = (0..rows).map(|row| vec![row; reels]).collect();
    let pays: String =
        names.iter().map(|name| format!("{name} = {{ 3 = {} }}\n", symbols * symbols / 16)).collect();
    let game = format!(
        "name = 'Crowded'\nrows = {rows}\nreels = {:?}\nlines = {lines:?}\n[pays]\n{pays}\
         [wild]\nsymbol = 'W'\nmultiplier = 1\n[scatter]\nsymbol = 'X'\npays = {{ {reels} = 1 }}\n\
         [free_games]\ntrigger = {{ {reels} = 2 }}\nmultiplier = 1\nretrigger = false\n",
        vec![&strip; reels],
    );
    let moving = |name| format!("symbols.{name}.frames = {:?}\n", vec!["a.svg"; frames]);
    let manifest: String = strip.iter().map(moving).collect();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("crowded.toml");
    std::fs::write(&path, game).unwrap();
    std::fs::write(folder.path().join("theme.toml"), manifest + "layout.pay_glass = [0, 250, 250, 600]")
        .unwrap();
    let mut player = Player::arrives(&format!("games = [{path:?}]"));
    player.theme =
        Theme::load(&Needs { theme: Origin::Folder(folder.path().into()), ..player.theme.needs().clone() });
    player.script("bill 10000; settle");
    (player, folder)
}

#[test]
fn a_theme_that_fills_many_pages_keeps_to_the_texture_switches() {
    let mut peaks = Peaks::default();
    for (reels, rows, symbols, frames) in [(5, 3, 64, 0), (5, 3, 24, 3), (3, 1, 16, 2), (5, 8, 64, 8)] {
        let (mut player, _folder) = crowded(reels, rows, symbols, frames);
        peaks.watch(player.script("force free-games; press spin"), 0);
        peaks.watch(player.spin_for(|round| round.spin.wins.len() >= rows.min(3)), 8);
    }
    peaks.check();
}
