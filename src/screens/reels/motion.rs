//! One reel's orders from the controller, and the symbols that they put in the window.
//!
//! Times here are seconds since the press, and distances are rows.

use std::time::Duration;

use crate::game::Symbol;
use crate::machine::{Landing, Reels, StopStyle};

/// The frame drawn at the instant of the press is seen one frame later, so it already moves.
pub(super) const FIRST_FRAME: f32 = 1.0 / 60.0;

/// A symbol in or near the window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Face {
    pub symbol: Symbol,
    /// How far its cell is below the window's top row.
    pub row: f32,
    /// Rows a second, downwards.
    pub speed: f32,
    /// The row that it stops on, if it is part of the new board.
    pub home: Option<u8>,
}

/// What a reel shows at rest, and where that is on its strip.
#[derive(Clone, Copy)]
pub struct Window<'a> {
    pub symbols: &'a [Symbol],
    pub stop: u16,
}

#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub at: f32,
    pub slow_from: Option<f32>,
    pub style: StopStyle,
}

#[derive(Clone, Copy)]
pub(super) struct Aim<'a> {
    pub window: Window<'a>,
    /// Nothing that is in sight by then may depend on the rest of this.
    pub known: f32,
    pub planned: Arrival,
    /// When a skill stop cut the plan short, and what replaced it.
    pub hurried: Option<(f32, Arrival)>,
}

impl Aim<'_> {
    pub fn arrival(&self) -> Arrival {
        self.hurried.map_or(self.planned, |(_, arrival)| arrival)
    }
}

pub struct Reel<'a> {
    pub(super) index: usize,
    pub(super) strip: &'a [Symbol],
    pub(super) from: Window<'a>,
    pub(super) aim: Option<Aim<'a>>,
    pub(super) now: f32,
}

impl<'a> Reel<'a> {
    pub fn new(index: usize, strip: &'a [Symbol], from: Window<'a>, reels: &'a Reels, now: Duration) -> Self {
        let since = |time: Duration| time.saturating_sub(reels.started).as_secs_f32();
        let arrival = |landing: &Landing| Arrival {
            at: since(landing.at),
            slow_from: landing.slow_from.map(since),
            style: landing.style,
        };
        let aim = reels.target.as_ref().map(|target| {
            let (planned, landing) = (&target.planned[index], &target.landings[index]);
            Aim {
                window: Window { symbols: &target.spin.board[index], stop: target.spin.stops[index] },
                known: since(target.known),
                planned: arrival(planned),
                hurried: reels.hurried.filter(|_| landing != planned).map(|at| (since(at), arrival(landing))),
            }
        });
        Self { index, strip, from, aim, now: since(now) }
    }

    pub(super) fn rows(&self) -> f32 {
        self.from.symbols.len() as f32
    }
}

/// The speed of whatever `place` describes, over the last few milliseconds.
pub(super) fn speed(place: impl Fn(f32) -> f32, now: f32) -> f32 {
    const STEP: f32 = 0.004;
    (place(now) - place(now - STEP)) / STEP
}
