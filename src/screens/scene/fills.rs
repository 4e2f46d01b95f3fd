//! Plain colour: rectangles, gradients and convex polygons.

use std::f32::consts::FRAC_PI_2;

use super::sprites::{direction, mitre};
use super::{Blend, Color, Point, Rect, SCREEN, Scene, Vertex};

fn vertex(at: Point, color: Color) -> Vertex {
    Vertex { at, texel: (0.0, 0.0), color }
}

impl<A> Scene<A> {
    pub fn fill(&mut self, place: Rect, color: Color) {
        self.shaded(place, [color; 4]);
    }

    pub fn gradient(&mut self, place: Rect, top: Color, bottom: Color) {
        self.shaded(place, [top, top, bottom, bottom]);
    }

    pub fn gradient_across(&mut self, place: Rect, left: Color, right: Color) {
        self.shaded(place, [left, right, right, left]);
    }

    fn shaded(&mut self, place: Rect, colors: [Color; 4]) {
        let corners = place.corners();
        self.quad_in_view([0, 1, 2, 3].map(|n| vertex(corners[n], colors[n])));
        self.finish(None, Blend::Over, None);
    }

    /// A rectangle with round corners; a circle, if the radius is half its side.
    pub fn rounded(&mut self, place: Rect, radius: f32, top: Color, bottom: Color) {
        let radius = radius.min(place.w / 2.0).min(place.h / 2.0).max(0.0);
        let steps = radius.sqrt() as usize + 2;
        let arcs = place.inset(radius).corners().into_iter().enumerate().flat_map(|(corner, (x, y))| {
            (0..=steps).map(move |step| {
                let (sin, cos) = ((corner as f32 + step as f32 / steps as f32) * FRAC_PI_2).sin_cos();
                (x - radius * cos, y - radius * sin)
            })
        });
        self.polygon(arcs.map(|at| (at, top.mix(bottom, (at.1 - place.y) / place.h))));
    }

    /// A convex polygon with smooth edges, shaded between the colours of its corners.
    /// For a wedge, give its point first.
    pub fn polygon(&mut self, corners: impl IntoIterator<Item = (Point, Color)>) {
        let mut corners: Vec<(Point, Color)> = corners.into_iter().collect();
        let close = |a: Point, b: Point| (a.0 - b.0).abs() + (a.1 - b.1).abs() < 0.05;
        corners.dedup_by(|a, b| close(a.0, b.0));
        if corners.len() > 1 && close(corners[0].0, corners[corners.len() - 1].0) {
            corners.pop();
        }
        let count = corners.len();
        if count < 3 {
            return;
        }
        let at = |index: usize| corners[if index == count { 0 } else { index }].0;
        let turning: f32 = (0..count).map(|n| at(n).0 * at(n + 1).1 - at(n + 1).0 * at(n).1).sum();
        // A GPU does not smooth edges, so each is given a rim, one pixel wide, that fades out.
        let reach = 0.5 * turning.signum() / (self.view.scale() * self.density);
        let mut heading = direction(at(count - 1), at(0));
        let rim = |n: usize| {
            let ((x, y), color) = corners[n];
            let onward = direction((x, y), at(n + 1));
            let (dx, dy) = mitre(std::mem::replace(&mut heading, onward), onward);
            let edge = |side: f32| vertex((x + dy * reach * side, y - dx * reach * side), color.alpha(-side));
            (self.view.apply(edge(-1.0)), self.view.apply(edge(1.0)))
        };
        let (inner, outer): (Vec<_>, Vec<_>) = (0..count).map(rim).unzip();
        let clip = self.view.clip.unwrap_or(SCREEN);
        self.mesh.polygon(&inner, clip);
        for (from, to) in (0..count).zip((1..count).chain([0])) {
            self.mesh.quad([inner[from], outer[from], outer[to], inner[to]], clip);
        }
        self.finish(None, Blend::Over, None);
    }
}
