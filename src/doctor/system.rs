//! What keeps a cabinet going with nobody there.

use super::{Verdict, fault, good, warning};
use crate::runtime::host::Host;
use crate::runtime::{installed, wall_clock};

/// A Pi's counter ends just under 16 seconds. Asked for more, it is off, or wraps round.
const LONGEST_WATCHDOG: u32 = 15;
const MAKE_CABINET: &str = "With no desktop enabled, run sudo dpkg-reconfigure reelhouse, and reboot.";

pub fn service(host: &Host) -> Vec<Verdict> {
    let mut verdicts = Vec::new();
    if !host.has("/etc/systemd/logind.conf.d/60-reelhouse.conf") {
        verdicts.push(fault("the keyboard can reach a login on another console", MAKE_CABINET));
    }
    if !host.path("/etc/systemd/system/multi-user.target.wants/reelhouse.service").is_symlink() {
        verdicts.push(fault("the game does not start at boot", "sudo systemctl enable reelhouse"));
    }
    if rustix::fs::access(host.path(installed::DATA).join("config"), rustix::fs::Access::WRITE_OK).is_err() {
        let remedy = format!("sudo chown -R reelhouse: {}", installed::DATA);
        verdicts.push(warning("the set-up screen cannot save the config", remedy));
    }
    if verdicts.is_empty() { vec![good("starts at boot, and owns the console")] } else { verdicts }
}

pub fn watchdog(host: &Host) -> Verdict {
    let read = |file| host.read(&format!("/sys/class/watchdog/watchdog0/{file}"));
    if !host.has("/sys/class/watchdog/watchdog0") {
        return warning(
            "nothing would reboot a hung kernel",
            "On a Pi, add dtparam=watchdog=on to /boot/firmware/config.txt.",
        );
    }
    match (read("state").as_str(), read("timeout").parse::<u32>()) {
        ("inactive", _) => warning("the hardware watchdog is off", MAKE_CABINET),
        (_, Ok(seconds)) if seconds > LONGEST_WATCHDOG => warning(
            format!("a Pi's watchdog cannot count to {seconds} s"),
            "Set RuntimeWatchdogSec=14, in a file that comes last in /etc/systemd/system.conf.d.",
        ),
        (_, Ok(seconds)) => good(format!("reboots after {seconds} s")),
        // A kernel may be built without these files.
        (_, Err(_)) => good("fitted"),
    }
}

pub fn clock(host: &Host) -> Verdict {
    // Only a Pi 5's own clock reports its battery, in microvolts.
    let battery = host.read("/sys/class/rtc/rtc0/battery_voltage").parse::<u32>();
    if host.has(wall_clock::SYNCHRONISED) {
        good("set by a time server")
    } else if host.has("/sys/class/rtc/rtc0") && !battery.is_ok_and(|microvolts| microvolts < 1_000_000) {
        good("kept by a hardware clock")
    } else {
        warning(
            "there is no time server and no clock battery, so the date falls behind while the power is off",
            "Fit a battery or connect a network. Until then, set the clock under System in the menus.",
        )
    }
}
