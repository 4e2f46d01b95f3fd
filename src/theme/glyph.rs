//! Painting one glyph: plain ink, a bevelled metal face, or the outline and shadow behind it.

use std::sync::Arc;

use resvg::tiny_skia::{
    self, FillRule, GradientStop, LineJoin, LinearGradient, Mask, Paint, Path, Pixmap, Shader, SpreadMode,
    Stroke, Transform,
};

use super::pixels::blur;
use super::{Color, Colors, Rect};

/// How far the outline stands out from a letter, and how far its shadow falls and spreads, in ems.
const OUTLINE: f32 = 0.065;
const SHADOW_DROP: f32 = 0.05;
const SHADOW_SPREAD: f32 = 0.03;
const BEVEL: f32 = 0.016;
/// Below this size glyphs have twice the pixels across, so that they stay sharp between pixels.
const OVERSAMPLED_BELOW: u16 = 48;
const MAX_TEXELS: u32 = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Coat {
    /// Flat white, to be tinted.
    Ink,
    /// The theme's banner colours.
    Gold,
    /// Shaded white, to be tinted.
    Pearl,
    Outline,
}

pub(super) struct Stencil {
    /// In pixels from the glyph's origin.
    path: Path,
    coat: Coat,
    size: f32,
    cap_height: f32,
    colors: Arc<Colors>,
    to_texels: Transform,
    pub texels: (u32, u32),
    /// In ems.
    pub place: Rect,
}

impl Stencil {
    pub fn new(ems: Path, coat: Coat, pixels: u16, cap_height: f32, colors: &Arc<Colors>) -> Option<Self> {
        let (size, across) = (f32::from(pixels), if pixels < OVERSAMPLED_BELOW { 2.0 } else { 1.0 });
        let path = ems.transform(Transform::from_scale(size, size))?;
        let (margin, drop) = match coat {
            Coat::Outline => ((OUTLINE + SHADOW_SPREAD) * size + 2.0, SHADOW_DROP * size),
            _ => (1.0, 0.0),
        };
        let ink = path.bounds();
        let (x, y) = ((ink.left() - margin).floor(), (ink.top() - margin).floor());
        let (w, h) = ((ink.right() + margin).ceil() - x, (ink.bottom() + margin + drop).ceil() - y);
        let texels = ((w * across) as u32, h as u32);
        (texels.0.max(texels.1) <= MAX_TEXELS).then(|| Self {
            path,
            coat,
            size,
            cap_height: cap_height * size,
            colors: colors.clone(),
            to_texels: Transform::from_translate(-x, -y).post_scale(across, 1.0),
            texels,
            place: Rect::new(x / size, y / size, w / size, h / size),
        })
    }

    /// All that decides its pixels, if painting them takes longer than reading them.
    pub fn recipe(&self) -> Option<String> {
        let costly = self.coat != Coat::Ink && self.size >= f32::from(OVERSAMPLED_BELOW);
        costly.then(|| format!("{:?}", (&self.path, self.coat, self.size, self.cap_height, &self.colors)))
    }

    pub fn paint(&self) -> Option<Pixmap> {
        let mut pixmap = Pixmap::new(self.texels.0, self.texels.1)?;
        match self.coat {
            Coat::Ink => self.fill(&mut pixmap, solid(Color::WHITE), (0.0, 0.0), None),
            Coat::Gold => self.face(&mut pixmap, &self.colors.banner)?,
            Coat::Pearl => {
                self.face(&mut pixmap, &[0xffffff, 0xffffff, 0xd4d4d4, 0xf4f4f4].map(Color::hex))?
            }
            Coat::Outline => {
                // One colour throughout, or each letter's outline would show on its neighbour's.
                let color = self.colors.outline.mix(Color::BLACK, 0.3);
                self.swell(&mut pixmap, color.alpha(0.7), SHADOW_DROP);
                blur(&mut pixmap, (SHADOW_SPREAD * self.size) as usize);
                self.swell(&mut pixmap, color, 0.0);
            }
        }
        Some(pixmap)
    }

    /// A gradient down the capitals, with an edge that is lit from the top left.
    fn face(&self, pixmap: &mut Pixmap, colors: &[Color]) -> Option<()> {
        let depth = BEVEL * self.size;
        let mut inside = Mask::new(self.texels.0, self.texels.1)?;
        inside.fill_path(&self.path, FillRule::Winding, true, self.to_texels);
        let shaded = |toward: Color, share: f32| {
            self.gradient(&colors.iter().map(|color| color.mix(toward, share)).collect::<Vec<_>>())
        };
        let whole =
            tiny_skia::Rect::from_ltrb(-4.0 * self.size, -4.0 * self.size, 4.0 * self.size, 4.0 * self.size)?;
        let paint = |shader| Paint { shader, ..Paint::default() };
        // The shaded edge is what the letter, moved up, leaves bare; the lit edge likewise, moved down.
        pixmap.fill_rect(whole, &paint(shaded(Color::hex(0x301400), 0.42)?), self.to_texels, None);
        let mut raised = Mask::new(self.texels.0, self.texels.1)?;
        raised.fill_path(
            &self.path,
            FillRule::Winding,
            true,
            self.to_texels.pre_translate(-0.5 * depth, -depth),
        );
        pixmap.fill_rect(whole, &paint(shaded(Color::WHITE, 0.75)?), self.to_texels, Some(&raised));
        self.fill(pixmap, self.gradient(colors)?, (0.5 * depth, depth), Some(&raised));
        pixmap.apply_mask(&inside);
        Some(())
    }

    fn gradient(&self, colors: &[Color]) -> Option<Shader<'static>> {
        // Four colours make polished metal: a dark horizon, with its reflection close below.
        let offset = |index: usize| match colors.len() {
            4 => [0.0, 0.42, 0.68, 1.0][index],
            count => index as f32 / (count - 1).max(1) as f32,
        };
        let stops =
            colors.iter().enumerate().map(|(index, &color)| GradientStop::new(offset(index), skia(color)));
        let (top, baseline) = ((0.0, -self.cap_height).into(), (0.0, 0.0).into());
        LinearGradient::new(top, baseline, stops.collect(), SpreadMode::Pad, Transform::identity())
    }

    fn fill(&self, pixmap: &mut Pixmap, shader: Shader, (dx, dy): (f32, f32), mask: Option<&Mask>) {
        let paint = Paint { shader, ..Paint::default() };
        pixmap.fill_path(&self.path, &paint, FillRule::Winding, self.to_texels.pre_translate(dx, dy), mask);
    }

    /// The letter, grown by its outline and lowered by `drop` ems.
    fn swell(&self, pixmap: &mut Pixmap, color: Color, drop: f32) {
        let stroke =
            Stroke { width: 2.0 * OUTLINE * self.size, line_join: LineJoin::Round, ..Stroke::default() };
        let paint = Paint { shader: solid(color), ..Paint::default() };
        pixmap.stroke_path(
            &self.path,
            &paint,
            &stroke,
            self.to_texels.pre_translate(0.0, drop * self.size),
            None,
        );
        self.fill(pixmap, solid(color), (0.0, drop * self.size), None);
    }
}

fn skia(color: Color) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba8(color.r, color.g, color.b, color.a)
}

fn solid(color: Color) -> Shader<'static> {
    Shader::SolidColor(skia(color))
}
