//! The `[keys]` and `[joystick]` tables, for USB arcade encoders.

use reelhouse_hal::panel::Sense;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use strum::{Display, EnumIter, EnumString};

use super::Config;
use super::values::{Choice, Within, written};
use super::wires::{Shortened, Use};
use crate::input_file::FileError;
use crate::runtime::keys::{Binding, Contact};
use crate::sdl::{self, JoystickButton};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter, EnumString)]
#[strum(serialize_all = "lowercase")]
enum Active {
    Pressed,
    Released,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KeyEntry {
    #[serde(deserialize_with = "key_name")]
    key: String,
    active: Option<Choice<Active>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JoystickEntry {
    #[serde(deserialize_with = "button_name")]
    button: String,
    device: Option<Within<0, 15>>,
    active: Option<Choice<Active>>,
}

impl Shortened for KeyEntry {
    const KEY: &str = "key";
}

impl Shortened for JoystickEntry {
    const KEY: &str = "button";
}

fn key_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let name = written(deserializer)?;
    sdl::key_named(&name).ok_or_else(|| {
        let examples = "a, 1, space, return, escape, up, f1, left-ctrl or keypad-5";
        D::Error::custom(format!("unknown key name `{}`; names are like {examples}", name.escape_debug()))
    })
}

fn button_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let name = written(deserializer)?;
    let number = |text: &str| text.parse::<u8>().ok();
    let known = match name.split(['-', ' ']).collect::<Vec<_>>()[..] {
        [at] | ["button", at] => number(at).map(|at| format!("button-{at}")),
        [kind @ "hat", at, way @ ("up" | "down" | "left" | "right")]
        | [kind @ "axis", at, way @ ("minus" | "plus")] => number(at).map(|at| format!("{kind}-{at}-{way}")),
        _ => None,
    };
    known.ok_or_else(|| {
        let expected = "a button from 0 to 255, or a name like \"hat-0-up\" or \"axis-1-minus\"";
        D::Error::custom(format!("expected {expected}, found `{}`", name.escape_debug()))
    })
}

impl Config {
    /// Each key and joystick button that the config gives a use.
    pub fn bindings(&self) -> Result<Vec<Binding>, FileError> {
        let (file, senses) = (&self.file, Vec::from_iter(Sense::all()));
        let keys = self.named(&file.keys, &senses)?.into_iter();
        let keys = keys.map(|(sense, (it, span))| (sense, Contact::Key(it.key.clone()), it.active, span));
        let buttons = self.named(&file.joystick, &senses)?.into_iter().map(|(sense, (it, span))| {
            let device = it.device.map_or(0, |device| device.0 as usize);
            (sense, Contact::Joystick(JoystickButton { device, name: it.button.clone() }), it.active, span)
        });
        let (mut bindings, mut uses, mut sources) = (Vec::new(), Vec::new(), Vec::new());
        for (sense, contact, active, span) in keys.chain(buttons) {
            uses.push(Use { thing: contact.to_string(), user: format!("`{sense}`"), span: span.clone() });
            sources.push((sense, contact.to_string(), span));
            bindings.push(Binding { sense, contact, inverted: active == Some(Choice(Active::Released)) });
        }
        if let Some(gpio) = &file.gpio {
            let pins = self.named(&gpio.inputs, &senses)?.into_iter();
            sources.extend(pins.map(|(sense, (_, span))| (sense, "a GPIO pin".into(), span)));
        }
        // A button may be pressed from anywhere, but two sources could disagree about a door.
        let switches = sources.into_iter().filter(|(sense, ..)| matches!(sense, Sense::Switch(_)));
        uses.extend(switches.map(|(sense, user, span)| Use { thing: format!("`{sense}`"), user, span }));
        self.refuse_clashes(uses)?;
        Ok(bindings)
    }
}
