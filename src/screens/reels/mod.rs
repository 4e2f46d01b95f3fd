//! The reel window: symbols at rest or in motion, locked wilds, and the marks of a win.

mod dropping;
mod marks;
mod motion;
mod spinning;

pub use self::marks::{Lit, Marks, cells_of};
pub use self::motion::Face;
use self::motion::{Reel, Window};
use super::base::{Look, shade};
use super::scene::{Color, Group, Picture, Rect, Scene, Sprite, Text};
use super::tween::{ramp, swell, wave};
use super::{Action, View, effects};
use crate::game::{Cell, Lock, Spin, Symbol};
use crate::machine::{BOUNCE, Landing};
use crate::theme::{Motion, SymbolArt};

/// Rows a second, from which a symbol is drawn smeared.
const BLUR_SPEED: f32 = 9.0;
const SHADE_HEIGHT: f32 = 64.0;

/// What one reel has in the window, with `spin` as the board at rest.
pub fn faces(view: View, spin: &Spin, index: usize) -> Vec<Face> {
    let from = Window { symbols: &spin.board[index], stop: spin.stops[index] };
    let Some(reels) = &view.machine.table().reels else {
        let face =
            |(&symbol, row): (&Symbol, u8)| Face { symbol, row: row.into(), speed: 0.0, home: Some(row) };
        return from.symbols.iter().zip(0..).map(face).collect();
    };
    let strip = view.machine.game().rules.strip(index, reels.free);
    let reel = Reel::new(index, strip, from, reels, view.machine.now());
    match view.theme.reels.motion {
        Motion::Spin => spinning::faces(&reel, view.theme.reels.easing),
        Motion::Drop => dropping::faces(&reel),
    }
}

pub fn draw(scene: &mut Scene<Action>, view: View, look: &Look) {
    let (theme, count) = (view.theme, look.spin.board.len());
    let (window, unlit) = (theme.layout.window, look.light * look.marks.light_on_others());
    for reel in 0..count {
        let place = theme.reel(reel);
        scene.sprite(Sprite::Reel, place).tint(shade(0.25 + 0.75 * unlit));
        if reel + 1 < count {
            let gap = Rect { x: place.right(), w: theme.reel(reel + 1).x - place.right(), ..place };
            scene.sprite(Sprite::Divider, gap).tint(shade(look.light));
        }
    }
    look.marks.draw_under(scene, view, look.light);
    for reel in 0..count {
        // Neighbours overlap as they move, so symbols on different textures would alternate.
        let mut faces = faces(view, look.spin, reel);
        faces.sort_by_key(|face| theme.symbol(face.symbol).map(|art| moving(art, face).spot.page));
        for open in unlocked(view, look, reel as u8) {
            scene.group(Group::new().clip(open), |scene| {
                faces.iter().for_each(|face| draw_face(scene, view, look, reel as u8, face));
            });
        }
    }
    let top = Rect { h: SHADE_HEIGHT, ..window };
    scene.sprite(Sprite::ReelShade, top);
    scene.sprite(Sprite::ReelShade, top.shifted(0.0, window.h - SHADE_HEIGHT)).flip_y();
    look.marks.draw_lines(scene, view);
    let mut standing: Vec<(Cell, Symbol)> = standing(view, look).collect();
    standing.sort_by_key(|&(cell, symbol)| {
        theme.symbol(symbol).map(|art| look.marks.picture(cell, art).spot.page)
    });
    for (cell, symbol) in standing {
        if !look.marks.lights(cell) {
            if let Some(art) = theme.symbol(symbol).filter(|_| is_locked(look, cell)) {
                scene.sprite(art.still, theme.cell(cell)).tint(shade(unlit));
            }
        } else {
            look.marks.draw_symbol(scene, view, cell, symbol, look.light);
        }
    }
    look.marks.draw_over(scene, view);
    look.locks.iter().for_each(|lock| draw_lock(scene, view, lock));
    (0..count).for_each(|reel| suspense(scene, view, reel));
}

fn moving(art: &SymbolArt, face: &Face) -> Picture {
    if face.speed > BLUR_SPEED { art.blurred } else { art.still }
}

fn is_locked(look: &Look, cell: Cell) -> bool {
    look.locks.iter().any(|lock| lock.cell == cell)
}

