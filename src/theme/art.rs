//! Rasterising a PNG or an SVG at the size that it is shown.

use std::fmt::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, ImageHrefResolver, Resolvers, Tree};

use super::atlas::PAGE_SIDE;
use super::files::Asset;
use super::fonts::Fonts;
use super::glyph::skia;
use super::pixels::{resample, smear};
use super::sprite::Fit;
use super::{Color, Rect};
use crate::input_file::FileError;

/// The longest side of a PNG.
const MAX_PNG_SIDE: u32 = 4096;
/// How deep an SVG's elements may nest.
const MAX_SVG_DEPTH: u32 = 128;
/// How far a moving symbol is smeared beyond its top and its bottom, as a share of its height.
pub(super) const SMEAR: f32 = 0.14;

/// One picture, and the ways to make it.
pub(super) struct Art {
    /// The first that works is used.
    pub choices: Vec<Choice>,
    pub size: (u32, u32),
    pub fit: Fit,
    pub fonts: Arc<Fonts>,
}

#[derive(Clone, Default)]
pub(super) struct Choice {
    pub file: Option<Asset>,
    pub tint: Option<Color>,
    pub caption: Option<Caption>,
}

impl From<Asset> for Choice {
    fn from(file: Asset) -> Self {
        Self { file: Some(file), ..Self::default() }
    }
}

/// A name, lettered on a picture.
#[derive(Clone, Debug)]
pub(super) struct Caption {
    pub text: String,
    pub family: String,
    /// Top to bottom.
    pub fill: Vec<Color>,
    pub outline: Color,
    /// In shares of the picture, or of the square in its middle.
    pub area: Rect,
    pub square: bool,
}

/// A version of a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Cut {
    Whole,
    Half,
    /// Taller by [`SMEAR`] at each end, and kept at half height since it has no detail that way.
    Smeared,
}

impl Cut {
    pub fn size(self, (w, h): (u32, u32)) -> (u32, u32) {
        match self {
            Self::Whole => (w, h),
            Self::Half => (w.div_ceil(2), h.div_ceil(2)),
            Self::Smeared => (w, (h as f32 * (0.5 + SMEAR)).ceil() as u32),
        }
    }

    /// `None` for [`Cut::Whole`], which needs no copy.
    pub fn apply(self, whole: &Pixmap) -> Option<Pixmap> {
        let (w, h) = self.size((whole.width(), whole.height()));
        let overhang = match self {
            Self::Whole => return None,
            Self::Half => 0.0,
            Self::Smeared => SMEAR,
        };
        let (mut cut, height) = (Pixmap::new(w, h)?, h as f32 / (1.0 + 2.0 * overhang));
        let scale = Transform::from_scale(w as f32 / whole.width() as f32, height / whole.height() as f32);
        resample(whole, &mut cut, scale.post_translate(0.0, height * overhang));
        if self == Self::Smeared {
            smear(&mut cut, (height * SMEAR * 0.7) as usize);
            smear(&mut cut, (height * SMEAR * 0.3) as usize);
        }
        Some(cut)
    }
}

impl Art {
    pub fn new(choices: Vec<Choice>, (w, h): (f32, f32), fit: Fit, fonts: &Arc<Fonts>) -> Arc<Self> {
        let side = |length: f32| (length.round() as u32).clamp(1, PAGE_SIDE - 8);
        Arc::new(Self { choices, size: (side(w), side(h)), fit, fonts: fonts.clone() })
    }

    /// `bytes` are those of the choice's file.
    pub fn rasterise(&self, choice: &Choice, bytes: &[u8]) -> Result<Pixmap, FileError> {
        let mut pixmap = Pixmap::new(self.size.0, self.size.1).expect("`new` allows no empty size");
        if self.fit == Fit::Cover {
            pixmap.fill(skia(Color::BLACK));
        }
        if let Some(file) = &choice.file {
            // The file is the owner's, and a fault in a decoder must not stop a cabinet.
            let drawn = catch_unwind(AssertUnwindSafe(|| self.draw_file(bytes, &mut pixmap)));
            drawn
                .unwrap_or_else(|_| Err("the picture cannot be drawn".into()))
                .map_err(|cause| file.error(cause))?;
        }
        if let Some(tint) = choice.tint {
            colorize(&mut pixmap, tint);
        }
        if let Some(caption) = &choice.caption {
            self.letter(caption, &mut pixmap);
        }
        Ok(pixmap)
    }

    fn draw_file(&self, bytes: &[u8], pixmap: &mut Pixmap) -> Result<(), String> {
        if let Some(header) = bytes.strip_prefix(b"\x89PNG") {
            let side = |at: usize| {
                header.get(at..).and_then(|rest| rest.first_chunk()).map_or(0, |n| u32::from_be_bytes(*n))
            };
            let (w, h) = (side(12), side(16));
            if w.max(h) > MAX_PNG_SIDE {
                return Err(format!("{w}x{h} pixels; the limit is {MAX_PNG_SIDE} a side"));
            }
            let png = Pixmap::decode_png(bytes).map_err(|error| format!("a damaged PNG: {error}"))?;
            resample(&png, pixmap, self.placing(w as f32, h as f32));
        } else {
            let tree = self.parse(&encoding_rs::UTF_8.decode(bytes).0)?;
            resvg::render(
                &tree,
                self.placing(tree.size().width(), tree.size().height()),
                &mut pixmap.as_mut(),
            );
        }
        Ok(())
    }

