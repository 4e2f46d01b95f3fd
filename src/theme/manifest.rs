//! `theme.toml`. Each key that a theme leaves out is the default theme's.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Deserialize;
use strum::{Display, EnumIter, EnumString};
use toml::Spanned;

use super::{Color, Origin, Point, Rect, SCREEN};
use crate::input_file::{FileError, Source, choose};

const MAX_FRAMES: usize = 32;
const MAX_BULBS: usize = 256;
const MAX_SYMBOLS: usize = 256;
/// In characters: a label, or the name of a file or a font.
const MAX_NAME: usize = 255;

#[derive(Clone, Debug, PartialEq)]
pub struct Manifest {
    pub layout: Layout,
    pub reels: Reels,
    pub colors: Colors,
    /// Font families, in the order of [`Role`](super::Role).
    pub(super) fonts: [Mention; 4],
    /// By name, in lower case.
    pub(super) symbols: BTreeMap<String, SymbolEntry>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub window: Rect,
    pub gap: f32,
    pub frame: Rect,
    pub logo: Rect,
    pub bulbs: Vec<Point>,
    /// Where the backdrop has room for a list of pays.
    pub pay_glass: Option<Rect>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reels {
    pub motion: Motion,
    pub easing: Easing,
    /// Never empty, and never falling. A game may have more reels than this has times.
    pub stop_ms: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Motion {
    Spin,
    Drop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Easing {
    Bounce,
    Quadratic,
}

/// How a symbol moves in a win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum WinMotion {
    #[default]
    Pulse,
    Swing,
    Flip,
    Bounce,
    Shake,
    Spin,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Colors {
    pub accent: Color,
    pub text: Color,
    pub label: Color,
    pub button: Color,
    /// Top to bottom; never empty.
    pub banner: Vec<Color>,
    pub outline: Color,
}

/// The name of a file or a font, and where the manifest gives it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Mention {
    pub name: String,
    place: FileError,
}

impl Mention {
    pub fn error(&self, cause: String) -> FileError {
        FileError { cause, ..self.place.clone() }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct SymbolEntry {
    pub art: Option<Mention>,
    /// Whether `art` is the theme's own choice and not the default's.
    pub own_art: bool,
    pub label: Option<String>,
    pub win: WinMotion,
    pub frames: Vec<Mention>,
    pub fps: Option<f32>,
}

impl Manifest {
    /// Reads only the manifest, and no art.
    pub fn read(origin: &Origin) -> Result<Self, FileError> {
        let mut manifest = Self::blank();
        manifest.apply(&Origin::default().manifest()?, false)?;
        manifest.apply(&origin.manifest()?, true)?;
        Ok(manifest)
    }

    /// As [`read`](Self::read), but a faulty manifest is logged and the default's used.
    pub fn read_or_default(origin: &Origin) -> Self {
        Self::read(origin).unwrap_or_else(|error| {
            tracing::warn!("{error}; using the default theme's settings");
            Self::read(&Origin::default()).unwrap_or_else(|_| Self::blank())
        })
    }

    /// What the default theme's manifest is laid over.
    fn blank() -> Self {
        let (white, font) = (Color::WHITE, Mention { name: String::new(), place: FileError::whole("", "") });
        Self {
            layout: Layout {
                window: SCREEN,
                gap: 0.0,
                frame: SCREEN,
                logo: SCREEN,
                bulbs: Vec::new(),
                pay_glass: None,
            },
            reels: Reels { motion: Motion::Spin, easing: Easing::Bounce, stop_ms: vec![1000] },
            colors: Colors {
                accent: white,
                text: white,
                label: white,
                button: white,
                banner: vec![white],
                outline: Color::BLACK,
            },
            fonts: std::array::from_fn(|_| font.clone()),
            symbols: BTreeMap::new(),
        }
    }

    fn apply(&mut self, source: &Source, own: bool) -> Result<(), FileError> {
        let File { layout, reels, colors, fonts, symbols } = source.toml()?;
        let reader = Reader(source);
        reader.set(&mut self.layout.window, layout.window, |place| rect(&place, 320.0, SCREEN))?;
        reader.set(&mut self.layout.frame, layout.frame, |place| rect(&place, 16.0, SCREEN.inset(-60.0)))?;
        reader.set(&mut self.layout.logo, layout.logo, |place| rect(&place, 16.0, SCREEN.inset(-60.0)))?;
        reader.set(&mut self.layout.pay_glass, layout.pay_glass, |place| {
            rect(&place, 160.0, SCREEN).map(Some)
        })?;
        reader.set(&mut self.layout.gap, layout.gap, |gap| within("`gap`", gap, 0.0..=40.0))?;
        reader.set(&mut self.layout.bulbs, layout.bulbs, bulbs)?;
        reader.set(&mut self.reels.motion, reels.motion, |name| choose("motion", &name))?;
        reader.set(&mut self.reels.easing, reels.easing, |name| choose("easing", &name))?;
        reader.set(&mut self.reels.stop_ms, reels.stop_ms, stop_times)?;
        reader.set(&mut self.colors.banner, colors.banner, |stops| {
            within("the number of colours", stops.len(), 1..=8).map(|_| stops)
        })?;
        let Colors { accent, text, label, button, outline, .. } = &mut self.colors;
        let given = [colors.accent, colors.text, colors.label, colors.button, colors.outline];
        for (color, given) in [accent, text, label, button, outline].into_iter().zip(given) {
            *color = given.unwrap_or(*color);
        }
        for (font, given) in self.fonts.iter_mut().zip([fonts.banner, fonts.meter, fonts.label, fonts.body]) {
            if let Some(name) = given {
                *font = reader.mention(name)?;
            }
        }
        if let Some(name) = symbols.keys().nth(MAX_SYMBOLS) {
            let cause = format!("{} symbols are listed; the limit is {MAX_SYMBOLS}", symbols.len());
            return Err(source.error(name.span(), cause));
        }
        let mut seen = Vec::new();
        for (name, given) in symbols {
            let key = name.get_ref().trim().to_lowercase();
            if seen.contains(&key) {
                return Err(
                    source.error(name.span(), "this symbol is listed twice; letter case does not count")
                );
            }
            reader.symbol(self.symbols.entry(key.clone()).or_default(), given, own)?;
            seen.push(key);
        }
        Ok(())
    }
}

struct Reader<'a>(&'a Source);

impl Reader<'_> {
    /// Replaces `setting` if the key is given, placing any fault that `read` finds.
    fn set<G, T>(
        &self,
        setting: &mut T,
        given: Key<G>,
        read: impl FnOnce(G) -> Result<T, String>,
    ) -> Result<(), FileError> {
        if let Some(given) = given {
            let span = given.span();
            *setting = read(given.into_inner()).map_err(|cause| self.0.error(span, cause))?;
        }
        Ok(())
    }

    fn mention(&self, name: Spanned<String>) -> Result<Mention, FileError> {
        let place = self.0.error(name.span(), "");
        match short(name.get_ref()) {
            Ok(name) => Ok(Mention { name, place }),
            Err(cause) => Err(FileError { cause, ..place }),
        }
    }

    fn symbol(&self, entry: &mut SymbolEntry, given: SymbolKeys, own: bool) -> Result<(), FileError> {
        if let Some(art) = given.art {
            // The default's win frames show the default's picture.
            entry.frames.clear();
            (entry.art, entry.own_art) = (Some(self.mention(art)?), own);
        }
        self.set(&mut entry.label, given.label, |label| short(&label).map(Some))?;
        self.set(&mut entry.win, given.win, |name| choose("win", &name))?;
        self.set(&mut entry.fps, given.fps, |fps| within("`fps`", fps, 1.0..=60.0).map(Some))?;
        if let Some(frames) = given.frames {
            within("the number of frames", frames.get_ref().len(), 0..=MAX_FRAMES)
                .map_err(|cause| self.0.error(frames.span(), cause))?;
            entry.frames =
                frames.into_inner().into_iter().map(|it| self.mention(it)).collect::<Result<_, _>>()?;
        }
        Ok(())
    }
}

fn short(name: &str) -> Result<String, String> {
    within("the number of characters", name.chars().count(), 0..=MAX_NAME).map(|_| name.trim().into())
}

fn within<T: PartialOrd + std::fmt::Display>(
    what: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T, String> {
    match range.contains(&value) {
        true => Ok(value),
        false => Err(format!("{what} is {value}, but must be from {} to {}", range.start(), range.end())),
    }
}

fn rect(place: &[f32], least_width: f32, bounds: Rect) -> Result<Rect, String> {
    let &[x, y, w, h] = place else { return Err("a place is [x, y, width, height]".into()) };
    within("the width", w, least_width..=bounds.w)?;
    within("the height", h, least_width / 4.0..=bounds.h)?;
    let rect = Rect::new(x, y, w, h);
    bounds.encloses(rect).then_some(rect).ok_or_else(|| "this place lies outside the 1920x1080 screen".into())
}

fn bulbs(places: Vec<Vec<f32>>) -> Result<Vec<Point>, String> {
    within("the number of bulbs", places.len(), 0..=MAX_BULBS)?;
    let point = |(index, place): (usize, &Vec<f32>)| match place[..] {
        [x, y] if SCREEN.inset(-1.0).contains((x, y)) => Ok((x, y)),
        _ => Err(format!("bulb {} is not an [x, y] on the 1920x1080 screen", index + 1)),
    };
    places.iter().enumerate().map(point).collect()
}

fn stop_times(times: Vec<u32>) -> Result<Vec<u32>, String> {
    within("the number of times", times.len(), 1..=16)?;
    times.iter().try_for_each(|&time| within("a stop time", time, 200..=10_000).map(drop))?;
    times.is_sorted().then_some(times).ok_or_else(|| "a reel may not stop before the one to its left".into())
}

type Key<T> = Option<Spanned<T>>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    layout: LayoutKeys,
    reels: ReelKeys,
    colors: ColorKeys,
    fonts: FontKeys,
    symbols: BTreeMap<Spanned<String>, SymbolKeys>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct LayoutKeys {
    window: Key<Vec<f32>>,
    gap: Key<f32>,
    frame: Key<Vec<f32>>,
    logo: Key<Vec<f32>>,
    bulbs: Key<Vec<Vec<f32>>>,
    pay_glass: Key<Vec<f32>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct ReelKeys {
    motion: Key<String>,
    easing: Key<String>,
    stop_ms: Key<Vec<u32>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct ColorKeys {
    accent: Option<Color>,
    text: Option<Color>,
    label: Option<Color>,
    button: Option<Color>,
    banner: Key<Vec<Color>>,
    outline: Option<Color>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct FontKeys {
    banner: Key<String>,
    meter: Key<String>,
    label: Key<String>,
    body: Key<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SymbolKeys {
    art: Key<String>,
    label: Key<String>,
    win: Key<String>,
    frames: Key<Vec<Spanned<String>>>,
    fps: Key<f32>,
}
