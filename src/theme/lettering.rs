//! Remembering shaped text, and giving each glyph a place on a page the first time that it is met.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::atlas::{Page, PageId, Recipe, Spot};
use super::fonts::Fonts;
use super::glyph::{Coat, Stencil};
use super::shaper::{GlyphId, Letter, Line, Role, Shaper};
use super::{Colors, Manifest, Rect};

/// How many shaped strings are remembered.
const MAX_SHAPED: usize = 1024;
/// What a number may come to show as it counts.
const FIGURES: &str = "0123456789.,:+-\u{2212}";

type RunKey = (PageId, Coat, u16);

pub struct Shaped {
    pub lines: Vec<Line>,
    /// Of the widest line, and the height of capitals, in ems.
    pub width: f32,
    pub cap_height: f32,
    pub has_figures: bool,
    role: Role,
    /// Its glyphs on a page, for each coat and size that it has been drawn in.
    runs: RefCell<Vec<(RunKey, Rc<[Placed]>)>>,
}

/// A glyph as one coat of paint at one size.
#[derive(Clone, Copy)]
struct Glyph {
    spot: Spot,
    /// Where it goes from its origin, in ems.
    place: Rect,
}

/// A glyph with ink, in a text.
pub struct Placed {
    pub spot: Spot,
    /// From the left end of its line's baseline, in ems.
    pub place: Rect,
    pub line: u16,
    /// How many letters of the text come before it.
    pub after: u16,
}

pub struct Lettering {
    shaper: Shaper,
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
        Self {
            shaper: Shaper::new(manifest, fonts),
            colors: Arc::new(manifest.colors.clone()),
            shaped: FxHashMap::default(),
            remembered: 0,
            page: Page::new(true),
            full_page: None,
            glyphs: FxHashMap::default(),
            figures: FxHashSet::default(),
        }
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
        let lines = self.shaper.shape(role, text, wrap);
        let shaped = Rc::new(Shaped {
            width: lines.iter().map(|line| line.width).fold(0.0, f32::max),
            lines,
            cap_height: self.shaper.cap_height(role),
            has_figures: text.bytes().any(|byte| byte.is_ascii_digit()),
            role,
            runs: RefCell::default(),
        });
        self.shaped.entry(style).or_default().insert(text.into(), shaped.clone());
        self.remembered += 1;
        shaped
    }

    /// A text's glyphs in one coat of paint at one size.
    pub fn run(&mut self, text: &Shaped, coat: Coat, size: u16) -> Rc<[Placed]> {
        let key = (self.page.id, coat, size);
        if let Some((_, run)) = text.runs.borrow().iter().find(|(known, _)| *known == key) {
            return run.clone();
        }
        if text.has_figures {
            self.prepare_figures(text.role, coat, size);
        }
        let letters =
            (0..).zip(&text.lines).flat_map(|(line, it)| it.letters.iter().map(move |it| (line, it)));
        let place = |(after, (line, letter)): (u16, (u16, &Letter))| {
            let Glyph { spot, place } = self.glyph(letter.id, text.role, coat, size)?;
            Some(Placed { spot, place: place.shifted(letter.x, letter.y), line, after })
        };
        let run: Rc<[Placed]> = (0..=u16::MAX).zip(letters).filter_map(place).collect();
        let mut runs = text.runs.borrow_mut();
        runs.retain(|((page, ..), _)| *page == key.0);
        runs.push((key, run.clone()));
        run
    }

    /// `None` for a glyph with no ink, such as a space.
    fn glyph(&mut self, id: GlyphId, role: Role, coat: Coat, size: u16) -> Option<Glyph> {
        if let Some(known) = self.glyphs.get(&(id, role, coat, size)) {
            return *known;
        }
        let cap_height = self.shaper.cap_height(role);
        let stencil =
            self.shaper.outline(id).and_then(|path| Stencil::new(path, coat, size, cap_height, &self.colors));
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
    fn prepare_figures(&mut self, role: Role, coat: Coat, size: u16) {
        if self.figures.insert((role, coat, size)) {
            for letter in self.shape(role, FIGURES, None).lines.iter().flat_map(|line| &line.letters) {
                self.glyph(letter.id, role, coat, size);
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
}
