//! The hall: the game chooser, and the attract scene.

mod cabinets;
pub mod contracts;
mod crowd;
mod desk;
mod figure;
mod talk;

use super::base::STAGE;
use super::scene::{Color, Point, Rect, Scene, Sprite, Text};
use super::tween::{looped, scatter, wave};
use super::{Action, View, effects, messages};
use crate::machine::{Control, HallControl, Place};

/// Lettering and light in the hall keep its own colours under every theme.
const GOLD: Color = Color::hex(0xffdf80);
const DIMMED: Color = Color::hex(0x585068);
const CRYSTAL_BALL: Point = (1565.0, 422.0);
const FORTUNE_TENT: Rect = Rect::new(1370.0, 100.0, 380.0, 410.0);
const CHANDELIERS: [Rect; 2] = [Rect::new(20.0, 100.0, 136.0, 110.0), Rect::new(1764.0, 100.0, 136.0, 110.0)];
const SIGN: Rect = Rect::new(780.0, 10.0, 360.0, 70.0);

pub fn draw(scene: &mut Scene<Action>, view: View) {
    let (hall, lit, backdrop) = (view.machine.hall(), view.machine.spotlight(), view.theme.hall().backdrop);
    if let Some(talk) = view.machine.talk() {
        // Dimmed by a tint, and without what the dialog covers: a veil would paint the screen twice.
        scene.sprite(backdrop, STAGE).tint(DIMMED).around(talk::COVERED);
        crowd::draw(scene, view, &hall, DIMMED);
        talk::draw(scene, view, talk);
    } else {
        let time = looped(hall.time());
        scene.sprite(backdrop, STAGE);
        lights(scene, time, lit == Place::FortuneTable);
        scene.target(FORTUNE_TENT, open(Place::FortuneTable));
        crowd::targets(scene, &hall);
        cabinets::draw(scene, view, lit, time);
        crowd::draw(scene, view, &hall, Color::WHITE);
        crowd::markers(scene, view, &hall, lit);
        let (glow, strength) = (Rect::centered(CRYSTAL_BALL, 130.0, 130.0), 0.25 + 0.4 * wave(time, 3.0));
        scene.sprite(Sprite::Glow, glow).tint(Color::hex(0x58b8ff)).alpha(0.7 * strength);
    }
    desk::draw(scene, view, lit);
    messages::draw(scene, view);
}

fn open(place: Place) -> Action {
    Action::Control(Control::Hall(HallControl::Open(place)))
}

fn lights(scene: &mut Scene<Action>, time: f32, tent_lit: bool) {
    // Round the proscenium, as the backdrop has them.
    let sides = (0..10).flat_map(|n| [(184.0, 340.0 - 24.0 * n as f32), (556.0, 340.0 - 24.0 * n as f32)]);
    let top = (0..13).map(|n| (226.0 + 24.0 * n as f32, 71.0));
    for (x, y) in sides.chain(top) {
        let chase = wave(time + (y - (x - 370.0f32).abs()) / 96.0, 1.0).powi(3);
        scene.sprite(Sprite::Glow, Rect::centered((x, y), 44.0, 44.0)).tint(GOLD).alpha(chase).additive();
    }
    for (index, x) in [1470.0, 1650.0].into_iter().enumerate() {
        let flicker = wave(time, 0.7 + 0.4 * scatter(index as u32, 0)) * wave(time, 2.3);
        let lantern = Rect::centered((x, 238.0), 130.0, 130.0);
        scene.sprite(Sprite::Glow, lantern).tint(Color::hex(0xffa040)).alpha(0.2 + 0.3 * flicker).additive();
    }
    if tent_lit {
        let (tent, strength) = (FORTUNE_TENT.inset(-70.0).shifted(0.0, 40.0), 0.45 + 0.25 * wave(time, 1.6));
        scene.sprite(Sprite::Glow, tent).tint(Color::hex(0xd890ff)).alpha(strength).additive();
    }
    for (index, place) in CHANDELIERS.into_iter().chain([SIGN]).enumerate() {
        effects::twinkle(scene, place, 2, 46.0, time + 7.3 * index as f32);
    }
}

/// A few words on a small plate, centred on a point.
fn tag(scene: &mut Scene<Action>, words: &str, at: Point) -> Rect {
    let style = Text::label(20.0).color(GOLD);
    let place = Rect::centered(at, (scene.measure(words, style).0 + 36.0).round(), 40.0);
    scene.sprite(scene.theme().hall().tag, place);
    scene.text(words, place.center(), style);
    place
}
