//! Choosing the file for each picture of a game, and its place in the atlas.

use std::rc::Rc;
use std::sync::Arc;

use strum::IntoEnumIterator;

use super::art::{Art, Choice, Cut, SMEAR};
use super::atlas::{Atlas, Page, Picture};
use super::caption::Caption;
use super::files::{Asset, Listing, Shelf};
use super::fonts::Fonts;
use super::manifest::SymbolEntry;
use super::sprite::{FeatureArt, Fit};
use super::{Color, Manifest, Needs, Origin, Rect, Role, Sprite, SymbolArt};

pub(super) const POSTER: &str = "poster";
pub(super) const BLANK: &str = "symbol-blank";
pub(super) const POSTER_SIZE: (f32, f32) = (480.0, 600.0);
/// The frame is drawn this far into the window.
const FRAME_LIP: f32 = 24.0;
/// The most pixels that a game's symbols and win frames take. Beyond it they lose sharpness instead.
const SYMBOL_TEXELS: f32 = 7e6;
/// Symbols that take more of a page than this leave the sprites a page of their own.
const SHARED_PAGE: f32 = 0.5;
const DEFAULT_FPS: f32 = 12.0;
/// For symbols with no art, in an order that keeps neighbours apart.
const TINTS: [u32; 12] = [
    0xe02438, 0x1f7ae8, 0x1faa4a, 0xf0a010, 0x9a3ce0, 0x10b0b8, 0xe83c9c, 0xf06418, 0x4c50e0, 0x84b414,
    0xa06a3c, 0x6c8098,
];

/// A theme's own files of one kind, and then the default's.
struct Stack([Listing; 2]);

impl Stack {
    fn new(origin: &Origin, shelf: Shelf) -> Self {
        Self([Listing::new(origin, shelf), Listing::new(&Origin::default(), shelf)])
    }

    fn own(&self, name: &str) -> Option<Asset> {
        self.0[0].find(name)
    }

    fn all(&self, name: &str) -> impl Iterator<Item = Asset> {
        self.0.iter().filter_map(move |listing| listing.find(name))
    }
}

pub(super) struct Plan<'a> {
    needs: &'a Needs,
    pub manifest: Manifest,
    pub fonts: Arc<Fonts>,
    art: Stack,
    symbols: Stack,
}

pub(super) struct Pictures {
    /// In the order of [`Sprite`].
    pub sprites: Vec<Picture>,
    pub symbols: Vec<SymbolArt>,
    /// Those that the game will show, the base game's first.
    pub pages: Vec<Rc<Page>>,
    /// Those of features that the game lacks. They are rasterised only if something draws them.
    pub spare_pages: Vec<Rc<Page>>,
}

impl<'a> Plan<'a> {
    pub fn new(needs: &'a Needs) -> Self {
        let (manifest, (fonts, faults)) = (Manifest::read_or_default(&needs.theme), Fonts::of(&needs.theme));
        faults.iter().for_each(|error| tracing::warn!("{error}"));
        let (art, symbols) = (Stack::new(&needs.theme, Shelf::Art), Stack::new(&needs.theme, Shelf::Symbols));
        Self { needs, manifest, fonts, art, symbols }
    }

    pub fn pictures(&self) -> Pictures {
        // Symbols and small sprites are drawn among each other, so they go first and share a page.
        let [mut main, mut scenery, mut wins] = std::array::from_fn(|_| Atlas::default());
        let mut features: Vec<Atlas> = FeatureArt::iter().map(|_| Atlas::default()).collect();
        let symbols = self.symbols(&mut main, &mut wins);
        // Sprites that filled the gaps of several pages would cost a switch each time that they took turns.
        let crowded = main.taken() > SHARED_PAGE;
        let symbol_pages = if crowded { std::mem::take(&mut main.pages) } else { Vec::new() };
        let reel = self.needs.reel(&self.manifest.layout, 0);
        let mut specs: Vec<_> =
            Sprite::iter().map(|sprite| (sprite, sprite.spec(&self.manifest.layout, reel))).collect();
        specs.sort_by_key(|(_, spec)| (spec.size.0 * spec.size.1 > 2e5, -spec.size.1 as i32));
        let mut sprites = Vec::new();
        for (sprite, spec) in specs {
            let beside_reels = matches!(sprite, Sprite::Lock | Sprite::Jackpot1 | Sprite::Jackpot2);
            let atlas = match sprite.feature() {
                Some(feature) if !(beside_reels && self.needs.features.contains(&feature)) => {
                    &mut features[feature as usize]
                }
                _ if matches!(sprite, Sprite::Backdrop | Sprite::Frame | Sprite::Deck) => &mut scenery,
                _ if matches!(sprite, Sprite::Ribbon | Sprite::Rays) && !crowded => &mut wins,
                _ => &mut main,
            };
            let art = Art::new(self.sprite_choices(sprite), spec.size, spec.fit, &self.fonts);
            let picture = atlas.add(&art, spec.size, spec.fit == Fit::Contain);
            let hole = (sprite == Sprite::Frame).then(|| self.frame_hole());
            sprites.push((
                sprite,
                Picture { corner: spec.corner, opaque: spec.fit == Fit::Cover, hole, ..picture },
            ));
        }
        sprites.sort_by_key(|(sprite, _)| *sprite as usize);
        let (mut pages, mut spare_pages) =
            ([scenery.pages, symbol_pages, main.pages, wins.pages].concat(), Vec::new());
        for (feature, atlas) in FeatureArt::iter().zip(features) {
            if self.needs.features.contains(&feature) { &mut pages } else { &mut spare_pages }
                .extend(atlas.pages);
        }
        Pictures {
            sprites: sprites.into_iter().map(|(_, picture)| picture).collect(),
            symbols,
            pages,
            spare_pages,
        }
    }

