//! What the menus show of the computer itself.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::chores::Origin;
use crate::ledger::journal;
use crate::machine::menu::Tone;
use crate::machine::service::{Reading, Readings};

/// A Pi slows its processor from here on.
const HOT_MILLIDEGREES: i64 = 80_000;
/// Room for both copies at their largest, and for a snapshot of each being written.
pub const LOW_SPACE: u64 = 256 << 20;

pub fn reading(label: impl Into<String>, value: impl Into<String>, tone: Tone) -> Reading {
    Reading { label: label.into(), value: value.into(), tone }
}

/// All but the devices' own traces. It reads the disks, so it may block.
pub fn gather(origin: &Origin) -> Readings {
    let store = origin.store();
    let copies = store.copy_folders().into_iter().zip(["First copy", "Second copy"]);
    Readings {
        system: vec![temperature(), supply()],
        storage: copies.flat_map(|(folder, name)| copy(name, &folder)).collect(),
        ports: ports(),
        protocols: super::config::protocols(),
        export_folders: sticks()
            .into_iter()
            .chain([store.folder.join("exports").display().to_string()])
            .collect(),
        time_zones: time_zones().into(),
        ..Readings::default()
    }
}

fn number_in(path: impl AsRef<Path>) -> Option<i64> {
    fs::read_to_string(path).ok()?.trim().parse().ok()
}

pub fn entries(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn temperature() -> Reading {
    match number_in("/sys/class/thermal/thermal_zone0/temp") {
        Some(heat) if heat >= HOT_MILLIDEGREES => {
            reading("Temperature", format!("{} °C, TOO HOT", heat / 1000), Tone::Bad)
        }
        Some(heat) => reading("Temperature", format!("{} °C", heat / 1000), Tone::Good),
        None => reading("Temperature", "no sensor", Tone::Plain),
    }
}

/// From the kernel's raspberrypi-hwmon driver.
fn supply() -> Reading {
    let is_pi = |sensor: &PathBuf| {
        fs::read_to_string(sensor.join("name")).is_ok_and(|name| name.trim() == "rpi_volt")
    };
    match entries("/sys/class/hwmon")
        .into_iter()
        .find(is_pi)
        .and_then(|sensor| number_in(sensor.join("in0_lcrit_alarm")))
    {
        Some(0) => reading("Supply voltage", "good", Tone::Good),
        Some(_) => reading("Supply voltage", "UNDER-VOLTAGE", Tone::Bad),
        None => reading("Supply voltage", "no sensor", Tone::Plain),
    }
}

fn copy(name: &str, folder: &Path) -> [Reading; 2] {
    let label = format!("{name}: state");
    let state = match (fs::metadata(folder.join(journal::FILE)), rustix::fs::statvfs(folder)) {
        (Ok(file), Ok(disk)) => {
            let free = disk.f_bavail.saturating_mul(disk.f_frsize);
            let (verdict, tone) = match () {
                () if disk.f_flag.contains(rustix::fs::StatVfsMountFlags::RDONLY) => {
                    (", READ-ONLY", Tone::Bad)
                }
                () if free < LOW_SPACE => (", LOW", Tone::Warning),
                () => ("", Tone::Good),
            };
            reading(label, format!("{} KiB used, {} MiB free{verdict}", file.len() >> 10, free >> 20), tone)
        }
        _ => reading(label, "MISSING", Tone::Bad),
    };
    [reading(name, folder.display().to_string(), Tone::Plain), state]
}

/// Names under `by-id` come first: they stay the same whichever adapter is found first at boot.
fn ports() -> Vec<String> {
    let is_serial = |path: &PathBuf| {
        ["ttyUSB", "ttyACM", "ttyAMA", "serial0"].iter().any(|kind| path.to_string_lossy().contains(kind))
    };
    let found = entries("/dev/serial/by-id").into_iter().chain(entries("/dev").into_iter().filter(is_serial));
    found.map(|path| path.display().to_string()).collect()
}

fn sticks() -> Vec<String> {
    let mounts = fs::read_to_string("/proc/self/mounts").unwrap_or_default();
    let disks = mounts.lines().filter(|mount| mount.starts_with("/dev/") && mount.contains(" rw"));
    let points = disks.filter_map(|mount| mount.split(' ').nth(1));
    let removable = points
        .filter(|point| ["/media/", "/run/media/", "/mnt/"].iter().any(|under| point.starts_with(under)));
    // Inside the service's sandbox each is listed twice.
    Vec::from_iter(BTreeSet::from_iter(removable.map(|point| point.replace("\\040", " "))))
}

fn time_zones() -> Vec<String> {
    const REGIONS: [&str; 10] = [
        "Africa",
        "America",
        "Antarctica",
        "Arctic",
        "Asia",
        "Atlantic",
        "Australia",
        "Europe",
        "Indian",
        "Pacific",
    ];
    let names = jiff::tz::db().available().map(|name| name.to_string());
    let mut zones: Vec<String> = names
        .filter(|name| name.split_once('/').is_some_and(|(region, _)| REGIONS.contains(&region)))
        .collect();
    zones.sort();
    zones
}
