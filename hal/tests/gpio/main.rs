//! Everything above the two GPIO libraries, on a mock chip and virtual time.

mod panel;
mod pulses;

use std::time::Duration;

use reelhouse_hal::gpio::{Gpio, Input, Level, Pull, Scanner, Signal, Wiring};
use reelhouse_hal::mock::MockChip;

const fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

fn input(pin: u8, active: Level) -> Input {
    Input { signal: Signal { pin, active }, pull: Pull::Up }
}

struct Rig {
    chip: MockChip,
    gpio: Gpio,
    scanner: Scanner,
}

impl Rig {
    fn new(wiring: Wiring) -> Self {
        let chip = MockChip::default();
        let (gpio, scanner) = Gpio::unthreaded(chip.clone(), wiring);
        Self { chip, gpio, scanner }
    }

    fn wait(&mut self, millis: u64) -> &mut Self {
        for _ in 0..millis {
            self.scanner.turn(Duration::ZERO);
            self.chip.pass(ms(1));
        }
        self
    }

    /// Closes a pin to ground for `on`, and then leaves it open for `off`.
    fn ground(&mut self, pin: u8, on: u64, off: u64) -> &mut Self {
        self.chip.drive(pin, Some(Level::Low));
        self.wait(on).chip.drive(pin, None);
        self.wait(off)
    }

    fn levels(&self, pin: u8) -> Vec<Level> {
        self.chip.history(pin).into_iter().map(|(_, level)| level).collect()
    }
}
