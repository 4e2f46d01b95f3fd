//! The ports, pins and generator that the config names.

use std::fs;

use reelhouse_hal::gpio::{Backend, Chip};
use reelhouse_hal::serial::Parity;

use super::{Verdict, boot_options, fault, good, is_pi_5, warning};
use crate::runtime::config::Config;
use crate::runtime::host::{Host, READ, READ_WRITE};

pub fn ports(host: &Host, config: &Config) -> Vec<Verdict> {
    let acceptors = config.serial_acceptors().into_iter().flatten();
    let acceptors = acceptors.map(|(_, it)| (it.line().parity != Parity::None, it.port));
    let printer = config.serial_printer().ok().flatten().map(|(port, _)| (false, port));
    acceptors.chain(printer).map(|(parity, path)| port(host, &path, parity)).collect()
}

fn port(host: &Host, path: &str, parity: bool) -> Verdict {
    let real = fs::canonicalize(host.path(path)).unwrap_or_default();
    let name = real.file_name().unwrap_or_default().to_string_lossy();
    let group = if name.starts_with("lp") { "lp" } else { "dialout" };
    let on_pi = host.read("/proc/device-tree/compatible").contains("raspberrypi");
    let is_console = |option: &String| {
        option.strip_prefix("console=").is_some_and(|it| it.split(',').next() == Some(&name))
    };
    if let Err(trouble) = host.may_open(path, READ_WRITE, group) {
        Verdict::Fault(trouble)
    } else if boot_options(host).iter().any(is_console) {
        fault(
            format!("{path} is the system's console"),
            "sudo raspi-config nonint do_serial_cons 1, and reboot.",
        )
    } else if parity && on_pi && name == "ttyS0" {
        let remedy = "Use a USB adapter, or add dtoverlay=disable-bt to /boot/firmware/config.txt.";
        fault(format!("{path} is the mini UART, which has no parity"), remedy)
    } else if is_pi_5(host) && name == "ttyAMA10" {
        let remedy =
            "For pins 14 and 15, add dtparam=uart0=on to /boot/firmware/config.txt and name /dev/ttyAMA0.";
        warning(format!("{path} is a Pi 5's debug connector"), remedy)
    } else if path.starts_with("/dev/ttyUSB") && host.names("/dev", "ttyUSB").len() > 1 {
        let remedy = "Use its name under /dev/serial/by-id, or by-path if the adapters are alike.";
        warning(format!("{path} may be another adapter after a reboot"), remedy)
    } else {
        good(path)
    }
}

pub fn gpio(host: &Host, config: &Config) -> Vec<Verdict> {
    let Some(header) = config.header().ok().filter(|header| !header.signals.is_empty()) else {
        return Vec::new();
    };
    if header.backend == Backend::Rppal && !host.has("/dev/gpiochip0") {
        return vec![fault("rppal cannot start without /dev/gpiochip0", "Take `backend` out of [gpio].")];
    }
    // This asks the chip about a pin, and claims none.
    vec![match header.signals.values().try_for_each(|signal| header.backend.is_spare(signal.pin).map(drop)) {
        Ok(()) => good(format!("the chip answers, and {} pins are wired", header.signals.len())),
        Err(error) => fault(
            error.to_string(),
            "Add the user who runs the game to the group `gpio`. On another board, name its `chip` under [gpio].",
        ),
    }]
}

pub fn random(host: &Host, config: &Config) -> Vec<Verdict> {
    let Some(table) = &config.file.rng else { return vec![good("seeded by the kernel")] };
    let device = config.folder.join(&table.get_ref().device).display().to_string();
    vec![
        host.may_open(&device, READ, "reelhouse")
            .map(|()| format!("seeded by the kernel and {device}"))
            .into(),
    ]
}
