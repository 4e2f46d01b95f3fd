//! A cabinet's own screen, with no desktop: finding it, sparing it, and watching its inputs.

use std::env;
use std::time::Duration;

use super::cabinet::Cabinet;
use super::config::Config;
use super::host::{self, Host};
use super::{installed, supervisor};
use crate::ledger::Mode;
use crate::machine::{Event, Machine, State};
use crate::sdl::Mounting;

const GO_LIVE: &str = "Demo mode. To set up this cabinet, hold CALL for five seconds";
const GO_LIVE_EVERY: Duration = Duration::from_secs(10);
const DRIFT_AFTER: Duration = Duration::from_secs(120);

/// Whether the game is to drive the screen itself. Only outside a service may another driver be named.
pub fn wanted() -> bool {
    let other_driver = env::var("SDL_VIDEODRIVER").is_ok_and(|driver| !driver.eq_ignore_ascii_case("kmsdrm"));
    !host::has_desktop() && (supervisor::supervised() || !other_driver)
}

/// A picture that is left alone wanders by a few pixels, so that no edge burns into the screen.
pub fn mounting(machine: &Machine, whole_screen: bool) -> Mounting {
    let screen = &machine.books().preferences.screen;
    let left_alone = machine.state() == State::Attract || machine.elapsed() > DRIFT_AFTER;
    let reach = if whole_screen && left_alone { 8.0 } else { 0.0 };
    let swing = |seconds: f64| (reach * (machine.now().as_secs_f64() / seconds).sin()) as f32;
    Mounting {
        rotation: screen.rotation,
        touch_rotation: screen.touch_rotation,
        drift: (swing(37.0), swing(53.0)),
    }
}

pub struct Kiosk {
    gpio_buttons: bool,
    /// Whether this is a fresh install, whose owner has to be told what comes next.
    installed_demo: bool,
    told: Duration,
}

impl Kiosk {
    pub fn new(config: &Config) -> Self {
        let installed_demo = config.mode() == Mode::Demo && installed::holds(&config.folder);
        Self { gpio_buttons: config.has_gpio_buttons(), installed_demo, told: Duration::ZERO }
    }

    /// Call it about once a second.
    pub fn keep_house(&mut self, cabinet: &mut Cabinet) {
        if !self.gpio_buttons {
            cabinet.handle(Event::NoInput(Host::this().inputs().err().map(|trouble| trouble.cause)));
        }
        let machine = cabinet.machine();
        let unplayed = machine.books().at_rest() && matches!(machine.state(), State::Attract | State::Idle);
        let due = self.told.is_zero() || machine.now() - self.told >= GO_LIVE_EVERY;
        if self.installed_demo && unplayed && due && machine.notice().is_none() {
            self.told = machine.now();
            cabinet.handle(Event::Tell(GO_LIVE.into()));
        }
    }
}
