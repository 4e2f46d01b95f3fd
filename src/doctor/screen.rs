//! What the player sees, presses and hears.

use super::{Verdict, boot_options, fault, good, warning};
use crate::runtime::config::Config;
use crate::runtime::host::{Host, READ_WRITE};

/// SDL loads these as it starts, and without them says only that kmsdrm is not available.
const LIBRARIES: [(&str, &str); 4] = [
    ("libgbm.so.1", "libgbm1"),
    ("libEGL.so.1", "libegl1"),
    ("libGLESv2.so.2", "libgles2"),
    ("dri", "libgl1-mesa-dri"),
];
/// Each keeps the screen to itself while it runs.
const DESKTOPS: [&str; 8] =
    ["Xorg", "labwc", "wayfire", "weston", "sway", "gnome-shell", "kwin_wayland", "plymouthd"];

pub fn display(host: &Host) -> Vec<Verdict> {
    let screen = host.screen().map(|it| format!("{} on {}, card {}", it.mode, it.name, it.card));
    let mut verdicts = vec![screen.into()];
    // A Pi draws on one card and shows on another.
    let nodes = host.names("/dev/dri", "renderD").into_iter();
    let refused =
        nodes.filter_map(|node| host.may_open(&format!("/dev/dri/{node}"), READ_WRITE, "render").err());
    verdicts.extend(refused.map(Verdict::Fault));

    let folder = format!("/usr/lib/{}-linux-gnu", std::env::consts::ARCH);
    let missing =
        LIBRARIES.iter().filter(|(file, _)| host.has(&folder) && !host.has(&format!("{folder}/{file}")));
    verdicts.extend(missing.map(|(file, package)| {
        fault(format!("{folder}/{file} is missing"), format!("sudo apt install {package}"))
    }));

    let mut running = host.names("/proc", "").into_iter().map(|id| host.read(&format!("/proc/{id}/comm")));
    verdicts.extend(running.find(|name| DESKTOPS.contains(&name.as_str())).map(|name| {
        fault(
            format!("{name} has the screen"),
            "Boot with no desktop: sudo systemctl disable --now display-manager",
        )
    }));

    let turned = boot_options(host)
        .into_iter()
        .find(|option| option.starts_with("video=") && option.contains("rotate="));
    verdicts.extend(turned.map(|option| {
        warning(
            format!("{option} turns only the text console"),
            "Set `rotation` under [display] to turn the game.",
        )
    }));
    verdicts
}

pub fn input(host: &Host, config: &Config) -> Verdict {
    match host.inputs() {
        Err(_) if config.has_gpio_buttons() => good("only the buttons on GPIO"),
        found => found.map(|kinds| kinds.join(", ")).into(),
    }
}

/// The game plays on without it.
pub fn sound(host: &Host) -> Verdict {
    let outputs = host.names("/dev/snd", "pcmC");
    let Some(output) = outputs.iter().find(|name| name.ends_with('p')) else {
        return warning(
            "there is no sound card",
            "Use a screen with speakers or a USB sound card, or set dtparam=audio=on.",
        );
    };
    if let Err(trouble) = host.may_open(&format!("/dev/snd/{output}"), READ_WRITE, "audio") {
        return Verdict::Warning(trouble);
    }
    let cards = host.names("/proc/asound", "card").into_iter().filter(|name| name != "cards");
    let cards: Vec<_> =
        cards.map(|card| format!("{card} is {}", host.read(&format!("/proc/asound/{card}/id")))).collect();
    if cards.len() > 1 && !host.has("/etc/asound.conf") {
        let remedy =
            "If it is silent, put `defaults.pcm.card 1`, with the right number, in /etc/asound.conf.";
        return warning(format!("sound goes to card0, and {}", cards.join(", ")), remedy);
    }
    good(cards.join(", "))
}
