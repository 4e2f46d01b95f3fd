//! Finding the screen and the inputs, on made-up `/sys` and `/dev` trees.

use reelhouse::runtime::host::Host;

use crate::Site;

impl Site {
    pub fn host(&self) -> Host {
        Host::at(self.folder())
    }

    pub fn connector(&self, card: u32, name: &str, status: &str, modes: &str) {
        self.write(&format!("/dev/dri/card{card}"), "");
        self.write(&format!("/sys/class/drm/card{card}-{name}/status"), &format!("{status}\n"));
        self.write(&format!("/sys/class/drm/card{card}-{name}/modes"), modes);
    }

    pub fn input(&self, number: u32, facts: &str) {
        self.write(&format!("/dev/input/event{number}"), "");
        self.write(&format!("/sys/class/input/event{number}/dev"), &format!("13:{}\n", 64 + number));
        self.write(&format!("/run/udev/data/c13:{}", 64 + number), facts);
    }
}

#[test]
fn the_panel_is_found_however_the_cards_are_numbered() {
    for [render, hdmi, dsi] in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        let pi = Site::new("");
        pi.write(&format!("/sys/class/drm/card{render}/dev"), "");
        pi.connector(hdmi, "HDMI-A-1", "disconnected", "");
        pi.connector(hdmi, "Writeback-1", "unknown", "");
        pi.connector(hdmi, "HDMI-A-2", "connected", "3840x2160\n1920x1080\n");
        let screen = pi.host().screen().unwrap();
        assert_eq!((screen.card, &*screen.name, &*screen.mode), (hdmi, "HDMI-A-2", "3840x2160"));
        pi.connector(dsi, "DSI-1", "connected", "800x480\n");
        assert_eq!(pi.host().screen().unwrap().card, dsi);
    }
}

#[test]
fn a_screen_is_not_there_until_it_has_a_mode() {
    let pi = Site::new("");
    let cause = || pi.host().screen().unwrap_err().cause;
    assert_eq!(cause(), "there is no graphics card");
    pi.connector(0, "HDMI-A-1", "connected", "");
    assert_eq!(cause(), "no screen is connected");
}

#[test]
fn a_power_button_and_a_remote_control_are_not_inputs() {
    let pi = Site::new("");
    pi.input(0, "E:ID_INPUT=1\nE:ID_INPUT_KEY=1\n");
    pi.input(1, "E:ID_INPUT_KEY=1\nE:ID_INPUT_POINTINGSTICK=1\n");
    assert!(pi.host().inputs().is_err());
    pi.input(2, "E:ID_INPUT_TOUCHSCREEN=1\n");
    pi.input(3, "E:ID_INPUT_KEY=1\nE:ID_BUS=usb\n");
    assert_eq!(pi.host().inputs(), Ok(vec!["touchscreen", "keypad"]));
}
