use reelhouse_hal::fault::FaultKind;
use reelhouse_hal::meters::{HardMeter, Meters};
use reelhouse_hal::mock::{MockMeters, MockPanel, MockPrinter};
use reelhouse_hal::panel::{Button, InputEvent, Inputs, Switch};
use reelhouse_hal::printer::{Printer, PrinterEvent, Ticket};

use super::Clock;

#[test]
fn paper_out_holds_a_ticket_and_a_jam_spoils_it() {
    for (fault, whole) in [(FaultKind::PaperOut, true), (FaultKind::Jam, false), (FaultKind::Offline, false)]
    {
        let (mut printer, mut clock) = (MockPrinter::default(), Clock::default());
        printer.print(Ticket::default());
        assert_eq!(clock.run(610, |now| printer.poll(now)), [PrinterEvent::Health(None)]);
        assert!((printer.printing().unwrap().1 - 0.5).abs() < 0.01);
        printer.set_fault(Some(fault));
        let events = clock.run(5000, |now| printer.poll(now));
        assert_eq!(events.iter().any(|event| matches!(event, PrinterEvent::Failed { .. })), !whole);
        assert!(!printer.busy() && printer.tickets().is_empty());
        printer.set_fault(None);
        let events = clock.run(700, |now| printer.poll(now));
        assert_eq!(events.contains(&PrinterEvent::Printed { number: String::new() }), whole);
        assert_eq!(printer.tickets().len(), usize::from(whole));
    }
}

#[test]
fn meters_keep_their_pace_wait_out_a_stall_and_catch_up() {
    let (mut meters, mut clock) = (MockMeters::default(), Clock::default());
    meters.pulse(HardMeter::In, 5);
    clock.run(350, |now| meters.poll(now));
    meters.set_stalled(true);
    meters.pulse(HardMeter::Out, 123_456);
    assert_eq!(clock.run(2000, |now| meters.poll(now)), []);
    assert_eq!(meters.reading(HardMeter::In), 3);
    meters.set_stalled(false);
    clock.run(1000, |now| meters.poll(now));
    assert_eq!(
        (meters.reading(HardMeter::In), meters.reading(HardMeter::Out), meters.busy()),
        (5, 123_456, false)
    );
}

#[test]
fn an_open_door_is_reported_before_health_and_again_after_a_restart() {
    let (mut panel, mut clock) = (MockPanel::default(), Clock::default());
    panel.set_switch(Switch::MainDoor, true);
    let opening = [InputEvent::Switch { switch: Switch::MainDoor, on: true }, InputEvent::Health(None)];
    assert_eq!(clock.run(10, |now| panel.poll(now)), opening);
    panel.press(Button::Spin);
    let press = [true, false].map(|down| InputEvent::Button { button: Button::Spin, down });
    assert_eq!(clock.run(10, |now| panel.poll(now)), press);
    panel.power_cycle();
    assert_eq!(clock.run(10, |now| panel.poll(now)), opening);
}
