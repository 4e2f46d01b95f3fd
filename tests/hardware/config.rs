//! The printer and wiring tables, and the keymap that they give.

use std::path::Path;
use std::time::Duration;

use reelhouse::input_file::Source;
use reelhouse::ledger::{Inlet, Money};
use reelhouse::runtime::bench::Bench;
use reelhouse::runtime::config::{Config, PrinterSettings};
use reelhouse::runtime::devices::Devices;
use reelhouse::runtime::keys::Keymap;
use reelhouse::sdl::{Input, JoystickButton};
use reelhouse_hal::acceptor::Document;
use reelhouse_hal::gpio::{self, Backend, Level, Pace, Pull, PulseWiring, Signal};
use reelhouse_hal::panel::{Button, Sense, Switch};
use reelhouse_hal::printer::Timeouts;
use reelhouse_hal::printer::escpos::{self, Questions, Roll};

use crate::common::config;

const SPIN: Sense = Sense::Button(Button::Spin);
const DOOR: Sense = Sense::Switch(Switch::MainDoor);

fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

#[test]
fn the_example_cabinets_load() {
    for (name, pins, meter_unit) in [("home-cabinet", 4, None), ("ticket-cabinet", 22, Some(Money(100)))] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("config/examples/{name}.toml"));
        let config = Config::load(Some(&path)).unwrap();
        let setup = config.load_with(&Default::default(), &[]).unwrap().setup;
        assert_eq!(
            (config.header().unwrap().signals.len(), setup.preferences.meter_unit),
            (pins, meter_unit)
        );
        assert!(config.serial_printer().unwrap().is_some());
    }
}

#[test]
fn every_printer_key_reaches_the_driver() {
    let config = config(
        "mode = 'demo'\n[printer]\nprotocol = ' ESCPOS'\nport = 'tty'\nbaud = 19200\npaper_mm = 80\n\
         status = 'Paper'\ntimeout_ms = 900\njob_seconds = 30",
    );
    let timeouts = Timeouts { reply: ms(900), job: ms(30_000) };
    let settings = escpos::Settings { baud: 19200, roll: Roll::Mm80, questions: Questions::Paper, timeouts };
    assert_eq!(config.serial_printer().unwrap(), Some(("tty".into(), PrinterSettings::Escpos(settings))));
}

const WIRED: &str = "mode = 'amusement'
[gpio]
chip = 'absent'
debounce_ms = 25
meter_on_ms = 30
meter_off_ms = 70
inputs = { SPIN = 17, main-door = { pin = 5, active = 'High', pull = 'none' } }
lamps.spin = { pin = 6, active = 'low' }
meters.in = 21
[acceptor]
protocol = 'pulse'
pulse = { input = 4, inhibit = 26, value = 100, min_ms = 40, max_ms = 60 }
[joystick]
spin = 3
service-key = { button = 'hat-0-up', device = 1, active = 'released' }
[keys]
help = 'Left Ctrl'";

#[test]
fn every_gpio_key_reaches_the_driver() {
    let header = config(WIRED).header().unwrap();
    let input = |pin, active, pull| gpio::Input { signal: Signal { pin, active }, pull };
    let inputs = [(SPIN, input(17, Level::Low, Pull::Up)), (DOOR, input(5, Level::High, Pull::None))];
    let notes = PulseWiring {
        line: input(4, Level::Low, Pull::Up),
        inhibit: Some(Signal { pin: 26, active: Level::Low }),
        unit: Document::Note { value: 100, currency: None },
        shortest: ms(40),
        longest: ms(60),
    };
    assert_eq!(
        (header.backend, header.inlets),
        (Backend::Gpiocdev(Some("absent".into())), vec![Inlet::Notes])
    );
    assert_eq!((header.wiring.inputs, header.wiring.acceptors), (inputs.into(), vec![notes]));
    assert_eq!((header.wiring.debounce, header.wiring.pace), (ms(25), Pace { on: ms(30), off: ms(70) }));
}

#[test]
fn diagnostics_are_told_where_each_thing_is() {
    let devices = Devices::open(&config(WIRED), &mut Bench::default());
    for (name, place) in [
        ("spin", "GPIO 17, active low; joystick button 3"),
        ("main-door", "GPIO 5, active high"),
        ("help", "key left-ctrl"),
        ("service-key", "joystick 1 hat 0 up, active released"),
        ("spin lamp", "GPIO 6, active low"),
        ("in meter", "GPIO 21, active high"),
        ("acceptor.protocol", "pulse"),
    ] {
        assert_eq!(devices.wiring[name], place);
    }
    assert!(devices.fitted(false).service_key && devices.printer.is_none());
}

