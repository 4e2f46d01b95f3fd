//! Rows of keys: a number pad, a keyboard, or just the answers to a question.

use super::{Face, Look, Scene, button};
use crate::keypad::Key;
use crate::machine::Control;
use crate::screens::Action;
use crate::screens::scene::Rect;

const GAP: f32 = 12.0;

/// In widths of a letter's key.
fn width(key: Key, among: usize) -> f32 {
    match key {
        _ if among <= 3 => 1.0,
        Key::Type(' ') => 3.0,
        Key::Type(_) => 1.0,
        _ => 2.0,
    }
}

/// Each row fills the width.
pub fn keypad(scene: &mut Scene, keys: &[Vec<Key>], cursor: usize, place: Rect) {
    let pitch = (place.h + GAP) / keys.len() as f32;
    let mut index = 0;
    for (row, keys) in keys.iter().enumerate() {
        let unit = (place.w + GAP) / keys.iter().map(|&key| width(key, keys.len())).sum::<f32>();
        let mut x = place.x;
        for &key in keys {
            let (label, span) = (key.label(), unit * width(key, keys.len()));
            let face = match key {
                Key::Type(letter) if letter != ' ' => Face::Letter(&label),
                _ => Face::Caption(&label),
            };
            let place = Rect::new(x, place.y + pitch * row as f32, span - GAP, pitch - GAP);
            button(
                scene,
                place,
                face,
                Look::focused_if(index == cursor),
                Action::Control(Control::Key(index)),
            );
            (x, index) = (x + span, index + 1);
        }
    }
}
