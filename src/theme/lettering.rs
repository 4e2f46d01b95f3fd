//! Shaping text, and giving each glyph a place on a page the first time that it is met.

use std::rc::Rc;
use std::sync::Arc;

use cosmic_text::fontdb::{self, Weight};
use cosmic_text::{
    Attrs, Buffer, CacheKey, CacheKeyFlags, Command, Family, FeatureTag, FontFeatures, FontSystem, Metrics,
    Shaping, SwashCache, Wrap,
};
use resvg::tiny_skia::{Path, PathBuilder};
use rustc_hash::{FxHashMap, FxHashSet};

use super::atlas::{Page, PageId, Recipe, Spot};
use super::fonts::Fonts;
use super::glyph::{Coat, Stencil};
use super::{Colors, Manifest, Rect};

/// Text is shaped at this size and kept in ems.
const EM: f32 = 1000.0;
/// How many shaped strings are remembered.
const MAX_SHAPED: usize = 1024;
/// No screen holds more, and a longer string could only waste time.
const MAX_CHARS: usize = 4000;
/// What a number may come to show as it counts.
const FIGURES: &str = "0123456789.,:+-\u{2212}";

/// What a piece of text is for, which decides its font.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Banner,
    Meter,
    Label,
    Body,
}

impl Role {
    pub(super) fn weight(self) -> u16 {
        if self == Self::Body { 500 } else { 700 }
    }

