//! A cabinet whose config puts it on a mock GPIO chip.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use reelhouse::runtime::devices::Devices;
use reelhouse_hal::gpio::Level::{High, Low};
use reelhouse_hal::gpio::{Gpio, Scanner};
use reelhouse_hal::mock::MockChip;

use crate::common::{TestCabinet, config};

const CONFIG: &str = "mode = 'amusement'
games = ['777']
[coin_acceptor]
protocol = 'pulse'
pulse = { input = 4, inhibit = 26, value = 100 }
[gpio]
inputs = { spin = 17, power-fail = 9 }
lamps.spin = 12
meters = { credit = 10, played = 21 }";

struct Rig {
    cabinet: TestCabinet,
    chip: MockChip,
    scanner: Rc<RefCell<Option<Scanner>>>,
}

impl Rig {
    fn new() -> Self {
        let (chip, scanner) = (MockChip::default(), Rc::new(RefCell::new(None)));
        let (wired, slot) = (chip.clone(), scanner.clone());
        let wiring = move |devices: &mut Devices| {
            let header = config(CONFIG).header().unwrap();
            let (gpio, scanner) = Gpio::unthreaded(wired.clone(), header.wiring.clone());
            slot.replace(Some(scanner));
            devices.attach(&header, gpio);
        };
        let mut rig = Self { cabinet: TestCabinet::wired(CONFIG, 1, Box::new(wiring)), chip, scanner };
        rig.wait(1000);
        rig
    }

    fn wait(&mut self, ms: u64) -> &mut Self {
        for _ in 0..ms / 10 {
            self.chip.pass(Duration::from_millis(10));
            self.scanner.borrow_mut().as_mut().unwrap().turn(Duration::ZERO);
            self.cabinet.script("wait 10");
        }
        self
    }

    fn pulse(&mut self, pin: u8, count: usize) -> &mut Self {
        for level in [Some(Low), None].repeat(count) {
            self.chip.drive(pin, level);
            self.wait(50);
        }
        self
    }

    fn is_high(&self, pin: u8) -> bool {
        self.chip.history(pin).pop().unwrap().1 == High
    }

    fn clicks(&self, pin: u8) -> usize {
        self.chip.history(pin).iter().filter(|(_, level)| *level == High).count()
    }
}

#[test]
fn coins_become_credit_and_a_press_is_a_game_on_the_meters() {
    let mut rig = Rig::new();
    assert!(rig.is_high(26) && !rig.is_high(12));
    rig.pulse(4, 5).wait(1000);
    assert_eq!((rig.cabinet.stored().credit.0, rig.clicks(10), rig.is_high(12)), (500, 5, true));
    rig.pulse(17, 1).wait(10_000);
    assert_eq!((rig.cabinet.stored().meters.games_played, rig.clicks(21)), (1, 1));
    assert!(rig.cabinet.books().pulses_owed.values().all(|owed| owed.pulses == 0));
}

#[test]
fn a_failing_supply_stops_games_and_money_but_a_coin_already_in_is_credited() {
    let mut rig = Rig::new();
    rig.chip.drive(9, Some(Low));
    assert!(!rig.wait(40).is_high(26));
    rig.pulse(4, 1).pulse(17, 1).wait(1000);
    assert_eq!(rig.cabinet.tilts(), ["power-fail"]);
    assert_eq!((rig.cabinet.credit(), rig.cabinet.books().meters.games_played), (100, 0));
}

#[test]
fn pulses_owed_to_a_meter_outlast_a_cut_and_only_unrecorded_ones_are_repeated() {
    let mut rig = Rig::new();
    rig.cabinet.script("bill 10000");
    rig.wait(5000);
    let unrecorded = rig.clicks(10) as u64
        + rig.cabinet.stored().pulses_owed.values().map(|owed| owed.pulses).sum::<u64>()
        - 100;
    assert!(rig.clicks(10) < 100 && unrecorded <= 21, "{unrecorded}");
    rig.cabinet.restart();
    assert_eq!(rig.wait(15_000).clicks(10) as u64, 100 + unrecorded);
}
