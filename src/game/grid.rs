//! A board in a fixed size, so that drawing and scoring allocate nothing.

use super::{Board, Cell, Symbol, limits};

/// What one reel shows, top row first. Rows that the game lacks hold [`EMPTY`].
pub type Window = [u8; limits::ROWS];

/// No symbol. Like every symbol it is under 128, which [`rows_showing`] relies on.
pub const EMPTY: u8 = 0x7f;

/// A set of cells: bit `8 * reel + row`.
pub type Cells = u64;

pub fn bit(reel: usize, row: usize) -> Cells {
    1 << (8 * reel + row)
}

pub fn cells(set: Cells) -> Vec<Cell> {
    (0..64).filter(|at| set >> at & 1 == 1).map(|at| Cell(at / 8, at % 8)).collect()
}

/// The first `count` cells of a line.
pub fn line_cells(line: &[u8], count: usize) -> Cells {
    line[..count].iter().enumerate().map(|(reel, &row)| bit(reel, row.into())).sum()
}

/// Every cell of the first `count` reels.
pub fn first_reels(count: usize) -> Cells {
    !Cells::MAX.unbounded_shl(8 * count as u32)
}

pub fn window(symbols: impl IntoIterator<Item = Symbol>) -> Window {
    let mut window = [EMPTY; limits::ROWS];
    window.iter_mut().zip(symbols).for_each(|(cell, symbol)| *cell = symbol.0);
    window
}

/// One bit a row. All eight rows are compared at once, as the bytes of a word.
#[inline]
pub fn rows_showing(window: Window, symbol: Symbol) -> u8 {
    const ONES: u64 = 0x0101_0101_0101_0101;
    let difference = u64::from_le_bytes(window) ^ (ONES * u64::from(symbol.0));
    let equal = !(difference + ONES * 0x7f) >> 7 & ONES;
    (equal.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid(pub [Window; limits::REELS]);

impl Grid {
    pub const BLANK: Self = Self([[EMPTY; limits::ROWS]; limits::REELS]);

    pub fn of(board: &Board) -> Self {
        let mut grid = Self::BLANK;
        grid.0.iter_mut().zip(board).for_each(|(reel, symbols)| *reel = window(symbols.iter().copied()));
        grid
    }

    pub fn board(&self) -> Board {
        let symbols = |reel: &Window| reel.iter().filter(|&&s| s != EMPTY).map(|&s| Symbol(s)).collect();
        self.0.iter().filter(|reel| reel[0] != EMPTY).map(symbols).collect()
    }

    #[inline]
    pub fn showing(&self, symbol: Symbol) -> Cells {
        u64::from_le_bytes(self.0.map(|reel| rows_showing(reel, symbol)))
    }

    pub fn cover(&mut self, mut set: Cells, symbol: Symbol) {
        while set != 0 {
            self.0.as_flattened_mut()[set.trailing_zeros() as usize] = symbol.0;
            set &= set - 1;
        }
    }
}
