//! How cells are picked out: lit and moving for a win, or still and plain for a small return.

use std::f32::consts::TAU;

use simple_easing::{cubic_in_out, cubic_out};

use crate::game::{Cell, Rule, Symbol, Win};
use crate::screens::base::shade;
use crate::screens::scene::{Color, Group, Picture, Point, Rect, Scene, Sprite};
use crate::screens::tween::{ramp, wave};
use crate::screens::{Action, View, effects};
use crate::theme::{SymbolArt, WinMotion};

/// One turn of a winning symbol's movement.
const BEAT: f32 = 0.9;
/// More cells or lines than this are drawn more sparely, to stay within the pixel budget.
const CROWD: usize = 6;

pub enum Marks {
    None,
    /// A return at or below the stake. Nothing moves, glows or dims.
    Plain(Vec<Cell>),
    Lit(Lit),
}

pub struct Lit {
    pub cells: Vec<Cell>,
    /// Each is a row for every reel.
    pub lines: Vec<Vec<u8>>,
    /// Seconds since the board was first lit, and since these cells were.
    pub time: f32,
    pub turn: f32,
}

impl Lit {
    pub fn cells(cells: &[Cell], time: f32) -> Self {
        Self { cells: cells.to_vec(), lines: Vec::new(), time, turn: time }
    }

    pub fn wins(view: View, wins: &[Win], time: f32) -> Self {
        let line = |win: &Win| match win.rule {
            Rule::Line { line } | Rule::Combo { line, .. } | Rule::Pair { line } => {
                view.machine.game().rules.lines().get(usize::from(line)).cloned()
            }
            Rule::Scatter | Rule::Pattern { .. } => None,
        };
        Self { lines: wins.iter().filter_map(line).collect(), ..Self::cells(&cells_of(wins), time) }
    }
}

pub fn cells_of(wins: &[Win]) -> Vec<Cell> {
    let mut cells: Vec<Cell> = wins.iter().flat_map(|win| &win.cells).copied().collect();
    cells.sort();
    cells.dedup();
    cells
}

impl Marks {
    pub fn plain(wins: &[Win]) -> Self {
        Self::Plain(cells_of(wins))
    }

    pub(super) fn lights(&self, cell: Cell) -> bool {
        matches!(self, Self::Lit(lit) if lit.cells.contains(&cell))
    }

    /// What a symbol at rest shows.
    pub(super) fn picture(&self, cell: Cell, art: &SymbolArt) -> Picture {
        match self {
            Self::Lit(lit) if self.lights(cell) => art.winning(lit.turn),
            _ => art.still,
        }
    }

    pub(super) fn light_on_others(&self) -> f32 {
        match self {
            Self::Lit(lit) => 1.0 - 0.58 * ramp(lit.time, 0.0, 0.25),
            Self::None | Self::Plain(_) => 1.0,
        }
    }

    /// Behind the symbols, the reel stays lit and glows.
    pub(super) fn draw_under(&self, scene: &mut Scene<Action>, view: View, light: f32) {
        let Self::Lit(lit) = self else { return };
        let (theme, strength) = (view.theme, ramp(lit.turn, 0.0, 0.2) * (0.7 + 0.3 * wave(lit.turn, BEAT)));
        let few = lit.cells.len() <= CROWD.min(theme.needs().reels * theme.needs().rows / 2);
        for &cell in lit.cells.iter().filter(|_| few) {
            let rows = theme.needs().rows as f32;
            scene
                .sprite(Sprite::Reel, theme.cell(cell))
                .part(Rect::new(0.0, f32::from(cell.1) / rows, 1.0, 1.0 / rows))
                .tint(shade(light));
            scene.sprite(Sprite::Glow, theme.cell(cell)).tint(theme.colors.accent).alpha(strength);
        }
    }