#[test]
fn a_mistake_is_an_error_at_its_line() {
    let pulse = "[acceptor]\nprotocol = 'pulse'\n[acceptor.pulse]\nvalue = 1\ninput = 4";
    let printer = |protocol, rest| format!("[printer]\nprotocol = '{protocol}'\nport = 'tty'\n{rest}");
    for (tables, line, cause) in [
        (
            "[gpio.lamps]\nhelp = 4\n[gpio.inputs]\nspin = 4".into(),
            5,
            "GPIO 4 is wired to both `help lamp` and `spin`",
        ),
        (format!("{pulse}\n[gpio.meters]\nin = 4"), 8, "both `acceptor.input` and `in meter`"),
        (format!("{pulse}\ninhibit = {{ pin = 4 }}"), 7, "both `acceptor.input` and `acceptor.inhibit`"),
        (format!("{pulse}\nmin_ms = 200"), 2, "`min_ms` (200) must be less than `max_ms` (150)"),
        ("[acceptor]\nprotocol = 'pulse'".into(), 2, "needs a table `[acceptor.pulse]`"),
        (pulse.replace("'pulse'", "'mock'"), 6, "`pulse` is not used by `mock`"),
        ("[gpio.inputs]\nspin = 28".into(), 3, "from 0 to 27"),
        ("[gpio.inputs]\nspin = 'GPIO17'".into(), 3, "from 0 to 27"),
        ("[gpio.inputs]\nspin = true".into(), 3, "expected a pin, or a table"),
        ("[gpio.inputs]\nbet_up = 4".into(), 3, "the nearest is `bet-up`"),
        ("[gpio.inputs]\nspin = 4\nSpin = 5".into(), 3, "`spin` is in this table twice"),
        ("[gpio.inputs]\nspin = { pin = 4, pul = 'up' }".into(), 3, "the nearest is `pull`"),
        ("[gpio.inputs]\nspin = { pin = 4, active = 'lo' }".into(), 3, "the nearest is `low`"),
        ("[gpio]\nbackend = 'rppal'\nchip = 'a'".into(), 4, "`chip` is not used by `rppal`"),
        ("[keys]\nspin = 'Spacebar'".into(), 3, "unknown key name `spacebar`"),
        ("[keys]\nspin = 'X'\nhelp = 'x'".into(), 4, "key x is wired to both `spin` and `help`"),
        ("[joystick]\nspin = -1".into(), 3, "a button from 0 to 255"),
        ("[joystick]\nspin = 1\nhelp = 'Button-1'".into(), 4, "joystick button 1 is wired to both"),
        (
            "[joystick]\ntilt = 1\n[gpio.inputs]\ntilt = 4".into(),
            5,
            "`tilt` is wired to both joystick button 1 and a GPIO",
        ),
        ("[printer]\nprotocol = 'tcl'".into(), 2, "needs a `port`"),
        (printer("escpos", "paper_mm = 76"), 5, "expected 58 or 80"),
        (printer("tcl", "paper_mm = 80"), 5, "`paper_mm` is not used by `tcl`"),
        (printer("tcl", "[acceptor]\nprotocol = 'ssp'\nport = 'tty'"), 4, "an acceptor is on this port"),
    ] {
        let source = Source::new("cabinet.toml", format!("mode = 'demo'\n{tables}"));
        let error =
            Config::parse(source, Path::new("")).err().map(|error| error.to_string()).unwrap_or_default();
        assert!(
            error.starts_with(&format!("cabinet.toml:{line}:")) && error.contains(cause),
            "{tables}\n{error}"
        );
    }
}

#[test]
fn pins_need_the_mode_stated() {
    let error =
        Config::parse(Source::new("cabinet.toml", "gpio.inputs.spin = 4"), Path::new("")).err().unwrap();
    assert!(error.cause.contains("must state its `mode`"));
}

#[test]
fn keys_and_joystick_buttons_become_buttons_and_switches() {
    let text =
        "keys = { spin = 1, help = 'Space' }\njoystick.main-door = { button = 2, active = 'released' }";
    let mut keymap = Keymap::new(config(text).bindings().unwrap());
    let button = |device| JoystickButton { device, name: "button-2".into() };
    let help = Sense::Button(Button::Help);
    for (input, wanted) in [
        (Input::KeyDown("1".into()), Some(vec![SPIN.event(true)])),
        (Input::Text("1".into()), Some(vec![])),
        (Input::KeyUp("1".into()), Some(vec![SPIN.event(false)])),
        (Input::KeyDown("space".into()), Some(vec![help.event(true)])),
        (Input::KeyDown("w".into()), None),
        (Input::JoystickDown(button(1)), None),
        (Input::JoystickDown(button(0)), Some(vec![])),
        (Input::JoystickUp(button(0)), Some(vec![DOOR.event(true)])),
        (Input::JoystickDown(button(0)), Some(vec![DOOR.event(false)])),
    ] {
        assert_eq!(keymap.translate(&input).map(Vec::from_iter), wanted, "{input:?}");
    }
    assert_eq!([0, 5000].map(|at| keymap.unheard(ms(at))), [[], []]);
}

#[test]
fn a_door_whose_encoder_never_speaks_is_open() {
    let text = "joystick = { main-door = { button = 2, active = 'released' }, spin = { button = 3, active = 'released' } }";
    let mut keymap = Keymap::new(config(text).bindings().unwrap());
    let heard = [0, 500, 2000, 3000].map(|at| keymap.unheard(ms(at)));
    assert_eq!(heard, [vec![], vec![], vec![DOOR.event(true)], vec![]]);
}
