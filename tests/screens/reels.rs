use std::collections::BTreeMap;
use std::time::Duration;

use reelhouse::game::{Cell, Symbol};
use reelhouse::machine::service::Keys;
use reelhouse::machine::{Control, Effect, Event, Fitted, Machine, State, StopStyle};
use reelhouse::rng::Generator;
use reelhouse::screens::View;
use reelhouse::screens::reels::{Face, faces};
use reelhouse::screens::scene::Sprite;
use reelhouse::theme::Theme;
use reelhouse_hal::panel::{Button, InputEvent};

use crate::common::NOON;
use crate::{FEATURES, GAMES, Player};

const STEP_MS: u64 = 2;
/// The furthest that a symbol may move in one step, in rows.
const STRIDE: f32 = 0.25;

fn window(machine: &Machine, theme: &Theme) -> Vec<Vec<Face>> {
    let spin = &machine.table().spin;
    (0..spin.board.len()).map(|reel| faces(View { machine, theme }, spin, reel)).collect()
}

/// One spin, step by step from before the press, on a disk that takes `stall` ms over each commit.
fn film(player: &Player, seed: u64, stall: u64, skill_stop: Option<u64>) -> (Vec<Vec<Vec<Face>>>, Machine) {
    let setup = player.rig.config.load_with(&Keys::new(), &player.rig.books().terms.games).unwrap().setup;
    let books = player.rig.books().clone();
    let mut machine =
        Machine::new(books, setup, Fitted::default(), Generator::repeatable(seed), NOON).unwrap();
    machine.handle(Event::Input(InputEvent::Health(None)));
    while machine.writing() {
        machine.handle(Event::Committed);
    }
    machine.take_effects();
    machine.handle(Event::Control(Control::Game(player.machine().table().game)));
    let (mut frames, mut due) = (vec![window(&machine, &player.theme)], None);
    for ms in (0..).step_by(STEP_MS as usize) {
        machine.tick(Duration::from_millis(ms));
        if ms == 0 || skill_stop == Some(ms) {
            machine.handle(Event::Control(Control::Button(Button::Spin)));
        }
        if machine.take_effects().iter().any(|effect| matches!(effect, Effect::Commit(_))) {
            due = Some(ms + stall);
        }
        if due.take_if(|due| *due <= ms).is_some() {
            machine.handle(Event::Committed);
        }
        frames.push(window(&machine, &player.theme));
        if machine.table().reels.is_none() {
            break;
        }
    }
    (frames, machine)
}

/// Whether each symbol of `one` is near its place in `other`, unless it is at the window's edge.
fn follows(one: &[Face], other: &[Face], rows: f32, stride: f32) -> bool {
    let inside = |face: &&Face| face.row > stride - 1.0 && face.row < rows - stride;
    let near =
        |face: &Face| other.iter().any(|it| it.symbol == face.symbol && (it.row - face.row).abs() <= stride);
    one.iter().filter(inside).all(near)
}

#[test]
fn reels_move_at_once_never_jump_and_land_on_the_drawn_board() {
    let presses = [None, Some(2), Some(90), Some(400), Some(640), Some(860), Some(1400), Some(2300)];
    for game in GAMES {
        let player = Player::at(game);
        for (seed, (stall, skill_stop)) in
            (1..).zip([0, 30, 500].into_iter().flat_map(|it| presses.map(|at| (it, at))))
        {
            let (frames, machine) = film(&player, seed, stall, skill_stop);
            let case = format!("{game}, stall {stall}, skill stop {skill_stop:?}");
            assert!(
                frames[1][0].iter().any(|face| (face.row - face.row.round()).abs() > 0.01),
                "{case}: still"
            );
            for (step, pair) in frames.windows(2).enumerate() {
                // The first step is a whole frame long.
                let stride = if step == 0 { 0.6 } else { STRIDE };
                for (before, after) in pair[0].iter().zip(&pair[1]) {
                    let smooth = follows(before, after, 3.0, stride) && follows(after, before, 3.0, stride);
                    assert!(smooth, "{case}, step {step}:\n{before:?}\n{after:?}");
                }
            }
            let last_moving = frames[frames.len() - 2].iter().map(|faces| {
                let on = |row: u8| faces.iter().find(|face| (face.row - f32::from(row)).abs() < 0.01);
                (0..3).filter_map(on).map(|face| face.symbol).collect::<Vec<_>>()
            });
            let books = machine.books();
            let drawn = &books.round.as_ref().or(books.history.rounds.back()).unwrap().round.spin.board;
            assert_eq!(&last_moving.collect::<Vec<_>>(), drawn, "{case}");
        }
    }
}

/// The symbols that come into the top of a reel, in turn.
fn arrivals(frames: &[Vec<Vec<Face>>], reel: usize) -> Vec<Symbol> {
    let tops: Vec<Face> = frames.iter().map(|frame| frame[reel][0]).collect();
    tops.windows(2).filter(|pair| pair[1].row < pair[0].row - 0.4).map(|pair| pair[1].symbol).collect()
}

