//! Everybody and everything that stands on the floor, drawn from the back to the front.

use std::f32::consts::TAU;

use super::figure::{Arm, Figure, HEIGHT, Pose};
use super::{open, tag, talk};
use crate::hall::view::{on_screen, scale};
use crate::hall::{Act, FLOOR, Facing, Hall, Passer, Prop, SIDE, Visitor};
use crate::ledger::Mode;
use crate::machine::{Place, State};
use crate::screens::base::STAGE;
use crate::screens::scene::{Color, Group, Picture, Point, Rect, Scene};
use crate::screens::tween::{looped, ramp, swell, wave};
use crate::screens::{Action, View};

const PLAYER_BUILD: f32 = 14.4;
/// Nothing else in the hall is this colour.
const PLAYER_MARK: Color = Color::hex(0x48f0ff);
const MOONLIGHT: Color = Color::hex(0xd0d2f4);
/// The rows over which the hall's light gives way to the street's.
const DOORWAY: (f32, f32) = (26.0, 30.0);
const PASSER_COLUMNS_A_SECOND: f32 = 1.7;
const TAXI_EVERY: f32 = 48.0;
/// How far a sitter sinks back into the seat, in columns or rows.
const INTO_SEAT: (f32, f32) = (0.8, 0.35);

enum Thing {
    Prop(&'static Prop, Picture),
    Person(Figure, Pose),
}

fn person(sheet: Picture, build: f32, pose: Pose, at: Point) -> (Point, Thing) {
    let light = Color::WHITE.mix(MOONLIGHT, ramp(at.1, DOORWAY.0, DOORWAY.1));
    (at, Thing::Person(Figure { sheet, build, light }, pose))
}

fn position(hall: &Hall, visitor: &Visitor) -> Point {
    let ((column, row), (across, down)) =
        (visitor.walker.position(hall.later()), visitor.walker.facing.step());
    let seated = simple_easing::sine_in_out(visitor.seated(hall.later()));
    (column - INTO_SEAT.0 * seated * f32::from(across), row - INTO_SEAT.1 * seated * f32::from(down))
}

/// The place that a standing person takes on the screen.
fn outline(at: Point) -> Rect {
    let ((x, y), scale) = (on_screen(at), scale(at.1));
    Rect::new(x - 36.0 * scale, y - HEIGHT * scale, 72.0 * scale, HEIGHT * scale)
}

/// They lie under the cabinets' targets, so that nobody who wanders by can take a touch from a game.
pub fn targets(scene: &mut Scene<Action>, hall: &Hall) {
    let mut inside: Vec<_> = hall.visitors.iter().filter(|it| FLOOR.indoors(it.walker.cell)).collect();
    inside.sort_by_key(|visitor| visitor.walker.cell.1);
    for visitor in inside {
        scene.target(outline(position(hall, visitor)), open(Place::Visitor(visitor.identity)));
    }
}

pub fn draw(scene: &mut Scene<Action>, view: View, hall: &Hall, light: Color) {
    let (art, time, later) = (view.theme.hall(), looped(hall.time()), hall.later());
    let props = FLOOR.props.iter().zip(&art.props).map(|(prop, &art)| (prop.at, Thing::Prop(prop, art)));
    let staff = FLOOR.staff.iter().zip(&art.staff);
    let staff = staff.map(|(staff, &sheet)| person(sheet, staff.build, at_work(staff.act, time), staff.at));
    let passers = FLOOR.passers.iter().zip(&art.passers).filter_map(|(it, &sheet)| passing(it, sheet, hall));
    let visitors = hall.visitors.iter().map(|visitor| {
        let (sheet, build) = (art.visitors[visitor.identity], FLOOR.visitors[visitor.identity].build);
        person(sheet, build, visiting(visitor, time, later), position(hall, visitor))
    });
    let feet = hall.player.position(later);
    let pose = Pose { paces: hall.player.paces(later) * 0.8, ..Pose::standing(hall.player.facing, time) };
    let player = person(art.player, PLAYER_BUILD, pose, feet);
    let mut things: Vec<_> = props.chain(staff).chain(passers).chain(visitors).chain([player]).collect();
    things.retain(|(at, _)| view.machine.talk().is_none() || !talk::COVERED.encloses(outline(*at)));
    things.sort_by(|(a, _), (b, _)| a.1.total_cmp(&b.1));

    scene.push(Group::new().clip(STAGE));
    scene.sprite_at(art.ring, on_screen(feet)).scale(0.9 * scale(feet.1)).tint(PLAYER_MARK);
    if let Some(goal) = hall.goal() {
        scene
            .sprite_at(art.ring, on_screen(goal.middle()))
            .scale(0.45 + 0.15 * wave(time, 0.6))
            .tint(PLAYER_MARK);
    }
    for (at, thing) in things {
        let (x, y) = on_screen(at);
        match thing {
            Thing::Prop(prop, picture) => {
                let (w, h) = prop.size;
                let place = Rect::new((x - w / 2.0).round(), (y + prop.foot - h).round(), w, h);
                scene.sprite(picture, place).tint(light).stretch(if prop.flip { -1.0 } else { 1.0 }, 1.0);
            }
            Thing::Person(figure, pose) => {
                scene.sprite_at(art.shadow, (x, y)).scale(scale(at.1));
                let light = if light == Color::WHITE { figure.light } else { light };
                Figure { light, ..figure }.draw(scene, &pose, (x, y), scale(at.1));
            }
        }
    }
    let taxi = (time + TAXI_EVERY - 9.0) % TAXI_EVERY * 420.0 - 320.0;
    scene.sprite_at(art.taxi, (taxi, 880.0 + wave(time, 0.3))).scale(1.15).tint(light);
    scene.pop();
}

fn passing(passer: &Passer, sheet: Picture, hall: &Hall) -> Option<(Point, Thing)> {
    let seconds = hall.time().as_secs_f64() + f64::from(passer.every - passer.after);
    let seconds = (seconds % f64::from(passer.every)) as f32;
    let (paces, width) = (seconds * PASSER_COLUMNS_A_SECOND, f32::from(SIDE));
    let column = if passer.facing == Facing::Left { width - paces } else { paces };
    let pose = Pose { paces, ..Pose::standing(passer.facing, seconds) };
    (paces < width).then(|| person(sheet, passer.build, pose, (column, passer.row)))
}

fn visiting(visitor: &Visitor, time: f32, later: f32) -> Pose {
    let (walker, seconds) = (&visitor.walker, time + 1.7 * visitor.identity as f32);
    let stayed = visitor.stayed().map_or(0.0, |ms| (ms as f32 + later) / 1000.0);
    let flutter = 14.0 * wave(seconds, 0.6);
    let arms: [Arm; 2] = match (walker.facing, visitor.identity % 2) {
        (Facing::Left | Facing::Right, _) => [(8.0, 40.0), (24.0, 100.0 + flutter)],
        (_, 0) => [(38.0, -48.0), (30.0, 140.0 + flutter)],
        (_, _) => [(24.0, 115.0 + flutter), (38.0, -48.0)],
    };
    // Over before the shortest stay ends.
    let gesture = (arms, (2.5 * swell(stayed, 1.0, 2.8)).min(1.0));
    let seated = simple_easing::sine_in_out(visitor.seated(later));
    Pose { paces: walker.paces(later), seated, gesture, ..Pose::standing(walker.facing, seconds) }
}

fn at_work(act: Act, time: f32) -> Pose {
    let sway = |period: f32, by: f32| by * (TAU * time / period).sin();
    let (facing, arms) = match act {
        Act::Piano => (Facing::Right, [(32.0, 88.0 + sway(0.5, 7.0)), (26.0, 84.0 + sway(0.375, 8.0))]),
        Act::Song => (Facing::Down, [(42.0 + sway(4.0, 20.0), 95.0 + sway(4.0, 45.0)), (32.0, 150.0)]),
        Act::Crystal => (Facing::Down, [(38.0, -75.0 + sway(3.0, 18.0)), (38.0, -75.0 - sway(3.0, 18.0))]),
        Act::Cocktail => (Facing::Down, [(20.0 + sway(1.2, 9.0), -30.0 + sway(1.2, 25.0)), (34.0, -50.0)]),
    };
    let seated = if act == Act::Piano { 1.0 } else { 0.0 };
    Pose { seated, gesture: (arms, 1.0), ..Pose::standing(facing, time * 2.0) }
}

/// Over heads: the player's pointer, the prompt to talk, and a star for a reward that waits.
pub fn markers(scene: &mut Scene<Action>, view: View, hall: &Hall, lit: Place) {
    let (machine, art) = (view.machine, view.theme.hall());
    if machine.state() == State::Attract {
        return;
    }
    let bob = 6.0 * wave(view.clock(), 1.2);
    let (x, hat) = outline(hall.player.position(hall.later())).at(0.5, 0.0);
    scene.sprite_at(art.pointer, (x, hat - 24.0 - bob)).scale(0.75).tint(PLAYER_MARK);
    for visitor in &hall.visitors {
        let (identity, (x, y)) = (visitor.identity, outline(position(hall, visitor)).at(0.5, 0.0));
        let (y, name) = (y + 18.0 * visitor.seated(0.0) - 36.0, &FLOOR.visitors[identity].name);
        if hall.neighbour() == Some(visitor) {
            let how = if machine.mode() == Mode::Demo { "E" } else { "Touch" };
            let place = tag(scene, &format!("{name} · {how} to talk"), (x, y.min(hat - 36.0)));
            scene.target(place.inset(-8.0), open(Place::Visitor(identity)));
        } else if lit == Place::Visitor(identity) {
            tag(scene, name, (x, y - bob));
        } else if machine.open_contracts().any(|(visitor, it)| visitor == identity && it.claimable()) {
            scene.sprite_at(art.badge, (x, y - 10.0 - 2.0 * bob)).scale(0.9);
        }
    }
}