    fn parse(&self, svg: &str) -> Result<Tree, String> {
        // An SVG reads no other file, so a theme cannot show what lies outside it.
        let has_image = AtomicBool::new(false);
        let refuse = || {
            has_image.store(true, Ordering::Relaxed);
            None
        };
        let image_href = ImageHrefResolver {
            resolve_data: Box::new(|_, _, _, _| refuse()),
            resolve_string: Box::new(|_, _, _| refuse()),
        };
        let options = usvg::Options { max_depth: MAX_SVG_DEPTH, ..usvg::Options::default() };
        let tree = Tree::from_str(svg, &options, &Resolvers { image_href, font: &*self.fonts });
        match tree {
            Err(error) => Err(format!("neither a PNG nor a readable SVG: {error}")),
            Ok(_) if has_image.into_inner() => {
                Err("an SVG may not hold an <image>; export it as a PNG".into())
            }
            Ok(tree) => Ok(tree),
        }
    }

    fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, self.size.0 as f32, self.size.1 as f32)
    }

    fn placing(&self, w: f32, h: f32) -> Transform {
        let bounds = self.bounds();
        let cover = (bounds.w / w).max(bounds.h / h);
        let place = match self.fit {
            Fit::Stretch => bounds,
            Fit::Contain => bounds.fit((w, h)),
            Fit::Cover => Rect::centered(bounds.center(), w * cover, h * cover),
        };
        Transform::from_scale(place.w / w, place.h / h).post_translate(place.x.round(), place.y.round())
    }

    /// Letters the caption as large as it fits, on one line or two.
    fn letter(&self, caption: &Caption, pixmap: &mut Pixmap) {
        let frame = if caption.square { self.bounds().fit((1.0, 1.0)) } else { self.bounds() };
        let (x, y) = frame.at(caption.area.x, caption.area.y);
        let area = Rect::new(x, y, frame.w * caption.area.w, frame.h * caption.area.h);
        let text = caption.text.trim();
        let middle = text.match_indices(' ').map(|(at, _)| at).min_by_key(|at| at.abs_diff(text.len() / 2));
        let layouts = [Some(vec![text]), middle.map(|at| vec![&text[..at], &text[at + 1..]])];
        let placed = layouts.into_iter().flatten().filter_map(|lines| {
            let tree = self.parse(&caption.svg(&lines)).ok()?;
            let ink = tree.root().abs_stroke_bounding_box()?;
            let place = area.fit((ink.width(), ink.height()));
            let scale = place.w / ink.width();
            let transform = Transform::from_translate(-ink.x(), -ink.y()).post_scale(scale, scale);
            scale.is_finite().then(|| (tree, transform.post_translate(place.x, place.y)))
        });
        if let Some((tree, transform)) = placed.max_by(|(_, a), (_, b)| a.sx.total_cmp(&b.sx)) {
            resvg::render(&tree, transform, &mut pixmap.as_mut());
        }
    }
}

impl Caption {
    fn svg(&self, lines: &[&str]) -> String {
        let css = |color: &Color| format!("rgb({},{},{})", color.r, color.g, color.b);
        // Character references keep a name as text, whatever it holds.
        let escaped = |text: &str| -> String {
            let shown = text.chars().filter(|c| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}'));
            shown.take(80).map(|c| format!("&#{};", u32::from(c))).collect()
        };
        let mut svg = String::from(
            "<svg xmlns='http://www.w3.org/2000/svg' width='100' height='100'>\
             <linearGradient id='face' gradientUnits='userSpaceOnUse' x2='0' y1='-72' y2='0'>",
        );
        for (index, color) in self.fill.iter().enumerate() {
            let offset = index as f32 / (self.fill.len() - 1).max(1) as f32;
            let _ = write!(svg, "<stop offset='{offset}' stop-color='{}'/>", css(color));
        }
        let _ =
            write!(svg, "</linearGradient><g font-family='\"{}\"' font-size='100' ", escaped(&self.family));
        svg += "font-weight='700' text-anchor='middle' stroke-linejoin='round'>";
        let outline = css(&self.outline);
        let coats = [
            "y='6' stroke='black' stroke-width='15' opacity='.45'".to_owned(),
            format!("stroke='{outline}' fill='{outline}' stroke-width='15'"),
            "y='-1.5' fill='white'".to_owned(),
            "fill='url(#face)'".to_owned(),
        ];
        for coat in coats {
            for (row, line) in lines.iter().enumerate() {
                let _ = write!(
                    svg,
                    "<text transform='translate(0 {})' {coat}>{}</text>",
                    row * 96,
                    escaped(line)
                );
            }
        }
        svg + "</g></svg>"
    }
}

/// Mid-grey becomes the tint, while highlights stay white and shadows dark.
fn colorize(pixmap: &mut Pixmap, tint: Color) {
    for [r, g, b, a] in pixmap.data_mut().as_chunks_mut().0 {
        let light = f32::from(*g) / f32::from(*a).max(1.0);
        let color = match light < 0.6 {
            true => Color::BLACK.mix(tint, light / 0.6),
            false => tint.mix(Color::WHITE, ((light - 0.6) / 0.4).powi(2)),
        };
        [*r, *g, *b] =
            [color.r, color.g, color.b].map(|channel| (u16::from(channel) * u16::from(*a) / 255) as u8);
    }
}
