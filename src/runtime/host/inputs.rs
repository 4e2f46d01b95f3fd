//! Whether a player has anything to press. SDL does not say when it has nothing.

use super::{Host, READ, Trouble};

/// As udev classes them. A Pi's power button and HDMI remote control are none of these.
const KINDS: [&str; 5] = ["touchscreen", "joystick", "keyboard", "mouse", "touchpad"];

impl Host {
    /// The kinds of input device that this process may read.
    pub fn inputs(&self) -> Result<Vec<&'static str>, Trouble> {
        let mut usable = Vec::new();
        let mut trouble = Trouble::new(
            "there is no touch screen, keyboard, mouse or button encoder",
            "Plug one in, or wire buttons under [gpio]. A touch screen has a USB lead of its own.",
        );
        for name in self.names("/sys/class/input", "event") {
            let Some(kind) = self.kind_of(&name) else { continue };
            match self.may_open(&format!("/dev/input/{name}"), READ, "input") {
                Ok(()) if usable.contains(&kind) => {}
                Ok(()) => usable.push(kind),
                Err(refused) => trouble = refused,
            }
        }
        if usable.is_empty() { Err(trouble) } else { Ok(usable) }
    }

    fn kind_of(&self, event: &str) -> Option<&'static str> {
        let number = self.read(&format!("/sys/class/input/{event}/dev"));
        let facts = self.read(&format!("/run/udev/data/c{number}"));
        let has = |fact: &str| facts.lines().any(|line| line.strip_prefix("E:") == Some(fact));
        let kind = KINDS.into_iter().find(|kind| has(&format!("ID_INPUT_{}=1", kind.to_uppercase())));
        // An encoder may have too few keys to count as a keyboard.
        kind.or_else(|| (has("ID_INPUT_KEY=1") && has("ID_BUS=usb")).then_some("keypad"))
    }
}
