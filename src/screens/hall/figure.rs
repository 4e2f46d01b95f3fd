//! A jointed figure, put together from the parts on a person's sheet.
//!
//! Lengths are the sheet's units, from the ground between the feet. Angles are degrees clockwise.

use std::f32::consts::PI;

use crate::hall::Facing;
use crate::screens::scene::{Color, Group, Picture, Point, Rect, Scene};
use crate::theme::SHEET;

/// From the ground to the top of a bare head.
pub const HEIGHT: f32 = 150.0;
const HIP: f32 = 56.0;
const THIGH: f32 = 25.0;
const UPPER_ARM: f32 = 19.0;
/// Above the hip.
const SHOULDER: f32 = 36.0;
const NECK: f32 = 44.0;

/// A place on the sheet, and the joint within it. A part's front, side and back lie in a row.
#[derive(Clone, Copy)]
struct Part(Rect, Point);

const HEAD: Part = Part(Rect::new(0.0, 0.0, 72.0, 88.0), (36.0, 71.0));
const SKIRT: Part = Part(Rect::new(216.0, 0.0, 60.0, 60.0), (30.0, 12.0));
/// The skirt over the knees, from the side.
const LAP: Part = Part(Rect::new(336.0, 0.0, 60.0, 60.0), (20.0, 12.0));
const TORSO: Part = Part(Rect::new(0.0, 88.0, 56.0, 64.0), (28.0, 53.0));
const ARM: Part = Part(Rect::new(168.0, 88.0, 20.0, 40.0), (10.0, 8.0));
const FOREARM: Part = Part(Rect::new(188.0, 88.0, 20.0, 40.0), (10.0, 8.0));
const LEG: Part = Part(Rect::new(208.0, 88.0, 24.0, 44.0), (12.0, 9.0));
const SHIN: Part = Part(Rect::new(232.0, 88.0, 32.0, 44.0), (16.0, 9.0));

impl Part {
    fn side(self) -> Self {
        Self(self.0.shifted(self.0.w, 0.0), self.1)
    }

    fn back(self) -> Self {
        self.side().side()
    }
}

/// How far the upper arm and the forearm are raised from hanging: outwards when seen from the front
/// or the back, and forwards when seen from the side.
pub type Arm = (f32, f32);

#[derive(Clone, Copy)]
pub struct Pose {
    pub facing: Facing,
    /// Paces since setting off. Zero is standing.
    pub paces: f32,
    /// From 0 to 1.
    pub seated: f32,
    /// The far arm and the near one, or those on the screen's left and right, and how fully they
    /// take over from the arms' own swing.
    pub gesture: ([Arm; 2], f32),
    /// Drives breathing and the tilt of the head.
    pub seconds: f32,
}

impl Pose {
    pub fn standing(facing: Facing, seconds: f32) -> Self {
        Self { facing, paces: 0.0, seated: 0.0, gesture: (Default::default(), 0.0), seconds }
    }

    /// How far forward one leg is, from -1 to 1, and how fast it is coming forward.
    fn swing(&self) -> (f32, f32) {
        let (swing, speed) = (self.paces * PI).sin_cos();
        (swing, speed * (self.paces * 4.0).min(1.0))
    }

    fn arm(&self, index: usize, (upper, fore): Arm) -> Arm {
        let (arms, share) = self.gesture;
        (upper + (arms[index].0 - upper) * share, fore + (arms[index].1 - fore) * share)
    }

    fn breath(&self) -> f32 {
        0.5 * (self.seconds * 1.9).sin()
    }

    fn tilt(&self) -> f32 {
        2.5 * (self.seconds * 0.8).sin()
    }
}

#[derive(Clone, Copy)]
pub struct Figure {
    pub sheet: Picture,
    /// Half the width of the shoulders.
    pub build: f32,
    pub light: Color,
}

/// The far end of a limb that hangs from a joint.
fn end((x, y): Point, degrees: f32, length: f32) -> Point {
    let (sin, cos) = degrees.to_radians().sin_cos();
    (x - length * sin, y + length * cos)
}

impl Figure {
    pub fn draw<A>(&self, scene: &mut Scene<A>, pose: &Pose, feet: Point, scale: f32) {
        let across = if pose.facing == Facing::Left { -scale } else { scale };
        scene.group(
            Group::new().stretch((0.0, 0.0), across, scale).shift(feet.0, feet.1),
            |scene| match pose.facing {
                Facing::Left | Facing::Right => self.profile(scene, pose),
                Facing::Down | Facing::Up => self.full_face(scene, pose),
            },
        );
    }

