//! Wiring the GPIO header and the USB encoders into the cabinet's devices.

use reelhouse_hal::gpio::{Backend, Gpio, Listener};

use super::bench::Bench;
use super::config::{Config, Header};
use super::devices::Devices;
use super::keys::Keymap;
use crate::ledger::Inlet;

/// The pins that the config leaves free, on which the set-up screen listens for a press.
pub(super) struct SparePins {
    backend: Backend,
    taken: Vec<u8>,
    listener: Option<Listener>,
}

impl Devices {
    pub(super) fn open_panel(&mut self, config: &Config, bench: &mut Bench) {
        // A config that has been parsed has passed both already.
        let (Ok(header), Ok(bindings)) = (config.header(), config.bindings()) else { return };
        if !header.signals.is_empty() {
            bench.acceptor_wired &= !header.inlets.contains(&Inlet::Notes);
            self.attach(&header, Gpio::open(header.backend.clone(), header.wiring.clone()));
        }
        for binding in &bindings {
            let place = self.wiring.entry(binding.sense.to_string()).or_default();
            *place += &format!("{}{binding}", if place.is_empty() { "" } else { "; " });
        }
        self.keymap = Keymap::new(bindings);
        let taken = header.signals.values().map(|signal| signal.pin).collect();
        self.spare_pins = Some(SparePins { backend: header.backend, taken, listener: None });
    }

    /// Puts what is on the header in place of the mocks. A mock panel stays, for scripts.
    pub fn attach(&mut self, header: &Header, gpio: Gpio) {
        for (&inlet, acceptor) in header.inlets.iter().zip(gpio.acceptors()) {
            self.acceptors.insert(inlet, Box::new(acceptor));
        }
        if !header.wiring.meters.is_empty() {
            self.meters = Some(Box::new(gpio.clone()));
        }
        self.lamps.push(Box::new(gpio.clone()));
        self.inputs.push(Box::new(gpio));
        self.wiring.extend(header.signals.iter().map(|(name, signal)| (name.clone(), signal.to_string())));
    }

    /// Starts or stops listening for a press on every free pin of the header.
    pub fn listen(&mut self, on: bool) {
        if let Some(spare) = self.spare_pins.as_mut().filter(|spare| spare.listener.is_some() != on) {
            spare.listener = on.then(|| Listener::start(spare.backend.clone(), spare.taken.clone()));
        }
    }

    /// The next pin to have been pressed while listening.
    pub fn heard_pin(&mut self) -> Option<u8> {
        let heard = self.spare_pins.as_mut()?.listener.as_mut()?.poll()?;
        // A cabinet need not have a header: its buttons may all be on an encoder.
        heard.inspect_err(|error| tracing::info!("cannot listen on GPIO: {error}")).ok()
    }
}
