//! One pair of feet on the grid.

use std::collections::VecDeque;

use super::{Cell, Facing, TICK_MS};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walker {
    /// The cell that it stands in, or is leaving.
    pub cell: Cell,
    pub facing: Facing,
    pub(super) route: VecDeque<Cell>,
    /// Milliseconds to cross a column. A row takes half as long.
    pace: u32,
    /// Milliseconds into the step to the next cell that it faces.
    step: Option<u32>,
    /// Milliseconds since its feet last stood still.
    walked: u32,
    /// Milliseconds for which somebody has been in its way.
    pub(super) blocked: u32,
}

impl Walker {
    pub(super) fn new(cell: Cell, facing: Facing, pace: u32) -> Self {
        Self { cell, facing, route: VecDeque::new(), pace, step: None, walked: 0, blocked: 0 }
    }

    /// The cell that it is stepping into, or else its own.
    pub fn bound_for(&self) -> Cell {
        if self.walking() { self.cell.next(self.facing) } else { self.cell }
    }

    pub fn walking(&self) -> bool {
        self.step.is_some()
    }

    pub(super) fn arrived(&self) -> bool {
        !self.walking() && self.route.is_empty()
    }

    fn step_ms(&self) -> u32 {
        if matches!(self.facing, Facing::Left | Facing::Right) { self.pace } else { self.pace / 2 }
    }

    /// The middle of its feet in columns and rows, `later` milliseconds after the last tick.
    pub fn position(&self, later: f32) -> (f32, f32) {
        let share = self.step.map_or(0.0, |done| (done as f32 + later) / self.step_ms() as f32);
        let (across, down) = self.facing.step();
        let (column, row) = self.cell.middle();
        (column + f32::from(across) * share, row + f32::from(down) * share)
    }

    /// Paces since it set off. It takes one to a column.
    pub fn paces(&self, later: f32) -> f32 {
        if self.walking() { (self.walked as f32 + later) / self.pace as f32 } else { 0.0 }
    }

    /// One tick of the step in hand.
    pub(super) fn stride(&mut self) {
        let Some(done) = self.step else { return self.walked = 0 };
        self.walked += TICK_MS;
        self.step = Some(done + TICK_MS);
        if done + TICK_MS >= self.step_ms() {
            (self.cell, self.step) = (self.bound_for(), None);
        }
    }

    /// Starts the route's next step, if it has one and the cell is free.
    pub(super) fn set_off(&mut self, free: impl Fn(Cell) -> bool) {
        let Some(&next) = self.route.front().filter(|_| !self.walking()) else { return };
        let towards = Facing::ALL.into_iter().find(|&facing| self.cell.next(facing) == next);
        self.facing = towards.unwrap_or(self.facing);
        if free(next) {
            self.route.pop_front();
            (self.step, self.blocked) = (Some(0), 0);
        } else {
            self.blocked += TICK_MS;
        }
    }

    pub(super) fn follow(&mut self, route: VecDeque<Cell>) {
        (self.route, self.blocked) = (route, 0);
    }
}
