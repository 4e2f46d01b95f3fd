//! Small marks, drawn as polygons so that they need no font and no art.

use super::Scene;
use crate::screens::scene::{Color, Point, Rect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    Left,
    Right,
    Up,
    Down,
    /// Leads on, from a row.
    Chevron,
    Plus,
    Minus,
    Tick,
    Cross,
    Warning,
    Lock,
    Diamond,
}

const CUT_OUT: Color = Color::hex(0x14100c);

/// A straight line with square ends.
pub fn stroke(scene: &mut Scene, from: Point, to: Point, width: f32, color: Color) {
    let scale = width / 2.0 / (to.0 - from.0).hypot(to.1 - from.1).max(0.01);
    let (dx, dy) = ((to.0 - from.0) * scale, (to.1 - from.1) * scale);
    let corner = |(x, y): Point, along: f32, side: f32| {
        ((x + dx * along - dy * side, y + dy * along + dx * side), color)
    };
    scene.polygon([
        corner(from, -1.0, -1.0),
        corner(to, 1.0, -1.0),
        corner(to, 1.0, 1.0),
        corner(from, -1.0, 1.0),
    ]);
}

/// `size` is the side of the square that it fits.
pub fn icon(scene: &mut Scene, icon: Icon, center: Point, size: f32, color: Color) {
    // Shapes are given on a square from -10 to 10.
    let unit = size / 20.0;
    let at = |(x, y): (i8, i8)| (center.0 + f32::from(x) * unit, center.1 + f32::from(y) * unit);
    let solid = |scene: &mut Scene, corners: &[(i8, i8)]| {
        scene.polygon(corners.iter().map(|&corner| (at(corner), color)));
    };
    let path = |scene: &mut Scene, points: &[(i8, i8)], color| {
        points.windows(2).for_each(|leg| stroke(scene, at(leg[0]), at(leg[1]), 3.0 * unit, color));
    };
    let block = |scene: &mut Scene, from, to, color| scene.fill(Rect::spanning([at(from), at(to)]), color);
    match icon {
        Icon::Left => solid(scene, &[(-9, 0), (7, -10), (7, 10)]),
        Icon::Right => solid(scene, &[(9, 0), (-7, 10), (-7, -10)]),
        Icon::Up => solid(scene, &[(0, -9), (10, 7), (-10, 7)]),
        Icon::Down => solid(scene, &[(0, 9), (-10, -7), (10, -7)]),
        Icon::Diamond => solid(scene, &[(0, -10), (10, 0), (0, 10), (-10, 0)]),
        Icon::Chevron => path(scene, &[(-3, -7), (4, 0), (-3, 7)], color),
        Icon::Tick => path(scene, &[(-8, 1), (-3, 6), (8, -5)], color),
        Icon::Minus => block(scene, (-9, -2), (9, 2), color),
        Icon::Plus => {
            block(scene, (-9, -2), (9, 2), color);
            block(scene, (-2, -9), (2, 9), color);
        }
        Icon::Cross => {
            path(scene, &[(-6, -6), (6, 6)], color);
            path(scene, &[(-6, 6), (6, -6)], color);
        }
        Icon::Warning => {
            solid(scene, &[(-1, -10), (1, -10), (11, 8), (10, 9), (-10, 9), (-11, 8)]);
            block(scene, (-1, -4), (1, 3), CUT_OUT);
            block(scene, (-1, 5), (1, 7), CUT_OUT);
        }
        Icon::Lock => {
            let color = Color::BLACK.mix(Color { a: 255, ..color }, f32::from(color.a) / 255.0);
            path(scene, &[(-4, 0), (-4, -6), (-2, -8), (2, -8), (4, -6), (4, 0)], color);
            block(scene, (-8, -2), (8, 10), color);
            block(scene, (-1, 2), (1, 7), CUT_OUT);
        }
    }
}
