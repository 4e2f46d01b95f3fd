//! Text that keeps inside its box: it wraps, then shrinks, and only then is cut short.

use super::{Icon, Scene, icon};
use crate::screens::scene::{Color, Point, Rect, Text};

/// Sentences use only these sizes, so that few glyphs are rasterised.
const SIZES: [f32; 6] = [40.0, 34.0, 30.0, 26.0, 22.0, 18.0];
/// A line is cut short before it is shrunk by more than this.
const LEAST_SCALE: f32 = 0.8;
const LEADING: f32 = 1.28;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Center,
    Right,
}

impl Align {
    /// The style, and the point of `place` to draw it at.
    pub fn within(self, place: Rect, style: Text) -> (Point, Text) {
        match self {
            Self::Left => (place.at(0.0, 0.5), style.left()),
            Self::Center => (place.center(), style),
            Self::Right => (place.at(1.0, 0.5), style.right()),
        }
    }
}

fn shortened(text: &str, share: f32) -> String {
    let kept: String = text.chars().take((text.chars().count() as f32 * share) as usize).collect();
    format!("{}…", kept.trim_end())
}

/// One line. Not for amounts, which must never be cut short.
pub fn line(scene: &mut Scene, text: &str, place: Rect, align: Align, style: Text) {
    let width = scene.measure(text, style).0;
    let (at, style) = align.within(place, style.fit(place.w));
    if width * LEAST_SCALE <= place.w {
        scene.text(text, at, style);
    } else {
        scene.text(&shortened(text, place.w / width * 0.94), at, style);
    }
}

fn sentences(size: f32, width: f32) -> Text {
    Text::body(size).leading(LEADING).wrap(width)
}

/// The largest size up to `largest` at which `height` is within `room`, or else the smallest.
fn size_for(largest: f32, room: f32, height: impl Fn(f32) -> f32) -> f32 {
    let [.., smallest] = SIZES;
    SIZES.into_iter().find(|&size| size <= largest && height(size) <= room).unwrap_or(smallest)
}

/// Sentences, centred down their box.
pub fn paragraph(scene: &mut Scene, text: &str, place: Rect, align: Align, largest: f32, color: Color) {
    let height = |text: &str, size| scene.measure(text, sentences(size, place.w)).1;
    let size = size_for(largest, place.h, |size| height(text, size));
    let mut shown = std::borrow::Cow::from(text);
    while height(&shown, size) > place.h && shown.chars().count() > 8 {
        shown = shortened(&shown, 0.85).into();
    }
    let (at, style) = align.within(place, sentences(size, place.w).color(color));
    scene.text(&shown, at, style);
}

/// A list of sentences, centred down its box. Rules are never cut short.
pub fn bullets(scene: &mut Scene, items: &[impl AsRef<str>], place: Rect, largest: f32) {
    const INDENT: f32 = 34.0;
    let style = |size| sentences(size, place.w - INDENT).left().top();
    let words = |size| items.iter().map(|item| scene.measure(item.as_ref(), style(size)).1).sum::<f32>();
    let gaps = items.len().saturating_sub(1) as f32;
    let size = size_for(largest, place.h, |size| words(size) + gaps * size * 0.12);
    let spare = place.h - words(size);
    let gap = (spare / (gaps + 1.0)).clamp(0.0, size * 0.7);
    let (mut y, accent) = (place.y + (spare - gap * gaps) / 2.0, scene.theme().colors.accent);
    for item in items {
        icon(scene, Icon::Diamond, (place.x + 8.0, y + size * LEADING / 2.0), 14.0, accent);
        y += scene.text(item.as_ref(), (place.x + INDENT, y), style(size)).h + gap;
    }
}
