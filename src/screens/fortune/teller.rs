//! The teller, posed from jointed parts.

use super::{cards, ease, mix, part};
use crate::fortune::{Fortune, Stage};
use crate::screens::scene::{Group, Point, Rect};
use crate::screens::tween::{swell, wave};
use crate::screens::widgets::Scene;

const ORIGIN: Point = (0.0, 0.0);
const COLLAR: Point = (960.0, 384.0);
/// From the collar.
const SHOULDER: Point = (120.0, 58.0);
const ABOVE_THE_TABLE: Rect = Rect::new(0.0, 0.0, 1920.0, 608.0);
const UPPER_ARM: f32 = 170.0;
const FOREARM: f32 = 146.0;
/// How long she takes to leave one stage's pose for the next.
const CHANGE: f32 = 0.45;

/// For the arm on the screen's right: the headings of the upper arm and the forearm, the bend of the
/// wrist, and how much of the forearm's length is seen.
type Arm = [f32; 4];

const RESTING: Arm = [60.0, 166.0, 2.0, 0.8];
const PRESENTING: Arm = [60.0, 290.0, 28.0, 1.0];
const HOLDING: Arm = [52.0, 178.0, 14.0, 0.75];
const PARTING: Arm = [36.0, 222.0, -6.0, 0.8];
const REACHING: Arm = [68.0, 132.0, -10.0, 0.62];
const HOVERING: Arm = [34.0, 204.0, 12.0, 0.72];
const CIRCLING: Arm = [42.0, 186.0, 46.0, 0.55];

/// Her arms on the screen's left and right.
fn pose(stage: Stage, time: f32) -> [Arm; 2] {
    let gesture = |length| mix(RESTING, PRESENTING, ease(time, 0.0, 0.8) - ease(time, length, length + 0.9));
    let reach = || mix(HOLDING, REACHING, swell(time, 0.0, 1.0));
    match stage {
        Stage::Selection | Stage::NoAnswer => [gesture(2.4); 2],
        Stage::Asking => [RESTING; 2],
        Stage::Shuffling => [mix(HOLDING, PARTING, cards::parted(time, 0.0).max(cards::fanned(time))); 2],
        Stage::Dealing(0) => [reach(), HOLDING],
        Stage::Dealing(_) => [HOLDING, reach()],
        Stage::Turning(_) => [gesture(1.0), RESTING],
        Stage::Reading(_) => [mix(PRESENTING, RESTING, ease(time, 1.8, 2.9)), RESTING],
        Stage::Closing => [gesture(2.0); 2],
        Stage::Rising => [mix(RESTING, HOVERING, ease(time, 0.3, 2.2)); 2],
        Stage::Gazing => [0.0, 1.0].map(|lag| mix(HOVERING, CIRCLING, wave(time + lag, 2.0))),
    }
}

fn collar(time: f32) -> Point {
    (COLLAR.0, COLLAR.1 + 4.0 * wave(time, 4.0))
}

pub fn body(scene: &mut Scene, fortune: &Fortune, time: f32) {
    let theme = scene.theme().clone();
    let (art, (x, y)) = (theme.fortune(), collar(time));
    scene.group(Group::new().shift(x, y).clip(ABOVE_THE_TABLE), |scene| part(scene, art.body));
    let [left, right] = arms_now(fortune);
    // She leans her head towards the hand that is higher.
    let tilt = 4.0 * wave(time, 7.2) - 2.0 + (right[1] - left[1]) * 0.03;
    let trance = match fortune.stage() {
        Stage::Gazing => ease(fortune.progress(), 0.0, 0.05) - ease(fortune.progress(), 0.4, 0.45),
        _ => 0.0,
    };
    let shut = (2.0 * swell(time % 4.5, 0.0, 0.24)).max(trance);
    let open = if fortune.speech_finished() { 0.0 } else { 2.0 * wave(fortune.spoken(), 8.0) - 0.4 };
    scene.group(Group::new().rotate((0.0, 70.0), tilt).shift(x, y - 120.0), |scene| {
        part(scene, art.head);
        scene.group(Group::new().opacity(shut), |scene| part(scene, art.lids));
        scene.group(Group::new().opacity(open), |scene| part(scene, art.mouth));
    });
}

fn arms_now(fortune: &Fortune) -> [Arm; 2] {
    let ((last, reached), time) = (fortune.before(), fortune.elapsed().as_secs_f32());
    let (from, to) = (pose(last, reached.as_secs_f32()), pose(fortune.stage(), time));
    [0, 1].map(|side| mix(from[side], to[side], ease(time, 0.0, CHANGE)))
}

pub fn arms(scene: &mut Scene, fortune: &Fortune, time: f32) {
    let theme = scene.theme().clone();
    let (art, (x, y)) = (theme.fortune(), collar(time));
    let along = |(x, y): Point, degrees: f32, length: f32| {
        let (sin, cos) = degrees.to_radians().sin_cos();
        (x + cos * length, y + sin * length)
    };
    for (side, [upper, fore, bend, seen]) in [-1.0, 1.0].into_iter().zip(arms_now(fortune)) {
        let elbow = along(SHOULDER, upper, UPPER_ARM);
        let wrist = along(elbow, fore, FOREARM * seen);
        let hand = fore + bend + 6.0 * wave(time + side, 3.0);
        for (limb, joint, degrees, length) in
            [(art.arm, SHOULDER, upper, 1.0), (art.hand, wrist, hand, 1.0), (art.forearm, elbow, fore, seen)]
        {
            let posed = Group::new().stretch(ORIGIN, length, 1.0).rotate(ORIGIN, degrees);
            let placed = posed.shift(joint.0, joint.1).stretch(ORIGIN, side, 1.0).shift(x, y);
            scene.group(placed, |scene| part(scene, limb));
        }
    }
}
