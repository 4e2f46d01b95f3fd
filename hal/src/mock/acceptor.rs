//! A note, ticket and coin acceptor.

use std::collections::VecDeque;
use std::mem;
use std::time::Duration;

use super::{Condition, Motor, REMEMBERED, Shared};
use crate::acceptor::{Acceptor, AcceptorCommand, AcceptorEvent, Bookmark, Document, Held, Report, Step};
use crate::fault::{FaultKind, Trace};

/// Reading takes this long, and so does stacking.
const TRAVEL: Duration = Duration::from_millis(150);

/// Notes and tickets pass through escrow, and coins are counted at once. In mid-stack a jam gives
/// the document back, a cheat leaves its fate unknown, and other faults only delay it.
#[derive(Clone, Default)]
pub struct MockAcceptor(Shared<Device>);

#[derive(Default)]
enum Stage {
    #[default]
    Idle,
    Reading(Document),
    Stacking(Document),
    Telling(Step),
    Awaiting(Step),
}

#[derive(Default)]
struct Device {
    condition: Condition,
    resumed: bool,
    enabled: bool,
    offered: VecDeque<Document>,
    stage: Stage,
    motor: Motor,
    /// The bookmark: it tells a coin that the host has stored from one that it has not.
    coins: u64,
    stacked: VecDeque<Document>,
    stacked_value: u64,
    returned: u64,
}

impl MockAcceptor {
    /// Offers a document, behind any others. A disabled or faulty device gives it straight back.
    pub fn insert(&self, document: Document) {
        let mut device = self.0.lock();
        if device.accepting() {
            device.offered.push_back(document);
        } else {
            device.returned += 1;
        }
    }

    /// Whether something will still happen with no more than time and polling.
    pub fn busy(&self) -> bool {
        let device = self.0.lock();
        let moving = match device.stage {
            Stage::Idle => !device.offered.is_empty(),
            Stage::Awaiting(_) => false,
            _ => true,
        };
        device.resumed && (device.condition.has_news() || moving && device.condition.working())
    }

    pub fn set_fault(&self, fault: Option<FaultKind>) {
        self.0.lock().condition.set_fault(fault);
    }

    pub fn set_stalled(&self, stalled: bool) {
        self.0.lock().condition.stalled = stalled;
    }

    /// Whether the bezel is lit: the host has enabled the device, and it has no fault.
    pub fn accepting(&self) -> bool {
        self.0.lock().accepting()
    }

    /// The last 1,000 documents in the cash box, oldest first.
    pub fn stacked(&self) -> Vec<Document> {
        self.0.lock().stacked.iter().cloned().collect()
    }

    /// The value of every note and coin ever taken. A device cannot know what a ticket is worth.
    pub fn stacked_value(&self) -> u64 {
        self.0.lock().stacked_value
    }

    /// How many documents went back to the player.
    pub fn returned(&self) -> u64 {
        self.0.lock().returned
    }
}

impl Device {
    fn accepting(&self) -> bool {
        self.enabled && self.condition.fault.is_none()
    }

    fn keep(&mut self, document: Document) {
        if let Document::Note { value, .. } | Document::Coin { value, .. } = document {
            self.stacked_value = self.stacked_value.saturating_add(value);
        }
        if self.stacked.len() == REMEMBERED {
            self.stacked.pop_front();
        }
        self.stacked.push_back(document);
    }

    fn give_back(&mut self, next: Stage) -> Stage {
        self.returned += 1;
        next
    }