    /// The space added after each letter, in ems.
    fn tracking(self) -> f32 {
        if self == Self::Label { 0.09 } else { 0.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GlyphId {
    font: fontdb::ID,
    weight: Weight,
    index: u16,
}

/// Lengths are in ems.
#[derive(Default)]
pub struct Line {
    /// Each glyph's place from the left end of the baseline.
    pub glyphs: Vec<(GlyphId, f32, f32)>,
    pub width: f32,
}

pub struct Shaped {
    pub lines: Vec<Line>,
    /// The height of capitals, in ems.
    pub cap_height: f32,
}

/// A glyph as one coat of paint at one size.
#[derive(Clone, Copy)]
pub struct Glyph {
    pub spot: Spot,
    /// Where it goes from its origin, in ems.
    pub place: Rect,
}

struct Face {
    family: String,
    weight: Weight,
    cap_height: f32,
    /// The width of the widest digit.
    digit: f32,
}

pub struct Lettering {
    system: FontSystem,
    outlines: SwashCache,
    faces: [Face; 4],
    colors: Arc<Colors>,
    /// By role, wrapping width and text.
    shaped: FxHashMap<(Role, Option<u32>), FxHashMap<String, Rc<Shaped>>>,
    remembered: usize,
    page: Rc<Page>,
    /// The page that filled up, which the scene being built may still use.
    full_page: Option<Rc<Page>>,
    glyphs: FxHashMap<(GlyphId, Role, Coat, u16), Option<Glyph>>,
    figures: FxHashSet<(Role, Coat, u16)>,
}

impl Lettering {
    pub(super) fn new(manifest: &Manifest, fonts: &Fonts) -> Self {
        let roles = [Role::Banner, Role::Meter, Role::Label, Role::Body];
        let face = |role: Role| {
            let face = fonts.find_or_built_in(&manifest.fonts[role as usize].name, role.weight());
            let family = face.families.first().map(|(name, _)| name.clone()).unwrap_or_default();
            Face { family, weight: face.weight, cap_height: 0.7, digit: 0.0 }
        };
        let mut lettering = Self {
            system: FontSystem::new_with_locale_and_db("en".into(), fonts.db.clone()),
            outlines: SwashCache::new(),
            faces: roles.map(face),
            colors: Arc::new(manifest.colors.clone()),
            shaped: FxHashMap::default(),
            remembered: 0,
            page: Page::new(true),
            full_page: None,
            glyphs: FxHashMap::default(),
            figures: FxHashSet::default(),
        };
        for role in roles {
            let capital =
                lettering.lay_out(role, "H", None).first().and_then(|line| line.glyphs.first().copied());
            if let Some(outline) = capital.and_then(|(glyph, ..)| lettering.outline(glyph)) {
                lettering.faces[role as usize].cap_height = (-outline.bounds().top()).clamp(0.3, 1.2);
            }
        }
        let digits = lettering.lay_out(Role::Meter, "0\n1\n2\n3\n4\n5\n6\n7\n8\n9", None);
        lettering.faces[Role::Meter as usize].digit =
            digits.iter().map(|line| line.width).fold(0.0, f32::max);
        lettering
    }

    /// Breaks lines at `\n`, and at `wrap` ems if that is given.
    pub fn shape(&mut self, role: Role, text: &str, wrap: Option<f32>) -> Rc<Shaped> {
        let style = (role, wrap.map(f32::to_bits));
        if let Some(shaped) = self.shaped.get(&style).and_then(|known| known.get(text)) {
            return shaped.clone();
        }
        if self.remembered == MAX_SHAPED {
            self.shaped.clear();
            self.remembered = 0;
        }
        let shown = text.chars().take(MAX_CHARS).map(|c| if c.is_control() && c != '\n' { ' ' } else { c });
        let shown: String =
            if role == Role::Label { shown.flat_map(char::to_uppercase).collect() } else { shown.collect() };
        let lines = self.lay_out(role, &shown, wrap);
        let shaped = Rc::new(Shaped { lines, cap_height: self.faces[role as usize].cap_height });
        self.shaped.entry(style).or_default().insert(text.into(), shaped.clone());
        self.remembered += 1;
        shaped
    }

    fn lay_out(&mut self, role: Role, text: &str, wrap: Option<f32>) -> Vec<Line> {
        let face = &self.faces[role as usize];
        let mut features = FontFeatures::new();
        // Some fonts have old-style figures unless they are asked for lining ones.
        features.enable(FeatureTag::new(b"lnum"));
        match role {
            Role::Meter => features.enable(FeatureTag::new(b"tnum")).disable(FeatureTag::KERNING),
            Role::Label => features.disable(FeatureTag::STANDARD_LIGATURES),
            // Contextual forms would show "3x5" or "->" as something that was not typed.
            Role::Body => features.disable(FeatureTag::CONTEXTUAL_ALTERNATES),
            Role::Banner => &mut features,
        };
        let attrs = Attrs::new().family(Family::Name(&face.family)).weight(face.weight);
        let attrs = attrs.letter_spacing(role.tracking()).font_features(features);
        let mut buffer = Buffer::new_empty(Metrics::new(EM, EM));
        buffer.set_wrap(Wrap::WordOrGlyph);
        buffer.set_size(wrap.map(|width| width * EM), None);
        buffer.set_text(text, &attrs, Shaping::Advanced, None);
        buffer.shape_until_scroll(&mut self.system, false);
        let line = |run: cosmic_text::LayoutRun| {
            let left = run.glyphs.iter().map(|glyph| glyph.x).fold(f32::MAX, f32::min);
            let (mut glyphs, mut added) = (Vec::new(), 0.0);
            for glyph in run.glyphs {
                let is_digit = run.text.as_bytes().get(glyph.start).is_some_and(u8::is_ascii_digit);
                let padding = if is_digit { (face.digit - glyph.w / EM).max(0.0) } else { 0.0 };
                let id = GlyphId { font: glyph.font_id, weight: glyph.font_weight, index: glyph.glyph_id };
                let x = (glyph.x - left) / EM + glyph.x_offset + added + padding / 2.0;
                glyphs.push((id, x, glyph.y / EM - glyph.y_offset));
                added += padding;
            }
            Line { glyphs, width: (run.line_w / EM + added - role.tracking()).max(0.0) }
        };
        buffer.layout_runs().map(line).collect()
    }

    /// `None` for a glyph with no ink, such as a space.
    pub fn glyph(&mut self, id: GlyphId, role: Role, coat: Coat, size: u16) -> Option<Glyph> {
        if let Some(known) = self.glyphs.get(&(id, role, coat, size)) {
            return *known;
        }
        let cap_height = self.faces[role as usize].cap_height;
        let stencil =
            self.outline(id).and_then(|path| Stencil::new(path, coat, size, cap_height, &self.colors));
        let glyph = stencil.and_then(|stencil| {
            let (texels, place) = (stencil.texels, stencil.place);
            let recipe = Recipe::Glyph(Arc::new(stencil));
            let spot = self.page.place(texels, &recipe).or_else(|| {
                self.turn_page();
                self.page.place(texels, &recipe)
            })?;
            Some(Glyph { spot, place })
        });
        self.glyphs.insert((id, role, coat, size), glyph);
        glyph
    }

    /// Places every figure at once, so that a number which counts needs nothing new.
    pub fn prepare_figures(&mut self, role: Role, coat: Coat, size: u16) {
        if self.figures.insert((role, coat, size)) {
            for &(id, ..) in self.shape(role, FIGURES, None).lines.iter().flat_map(|line| &line.glyphs) {
                self.glyph(id, role, coat, size);
            }
        }
    }

    /// Starts afresh, so that lettering takes no more memory however many glyphs pass.
    fn turn_page(&mut self) {
        self.full_page = Some(std::mem::replace(&mut self.page, Page::new(true)));
        self.glyphs.clear();
        self.figures.clear();
    }

    pub(super) fn page(&self, id: PageId) -> Option<Rc<Page>> {
        self.full_page.iter().chain([&self.page]).find(|page| page.id == id).cloned()
    }

    /// In ems, with y downwards.
    fn outline(&mut self, id: GlyphId) -> Option<Path> {
        let (key, ..) =
            CacheKey::new(id.font, id.index, EM, (0.0, 0.0), id.weight, CacheKeyFlags::DISABLE_HINTING);
        let mut path = PathBuilder::new();
        for command in self.outlines.get_outline_commands_uncached(&mut self.system, key)? {
            match command {
                Command::MoveTo(to) => path.move_to(to.x, to.y),
                Command::LineTo(to) => path.line_to(to.x, to.y),
                Command::QuadTo(via, to) => path.quad_to(via.x, via.y, to.x, to.y),
                Command::CurveTo(a, b, to) => path.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
                Command::Close => path.close(),
            }
        }
        path.finish()?.transform(resvg::tiny_skia::Transform::from_scale(1.0 / EM, -1.0 / EM))
    }
}
