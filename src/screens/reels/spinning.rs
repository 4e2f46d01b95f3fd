//! A reel that turns. Its real strip passes the window.
//!
//! A long strip cannot be run from one stop to the next in a second, so the reel jumps to the
//! stretch that leads to its stop. It does that out of sight, above the window.

use std::f32::consts::{PI, TAU};

use simple_easing::{quad_out, sine_in_out};

use super::motion::{Aim, Arrival, FIRST_FRAME, Face, Reel, speed};
use crate::game::Symbol;
use crate::machine::{BOUNCE, StopStyle};
use crate::screens::tween::ramp;
use crate::theme::Easing;

const WIND_UP_ROWS: f32 = 0.24;
const RUN_UP: f32 = 0.14;
/// Rows a second, at the end of a slow stop.
const CRAWL: f32 = 1.8;
/// A quadratic reel's speed until it is told where to stop.
const STEPPER_SPEED: f32 = 32.0;
/// A quadratic reel runs through the whole of a strip up to this long, with no jump.
const LONGEST_STEPPER: i64 = 64;

/// One planned run to the stop.
#[derive(Clone, Copy)]
struct Run {
    /// Symbols further up than this were out of sight when the run was planned.
    seen: i64,
    /// Rows travelled by the landing.
    distance: i64,
}

struct Spinning<'a> {
    reel: &'a Reel<'a>,
    easing: Easing,
    planned: Option<Run>,
    hurried: Option<Run>,
}

pub fn faces(reel: &Reel, easing: Easing) -> Vec<Face> {
    let mut spinning = Spinning { reel, easing, planned: None, hurried: None };
    if let Some(aim) = &reel.aim {
        spinning.planned = Some(spinning.plan(aim));
        spinning.hurried = spinning.plan_hurry(aim);
    }
    let travelled = spinning.travelled(reel.now);
    let speed = speed(|time| spinning.travelled(time), reel.now);
    let top = travelled.ceil() as i64;
    let lowest = travelled.floor() as i64 + 1 - reel.rows() as i64;
    let face = |place| {
        let (symbol, home) = spinning.symbol(place);
        Face { symbol, row: travelled - place as f32, speed, home }
    };
    (lowest..=top).rev().map(face).collect()
}

