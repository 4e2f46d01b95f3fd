//! The shuffle, the deal, and each card's turn.

use std::f32::consts::PI;

use super::{GOLD, ease, mix};
use crate::fortune::{Card, Fortune, SPREAD, Stage};
use crate::screens::effects;
use crate::screens::scene::{Color, Group, Picture, Rect, Sprite, Text};
use crate::screens::tween::{swell, wave};
use crate::screens::widgets::Scene;

/// A card's centre, its height and its angle.
type Lie = [f32; 4];

const IN_HAND: Lie = [960.0, 560.0, 170.0, 0.0];
const HELD_UP: Lie = [330.0, 350.0, 600.0, 0.0];
/// Enough to look like a deck.
const SHOWN_IN_DECK: usize = 14;

fn on_table(place: usize) -> Lie {
    [780.0 + 180.0 * place as f32, 772.0, 232.0, 0.0]
}

/// How far a card has gone out with its half of the deck, in two riffles. The top, at a `depth` of 1,
/// falls back last.
pub fn parted(time: f32, depth: f32) -> f32 {
    let riffle = |from: f32| {
        let falls = from + 0.35 + 0.3 * depth;
        ease(time, from, from + 0.3) - ease(time, falls, falls + 0.25)
    };
    riffle(0.25) + riffle(1.15)
}

/// The flourish that ends the shuffle.
pub fn fanned(time: f32) -> f32 {
    ease(time, 2.05, 2.5) - ease(time, 2.75, 3.15)
}

pub fn draw(scene: &mut Scene, fortune: &Fortune, time: f32) {
    let (stage, elapsed, progress) = (fortune.stage(), fortune.elapsed().as_secs_f32(), fortune.progress());
    match stage {
        Stage::Shuffling => deck(scene, elapsed, ease(elapsed, 0.0, 0.25)),
        Stage::Dealing(_) => deck(scene, 0.0, 1.0),
        Stage::Turning(0) => deck(scene, 0.0, 1.0 - ease(elapsed, 0.0, 0.3)),
        _ => {}
    }
    let mut moving = Vec::new();
    for (place, card) in fortune.cards().into_iter().enumerate() {
        let (home, read) = (on_table(place), place < stage.cards_read());
        let dealt = match stage {
            Stage::Shuffling => 0.0,
            Stage::Dealing(now) => ease(now as f32 + progress - place as f32, 0.1, 0.85),
            _ => 1.0,
        };
        let raised = match stage {
            Stage::Turning(now) if now == place => ease(progress, 0.0, 1.0),
            Stage::Reading(now) if now == place => 1.0,
            _ if fortune.before().0 == Stage::Reading(place) => 1.0 - ease(elapsed, 0.0, 0.5),
            _ => 0.0,
        };
        scene.text(SPREAD[place], (home[0], 906.0), Text::label(20.0).color(GOLD).outlined().alpha(dealt));
        let mut lie = mix(mix(IN_HAND, home, dealt), HELD_UP, raised);
        lie[1] += raised * (8.0 * wave(time, 3.0) - 4.0);
        // The back looks the same either way up, so half a spin can end anywhere.
        lie[3] = if dealt < 1.0 { 180.0 * dealt } else { -10.0 * (PI * raised).sin() };
        let turned = if read { 1.0 } else { raised };
        if raised > 0.0 {
            moving.push((card, lie, turned, raised));
        } else if dealt > 0.0 {
            turning(scene, card, lie, turned);
        }
    }
    for (card, lie, turned, raised) in moving {
        let halo = Rect::centered((lie[0], lie[1]), lie[2] * 1.1, lie[2] * 1.35);
        scene.sprite(Sprite::Glow, halo).tint(GOLD).alpha(0.8 * raised).additive();
        turning(scene, card, lie, turned);
    }
    if let Stage::Reading(_) = stage {
        effects::burst(scene, (HELD_UP[0], HELD_UP[1]), 340.0, elapsed);
    }
}

fn deck(scene: &mut Scene, time: f32, size: f32) {
    let (back, [x, y, height, _]) = (scene.theme().fortune().back, IN_HAND);
    for index in 0..SHOWN_IN_DECK {
        let (depth, side) = (index as f32 / (SHOWN_IN_DECK - 1) as f32, [-1.0, 1.0][index % 2]);
        let (out, fan) = (parted(time, depth), fanned(time));
        let lie = [x + side * 104.0 * out, y + 10.0 * (1.0 - depth) - 44.0 * out, height, side * 20.0 * out];
        let spread = Group::new().rotate((x, y + 150.0), (depth - 0.5) * 110.0 * fan).shift(0.0, -30.0 * fan);
        scene.group(spread.zoom((x, y), size), |scene| lay(scene, back, lie, 1.0, Color::WHITE));
    }
}

/// `turned` runs from 0, face down, to 1.
fn turning(scene: &mut Scene, card: Card, [x, y, height, degrees]: Lie, turned: f32) {
    let art = scene.theme().fortune();
    let (back, face) = (art.back, art.faces[card.number]);
    let (width, light) =
        ((PI * turned).cos().abs(), Color::WHITE.mix(Color::BLACK, 0.5 * swell(turned, 0.0, 1.0)));
    lay(scene, back, [x + 5.0, y + 7.0, height, degrees], width, Color::BLACK.alpha(0.4));
    let (picture, upset) = if turned < 0.5 { (back, false) } else { (face, card.reversed) };
    lay(scene, picture, [x, y, height, degrees + if upset { 180.0 } else { 0.0 }], width, light);
}

fn lay(scene: &mut Scene, picture: Picture, [x, y, height, degrees]: Lie, width: f32, tint: Color) {
    scene.sprite(picture, Rect::centered((x, y), height * 0.6 * width, height)).rotate(degrees).tint(tint);
}
