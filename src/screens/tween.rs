//! Movement as functions of time, in seconds.

use std::f32::consts::TAU;
use std::time::Duration;

/// Seconds that start again each hour. An `f32` of a month's uptime could not tell frames apart.
pub fn looped(time: Duration) -> f32 {
    (time.as_secs_f64() % 3600.0) as f32
}

/// From 0 at `from` to 1 at `to`.
pub fn ramp(time: f32, from: f32, to: f32) -> f32 {
    if time >= to { 1.0 } else { ((time - from) / (to - from).max(f32::EPSILON)).max(0.0) }
}

/// From 0 to 1 and smoothly back, once in each period.
pub fn wave(time: f32, period: f32) -> f32 {
    0.5 - 0.5 * (TAU * time / period).cos()
}

/// A single [`wave`], and 0 before and after it.
pub fn swell(time: f32, from: f32, length: f32) -> f32 {
    wave(ramp(time, from, from + length), 1.0)
}

/// A scale that springs from nothing to a little over 1, and settles.
pub fn pop(time: f32, from: f32) -> f32 {
    simple_easing::back_out(ramp(time, from, from + 0.4)).max(0.0)
}

/// From 0 to 1, and always the same for the same pair. Decoration's only source of chance.
pub fn scatter(item: u32, quality: u32) -> f32 {
    let mut bits = item.wrapping_mul(0x9e37_79b9) ^ quality.wrapping_add(1).wrapping_mul(0x85eb_ca6b);
    for _ in 0..2 {
        bits = (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
    }
    (bits >> 8) as f32 / (1 << 24) as f32
}
