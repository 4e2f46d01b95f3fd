//! A page for each device, with a hint that tells wiring, port and setting faults apart.

use reelhouse_hal::fault::{Fault, FaultKind, Trace};

use super::{Place, link};
use crate::machine::menu::{Figure, Page, Row, Tone};
use crate::machine::service::Service;
use crate::machine::{Device, Machine, Tilt};

impl Machine {
    fn device_state(&self, device: Device) -> (&'static str, Tone) {
        match self.tilts.health(device) {
            None => ("starting", Tone::Warning),
            Some(None) => ("working", Tone::Good),
            Some(Some(Fault { kind: FaultKind::Offline, .. })) => ("OFFLINE", Tone::Bad),
            Some(Some(_)) => ("FAULT", Tone::Bad),
        }
    }

    pub(super) fn devices_page(&self, service: &Service) -> Page {
        let row = |(device, trace): &(Device, Trace)| {
            let (state, tone) = self.device_state(*device);
            link(device.name(), Place::Device(*device)).value(state).tone(tone).hint(&trace.identity)
        };
        let intro = if service.readings.devices.is_empty() { "The config names none." } else { "" };
        Page::new("Devices", intro).with(service.readings.devices.iter().map(row))
    }

    pub(super) fn device_page(&self, service: &Service, device: Device) -> Page {
        let trace = service
            .readings
            .devices
            .iter()
            .find(|(other, _)| *other == device)
            .map(|(_, trace)| trace.clone());
        let (trace, fault) = (trace.unwrap_or_default(), self.tilts.health(device).flatten());
        let (state, tone) = self.device_state(device);
        let page = Page::new(device.name(), advice(device, fault, &trace)).with([
            Row::new("State").value(state).tone(tone).hint(fault.map_or("", |fault| &fault.detail)),
            Row::new("Device").value(&trace.identity).hint(&trace.identity),
            Row::new("Time-outs").value(trace.timeouts),
            Row::new("Bad frames").value(trace.bad_frames),
        ]);
        Page { figure: Figure::Trace(trace.lines), ..page }
    }
}

fn advice(device: Device, fault: Option<&Fault>, trace: &Trace) -> &'static str {
    match (device, fault) {
        (_, None) => "It is answering.",
        (Device::Acceptor(_) | Device::Printer, Some(Fault { kind: FaultKind::Offline, .. })) => {
            match trace.silence {
                reelhouse_hal::fault::Silence::NoPort => {
                    "PORT: it cannot be opened. Check its name in the config, the USB adapter, and that no other program has it."
                }
                reelhouse_hal::fault::Silence::NoBytes => {
                    "WIRING: the port is open but nothing comes back. Check the power, the ground, and whether transmit and receive are swapped."
                }
                reelhouse_hal::fault::Silence::Garbled => {
                    "SETTINGS: something answers, but it makes no sense. Check the protocol, the speed and the device's own switches."
                }
            }
        }
        (_, Some(fault)) => Tilt::of_fault(device, fault.kind).remedy(),
    }
}
