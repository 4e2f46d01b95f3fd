//! Setting text in a theme's fonts: which glyphs it takes, where they go, and their outlines.

use cosmic_text::fontdb::{self, Weight};
use cosmic_text::{
    Attrs, Buffer, CacheKey, CacheKeyFlags, Command, Family, FeatureTag, FontFeatures, FontSystem,
    LayoutGlyph, Metrics, Shaping, SwashCache, Wrap,
};
use resvg::tiny_skia::{Path, PathBuilder};
use rustc_hash::FxHashMap;

use super::Manifest;
use super::fonts::Fonts;

/// Text is shaped at this size and kept in ems.
const EM: f32 = 1000.0;
/// How many forms of number are remembered.
const MAX_ZEROS: usize = 128;
/// No screen holds more, and a longer string could only waste time.
const MAX_CHARS: usize = 4000;
const DIGITS: &str = "0\n1\n2\n3\n4\n5\n6\n7\n8\n9";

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
pub(super) struct GlyphId {
    font: fontdb::ID,
    weight: Weight,
    index: u16,
}

/// A glyph, and its origin from the left end of the baseline, in ems.
#[derive(Clone, Copy)]
pub(super) struct Letter {
    pub id: GlyphId,
    pub x: f32,
    pub y: f32,
    /// The byte of its line's text that it stands for.
    byte: usize,
}

#[derive(Clone, Default)]
pub struct Line {
    pub(super) letters: Vec<Letter>,
    /// In ems.
    pub width: f32,
}

impl Line {
    pub fn letters(&self) -> usize {
        self.letters.len()
    }
}

struct Face {
    family: String,
    weight: Weight,
    cap_height: f32,
    /// The width of the widest digit.
    digit: f32,
}

pub(super) struct Shaper {
    system: FontSystem,
    outlines: SwashCache,
    faces: [Face; 4],
    /// Each digit of the meter's font, set alone.
    digits: Vec<Letter>,
    /// Meters' texts with every digit a zero.
    zeros: FxHashMap<String, Line>,
}

impl Shaper {
    pub fn new(manifest: &Manifest, fonts: &Fonts) -> Self {
        let roles = [Role::Banner, Role::Meter, Role::Label, Role::Body];
        let face = |role: Role| {
            let face = fonts.find_or_built_in(&manifest.fonts[role as usize].name, role.weight());
            let family = face.families.first().map(|(name, _)| name.clone()).unwrap_or_default();
            Face { family, weight: face.weight, cap_height: 0.7, digit: 0.0 }
        };
        let mut shaper = Self {
            system: FontSystem::new_with_locale_and_db("en".into(), fonts.db.clone()),
            outlines: SwashCache::new(),
            faces: roles.map(face),
            digits: Vec::new(),
            zeros: FxHashMap::default(),
        };
        for role in roles {
            let capital =
                shaper.lay_out(role, "H", None).first().and_then(|line| line.letters.first().copied());
            if let Some(outline) = capital.and_then(|letter| shaper.outline(letter.id)) {
                shaper.faces[role as usize].cap_height = (-outline.bounds().top()).clamp(0.3, 1.2);
            }
        }
        let digits = shaper.lay_out(Role::Meter, DIGITS, None);
        shaper.faces[Role::Meter as usize].digit = digits.iter().map(|line| line.width).fold(0.0, f32::max);
        let digits = shaper.lay_out(Role::Meter, DIGITS, None);
        shaper.digits = digits.into_iter().flat_map(|line| line.letters).collect();
        shaper
    }

    /// Breaks lines at `\n`, and at `wrap` ems if that is given.
    pub fn shape(&mut self, role: Role, text: &str, wrap: Option<f32>) -> Vec<Line> {
        let shown = text.chars().take(MAX_CHARS).map(|c| if c.is_control() && c != '\n' { ' ' } else { c });
        let shown: String =
            if role == Role::Label { shown.flat_map(char::to_uppercase).collect() } else { shown.collect() };
        let counted = (role == Role::Meter && wrap.is_none()).then(|| self.count(&shown)).flatten();
        counted.map_or_else(|| self.lay_out(role, &shown, wrap), |line| vec![line])
    }

    /// In ems.
    pub fn cap_height(&self, role: Role) -> f32 {
        self.faces[role as usize].cap_height
    }

    /// A counting meter has a new text in every frame, and shaping is slow. But its digits are of
    /// one width, so they can be put in the places that zeros take.
    fn count(&mut self, text: &str) -> Option<Line> {
        let zeros = text.replace(|letter: char| letter.is_ascii_digit(), "0");
        if !zeros.contains('0') || text.contains('\n') || self.digits.len() != 10 {
            return None;
        }
        if !self.zeros.contains_key(&zeros) {
            if self.zeros.len() == MAX_ZEROS {
                self.zeros.clear();
            }
            let line = self.lay_out(Role::Meter, &zeros, None).pop()?;
            self.zeros.insert(zeros.clone(), line);
        }
        let (mut line, zero) = (self.zeros[&zeros].clone(), self.digits[0]);
        let mut left = zeros.matches('0').count();
        for letter in line.letters.iter_mut().filter(|letter| letter.id == zero.id) {
            let digit = self.digits[char::from(*text.as_bytes().get(letter.byte)?).to_digit(10)? as usize];
            (letter.id, letter.x) = (digit.id, letter.x + digit.x - zero.x);
            left = left.checked_sub(1)?;
        }
        // A font may join digits, or give them other forms beside some letters.
        (left == 0).then_some(line)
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
            let padding = |glyph: &LayoutGlyph| {
                let is_digit = run.text.as_bytes().get(glyph.start).is_some_and(u8::is_ascii_digit);
                if is_digit { (face.digit - glyph.w / EM).max(0.0) } else { 0.0 }
            };
            let (mut letters, mut passed) = (Vec::new(), 0.0);
            let added: f32 = run.glyphs.iter().map(padding).sum();
            for glyph in run.glyphs {
                // The glyphs of a line that reads from the right come from the right.
                let before = passed + padding(glyph) / 2.0;
                let before = if run.rtl { added - before } else { before };
                let id = GlyphId { font: glyph.font_id, weight: glyph.font_weight, index: glyph.glyph_id };
                let x = (glyph.x - left) / EM + glyph.x_offset + before;
                letters.push(Letter { id, x, y: glyph.y / EM - glyph.y_offset, byte: glyph.start });
                passed += padding(glyph);
            }
            Line { letters, width: (run.line_w / EM + added - role.tracking()).max(0.0) }
        };
        buffer.layout_runs().map(line).collect()
    }

    /// In ems, with y downwards.
    pub fn outline(&mut self, id: GlyphId) -> Option<Path> {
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
