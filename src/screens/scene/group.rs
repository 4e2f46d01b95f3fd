//! Fading, moving and clipping several things as one.

use resvg::tiny_skia::Transform;

use super::extent::Extent;
use super::{Point, Rect, SCREEN, Vertex};

/// Movements apply in the order that they are written.
#[derive(Clone, Copy, Debug)]
pub struct Group {
    transform: Transform,
    pub(super) opacity: f32,
    pub(super) clip: Option<Rect>,
}

impl Default for Group {
    fn default() -> Self {
        Self::new()
    }
}

impl Group {
    pub fn new() -> Self {
        Self { transform: Transform::identity(), opacity: 1.0, clip: None }
    }

    /// From 0 to 1. Each thing fades by itself, so those that overlap show through each other.
    pub fn opacity(self, opacity: f32) -> Self {
        Self { opacity: self.opacity * opacity.clamp(0.0, 1.0), ..self }
    }

    pub fn shift(self, dx: f32, dy: f32) -> Self {
        Self { transform: self.transform.post_translate(dx, dy), ..self }
    }

    /// Text is rasterised for its own size, so let a zoom come to rest at 1.
    pub fn zoom(self, about: Point, factor: f32) -> Self {
        self.stretch(about, factor, factor)
    }

    pub fn stretch(self, (x, y): Point, across: f32, down: f32) -> Self {
        let scale = Transform::from_row(across, 0.0, 0.0, down, x - x * across, y - y * down);
        Self { transform: self.transform.post_concat(scale), ..self }
    }

    pub fn rotate(self, (x, y): Point, degrees: f32) -> Self {
        if degrees == 0.0 {
            self
        } else {
            Self { transform: self.transform.post_rotate_at(degrees, x, y), ..self }
        }
    }

    /// Nothing shows outside this place. It stays put while this group moves its contents.
    pub fn clip(self, place: Rect) -> Self {
        Self { clip: Some(self.clip.map_or(place, |clip| clip.intersection(place))), ..self }
    }

    pub(super) fn inside(self, outer: &Self) -> Self {
        Self {
            transform: self.transform.post_concat(outer.transform),
            opacity: self.opacity * outer.opacity,
            clip: self.clip.map(|clip| outer.on_screen(clip)).or(outer.clip),
        }
    }

    pub(super) fn map(&self, (x, y): Point) -> Point {
        let Transform { sx, kx, ky, sy, tx, ty } = self.transform;
        (sx * x + kx * y + tx, ky * x + sy * y + ty)
    }

    pub(super) fn apply(&self, vertex: Vertex) -> Vertex {
        Vertex { at: self.map(vertex.at), color: vertex.color.alpha(self.opacity), ..vertex }
    }

    pub(super) fn bounds(&self, place: Rect) -> Rect {
        Extent::of(place.corners().map(|corner| self.map(corner))).into()
    }

    pub(super) fn on_screen(&self, place: Rect) -> Rect {
        self.bounds(place).intersection(self.clip.unwrap_or(SCREEN))
    }

    /// The larger of the factors by which lengths grow.
    pub(super) fn scale(&self) -> f32 {
        let Transform { sx, kx, ky, sy, .. } = self.transform;
        (sx * sx + ky * ky).max(kx * kx + sy * sy).sqrt()
    }
}
