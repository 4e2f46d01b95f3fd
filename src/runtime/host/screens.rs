//! Which graphics card has the screen. The cards' numbers change from boot to boot.

use std::env;

use super::{Host, READ_WRITE, Trouble};

/// A panel wired into the cabinet comes before a monitor that a technician has plugged in.
const BUILT_IN: [&str; 4] = ["DSI", "DPI", "eDP", "LVDS"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Connector {
    pub card: u32,
    /// Such as `HDMI-A-1`.
    pub name: String,
    /// The screen's preferred size, such as `1920x1080`.
    pub mode: String,
}

pub fn has_desktop() -> bool {
    ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| env::var_os(name).is_some_and(|value| !value.is_empty()))
}

impl Host {
    /// The screen to play on, once this process may open its card.
    pub fn screen(&self) -> Result<Connector, Trouble> {
        let ports = self.names("/sys/class/drm", "card");
        let connected = ports.iter().filter_map(|port| self.connected(port));
        let rank = |it: &Connector| (!BUILT_IN.iter().any(|kind| it.name.starts_with(kind)), it.name.clone());
        let screen = connected.min_by_key(rank).ok_or_else(|| match ports.is_empty() {
            true => Trouble::new(
                "there is no graphics card",
                "On a Pi, put dtoverlay=vc4-kms-v3d in /boot/firmware/config.txt.",
            ),
            false => Trouble::new(
                "no screen is connected",
                "Plug it in and switch it on. If it is never noticed, add video=HDMI-A-1:1920x1080@60D \
                 to /boot/firmware/cmdline.txt.",
            ),
        })?;
        self.may_open(&format!("/dev/dri/card{}", screen.card), READ_WRITE, "video")?;
        Ok(screen)
    }

    /// `port` is such as `card1-HDMI-A-1`. SDL cannot use a screen that has yet to list its modes.
    fn connected(&self, port: &str) -> Option<Connector> {
        let (card, name) = port.strip_prefix("card")?.split_once('-')?;
        let read = |file| self.read(&format!("/sys/class/drm/{port}/{file}"));
        if read("status") != "connected" {
            return None;
        }
        Some(Connector {
            card: card.parse().ok()?,
            name: name.into(),
            mode: read("modes").lines().next()?.into(),
        })
    }
}
