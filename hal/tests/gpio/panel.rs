//! Buttons, switches, lamps, meters, and a chip that comes and goes.

use std::iter::from_fn;
use std::thread::sleep;

use reelhouse_hal::fault::{Fault, FaultKind};
use reelhouse_hal::gpio::Level::{High, Low};
use reelhouse_hal::gpio::{Backend, Chip, DEBOUNCE, Gpio, Listener, Pace, Signal, Wiring};
use reelhouse_hal::meters::{HardMeter, MeterEvent, Meters};
use reelhouse_hal::mock::MockChip;
use reelhouse_hal::panel::{Button, InputEvent, Inputs, Lamp, Lamps, Sense, Switch};

use crate::{Rig, input, ms};

const SPIN: Sense = Sense::Button(Button::Spin);
const DOOR: Sense = Sense::Switch(Switch::MainDoor);
const HEALTHY: InputEvent = InputEvent::Health(None);

fn wiring() -> Wiring {
    Wiring {
        inputs: [(SPIN, input(17, Low)), (DOOR, input(5, High))].into(),
        lamps: [(Lamp::Spin, Signal { pin: 20, active: High }), (Lamp::Help, Signal { pin: 6, active: Low })]
            .into(),
        meters: [(HardMeter::In, Signal { pin: 21, active: High })].into(),
        acceptors: Vec::new(),
        debounce: DEBOUNCE,
        pace: Pace { on: ms(30), off: ms(70) },
    }
}

fn missing() -> Option<Fault> {
    Some(Fault::new(FaultKind::Offline, "the mock chip is missing"))
}

impl Rig {
    fn inputs(&mut self) -> Vec<InputEvent> {
        from_fn(|| Inputs::poll(&mut self.gpio, ms(0))).collect()
    }

    fn meters(&mut self) -> Vec<MeterEvent> {
        from_fn(|| Meters::poll(&mut self.gpio, ms(0))).collect()
    }
}

fn started() -> Rig {
    let mut rig = Rig::new(wiring());
    rig.wait(100).inputs();
    rig.meters();
    rig
}

#[test]
fn a_bouncing_button_is_one_press_and_a_glitch_is_none() {
    let mut rig = started();
    assert_eq!(rig.ground(17, 9, 50).inputs(), []);
    rig.ground(17, 1, 2).ground(17, 2, 1).ground(17, 80, 1).ground(17, 3, 50);
    assert_eq!(rig.inputs(), [SPIN.event(true), SPIN.event(false)]);
}

#[test]
fn at_the_start_an_open_door_is_reported_and_a_held_button_is_not() {
    let mut rig = Rig::new(wiring());
    assert_eq!(rig.ground(17, 100, 50).inputs(), [DOOR.event(true), HEALTHY]);
    rig.chip.drive(5, Some(Low));
    assert_eq!(rig.wait(20).inputs(), [DOOR.event(false)]);
}

#[test]
fn outputs_start_and_end_at_their_safe_level() {
    let mut rig = started();
    rig.gpio.set(Lamp::Spin, true);
    rig.gpio.set(Lamp::Help, true);
    rig.gpio.pulse(HardMeter::In, 1);
    rig.wait(10);
    let Rig { chip, scanner, .. } = rig;
    drop(scanner);
    let levels = |pin| chip.history(pin).into_iter().map(|(_, level)| level).collect::<Vec<_>>();
    assert_eq!([20, 6, 21].map(levels), [[Low, High, Low], [High, Low, High], [Low, High, Low]]);
}

#[test]
fn a_coil_keeps_its_pace_and_counts_only_whole_pulses() {
    let mut rig = started();
    rig.gpio.pulse(HardMeter::In, 3);
    assert_eq!(rig.wait(25).meters(), []);
    assert_eq!(rig.wait(500).meters(), [MeterEvent::Counted { meter: HardMeter::In, pulses: 3 }]);
    let times: Vec<_> = rig.chip.history(21)[1..].windows(2).map(|pair| pair[1].0 - pair[0].0).collect();
    assert_eq!(times, [31, 71, 31, 71, 31].map(ms));
}

