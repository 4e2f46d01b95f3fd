//! A game's look: its manifest, pictures and lettering. `docs/themes.md` describes the files.
//!
//! Loading a theme only decides where each picture will lie, which is quick. The renderer asks for
//! a page's pixels when a scene first uses it.

mod apart;
mod art;
mod atlas;
mod cache;
mod caption;
mod check;
mod decode;
mod files;
mod fonts;
mod fortune;
mod geometry;
mod glyph;
mod hall;
mod lettering;
mod manifest;
mod pixels;
mod plan;
mod set;
mod shaper;
mod sprite;
mod studio;

use std::cell::{OnceCell, RefCell, RefMut};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

pub use apart::serve_as_painter;
pub use atlas::{Job, PAGE_SIDE, Page, PageId, Picture, Spot};
pub use cache::Cache;
pub use check::{check, unpictured};
pub use files::{Asset, Listing, Origin, Shelf};
pub use fonts::missing_font_packages;
pub use fortune::{FortuneArt, Part};
pub use geometry::{Color, Point, Rect, SCREEN};
pub(crate) use glyph::Coat;
pub use hall::{HallArt, SHEET};
pub(crate) use lettering::{Lettering, Shaped};
pub use manifest::{Colors, Easing, Layout, Manifest, Motion, Reels, WinMotion};
pub use pixels::Pixels;
pub use shaper::Role;
pub use sprite::{FeatureArt, Sprite};
pub use studio::{paint, warm};

use crate::game::{Cell, FeatureKind, Game, Symbol};

/// What a game asks of its theme.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Needs {
    pub theme: Origin,
    /// The game's name, lettered where the theme has no logo or poster.
    pub title: String,
    /// In the order of [`Symbol`].
    pub symbols: Vec<String>,
    pub reels: usize,
    pub rows: usize,
    pub features: Vec<FeatureArt>,
}

impl Needs {
    /// `file` is the game's own, unless it is a stock game. Its theme's folder is found from there.
    pub fn of(game: &Game, file: Option<&Path>) -> Self {
        let art = |kind| match kind {
            FeatureKind::FreeGames | FeatureKind::ScatteredSpins => FeatureArt::FreeGames,
            FeatureKind::LockedWilds => FeatureArt::LockedWilds,
            FeatureKind::Vault => FeatureArt::Vault,
            FeatureKind::Wheel => FeatureArt::Wheel,
            FeatureKind::Jackpot => FeatureArt::Jackpot,
        };
        Self {
            theme: game
                .theme()
                .map(|name| Origin::named(name, file.and_then(Path::parent)))
                .unwrap_or_default(),
            title: game.name().into(),
            symbols: game.symbols().to_vec(),
            reels: game.reels(),
            rows: game.rows(),
            features: game.feature_kinds().into_iter().map(art).collect(),
        }
    }

    /// Edges fall on whole pixels, so that symbols at rest are sharp.
    fn reel(&self, layout: &Layout, reel: usize) -> Rect {
        let pitch = (layout.window.w + layout.gap) / self.reels.max(1) as f32;
        let edge = |reel: usize| (layout.window.x + pitch * reel as f32).round();
        Rect { x: edge(reel), w: (edge(reel + 1) - edge(reel) - layout.gap).max(1.0), ..layout.window }
    }

    fn cell(&self, layout: &Layout, reel: usize, row: usize) -> Rect {
        let h = layout.window.h / self.rows.max(1) as f32;
        Rect { y: layout.window.y + h * row as f32, h, w: self.reel(layout, 0).w, ..self.reel(layout, reel) }
    }
}

/// A symbol's pictures. Each has the shape of a cell; draw it in [`Theme::cell`] or `rect.fit(still.size)`.
#[derive(Clone, Debug)]
pub struct SymbolArt {
    pub still: Picture,
    /// In motion. It reaches a little above and below the place that it is drawn in.
    pub blurred: Picture,
    pub frames: Vec<Picture>,
    pub fps: f32,
    pub win: WinMotion,
    /// As in "4 cherries".
    pub label: String,
}

impl SymbolArt {
    /// The picture to show this long into a win: one of `frames`, or `still` if there are none.
    pub fn winning(&self, seconds: f32) -> Picture {
        let frame = ((seconds * self.fps) as usize).checked_rem(self.frames.len());
        frame.map_or(self.still, |frame| self.frames[frame])
    }
}

