//! A bank of hard meters.

use std::collections::BTreeMap;
use std::time::Duration;

use super::{Condition, Motor, Shared};
use crate::fault::FaultKind;
use crate::meters::{HardMeter, MeterEvent, Meters};

const BEAT: Duration = Duration::from_millis(100);
/// A backlog is spread over at most this many beats, so that nobody waits for a mock.
const BEATS_TO_CATCH_UP: u64 = 9;

/// Counts ten pulses a second, or as many more as clears its backlog within a second.
#[derive(Clone, Default)]
pub struct MockMeters(Shared<Device>);

#[derive(Default)]
struct Device {
    condition: Condition,
    coils: BTreeMap<HardMeter, Coil>,
}

#[derive(Default)]
struct Coil {
    reading: u64,
    owed: u64,
    pulses_per_beat: u64,
    motor: Motor,
}

impl MockMeters {
    /// Whether something will still happen with no more than time and polling.
    pub fn busy(&self) -> bool {
        let Device { condition, coils } = &*self.0.lock();
        condition.has_news() || condition.working() && coils.values().any(|coil| coil.owed > 0)
    }

    pub fn set_fault(&self, fault: Option<FaultKind>) {
        self.0.lock().condition.set_fault(fault);
    }

    pub fn set_stalled(&self, stalled: bool) {
        self.0.lock().condition.stalled = stalled;
    }

    /// Power has been off: queued pulses are gone, and the host hears of the device afresh.
    pub fn power_cycle(&self) {
        let mut device = self.0.lock();
        device.condition.told = false;
        for coil in device.coils.values_mut() {
            *coil = Coil { reading: coil.reading, ..Coil::default() };
        }
    }

    pub fn reading(&self, meter: HardMeter) -> u64 {
        self.0.lock().coils.get(&meter).map_or(0, |coil| coil.reading)
    }
}

impl Coil {
    /// The pulses completed since the last poll.
    fn count(&mut self, now: Duration, working: bool) -> u64 {
        let mut pulses = 0;
        self.motor.advance(now, working);
        while self.owed > 0 && self.motor.run >= BEAT {
            let beat = self.pulses_per_beat.min(self.owed);
            self.motor.run -= BEAT;
            self.owed -= beat;
            pulses += beat;
        }
        self.reading = self.reading.wrapping_add(pulses);
        pulses
    }
}

impl Meters for MockMeters {
    fn pulse(&mut self, meter: HardMeter, pulses: u64) {
        let mut device = self.0.lock();
        let coil = device.coils.entry(meter).or_default();
        if coil.owed == 0 {
            (coil.motor, coil.pulses_per_beat) = (Motor::default(), 1);
        }
        coil.owed = coil.owed.saturating_add(pulses);
        coil.pulses_per_beat = coil.pulses_per_beat.max(coil.owed.div_ceil(BEATS_TO_CATCH_UP));
    }

    fn poll(&mut self, now: Duration) -> Option<MeterEvent> {
        let mut device = self.0.lock();
        let working = device.condition.working();
        device.condition.news().map(MeterEvent::Health).or_else(|| {
            device.coils.iter_mut().find_map(|(&meter, coil)| {
                let pulses = coil.count(now, working);
                (pulses > 0).then_some(MeterEvent::Counted { meter, pulses })
            })
        })
    }
}