impl Spinning<'_> {
    fn full_speed(&self) -> f32 {
        13.0 + 3.0 * self.reel.rows()
    }

    /// The reels wind up together and are let go from left to right.
    fn wind_up(&self) -> f32 {
        0.13 + 0.02 * self.reel.index as f32
    }

    /// Rows travelled by a reel that has not been told where to stop.
    fn free(&self, time: f32) -> f32 {
        let time = time + FIRST_FRAME;
        let running = time - self.wind_up();
        match self.easing {
            Easing::Quadratic => STEPPER_SPEED * time,
            Easing::Bounce if running < 0.0 => -WIND_UP_ROWS * (PI * time / self.wind_up()).sin(),
            Easing::Bounce if running < RUN_UP => self.full_speed() * running * running / (2.0 * RUN_UP),
            Easing::Bounce => self.full_speed() * (running - RUN_UP / 2.0),
        }
    }

    /// The same, with any crawl. Whether it ends in a hit or a miss makes no difference.
    fn braked(&self, aim: &Aim, time: f32) -> f32 {
        let from = aim.planned.slow_from.map(|from| from.max(aim.known).max(self.wind_up() + RUN_UP));
        let Some(from) = from.filter(|&from| from < time) else { return self.free(time) };
        let braking = 1.0 - (1.0 - ramp(time, from, aim.planned.at)).powi(4);
        let length = aim.planned.at - from;
        self.free(from) + CRAWL * (time - from) + (self.full_speed() - CRAWL) * length * braking / 4.0
    }

    fn plan(&self, aim: &Aim) -> Run {
        let seen = self.free(aim.known).ceil().max(0.0) as i64;
        let least = seen + self.reel.rows() as i64;
        let distance = match self.easing {
            Easing::Bounce => least.max(self.braked(aim, aim.planned.at).ceil() as i64),
            Easing::Quadratic => {
                let length = self.reel.strip.len() as i64;
                let least = least + (STEPPER_SPEED * (aim.planned.at - aim.known) * 0.35) as i64;
                let apart = i64::from(self.reel.from.stop) - i64::from(aim.window.stop);
                let whole = least.max(length);
                if length > LONGEST_STEPPER { least } else { whole + (apart - whole).rem_euclid(length) }
            }
        };
        Run { seen, distance }
    }

    /// `None` if the planned stop is already near enough.
    fn plan_hurry(&self, aim: &Aim) -> Option<Run> {
        let ((pressed, arrival), planned) = (aim.hurried?, self.planned?);
        let seen = self.on_plan(aim, planned, pressed).ceil().max(0.0) as i64;
        let run = (self.full_speed() * (arrival.at - pressed)).max(self.reel.rows());
        let distance = seen + run as i64;
        let board_unseen = seen <= planned.distance - self.reel.rows() as i64;
        (board_unseen && distance < planned.distance).then_some(Run { seen, distance })
    }

    fn on_plan(&self, aim: &Aim, run: Run, time: f32) -> f32 {
        if time <= aim.known {
            return self.free(time);
        }
        let (progress, distance) = (ramp(time, aim.known, aim.planned.at), run.distance as f32);
        match self.easing {
            Easing::Quadratic => {
                self.free(aim.known) + (distance - self.free(aim.known)) * quad_out(progress)
            }
            Easing::Bounce => {
                self.braked(aim, time) + (distance - self.braked(aim, aim.planned.at)) * sine_in_out(progress)
            }
        }
    }

    fn travelled(&self, time: f32) -> f32 {
        let (Some(aim), Some(planned)) = (&self.reel.aim, self.planned) else { return self.free(time) };
        let (arrival, distance) = (aim.arrival(), self.hurried.unwrap_or(planned).distance as f32);
        match aim.hurried {
            _ if time >= arrival.at => distance + self.bounce(arrival, time),
            Some((pressed, _)) if time > pressed => {
                let (from, progress) = (self.on_plan(aim, planned, pressed), ramp(time, pressed, arrival.at));
                from + (distance - from)
                    * if self.easing == Easing::Quadratic { quad_out(progress) } else { progress }
            }
            _ => self.on_plan(aim, planned, time),
        }
    }

    fn bounce(&self, arrival: Arrival, time: f32) -> f32 {
        let progress = ramp(time, arrival.at, arrival.at + BOUNCE.as_secs_f32());
        let depth = match (self.easing, arrival.style) {
            (Easing::Quadratic, _) => 0.0,
            (_, StopStyle::Normal) => 0.34,
            (_, StopStyle::Power) => 0.52,
            (_, StopStyle::SlowHit | StopStyle::SlowMiss) => 0.09,
        };
        depth * (TAU * progress).sin() * (1.0 - progress).powi(2)
    }

    /// The symbol that starts `place` rows above the top row, and the row that it stops on.
    fn symbol(&self, place: i64) -> (Symbol, Option<u8>) {
        let Reel { strip, from, aim, .. } = self.reel;
        let on_strip =
            |stop: u16, below: i64| strip[(i64::from(stop) + below).rem_euclid(strip.len() as i64) as usize];
        let run = [self.hurried, self.planned].into_iter().flatten().find(|run| place > run.seen);
        let (window, below) = match (aim, run) {
            (Some(aim), Some(run)) => (&aim.window, run.distance - place),
            _ => (from, -place),
        };
        match usize::try_from(below).ok().and_then(|row| window.symbols.get(row)) {
            Some(&symbol) => (symbol, run.map(|_| below as u8)),
            None => (on_strip(window.stop, below), None),
        }
    }
}
