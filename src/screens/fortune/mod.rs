//! The fortune table: the room, and the choice between its two scenes.

mod ball;
mod cards;
mod desk;
mod teller;
mod words;

use super::base::STAGE;
use super::scene::{Color, Group, Point, Rect, Sprite, Text};
use super::tween::{ramp, wave};
use super::widgets::Scene;
use super::{View, effects, messages};
use crate::fortune::{Choice, Fortune, Stage};
use crate::theme::Part;

/// Lettering and light at the table keep its own colours under every theme.
const GOLD: Color = Color::hex(0xffdf80);
const PALE: Color = Color::hex(0xf4ecff);
/// As the room has them.
const WICKS: [Point; 4] = [(498.0, 586.0), (560.0, 538.0), (1360.0, 538.0), (1422.0, 586.0)];
const LANTERNS: [Point; 2] = [(530.0, 204.0), (1390.0, 204.0)];
const WINDOW: Rect = Rect::new(680.0, 130.0, 560.0, 330.0);

pub fn draw(scene: &mut Scene, view: View, fortune: &Fortune) {
    let (stage, time) = (fortune.stage(), view.clock());
    room(scene, time, ball::lift(fortune));
    teller::body(scene, fortune, time);
    let at_ball = matches!(stage, Stage::Rising | Stage::Gazing | Stage::NoAnswer);
    if at_ball {
        ball::draw(scene, fortune, time);
    }
    teller::arms(scene, fortune, time);
    match stage {
        Stage::Selection => selection(scene, fortune, time),
        Stage::Asking => words::asking(scene, fortune, time),
        _ if at_ball => {}
        _ => {
            words::reading(scene, fortune);
            cards::draw(scene, fortune, time);
        }
    }
    words::bubble(scene, fortune);
    desk::draw(scene, view, fortune);
    messages::draw(scene, view);
}

/// The lamps sink as the ball rises.
fn room(scene: &mut Scene, time: f32, dusk: f32) {
    let theme = scene.theme().clone();
    scene.sprite(theme.fortune().room, STAGE).tint(Color::WHITE.mix(Color::hex(0x8058b8), dusk));
    let flicker = |at: Point| wave(time + at.0, 0.6) * wave(time + at.0, 2.25);
    for at in WICKS {
        let sway = Group::new().stretch((0.0, 0.0), 0.8, 0.7 + 0.2 * flicker(at));
        let sway = sway.rotate((0.0, 0.0), 10.0 * wave(time + at.0, 1.8) - 5.0);
        scene.group(sway.shift(at.0, at.1), |scene| part(scene, theme.fortune().flame));
    }
    for at in WICKS.map(|(x, y)| (x, y - 16.0)).into_iter().chain(LANTERNS) {
        let light = Rect::centered(at, 150.0, 150.0);
        scene
            .sprite(Sprite::Glow, light)
            .tint(Color::hex(0xffa040))
            .alpha(0.25 + 0.25 * flicker(at))
            .additive();
    }
    effects::twinkle(scene, WINDOW, 4, 40.0, time);
}

fn selection(scene: &mut Scene, fortune: &Fortune, time: f32) {
    let theme = scene.theme().clone();
    let (art, arrival) = (theme.fortune(), ease(fortune.elapsed().as_secs_f32(), 0.0, 0.4));
    for (choice, x, about) in [
        (Choice::Tarot, 110.0, "Ask, and three cards are read"),
        (Choice::CrystalBall, 1350.0, "Watch the mist turn"),
    ] {
        let place = Rect::new(x, 420.0 + 40.0 * (1.0 - arrival), 460.0, 480.0);
        let (x, y) = place.at(0.5, 0.35);
        scene.push(Group::new().opacity(arrival));
        scene.sprite(art.plaque, place);
        scene.target(place, desk::action(choice));
        if choice == Choice::Tarot {
            let spread = 15.0 + 3.0 * wave(time, 4.0);
            for (face, side) in art.samples.into_iter().zip([-1.0, 1.0, 0.0]) {
                scene.sprite_at(face, (x, y - 10.0)).rotate_about((x, y + 330.0), side * spread);
            }
        } else {
            scene.group(Group::new().zoom((0.0, 0.0), 0.78).shift(x, y - 22.0), |scene| {
                ball::on_stand(scene, 0.0, 0.6, time);
            });
        }
        scene.text(about, place.at(0.5, 0.705), Text::body(26.0).color(PALE).fit(400.0));
        desk::button(scene, fortune, choice, Rect::centered(place.at(0.5, 0.85), 370.0, 88.0));
        scene.pop();
    }
}

/// Draws a part with its joint at the origin.
fn part(scene: &mut Scene, Part { picture, corner }: Part) {
    scene.sprite(picture, Rect::new(corner.0, corner.1, picture.size.0, picture.size.1));
}

/// A [`ramp`] that starts and ends gently.
fn ease(time: f32, from: f32, to: f32) -> f32 {
    wave(ramp(time, from, to), 2.0)
}

fn mix<const N: usize>(from: [f32; N], to: [f32; N], share: f32) -> [f32; N] {
    std::array::from_fn(|index| from[index] + (to[index] - from[index]) * share)
}
