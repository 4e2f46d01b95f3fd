//! Buttons.

use reelhouse_hal::panel::Button;

use super::{Icon, Scene, icon};
use crate::machine::Control;
use crate::screens::Action;
use crate::screens::scene::{Color, Rect, Sprite, Text};

#[derive(Clone, Copy)]
pub enum Face<'a> {
    /// Lettered in capitals.
    Caption(&'a str),
    /// A character to type, in its own case.
    Letter(&'a str),
    Icon(Icon),
    /// An icon, and a caption to its right.
    Both(Icon, &'a str),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Plain,
    Lit,
    /// The cursor is on it.
    Focused,
    /// It takes no touch.
    Off,
}

impl Look {
    pub fn focused_if(focused: bool) -> Self {
        if focused { Self::Focused } else { Self::Plain }
    }

    pub fn off_unless(usable: bool) -> Self {
        if usable { Self::Plain } else { Self::Off }
    }
}

/// What touching the likeness of a cabinet button does.
pub fn press(button: Button) -> Action {
    Action::Control(Control::Button(button))
}

pub fn button(scene: &mut Scene, place: Rect, face: Face, look: Look, action: Action) {
    let caption = scene.theme().colors.button;
    let (sprite, tint, ink) = match look {
        Look::Plain => (Sprite::Button, Color::WHITE, caption),
        Look::Lit | Look::Focused => (Sprite::ButtonLit, Color::WHITE, Color::WHITE),
        Look::Off => (Sprite::Button, Color::hex(0x707070), caption.alpha(0.35)),
    };
    scene.sprite(sprite, place).corners((place.h * 0.31).min(32.0)).tint(tint);
    if look == Look::Focused {
        focus_ring(scene, place);
    }
    let size = match face {
        _ if place.h >= 80.0 => 30.0,
        Face::Caption(text) if text.contains('\n') => 20.0,
        _ => 24.0,
    };
    let lettered = |style: Text, width: f32| {
        let style = style.color(ink).fit(width);
        if look == Look::Off { style } else { style.outlined() }
    };
    match face {
        Face::Caption(text) => {
            _ = scene.text(text, place.center(), lettered(Text::label(size), place.w - 36.0))
        }
        Face::Letter(text) => {
            _ = scene.text(
                text,
                place.center(),
                lettered(Text::body(if place.h < 70.0 { 34.0 } else { 48.0 }), place.w - 36.0),
            )
        }
        Face::Icon(shape) => icon(scene, shape, place.center(), place.h.min(place.w).min(104.0) * 0.42, ink),
        Face::Both(shape, text) => {
            let (x, y) = place.center();
            let words = scene.text(text, (x + 22.0, y), lettered(Text::label(size), place.w - 96.0));
            icon(scene, shape, (words.x - 28.0, y), size + 2.0, ink);
        }
    }
    if look != Look::Off {
        scene.target(place, action);
    }
}

/// Marks the cursor by shape as well as by light.
pub fn focus_ring(scene: &mut Scene, place: Rect) {
    scene.sprite(Sprite::CellFrame, place.inset(-8.0)).corners(32.0).hollow();
}