    fn resume(&mut self, held: Option<Held>, bookmark: &Bookmark) {
        let stored_coins = bookmark.0.as_slice().try_into().map_or(0, u64::from_le_bytes);
        if !self.resumed {
            self.coins = stored_coins;
        }
        (self.resumed, self.enabled, self.condition.told) = (true, false, false);
        let stage = match mem::take(&mut self.stage) {
            Stage::Awaiting(step) => Stage::Telling(step),
            stage => stage,
        };
        self.stage = match (stage, held) {
            (Stage::Reading(_) | Stage::Telling(Step::Escrow(_)), held) => {
                self.give_back(held.map_or(Stage::Idle, |_| Stage::Telling(Step::Returned)))
            }
            (coin @ Stage::Telling(Step::Counted(_)), _) if stored_coins != self.coins => coin,
            (Stage::Stacking(_) | Stage::Telling(Step::Stacked), None) => {
                Stage::Telling(Step::Unknown { detail: "stacked a document that the host forgot".into() })
            }
            (_, None) => Stage::Idle,
            (_, Some(Held { credited: true, .. })) => Stage::Telling(Step::Closed),
            (Stage::Idle, Some(held)) => {
                self.keep(held.document);
                Stage::Telling(Step::Stacked)
            }
            (stage, Some(_)) => stage,
        };
    }

    fn answer(&mut self, answer: &AcceptorCommand) {
        use AcceptorCommand::{Acknowledge, Return, Stack};
        self.stage = match (mem::take(&mut self.stage), answer) {
            (Stage::Awaiting(Step::Escrow(document)), Stack) => {
                self.motor = Motor::default();
                Stage::Stacking(document)
            }
            (Stage::Awaiting(Step::Escrow(_)), Return) => self.give_back(Stage::Idle),
            (escrow @ Stage::Awaiting(Step::Escrow(_)), _) => escrow,
            (Stage::Awaiting(Step::Stacked), Acknowledge) => Stage::Telling(Step::Closed),
            (Stage::Awaiting(_), Acknowledge) => Stage::Idle,
            (stage, _) => stage,
        };
    }

    fn move_documents(&mut self, now: Duration) {
        if !self.accepting() {
            self.returned += self.offered.drain(..).count() as u64;
        }
        if matches!(self.stage, Stage::Idle)
            && let Some(document) = self.offered.pop_front()
        {
            (self.stage, self.motor) = (Stage::Reading(document), Motor::default());
        }
        let arrived = self.motor.advance(now, self.condition.working()) >= TRAVEL;
        self.stage = match (mem::take(&mut self.stage), self.condition.fault) {
            (Stage::Reading(_), Some(_)) => self.give_back(Stage::Idle),
            (Stage::Reading(coin @ Document::Coin { .. }), None) if arrived => {
                self.coins += 1;
                self.keep(coin.clone());
                Stage::Telling(Step::Counted(coin))
            }
            (Stage::Reading(document), None) if arrived => Stage::Telling(Step::Escrow(document)),
            (Stage::Stacking(_), Some(FaultKind::Jam)) => self.give_back(Stage::Telling(Step::Returned)),
            (Stage::Stacking(_), Some(FaultKind::Cheated)) => {
                Stage::Telling(Step::Unknown { detail: "the document was pulled in mid-stack".into() })
            }
            (Stage::Stacking(document), None) if arrived => {
                self.keep(document);
                Stage::Telling(Step::Stacked)
            }
            (stage, _) => stage,
        };
    }
}

impl Acceptor for MockAcceptor {
    fn command(&mut self, command: AcceptorCommand) {
        let mut device = self.0.lock();
        match command {
            AcceptorCommand::Resume { held, bookmark } => device.resume(held, &bookmark),
            AcceptorCommand::Enable(enabled) => device.enabled = enabled,
            answer => device.answer(&answer),
        }
    }

    fn poll(&mut self, now: Duration) -> Option<AcceptorEvent> {
        let mut device = self.0.lock();
        if !device.resumed || device.condition.stalled {
            device.motor.advance(now, false);
            return None;
        }
        device.move_documents(now);
        if let Some(health) = device.condition.news() {
            return Some(AcceptorEvent::Health(health));
        }
        let (Stage::Telling(step), true) = (&device.stage, device.condition.working()) else { return None };
        let step = step.clone();
        device.stage = Stage::Awaiting(step.clone());
        Some(AcceptorEvent::Report(Report { step, bookmark: Bookmark(device.coins.to_le_bytes().into()) }))
    }

    fn trace(&self) -> Trace {
        Trace { identity: "mock acceptor".into(), ..Trace::default() }
    }
}
