//! The reel controller: where each reel lands, when, and in what style. A reel itself only animates.

use std::time::Duration;

use super::Machine;
use crate::cue::Cue;
use crate::game::{Cell, Spin, Suspense};

const fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// The stop times count from the press, unless the commit takes longer than this.
const COMMIT_ALLOWANCE: Duration = ms(200);
/// How long a slowed reel crawls after its neighbour has landed.
const SLOW_FOR: Duration = ms(1900);
/// A hurried reel still needs this long to bring its symbols into the window.
const POWER_LEAD: Duration = ms(160);
const POWER_GAP: Duration = ms(50);
/// From the last landing until the reels are still.
pub const BOUNCE: Duration = ms(260);

/// A theme's reel timing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pace {
    /// When each reel stops. Further reels keep the last interval.
    pub stop_ms: Vec<u32>,
    /// Suspense never delays a reel, as on a stepper.
    pub fixed: bool,
}

impl Default for Pace {
    fn default() -> Self {
        Self { stop_ms: vec![900, 1150], fixed: false }
    }
}

impl Pace {
    fn stop(&self, reel: usize) -> Duration {
        let (last, interval) = match self.stop_ms[..] {
            [.., before, last] => (last, last.saturating_sub(before)),
            [only] => (only, 0),
            [] => (0, 0),
        };
        let beyond = (reel + 1).saturating_sub(self.stop_ms.len()) as u64;
        ms(self.stop_ms.get(reel).map_or(u64::from(last) + beyond * u64::from(interval), |&stop| stop.into()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopStyle {
    Normal,
    /// Fast and heavy: after a skill stop, and once the suspense is over.
    Power,
    /// The two slow styles must look alike until the reel lands.
    SlowHit,
    SlowMiss,
}

/// Times are the machine's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Landing {
    /// When the reel reaches its stop. Any bounce comes after.
    pub at: Duration,
    /// When it starts to crawl, for the slow styles.
    pub slow_from: Option<Duration>,
    pub style: StopStyle,
    /// The cells on this reel that keep a feature or a jackpot possible.
    pub special: Vec<Cell>,
}

/// Reels in motion, away from the table's `spin`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reels {
    pub started: Duration,
    /// Whether the free games' strips are passing.
    pub free: bool,
    /// `None` until the outcome is on disk: the reels turn meanwhile, but cannot land.
    pub target: Option<Target>,
    /// When a skill stop was pressed.
    pub hurried: Option<Duration>,
    /// How many reels, from the left, have landed.
    pub landed: usize,
    /// The last reel may not land before this, which keeps the shortest game cycle.
    earliest: Duration,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    pub spin: Spin,
    /// When the landings were first known.
    pub known: Duration,
    pub landings: Vec<Landing>,
    /// The landings before any skill stop, which say where each reel was when it was pressed.
    pub planned: Vec<Landing>,
}

impl Reels {
    pub(super) fn start(now: Duration, free: bool, cycle: Duration) -> Self {
        Self {
            started: now,
            free,
            target: None,
            hurried: None,
            landed: 0,
            earliest: now + cycle.saturating_sub(BOUNCE),
        }
    }

    fn aim(&mut self, spin: Spin, suspense: Vec<Suspense>, pace: &Pace, now: Duration) {
        let last = pace.stop(suspense.len().saturating_sub(1));
        let origin =
            self.started.max(now.saturating_sub(COMMIT_ALLOWANCE)).max(self.earliest.saturating_sub(last));
        let mut landings: Vec<Landing> = Vec::new();
        let mut slowed = false;
        for (reel, Suspense { slow, hit, special }) in suspense.into_iter().enumerate() {
            let before = landings.last().map_or(origin, |landing| landing.at);
            let on_time = origin + pace.stop(reel);
            let (style, at) = match (slow, slowed) {
                (true, _) if hit => (StopStyle::SlowHit, before + SLOW_FOR),
                (true, _) => (StopStyle::SlowMiss, before + SLOW_FOR),
                (false, true) => (StopStyle::Power, before + POWER_LEAD),
                (false, false) => (StopStyle::Normal, on_time),
            };
            slowed |= slow;
            let at = if pace.fixed { on_time } else { at };
            landings.push(Landing { at, slow_from: slow.then_some(before), style, special });
        }
        self.target = Some(Target { spin, known: now, planned: landings.clone(), landings });
        if self.hurried.take().is_some() {
            self.hurry(now);
        }
    }

    /// Lands the remaining reels early, on the same result.
    pub(super) fn hurry(&mut self, now: Duration) {
        if self.hurried.is_some() {
            return;
        }
        self.hurried = Some(now);
        let Some(Target { landings, .. }) = &mut self.target else { return };
        let (mut at, last) = (now + POWER_LEAD, landings.len() - 1);
        for (reel, landing) in landings.iter_mut().enumerate().skip(self.landed) {
            if reel == last {
                at = at.max(self.earliest);
            }
            if landing.at > at {
                (landing.at, landing.style, landing.slow_from) = (at, StopStyle::Power, None);
            }
            at = landing.at + POWER_GAP;
        }
    }

    /// Whether a reel is crawling.
    pub fn in_suspense(&self, now: Duration) -> bool {
        let next = self.target.as_ref().and_then(|target| target.landings.get(self.landed));
        next.and_then(|landing| landing.slow_from).is_some_and(|from| now >= from)
    }
}

impl Machine {
    /// Gives the turning reels their committed outcome, if they do not have it yet.
    pub(super) fn aim_reels(&mut self, spin: &Spin, bet: u64) {
        let Some(mut reels) = self.table.reels.take_if(|reels| reels.target.is_none()) else { return };
        let suspense = self.game().rules.suspense(spin, bet, reels.free);
        reels.aim(spin.clone(), suspense, &self.pace(), self.now);
        self.table.reels = Some(reels);
    }

    /// Sounds each landing, and puts the spin on the table once the reels are still.
    pub(super) fn advance_reels(&mut self) {
        let Some(Reels { target: Some(target), landed, .. }) = &mut self.table.reels else { return };
        while let Some(landing) = target.landings.get(*landed).filter(|landing| landing.at <= self.now) {
            *landed += 1;
            let thud = if landing.style == StopStyle::Power { Cue::PowerStop } else { Cue::ReelStop };
            let cues = [Some(thud), (!landing.special.is_empty()).then_some(Cue::SpecialLand)];
            self.effects.extend(cues.into_iter().flatten().map(super::Effect::Sound));
        }
        if target.landings.iter().all(|landing| landing.at + BOUNCE <= self.now) {
            self.table.spin = target.spin.clone();
            self.table.reels = None;
        }
    }

    pub(super) fn skill_stop(&mut self) {
        if let (Some(reels), true) = (&mut self.table.reels, self.books.preferences.skill_stop) {
            reels.hurry(self.now);
        }
    }
}
