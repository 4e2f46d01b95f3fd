//! Lists and tables. A list is a table with no headings.
//!
//! Rows scroll a screenful at a time, so that the row under a finger stays where it is.

use super::{Align, Face, Icon, Look, Scene, button, card, icon, line, rule, toned};
use crate::machine::Control;
use crate::machine::menu::{Page, Row};
use crate::screens::Action;
use crate::screens::scene::{Color, Rect, Sprite, Text};

const ROW: f32 = 68.0;
const HEADINGS: f32 = 48.0;
const SCROLLER: f32 = 96.0;
/// Room for a tone's mark at the left of a row, and for a chevron at its right.
const MARGINS: (f32, f32) = (68.0, 56.0);
const GUTTER: f32 = 36.0;
const CELL: Text = Text::body(34.0);
const HEADING: Text = Text::label(24.0);

#[derive(Clone, Copy)]
struct Column {
    /// From the left margin.
    x: f32,
    width: f32,
    align: Align,
}

/// Draws all but the page's first row, which its screen keeps in view as the way back.
pub fn table(scene: &mut Scene, page: &Page, cursor: usize, place: Rect) {
    let rows = page.rows.get(1..).unwrap_or_default();
    let head = if page.columns.is_empty() || rows.is_empty() { 0.0 } else { HEADINGS };
    let visible = ((place.h - head) / ROW) as usize;
    let first = cursor.saturating_sub(1) / visible * visible;
    let scrolls = rows.len() > visible;
    let width = if scrolls { place.w - SCROLLER - 16.0 } else { place.w };
    let columns = columns(scene, page, width - MARGINS.0 - MARGINS.1);
    if head > 0.0 {
        for (heading, column) in page.columns.iter().zip(&columns) {
            let cell = Rect::new(place.x + MARGINS.0 + column.x, place.y, column.width, head - 6.0);
            line(scene, heading, cell, column.align, HEADING);
        }
        rule(scene, Rect::new(place.x, place.y + head - 5.0, width, 2.0));
    }
    for (index, it) in (1..).zip(rows).skip(first).take(visible) {
        let place = Rect::new(place.x, place.y + head + ROW * (index - 1 - first) as f32, width, ROW);
        row(scene, it, &columns, place, index == cursor);
        scene.target(place, Action::Control(Control::Row(index)));
    }
    if scrolls {
        let bar = Rect::new(place.right() - SCROLLER, place.y + head, SCROLLER, ROW * visible as f32);
        scroller(scene, bar, visible, first / visible, rows.len().div_ceil(visible));
    }
}

/// An amount, a count or a percentage, but not a date.
fn is_figure(cell: &str) -> bool {
    let letters = cell.chars().filter(|letter| letter.is_alphabetic()).count();
    cell.bytes().any(|byte| byte.is_ascii_digit()) && letters <= 3 && !cell.contains([':', '-', '*', '•'])
}

/// Each column is as wide as its longest cell. Spare room is shared out, and the widest columns
/// give up what is lacking.
fn columns(scene: &Scene, page: &Page, room: f32) -> Vec<Column> {
    let count = page.columns.len().max(2);
    let cells = |column: usize| {
        let rows = page.rows.iter().filter(|row| row.cells.len() > 1);
        rows.filter_map(move |row| row.cells.get(column)).filter(|cell| !cell.is_empty())
    };
    let natural = |column: usize| {
        let longest =
            cells(column).max_by_key(|cell| cell.len()).map_or(0.0, |cell| scene.measure(cell, CELL).0);
        (longest * 1.04)
            .max(page.columns.get(column).map_or(0.0, |heading| scene.measure(heading, HEADING).0))
            + 2.0
    };
    let mut widths: Vec<f32> = (0..count).map(natural).collect();
    let room = room - GUTTER * (count - 1) as f32;
    let mut sorted = widths.clone();
    sorted.sort_by(f32::total_cmp);
    let mut left = room;
    let cap = sorted.iter().enumerate().find_map(|(index, width)| {
        let share = left / (count - index) as f32;
        left -= width;
        (*width > share).then_some(share)
    });
    widths.iter_mut().for_each(|width| *width = width.min(cap.unwrap_or(f32::MAX)));
    let spare = (room - widths.iter().sum::<f32>()).max(0.0) / count as f32;
    let mut x = 0.0;
    let column = |(index, width): (usize, f32)| {
        let is_value = page.columns.is_empty() && index == 1;
        let figures = index > 0 && cells(index).next().is_some() && cells(index).all(|cell| is_figure(cell));
        let align = if is_value || figures { Align::Right } else { Align::Left };
        // Figures keep their distance from the words that follow them.
        let after = if figures && index + 1 < count { spare / 2.0 } else { 0.0 };
        let column = Column { x, width: width + spare - after, align };
        x += width + spare + GUTTER;
        column
    };
    widths.into_iter().enumerate().map(column).collect()
}

