//! Drawing pictures.

use super::{Blend, Color, Group, Picture, Point, Rect, SCREEN, Scene, Sprite, Vertex};
use crate::theme::Theme;

const WHOLE: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

/// A [`Sprite`], or a [`Picture`] such as a symbol or a poster.
pub trait Drawable {
    fn picture(self, theme: &Theme) -> Picture;
}

impl Drawable for Sprite {
    fn picture(self, theme: &Theme) -> Picture {
        theme.sprite(self)
    }
}

impl Drawable for Picture {
    fn picture(self, _: &Theme) -> Picture {
        self
    }
}

/// A picture being added. Chain what differs; it is drawn at the end of the statement.
pub struct Drawing<'a, A> {
    scene: &'a mut Scene<A>,
    picture: Picture,
    place: Rect,
    part: Rect,
    corner: f32,
    color: Color,
    additive: bool,
    motion: Group,
}

impl<A> Scene<A> {
    /// Stretches a picture over a place. A sprite that has corners (button, meter, panel, cell
    /// frame, reel glow) is nine-sliced, so that they keep their size.
    pub fn sprite(&mut self, picture: impl Drawable, place: Rect) -> Drawing<'_, A> {
        let picture = picture.picture(&self.theme);
        let (corner, color, motion) = (picture.corner, Color::WHITE, Group::new());
        Drawing { scene: self, picture, place, part: WHOLE, corner, color, additive: false, motion }
    }

    /// A picture at its own size.
    pub fn sprite_at(&mut self, picture: impl Drawable, center: Point) -> Drawing<'_, A> {
        let picture = picture.picture(&self.theme);
        self.sprite(picture, Rect::centered(center, picture.size.0, picture.size.1))
    }

    /// A win line of `beam` light through the points, with mitred bends and fading ends.
    /// `width` includes the halo; the sprite's own is 48.
    pub fn beam(&mut self, points: &[Point], width: f32, color: Color) {
        let spot = self.theme.sprite(Sprite::Beam).spot;
        let mut points = points.to_vec();
        points.dedup();
        let Some(last) = points.len().checked_sub(2) else { return };
        let heading = |leg: usize| direction(points[leg], points[leg + 1]);
        let half = width / 2.0;
        let rung = |(x, y): Point, (dx, dy): Point, color| {
            let edge = |side: f32| Vertex {
                at: (x - dy * half * side, y + dx * half * side),
                texel: spot.texels.at(0.5, 0.5 + side / 2.0),
                color,
            };
            [edge(-1.0), edge(1.0)]
        };
        let cap = |(x, y): Point, (dx, dy): Point, reach: f32| {
            rung((x + dx * reach, y + dy * reach), (dx, dy), color.alpha(0.0))
        };
        let mut from = cap(points[0], heading(0), -half / 2.0);
        let bends = (0..points.len())
            .map(|n| rung(points[n], mitre(heading(n.saturating_sub(1)), heading(n.min(last))), color));
        for to in bends.chain([cap(points[last + 1], heading(last), half / 2.0)]) {
            self.quad_in_view([from[0], to[0], to[1], from[1]]);
            from = to;
        }
        self.finish(Some(spot), Blend::Over, Some(spot));
    }

    /// Most of a frame is spent here, and `array::map` would not be inlined.
    pub(super) fn quad(&mut self, place: Rect, texels: Rect, color: Color) {
        let (view, color) = (&self.view, color.alpha(self.view.opacity));
        let (left, top, right, bottom) = (place.x, place.y, place.right(), place.bottom());
        let corner = |at, texel| Vertex { at: view.map(at), texel, color };
        let corners = [
            corner((left, top), (texels.x, texels.y)),
            corner((right, top), (texels.right(), texels.y)),
            corner((right, bottom), (texels.right(), texels.bottom())),
            corner((left, bottom), (texels.x, texels.bottom())),
        ];
        self.mesh.quad(corners, view.clip.unwrap_or(SCREEN));
    }
}

pub(super) fn direction(from: Point, to: Point) -> Point {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let length = (dx * dx + dy * dy).sqrt().max(1e-6);
    (dx / length, dy / length)
}

/// The mean of two headings, lengthened so that a band keeps its width round the bend.
pub(super) fn mitre(a: Point, b: Point) -> Point {
    let spread = (1.0 + a.0 * b.0 + a.1 * b.1).max(0.25);
    ((a.0 + b.0) / spread, (a.1 + b.1) / spread)
}

