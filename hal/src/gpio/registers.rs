//! The `rppal` back end, which maps the Pi's registers.

use std::collections::BTreeMap;
use std::io;
use std::time::Duration;

use rppal::gpio::{Error, Gpio, InputPin, Mode, OutputPin, Trigger};

use super::chip::{Chip, Edge, Level, Lines, Pull};

pub struct Rppal(Gpio);

struct Pins {
    gpio: Gpio,
    inputs: BTreeMap<u8, InputPin>,
    outputs: BTreeMap<u8, OutputPin>,
}

fn failed(error: Error) -> io::Error {
    let kind = if let Error::Io(error) = &error { error.kind() } else { io::ErrorKind::Other };
    io::Error::new(kind, format!("rppal: {error}"))
}

impl Rppal {
    pub fn open() -> io::Result<Self> {
        Gpio::new().map(Self).map_err(failed)
    }
}

impl Chip for Rppal {
    fn claim(&self, inputs: &[(u8, Pull)], outputs: &[(u8, Level)]) -> io::Result<Box<dyn Lines>> {
        let mut pins = Pins { gpio: self.0.clone(), inputs: BTreeMap::new(), outputs: BTreeMap::new() };
        for &(number, level) in outputs {
            let pin = self.0.get(number).map_err(failed)?;
            let mut output =
                if level == Level::High { pin.into_output_high() } else { pin.into_output_low() };
            // Left as an output, the pin holds its safe level after the program has gone.
            output.set_reset_on_drop(false);
            pins.outputs.insert(number, output);
        }
        for &(number, pull) in inputs {
            let pin = self.0.get(number).map_err(failed)?;
            let mut input = match pull {
                Pull::Up => pin.into_input_pullup(),
                Pull::Down => pin.into_input_pulldown(),
                Pull::None => pin.into_input(),
            };
            input.set_interrupt(Trigger::Both, None).map_err(failed)?;
            pins.inputs.insert(number, input);
        }
        Ok(Box::new(pins))
    }

    fn is_spare(&self, pin: u8) -> io::Result<bool> {
        // A Pi 5 leaves an unused pin with no function at all.
        Ok(self.0.get(pin).is_ok_and(|pin| matches!(pin.mode(), Mode::Input | Mode::Null)))
    }
}

impl Lines for Pins {
    fn read(&mut self, pin: u8) -> io::Result<Level> {
        Ok(Level::of(self.inputs.get(&pin).ok_or(io::ErrorKind::InvalidInput)?.is_high()))
    }

    fn write(&mut self, pin: u8, level: Level) -> io::Result<()> {
        self.outputs.get_mut(&pin).ok_or(io::ErrorKind::InvalidInput)?.write((level == Level::High).into());
        Ok(())
    }

    fn next_edge(&mut self, wait: Duration) -> io::Result<Option<Edge>> {
        let inputs: Vec<&InputPin> = self.inputs.values().collect();
        // `rppal` holds one lock for the whole process while it waits, which would shut out the
        // set-up screen's listener. The kernel stamps and keeps the edges meanwhile.
        let event = self.gpio.poll_interrupts(&inputs, false, Some(Duration::ZERO)).map_err(failed)?;
        if event.is_none() {
            std::thread::sleep(wait);
        }
        Ok(event.map(|(input, event)| Edge {
            pin: input.pin(),
            level: Level::of(event.trigger == Trigger::RisingEdge),
            at: event.timestamp,
        }))
    }
}

/// `rppal` keeps a pin's edge request, and with it the kernel's line, until it is told otherwise.
impl Drop for Pins {
    fn drop(&mut self) {
        for input in self.inputs.values_mut() {
            input.clear_interrupt().ok();
        }
    }
}
