//! Nothing flashes more than three times a second over a large area.
//!
//! A flash is as WCAG 2 has it: a rise and a fall in relative luminance of at least 0.1, the darker
//! end being under 0.8. It is measured in each thirty-sixth of the screen.

use std::collections::BTreeMap;
use std::path::Path;

use reelhouse::screens::scene::{Color, Rect, Scene};
use reelhouse::sdl::{Frontend, Output};
use reelhouse::theme::Cache;

use crate::{FEATURES, Player};

const FRAME_MS: u64 = 33;
const A_SECOND: usize = (1000 / FRAME_MS) as usize;
/// The screen is drawn this wide, and cut into this many areas each way.
const WIDTH: usize = 64;
const AREAS: usize = 6;

/// The mean luminance of each area, frame by frame.
struct Meter {
    frontend: Frontend,
    frames: Vec<[f32; AREAS * AREAS]>,
}

impl Meter {
    fn new() -> Self {
        let cache = Cache::at(Path::new(env!("CARGO_TARGET_TMPDIR")).join("art"), 256 << 20);
        let mut frontend = Frontend::open(Output::Headless, &[], cache).unwrap();
        frontend.set_headless_width(WIDTH as u16);
        Self { frontend, frames: Vec::new() }
    }

    fn see<A>(&mut self, scene: &Scene<A>) {
        let picture = self.frontend.capture(scene).unwrap();
        let (height, mut sums) = (picture.height() as usize, [(0.0, 0.0); AREAS * AREAS]);
        let linear = |channel: u8| (f32::from(channel) / 255.0).powf(2.2);
        for (at, pixel) in picture.pixels().iter().enumerate() {
            let area = at / WIDTH * AREAS / height * AREAS + at % WIDTH * AREAS / WIDTH;
            sums[area].1 += 1.0;
            sums[area].0 +=
                0.2126 * linear(pixel.red()) + 0.7152 * linear(pixel.green()) + 0.0722 * linear(pixel.blue());
        }
        self.frames.push(sums.map(|(sum, pixels)| sum / pixels));
    }

    /// To the end of the round, and for `seconds` more. Of each phase it sees the first few seconds.
    fn watch(&mut self, player: &mut Player, seconds: usize) {
        let (mut left, mut seen) = (seconds * A_SECOND, BTreeMap::new());
        while player.machine().in_progress() || left > 0 {
            left -= usize::from(!player.machine().in_progress());
            let phase = player.machine().featured().map(|it| (it.play.feature, it.play.phase));
            let frames = seen.entry(format!("{phase:?}")).and_modify(|n| *n += 1).or_insert(0);
            if phase.is_none() || *frames < 3 * A_SECOND {
                self.see(player.look());
            }
            player.pass(FRAME_MS);
        }
    }

    /// The most areas that have flashed more than three times in the same second, since it was last asked.
    fn flashing(&mut self) -> usize {
        let frames = std::mem::take(&mut self.frames);
        let areas: Vec<_> =
            (0..AREAS * AREAS).map(|area| turns(frames.iter().map(|frame| frame[area]))).collect();
        let in_second = |first: usize| {
            let flashes = |turns: &Vec<usize>| {
                turns.iter().filter(|at| (first..first + A_SECOND).contains(at)).count() / 2
            };
            areas.iter().filter(|turns| flashes(turns) > 3).count()
        };
        (0..frames.len()).map(in_second).max().unwrap()
    }
}

/// The frames at which the light has gone far enough the other way to count.
fn turns(levels: impl Iterator<Item = f32>) -> Vec<usize> {
    let (mut low, mut high, mut rising, mut turns) = (f32::MAX, f32::MIN, None, Vec::new());
    for (frame, level) in levels.enumerate() {
        (low, high) = (low.min(level), high.max(level));
        let rose = rising != Some(true) && level - low >= 0.1 && low < 0.8;
        let fell = rising != Some(false) && high - level >= 0.1 && level < 0.8;
        if rose || fell {
            (low, high, rising) = (level, level, Some(rose));
            turns.push(frame);
        }
    }
    turns
}

#[test]
fn the_meter_counts_a_strobe() {
    let mut meter = Meter::new();
    for (hertz, areas) in [(3, 0), (5, 1), (15, 1)] {
        for frame in 0..2 * A_SECOND {
            let mut scene = Scene::<()>::new(meter.frontend.theme());
            let lit = (frame * 2 * hertz / A_SECOND).is_multiple_of(2);
            scene.fill(
                Rect::new(640.0, 360.0, 320.0, 180.0),
                if lit { Color::hex(0x707070) } else { Color::BLACK },
            );
            meter.see(&scene);
        }
        assert_eq!(meter.flashing(), areas);
    }
}

/// The most areas that flash in a spin, a win and a big win.
fn flashing_in(game: &str) -> usize {
    let (mut meter, mut player) = (Meter::new(), Player::at(game));
    for stakes in [2..15, 15..50] {
        meter.watch(player.spin_for(|round| stakes.contains(&(round.spin.credits() / round.bet))), 2);
    }
    meter.flashing()
}

#[test]
fn no_part_of_a_game_on_dark_reels_flashes() {
    assert_eq!(["midnight-gold", "clover"].map(flashing_in), [0, 0]);
}

/// Dark symbols passing on white reels flicker where they pass. A quarter is television's limit.
#[test]
fn white_reels_flicker_over_no_more_than_a_quarter_of_the_screen() {
    let areas = flashing_in("777");
    println!("{areas} areas");
    assert!(areas <= AREAS * AREAS / 4);
}

#[test]
fn no_part_of_a_feature_or_of_attract_flashes() {
    let (mut meter, mut player) = (Meter::new(), Player::at("midnight-gold"));
    for feature in FEATURES {
        meter.watch(player.script(&format!("force {feature}; press spin")), 0);
        assert_eq!(meter.flashing(), 0, "{feature}");
    }
    for (config, seconds) in [("games = ['midnight-gold']", 16), ("", 3)] {
        meter.watch(&mut Player::arrives(config), seconds);
        assert_eq!(meter.flashing(), 0, "{config}");
    }
}
