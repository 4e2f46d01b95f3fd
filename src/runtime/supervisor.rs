//! What systemd is told. Outside a unit none of it does anything.

use std::env;
use std::thread;
use std::time::{Duration, Instant};

use sd_notify::NotifyState::{self, ExtendTimeoutUsec, Ready, Status, Watchdog, WatchdogUsec};

use super::cabinet::Cabinet;
use super::host::Host;

const REPORT_EVERY: Duration = Duration::from_secs(1);
/// Enough for a first start on a Pi 3, which draws all the art.
const START_MICROSECONDS: u32 = 300_000_000;
/// At any boot the game may start before the graphics driver has.
const USUAL_WAIT: Duration = Duration::from_secs(10);
/// SDL drops the first frame as it sets the screen's mode, and a frame is up only once the next is.
const FRAMES_UNSEEN: u8 = 2;

pub fn supervised() -> bool {
    env::var_os("NOTIFY_SOCKET").is_some()
}

/// A message that is lost shows as a timeout, which is systemd's to act on.
fn notify(states: &[NotifyState]) {
    _ = sd_notify::notify(states);
}

/// Some screens take longer to start than the Pi does. Failing and restarting until then would
/// fill the event log, so this comes before the books are opened.
pub fn wait_for_screen(host: &Host) {
    let (began, mut told) = (Instant::now(), None);
    while let Err(trouble) = host.screen() {
        if began.elapsed() >= USUAL_WAIT && told.replace(trouble.clone()).as_ref() != Some(&trouble) {
            tracing::warn!("waiting for a screen: {trouble}");
        }
        let status = format!("Waiting for a screen: {trouble}");
        notify(&[Status(&status), ExtendTimeoutUsec(START_MICROSECONDS)]);
        thread::sleep(Duration::from_millis(250));
    }
    notify(&[Status("Drawing the first frame")]);
}

/// A restart from the menus takes as long as a start, and shows no frame meanwhile.
pub fn restarting() {
    if sd_notify::watchdog_enabled().is_some() {
        notify(&[WatchdogUsec(START_MICROSECONDS)]);
    }
}

#[derive(Default)]
pub struct Supervisor {
    reported: Option<Instant>,
    status: String,
    frames: u8,
}

impl Supervisor {
    /// Call it after each frame, so that ready means a picture, and a hung loop starves the watchdog.
    pub fn frame_shown(&mut self, cabinet: &Cabinet) {
        self.frames = self.frames.saturating_add(1);
        if self.frames <= FRAMES_UNSEEN || self.reported.is_some_and(|at| at.elapsed() < REPORT_EVERY) {
            return;
        }
        let first = self.reported.replace(Instant::now()).is_none();
        if !supervised() {
            return;
        }
        if first && let Some(usual) = sd_notify::watchdog_enabled() {
            notify(&[WatchdogUsec(usual.as_micros().try_into().unwrap_or(u32::MAX))]);
        }
        let status = status(cabinet);
        if status != self.status {
            tracing::info!("{status}");
            notify(&[Ready, Status(&status)]);
            self.status = status;
        }
        if !cabinet.writer_died() {
            notify(&[Watchdog]);
        }
    }
}

fn status(cabinet: &Cabinet) -> String {
    let machine = cabinet.machine();
    let tilts = machine.tilts().list();
    let tilts: Vec<_> =
        tilts.iter().map(|(tilt, _)| format!("Tilt {}: {}", tilt.number(), tilt.cause())).collect();
    if tilts.is_empty() { format!("In service, in {} mode", machine.mode()) } else { tilts.join(". ") }
}