fn row(scene: &mut Scene, row: &Row, columns: &[Column], place: Rect, focused: bool) {
    let theme = scene.theme().clone();
    let face = Rect { y: place.y + 1.0, h: place.h - 2.0, ..place };
    if row.acts() || focused {
        let (sprite, shade) =
            if focused { (Sprite::ButtonLit, 0xb4b4b4) } else { (Sprite::Button, 0x989898) };
        let sprite = if row.acts() { sprite } else { Sprite::Meter };
        scene.sprite(sprite, face).corners(18.0).tint(Color::hex(shade));
    } else {
        scene.fill(
            Rect::new(place.x + 16.0, place.bottom() - 1.0, place.w - 32.0, 2.0),
            theme.colors.label.alpha(0.16),
        );
    }
    if focused {
        icon(scene, Icon::Right, (place.x - 16.0, place.center().1), 26.0, theme.colors.accent);
    }
    let (color, mark) = toned(scene, row.tone);
    if let Some(mark) = mark {
        icon(scene, mark, (place.x + 38.0, place.center().1), 28.0, color);
    }
    if row.acts() {
        icon(scene, Icon::Chevron, (place.right() - 32.0, place.center().1), 26.0, theme.colors.accent);
    }
    let whole = [Column { x: 0.0, width: place.w - MARGINS.0 - MARGINS.1, align: Align::Left }];
    let columns = if row.cells.len() == 1 { &whole } else { columns };
    let style = if focused && row.acts() { CELL.color(color).outlined() } else { CELL.color(color) };
    for (cell, column) in row.cells.iter().zip(columns) {
        let place = Rect { x: place.x + MARGINS.0 + column.x, w: column.width, ..place };
        if is_figure(cell) {
            let (at, style) = column.align.within(place, style.fit(place.w));
            scene.text(cell, at, style);
        } else {
            line(scene, cell, place, column.align, style);
        }
    }
}

fn scroller(scene: &mut Scene, place: Rect, visible: usize, screenful: usize, screenfuls: usize) {
    const KEY: f32 = 104.0;
    let scroll = |sign: i8| Action::Control(Control::Scroll(sign * visible as i8));
    let (up, down) = (Look::off_unless(screenful > 0), Look::off_unless(screenful + 1 < screenfuls));
    button(scene, Rect { h: KEY, ..place }, Face::Icon(Icon::Up), up, scroll(-1));
    button(scene, Rect { y: place.bottom() - KEY, h: KEY, ..place }, Face::Icon(Icon::Down), down, scroll(1));
    let track = Rect::centered(place.at(0.5, 0.5), 44.0, place.h - 2.0 * KEY - 56.0).shifted(0.0, -18.0);
    card(scene, track);
    let run = track.inset(11.0);
    let length = (run.h / screenfuls as f32).max(36.0);
    let thumb =
        Rect { y: run.y + (run.h - length) * screenful as f32 / (screenfuls - 1) as f32, h: length, ..run };
    let accent = scene.theme().colors.accent;
    scene.rounded(thumb, 11.0, accent.mix(Color::WHITE, 0.4), accent.mix(Color::BLACK, 0.3));
    let count = format!("{}/{screenfuls}", screenful + 1);
    scene.text(&count, (place.center().0, track.bottom() + 22.0), Text::body(26.0).fit(place.w));
}
