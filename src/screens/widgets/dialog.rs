//! A question that takes the whole screen and every touch.

use super::keypad::keypad;
use super::{Align, Scene, card, credit, deck, heading, notice_strip, paragraph, slot, stage};
use crate::machine::Machine;
use crate::machine::menu::Dialog;
use crate::screens::scene::{Rect, Text};

/// The parts of a dialog. The field is empty where nothing is typed.
struct Layout {
    panel: Rect,
    title: Rect,
    text: Rect,
    field: Rect,
    keys: Rect,
}

const QUESTION: Layout = Layout {
    panel: Rect::new(330.0, 210.0, 1260.0, 680.0),
    title: Rect::new(420.0, 280.0, 1080.0, 84.0),
    text: Rect::new(440.0, 384.0, 1040.0, 280.0),
    field: Rect::new(0.0, 0.0, 0.0, 0.0),
    keys: Rect::new(520.0, 690.0, 880.0, 116.0),
};
const NUMBER: Layout = Layout {
    panel: Rect::new(180.0, 30.0, 1560.0, 870.0),
    title: Rect::new(280.0, 92.0, 1360.0, 76.0),
    text: Rect::new(280.0, 370.0, 700.0, 440.0),
    field: Rect::new(270.0, 204.0, 720.0, 132.0),
    keys: Rect::new(1040.0, 204.0, 610.0, 612.0),
};
const WORDS: Layout = Layout {
    panel: Rect::new(100.0, 6.0, 1720.0, 914.0),
    title: Rect::new(200.0, 52.0, 1520.0, 66.0),
    text: Rect::new(200.0, 120.0, 1520.0, 68.0),
    field: Rect::new(190.0, 192.0, 1540.0, 96.0),
    keys: Rect::new(190.0, 302.0, 1540.0, 556.0),
};

pub fn dialog(scene: &mut Scene, machine: &Machine, dialog: &Dialog) {
    let typed = dialog.field();
    let layout = match typed {
        None => QUESTION,
        Some(_) if dialog.keys.iter().all(|row| row.len() <= 5) => NUMBER,
        Some(_) => WORDS,
    };
    scene.clear_targets();
    stage(scene, layout.panel);
    heading(scene, &dialog.title, layout.title);
    let text = if dialog.text.is_empty() { "Type it, then choose OK." } else { &dialog.text };
    paragraph(scene, text, layout.text, Align::Center, 40.0, scene.theme().colors.text);
    if let Some(typed) = typed {
        field(scene, &typed, layout.field, machine.now().as_millis() % 1200 < 700);
    }
    keypad(scene, &dialog.keys, dialog.cursor, layout.keys);
    deck(scene);
    credit(scene, machine, slot(24.0, 400.0));
    let usual = "Touch a key, or move with LEFT and RIGHT and choose with SPIN.";
    notice_strip(scene, machine, usual, slot(448.0, 1448.0));
}

fn field(scene: &mut Scene, typed: &str, place: Rect, caret: bool) {
    card(scene, place);
    let colors = &scene.theme().colors;
    let (style, accent) = (Text::meter(56.0).color(colors.button).fit(place.w - 72.0), colors.accent);
    let words = scene.text(typed, place.center(), style);
    if caret {
        scene.fill(Rect::centered((words.right() + 8.0, place.center().1), 4.0, 52.0), accent);
    }
}
