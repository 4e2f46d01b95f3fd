//! A reel whose symbols fall out of the window, and whose new ones fall in, bottom first.

use std::f32::consts::PI;

use super::motion::{Aim, FIRST_FRAME, Face, Reel, speed};
use crate::machine::{BOUNCE, StopStyle};
use crate::screens::tween::ramp;

/// The reels are emptied from left to right.
const RELEASE_GAP: f32 = 0.18;
/// From the first new symbol's release until the last one lands.
const FALL: f32 = 0.46;
/// The share of that time for which each symbol falls, in a plain stop and in a slow one.
const SHARE: f32 = 0.66;
const SLOW_SHARE: f32 = 0.42;

pub fn faces(reel: &Reel) -> Vec<Face> {
    let old = reel.from.symbols.iter().zip(0..).map(|(&symbol, row)| {
        let place = |time| leaving(reel, row, time);
        Face { symbol, row: place(reel.now), speed: speed(place, reel.now), home: None }
    });
    let new = reel.aim.iter().flat_map(|aim| {
        aim.window.symbols.iter().zip(0..).map(move |(&symbol, row)| {
            let place = |time| arriving(reel, aim, row, time);
            Face { symbol, row: place(reel.now), speed: speed(place, reel.now), home: Some(row) }
        })
    });
    old.chain(new).filter(|face| face.row > -1.0 && face.row < reel.rows()).collect()
}

fn leaving(reel: &Reel, row: u8, time: f32) -> f32 {
    let (rows, row) = (reel.rows(), f32::from(row));
    let delay = RELEASE_GAP * reel.index as f32 + 0.08 * (rows - 1.0 - row) / rows;
    let falling = (time + FIRST_FRAME - delay).max(0.0);
    let fallen = row + rows * (0.5 * falling + 8.0 * falling * falling);
    // After a skill stop the new symbols catch up with the old ones, and push them out.
    let lowest_new = reel.aim.as_ref().map_or(-1.0, |aim| arriving(reel, aim, rows as u8 - 1, time));
    let cleared = reel.aim.as_ref().is_some_and(|aim| time >= aim.arrival().at);
    fallen.max(if cleared { rows } else { lowest_new + 1.0 } + row)
}

fn arriving(reel: &Reel, aim: &Aim, row: u8, time: f32) -> f32 {
    let (rows, row, arrival) = (reel.rows(), f32::from(row), aim.arrival());
    let start = aim.planned.slow_from.unwrap_or(aim.planned.at - FALL).max(aim.known);
    let on_plan = |time| ramp(time, start, aim.planned.at);
    let progress = match aim.hurried {
        Some((pressed, _)) if time > pressed => {
            on_plan(pressed) + (1.0 - on_plan(pressed)) * ramp(time, pressed, arrival.at)
        }
        _ => on_plan(time),
    };
    let share = match aim.planned.slow_from {
        _ if rows < 2.0 => 1.0,
        Some(_) => SLOW_SHARE,
        None => SHARE,
    };
    let release = (1.0 - share) * (rows - 1.0 - row) / (rows - 1.0).max(1.0);
    let fall = ramp(progress, release, release + share);
    let settling = ramp(time, arrival.at, arrival.at + BOUNCE.as_secs_f32());
    let height = if arrival.style == StopStyle::Power { 0.3 } else { 0.18 };
    let hop = height * (1.0 - row / rows) * (2.0 * PI * settling).sin().abs() * (1.0 - settling).powi(2);
    row - rows * (1.0 - fall * fall) - hop
}