    fn frame_hole(&self) -> Rect {
        let (frame, hole) = (self.manifest.layout.frame, self.manifest.layout.window.inset(FRAME_LIP));
        Rect::new(
            (hole.x - frame.x) / frame.w,
            (hole.y - frame.y) / frame.h,
            hole.w / frame.w,
            hole.h / frame.h,
        )
    }

    fn sprite_choices(&self, sprite: Sprite) -> Vec<Choice> {
        let name = sprite.to_string();
        match sprite {
            Sprite::Logo => self.titled(&name, None, Rect::new(0.02, 0.12, 0.96, 0.72)),
            _ => self.art.all(&name).map(Choice::from).collect(),
        }
    }

    pub fn poster(&self, atlas: &mut Atlas) -> Picture {
        let choices = self.titled(POSTER, self.art.0[1].find(POSTER), Rect::new(0.1, 0.7, 0.8, 0.2));
        atlas.add(&Art::new(choices, POSTER_SIZE, Fit::Contain, &self.fonts), POSTER_SIZE, true)
    }

    /// The theme's own picture, or else the game's name on `ground`: the default cannot know the name.
    fn titled(&self, name: &str, ground: Option<Asset>, area: Rect) -> Vec<Choice> {
        let own = self.art.own(name).filter(|_| self.needs.theme != Origin::default());
        let caption = self.caption(&self.needs.title, area);
        own.map(Choice::from)
            .into_iter()
            .chain([Choice { file: ground, tint: None, caption: Some(caption) }])
            .collect()
    }

    fn caption(&self, text: &str, area: Rect) -> Caption {
        let (colors, family) =
            (&self.manifest.colors, self.manifest.fonts[Role::Banner as usize].name.clone());
        Caption {
            text: text.into(),
            family,
            fill: colors.banner.clone(),
            outline: colors.outline,
            area,
            square: false,
        }
    }

    fn symbols(&self, atlas: &mut Atlas, wins: &mut Atlas) -> Vec<SymbolArt> {
        let entry = |name: &String| {
            self.manifest.symbols.get(&name.trim().to_lowercase()).cloned().unwrap_or_default()
        };
        let entries: Vec<SymbolEntry> = self.needs.symbols.iter().map(entry).collect();
        let cell = self.needs.cell(&self.manifest.layout, 0, 0);
        let cells: f32 = entries.iter().map(|entry| 1.9 + entry.frames.len() as f32).sum();
        let sharpness = (SYMBOL_TEXELS / (cells * cell.w * cell.h)).sqrt().min(1.0);
        let art =
            |choices| Art::new(choices, (cell.w * sharpness, cell.h * sharpness), Fit::Contain, &self.fonts);
        let symbol = |(index, (name, entry)): (usize, (&String, SymbolEntry))| {
            let choices = self.symbol_choices(index, name, &entry);
            let whole = art(choices.clone());
            let still = atlas.add(&whole, (cell.w, cell.h), true);
            let blurred =
                Picture { spot: atlas.place(&whole, Cut::Smeared), half: None, overhang: SMEAR, ..still };
            let frames = entry.frames.iter().map(|frame| {
                let choices = self.symbols.all(&frame.name).map(Choice::from).chain(choices.clone());
                wins.add(&art(choices.collect()), still.size, false)
            });
            let (frames, fps) = (frames.collect(), entry.fps.unwrap_or(DEFAULT_FPS));
            SymbolArt {
                still,
                blurred,
                frames,
                fps,
                win: entry.win,
                label: entry.label.unwrap_or_else(|| name.clone()),
            }
        };
        self.needs.symbols.iter().zip(entries).enumerate().map(symbol).collect()
    }

    fn symbol_choices(&self, index: usize, name: &str, entry: &SymbolEntry) -> Vec<Choice> {
        let by_name = self.symbols.own(name).filter(|_| !entry.own_art);
        let listed = entry.art.iter().flat_map(|art| self.symbols.all(&art.name));
        let tint = Color::hex(TINTS[index % TINTS.len()]);
        let caption = Caption {
            fill: vec![Color::WHITE, Color::WHITE, tint.mix(Color::WHITE, 0.7)],
            outline: tint.mix(Color::BLACK, 0.75),
            square: true,
            ..self.caption(&name.replace(['_', '-'], " ").to_uppercase(), Rect::new(0.15, 0.25, 0.7, 0.52))
        };
        let grounds = self.art.all(BLANK).map(Some).chain([None]);
        let lettered = grounds.map(|file| Choice { file, tint: Some(tint), caption: Some(caption.clone()) });
        by_name.into_iter().chain(listed).map(Choice::from).chain(lettered).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Game, STOCK_IDS, stock};

    #[test]
    fn every_stock_symbol_and_sprite_has_art() {
        for id in STOCK_IDS {
            let needs = Needs::of(&Game::parse(&stock(id).unwrap()).unwrap(), None);
            let plan = Plan::new(&needs);
            for name in &needs.symbols {
                let entry = plan.manifest.symbols.get(&name.to_lowercase()).cloned().unwrap_or_default();
                assert!(plan.symbol_choices(0, name, &entry)[0].caption.is_none(), "{id}: {name}");
            }
            for sprite in Sprite::iter() {
                assert!(
                    plan.sprite_choices(sprite).first().is_some_and(|choice| choice.file.is_some()),
                    "{id}: {sprite}"
                );
            }
        }
    }
}
