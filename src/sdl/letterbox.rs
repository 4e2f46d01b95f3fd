//! Fitting the 1920x1080 screen in a window of any shape.

use crate::theme::{Point, Rect, SCREEN};

#[derive(Clone, Copy)]
pub(super) struct Letterbox {
    pub window: Point,
    /// The part of the window that shows the screen, in whole pixels.
    pub picture: Rect,
}

impl Letterbox {
    pub fn new((w, h): (u32, u32)) -> Self {
        let window = (w.max(1) as f32, h.max(1) as f32);
        let fit = Rect::new(0.0, 0.0, window.0, window.1).fit((SCREEN.w, SCREEN.h));
        let whole = |length: f32| length.round().max(1.0);
        Self {
            window,
            picture: Rect::new(fit.x.max(0.0).floor(), fit.y.max(0.0).floor(), whole(fit.w), whole(fit.h)),
        }
    }

    pub fn to_window(self, (x, y): Point) -> Point {
        self.picture.at(x / SCREEN.w, y / SCREEN.h)
    }

    /// A point in the bars lies off the screen.
    pub fn to_screen(self, (x, y): Point) -> Point {
        SCREEN.at((x - self.picture.x) / self.picture.w, (y - self.picture.y) / self.picture.h)
    }
}
