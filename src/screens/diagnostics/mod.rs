//! Diagnostics: whichever page the technician has open.

mod charts;
mod screen_tests;
mod trace;

use super::Action;
use super::reels::cells_of;
use super::scene::{Color, Rect, Sprite, Text};
use super::widgets::{self, Align, Face, Icon, Look, Scene};
use crate::game::{Cell, Game, Lock, Spin};
use crate::machine::menu::Figure;
use crate::machine::service::Service;
use crate::machine::{Control, Machine};

const PANEL: Rect = Rect::new(-4.0, -4.0, 1928.0, 1088.0);
const BACK: Rect = Rect::new(76.0, 52.0, 250.0, 92.0);
const INTRO: Rect = Rect::new(84.0, 150.0, 1752.0, 80.0);
const ROWS: Rect = Rect::new(76.0, 234.0, 1768.0, 680.0);
const FOOT: Rect = Rect::new(76.0, 920.0, 1768.0, 112.0);
/// Beside a figure.
const NARROW: f32 = 760.0;
/// A row with a longer cell is repeated in full where its hint would be.
const LONG_CELL: usize = 40;

pub fn draw(scene: &mut Scene, machine: &Machine, service: &Service) {
    let page = &service.page;
    match &page.figure {
        Figure::Pattern(pattern) => return screen_tests::pattern(scene, *pattern),
        Figure::Touches(touches) => return screen_tests::touches(scene, touches),
        _ => widgets::stage(scene, PANEL),
    }
    header(scene, machine, service);
    widgets::paragraph(scene, &page.intro, INTRO, Align::Center, 34.0, scene.theme().colors.label);
    let rows = if matches!(page.figure, Figure::None) { ROWS } else { Rect { w: NARROW, ..ROWS } };
    widgets::table(scene, page, service.cursor, rows);
    let room = Rect { x: rows.right() + 20.0, w: ROWS.w - rows.w - 20.0, ..ROWS };
    match &page.figure {
        Figure::Board { rules, spin, locks, .. } => board(scene, rules, spin, locks, room),
        Figure::Returns(points) => charts::returns(scene, points, room),
        Figure::Histogram { counts, expected } => charts::histogram(scene, counts, *expected, room),
        Figure::Trace(lines) => trace::draw(scene, lines, room),
        Figure::None | Figure::Pattern(_) | Figure::Touches(_) => {}
    }
    footer(scene, service);
}

fn header(scene: &mut Scene, machine: &Machine, service: &Service) {
    let back = service.page.rows.first().map_or("Back", |row| &row.cells[0]);
    let look = Look::focused_if(service.cursor == 0);
    widgets::button(scene, BACK, Face::Both(Icon::Left, back), look, Action::Control(Control::Row(0)));
    widgets::heading(scene, &service.page.title, Rect::new(360.0, 60.0, 1200.0, 78.0));
    let (theme, right) = (scene.theme().clone(), ROWS.right() - 8.0);
    scene.text("Diagnostics", (right, 78.0), Text::label(30.0).color(theme.colors.text).right().fit(270.0));
    let doing = if service.busy() { "Working".into() } else { service.role.to_string() };
    let words = scene.text(&doing, (right, 118.0), Text::label(26.0).color(theme.colors.accent).right());
    if service.busy() {
        for lamp in 0..8 {
            let age = (super::tween::looped(machine.now()) - lamp as f32 / 8.0).rem_euclid(1.0);
            let hub = (words.x - 36.0, 120.0);
            let dot = Rect::centered((hub.0, hub.1 - 16.0), 18.0, 18.0);
            scene.sprite(Sprite::Bulb, dot).rotate_about(hub, 45.0 * lamp as f32).alpha(1.0 - 0.85 * age);
        }
    }
}

/// What the last action came to, and the hint of the cursor's row.
fn footer(scene: &mut Scene, service: &Service) {
    let colors = scene.theme().colors.clone();
    let hint = &service.page.rows.get(service.cursor).map_or_else(String::new, |row| {
        let may_be_cut = row.cells.iter().any(|cell| cell.len() > LONG_CELL);
        if row.hint.is_empty() && may_be_cut { row.cells.join("   ") } else { row.hint.clone() }
    });
    widgets::card(scene, FOOT);
    let mut room = Rect::new(FOOT.x + 32.0, FOOT.y + 12.0, FOOT.w - 64.0, FOOT.h - 24.0);
    if let Some((message, tone)) = &service.message {
        let (color, mark) = widgets::toned(scene, *tone);
        let width = if hint.is_empty() { room.w } else { room.w * 0.56 };
        widgets::icon(scene, mark.unwrap_or(Icon::Diamond), (room.x + 20.0, room.center().1), 40.0, color);
        widgets::paragraph(
            scene,
            message,
            Rect { x: room.x + 60.0, w: width - 84.0, ..room },
            Align::Left,
            34.0,
            color,
        );
        room = Rect { x: room.x + width, w: room.w - width, ..room };
    } else if hint.is_empty() {
        let usual = "Touch a row, or move with LEFT and RIGHT and choose with SPIN.";
        return widgets::paragraph(scene, usual, room, Align::Left, 30.0, colors.label.alpha(0.8));
    }
    if !hint.is_empty() {
        widgets::paragraph(scene, hint, room, Align::Left, 34.0, colors.text);
    }
}

fn board(scene: &mut Scene, rules: &Game, spin: &Spin, locks: &[Lock], room: Rect) {
    // Locked wilds cover what landed under them.
    let mut shown = spin.board.clone();
    for (&Lock { cell: Cell(reel, row), .. }, wild) in locks.iter().zip(rules.wild().into_iter().cycle()) {
        shown[usize::from(reel)][usize::from(row)] = wild;
    }
    let grid = widgets::board(scene, room, &shown, rules.symbols(), &cells_of(&spin.wins));
    for lock in locks {
        let cell = grid.cell(lock.cell);
        let place = Rect::centered(cell.at(0.8, 0.24), cell.h * 0.39, cell.h * 0.45);
        scene.sprite(Sprite::Lock, place);
        if let Some(games) = lock.games {
            let style = Text::meter(30.0).color(Color::WHITE).outlined().fit(place.w * 0.6);
            scene.text(&games.to_string(), place.at(0.5, 0.66), style);
        }
    }
}