struct Posters {
    pictures: Vec<Picture>,
    pages: Vec<Rc<Page>>,
}

/// A theme as one game uses it.
pub struct Theme {
    manifest: Manifest,
    needs: Needs,
    pictures: plan::Pictures,
    posters: Rc<Posters>,
    /// Laid out when it is first drawn.
    hall: Rc<OnceCell<HallArt>>,
    fortune: Rc<OnceCell<FortuneArt>>,
    fonts: Arc<fonts::Fonts>,
    lettering: OnceCell<RefCell<Lettering>>,
}

/// `theme.layout`, `theme.reels` and `theme.colors` are the manifest's.
impl std::ops::Deref for Theme {
    type Target = Manifest;

    fn deref(&self) -> &Manifest {
        &self.manifest
    }
}

impl Theme {
    /// A theme for each game, each able to draw every game's poster. Whatever is faulty is logged
    /// and comes from the default.
    pub fn load_all(games: &[Needs]) -> Vec<Rc<Self>> {
        let plans: Vec<plan::Plan> = games.iter().map(plan::Plan::new).collect();
        let mut atlas = atlas::Atlas::default();
        let pictures = plans.iter().map(|plan| plan.poster(&mut atlas)).collect();
        let posters = Rc::new(Posters { pictures, pages: atlas.pages });
        let hall = Rc::<OnceCell<_>>::default();
        let fortune = Rc::<OnceCell<_>>::default();
        let theme = |(plan, needs): (plan::Plan, &Needs)| Self {
            pictures: plan.pictures(),
            manifest: plan.manifest,
            needs: needs.clone(),
            posters: posters.clone(),
            hall: hall.clone(),
            fortune: fortune.clone(),
            fonts: plan.fonts,
            lettering: OnceCell::new(),
        };
        plans.into_iter().zip(games).map(theme).map(Rc::new).collect()
    }

    /// The theme of a cabinet's only game.
    pub fn load(game: &Needs) -> Rc<Self> {
        Self::load_all(std::slice::from_ref(game)).remove(0)
    }

    pub fn needs(&self) -> &Needs {
        &self.needs
    }

    pub fn sprite(&self, sprite: Sprite) -> Picture {
        self.pictures.sprites[sprite as usize]
    }

    /// `None` if the game has no such symbol, as when an old round is recalled.
    pub fn symbol(&self, symbol: Symbol) -> Option<&SymbolArt> {
        self.pictures.symbols.get(usize::from(symbol.0))
    }

    /// A game's 480x600 card, by its place in the cabinet's list. It always shows the game's name.
    pub fn poster(&self, game: usize) -> Option<Picture> {
        self.posters.pictures.get(game).copied()
    }

    pub fn hall(&self) -> &HallArt {
        self.hall.get_or_init(HallArt::new)
    }

    pub fn fortune(&self) -> &FortuneArt {
        self.fortune.get_or_init(FortuneArt::new)
    }

    /// One reel's part of the window.
    pub fn reel(&self, reel: usize) -> Rect {
        self.needs.reel(&self.layout, reel)
    }

    pub fn cell(&self, Cell(reel, row): Cell) -> Rect {
        self.needs.cell(&self.layout, reel.into(), row.into())
    }

    pub(crate) fn lettering(&self) -> RefMut<'_, Lettering> {
        self.lettering.get_or_init(|| Lettering::new(&self.manifest, &self.fonts).into()).borrow_mut()
    }

    /// The pages of art that the game will show, the base game's first.
    pub fn pages(&self) -> impl Iterator<Item = &Rc<Page>> {
        self.pictures.pages.iter().chain(&self.posters.pages)
    }

    pub fn page(&self, id: PageId) -> Option<Rc<Page>> {
        let hall = self.hall.get().into_iter().flat_map(|hall| &hall.pages);
        let hall = hall.chain(self.fortune.get().into_iter().flat_map(|fortune| &fortune.pages));
        let mut art = self.pages().chain(&self.pictures.spare_pages).chain(hall);
        let letters = self.lettering.get().and_then(|lettering| lettering.borrow().page(id));
        letters.or_else(|| art.find(|page| page.id == id).cloned())
    }
}
