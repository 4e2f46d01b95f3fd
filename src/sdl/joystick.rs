//! USB arcade encoders. Many report buttons as hats or axes, so those are buttons here too.

use sdl2::JoystickSubsystem;
use sdl2::event::Event;
use sdl2::joystick::Joystick;

use super::Input;

/// An axis is pressed beyond the first and released within the second, so that noise cannot chatter.
const AXIS_PRESS: i32 = 20_000;
const AXIS_RELEASE: i32 = 12_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JoystickButton {
    /// From 0. A device takes the lowest free number when it is plugged in.
    pub device: usize,
    /// `button-0`, `hat-0-up`, `hat-0-left`, `axis-1-minus`, `axis-1-plus`, and so on.
    pub name: String,
}

#[derive(Default)]
pub(super) struct Joysticks {
    /// SDL reports only those that are held open.
    open: Vec<Joystick>,
    /// SDL's id for each device number.
    devices: Vec<Option<u32>>,
    held: Vec<JoystickButton>,
}

impl Joysticks {
    /// SDL also announces, at start, each device that is already there.
    pub fn plug(&mut self, system: &JoystickSubsystem, index: u32) {
        match system.open(index) {
            Ok(joystick) => {
                tracing::info!("joystick {}: {}", self.number(joystick.instance_id()), joystick.name());
                self.open.push(joystick);
            }
            Err(error) => tracing::warn!("cannot open a joystick: {error}"),
        }
    }

    fn number(&mut self, id: u32) -> usize {
        let place = |wanted| self.devices.iter().position(|&device| device == wanted);
        let number = place(Some(id)).or_else(|| place(None)).unwrap_or(self.devices.len());
        self.devices.resize(self.devices.len().max(number + 1), None);
        self.devices[number] = Some(id);
        number
    }

    pub fn translate(&mut self, event: &Event, inputs: &mut Vec<Input>) {
        match *event {
            Event::JoyButtonDown { which, button_idx, .. } | Event::JoyButtonUp { which, button_idx, .. } => {
                let down = matches!(event, Event::JoyButtonDown { .. });
                self.set(which, format!("button-{button_idx}"), |_| down, inputs);
            }
            Event::JoyHatMotion { which, hat_idx, state, .. } => {
                for (bit, way) in ["up", "right", "down", "left"].into_iter().enumerate() {
                    self.set(
                        which,
                        format!("hat-{hat_idx}-{way}"),
                        |_| state as u8 & (1 << bit) != 0,
                        inputs,
                    );
                }
            }
            Event::JoyAxisMotion { which, axis_idx, value, .. } => {
                for (sign, way) in [(-1, "minus"), (1, "plus")] {
                    let down = |held| sign * i32::from(value) > if held { AXIS_RELEASE } else { AXIS_PRESS };
                    self.set(which, format!("axis-{axis_idx}-{way}"), down, inputs);
                }
            }
            Event::JoyDeviceRemoved { which, .. } => {
                let device = self.number(which);
                self.devices[device] = None;
                self.open.retain(Joystick::attached);
                inputs.extend(
                    self.held.extract_if(.., |button| button.device == device).map(Input::JoystickUp),
                );
            }
            _ => {}
        }
    }

    /// `down` is told whether the button is held so far.
    fn set(&mut self, id: u32, name: String, down: impl Fn(bool) -> bool, inputs: &mut Vec<Input>) {
        let button = JoystickButton { device: self.number(id), name };
        match self.held.iter().position(|held| *held == button) {
            Some(index) if !down(true) => inputs.push(Input::JoystickUp(self.held.swap_remove(index))),
            None if down(false) => {
                self.held.push(button.clone());
                inputs.push(Input::JoystickDown(button));
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use sdl2::joystick::HatState;

    use super::*;

    fn heard(events: impl IntoIterator<Item = Event>) -> Vec<String> {
        let (mut joysticks, mut inputs) = (Joysticks::default(), Vec::new());
        events.into_iter().for_each(|event| joysticks.translate(&event, &mut inputs));
        let word = |input: &Input| match input {
            Input::JoystickDown(button) => format!("+{} {}", button.device, button.name),
            Input::JoystickUp(button) => format!("-{} {}", button.device, button.name),
            other => panic!("{other:?}"),
        };
        inputs.iter().map(word).collect()
    }

    #[test]
    fn a_noisy_axis_is_one_press() {
        let values = [5_000, -21_000, -19_000, i16::MIN, -15_000, 0];
        let events = values.map(|value| Event::JoyAxisMotion { timestamp: 0, which: 9, axis_idx: 1, value });
        assert_eq!(heard(events), ["+0 axis-1-minus", "-0 axis-1-minus"]);
    }

    #[test]
    fn a_hat_is_four_buttons() {
        let states = [HatState::Up, HatState::LeftUp, HatState::Left];
        let events = states.map(|state| Event::JoyHatMotion { timestamp: 0, which: 9, hat_idx: 0, state });
        assert_eq!(heard(events), ["+0 hat-0-up", "+0 hat-0-left", "-0 hat-0-up"]);
    }

    #[test]
    fn unplugging_releases_buttons_and_frees_the_number() {
        let press = |which| Event::JoyButtonDown { timestamp: 0, which, button_idx: 3 };
        let events = [press(4), press(5), Event::JoyDeviceRemoved { timestamp: 0, which: 4 }, press(6)];
        assert_eq!(heard(events), ["+0 button-3", "+1 button-3", "-0 button-3", "+0 button-3"]);
    }
}
