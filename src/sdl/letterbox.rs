//! Fitting the 1920x1080 screen in a window of any shape, and any way up.

use crate::theme::{Point, Rect, SCREEN};

/// How the picture sits on the glass. Turns are clockwise, in degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mounting {
    pub rotation: u16,
    /// A touch panel may be glued on another way up than the screen behind it.
    pub touch_rotation: u16,
    /// Moves the whole picture, in its own pixels.
    pub drift: Point,
}

#[derive(Clone, Copy)]
pub(super) struct Letterbox {
    window: Point,
    mounting: Mounting,
    /// The window's size as the player sees it.
    upright: Point,
    /// The part of that which shows the screen, in whole pixels.
    picture: Rect,
}

/// Turns a point with the rectangle of this size that it lies in.
fn turn((x, y): Point, (w, h): Point, degrees: u16) -> Point {
    match degrees % 360 {
        90 => (h - y, x),
        180 => (w - x, h - y),
        270 => (y, w - x),
        _ => (x, y),
    }
}

impl Letterbox {
    pub fn new((w, h): (u32, u32), mounting: Mounting) -> Self {
        let window = (w.max(1) as f32, h.max(1) as f32);
        let upright = if mounting.rotation.is_multiple_of(180) { window } else { (window.1, window.0) };
        let fit = Rect::new(0.0, 0.0, upright.0, upright.1).fit((SCREEN.w, SCREEN.h));
        let start = |edge: f32, drift: f32| edge.max(0.0).floor() + (drift * fit.w / SCREEN.w).round();
        let whole = |length: f32| length.round().max(1.0);
        let (x, y) = (start(fit.x, mounting.drift.0), start(fit.y, mounting.drift.1));
        Self { window, mounting, upright, picture: Rect::new(x, y, whole(fit.w), whole(fit.h)) }
    }

    fn to_window(self, (x, y): Point) -> Point {
        turn(self.picture.at(x / SCREEN.w, y / SCREEN.h), self.upright, self.mounting.rotation)
    }

    /// [`to_window`](Self::to_window), worked out once for many points.
    pub fn mapping(self) -> impl Fn(Point) -> Point {
        let origin = self.to_window((0.0, 0.0));
        let step = |(x, y): Point, length: f32| ((x - origin.0) / length, (y - origin.1) / length);
        let across = step(self.to_window((SCREEN.w, 0.0)), SCREEN.w);
        let down = step(self.to_window((0.0, SCREEN.h)), SCREEN.h);
        move |(x, y)| (origin.0 + across.0 * x + down.0 * y, origin.1 + across.1 * x + down.1 * y)
    }

    /// Pixels to each of the screen's.
    pub fn density(self) -> f32 {
        self.picture.w / SCREEN.w
    }

    /// The part of the window between the bars.
    pub fn shown(self) -> Rect {
        let (a, b) = (self.to_window((0.0, 0.0)), self.to_window((SCREEN.w, SCREEN.h)));
        let (x, y) = (a.0.min(b.0).max(0.0), a.1.min(b.1).max(0.0));
        Rect::new(x, y, a.0.max(b.0).min(self.window.0) - x, a.1.max(b.1).min(self.window.1) - y)
    }

    /// What the pointer is over. A point in the bars lies off the screen.
    pub fn under_mouse(self, pixel: Point) -> Point {
        self.to_screen(turn(pixel, self.window, 360 - self.mounting.rotation))
    }

    /// A touch comes in fractions of the panel.
    pub fn under_finger(self, touch: Point) -> Point {
        let (x, y) = turn(touch, (1.0, 1.0), 360 - self.mounting.touch_rotation);
        self.to_screen((x * self.upright.0, y * self.upright.1))
    }

    fn to_screen(self, (x, y): Point) -> Point {
        SCREEN.at((x - self.picture.x) / self.picture.w, (y - self.picture.y) / self.picture.h)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn turned(size: (u32, u32), rotation: u16, touch_rotation: u16) -> Letterbox {
        Letterbox::new(size, Mounting { rotation, touch_rotation, drift: (0.0, 0.0) })
    }

    #[test]
    fn the_top_left_corner_goes_round_clockwise() {
        let corner = |size, rotation| turned(size, rotation, 0).to_window((0.0, 0.0));
        assert_eq!([corner((1280, 720), 0), corner((1280, 720), 180)], [(0.0, 0.0), (1280.0, 720.0)]);
        assert_eq!([corner((720, 1280), 90), corner((720, 1280), 270)], [(720.0, 0.0), (0.0, 1280.0)]);
        assert_eq!(turned((1920, 1080), 90, 90).shown(), Rect::new(656.0, 0.0, 608.0, 1080.0));
    }

    #[test]
    fn a_tap_on_each_corner_finds_it_at_every_size_and_turn() {
        let near = |a: Point, b: Point| (a.0 - b.0).abs() + (a.1 - b.1).abs() < 0.1;
        for (w, h) in [(800, 480), (720, 1280), (1280, 1024), (3840, 2160)] {
            for rotation in [0, 90, 180, 270] {
                let mounting = Mounting { rotation, touch_rotation: rotation, drift: (7.0, -5.0) };
                let letterbox = Letterbox::new((w, h), mounting);
                for corner in [(0.0, 0.0), (1920.0, 0.0), (0.0, 1080.0), (1920.0, 1080.0)] {
                    let (x, y) = letterbox.mapping()(corner);
                    assert!(near(letterbox.under_mouse((x, y)), corner), "{w}x{h} {rotation}");
                    assert!(near(letterbox.under_finger((x / w as f32, y / h as f32)), corner));
                }
            }
        }
    }

    #[test]
    fn a_landscape_touch_panel_serves_a_portrait_screen() {
        assert_eq!(turned((720, 1280), 90, 0).under_finger((0.25, 0.5)), (480.0, 540.0));
    }
}
