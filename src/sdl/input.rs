//! SDL's events, in our own terms.

use sdl2::event::{Event, WindowEvent};
use sdl2::keyboard::Keycode;
use sdl2::mouse::MouseButton;

use super::JoystickButton;
use super::letterbox::Letterbox;
use crate::theme::Point;

/// The mouse that SDL makes up from touches, and the touchscreen that it makes up from the mouse.
pub(super) const TOUCH_AS_MOUSE: u32 = u32::MAX;
const MOUSE_AS_TOUCH: i64 = -1;

/// Points are on the 1920x1080 screen, from a finger or the left mouse button.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// The key's name in kebab case: `a`, `1`, `=`, `space`, `return`, `escape`, `left`, `f1`,
    /// `left-shift`, `keypad-5`, `keypad-enter`. A held key does not repeat.
    KeyDown(String),
    KeyUp(String),
    /// What was typed, in any script.
    Text(String),
    /// Rows to scroll down by.
    Wheel(i8),
    PointerDown(Point),
    PointerUp(Point),
    PointerMove(Point),
    JoystickDown(JoystickButton),
    JoystickUp(JoystickButton),
    FocusLost,
    Quit,
}

fn name(key: Keycode) -> String {
    key.name().to_lowercase().replace(' ', "-")
}

/// The name by which [`Input`] calls a key that is written with spaces or dashes, in any letter case.
pub fn key_named(written: &str) -> Option<String> {
    // The last letter may be a dash that is the key itself, as in `keypad--`.
    let (words, last) = written.split_at(written.floor_char_boundary(written.len().saturating_sub(1)));
    Keycode::from_name(&(words.replace('-', " ") + last)).map(name)
}

pub(super) fn translate(event: &Event, letterbox: Letterbox) -> Option<Input> {
    let mouse = |x: i32, y: i32| letterbox.under_mouse((x as f32, y as f32));
    let finger = |x: f32, y: f32| letterbox.under_finger((x, y));
    Some(match *event {
        Event::MouseButtonDown { which: TOUCH_AS_MOUSE, .. }
        | Event::MouseButtonUp { which: TOUCH_AS_MOUSE, .. }
        | Event::MouseMotion { which: TOUCH_AS_MOUSE, .. }
        | Event::FingerDown { touch_id: MOUSE_AS_TOUCH, .. }
        | Event::FingerUp { touch_id: MOUSE_AS_TOUCH, .. }
        | Event::FingerMotion { touch_id: MOUSE_AS_TOUCH, .. } => return None,
        Event::KeyDown { keycode: Some(key), repeat: false, .. } => Input::KeyDown(name(key)),
        Event::TextInput { ref text, .. } => Input::Text(text.clone()),
        Event::MouseWheel { y, .. } => Input::Wheel(-y.clamp(-9, 9) as i8),
        Event::KeyUp { keycode: Some(key), .. } => Input::KeyUp(name(key)),
        Event::MouseButtonDown { mouse_btn: MouseButton::Left, x, y, .. } => Input::PointerDown(mouse(x, y)),
        Event::MouseButtonUp { mouse_btn: MouseButton::Left, x, y, .. } => Input::PointerUp(mouse(x, y)),
        Event::MouseMotion { x, y, .. } => Input::PointerMove(mouse(x, y)),
        Event::FingerDown { x, y, .. } => Input::PointerDown(finger(x, y)),
        Event::FingerUp { x, y, .. } => Input::PointerUp(finger(x, y)),
        Event::FingerMotion { x, y, .. } => Input::PointerMove(finger(x, y)),
        Event::Window { win_event: WindowEvent::FocusLost, .. } => Input::FocusLost,
        Event::Quit { .. } => Input::Quit,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use sdl2::keyboard::Mod;

    use super::*;

    fn click(which: u32, x: i32, y: i32) -> Event {
        Event::MouseButtonDown {
            timestamp: 0,
            window_id: 1,
            which,
            mouse_btn: MouseButton::Left,
            clicks: 1,
            x,
            y,
        }
    }

    fn touch(touch_id: i64, x: f32, y: f32) -> Event {
        Event::FingerDown { timestamp: 0, touch_id, finger_id: 0, x, y, dx: 0.0, dy: 0.0, pressure: 1.0 }
    }

    #[test]
    fn a_click_and_a_touch_land_on_the_same_point_between_the_bars() {
        for (size, x, y) in [((960, 1080), 240, 405), ((1920, 540), 720, 135), ((3840, 2160), 960, 540)] {
            let letterbox = Letterbox::new(size, Default::default());
            for event in [click(0, x, y), touch(7, x as f32 / size.0 as f32, y as f32 / size.1 as f32)] {
                assert_eq!(
                    translate(&event, letterbox),
                    Some(Input::PointerDown((480.0, 270.0))),
                    "{size:?}"
                );
            }
            assert_eq!(letterbox.mapping()((480.0, 270.0)), (x as f32, y as f32));
        }
    }

    #[test]
    fn the_doubles_that_sdl_makes_up_are_dropped() {
        let letterbox = Letterbox::new((1920, 1080), Default::default());
        assert_eq!(translate(&click(TOUCH_AS_MOUSE, 5, 5), letterbox), None);
        assert_eq!(translate(&touch(MOUSE_AS_TOUCH, 0.5, 0.5), letterbox), None);
    }

    #[test]
    fn keys_are_named_and_do_not_repeat() {
        let key = |repeat| {
            let (keycode, keymod) = (Some(Keycode::KP_ENTER), Mod::NOMOD);
            let event =
                Event::KeyDown { timestamp: 0, window_id: 1, keycode, scancode: None, keymod, repeat };
            translate(&event, Letterbox::new((1, 1), Default::default()))
        };
        assert_eq!(key(false), Some(Input::KeyDown("keypad-enter".into())));
        assert_eq!(key(true), None);
    }
}
