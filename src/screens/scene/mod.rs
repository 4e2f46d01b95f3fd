//! What one frame shows: sprites, fills, text and touch targets, in the order that they are added.
//!
//! ```
//! use reelhouse::screens::scene::{Color, Group, Rect, SCREEN, Scene, Sprite, Text};
//! use reelhouse::theme::{Needs, Theme};
//!
//! let theme = Theme::load(&Needs::default());
//! let mut scene = Scene::new(&theme);
//! scene.sprite(Sprite::Backdrop, SCREEN);
//! scene.sprite_at(Sprite::Rays, (960.0, 400.0)).rotate(15.0).tint(theme.colors.accent).additive();
//! scene.group(Group::new().opacity(0.5).zoom((960.0, 400.0), 0.8), |scene| {
//!     scene.text("BIG WIN", (960.0, 400.0), Text::banner(160.0).fit(900.0));
//! });
//! let button = Rect::new(20.0, 944.0, 170.0, 104.0);
//! scene.sprite(Sprite::Button, button);
//! scene.text("Help", button.center(), Text::label(24.0).color(Color::WHITE));
//! scene.target(button, "help");
//!
//! assert_eq!(scene.target_at((100.0, 1000.0)), Some(&"help"));
//! assert_eq!(scene.strings().collect::<Vec<_>>(), ["BIG WIN", "Help"]);
//! ```
//!
//! Lengths are pixels of the 1920x1080 screen, and angles are degrees clockwise. Things that do not
//! overlap are regrouped by texture, so a screen may draw in whatever order reads best.

mod batch;
mod extent;
mod fills;
mod group;
mod sprites;
mod text;

use std::ops::Range;
use std::rc::Rc;

pub use batch::{Batch, Blend, Vertex};
pub use group::Group;
pub use sprites::{Drawable, Drawing};
pub use text::Text;

pub use crate::theme::{Color, Picture, Point, Rect, SCREEN, Sprite};
use crate::theme::{Spot, Theme};

/// One thing that was drawn, for tests to look at.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// On the screen, after groups and clipping.
    pub bounds: Rect,
    picture: Option<Spot>,
}

impl Shape {
    pub fn shows(&self, picture: Picture) -> bool {
        self.picture == Some(picture.spot)
    }
}

/// `A` is what touching a target does.
pub struct Scene<A> {
    theme: Rc<Theme>,
    density: f32,
    mesh: batch::Mesh,
    view: Group,
    outer_views: Vec<Group>,
    shapes: Vec<Shape>,
    letters: String,
    strings: Vec<(Range<usize>, Rect)>,
    targets: Vec<(Rect, A)>,
}

impl<A> Scene<A> {
    pub fn new(theme: &Rc<Theme>) -> Self {
        Self {
            theme: theme.clone(),
            density: 1.0,
            mesh: batch::Mesh::default(),
            view: Group::new().clip(SCREEN),
            outer_views: Vec::new(),
            shapes: Vec::new(),
            letters: String::new(),
            strings: Vec::new(),
            targets: Vec::new(),
        }
    }

    /// Empties the scene for the next frame, keeping its memory.
    pub fn begin(&mut self, theme: &Rc<Theme>) {
        self.theme = theme.clone();
        self.mesh.clear();
        self.view = Group::new().clip(SCREEN);
        self.outer_views.clear();
        self.shapes.clear();
        self.letters.clear();
        self.strings.clear();
        self.targets.clear();
    }

    pub fn theme(&self) -> &Rc<Theme> {
        &self.theme
    }

    /// Says how many pixels the display has to each of the screen's, so that a small one gets art and
    /// lettering of its own size. It is taken in twelfths, or each step of a resize would letter afresh.
    pub fn set_density(&mut self, density: f32) {
        self.density = (density * 12.0 - 0.01).ceil().clamp(3.0, 12.0) / 12.0;
    }

    /// Whether art is to be held at half size. Filtering alone shrinks cleanly only by half.
    pub fn halves_art(&self) -> bool {
        self.density < 0.5
    }

    /// Applies the group to all that is drawn until the matching [`pop`](Self::pop). Groups nest.
    pub fn push(&mut self, group: Group) {
        self.outer_views.push(self.view);
        self.view = group.inside(&self.view);
    }

    pub fn pop(&mut self) {
        self.view = self.outer_views.pop().unwrap_or(self.view);
    }

    /// [`push`](Self::push), draw, [`pop`](Self::pop).
    pub fn group<R>(&mut self, group: Group, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.push(group);
        let result = draw(self);
        self.pop();
        result
    }

    /// Makes a place touchable. It moves with its group, and lies over earlier targets.
    pub fn target(&mut self, place: Rect, action: A) {
        self.targets.push((self.view.on_screen(place), action));
    }

    /// Drops the targets so far, as a dialog does to what lies under it.
    pub fn clear_targets(&mut self) {
        self.targets.clear();
    }

    pub fn target_at(&self, point: Point) -> Option<&A> {
        self.targets.iter().rev().find(|(place, _)| place.contains(point)).map(|(_, action)| action)
    }

    pub fn targets(&self) -> &[(Rect, A)] {
        &self.targets
    }

    /// Each visible string, as it was given.
    pub fn strings(&self) -> impl Iterator<Item = &str> {
        self.placed_strings().map(|(text, _)| text)
    }

    /// Each visible string with its box on the screen, before clipping.
    pub fn placed_strings(&self) -> impl Iterator<Item = (&str, Rect)> {
        self.strings.iter().map(|(range, place)| (&self.letters[range.clone()], *place))
    }

    /// Everything visible, bottom first.
    pub fn shapes(&self) -> &[Shape] {
        &self.shapes
    }

    /// Where a picture is visible, after groups and clipping.
    pub fn places(&self, picture: impl Drawable) -> impl Iterator<Item = Rect> {
        let picture = picture.picture(&self.theme);
        self.shapes.iter().filter(move |shape| shape.shows(picture)).map(|shape| shape.bounds)
    }

    /// The pixels painted, in whole screens. Clear parts of a sprite count too.
    pub fn screens_painted(&self) -> f32 {
        self.mesh.area / (SCREEN.w * SCREEN.h)
    }

    /// How often a texture is bound. Going to plain fills counts as one.
    pub fn texture_switches(&self) -> usize {
        self.batches().chunk_by(|a, b| a.page == b.page).count()
    }

    /// The triangles, in the order that a renderer draws them.
    pub fn batches(&self) -> &[Batch] {
        self.mesh.batches()
    }

    /// Adds a convex polygon of four corners to the shape in hand.
    fn quad_in_view(&mut self, corners: [Vertex; 4]) {
        self.mesh.quad(corners.map(|vertex| self.view.apply(vertex)), self.view.clip.unwrap_or(SCREEN));
    }

    /// Ends the shape in hand, and returns whether any of it shows.
    fn finish(&mut self, texture: Option<Spot>, blend: Blend, picture: Option<Spot>) -> bool {
        let bounds = self.mesh.finish(texture.map(|spot| spot.page), blend);
        self.shapes.extend(bounds.map(|bounds| Shape { bounds, picture }));
        bounds.is_some()
    }
}
