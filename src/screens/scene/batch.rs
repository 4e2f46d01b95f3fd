//! Clipping polygons, and sorting them into as few draw calls as their overlaps allow.

use super::extent::{Cells, Extent};
use crate::theme::{Color, PageId, Point, Rect};

/// In pixels. Anything smaller is not drawn.
const LEAST_AREA: f32 = 0.01;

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
    shapes: Vec<Extent>,
    /// Those that any of its shapes touches.
    cells: Cells,
}

impl Batch {
    fn clear(&mut self) {
        self.vertices.clear();
        self.triangles.clear();
        self.shapes.clear();
        self.cells = 0;
    }

    fn overlaps(&self, extent: Extent, cells: Cells) -> bool {
        // The latest shapes are the likeliest, and eight can be tried in one step.
        let any = |shapes: &[Extent]| shapes.iter().fold(false, |any, shape| any | shape.overlaps(extent));
        self.cells & cells != 0 && self.shapes.rchunks(8).any(any)
    }
}

#[derive(Default)]
pub(super) struct Mesh {
    /// Those after `used` are kept for their memory.
    batches: Vec<Batch>,
    used: usize,
    /// The shape in hand.
    shape: Batch,
    extent: Extent,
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

    /// A convex polygon of four corners, as nearly all are. Few of them need cutting.
    #[inline(always)]
    pub fn quad(&mut self, corners: [Vertex; 4], clip: Rect) {
        let (a, b, c, d) = (corners[0].at, corners[1].at, corners[2].at, corners[3].at);
        let extent = Extent::of([a, b, c, d]);
        if !Extent::from(clip).encloses(extent) {
            if Extent::from(clip).overlaps(extent) {
                self.polygon(&corners, clip);
            }
            return;
        }
        let area = ((c.0 - a.0) * (d.1 - b.1) - (d.0 - b.0) * (c.1 - a.1)).abs() / 2.0;
        if area > LEAST_AREA && corners.iter().any(|vertex| vertex.color.a != 0) {
            let first = self.shape.vertices.len() as u32;
            self.shape.triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
            self.shape.vertices.extend(corners);
            (self.extent, self.area) = (self.extent.union(extent), self.area + area);
        }
    }

    pub fn polygon(&mut self, vertices: &[Vertex], clip: Rect) {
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
        if area > LEAST_AREA {
            let first = self.shape.vertices.len() as u32;
            self.shape.triangles.extend((1..rest.len() as u32).map(|n| [first, first + n, first + n + 1]));
            self.shape.vertices.extend(&self.polygon);
            self.extent = self.extent.union(Extent::of(self.polygon.iter().map(|vertex| vertex.at)));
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
    fn batch_for(&mut self, page: Option<PageId>, blend: Blend, extent: Extent, cells: Cells) -> usize {
        let under = self.batches().iter().rposition(|batch| batch.overlaps(extent, cells));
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
            let low = &self.batches[from];
            let near = self.batches[from + 1..index].iter().filter(|batch| batch.cells & low.cells != 0);
            near.flat_map(|batch| &batch.shapes).any(|over| low.overlaps(*over, over.cells()))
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
        let extent = std::mem::take(&mut self.extent);
        let cells = extent.cells();
        let index = self.batch_for(page, blend, extent, cells);
        let batch = &mut self.batches[index];
        let first = batch.vertices.len() as u32;
        (batch.page, batch.blend) = (page, blend);
        batch.triangles.extend(self.shape.triangles.drain(..).map(|triangle| triangle.map(|n| first + n)));
        batch.vertices.append(&mut self.shape.vertices);
        batch.shapes.push(extent);
        batch.cells |= cells;
        Some(extent.into())
    }
}
