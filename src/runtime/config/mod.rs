//! The cabinet config: the file as written, then checked and turned into a machine's setup.

mod acceptor;
mod devices;
mod encoders;
mod file;
mod fingerprints;
mod games;
mod gpio;
mod keys;
mod printer;
mod setup;
mod values;
mod wires;

use std::path::{Path, PathBuf};

pub use self::acceptor::*;
pub use self::devices::*;
pub use self::file::*;
pub use self::fingerprints::sha256;
pub use self::games::*;
pub use self::gpio::*;
pub use self::keys::*;
pub use self::printer::*;
use crate::input_file::{FileError, Source};
use crate::ledger::Mode;

pub struct Config {
    pub file: ConfigFile,
    pub source: Source,
    /// Relative paths in the file start here.
    pub folder: PathBuf,
}

impl Config {
    /// Without a file, every key has its default: a demo cabinet of mocks.
    pub fn load(path: Option<&Path>) -> Result<Self, FileError> {
        match path {
            Some(path) => Self::parse(Source::read(path)?, path.parent().unwrap_or(Path::new(""))),
            None => Self::parse(Source::new("the default config", ""), Path::new("")),
        }
    }

    pub fn parse(source: Source, folder: &Path) -> Result<Self, FileError> {
        let config = Self { file: source.toml()?, source, folder: folder.into() };
        config.check_devices()?;
        config.check_limits()?;
        config.check_marks()?;
        Ok(config)
    }

    pub fn mode(&self) -> Mode {
        self.file.mode.map_or(Mode::Demo, |mode| mode.0)
    }
}
