//! Where each picture lies on the pages that become textures.
//!
//! Places follow from sizes alone, so a scene can be built, and tested, before anything is rasterised.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Rect;
use super::art::{Art, Cut};
use super::glyph::Stencil;

pub const PAGE_SIDE: u32 = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PageId(u64);

/// Some pixels of a page. A copy of their edge surrounds them, so that filtering reads no neighbour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub page: PageId,
    pub texels: Rect,
}

/// Something that a scene can draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Picture {
    /// The size that it was drawn for.
    pub size: (f32, f32),
    pub(crate) spot: Spot,
    /// At half the size, since filtering alone shrinks a picture cleanly only that far.
    pub(crate) half: Option<Spot>,
    pub(crate) corner: f32,
    /// How far it reaches above and below its place, as a share of the height.
    pub(crate) overhang: f32,
    /// A part that is never drawn, in shares of the width and height.
    pub(crate) hole: Option<Rect>,
    pub(crate) opaque: bool,
}

#[derive(Clone)]
pub(super) enum Recipe {
    Art(Arc<Art>, Cut),
    Glyph(Arc<Stencil>),
}

/// One picture that a page is to be given.
#[derive(Clone)]
pub struct Job {
    /// The corner of its border.
    pub at: (u32, u32),
    /// Without the border.
    pub(super) size: (u32, u32),
    pub(super) recipe: Recipe,
}

/// How far down a page is filled, as steps of `(x, y)` from the left. Shelves would waste a third of
/// a page on pictures as mixed as ours, and each further page costs texture switches.
struct Skyline(Vec<(u32, u32)>);

impl Skyline {
    /// Takes the highest place that has room.
    fn take(&mut self, w: u32, h: u32) -> Option<(u32, u32)> {
        let steps = &self.0;
        let under = |first: usize| steps[first..].iter().take_while(move |step| step.0 < steps[first].0 + w);
        let places = (0..steps.len()).filter(|&first| steps[first].0 + w <= PAGE_SIDE);
        let (y, first) =
            places.filter_map(|first| Some((under(first).map(|step| step.1).max()?, first))).min()?;
        let (x, last) = (steps[first].0, first + under(first).count() - 1);
        if y + h > PAGE_SIDE {
            return None;
        }
        let rest =
            (x + w < steps.get(last + 1).map_or(PAGE_SIDE, |step| step.0)).then_some((x + w, steps[last].1));
        self.0.splice(first..=last, [(x, y + h)].into_iter().chain(rest));
        self.0.dedup_by_key(|step| step.1);
        Some((x, y))
    }
}

/// The room that a side takes with its border. It is even, so that a page can be halved picture by picture.
fn slot(side: u32) -> u32 {
    (side + 2).next_multiple_of(2)
}

pub struct Page {
    pub id: PageId,
    /// A page of lettering gains jobs as new glyphs are met.
    pub growing: bool,
    /// Its texture is freed as soon as a frame does without it.
    pub transient: Cell<bool>,
    space: RefCell<Skyline>,
    jobs: RefCell<Vec<Job>>,
}

impl Page {
    pub(super) fn new(growing: bool) -> Rc<Self> {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let space = Skyline(vec![(0, 0)]);
        let id = PageId(NEXT.fetch_add(1, Ordering::Relaxed));
        Rc::new(Self {
            id,
            growing,
            transient: Cell::new(false),
            space: space.into(),
            jobs: RefCell::default(),
        })
    }

    pub(super) fn place(&self, size: (u32, u32), recipe: &Recipe) -> Option<Spot> {
        let at = self.space.borrow_mut().take(slot(size.0), slot(size.1))?;
        self.jobs.borrow_mut().push(Job { at, size, recipe: recipe.clone() });
        let texels = Rect::new(at.0 as f32 + 1.0, at.1 as f32 + 1.0, size.0 as f32, size.1 as f32);
        Some(Spot { page: self.id, texels })
    }

    /// The size of the texture that holds it.
    pub fn size(&self) -> (u32, u32) {
        if self.growing {
            return (PAGE_SIDE, PAGE_SIDE);
        }
        let reach = |(w, h): (u32, u32), job: &Job| {
            (w.max(job.at.0 + slot(job.size.0)), h.max(job.at.1 + slot(job.size.1)))
        };
        self.jobs.borrow().iter().fold((2, 2), reach)
    }

    /// Its jobs after the first `done`.
    pub fn jobs(&self, done: usize) -> Vec<Job> {
        self.jobs.borrow()[done..].to_vec()
    }
}

/// Pages that are filled together.
#[derive(Default)]
pub(super) struct Atlas {
    pub pages: Vec<Rc<Page>>,
}

impl Atlas {
    /// Finds room for the art, and for a half-size copy if it will be drawn `small`.
    pub fn add(&mut self, art: &Arc<Art>, size: (f32, f32), small: bool) -> Picture {
        let spot = self.place(art, Cut::Whole);
        let half = small.then(|| self.place(art, Cut::Half));
        Picture { size, spot, half, corner: 0.0, overhang: 0.0, hole: None, opaque: false }
    }

    /// How many pages its pictures would fill.
    pub fn taken(&self) -> f32 {
        let texels: u32 =
            self.pages.iter().flat_map(|page| page.jobs(0)).map(|job| job.size.0 * job.size.1).sum();
        texels as f32 / (PAGE_SIDE * PAGE_SIDE) as f32
    }

    pub fn place(&mut self, art: &Arc<Art>, cut: Cut) -> Spot {
        let (size, recipe) = (cut.size(art.canvas.size), Recipe::Art(art.clone(), cut));
        self.pages.iter().find_map(|page| page.place(size, &recipe)).unwrap_or_else(|| {
            let page = Page::new(false);
            self.pages.push(page.clone());
            page.place(size, &recipe).expect("`Art::new` keeps every size within an empty page")
        })
    }
}

#[cfg(test)]
mod tests {
    use rand_chacha::ChaCha20Rng;
    use rand_core::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn places_stay_on_the_page_never_overlap_and_waste_little() {
        let (mut rng, page) = (ChaCha20Rng::seed_from_u64(1), Rect::new(0.0, 0.0, 2048.0, 2048.0));
        let (mut skyline, mut taken) = (Skyline(vec![(0, 0)]), Vec::<Rect>::new());
        for _ in 0..2000 {
            let (w, h) = (3 + rng.next_u32() % 200, 3 + rng.next_u32() % 200);
            let Some((x, y)) = skyline.take(w, h) else { continue };
            let place = Rect::new(x as f32, y as f32, w as f32, h as f32);
            assert!(page.encloses(place) && !taken.iter().any(|other| other.overlaps(place)));
            taken.push(place);
        }
        assert!(taken.iter().map(|place| place.w * place.h).sum::<f32>() > 0.7 * page.w * page.h);
    }
}
