//! What frames cost, each figure beside its budget.

use std::time::Duration;

use super::scene::{Color, Group, Rect, Text};
use super::widgets::{self, Icon, Scene};

const PLACE: Rect = Rect::new(1310.0, 44.0, 590.0, 256.0);
const MIB: f32 = 1024.0 * 1024.0;

/// The overlay's own drawing is counted in it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Load {
    pub cpu_p99: Duration,
    pub screens_painted: f32,
    pub texture_switches: usize,
    pub uploads: usize,
    pub texture_bytes: usize,
    pub celebrating: bool,
}

/// With the test bench out it moves to the left, clear of the bench's controls.
pub fn draw(scene: &mut Scene, load: &Load, bench_out: bool) {
    scene.group(Group::new().shift(if bench_out { -750.0 } else { 0.0 }, 0.0), |scene| figures(scene, load));
}

fn figures(scene: &mut Scene, load: &Load) {
    let rows = [
        ("CPU p99, ms", load.cpu_p99.as_secs_f32() * 1e3, 0.5, 2),
        ("Screens painted", load.screens_painted, if load.celebrating { 4.0 } else { 2.5 }, 2),
        ("Texture switches", load.texture_switches as f32, 16.0, 0),
        ("Uploads", load.uploads as f32, 0.0, 0),
        ("Textures, MiB", load.texture_bytes as f32 / MIB, 128.0, 0),
    ];
    widgets::card(scene, PLACE);
    let (now, budget) = (PLACE.x + 420.0, PLACE.right() - 28.0);
    scene.text("Now", (now, PLACE.y + 32.0), Text::label(20.0).right());
    scene.text("Budget", (budget, PLACE.y + 32.0), Text::label(20.0).right());
    for (index, (name, value, most, decimals)) in rows.into_iter().enumerate() {
        let y = PLACE.y + 70.0 + 38.0 * index as f32;
        let (mark, color) =
            if value <= most { (Icon::Tick, widgets::GOOD) } else { (Icon::Cross, widgets::BAD) };
        widgets::icon(scene, mark, (PLACE.x + 38.0, y), 22.0, color);
        scene.text(name, (PLACE.x + 64.0, y), Text::body(26.0).color(Color::WHITE).left());
        scene.text(
            &format!("{value:.decimals$}"),
            (now, y),
            Text::meter(30.0).color(color).right().fit(120.0),
        );
        scene.text(&format!("{most:.decimals$}"), (budget, y), Text::meter(30.0).color(Color::WHITE).right());
    }
}
