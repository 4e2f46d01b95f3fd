//! The control deck that every screen stands on, and its meters.

use reelhouse_hal::panel::Button;

use super::{Face, Look, Scene, button, card, notice, press};
use crate::machine::{Machine, Tilt};
use crate::screens::scene::{Rect, Sprite, Text};

pub const DECK: Rect = Rect::new(0.0, 924.0, 1920.0, 156.0);

pub fn deck(scene: &mut Scene) {
    scene.sprite(Sprite::Deck, DECK);
}

/// A place for a button or a meter on the deck.
pub const fn slot(x: f32, width: f32) -> Rect {
    Rect::new(x, 940.0, width, 104.0)
}

/// A figure under its caption.
pub fn reading(scene: &mut Scene, place: Rect, caption: &str, figure: &str, style: Text) {
    scene.text(caption, place.at(0.5, 0.25), Text::label(20.0).fit(place.w - 30.0));
    scene.text(figure, place.at(0.5, 0.635), style.fit(place.w - 30.0));
}

/// A [`reading`] on a meter's glass.
pub fn meter(scene: &mut Scene, place: Rect, caption: &str, figure: &str) {
    scene.sprite(Sprite::Meter, place);
    reading(scene, place, caption, figure, Text::meter(48.0));
}

/// A card on the deck that holds the machine's [`notice`].
pub fn notice_strip(scene: &mut Scene, machine: &Machine, usual: &str, place: Rect) {
    card(scene, place);
    notice(scene, machine, usual, place.inset(14.0));
}

/// The credit meter. Books that cannot be read say nothing of it, and zero would be a false figure.
pub fn credit(scene: &mut Scene, machine: &Machine, place: Rect) {
    let unread = [Tilt::BooksDamaged, Tilt::NoBooks].into_iter().any(|tilt| machine.tilts().stands(tilt));
    let credit = machine.shown_credit();
    let figure = if unread && credit.is_zero() { "unknown".into() } else { machine.currency().show(credit) };
    meter(scene, place, "Credit", &figure);
}

/// The deck of a locked machine. A long press on its attendant button opens the PIN pad.
pub fn locked_deck(scene: &mut Scene, machine: &Machine, usual: &str) {
    deck(scene);
    credit(scene, machine, slot(24.0, 400.0));
    notice_strip(scene, machine, usual, slot(448.0, 1024.0));
    let (caption, look) = if machine.attendant_called() {
        ("Attendant called", Look::Lit)
    } else {
        ("Call attendant", Look::Plain)
    };
    button(scene, slot(1496.0, 400.0), Face::Caption(caption), look, press(Button::Attendant));
}
