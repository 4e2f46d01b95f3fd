//! A picture of a board.

use super::{Scene, card};
use crate::game::{Board, Cell};
use crate::screens::scene::{Color, Point, Rect, Sprite, Text};

/// Equal cells that fill a place.
#[derive(Clone, Copy)]
pub struct Grid {
    pub place: Rect,
    pub across: usize,
    pub down: usize,
}

impl Grid {
    /// The largest grid of cells of this shape that fits.
    pub fn fitted(room: Rect, across: usize, down: usize, (w, h): (f32, f32)) -> Self {
        Self { place: room.fit((w * across as f32, h * down as f32)), across, down }
    }

    pub fn at(self, column: usize, row: usize) -> Rect {
        let (w, h) = (self.place.w / self.across as f32, self.place.h / self.down as f32);
        Rect::new(self.place.x + w * column as f32, self.place.y + h * row as f32, w, h)
    }

    pub fn cell(self, Cell(reel, row): Cell) -> Rect {
        self.at(reel.into(), row.into())
    }

    pub fn column(self, column: usize) -> Rect {
        Rect { h: self.place.h, ..self.at(column, 0) }
    }

    /// The place of one of `count` things in reading order, with a short last row centred.
    pub fn nth(self, index: usize, count: usize) -> Rect {
        let (row, place) = (index / self.across, self.at(index % self.across, index / self.across));
        let lacking = ((row + 1) * self.across).saturating_sub(count);
        place.shifted(place.w * lacking as f32 / 2.0, 0.0)
    }

    /// A line's way across the reels, from edge to edge.
    pub fn path(self, rows: &[u8]) -> Vec<Point> {
        let mut points: Vec<Point> =
            (0..).zip(rows).map(|(reel, &row)| self.at(reel, row.into()).center()).collect();
        let (first, last) = (points[0].1, points[points.len() - 1].1);
        points.insert(0, (self.place.x, first));
        points.push((self.place.right(), last));
        points
    }
}

/// Frames the `marked` cells and shades the others. `names` are those that the board's symbols
/// index: an old round's need not be the theme's.
pub fn board(scene: &mut Scene, room: Rect, board: &Board, names: &[String], marked: &[Cell]) -> Grid {
    const SURROUND: f32 = 14.0;
    let theme = scene.theme().clone();
    let shape = theme.cell(Cell(0, 0));
    let grid = Grid::fitted(
        room.inset(SURROUND),
        board.len(),
        board.first().map_or(1, Vec::len),
        (shape.w, shape.h),
    );
    scene.sprite(Sprite::Meter, grid.place.inset(-SURROUND)).corners(24.0).hollow();
    for (reel, symbols) in (0..).zip(board) {
        scene.sprite(Sprite::Reel, grid.column(reel.into()).inset(1.0));
        for (row, symbol) in (0..).zip(symbols) {
            let (place, name) = (grid.cell(Cell(reel, row)), &names[usize::from(symbol.0)]);
            let opacity = if marked.is_empty() || marked.contains(&Cell(reel, row)) { 1.0 } else { 0.45 };
            let known = theme.needs().symbols.iter().position(|known| known == name);
            match known.and_then(|index| theme.symbol(crate::game::Symbol(index as u8))) {
                Some(art) => _ = scene.sprite(art.still, place.inset(4.0).fit(art.still.size)).alpha(opacity),
                None => {
                    card(scene, place.inset(8.0));
                    let style = Text::label(30.0).color(Color::WHITE).alpha(opacity);
                    scene.text(name, place.center(), style.fit(place.w - 36.0));
                }
            }
        }
    }
    for &cell in marked {
        scene.sprite(Sprite::CellFrame, grid.cell(cell)).corners(30.0).hollow();
    }
    grid
}
