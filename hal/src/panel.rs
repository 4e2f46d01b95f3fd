//! Buttons, switches and lamps.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString, IntoEnumIterator};

use crate::fault::Fault;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display, EnumIter, EnumString,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Button {
    Spin,
    BetUp,
    BetDown,
    MaxBet,
    CashOut,
    Help,
    Back,
    Left,
    Right,
    Select,
    Attendant,
    /// Free credit, in demo and amusement modes.
    Credit,
}

/// On means open for a door, turned for a key, and tripped for a sensor.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display, EnumIter, EnumString,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Switch {
    MainDoor,
    LogicDoor,
    CashDoor,
    Tilt,
    ServiceKey,
    ResetKey,
    PowerFail,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display, EnumIter, EnumString,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Lamp {
    Spin,
    BetUp,
    BetDown,
    MaxBet,
    CashOut,
    Help,
    Attendant,
    /// The tower light's upper half: a player wants the attendant.
    TowerCall,
    /// The tower light's lower half: a door or a tilt.
    TowerFault,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum InputEvent {
    /// Sent when the device is first found or missed, and on each change. `None` is healthy.
    Health(Option<Fault>),
    Button {
        button: Button,
        down: bool,
    },
    /// A switch that is already on is reported before the first `Health`.
    Switch {
        switch: Switch,
        on: bool,
    },
}

/// Whatever a pin, a key or a joystick button can be wired to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sense {
    Button(Button),
    Switch(Switch),
}

impl Sense {
    pub fn all() -> impl Iterator<Item = Self> {
        Button::iter().map(Self::Button).chain(Switch::iter().map(Self::Switch))
    }

    pub fn event(self, on: bool) -> InputEvent {
        match self {
            Self::Button(button) => InputEvent::Button { button, down: on },
            Self::Switch(switch) => InputEvent::Switch { switch, on },
        }
    }
}

impl fmt::Display for Sense {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Button(button) => button.fmt(f),
            Self::Switch(switch) => switch.fmt(f),
        }
    }
}

/// Debounced buttons and switches.
pub trait Inputs {
    /// The next piece of news. `now` is monotonic time since the program started.
    fn poll(&mut self, now: Duration) -> Option<InputEvent>;
}

/// Button lamps and the tower light. All are dark until set.
pub trait Lamps {
    fn set(&mut self, lamp: Lamp, lit: bool);
}