    pub(super) fn draw_lines(&self, scene: &mut Scene<Action>, view: View) {
        let Self::Lit(lit) = self else { return };
        let (theme, window) = (view.theme, view.theme.layout.window);
        let drawn = Rect { w: window.w * cubic_out(ramp(lit.turn, 0.0, 0.45)), ..window };
        let width = if lit.lines.len() <= CROWD / 2 { 52.0 } else { 24.0 };
        scene.group(Group::new().clip(drawn), |scene| {
            for rows in lit.lines.iter().take(4 * CROWD) {
                let centers: Vec<Point> =
                    rows.iter().zip(0..).map(|(&row, reel)| theme.cell(Cell(reel, row)).center()).collect();
                let (Some(first), Some(last)) = (centers.first(), centers.last()) else { continue };
                let path = [&[(window.x, first.1)], &centers[..], &[(window.right(), last.1)]].concat();
                scene.beam(&path, width, theme.colors.accent);
            }
        });
    }

    pub(super) fn draw_symbol(
        &self,
        scene: &mut Scene<Action>,
        view: View,
        cell: Cell,
        symbol: Symbol,
        light: f32,
    ) {
        if let (Self::Lit(lit), Some(art)) = (self, view.theme.symbol(symbol)) {
            animate(scene, art, view.theme.cell(cell), lit.turn, shade(light));
        }
    }

    pub(super) fn draw_over(&self, scene: &mut Scene<Action>, view: View) {
        match self {
            Self::None => {}
            Self::Plain(cells) => cells.iter().for_each(|&cell| outline(scene, view, view.theme.cell(cell))),
            Self::Lit(lit) => {
                for place in lit.cells.iter().map(|&cell| view.theme.cell(cell)) {
                    let corner = (place.w.min(place.h) * 0.18).min(48.0);
                    scene
                        .sprite(Sprite::CellFrame, place)
                        .corners(corner)
                        .hollow()
                        .alpha(ramp(lit.turn, 0.0, 0.15));
                    if lit.cells.len() <= CROWD {
                        effects::twinkle(scene, place.inset(corner), 2, 1.6 * corner, lit.time);
                    }
                }
            }
        }
    }
}

/// Corner brackets, edged so that they show on a light reel and on a dark one.
fn outline(scene: &mut Scene<Action>, view: View, cell: Rect) {
    let (place, arm) = (cell.inset(12.0), cell.w.min(cell.h) * 0.17);
    for (color, half) in [(view.theme.colors.outline, 4.0), (Color::hex(0xd8d8e0), 2.0)] {
        for (x, y) in place.corners() {
            let (dx, dy) = ((place.center().0 - x).signum() * arm, (place.center().1 - y).signum() * arm);
            for end in [(x + dx, y), (x, y + dy)] {
                scene.fill(Rect::spanning([(x, y), end]).inset(-half), color);
            }
        }
    }
}

/// A symbol moving as its theme says that it does in a win. It is at rest at the end of each beat.
fn animate(scene: &mut Scene<Action>, art: &SymbolArt, place: Rect, time: f32, tint: Color) {
    let (beat, bar) = ((time / BEAT).fract(), (time / BEAT / 2.0).fract());
    let (lift, whirl) = (wave(beat, 1.0), cubic_in_out(ramp(bar, 0.0, 0.7)));
    let hop = if art.win == WinMotion::Bounce { 0.36 * beat * (1.0 - beat) * place.h } else { 0.0 };
    let mut drawing = scene.sprite(art.winning(time), place.shifted(0.0, -hop));
    drawing.tint(tint);
    match art.win {
        WinMotion::Pulse => drawing.scale(0.94 + 0.07 * lift),
        WinMotion::Swing => drawing.rotate_about(place.at(0.5, 0.12), 11.0 * (TAU * beat).sin()),
        // The picture is never mirrored, since it may be lettered.
        WinMotion::Flip => drawing.stretch((TAU * whirl).cos().abs(), 1.0).scale(1.0 + 0.06 * wave(bar, 1.0)),
        WinMotion::Bounce => drawing.stretch(1.0 - 0.04 * lift, 1.0 + 0.04 * lift),
        WinMotion::Shake => drawing.rotate(6.0 * lift * (3.0 * TAU * beat).sin()).scale(1.0 + 0.06 * lift),
        WinMotion::Spin => drawing.rotate(360.0 * whirl).scale(1.0 + 0.06 * wave(bar, 1.0)),
    };
}
