//! Level control that runs in the audio callback.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use kira::Frame;
use kira::effect::Effect;
use kira::info::Info;

use super::SAMPLE_RATE;

/// -1 dBFS, which leaves room for a device's own resampling.
const CEILING: f32 = 0.89;
/// In frames: 1.5 ms.
const LOOK_AHEAD: usize = 64;
/// The share of the way to its goal that a gain moves in a frame.
const RELEASE: f32 = 1.0 / (0.15 * SAMPLE_RATE as f32);
const DUCK_ATTACK: f32 = 1.0 / (0.04 * SAMPLE_RATE as f32);
const DUCK_RELEASE: f32 = 1.0 / (0.4 * SAMPLE_RATE as f32);
/// -9 dB.
const DUCKED: f32 = 0.35;

/// Turns the mix down just ahead of each peak, so that none passes the ceiling and none is cut.
pub(super) struct Limiter {
    delayed: [Frame; LOOK_AHEAD],
    /// The most gain that each delayed frame can take.
    allowed: [f32; LOOK_AHEAD],
    /// The least of `allowed` at each of the last frames. Every one of these allows for the oldest
    /// delayed frame, so their mean does too, and it changes smoothly.
    held: [f32; LOOK_AHEAD],
    newest: usize,
}

impl Default for Limiter {
    fn default() -> Self {
        Self {
            delayed: [Frame::ZERO; LOOK_AHEAD],
            allowed: [1.0; LOOK_AHEAD],
            held: [1.0; LOOK_AHEAD],
            newest: 0,
        }
    }
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], _: f64, _: &Info) {
        for frame in frames {
            let recovered = self.held[self.newest] + (1.001 - self.held[self.newest]) * RELEASE;
            self.newest = (self.newest + 1) % LOOK_AHEAD;
            self.delayed[self.newest] = *frame;
            self.allowed[self.newest] = CEILING / frame.left.abs().max(frame.right.abs()).max(CEILING);
            self.held[self.newest] = self.allowed.iter().copied().fold(recovered, f32::min);
            let gain = self.held.iter().sum::<f32>() / LOOK_AHEAD as f32;
            *frame = self.delayed[(self.newest + 1) % LOOK_AHEAD] * gain;
        }
    }
}

/// Lowers the music for a while. Clones share the time left.
#[derive(Clone, Default)]
pub(super) struct Duck {
    frames_left: Arc<AtomicU32>,
    /// From 0 to 1.
    depth: f32,
}

impl Duck {
    pub fn hold(&self, time: Duration) {
        self.frames_left.fetch_max((time.as_secs_f32() * SAMPLE_RATE as f32) as u32, Ordering::Relaxed);
    }
}

impl Effect for Duck {
    fn process(&mut self, frames: &mut [Frame], _: f64, _: &Info) {
        let count_down = |left: u32| (left > 0).then(|| left.saturating_sub(frames.len() as u32));
        let (goal, pace) =
            match self.frames_left.fetch_update(Ordering::Relaxed, Ordering::Relaxed, count_down) {
                Ok(_) => (1.0, DUCK_ATTACK),
                // Aiming a little past zero ends the fade.
                Err(_) => (-0.01, DUCK_RELEASE),
            };
        for frame in frames {
            self.depth = (self.depth + (goal - self.depth) * pace).max(0.0);
            *frame *= 1.0 - self.depth * (1.0 - DUCKED);
        }
    }
}
