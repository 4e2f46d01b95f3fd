//! Keeping the pages that scenes use in textures, within the memory budget.

use rustc_hash::FxHashMap;

use crate::screens::scene::Batch;
use crate::theme::{self, Cache, PageId, Pixels, Theme};

/// Past this, the textures longest unused are dropped. They come back from the cache on disk.
pub const MAX_TEXTURE_BYTES: usize = 128 << 20;

pub(super) struct Frame<'a> {
    pub batches: &'a [Batch],
    pub theme: &'a Theme,
    pub cache: &'a Cache,
    pub halves_art: bool,
}

pub(super) struct Load {
    pub uploads: usize,
    pub bytes: usize,
}

pub(super) trait Texture {
    fn write(&mut self, at: (u32, u32), pixels: &Pixels) -> Result<(), String>;
}

pub(super) struct Held<T> {
    pub texture: T,
    /// Its page's size, in which vertices are given.
    pub size: (u32, u32),
    /// How many of the page's pixels there are to one of the texture's, each way: 1 or 2.
    pub step: u32,
    growing: bool,
    /// How many of its page's jobs it has.
    done: usize,
    last_frame: u64,
    transient: bool,
}

pub(super) struct Textures<T> {
    pub held: FxHashMap<PageId, Held<T>>,
    frame: u64,
    halves_art: bool,
}

impl<T> Default for Textures<T> {
    fn default() -> Self {
        Self { held: FxHashMap::default(), frame: 0, halves_art: false }
    }
}

fn bytes((w, h): (u32, u32), step: u32) -> usize {
    (w / step) as usize * (h / step) as usize * 4
}

impl<T: Texture> Textures<T> {
    /// Gives every page that the frame uses a texture with all its pictures.
    pub fn load(
        &mut self,
        frame: &Frame,
        create: impl Fn((u32, u32)) -> Result<T, String>,
    ) -> Result<Load, String> {
        self.frame += 1;
        if std::mem::replace(&mut self.halves_art, frame.halves_art) != frame.halves_art {
            self.held.clear();
        }
        let used = || frame.batches.iter().filter_map(|batch| batch.page);
        for id in used() {
            self.held.entry(id).and_modify(|held| held.last_frame = self.frame);
        }
        self.held.retain(|_, held| !held.transient || held.last_frame == self.frame);
        let (mut jobs, mut owners) = (Vec::new(), Vec::new());
        // A page of art never gains a picture, so once it is held there is nothing to look up.
        let wanting: Vec<_> = used().filter(|id| self.held.get(id).is_none_or(|held| held.growing)).collect();
        for page in wanting.into_iter().filter_map(|id| frame.theme.page(id)) {
            if !self.held.contains_key(&page.id) {
                let (size, transient) = (page.size(), page.transient.get());
                // Lettering is rasterised for the display already.
                let step = if frame.halves_art && !page.growing { 2 } else { 1 };
                self.make_room(bytes(size, step));
                let texture = create((size.0 / step, size.1 / step))?;
                self.held.insert(
                    page.id,
                    Held {
                        texture,
                        size,
                        step,
                        growing: page.growing,
                        done: 0,
                        last_frame: self.frame,
                        transient,
                    },
                );
            }
            if let Some(held) = self.held.get_mut(&page.id) {
                let fresh = page.jobs(held.done);
                held.done += fresh.len();
                jobs.extend(fresh);
                owners.resize(jobs.len(), page.id);
            }
        }
        if !jobs.is_empty() {
            theme::paint(&jobs, frame.cache, |job, pixels| match self.held.get_mut(&owners[job]) {
                Some(held) if held.step == 1 => held.texture.write(jobs[job].at, &pixels),
                Some(held) => held.texture.write((jobs[job].at.0 / 2, jobs[job].at.1 / 2), &pixels.halved()),
                None => Ok(()),
            })?;
        }
        Ok(Load { uploads: jobs.len(), bytes: self.bytes() })
    }

    fn bytes(&self) -> usize {
        self.held.values().map(|held| bytes(held.size, held.step)).sum()
    }

    fn make_room(&mut self, wanted: usize) {
        while self.bytes() + wanted > MAX_TEXTURE_BYTES {
            let idle = self.held.iter().filter(|(_, held)| held.last_frame < self.frame);
            let Some((&oldest, _)) = idle.min_by_key(|(_, held)| held.last_frame) else { return };
            self.held.remove(&oldest);
        }
    }
}
