//! The doctor on a made-up Pi: sound at first, and then with one trap at a time.

use std::fs;

use reelhouse::doctor::{Setting, Verdict, examine};
use reelhouse::runtime::config::Config;
use reelhouse::runtime::store::Store;

use crate::Site;

const PI_5: (&str, &str) = ("/proc/device-tree/compatible", "raspberrypi,5-model-b\0brcm,bcm2712\0");

fn pi(config: &str) -> Site {
    let pi = Site::new(&format!("mode = \"demo\"\n{config}"));
    pi.connector(1, "HDMI-A-1", "connected", "1920x1080\n");
    pi.input(0, "E:ID_INPUT_TOUCHSCREEN=1\n");
    let files = [
        ("/dev/snd/pcmC0D0p", ""),
        ("/proc/asound/card0/id", "vc4hdmi0"),
        ("/proc/device-tree/compatible", "raspberrypi,4-model-b\0brcm,bcm2711\0"),
        ("/sys/class/watchdog/watchdog0/state", "active"),
        ("/sys/class/watchdog/watchdog0/timeout", "14"),
        ("/sys/class/rtc/rtc0/name", ""),
        ("/etc/systemd/logind.conf.d/60-reelhouse.conf", ""),
        ("/etc/systemd/system/multi-user.target.wants/ssh.service", ""),
        ("/var/lib/reelhouse/config/cabinet.toml", ""),
    ];
    files.iter().for_each(|(name, text)| pi.write(name, text));
    let wanted = pi.folder().join("etc/systemd/system/multi-user.target.wants/reelhouse.service");
    std::os::unix::fs::symlink("reelhouse.service", wanted).unwrap();
    pi
}

fn complaints(pi: &Site) -> Vec<String> {
    let config = Config::load(Some(&pi.folder().join("cabinet.toml"))).unwrap();
    let findings = examine(&pi.host(), Setting::Service, &config, &Store::locate(&config, None));
    let bad = findings.iter().filter(|finding| !matches!(finding.verdict, Verdict::Good(_)));
    // The test's own disk may be nearly full.
    bad.map(ToString::to_string).filter(|text| !text.contains("MiB is free")).collect()
}

#[track_caller]
fn only_remedy_has(pi: &Site, words: &str) {
    let found = complaints(pi);
    let remedies: Vec<_> = found.iter().filter_map(|text| text.split("Remedy: ").nth(1)).collect();
    assert!(remedies.len() == 1 && remedies[0].contains(words), "wanted {words:?} in {found:#?}");
}

#[test]
fn a_sound_cabinet_draws_no_complaint() {
    assert_eq!(complaints(&pi("")), Vec::<String>::new());
}

#[test]
fn each_thing_that_is_set_wrong_has_its_remedy() {
    let traps = [
        ("/sys/class/drm/card1-HDMI-A-1/status", "disconnected", "Plug it in"),
        ("/proc/812/comm", "labwc\n", "disable --now display-manager"),
        ("/proc/cmdline", "quiet video=DSI-1:800x480@60,rotate=180", "`rotation` under [display]"),
        ("/proc/asound/card1/id", "Headphones", "asound.conf"),
        ("/sys/class/watchdog/watchdog0/timeout", "60", "RuntimeWatchdogSec=14"),
        ("/sys/class/watchdog/watchdog0/state", "inactive", "dpkg-reconfigure"),
        ("/sys/class/rtc/rtc0/battery_voltage", "0", "Fit a battery"),
    ];
    for (file, text, remedy) in traps {
        let pi = pi("");
        pi.write(file, text);
        only_remedy_has(&pi, remedy);
    }
}

#[test]
fn each_thing_that_is_missing_has_its_remedy() {
    let traps = [
        ("sys/class/drm", "vc4-kms-v3d"),
        ("sys/class/input", "Plug one in"),
        ("dev/snd", "USB sound card"),
        ("sys/class/watchdog", "dtparam=watchdog=on"),
        ("sys/class/rtc", "Fit a battery"),
        ("etc/systemd/logind.conf.d", "dpkg-reconfigure"),
        ("etc/systemd/system", "systemctl enable"),
    ];
    for (folder, remedy) in traps {
        let pi = pi("");
        fs::remove_dir_all(pi.folder().join(folder)).unwrap();
        only_remedy_has(&pi, remedy);
    }
    let pi = pi("");
    for library in ["libgbm.so.1", "libEGL.so.1", "dri/vc4_dri.so"] {
        pi.write(&format!("/usr/lib/{}-linux-gnu/{library}", std::env::consts::ARCH), "");
    }
    only_remedy_has(&pi, "apt install libgles2");
}

#[test]
fn each_unfit_port_has_its_remedy() {
    let traps = [
        ("/dev/ttyS0", ("/proc/cmdline", ""), "disable-bt"),
        ("/dev/ttyAMA0", ("/proc/cmdline", "console=ttyAMA0,115200 console=tty1"), "do_serial_cons"),
        ("/dev/ttyAMA10", PI_5, "uart0=on"),
        ("/dev/ttyUSB0", ("/dev/ttyUSB1", ""), "by-id"),
    ];
    for (port, (file, text), remedy) in traps {
        let pi = pi(&format!("[acceptor]\nprotocol = \"id003\"\nport = \"{port}\""));
        only_remedy_has(&pi, "plugged in");
        pi.write(port, "");
        pi.write(file, text);
        only_remedy_has(&pi, remedy);
    }
    only_remedy_has(&pi("[gpio]\nbackend = \"rppal\"\ninputs = { spin = 5 }"), "Take `backend` out");
}

#[test]
fn live_books_are_asked_for_and_then_a_second_device() {
    let pi = pi("");
    pi.write("cabinet.toml", "mode = \"cash\"\ngames = [\"777\"]\n[storage]\ndata = \"books\"");
    only_remedy_has(&pi, "reelhouse init");
    assert!(pi.exits(1, "doctor").contains("faults to mend"));
    pi.exits(0, "init");
    only_remedy_has(&pi, "`mirror` under [storage]");
    pi.write(PI_5.0, PI_5.1);
    pi.write("/dev/mmcblk0", "");
    assert!(complaints(&pi)[1].contains("sd_cqe=off"));
}
