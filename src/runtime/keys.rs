//! What each key of a keyboard, and each button of a USB encoder, does.

use std::fmt;
use std::time::Duration;

use reelhouse_hal::panel::{Button, InputEvent, Sense};

use crate::sdl::{Input, JoystickButton};

/// Time for an encoder to be found, and to report the buttons that are already down.
const FIRST_REPORT: Duration = Duration::from_secs(1);

/// By the names that `sdl::Input` gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contact {
    Key(String),
    Joystick(JoystickButton),
}

impl fmt::Display for Contact {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Key(name) => write!(f, "key {name}"),
            Self::Joystick(JoystickButton { device: 0, name }) => {
                write!(f, "joystick {}", name.replace('-', " "))
            }
            Self::Joystick(JoystickButton { device, name }) => {
                write!(f, "joystick {device} {}", name.replace('-', " "))
            }
        }
    }
}

pub struct Binding {
    pub sense: Sense,
    pub contact: Contact,
    /// On while the contact is released.
    pub inverted: bool,
}

impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.contact, if self.inverted { ", active released" } else { "" })
    }
}

/// The uses that the config gives, which come before those of [`button`].
#[derive(Default)]
pub struct Keymap {
    /// With whether each is on, once it has been heard from.
    bindings: Vec<(Binding, Option<bool>)>,
    first_polled: Option<Duration>,
}

impl Keymap {
    pub fn new(bindings: Vec<Binding>) -> Self {
        Self { bindings: bindings.into_iter().map(|binding| (binding, None)).collect(), first_polled: None }
    }

    /// `None` if the config gives this input no use. Otherwise the change that it makes, if any.
    pub fn translate(&mut self, input: &Input) -> Option<Option<InputEvent>> {
        let (contact, down) = match input {
            Input::KeyDown(key) => (Contact::Key(key.clone()), Some(true)),
            Input::KeyUp(key) => (Contact::Key(key.clone()), Some(false)),
            // A cabinet button must not also type its key's letter.
            Input::Text(text) => (Contact::Key(text.to_lowercase().replace(' ', "space")), None),
            Input::JoystickDown(button) => (Contact::Joystick(button.clone()), Some(true)),
            Input::JoystickUp(button) => (Contact::Joystick(button.clone()), Some(false)),
            _ => return None,
        };
        let (binding, state) = self.bindings.iter_mut().find(|(binding, _)| binding.contact == contact)?;
        let on = down.map(|down| down != binding.inverted);
        Some(on.filter(|&on| state.replace(on).unwrap_or(false) != on).map(|on| binding.sense.event(on)))
    }

    /// Turns on each switch that is on while released and has never been pressed.
    pub fn unheard(&mut self, now: Duration) -> Vec<InputEvent> {
        let overdue = now >= *self.first_polled.get_or_insert(now) + FIRST_REPORT;
        let mut events = Vec::new();
        for (binding, state) in &mut self.bindings {
            if overdue && binding.inverted && matches!(binding.sense, Sense::Switch(_)) && state.is_none() {
                *state = Some(true);
                events.push(binding.sense.event(true));
            }
        }
        events
    }
}

use crate::hall::Facing;
use crate::machine::{Control, HallControl, Machine};

/// By the names that `sdl::Input` gives keys.
pub fn button(key: &str) -> Option<Button> {
    Some(match key {
        "space" => Button::Spin,
        "return" | "keypad-enter" => Button::Select,
        "w" | "up" => Button::BetUp,
        "s" | "down" => Button::BetDown,
        "a" | "left" => Button::Left,
        "d" | "right" => Button::Right,
        "m" => Button::MaxBet,
        "c" => Button::CashOut,
        "p" => Button::Help,
        "escape" => Button::Back,
        "t" => Button::Attendant,
        "f" => Button::Credit,
        _ => return None,
    })
}

/// What a key does instead while the hall is showing.
pub fn in_hall(key: &str, down: bool, machine: &Machine) -> Option<Control> {
    let talking = machine.talk().is_some();
    let facing = match button(key) {
        Some(Button::BetUp) => Some(Facing::Up),
        Some(Button::BetDown) => Some(Facing::Down),
        Some(Button::Left) => Some(Facing::Left),
        Some(Button::Right) => Some(Facing::Right),
        _ => None,
    };
    let control = match (key.trim_start_matches("keypad-"), facing) {
        _ if !machine.in_hall() => return None,
        (_, Some(facing)) if !talking => HallControl::Steer(facing, down),
        _ if !down => return None,
        ("tab", _) => return Some(Control::Button(Button::Right)),
        ("e", _) => HallControl::Talk,
        ("1", _) if talking => HallControl::Accept,
        ("2", _) if talking => HallControl::Reward,
        ("0", _) if talking => HallControl::Close,
        _ => return None,
    };
    Some(Control::Hall(control))
}

/// Whether the key writes a character, and so belongs to a dialog's field while one is open.
pub fn writes(key: &str) -> bool {
    key == "space" || key.chars().count() == 1
}
