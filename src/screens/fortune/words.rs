//! The speech bubble, the question, and the record of the cards that have been read.

use super::{GOLD, PALE, ease};
use crate::fortune::{Fortune, LONGEST_QUESTION, SPREAD, Stage};
use crate::screens::scene::{Color, Group, Point, Rect, Text};
use crate::screens::tween::wave;
use crate::screens::widgets::{Scene, keypad};

/// The bubble's top left, beside the teller's face.
const BUBBLE: Point = (1150.0, 176.0);
const FIELD: Rect = Rect::new(40.0, 250.0, 600.0, 330.0);
const KEYBOARD: Rect = Rect::new(190.0, 590.0, 1540.0, 332.0);
const ASKED: Rect = Rect::new(64.0, 676.0, 620.0, 238.0);
const RECORD: Rect = Rect::new(1236.0, 676.0, 620.0, 238.0);

pub fn bubble(scene: &mut Scene, fortune: &Fortune) {
    const MARGIN: Point = (38.0, 28.0);
    let (bubble, tail) = (scene.theme().fortune().bubble, scene.theme().fortune().tail);
    let style = Text::body(34.0).color(Color::hex(0x2c1248)).leading(1.3).wrap(640.0).left().top();
    let style = style.typed(fortune.spoken());
    let heading = Text::meter(38.0).color(Color::hex(0x9c1038)).leading(1.4).fit(660.0).left().top();
    let title = match fortune.stage() {
        Stage::Reading(place) => Some(fortune.cards()[place].title()),
        _ => None,
    };
    let above = title.as_ref().map_or((0.0, 0.0), |title| scene.measure(title, heading));
    let (w, h) = scene.measure_typed(fortune.speech(), style);
    let (x, y) = BUBBLE;
    let place = Rect::new(x, y, w.max(above.0) + 2.0 * MARGIN.0, (above.1 + h + 2.0 * MARGIN.1).max(104.0));
    scene.sprite(bubble, place);
    scene.sprite(tail, Rect::new(x - 64.0, y + 26.0, 80.0, 64.0));
    if let Some(title) = title {
        scene.text(&title, (x + MARGIN.0, y + MARGIN.1), heading);
    }
    scene.text(fortune.speech(), (x + MARGIN.0, y + MARGIN.1 + above.1), style);
}

pub fn asking(scene: &mut Scene, fortune: &Fortune, time: f32) {
    let (plaque, asked) = (scene.theme().fortune().plaque, fortune.question());
    question(scene, FIELD, asked.text());
    if asked.text().is_empty() {
        let prompt = Text::body(30.0).color(PALE).alpha(0.45 + 0.35 * wave(time, 2.0));
        scene.text("Type your question", FIELD.center(), prompt);
    }
    let count = format!("{} / {LONGEST_QUESTION}", asked.text().chars().count());
    scene.text(&count, (FIELD.right() - 40.0, FIELD.y + 36.0), Text::label(20.0).color(PALE).right());
    scene.group(Group::new().opacity(ease(fortune.elapsed().as_secs_f32(), -0.05, 0.25)), |scene| {
        scene.sprite(plaque, KEYBOARD);
        keypad(scene, &asked.keys(), asked.cursor(), KEYBOARD.inset(24.0));
    });
}

pub fn reading(scene: &mut Scene, fortune: &Fortune) {
    question(scene, ASKED, fortune.question().text());
    // A card is written down once the teller has finished with it.
    let (stage, arrival) = (fortune.stage(), ease(fortune.elapsed().as_secs_f32(), 0.0, 0.4));
    let told = stage.cards_read() - usize::from(matches!(stage, Stage::Reading(_)));
    if told == 0 {
        return;
    }
    let plaque = scene.theme().fortune().plaque;
    scene.sprite(plaque, RECORD).alpha(if stage == Stage::Turning(1) { arrival } else { 1.0 });
    for (place, card) in fortune.cards().into_iter().enumerate().take(told) {
        let fresh = fortune.before().0 == Stage::Reading(place);
        let (x, y) = (RECORD.x + 42.0, RECORD.y + 38.0 + 66.0 * place as f32);
        scene.group(Group::new().opacity(if fresh { arrival } else { 1.0 }), |scene| {
            let title = format!("{} · {}", SPREAD[place], card.title());
            scene.text(&title, (x, y), Text::label(20.0).color(GOLD).left().fit(RECORD.w - 84.0));
            scene.text(
                card.meaning(),
                (x, y + 27.0),
                Text::body(22.0).color(PALE).left().fit(RECORD.w - 84.0),
            );
        });
    }
}

/// It is shrunk as far as it must be, and never cut short.
fn question(scene: &mut Scene, place: Rect, text: &str) {
    let plaque = scene.theme().fortune().plaque;
    scene.sprite(plaque, place);
    scene.text("Your question", (place.x + 40.0, place.y + 36.0), Text::label(20.0).color(GOLD).left());
    let room = Rect::new(place.x + 40.0, place.y + 56.0, place.w - 80.0, place.h - 78.0);
    let style = |size| Text::body(size).color(PALE).leading(1.22).wrap(room.w).left().top();
    let fits = |size: &f32| scene.measure(text, style(*size)).1 <= room.h;
    let size = [34.0, 30.0, 26.0, 22.0, 18.0, 15.0].into_iter().find(fits).unwrap_or(11.0);
    scene.text(text, room.at(0.0, 0.0), style(size));
}
