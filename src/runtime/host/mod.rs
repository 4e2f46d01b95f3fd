//! The computer, as the kernel and udev describe it in files.

mod inputs;
mod screens;

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use rustix::fs::Access;

pub use self::screens::{Connector, has_desktop};
use super::readings::entries;

/// What is wrong with the computer, and what its owner can do about it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}. {remedy}")]
pub struct Trouble {
    pub cause: String,
    pub remedy: String,
}

impl Trouble {
    pub fn new(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { cause: cause.into(), remedy: remedy.into() }
    }
}

pub struct Host {
    root: PathBuf,
}

impl Host {
    pub fn this() -> Self {
        Self::at("/")
    }

    /// A computer whose `/dev`, `/proc` and `/sys` are under `root`.
    pub fn at(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into() }
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        let path = path.as_ref();
        path.strip_prefix("/").map_or_else(|_| path.into(), |inside| self.root.join(inside))
    }

    pub fn has(&self, path: &str) -> bool {
        self.path(path).exists()
    }

    /// Trimmed, and empty if there is no such file.
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_default().trim().into()
    }

    /// What a folder holds whose names start with `prefix`.
    pub fn names(&self, folder: &str, prefix: &str) -> Vec<String> {
        let names = entries(self.path(folder)).into_iter();
        let names = names.filter_map(|path| Some(path.file_name()?.to_str()?.to_owned()));
        names.filter(|name| name.starts_with(prefix)).collect()
    }

    /// Whether this process could open a device. It does not, since a running cabinet may have it.
    pub fn may_open(&self, device: &str, access: Access, group: &str) -> Result<(), Trouble> {
        rustix::fs::access(self.path(device), access).map_err(|error| {
            let remedy = match io::Error::from(error).kind() {
                io::ErrorKind::NotFound => "Check that it is plugged in, and that its name is right.".into(),
                _ => format!("Add the user who runs the game to the group `{group}`, and restart."),
            };
            Trouble::new(format!("{device}: {error}"), remedy)
        })
    }
}

pub const READ: Access = Access::READ_OK;
pub const READ_WRITE: Access = Access::READ_OK.union(Access::WRITE_OK);
