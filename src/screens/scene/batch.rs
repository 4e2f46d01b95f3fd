//! Clipping polygons, and sorting them into as few draw calls as their overlaps allow.

use crate::theme::{Color, PageId, Point, Rect};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    pub at: Point,
    /// In pixels of the page.
    pub texel: Point,
    pub color: Color,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blend {
    #[default]
    Over,
    Add,
    /// Hides what is under it, which is cheaper to draw.
    Replace,
}

/// Triangles that share a texture and a blend mode.
#[derive(Debug, Default)]
pub struct Batch {
    /// `None` for plain fills.
    pub page: Option<PageId>,
    pub blend: Blend,
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
    shapes: Vec<Rect>,
}

impl Batch {
    fn clear(&mut self) {
        self.vertices.clear();
        self.triangles.clear();
        self.shapes.clear();
    }
}

#[derive(Default)]
pub(super) struct Mesh {
    /// Those after `used` are kept for their memory.
    batches: Vec<Batch>,
    used: usize,
    /// The shape in hand.
    shape: Batch,
    polygon: Vec<Vertex>,
    spare: Vec<Vertex>,
    pub area: f32,
}

impl Mesh {
    pub fn clear(&mut self) {
        self.batches.iter_mut().for_each(Batch::clear);
        (self.used, self.area) = (0, 0.0);
    }

    pub fn batches(&self) -> &[Batch] {
        &self.batches[..self.used]
    }

    pub fn polygon(&mut self, vertices: impl Iterator<Item = Vertex>, clip: Rect) {
        self.polygon.clear();
        self.polygon.extend(vertices);
        let finite = self.polygon.iter().all(|vertex| (vertex.at.0 + vertex.at.1).is_finite());
        if !finite || self.polygon.iter().all(|vertex| vertex.color.a == 0) {
            return;
        }
        if !self.polygon.iter().all(|vertex| clip.contains(vertex.at)) {
            self.cut(|(x, _)| x - clip.x);
            self.cut(|(x, _)| clip.right() - x);
            self.cut(|(_, y)| y - clip.y);
            self.cut(|(_, y)| clip.bottom() - y);
        }
        let Some(((x, y), rest)) = self.polygon.split_first().map(|(first, rest)| (first.at, rest)) else {
            return;
        };
        let fan = rest.windows(2).map(|pair| (pair[0].at, pair[1].at));
        let area = fan.map(|(a, b)| (a.0 - x) * (b.1 - y) - (b.0 - x) * (a.1 - y)).sum::<f32>().abs() / 2.0;
        if area > 0.01 {
            let first = self.shape.vertices.len() as u32;
            self.shape.triangles.extend((1..rest.len() as u32).map(|n| [first, first + n, first + n + 1]));
            self.shape.vertices.extend(&self.polygon);
            self.area += area;
        }
    }

    /// Keeps the part of the polygon where `depth` is not negative.
    fn cut(&mut self, depth: impl Fn(Point) -> f32) {
        self.spare.clear();
        for (&from, &to) in self.polygon.iter().zip(self.polygon.iter().cycle().skip(1)) {
            let (start, end) = (depth(from.at), depth(to.at));
            if start >= 0.0 {
                self.spare.push(from);
            }
            if start * end < 0.0 {
                let share = start / (start - end);
                let mix = |a: Point, b: Point| (a.0 + (b.0 - a.0) * share, a.1 + (b.1 - a.1) * share);
                let color = from.color.mix(to.color, share);
                self.spare.push(Vertex { at: mix(from.at, to.at), texel: mix(from.texel, to.texel), color });
            }
        }
        std::mem::swap(&mut self.polygon, &mut self.spare);
    }

    /// The earliest batch that a shape can join, or else a new one, just over whatever lies under
    /// the shape. Keeping each shape low lets separate parts of the screen share their batches.
    fn batch_for(&mut self, page: Option<PageId>, blend: Blend, bounds: Rect) -> usize {
        let under = |batch: &Batch| batch.shapes.iter().rev().any(|shape| shape.overlaps(bounds));
        let under = self.batches().iter().rposition(under);
        let later = || self.batches().iter().enumerate().skip(under.unwrap_or(0));
        if let Some((index, _)) = later().find(|(_, batch)| (batch.page, batch.blend) == (page, blend)) {
            return index;
        }
        // A change of blend beside the same texture is no switch, and such a pair is never parted.
        let beside = later().find(|(_, batch)| batch.page == page).map(|(index, _)| index).or(under);
        let run = |from: usize| {
            self.batches()[from..].iter().take_while(|it| it.page == self.batches[from].page).count()
        };
        let index = beside.map_or(0, |from| from + run(from));
        // An earlier batch serves, if nothing has been drawn over it and it can be lifted that far.
        let earlier = self.batches()[..index].iter().rposition(|it| (it.page, it.blend) == (page, blend));
        let covered = |from: usize| {
            let mut over = self.batches[from + 1..index].iter().flat_map(|batch| &batch.shapes);
            over.any(|over| self.batches[from].shapes.iter().any(|shape| shape.overlaps(*over)))
        };
        if let Some(from) = earlier.filter(|&from| !covered(from)) {
            self.batches[from..index].rotate_left(1);
            return index - 1;
        }
        if self.batches.len() == self.used {
            self.batches.push(Batch::default());
        }
        self.batches[index..=self.used].rotate_right(1);
        self.used += 1;
        index
    }

    /// Moves the shape in hand to a batch. Returns its bounds, if any of it shows.
    pub fn finish(&mut self, page: Option<PageId>, blend: Blend) -> Option<Rect> {
        self.shape.triangles.first()?;
        let bounds = Rect::spanning(self.shape.vertices.iter().map(|vertex| vertex.at));
        let index = self.batch_for(page, blend, bounds);
        let batch = &mut self.batches[index];
        let first = batch.vertices.len() as u32;
        (batch.page, batch.blend) = (page, blend);
        batch.triangles.extend(self.shape.triangles.drain(..).map(|triangle| triangle.map(|n| first + n)));
        batch.vertices.append(&mut self.shape.vertices);
        batch.shapes.push(bounds);
        Some(bounds)
    }
}