#[test]
fn nothing_stays_owed_to_a_meter_that_is_not_fitted() {
    let mut rig = started();
    rig.gpio.pulse(HardMeter::Out, 7);
    assert_eq!(rig.meters(), [MeterEvent::Counted { meter: HardMeter::Out, pulses: 7 }]);
}

#[test]
fn a_chip_that_is_late_or_lost_is_picked_up_again() {
    let mut rig = Rig::new(wiring());
    rig.chip.drive(5, Some(Low));
    rig.chip.set_missing(true);
    rig.gpio.set(Lamp::Spin, true);
    rig.gpio.pulse(HardMeter::In, 2);
    assert_eq!(rig.wait(2000).inputs(), [InputEvent::Health(missing())]);
    assert_eq!(rig.meters(), [MeterEvent::Health(missing())]);
    rig.chip.set_missing(false);
    assert_eq!(rig.wait(1000).inputs(), [HEALTHY]);
    assert_eq!(
        rig.meters(),
        [MeterEvent::Health(None), MeterEvent::Counted { meter: HardMeter::In, pulses: 2 }]
    );

    rig.chip.drive(17, Some(Low));
    rig.wait(20).chip.set_missing(true);
    rig.wait(20).chip.drive(5, None);
    rig.chip.set_missing(false);
    let wanted =
        [SPIN.event(true), SPIN.event(false), InputEvent::Health(missing()), DOOR.event(true), HEALTHY];
    assert_eq!(rig.wait(1000).inputs(), wanted);
    assert_eq!(rig.levels(20), [Low, High, Low, High]);
}

fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
    (0..5000).find_map(|_| look().or_else(|| (sleep(ms(2)), None).1)).expect("it never happened")
}

#[test]
fn dropping_the_last_handle_darkens_the_lamps_before_it_returns() {
    let chip = MockChip::default();
    let mut gpio = Gpio::open(chip.clone(), wiring());
    gpio.clone().set(Lamp::Spin, true);
    eventually(|| chip.history(20).pop().filter(|(_, level)| *level == High));
    assert_eq!(Inputs::poll(&mut gpio, ms(0)), Some(DOOR.event(true)));
    drop(gpio);
    assert_eq!((chip.history(20).pop(), chip.claimed()), (Some((ms(0), Low)), vec![]));
}

#[test]
fn the_listener_names_the_pin_that_is_pressed_and_gives_the_pins_back() {
    let chip = MockChip::default();
    chip.drive(4, Some(Low));
    let _another_programs = chip.claim(&[], &[(9, Low)]).unwrap();
    let mut listener = Listener::start(chip.clone(), vec![17]);
    eventually(|| chip.claimed().contains(&27).then_some(()));
    assert!([0, 1, 2, 3, 14, 15, 17].iter().all(|pin| !chip.claimed().contains(pin)));
    let mut ticks = 0;
    let heard = eventually(|| {
        ticks += 1;
        chip.drive(22, (ticks / 20 % 2 == 1).then_some(Low));
        chip.pass(ms(2));
        listener.poll()
    });
    assert_eq!(heard.unwrap(), 22);
    drop(listener);
    eventually(|| (chip.claimed() == [9]).then_some(()));
}

#[test]
fn a_named_chip_that_is_not_there_is_offline_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let backend = Backend::Gpiocdev(Some(folder.path().join("gpiochip9")));
    let mut gpio = Gpio::open(backend.clone(), wiring());
    let InputEvent::Health(Some(fault)) = eventually(|| Inputs::poll(&mut gpio, ms(0))) else { panic!() };
    assert!(fault.kind == FaultKind::Offline && fault.detail.contains("gpiochip9"), "{fault:?}");
    let mut listener = Listener::start(backend, Vec::new());
    assert!(eventually(|| listener.poll()).is_err());
}
