//! One picture of a theme: the ways to make it, and the versions that are cut from it.

use std::sync::Arc;

use resvg::tiny_skia::{Pixmap, Transform};

use super::atlas::PAGE_SIDE;
use super::caption::Caption;
use super::decode::{Canvas, Flaw, is_png};
use super::files::Asset;
use super::fonts::Fonts;
use super::pixels::{resample, smear};
use super::sprite::Fit;
use super::{Color, apart};

/// How far a moving symbol is smeared beyond its top and its bottom, as a share of its height.
pub(super) const SMEAR: f32 = 0.14;

/// One picture, and the ways to make it.
pub(super) struct Art {
    /// The first that works is used.
    pub choices: Vec<Choice>,
    pub canvas: Canvas,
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
        Arc::new(Self { choices, canvas: Canvas { size: (side(w), side(h)), fit }, fonts: fonts.clone() })
    }

    /// `bytes` are those of the choice's file.
    pub fn rasterise(&self, choice: &Choice, bytes: &[u8]) -> Result<Pixmap, Flaw> {
        let mut pixmap = match choice.file.as_ref().map(Asset::theme_folder) {
            None => self.canvas.blank(),
            Some(_) if is_png(bytes) => self.canvas.png(bytes)?,
            Some(Some(theme)) if apart::available() => apart::draw(bytes, self.canvas, theme)?,
            Some(_) => self.canvas.svg(bytes, || self.fonts.clone())?,
        };
        if let Some(tint) = choice.tint {
            colorize(&mut pixmap, tint);
        }
        if let Some(caption) = &choice.caption {
            caption.letter(&mut pixmap, &self.fonts);
        }
        Ok(pixmap)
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
