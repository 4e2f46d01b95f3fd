//! What the pins mean: edges in, news and levels out. No I/O, clock or thread.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use super::Wiring;
use super::chip::{Edge, Input, Level, Signal};
use super::coil::Coil;
use super::contact::{Change, Contact};
use super::pulse::PulseCounter;
use crate::fault::Fault;
use crate::meters::HardMeter;
use crate::panel::{InputEvent, Lamp, Sense};

#[derive(Clone, Copy)]
enum Role {
    Panel(Sense),
    /// By its place among the acceptors.
    Pulses(usize),
}

struct Watched {
    signal: Signal,
    role: Role,
    contact: Contact,
}

pub struct Board {
    wiring: Wiring,
    watched: BTreeMap<u8, Watched>,
    /// `None` until the chip has been found or missed.
    pub health: Option<Option<Fault>>,
    pub input_events: VecDeque<InputEvent>,
    /// What the host believes to be on.
    on: BTreeSet<Sense>,
    pub lit: BTreeSet<Lamp>,
    coils: BTreeMap<HardMeter, Coil>,
    /// Completed pulses that the host has not heard of.
    pub counted: BTreeMap<HardMeter, u64>,
    pub acceptors: Vec<PulseCounter>,
}

impl Board {
    pub fn new(wiring: Wiring) -> Self {
        Self {
            watched: BTreeMap::new(),
            health: None,
            input_events: VecDeque::new(),
            on: BTreeSet::new(),
            lit: BTreeSet::new(),
            coils: wiring.meters.iter().map(|(&meter, &signal)| (meter, Coil::new(signal))).collect(),
            counted: BTreeMap::new(),
            acceptors: wiring.acceptors.iter().cloned().map(PulseCounter::new).collect(),
            wiring,
        }
    }

    fn roles(&self) -> Vec<(Input, Role)> {
        let panel = self.wiring.inputs.iter().map(|(&sense, &input)| (input, Role::Panel(sense)));
        let pulses =
            self.wiring.acceptors.iter().enumerate().map(|(at, wiring)| (wiring.line, Role::Pulses(at)));
        panel.chain(pulses).collect()
    }

    pub fn inputs(&self) -> Vec<Input> {
        self.roles().into_iter().map(|(input, _)| input).collect()
    }

    /// Each output pin, and the level that it should have now.
    pub fn outputs(&self) -> Vec<(u8, Level)> {
        self.outputs_when(true)
    }

    /// Lamps dark, coils at rest, and money refused.
    pub fn safe_outputs(&self) -> Vec<(u8, Level)> {
        self.outputs_when(false)
    }

    fn outputs_when(&self, live: bool) -> Vec<(u8, Level)> {
        let lamps = self.wiring.lamps.iter().map(|(lamp, &signal)| (signal, live && self.lit.contains(lamp)));
        let coils = self.coils.values().map(|coil| (coil.signal, live && coil.energised));
        let inhibits =
            self.acceptors.iter().filter_map(|it| Some((it.wiring.inhibit?, !live || it.refuses())));
        lamps.chain(coils).chain(inhibits).map(|(signal, on)| (signal.pin, signal.level(on))).collect()
    }

    /// `levels` are those of [`Self::inputs`], in order.
    pub fn found(&mut self, levels: &[Level], now: Duration) {
        for ((Input { signal, .. }, role), &level) in self.roles().into_iter().zip(levels) {
            let start = Change { on: level == signal.active, at: now };
            let mut bounce = self.wiring.debounce;
            match role {
                // A button that is already down is stuck or wired wrongly, and is no press.
                Role::Panel(Sense::Button(_)) => {}
                Role::Panel(Sense::Switch(_)) => self.changed(role, start),
                Role::Pulses(at) => {
                    self.acceptors[at].watch(start);
                    bounce = self.acceptors[at].bounce();
                }
            }
            self.watched.insert(signal.pin, Watched { signal, role, contact: Contact::new(bounce, start) });
        }
        self.set_health(None);
    }

    pub fn lost(&mut self, fault: Fault) {
        self.watched.clear();
        self.coils.values_mut().for_each(Coil::release);
        self.acceptors.iter_mut().for_each(PulseCounter::lost);
        let released = self.on.extract_if(.., |sense| matches!(sense, Sense::Button(_)));
        self.input_events.extend(released.map(|button| button.event(false)));
        self.set_health(Some(fault));
    }

    fn set_health(&mut self, fault: Option<Fault>) {
        if self.health.as_ref() != Some(&fault) {
            self.input_events.push_back(InputEvent::Health(fault.clone()));
            self.health = Some(fault);
        }
    }

    pub fn edge(&mut self, Edge { pin, level, at }: Edge) {
        let Some(Watched { signal, role, contact }) = self.watched.get_mut(&pin) else { return };
        if let (role, Some(change)) = (*role, contact.edge(Change { on: level == signal.active, at })) {
            self.changed(role, change);
        }
    }

    /// Every edge before `now` must have been given.
    pub fn advance(&mut self, now: Duration) {
        let settle = |watched: &mut Watched| Some((watched.role, watched.contact.settle(now)?));
        for (role, change) in self.watched.values_mut().filter_map(settle).collect::<Vec<_>>() {
            self.changed(role, change);
        }
        self.acceptors.iter_mut().for_each(|acceptor| acceptor.advance(now));
        for (&meter, coil) in &mut self.coils {
            if coil.advance(now, self.wiring.pace) {
                *self.counted.entry(meter).or_default() += 1;
            }
        }
    }

    /// A meter that is not fitted counts at once, so that nothing stays owed to it.
    pub fn owe(&mut self, meter: HardMeter, pulses: u64) {
        let tally = match self.coils.get_mut(&meter) {
            Some(coil) => &mut coil.owed,
            None => self.counted.entry(meter).or_default(),
        };
        *tally = tally.saturating_add(pulses);
    }

    fn changed(&mut self, role: Role, change: Change) {
        let Change { on, .. } = change;
        let sense = match role {
            Role::Pulses(at) => return self.acceptors[at].change(change),
            Role::Panel(sense) => sense,
        };
        if if on { self.on.insert(sense) } else { self.on.remove(&sense) } {
            self.input_events.push_back(sense.event(on));
        }
    }
}
