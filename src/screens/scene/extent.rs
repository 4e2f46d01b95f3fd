//! The box round a shape, in the form that is quickest to join and compare.

use crate::theme::{Point, Rect, SCREEN};

/// A bit for each cell of a grid over the screen. Shapes that share no cell cannot overlap.
pub type Cells = u128;
const COLUMNS: u32 = 16;
const ROWS: u32 = 8;

/// Left, top, and then right and bottom negated, so that a union is the least of each.
#[derive(Clone, Copy, Debug)]
pub struct Extent([f32; 4]);

impl Default for Extent {
    fn default() -> Self {
        Self([f32::INFINITY; 4])
    }
}

impl Extent {
    pub fn of(points: impl IntoIterator<Item = Point>) -> Self {
        points.into_iter().map(|(x, y)| Self([x, y, -x, -y])).fold(Self::default(), Self::union)
    }

    pub fn union(self, other: Self) -> Self {
        // `f32::min` would cost more, for its care over NaN.
        Self(std::array::from_fn(
            |side| if other.0[side] < self.0[side] { other.0[side] } else { self.0[side] },
        ))
    }

    pub fn encloses(self, other: Self) -> bool {
        (0..4).fold(true, |all, side| all & (self.0[side] <= other.0[side]))
    }

    pub fn overlaps(self, other: Self) -> bool {
        (0..4).fold(true, |all, side| all & (self.0[side] < -other.0[side ^ 2]))
    }

    pub fn cells(self) -> Cells {
        let [left, top, right, bottom] = self.0;
        let column = |x: f32| ((x * (COLUMNS as f32 / SCREEN.w)) as u32).min(COLUMNS - 1);
        let row = |y: f32| ((y * (ROWS as f32 / SCREEN.h)) as u32).min(ROWS - 1);
        let across = (2u32 << column(-right)) - (1 << column(left));
        (row(top)..=row(-bottom)).fold(0, |cells, row| cells | Cells::from(across) << (row * COLUMNS))
    }
}

impl From<Rect> for Extent {
    fn from(place: Rect) -> Self {
        Self([place.x, place.y, -place.right(), -place.bottom()])
    }
}

impl From<Extent> for Rect {
    fn from(Extent([left, top, right, bottom]): Extent) -> Self {
        Self::new(left, top, -right - left, -bottom - top)
    }
}

#[cfg(test)]
mod tests {
    use rand_chacha::ChaCha20Rng;
    use rand_core::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn extents_overlap_as_their_rectangles_do_and_then_share_a_cell() {
        let mut rng = ChaCha20Rng::seed_from_u64(1);
        // Multiples of 15 often meet at an edge, of each other or of a cell.
        let mut length = |least: u32, most: u32| (least + rng.next_u32() % (most - least)) as f32 * 15.0;
        let places: Vec<Rect> = (0..300)
            .map(|_| Rect::new(length(0, 128), length(0, 72), length(1, 30), length(1, 30)))
            .collect();
        for (&a, &b) in places.iter().flat_map(|a| places.iter().map(move |b| (a, b))) {
            let (first, second) = (Extent::from(a), Extent::of(b.corners()));
            assert_eq!((first.overlaps(second), first.encloses(second)), (a.overlaps(b), a.encloses(b)));
            assert!(!a.overlaps(b) || first.cells() & second.cells() != 0, "{a:?} {b:?}");
            assert_eq!(Rect::from(second), b);
        }
    }
}
