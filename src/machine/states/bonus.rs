//! Bonus: the vault, the mystery wheel and a jackpot.

use std::time::Duration;

use super::{Featured, Phase, Play};
use crate::cue::Cue;
use crate::game::{Feature, Prize};
use crate::machine::Machine;

const WHEEL_TURNS: f32 = 4.0;
const WHEEL_MS: u64 = 6500;

impl Featured<'_> {
    /// What follows a phase that only shows something. `None` ends the feature.
    pub(super) fn next_phase(&self) -> Option<Phase> {
        Some(match (self.feature, self.play.phase) {
            (Feature::FreeGames(_), _) => self.next_free_phase(),
            (Feature::Jackpot(_), _) => Phase::Total,
            (_, Phase::Bell) => Phase::Intro,
            (Feature::Vault(_), Phase::Intro | Phase::Opened) if self.round.choosing() => Phase::Choosing,
            (Feature::Vault(_), Phase::Opened) => Phase::Result,
            (Feature::Wheel(_), Phase::Intro) => Phase::Ready,
            (Feature::Wheel(wheel), _)
                if matches!(wheel.segments[usize::from(wheel.landed)], Prize::Jackpot(_)) =>
            {
                return None;
            }
            _ => Phase::Total,
        })
    }

    /// How many segments have passed the pointer, which starts at the middle of segment 0.
    /// The wheel slows evenly and stops in the middle of its segment, so no stop is a near miss.
    pub fn wheel_position(&self, elapsed: Duration) -> f32 {
        let Feature::Wheel(wheel) = self.feature else { return 0.0 };
        let progress = match self.play.phase {
            Phase::Playing => elapsed.div_duration_f32(self.play.length).min(1.0),
            _ => self.play.landed as f32,
        };
        let whole_way = WHEEL_TURNS * wheel.segments.len() as f32 + f32::from(wheel.landed);
        whole_way * simple_easing::quad_out(progress)
    }
}

impl Machine {
    /// Starts the wheel or shows a result, and gives the phase's length in milliseconds.
    pub(super) fn begin_bonus_phase(&mut self, phase: Phase) -> u64 {
        match (self.featured().map(|it| it.feature), phase) {
            (_, Phase::Playing) => WHEEL_MS,
            (Some(Feature::Wheel(_)), _) => {
                self.cue(Cue::WheelStop);
                2200
            }
            _ => 3000,
        }
    }

    pub(super) fn sound_wheel(&mut self, play: &mut Play) {
        let pegs = self.featured().map_or(0.0, |it| it.wheel_position(self.elapsed())).round() as u32;
        if play.ticks.replace(pegs) != Some(pegs) {
            self.cue(Cue::WheelTick);
        }
    }
}