/// The board at rest, as it pays: locked wilds stand in for what is under them.
fn standing<'a>(view: View<'a>, look: &'a Look) -> impl Iterator<Item = (Cell, Symbol)> {
    let wild = view.machine.game().rules.wild();
    look.spin.board.iter().zip(0..).flat_map(move |(symbols, reel)| {
        symbols.iter().zip(0..).map(move |(&symbol, row)| {
            let cell = Cell(reel, row);
            (cell, wild.filter(|_| is_locked(look, cell)).unwrap_or(symbol))
        })
    })
}

/// The stretches of a reel that no locked wild covers.
fn unlocked(view: View, look: &Look, reel: u8) -> Vec<Rect> {
    let cells: Vec<Cell> =
        (0..look.spin.board[usize::from(reel)].len() as u8).map(|row| Cell(reel, row)).collect();
    let runs = cells.split(|&cell| is_locked(look, cell)).filter(|run| !run.is_empty());
    runs.map(|run| Rect::spanning(run.iter().flat_map(|&cell| view.theme.cell(cell).corners()))).collect()
}

fn landing<'a>(view: View<'a>, reel: usize) -> Option<&'a Landing> {
    view.machine.table().reels.as_ref()?.target.as_ref()?.landings.get(reel)
}

fn draw_face(scene: &mut Scene<Action>, view: View, look: &Look, reel: u8, face: &Face) {
    let home = face.home.map(|row| Cell(reel, row));
    let Some(art) = view.theme.symbol(face.symbol).filter(|_| !home.is_some_and(|it| look.marks.lights(it)))
    else {
        return;
    };
    let top = view.theme.cell(Cell(reel, 0));
    let place = top.shifted(0.0, face.row * top.h);
    let special = landing(view, reel.into()).filter(|it| home.is_some_and(|cell| it.special.contains(&cell)));
    let landed = special.and_then(|it| view.machine.now().checked_sub(it.at));
    // The pop is over by the time that the reels are still, so that it is never cut off.
    let progress = landed.map_or(0.0, |landed| landed.div_duration_f32(BOUNCE));
    let halo = ramp(progress, 0.0, 0.4) * (1.0 - ramp(progress, 0.4, 1.0) * last_moments(view));
    scene.sprite(Sprite::Glow, place).tint(view.theme.colors.accent).alpha(0.8 * halo);
    scene
        .sprite(moving(art, face), place)
        .tint(shade(look.light * look.marks.light_on_others()))
        .scale(1.0 + 0.2 * swell(progress, 0.0, 1.0));
    if landed.is_some() {
        effects::burst(scene, place.center(), place.h * 0.62, progress * 0.6);
    }
}

/// From 0 to 1 as the last reel settles.
fn last_moments(view: View) -> f32 {
    let last = landing(view, view.theme.needs().reels.saturating_sub(1));
    last.map_or(1.0, |last| view.machine.now().saturating_sub(last.at).div_duration_f32(BOUNCE).min(1.0))
}

fn draw_lock(scene: &mut Scene<Action>, view: View, lock: &Lock) {
    let cell = view.theme.cell(lock.cell);
    let scale = cell.w.min(cell.h) / 280.0;
    let place =
        Rect::new(cell.right() - 98.0 * scale, cell.bottom() - 114.0 * scale, 96.0 * scale, 112.0 * scale);
    scene.sprite(Sprite::Lock, place);
    let games = lock.games.map_or("∞".into(), |games| games.to_string());
    scene.text(&games, place.at(0.5, 0.66), Text::meter(48.0 * scale).color(Color::WHITE).fit(place.w * 0.6));
}

/// The glow round a slowed reel. It knows nothing of what the reel will show.
fn suspense(scene: &mut Scene<Action>, view: View, reel: usize) {
    let Some(&Landing { at, slow_from: Some(from), .. }) = landing(view, reel) else { return };
    let now = view.machine.now();
    let slowed = now.saturating_sub(from).as_secs_f32();
    let strength = ramp(slowed, 0.0, 0.2) * (1.0 - now.saturating_sub(at).div_duration_f32(BOUNCE));
    if strength <= 0.0 {
        return;
    }
    let place = view.theme.reel(reel);
    scene.group(Group::new().opacity(strength), |scene| {
        scene.sprite(Sprite::ReelGlow, place.inset(-14.0)).hollow().alpha(0.7 + 0.3 * wave(slowed, 0.6));
        for spark in 0..8 {
            let height = (slowed * 0.9 + spark as f32 / 8.0).fract();
            let at = place.at(if spark % 2 == 0 { 0.02 } else { 0.98 }, 1.0 - height);
            scene.sprite_at(Sprite::Sparkle, at).scale(0.8 * wave(height, 1.0)).rotate(200.0 * height);
        }
    });
}
