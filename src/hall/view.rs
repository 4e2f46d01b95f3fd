//! The perspective in which the backdrop is drawn: from columns and rows to the screen, and back.

use super::{Cell, SIDE};

const MIDDLE_X: f32 = 960.0;
/// At a scale of 1.
const COLUMN_WIDTH: f32 = 60.0;
/// The screen's y and the scale, at the back wall and at the kerb.
const BACK: (f32, f32) = (330.0, 0.8);
const FRONT: (f32, f32) = (924.0, 1.06);
const CELLS: f32 = SIDE as f32;

/// How large things are at a row.
pub fn scale(row: f32) -> f32 {
    1.0 / (1.0 / BACK.1 + (1.0 / FRONT.1 - 1.0 / BACK.1) * row / CELLS)
}

pub fn on_screen((column, row): (f32, f32)) -> (f32, f32) {
    let scale = scale(row);
    let y = BACK.0 + (FRONT.0 - BACK.0) * (scale - BACK.1) / (FRONT.1 - BACK.1);
    (MIDDLE_X + (column - CELLS / 2.0) * COLUMN_WIDTH * scale, y)
}

/// The cell under a point, unless the point is above or below the floor.
pub fn cell_at((x, y): (f32, f32)) -> Option<Cell> {
    let scale = BACK.1 + (FRONT.1 - BACK.1) * (y - BACK.0) / (FRONT.0 - BACK.0);
    let row = CELLS * (1.0 / scale - 1.0 / BACK.1) / (1.0 / FRONT.1 - 1.0 / BACK.1);
    let column = CELLS / 2.0 + (x - MIDDLE_X) / (COLUMN_WIDTH * scale);
    (BACK.0..FRONT.0).contains(&y).then_some(Cell(column as i8, row as i8))
}
