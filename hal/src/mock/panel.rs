//! Buttons, switches and lamps.

use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

use super::{Condition, Shared};
use crate::fault::FaultKind;
use crate::panel::{Button, InputEvent, Inputs, Lamp, Lamps, Switch};

/// While faulty or stalled it loses presses. Switches are reported as they stand once it is mended.
#[derive(Clone, Default)]
pub struct MockPanel(Shared<Device>);

#[derive(Default)]
struct Device {
    condition: Condition,
    events: VecDeque<InputEvent>,
    on: BTreeSet<Switch>,
    reported_on: BTreeSet<Switch>,
    lit: BTreeSet<Lamp>,
}

impl MockPanel {
    /// Pushes a button and lets it go.
    pub fn press(&self, button: Button) {
        let mut device = self.0.lock();
        if device.condition.working() {
            device.events.extend([true, false].map(|down| InputEvent::Button { button, down }));
        }
    }

    pub fn set_switch(&self, switch: Switch, on: bool) {
        self.change(|device| include(&mut device.on, switch, on));
    }

    pub fn switch(&self, switch: Switch) -> bool {
        self.0.lock().on.contains(&switch)
    }

    pub fn lit(&self, lamp: Lamp) -> bool {
        self.0.lock().lit.contains(&lamp)
    }

    /// Whether there is news that the host has not collected.
    pub fn busy(&self) -> bool {
        let Device { condition, events, .. } = &*self.0.lock();
        condition.has_news() || !condition.stalled && !events.is_empty()
    }

    pub fn set_fault(&self, fault: Option<FaultKind>) {
        self.change(|device| device.condition.set_fault(fault));
    }

    pub fn set_stalled(&self, stalled: bool) {
        self.change(|device| device.condition.stalled = stalled);
    }

    /// Power has been off: the lamps are dark, and the host hears of the switches afresh.
    pub fn power_cycle(&self) {
        self.change(|device| {
            device.condition.told = false;
            device.events.clear();
            device.reported_on.clear();
            device.lit.clear();
        });
    }

    /// Makes a change, then queues whatever the host does not know of the switches.
    fn change(&self, change: impl FnOnce(&mut Device)) {
        let device = &mut *self.0.lock();
        change(device);
        if device.condition.working() {
            for &switch in device.on.symmetric_difference(&device.reported_on) {
                device.events.push_back(InputEvent::Switch { switch, on: device.on.contains(&switch) });
            }
            device.reported_on.clone_from(&device.on);
        }
    }
}

fn include<T: Ord>(set: &mut BTreeSet<T>, item: T, included: bool) {
    if included {
        set.insert(item);
    } else {
        set.remove(&item);
    }
}

impl Inputs for MockPanel {
    fn poll(&mut self, _now: Duration) -> Option<InputEvent> {
        let mut device = self.0.lock();
        if device.condition.stalled {
            return None;
        }
        device.events.pop_front().or_else(|| device.condition.news().map(InputEvent::Health))
    }
}

impl Lamps for MockPanel {
    fn set(&mut self, lamp: Lamp, lit: bool) {
        include(&mut self.0.lock().lit, lamp, lit);
    }
}
