//! The pictures of a place that is the same under every theme.

use std::rc::Rc;
use std::sync::Arc;

use super::art::{Art, Choice};
use super::atlas::{Atlas, Page, Picture};
use super::files::{Listing, Origin, Shelf};
use super::fonts::Fonts;
use super::sprite::Fit;

/// A folder of `assets/`.
pub(super) struct Set {
    files: Listing,
    fonts: Arc<Fonts>,
}

impl Set {
    pub fn new(folder: &str) -> Self {
        let files = Listing::new(&Origin::Stock(folder.into()), Shelf::Art);
        Self { files, fonts: Fonts::of(&Origin::default()).0 }
    }

    /// `sharpness` is pixels to a unit of `size`. One that will be drawn `small` gets a half-size copy.
    pub fn add(
        &self,
        atlas: &mut Atlas,
        name: &str,
        size: (f32, f32),
        sharpness: f32,
        small: bool,
    ) -> Picture {
        let choices = self.files.find(name).map(Choice::from).into_iter().collect();
        let pixels = (size.0 * sharpness, size.1 * sharpness);
        atlas.add(&Art::new(choices, pixels, Fit::Stretch, &self.fonts), size, small)
    }
}

/// Gives a picture a page of its own, so that it is loaded only if it is shown.
pub(super) fn alone(pages: &mut Vec<Rc<Page>>, add: impl FnOnce(&mut Atlas) -> Picture) -> Picture {
    let mut atlas = Atlas::default();
    let picture = add(&mut atlas);
    pages.append(&mut atlas.pages);
    picture
}
