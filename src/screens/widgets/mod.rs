//! The one set of widgets that every menu is made of.
//!
//! A widget keeps no state. The machine holds the cursor, which keys and cabinet buttons move, and
//! each thing that the cursor can reach is also a touch target.

mod board;
mod button;
mod deck;
mod dialog;
mod icon;
mod keypad;
mod panel;
mod paying;
mod table;
mod ticket;
mod words;

pub use board::{Grid, board};
pub use button::{Face, Look, button, focus_ring, press};
pub use deck::{DECK, credit, deck, locked_deck, meter, notice_strip, reading, slot};
pub use dialog::dialog;
pub use icon::{Icon, icon, stroke};
pub use keypad::keypad;
pub use panel::{card, heading, notice, rule, scenery, stage};
pub use paying::{paying, plaque};
pub use table::table;
pub use ticket::{TICKET_SIZE, ticket};
pub use words::{Align, bullets, line, paragraph};

use super::Action;
use super::scene::Color;
use crate::machine::menu::Tone;

pub type Scene = super::scene::Scene<Action>;

pub const GOOD: Color = Color::hex(0x7fe8a0);
pub const WARNING: Color = Color::hex(0xffc850);
pub const BAD: Color = Color::hex(0xff8a80);

/// A tone's colour, and the mark that says the same without colour.
pub fn toned(scene: &Scene, tone: Tone) -> (Color, Option<Icon>) {
    let text = scene.theme().colors.text;
    match tone {
        Tone::Plain => (text, None),
        Tone::Good => (GOOD, Some(Icon::Tick)),
        Tone::Warning => (WARNING, Some(Icon::Warning)),
        Tone::Bad => (BAD, Some(Icon::Cross)),
        Tone::Barred => (text.alpha(0.55), Some(Icon::Lock)),
    }
}
