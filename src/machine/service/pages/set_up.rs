//! Set-up: a draft of the config's mode, currency, ports and buttons, written to its file on saving.

use reelhouse_hal::panel::{Button, Switch};
use strum::IntoEnumIterator;

use super::{Place, link};
use crate::ledger::Mode;
use crate::machine::menu::{Dialog, Page, Row, Tone};
use crate::machine::service::{Act, Request, Service};
use crate::machine::{Machine, Tilt};

fn drafted(service: &Service, key: &str) -> Option<String> {
    service
        .draft
        .get(key)
        .map(|value| if value.is_empty() { "none".into() } else { value.trim_matches('"').into() })
}

impl Machine {
    pub(super) fn set_up_page(&self, service: &Service) -> Page {
        let identity = &self.books.identity;
        let shown = |row: Row, key: &str, now: &str| match drafted(service, key) {
            Some(value) => row.value(value).tone(Tone::Warning),
            None => row.value(now),
        };
        let listed = |label: String, key: String, now: &str| {
            shown(link(label, Place::Choices(key.clone())), &key, now)
        };
        let typed = |label: &str, key: &str, now: &str, hint: &str| {
            shown(
                Row::new(label)
                    .does(Act::ask(Dialog::keyboard(label, hint, Act::Draft(key.into(), None))))
                    .hint(hint),
                key,
                now,
            )
        };
        let device = |(table, _): &(&str, Vec<String>)| {
            ["protocol", "port"].map(|field| {
                let key = format!("{table}.{field}");
                let now = service.readings.wiring.get(&key).map_or("none", String::as_str);
                let label = format!("{}{} {field}", table[..1].to_uppercase(), table[1..].replace('_', " "));
                listed(label, key, now)
            })
        };
        let text = if self.tilts.stands(Tilt::NoBooks) {
            "New, empty books are created. If this cabinet had books before, cancel, and find out why they are missing."
        } else {
            "The config file is rewritten, and the game starts again. Each mode keeps books of its own."
        };
        let request = Request::SetUp(service.draft.clone());
        let (why_not, save) =
            (self.why_not(&request), Act::Request(request).confirmed("Save and start?", text));
        Page::new("Set-up", "Nothing changes until you save.")
            .with([
                listed("Mode".into(), "mode".into(), &identity.mode.to_string())
                    .hint("Cash mode is for licensed operators only."),
                typed(
                    "Currency",
                    "cabinet.currency",
                    &identity.currency,
                    "A three-letter code, such as USD, EUR or GBP.",
                ),
                typed("Cabinet id", "cabinet.id", &identity.cabinet, "Printed on tickets."),
            ])
            .with(service.readings.protocols.iter().flat_map(device))
            .with([
                link("Assign buttons", Place::Wiring).hint("Assign each by pressing it."),
                Row::new("Save and start").does(save).barred(why_not),
            ])
    }
}

pub(super) fn choices_page(service: &Service, key: &str) -> Page {
    let (table, field) = key.split_once('.').unwrap_or(("", key));
    let protocols = || {
        service.readings.protocols.iter().filter(|(name, _)| *name == table).flat_map(|(_, all)| all.clone())
    };
    let (intro, values): (_, Vec<String>) = match field {
        "mode" => (
            "Demo: play money. Amusement: no cash value. Cash: needs a licence.",
            Mode::iter().map(|mode| mode.to_string()).collect(),
        ),
        "protocol" => ("The device's manual names it.", protocols().collect()),
        _ if service.readings.ports.is_empty() => {
            ("No serial port was found. Plug in the adapter.", Vec::new())
        }
        _ => ("The ports that are plugged in now.", service.readings.ports.clone()),
    };
    let choose = |value: String| {
        Row::new(&value).does(Act::Draft(key.into(), Some(toml::Value::from(value).to_string())))
    };
    let none =
        (field == "protocol").then(|| Row::new("none").does(Act::Draft(key.into(), Some(String::new()))));
    let path = Dialog::keyboard("Port", "Such as /dev/ttyUSB0.", Act::Draft(key.into(), None));
    let typed = (field == "port").then(|| Row::new("Type a path").does(Act::ask(path)));
    Page::new(format!("Choose the {field}"), intro).with(values.into_iter().map(choose)).with(none.or(typed))
}

pub(super) fn wiring_page(service: &Service) -> Page {
    let row = |name: String| {
        let row = link(&name, Place::Assign(name.clone()));
        match service.draft.iter().find(|(key, _)| key.ends_with(&format!(".{name}"))) {
            Some((key, value)) => row
                .value(format!("{} {}", key.split('.').next().unwrap_or(key), value.trim_matches('"')))
                .tone(Tone::Warning),
            None => row.value(service.readings.wiring.get(&name).map_or("not wired", String::as_str)),
        }
    };
    let names = Button::iter()
        .map(|button| button.to_string())
        .chain(Switch::iter().map(|switch| switch.to_string()));
    Page::new("Assign buttons", "Choose one, then press it on the cabinet.").with(names.map(row))
}

pub(super) fn assign_page(name: &str) -> Page {
    Page::new(
        format!("Press {name}"),
        "Press the button or work the switch now: on a GPIO pin, a USB encoder or a keyboard. Escape, or Back on the screen, leaves it as it is.",
    )
}
