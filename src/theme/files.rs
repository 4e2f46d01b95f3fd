//! Finding a theme's files, in the binary or in a folder.

use std::borrow::Cow;
use std::fmt;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use crate::input_file::{FileError, Source, read_limited, unknown};

static STOCK: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// The largest picture, sound or font file.
pub const MAX_ASSET_BYTES: u64 = 16 << 20;
const MANIFEST: &str = "theme.toml";

/// Where a theme is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A folder of `assets/`, embedded in the binary.
    Stock(String),
    Folder(PathBuf),
}

impl Default for Origin {
    fn default() -> Self {
        Self::Stock("default".into())
    }
}

/// A theme's subfolders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumIter)]
#[strum(serialize_all = "kebab-case")]
pub enum Shelf {
    Art,
    Symbols,
    Sounds,
    Music,
    Fonts,
}

impl Shelf {
    /// The file types that are read, the preferred one first.
    pub fn extensions(self) -> [&'static str; 2] {
        match self {
            Self::Art | Self::Symbols => ["png", "svg"],
            Self::Sounds | Self::Music => ["wav", "ogg"],
            Self::Fonts => ["otf", "ttf"],
        }
    }
}

impl Origin {
    /// The theme that a game file names: a folder beside that file, or else a stock theme.
    /// A name that is neither gives a missing folder, which `check` reports.
    pub fn named(name: &str, game_folder: Option<&Path>) -> Self {
        let (name, stock) = (name.trim(), name.trim().to_lowercase());
        match game_folder.map(|folder| folder.join(name)) {
            Some(folder) if folder.is_dir() || !is_stock_theme(&stock) => Self::Folder(folder),
            _ => Self::Stock(stock),
        }
    }

    /// A number that changes when any file of a folder theme is saved, added or removed. It reads no file.
    pub fn stamp(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        if let Self::Folder(folder) = self {
            let assets = <Shelf as strum::IntoEnumIterator>::iter().flat_map(|shelf| self.list(shelf));
            for path in assets.map(|asset| asset.path().to_owned()).chain([folder.join(MANIFEST)]) {
                let state = fs::metadata(&path).ok().map(|file| (file.len(), file.modified().ok()));
                (path, state).hash(&mut hasher);
            }
        }
        hasher.finish()
    }

    /// The manifest's text, which is empty if the theme has none.
    pub fn manifest(&self) -> Result<Source, FileError> {
        match self {
            Self::Stock(name) if !is_stock_theme(name) => {
                let known =
                    STOCK.dirs().map(|dir| dir.path().to_string_lossy()).filter(|name| is_stock_theme(name));
                Err(FileError::whole(name, unknown("stock theme", name, known)))
            }
            Self::Stock(name) => {
                let text =
                    STOCK.get_file(Path::new(name).join(MANIFEST)).and_then(|file| file.contents_utf8());
                Ok(Source::new(format!("assets/{name}/{MANIFEST}"), text.unwrap_or_default()))
            }
            Self::Folder(folder) if !folder.is_dir() => {
                Err(FileError::whole(folder.display(), "neither a theme's folder nor a stock theme"))
            }
            Self::Folder(folder) => match child(folder, MANIFEST).filter(|path| path.is_file()) {
                Some(path) => Source::read(&path),
                None => Ok(Source::new(folder.join(MANIFEST).display().to_string(), "")),
            },
        }
    }

    /// Every file in a subfolder, hidden ones apart, in order of name.
    pub fn list(&self, shelf: Shelf) -> Vec<Asset> {
        let mut assets: Vec<Asset> = match self {
            Self::Stock(name) => {
                let dir = STOCK.get_dir(format!("{name}/{shelf}"));
                dir.into_iter().flat_map(Dir::files).map(Asset::Stock).collect()
            }
            Self::Folder(folder) => {
                let files = child(folder, &shelf.to_string()).into_iter().flat_map(|dir| entries(&dir));
                files.filter(|path| path.is_file()).map(Asset::File).collect()
            }
        };
        assets.retain(|asset| !asset.name().starts_with('.'));
        assets.sort_by(|a, b| a.path().cmp(b.path()));
        assets
    }
}

/// `assets/` holds other art too, such as the hall's.
fn is_stock_theme(name: &str) -> bool {
    STOCK.get_file(Path::new(name).join(MANIFEST)).is_some()
}

pub(super) fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// A folder's entry, whatever its letter case.
fn child(folder: &Path, name: &str) -> Option<PathBuf> {
    let named = |path: &PathBuf| path.file_name().is_some_and(|found| found.eq_ignore_ascii_case(name));
    entries(folder).into_iter().filter(named).max()
}

/// The files of one subfolder, found by name whatever their letter case.
pub struct Listing {
    shelf: Shelf,
    assets: Vec<(String, Asset)>,
}

impl Listing {
    pub fn new(origin: &Origin, shelf: Shelf) -> Self {
        Self { shelf, assets: origin.list(shelf).into_iter().map(|asset| (asset.name(), asset)).collect() }
    }

    /// The file of this name, which may leave out its extension.
    pub fn find(&self, name: &str) -> Option<Asset> {
        let name = name.trim().to_lowercase();
        let [first, second] = self.shelf.extensions().map(|extension| format!("{name}.{extension}"));
        let exact = |name: &String| self.assets.iter().find(|(found, _)| found == name);
        [first, second, name].iter().find_map(exact).map(|(_, asset)| asset.clone())
    }
}

/// One file of a theme. It is read only when it is needed.
#[derive(Clone, Debug, PartialEq)]
pub enum Asset {
    Stock(&'static include_dir::File<'static>),
    File(PathBuf),
}

impl Asset {
    fn path(&self) -> &Path {
        match self {
            Self::Stock(file) => file.path(),
            Self::File(path) => path,
        }
    }

    /// `None` for a stock file.
    pub(super) fn theme_folder(&self) -> Option<&Path> {
        match self {
            Self::Stock(_) => None,
            Self::File(path) => path.ancestors().nth(2),
        }
    }

    /// The file's name, in lower case.
    pub fn name(&self) -> String {
        self.path().file_name().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    pub fn read(&self) -> Result<Cow<'static, [u8]>, FileError> {
        match self {
            Self::Stock(file) => Ok(file.contents().into()),
            Self::File(path) => read_limited(path, MAX_ASSET_BYTES).map(Cow::from),
        }
    }

    pub fn error(&self, cause: impl fmt::Display) -> FileError {
        match self {
            Self::Stock(file) => FileError::whole(Path::new("assets").join(file.path()).display(), cause),
            Self::File(path) => FileError::whole(path.display(), cause),
        }
    }
}
