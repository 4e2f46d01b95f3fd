//! A device's recent traffic, on a grid of characters so that bytes line up.

use crate::screens::scene::{Rect, Text};
use crate::screens::widgets::{self, Scene};

const SIZE: f32 = 26.0;
const ADVANCE: f32 = 16.0;
const PITCH: f32 = 36.0;
/// Where the rest of a long line goes on.
const INDENT: usize = 3;

pub fn draw(scene: &mut Scene, lines: &[String], place: Rect) {
    widgets::card(scene, place);
    scene.text("Recent traffic, newest last", (place.center().0, place.y + 40.0), Text::label(24.0));
    widgets::rule(scene, Rect::new(place.x + 20.0, place.y + 66.0, place.w - 40.0, 2.0));
    if lines.is_empty() {
        scene.text("None has been recorded.", place.center(), Text::body(34.0));
    }
    let room = Rect::new(place.x + 28.0, place.y + 78.0, place.w - 56.0, place.h - 96.0);
    let (columns, most) = ((room.w / ADVANCE) as usize, (room.h / PITCH) as usize);
    let rows: Vec<_> =
        lines[lines.len().saturating_sub(most)..].iter().flat_map(|line| wrapped(line, columns)).collect();
    for (row, words) in rows[rows.len().saturating_sub(most)..].iter().enumerate() {
        for &(column, word) in words {
            let width = ADVANCE * word.chars().count().min(columns - column) as f32;
            let at = (room.x + ADVANCE * column as f32 + width / 2.0, room.y + PITCH * (row as f32 + 0.5));
            scene.text(word, at, Text::body(SIZE).fit(width + ADVANCE / 2.0));
        }
    }
}

/// Rows of words, each with the column that it starts in.
fn wrapped(line: &str, columns: usize) -> Vec<Vec<(usize, &str)>> {
    let (mut rows, mut row, mut column) = (Vec::new(), Vec::new(), 0);
    for word in line.split_whitespace() {
        let length = word.chars().count();
        if column + length > columns && !row.is_empty() {
            rows.push(std::mem::take(&mut row));
            column = INDENT;
        }
        row.push((column, word));
        column += length + 1;
    }
    rows.push(row);
    rows
}
