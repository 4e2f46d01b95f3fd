//! Places and colours. Lengths are pixels of the 1920x1080 screen, with y downwards.

use serde::Deserialize;

/// `(x, y)`
pub type Point = (f32, f32);

pub const SCREEN: Rect = Rect::new(0.0, 0.0, 1920.0, 1080.0);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub w: f32,
    pub h: f32,
}

impl Rect {
    pub const fn new(x: f32, y: f32, w: f32, h: f32) -> Self {
        Self { x, y, w, h }
    }

    pub const fn centered((x, y): Point, w: f32, h: f32) -> Self {
        Self::new(x - w / 2.0, y - h / 2.0, w, h)
    }

    /// The smallest rectangle that holds the points.
    pub fn spanning(points: impl IntoIterator<Item = Point>) -> Self {
        let mut points = points.into_iter();
        let first = points.next().unwrap_or_default();
        let (min, max) = points.fold((first, first), |(min, max), (x, y)| {
            ((min.0.min(x), min.1.min(y)), (max.0.max(x), max.1.max(y)))
        });
        Self::new(min.0, min.1, max.0 - min.0, max.1 - min.1)
    }

    pub const fn right(self) -> f32 {
        self.x + self.w
    }

    pub const fn bottom(self) -> f32 {
        self.y + self.h
    }

    pub const fn center(self) -> Point {
        self.at(0.5, 0.5)
    }

    /// The point at these fractions of the width and the height.
    pub const fn at(self, across: f32, down: f32) -> Point {
        (self.x + self.w * across, self.y + self.h * down)
    }

    /// Clockwise from the top left.
    pub const fn corners(self) -> [Point; 4] {
        [self.at(0.0, 0.0), self.at(1.0, 0.0), self.at(1.0, 1.0), self.at(0.0, 1.0)]
    }

    /// Smaller by `margin` on every side; larger if it is negative.
    pub const fn inset(self, margin: f32) -> Self {
        Self::centered(self.center(), self.w - 2.0 * margin, self.h - 2.0 * margin)
    }

    pub const fn shifted(self, dx: f32, dy: f32) -> Self {
        Self::new(self.x + dx, self.y + dy, self.w, self.h)
    }

    /// The largest rectangle of this shape that fits, centred.
    pub fn fit(self, (w, h): (f32, f32)) -> Self {
        let scale = (self.w / w).min(self.h / h);
        Self::centered(self.center(), w * scale, h * scale)
    }

    pub fn contains(self, (x, y): Point) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    /// Whether `other` lies wholly inside, rounding apart.
    pub fn encloses(self, other: Self) -> bool {
        let outer = self.inset(-0.01);
        outer.contains(other.at(0.0, 0.0)) && outer.contains(other.at(1.0, 1.0))
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.x < other.right() && other.x < self.right() && self.y < other.bottom() && other.y < self.bottom()
    }

    /// What the two share, which may have no area.
    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        Self::new(x, y, (right - x).max(0.0), (bottom - y).max(0.0))
    }
}

/// sRGB, with straight alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Color {
    pub r: u8,
    pub g: u8,
    pub b: u8,
    pub a: u8,
}

impl Color {
    pub const WHITE: Self = Self::hex(0xffffff);
    pub const BLACK: Self = Self::hex(0);

    /// An opaque colour, from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self { r, g, b, a: 255 }
    }

    /// This colour with its opacity multiplied by 0 to 1.
    pub const fn alpha(self, opacity: f32) -> Self {
        Self { a: (self.a as f32 * opacity.clamp(0.0, 1.0) + 0.5) as u8, ..self }
    }

    /// From this colour at 0 to `other` at 1.
    pub fn mix(self, other: Self, share: f32) -> Self {
        let share = share.clamp(0.0, 1.0);
        let mix =
            |from: u8, to: u8| (f32::from(from) + (f32::from(to) - f32::from(from)) * share + 0.5) as u8;
        Self {
            r: mix(self.r, other.r),
            g: mix(self.g, other.g),
            b: mix(self.b, other.b),
            a: mix(self.a, other.a),
        }
    }
}

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.trim().trim_start_matches('#');
        let nibbles: Option<Vec<u8>> = digits.chars().map(|c| c.to_digit(16).map(|n| n as u8)).collect();
        let [r, g, b, a] = match nibbles.as_deref() {
            Some(&[r, g, b]) => [r * 17, g * 17, b * 17, 255],
            Some(n) if matches!(n.len(), 6 | 8) => {
                [0, 2, 4, 6].map(|at| n.get(at).map_or(255, |high| high * 16 + n[at + 1]))
            }
            _ => return Err(format!("`{}` is not a colour; write one as \"#f6cf62\"", text.escape_debug())),
        };
        Ok(Self { r, g, b, a })
    }
}