impl<A> Drawing<'_, A> {
    /// Multiplies the picture's colours, so it can darken but not lighten.
    pub fn tint(&mut self, color: Color) -> &mut Self {
        self.color = color;
        self
    }

    pub fn alpha(&mut self, opacity: f32) -> &mut Self {
        self.motion = self.motion.opacity(opacity);
        self
    }

    /// Adds its light to what is under it.
    pub fn additive(&mut self) -> &mut Self {
        self.additive = true;
        self
    }

    /// About its centre.
    pub fn rotate(&mut self, degrees: f32) -> &mut Self {
        self.rotate_about(self.place.center(), degrees)
    }

    pub fn rotate_about(&mut self, pivot: Point, degrees: f32) -> &mut Self {
        self.motion = self.motion.rotate(pivot, degrees);
        self
    }

    pub fn scale(&mut self, factor: f32) -> &mut Self {
        self.stretch(factor, factor)
    }

    /// About its centre. A negative factor mirrors it.
    pub fn stretch(&mut self, across: f32, down: f32) -> &mut Self {
        self.motion = self.motion.stretch(self.place.center(), across, down);
        self
    }

    pub fn flip_y(&mut self) -> &mut Self {
        self.stretch(1.0, -1.0)
    }

    /// Fills the place with only this part of the picture, given in shares of its width and height.
    pub fn part(&mut self, part: Rect) -> &mut Self {
        (self.part, self.picture.corner) = (part.intersection(WHOLE), 0.0);
        self
    }

    /// Leaves out a place that something opaque will cover, to save painting it twice.
    /// Not for a nine-sliced sprite.
    pub fn around(&mut self, hole: Rect) -> &mut Self {
        let Rect { x, y, w, h } = self.place;
        self.picture.hole = Some(Rect::new((hole.x - x) / w, (hole.y - y) / h, hole.w / w, hole.h / h));
        self
    }

    /// Draws a nine-sliced sprite's corners at this size.
    pub fn corners(&mut self, size: f32) -> &mut Self {
        self.corner = size;
        self
    }

    /// Leaves out the middle of a nine-sliced sprite.
    pub fn hollow(&mut self) -> &mut Self {
        self.picture.hole = Some(WHOLE);
        self
    }

    /// The inner cuts, as shares: of the place, and of the picture.
    fn slices(&self) -> Option<(Rect, Rect)> {
        let (Picture { corner, size, hole, .. }, Rect { w, h, .. }) = (self.picture, self.place);
        let middle = |across: f32, down: f32| Rect::new(across, down, 1.0 - 2.0 * across, 1.0 - 2.0 * down);
        if corner > 0.0 {
            let drawn = self.corner.min(w / 2.0).min(h / 2.0);
            return Some((middle(drawn / w, drawn / h), middle(corner / size.0, corner / size.1)));
        }
        hole.map(|hole| hole.intersection(WHOLE))
            .filter(|hole| hole.w * hole.h > 0.0)
            .map(|hole| (hole, hole))
    }
}

fn share(outer: Rect, part: Rect) -> Rect {
    let (x, y) = outer.at(part.x, part.y);
    Rect::new(x, y, outer.w * part.w, outer.h * part.h)
}

/// The edges of the nine parts into which `middle` cuts the whole: four across, and four down.
fn cuts(outer: Rect, middle: Rect) -> [Point; 4] {
    let inner = [outer.at(middle.x, middle.y), outer.at(middle.right(), middle.bottom())];
    [outer.at(0.0, 0.0), inner[0], inner[1], outer.at(1.0, 1.0)]
}

fn slice(cuts: &[Point; 4], index: usize) -> Rect {
    let (column, row) = (index % 3, index / 3);
    let (x, y) = (cuts[column].0, cuts[row].1);
    Rect::new(x, y, cuts[column + 1].0 - x, cuts[row + 1].1 - y)
}

impl<A> Drop for Drawing<'_, A> {
    fn drop(&mut self) {
        let (picture, slices) = (self.picture, self.slices());
        let place = share(self.place, Rect::new(0.0, -picture.overhang, 1.0, 1.0 + 2.0 * picture.overhang));
        self.scene.push(self.motion);
        let whole = share(picture.spot.texels, self.part);
        let shrink = self.scene.view.scale() * (place.w / whole.w).max(place.h / whole.h);
        let shrink = shrink * self.scene.density * if self.scene.halves_art() { 2.0 } else { 1.0 };
        let spot = picture.half.filter(|_| shrink <= 0.55).unwrap_or(picture.spot);
        let texels = share(spot.texels, self.part);
        match slices {
            None => self.scene.quad(place, texels, self.color),
            Some((to, from)) => {
                let (to, from) = (cuts(place, to), cuts(texels, from));
                for index in (0..9).filter(|&index| index != 4 || picture.hole.is_none()) {
                    self.scene.quad(slice(&to, index), slice(&from, index), self.color);
                }
            }
        }
        let blend = match self.color.alpha(self.scene.view.opacity).a {
            _ if self.additive => Blend::Add,
            255 if picture.opaque => Blend::Replace,
            _ => Blend::Over,
        };
        self.scene.finish(Some(spot), blend, Some(picture.spot));
        self.scene.pop();
    }
}