#[test]
fn the_stepper_runs_through_its_whole_strip_and_never_backwards() {
    let player = Player::at("777");
    for (seed, stall, skill_stop) in [(1, 0, None), (2, 500, None), (3, 0, Some(700)), (4, 500, Some(100))] {
        let (frames, machine) = film(&player, seed, stall, skill_stop);
        for reel in 0..3 {
            for pair in frames[1..].windows(2) {
                let moved = (pair[1][reel][0].row - pair[0][reel][0].row + 1e-4).rem_euclid(1.0);
                assert!(moved < STRIDE, "reel {reel} went back by {}", 1.0 - moved);
            }
            let (strip, passed) = (machine.game().rules.strip(reel, false), arrivals(&frames, reel));
            let stop = usize::from(machine.table().spin.stops[reel]);
            let real = strip.iter().cycle().skip(stop).take(passed.len());
            assert!(skill_stop.is_some() || (passed.len() >= strip.len() && passed.iter().rev().eq(real)));
        }
    }
}

#[test]
fn what_passes_in_a_free_game_is_the_free_strip() {
    let mut player = Player::at("midnight-gold");
    player.script("force locked-wilds; press spin");
    player.until(|machine| machine.table().reels.as_ref().is_some_and(|reels| reels.free));
    let mut frames = Vec::new();
    while player.machine().table().reels.is_some() {
        frames.push(window(player.machine(), &player.theme));
        player.pass(10);
    }
    let (strip, passed) = (player.machine().game().rules.strip(4, true), arrivals(&frames, 4));
    let real = strip.iter().cycle().skip(player.machine().table().spin.stops[4].into()).take(25);
    // The bounce shows one symbol beyond the stop.
    assert!(passed.iter().rev().skip(1).take(25).eq(real), "{passed:?}");
}

#[test]
fn symbols_stay_in_their_reel_and_rest_in_their_cells() {
    for game in GAMES {
        let mut player = Player::at(game);
        let theme = player.theme.clone();
        let stage = theme.layout.frame;
        player.spin_for(|round| round.spin.wins.is_empty()).watch(16, |machine, scene| {
            let arts = (0..).map_while(|symbol| theme.symbol(Symbol(symbol)));
            let places = arts.flat_map(|art| scene.places(art.still).chain(scene.places(art.blurred)));
            for place in places.filter(|place| place.overlaps(stage)) {
                let reels = 0..machine.game().rules.reels();
                assert!(reels.into_iter().any(|reel| theme.reel(reel).encloses(place)), "{game}: {place:?}");
            }
        });
        let board = player.rig.books().history.rounds.back().unwrap().round.spin.board.clone();
        let scene = player.look();
        for (symbols, reel) in board.iter().zip(0..) {
            for (&symbol, row) in symbols.iter().zip(0..) {
                let cell = theme.cell(Cell(reel, row));
                let mut places = scene.places(theme.symbol(symbol).unwrap().still);
                assert!(places.any(|place| place.encloses(cell.inset(1.0))), "{game}: {reel}, {row}");
            }
        }
    }
}

#[test]
fn a_slow_hit_and_a_slow_miss_move_and_glow_alike() {
    let mut player = Player::at("midnight-gold");
    let mut films = BTreeMap::new();
    for round in 0..400 {
        if round % 4 == 0 {
            player.script(&format!("force {}", FEATURES[round / 4 % 3]));
        }
        player.script("press spin");
        let landings = player.machine().table().reels.clone().unwrap().target.unwrap().landings;
        if let Some(reel) = landings.iter().position(|landing| landing.slow_from.is_some()) {
            let mut film = Vec::new();
            while player.machine().now() < landings[reel].at {
                let rows: Vec<f32> =
                    window(player.machine(), &player.theme)[reel].iter().map(|it| it.row).collect();
                film.push((rows, player.look().places(Sprite::ReelGlow).collect::<Vec<_>>()));
                player.pass(50);
            }
            assert!(film.last().is_some_and(|(_, glows)| glows.len() == 1));
            let hit = landings[reel].style == StopStyle::SlowHit;
            if let Some(other) = films.get(&(reel, !hit)) {
                return assert_eq!(&film, other);
            }
            films.insert((reel, hit), film);
        }
        while player.machine().state() != State::Idle {
            player.pass(3000);
        }
    }
    panic!("no hit and miss on the same reel");
}

#[test]
fn the_frame_rate_changes_no_outcome() {
    for game in GAMES {
        let play = |ms| {
            let mut player = Player::at(game);
            player.script("press spin").watch(ms, |_, _| {});
            // Drawing cannot touch the machine, so the long rounds are left undrawn.
            for force in ["force vault", "force locked-wilds"] {
                player.script(if game == "midnight-gold" { force } else { "" }).script("press spin");
                while player.machine().in_progress() {
                    player.pass(ms);
                }
            }
            let rounds = player.rig.books().history.rounds.iter();
            (
                rounds.map(|it| (it.round.clone(), it.chosen.clone(), it.paid)).collect::<Vec<_>>(),
                player.rig.credit(),
            )
        };
        let slowest = play(100);
        assert_eq!(slowest.0.len(), 3);
        for ms in [33, 16, 7] {
            assert_eq!(play(ms), slowest, "{game} at {ms} ms a frame");
        }
    }
}
