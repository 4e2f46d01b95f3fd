//! A simulated note, ticket or coin acceptor: one mechanism, behind the face of any protocol.

mod cctalk;
mod ebds;
mod id003;
mod mechanism;
mod ssp;

use std::time::Duration;

use strum::{Display, EnumIter, EnumString};

use self::mechanism::{Happening, Mechanism};
pub use self::mechanism::{Item, Place, Tally};
use crate::acceptor::{Protocol, Settings};
use crate::serial::{Cut, Framer, Simulator};

/// A way to break the device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumIter, EnumString)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Trouble {
    /// It hears and says nothing, but the paper still moves.
    Silent,
    /// The paper stops, and the device says so.
    Jam,
    /// The paper stops and the device says nothing, as when a player holds the note.
    Stall,
    StackerFull,
    CashBoxRemoved,
    /// The note in the path is pulled back out.
    Cheated,
    Failure,
    /// A note that is told to stack is rejected after all.
    Reject,
    /// Each escrow is announced twice.
    Stutter,
    /// eSSP: the session key is forgotten once.
    KeyLost,
}

/// Which of the protocol's optional parts a device has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter, EnumString)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Model {
    Full,
    /// ID-003: no currency table or power recovery. EBDS: a returned note shows as stacked too, and
    /// every power-up stacks a blank. SSP: version 4, with no poll-with-ack or counters. ccTalk: no
    /// echo, accept counter or self-check.
    Basic,
}

/// What a protocol makes of the mechanism.
trait Face: Send {
    fn cut(&self, bytes: &[u8]) -> Cut;
    /// The reply to a good frame, which may be no bytes.
    fn answer(&mut self, frame: &[u8], mechanism: &mut Mechanism) -> Vec<u8>;
    fn happened(&mut self, happening: Happening, mechanism: &mut Mechanism);
    /// Whether the host has let this item in.
    fn admits(&self, item: &Item, mechanism: &Mechanism) -> bool;
}

pub struct SimulatedAcceptor {
    mechanism: Mechanism,
    face: Box<dyn Face>,
    framer: Framer,
    heard_at: Duration,
    dark_until: Duration,
}

impl SimulatedAcceptor {
    /// Devices shut their mouths when the polls stop.
    const ORPHANED_AFTER: Duration = Duration::from_secs(5);
    const BOOT_TIME: Duration = Duration::from_millis(700);

    /// The device that a driver with these settings expects.
    pub fn new(settings: &Settings, model: Model) -> Self {
        let mut mechanism = Mechanism::new(settings, model);
        let face = power_up(&mut mechanism);
        Self {
            mechanism,
            face,
            framer: Framer::default(),
            heard_at: Duration::ZERO,
            dark_until: Duration::ZERO,
        }
    }

    /// The player holds an item to the slot until the device takes it in.
    pub fn insert(&mut self, item: Item) -> Result<(), String> {
        self.mechanism.insert(item)
    }

    pub fn set_trouble(&mut self, trouble: Trouble, on: bool) {
        self.mechanism.set_trouble(trouble, on);
    }

    /// The device forgets all but its counters. The paper stays where it is.
    pub fn power_cycle(&mut self) {
        self.mechanism.cut_power();
        self.face = power_up(&mut self.mechanism);
        self.dark_until = self.mechanism.now + Self::BOOT_TIME;
    }

    /// Where every item has really gone.
    pub fn tally(&self) -> &Tally {
        &self.mechanism.tally
    }

    pub fn place(&self) -> Place {
        self.mechanism.place
    }

    /// Whether nothing is in the path or waiting at the slot.
    pub fn at_rest(&self) -> bool {
        self.mechanism.at_rest()
    }

    /// What has happened since the last call, in words.
    pub fn take_news(&mut self) -> Vec<String> {
        self.mechanism.news.drain(..).collect()
    }

    fn tell_face(&mut self) {
        while let Some(happening) = self.mechanism.happenings.pop_front() {
            self.face.happened(happening, &mut self.mechanism);
        }
    }
}

impl Simulator for SimulatedAcceptor {
    fn exchange(&mut self, heard: &[u8], now: Duration) -> Vec<u8> {
        let Mechanism { settings, model, .. } = &self.mechanism;
        let one_wire = settings.protocol == Protocol::Cctalk && *model == Model::Full;
        let mut said = if one_wire { heard.to_vec() } else { Vec::new() };
        if now < self.dark_until {
            self.mechanism.now = now;
            return said;
        }
        let polled = now < self.heard_at + Self::ORPHANED_AFTER;
        let open =
            polled && self.mechanism.offered().is_some_and(|item| self.face.admits(item, &self.mechanism));
        self.mechanism.run(now, open);
        self.tell_face();
        if !self.mechanism.has(Trouble::Silent) {
            for frame in self.framer.feed(heard, now, |bytes| self.face.cut(bytes)).into_iter().flatten() {
                self.heard_at = now;
                said.extend(self.face.answer(&frame, &mut self.mechanism));
                self.tell_face();
            }
        }
        said
    }
}

fn power_up(mechanism: &mut Mechanism) -> Box<dyn Face> {
    match mechanism.settings.protocol {
        Protocol::Id003 => Box::new(id003::Id003::new(mechanism)),
        Protocol::Ebds | Protocol::Apex => Box::new(ebds::Ebds::new(mechanism)),
        Protocol::Ssp | Protocol::Essp => Box::new(ssp::Ssp::new(mechanism)),
        Protocol::Cctalk => Box::new(cctalk::CcTalk::new(mechanism)),
    }
}
