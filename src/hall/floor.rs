//! The floor plan, as `assets/hall/floor.toml` gives it, and routes across it.

use std::collections::VecDeque;
use std::sync::LazyLock;

use pathfinding::prelude::{bfs, bfs_reach};
use serde::Deserialize;

/// Cells along each side of the grid.
pub const SIDE: i8 = 32;

pub static FLOOR: LazyLock<Floor> = LazyLock::new(|| {
    toml::from_str(include_str!("../../assets/hall/floor.toml")).expect("the tests read the same plan")
});

/// The column from the left, then the row from the back wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub struct Cell(pub i8, pub i8);

/// As seen on the screen: `Up` is away from the viewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Facing {
    Up,
    Down,
    Left,
    Right,
}

impl Facing {
    pub const ALL: [Self; 4] = [Self::Down, Self::Left, Self::Right, Self::Up];

    pub fn step(self) -> (i8, i8) {
        match self {
            Self::Up => (0, -1),
            Self::Down => (0, 1),
            Self::Left => (-1, 0),
            Self::Right => (1, 0),
        }
    }
}

impl Cell {
    pub fn next(self, facing: Facing) -> Self {
        let (across, down) = facing.step();
        Self(self.0 + across, self.1 + down)
    }

    pub fn middle(self) -> (f32, f32) {
        (f32::from(self.0) + 0.5, f32::from(self.1) + 0.5)
    }

    /// Rows are shallow, so a person needs the one before and the one behind as well.
    pub fn crowds(self, other: Self) -> bool {
        self.0 == other.0 && self.1.abs_diff(other.1) <= 1
    }

    /// In rows, of which a column is two wide.
    pub fn distance(self, other: Self) -> u32 {
        2 * u32::from(self.0.abs_diff(other.0)) + u32::from(self.1.abs_diff(other.1))
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Floor {
    pub visitors: Vec<Identity>,
    cells: String,
    pub player: Cell,
    pub arrival: Cell,
    pub departure: Cell,
    pub fortune: Cell,
    pub cabinets: [Cell; 2],
    pub spots: Vec<Spot>,
    pub props: Vec<Prop>,
    pub staff: Vec<Staff>,
    pub passers: Vec<Passer>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Identity {
    pub name: String,
    pub build: f32,
    pub greeting: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spot {
    pub at: Cell,
    pub facing: Facing,
    #[serde(default)]
    pub seat: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prop {
    pub art: String,
    pub size: (f32, f32),
    pub foot: f32,
    pub at: (f32, f32),
    #[serde(default)]
    pub flip: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Staff {
    pub name: String,
    pub build: f32,
    pub act: Act,
    pub at: (f32, f32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Act {
    Piano,
    Song,
    Crystal,
    Cocktail,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Passer {
    pub name: String,
    pub build: f32,
    pub row: f32,
    pub facing: Facing,
    pub every: u32,
    pub after: u32,
}

impl Floor {
    fn mark(&self, Cell(column, row): Cell) -> Option<u8> {
        let inside = (0..SIDE).contains(&column) && (0..SIDE).contains(&row);
        // Each row ends in a line feed.
        let index = inside.then(|| row as usize * (SIDE as usize + 1) + column as usize)?;
        self.cells.as_bytes().get(index).copied()
    }

    /// Where the player may walk.
    pub fn indoors(&self, cell: Cell) -> bool {
        self.mark(cell) == Some(b'.')
    }

    /// Where a visitor may step.
    pub fn open(&self, cell: Cell, leaving: bool) -> bool {
        match self.mark(cell) {
            Some(b'.') => true,
            Some(b'i') => !leaving,
            Some(b'o') => leaving,
            _ => leaving && cell == self.departure,
        }
    }
}

fn neighbours(cell: Cell, free: &impl Fn(Cell) -> bool) -> impl Iterator<Item = Cell> {
    Facing::ALL.into_iter().map(move |facing| cell.next(facing)).filter(|&next| free(next))
}

/// The fewest steps over free cells, leaving out `from`.
pub fn route(from: Cell, to: Cell, free: impl Fn(Cell) -> bool) -> Option<VecDeque<Cell>> {
    let cells = bfs(&from, |&cell| neighbours(cell, &free), |&cell| cell == to)?;
    Some(cells.into_iter().skip(1).collect())
}

/// The route that ends closest to `to`, which may be furniture or somebody's place.
pub(super) fn route_towards(from: Cell, to: Cell, free: impl Fn(Cell) -> bool) -> VecDeque<Cell> {
    let closest = bfs_reach(from, |&cell| neighbours(cell, &free)).min_by_key(|cell| cell.distance(to));
    closest.and_then(|closest| route(from, closest, &free)).unwrap_or_default()
}