    fn part<A>(
        &self,
        scene: &mut Scene<A>,
        Part(cell, joint): Part,
        at: Point,
        degrees: f32,
        stretch: Point,
    ) {
        let motion = Group::new().stretch(at, stretch.0, stretch.1).rotate(at, degrees);
        let place = Rect::new(at.0 - joint.0, at.1 - joint.1, cell.w, cell.h);
        let share = Rect::new(cell.x / SHEET.0, cell.y / SHEET.1, cell.w / SHEET.0, cell.h / SHEET.1);
        scene.group(motion, |scene| _ = scene.sprite(self.sheet, place).part(share).tint(self.light));
    }

    /// `side` is 1 for an arm that is raised to the right, and -1 to the left.
    fn arm<A>(&self, scene: &mut Scene<A>, shoulder: Point, (upper, fore): Arm, side: f32, length: f32) {
        self.part(scene, ARM, shoulder, -side * upper, (-side, 1.0));
        self.part(scene, FOREARM, end(shoulder, -side * upper, UPPER_ARM), -side * fore, (-side, length));
    }

    fn profile<A>(&self, scene: &mut Scene<A>, pose: &Pose) {
        const WHOLE: Point = (1.0, 1.0);
        let ((swing, speed), seated) = (pose.swing(), pose.seated);
        let (stride, bend) = (swing * 26.0, seated * 82.0);
        // The hip sinks as the legs part or bend, so that the feet stay on the ground.
        let sunk = HIP * 0.7 * (1.0 - stride.to_radians().cos()) + THIGH * (1.0 - bend.to_radians().cos());
        let hip = (0.0, sunk - HIP);
        let lean = 20.0 * (seated * PI).sin() + 2.0 * swing.abs();
        let up = |length: f32| end(hip, lean, pose.breath() - length);
        let arm = |scene: &mut Scene<A>, index, side: f32| {
            let upper = seated * 12.0 - side * swing * 24.0;
            self.arm(scene, up(SHOULDER), pose.arm(index, (upper, upper + 14.0 + seated * 45.0)), 1.0, 1.0);
        };
        arm(scene, 0, -1.0);
        for side in [-1.0, 1.0] {
            let thigh = -side * stride - bend;
            let shin = -side * stride + (side * speed).max(0.0) * 42.0;
            self.part(scene, LEG, hip, thigh, WHOLE);
            self.part(scene, SHIN.side(), end(hip, thigh, THIGH), shin, WHOLE);
        }
        if seated > 0.6 {
            self.part(scene, LAP, hip, 82.0 - bend, WHOLE);
        } else {
            self.part(scene, SKIRT.side(), hip, -bend * 0.6, (1.0 + 0.25 * swing.abs(), 1.0));
        }
        self.part(scene, TORSO.side(), hip, lean, WHOLE);
        self.part(scene, HEAD.side(), up(NECK), pose.tilt() + lean * 0.4, WHOLE);
        arm(scene, 1, 1.0);
    }

    fn full_face<A>(&self, scene: &mut Scene<A>, pose: &Pose) {
        let view = |part: Part| if pose.facing == Facing::Up { part.back() } else { part };
        let ((swing, _), seated) = (pose.swing(), pose.seated);
        // Legs that point at the viewer only look shorter.
        let thigh = 1.0 - 0.68 * seated;
        let hip = (swing * 0.8, THIGH * (1.0 - thigh) + 2.0 * swing.abs() - HIP);
        for side in [-1.0, 1.0] {
            let (joint, length) = ((side * 6.4, hip.1), thigh - 0.26 * (side * swing).max(0.0));
            self.part(scene, LEG, joint, 0.0, (side, length));
            self.part(scene, view(SHIN), end(joint, 0.0, THIGH * length), 0.0, (side, 1.0));
        }
        self.part(scene, SKIRT, hip, swing * 4.0, (1.0 + 0.1 * seated, 1.0 - 0.42 * seated));
        let bow = 1.0 - 0.12 * (seated * PI).sin();
        let up = |length: f32| hip.1 + pose.breath() - length * bow;
        self.part(scene, view(TORSO), hip, 0.0, (1.0, bow));
        self.part(scene, view(HEAD), (hip.0, up(NECK)), pose.tilt() - swing * 1.5, (1.0, 1.0));
        for (index, side) in [(0, -1.0), (1, 1.0)] {
            let forward = (side * swing).max(0.0);
            let arm = pose.arm(index, (12.0 - 3.0 * side * swing, -2.0 - 42.0 * seated - 18.0 * forward));
            self.arm(scene, (hip.0 + side * self.build, up(SHOULDER)), arm, side, 1.0 - 0.25 * forward);
        }
    }
}
