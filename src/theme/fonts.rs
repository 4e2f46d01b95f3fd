//! The fonts: a theme's own, then Debian's packages, then DejaVu Sans, which is built in.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use cosmic_text::fontdb::{self, Database, FaceInfo, Family, Query, Source, Weight};
use cosmic_text::skrifa::{FontRef, MetadataProvider};
use resvg::usvg::{self, FontData, FontKey, FontResolver};

use super::files::{Asset, Origin, Shelf, entries};
use crate::input_file::FileError;

const BUILT_IN: &str = "DejaVu Sans";
/// All of a theme's own fonts, which stay in memory.
const MAX_OWN_BYTES: usize = 48 << 20;
const NOT_A_FONT: &str = "not an OpenType or TrueType font";

/// Each package, how its family names start, and its folder under `/usr/share/fonts`.
const PACKAGES: [(&str, &str, &str); 7] = [
    ("fonts-inter", "inter", "opentype/inter"),
    ("fonts-roboto-slab", "roboto slab", "opentype/roboto/slab"),
    ("fonts-league-spartan", "league spartan", "opentype/league-spartan"),
    ("fonts-lobster", "lobster", "opentype/lobster"),
    ("fonts-bebas-neue", "bebas neue", "opentype/bebas-neue"),
    ("fonts-leckerli-one", "leckerli one", "truetype/leckerli-one"),
    ("fonts-dseg", "dseg", "truetype/dseg"),
];

/// Styles that no cabinet could be read in. Leaving them out saves ten megabytes.
const SKIPPED: [&str; 4] = ["Italic", "Thin", "Light", "Display"];

fn package_files(folder: &str) -> Vec<PathBuf> {
    let mut files = entries(&Path::new("/usr/share/fonts").join(folder));
    files.retain(|path| !SKIPPED.iter().any(|style| path.to_string_lossy().contains(style)));
    files.sort();
    files
}

/// The Debian font packages that are not installed. DejaVu Sans stands in for them.
pub fn missing_font_packages() -> Vec<&'static str> {
    PACKAGES.iter().filter(|(.., folder)| package_files(folder).is_empty()).map(|(name, ..)| *name).collect()
}

/// Whether a family comes from one of the packages that are missing.
pub(super) fn is_uninstalled(family: &str) -> bool {
    let lacks = |start, folder| family.to_lowercase().starts_with(start) && package_files(folder).is_empty();
    PACKAGES.iter().any(|&(_, start, folder)| lacks(start, folder))
}

/// A font that lacks its last tables would load, and then draw nothing.
fn whole(bytes: &[u8]) -> Result<(), &'static str> {
    let font = FontRef::from_index(bytes, 0).map_err(|_| NOT_A_FONT)?;
    let mut tables = font.table_directory().table_records().iter();
    let present = tables.all(|table| table.offset() as usize + table.length() as usize <= bytes.len());
    present.then_some(()).ok_or("the font is cut short")
}

static INSTALLED: LazyLock<Arc<Fonts>> = LazyLock::new(|| {
    let mut fonts = Fonts { db: Database::new(), digest: 0 };
    // Faces are tried for a missing letter in the order that they are loaded.
    for (index, (.., folder)) in PACKAGES.iter().enumerate() {
        for bytes in package_files(folder).iter().filter_map(|path| std::fs::read(path).ok()) {
            fonts.add(Arc::new(bytes));
        }
        if index == 0 {
            fonts.add(Arc::new(dejavu::sans::regular()));
            fonts.add(Arc::new(dejavu::sans::bold()));
        }
    }
    Arc::new(fonts)
});

#[derive(Clone)]
pub(super) struct Fonts {
    pub db: Database,
    /// Changes with any font, since art that holds text is cached.
    pub digest: u64,
}

impl Fonts {
    /// The fonts that a theme may use, and a fault for each of its own that is unreadable.
    pub fn of(origin: &Origin) -> (Arc<Self>, Vec<FileError>) {
        let mut fonts = INSTALLED.clone();
        let is_font = |asset: &Asset| Shelf::Fonts.extensions().iter().any(|end| asset.name().ends_with(end));
        let mut room = MAX_OWN_BYTES;
        let mut load = |asset: Asset| {
            let bytes = asset.read()?;
            let full =
                || asset.error(format!("the theme's fonts pass their limit of {} MiB", MAX_OWN_BYTES >> 20));
            let left = room.checked_sub(bytes.len()).ok_or_else(full)?;
            whole(&bytes).map_err(|cause| asset.error(cause))?;
            room = left;
            let added = Arc::make_mut(&mut fonts).add(Arc::new(bytes));
            added.then_some(()).ok_or_else(|| asset.error(NOT_A_FONT))
        };
        let own = origin.list(Shelf::Fonts).into_iter().filter(is_font);
        let faults = own.filter_map(|asset| load(asset).err()).collect();
        (fonts, faults)
    }

    fn add(&mut self, bytes: Arc<dyn AsRef<[u8]> + Send + Sync>) -> bool {
        let mut hasher = DefaultHasher::new();
        (self.digest, crc32fast::hash((*bytes).as_ref())).hash(&mut hasher);
        self.digest = hasher.finish();
        !self.db.load_font_source(Source::Binary(bytes)).is_empty()
    }

    pub fn families(&self) -> impl Iterator<Item = &str> {
        self.db.faces().flat_map(|face| &face.families).map(|(name, _)| name.as_str())
    }

    /// The family's face nearest in weight, whatever the letter case of its name.
    pub fn find(&self, family: &str, weight: u16) -> Option<&FaceInfo> {
        let named = |wanted: &str| self.families().find(|name| name.eq_ignore_ascii_case(wanted));
        // Debian's Lobster calls itself Lobster Two.
        let family = named(family).or_else(|| named(&format!("{family} Two")))?;
        let query = Query { families: &[Family::Name(family)], weight: Weight(weight), ..Query::default() };
        self.db.face(self.db.query(&query)?)
    }

    pub fn find_or_built_in(&self, family: &str, weight: u16) -> &FaceInfo {
        self.find(family, weight)
            .or_else(|| self.find(BUILT_IN, weight))
            .expect("DejaVu Sans is always loaded")
    }

    fn key(&self, id: fontdb::ID) -> Option<FontKey> {
        self.db.faces().position(|face| face.id == id).map(|index| FontKey(index as u64))
    }
}

impl FontResolver for Fonts {
    fn select_font(&self, font: &usvg::Font) -> Option<FontKey> {
        let named = font.families().iter().find_map(|family| match family {
            usvg::FontFamily::Named(name) => self.find(name, font.weight()),
            _ => None,
        });
        self.key(named.unwrap_or_else(|| self.find_or_built_in(BUILT_IN, font.weight())).id)
    }

    fn select_fallback(&self, c: char, font: &usvg::Font, used: &[FontKey]) -> Option<FontKey> {
        let has_letter = |bytes: &[u8], index| FontRef::from_index(bytes, index).ok()?.charmap().map(c);
        let faces = self.db.faces().enumerate().map(|(index, face)| (FontKey(index as u64), face));
        faces
            .filter(|(key, face)| {
                !used.contains(key) && self.db.with_face_data(face.id, has_letter).flatten().is_some()
            })
            .min_by_key(|(_, face)| face.weight.0.abs_diff(font.weight()))
            .map(|(key, _)| key)
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        match self.db.faces().nth(key.0 as usize)? {
            FaceInfo { source: Source::Binary(data), index, .. } => {
                Some(FontData { data: data.clone(), index: *index })
            }
            _ => None,
        }
    }
}
