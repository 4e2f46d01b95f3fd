//! Note and coin acceptors that send one pulse for each unit of money.
//!
//! Every pulse is worth the same, because the trains of two quick coins run together. Nothing
//! remembers pulses through a cut, so the bookmark says whether a train is under way.

use std::collections::VecDeque;
use std::time::Duration;

use super::chip::{Input, Signal};
use super::contact::Change;
use crate::acceptor::{AcceptorCommand, Bookmark, Document, Report, Step};
use crate::fault::{Fault, FaultKind, Trace};

/// A line that is active for this long is stuck.
const STUCK_AFTER: Duration = Duration::from_secs(1);
/// An acceptor's output may twitch while it powers up beside the host.
const WARM_UP: Duration = Duration::from_millis(500);
/// The silence that ends a train.
const TRAIN_GAP: Duration = Duration::from_secs(1);
/// The serial protocols' bookmarks start with their numbers, which count from 1.
const MID_TRAIN: [u8; 1] = [0];
const TRACED: usize = 50;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PulseWiring {
    pub line: Input,
    /// Active while money is to be refused.
    pub inhibit: Option<Signal>,
    /// What one pulse stands for.
    pub unit: Document,
    pub shortest: Duration,
    pub longest: Duration,
}

pub struct PulseCounter {
    pub wiring: PulseWiring,
    /// When the line came under watch.
    watched_since: Option<Duration>,
    warm: bool,
    active_since: Option<Duration>,
    stuck: bool,
    enabled: bool,
    /// Until the host has resumed, and while it has a report to answer.
    waiting: bool,
    /// What an interruption has left to be settled.
    unsettled: Option<Step>,
    /// When the train that is under way will be over, if no more of it comes.
    train_ends: Option<Duration>,
    booked_mid_train: bool,
    pulses: u64,
    /// Pulses that were too wide or nearly wide enough, and when the last of them ended.
    doubtful: Option<(u64, Duration)>,
    to_dispute: u64,
    rejected: u64,
    widths: VecDeque<String>,
}

impl PulseCounter {
    pub fn new(wiring: PulseWiring) -> Self {
        Self {
            wiring,
            watched_since: None,
            warm: false,
            active_since: None,
            stuck: false,
            enabled: false,
            waiting: true,
            unsettled: None,
            train_ends: None,
            booked_mid_train: false,
            pulses: 0,
            doubtful: None,
            to_dispute: 0,
            rejected: 0,
            widths: VecDeque::new(),
        }
    }

    /// Bounce and static shorter than this never reach [`Self::change`].
    pub fn bounce(&self) -> Duration {
        self.wiring.shortest / 5
    }

    pub fn watch(&mut self, Change { on, at }: Change) {
        (self.watched_since, self.active_since, self.warm) = (Some(at), on.then_some(at), false);
    }

    /// The line can no longer be watched.
    pub fn lost(&mut self) {
        if self.train_ends.take().is_some() {
            self.unsettled = Some(cut_short());
        }
    }

    pub fn change(&mut self, Change { on, at }: Change) {
        let Some(began) = std::mem::replace(&mut self.active_since, on.then_some(at)) else { return };
        let width = at.saturating_sub(began);
        let PulseWiring { shortest, longest, .. } = self.wiring;
        let verdict = if self.watched_since.is_none_or(|since| began < since + WARM_UP) {
            "ignored at start-up"
        } else if (shortest..=longest).contains(&width) {
            (self.pulses, self.train_ends) = (self.pulses + 1, Some(at + TRAIN_GAP));
            "counted"
        } else if (shortest / 2..STUCK_AFTER).contains(&width) {
            // This may be money from an acceptor that is set to another speed.
            self.doubtful = Some((self.doubtful.map_or(1, |(count, _)| count + 1), at));
            self.rejected += 1;
            "doubtful"
        } else {
            self.rejected += 1;
            "not money"
        };
        self.widths.push_back(format!("{} ms: {verdict}", width.as_millis()));
        self.widths.drain(..self.widths.len().saturating_sub(TRACED));
    }

    pub fn advance(&mut self, now: Duration) {
        self.warm = self.watched_since.is_some_and(|since| now >= since + WARM_UP);
        self.stuck = self.active_since.is_some_and(|since| now >= since + STUCK_AFTER);
        self.train_ends.take_if(|ends| now >= *ends);
        if let Some((count, _)) = self.doubtful.take_if(|(_, last)| now >= *last + TRAIN_GAP) {
            self.to_dispute += count;
        }
    }

    pub fn refuses(&self) -> bool {
        !self.enabled || !self.warm || self.stuck
    }

    pub fn fault(&self) -> Option<Fault> {
        let detail = || format!("the pulse line is stuck on ({})", self.wiring.line.signal);
        self.stuck.then(|| Fault::new(FaultKind::Failure, detail()))
    }

    pub fn command(&mut self, command: AcceptorCommand) {
        match command {
            AcceptorCommand::Resume { held, bookmark } => {
                let unknown = Step::Unknown { detail: "the acceptor was changed while stacking".into() };
                let inherited = held.map(|held| if held.credited { Step::Closed } else { unknown });
                self.unsettled = inherited.or((bookmark.0 == MID_TRAIN).then(cut_short));
                self.waiting = false;
            }
            AcceptorCommand::Enable(enabled) => self.enabled = enabled,
            AcceptorCommand::Acknowledge => self.waiting = false,
            // Nothing is ever in escrow.
            AcceptorCommand::Stack | AcceptorCommand::Return => {}
        }
    }

    pub fn next_report(&mut self) -> Option<Report> {
        if self.waiting {
            return None;
        }
        let step = if let Some(step) = self.unsettled.take() {
            step
        } else if self.pulses > 0 {
            self.pulses -= 1;
            Step::Counted(self.wiring.unit.clone())
        } else if self.to_dispute > 0 {
            let count = std::mem::take(&mut self.to_dispute);
            Step::Unknown { detail: format!("pulses of the wrong width were not credited: {count}") }
        } else if self.booked_mid_train && self.train_ends.is_none() {
            Step::Mark
        } else {
            return None;
        };
        (self.waiting, self.booked_mid_train) = (true, self.pulses > 0 || self.train_ends.is_some());
        Some(Report {
            step,
            bookmark: Bookmark(if self.booked_mid_train { MID_TRAIN.into() } else { Vec::new() }),
        })
    }

    pub fn trace(&self) -> Trace {
        let identity = format!("pulse on {}", self.wiring.line.signal);
        Trace {
            identity,
            bad_frames: self.rejected,
            lines: self.widths.iter().cloned().collect(),
            ..Trace::default()
        }
    }
}

fn cut_short() -> Step {
    Step::Unknown {
        detail: "a train of pulses was interrupted, and may have been credited only in part".into(),
    }
}
