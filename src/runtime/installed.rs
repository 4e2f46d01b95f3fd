//! The cabinet that the Debian package installs: where its files are, and whose they are.

use std::ffi::CString;
use std::fs;
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use nix::unistd::{self, Uid, User};

pub const CONFIG: &str = "/etc/reelhouse/cabinet.toml";
/// Holds the config and a folder for each mode.
pub const DATA: &str = "/var/lib/reelhouse";
const USER: &str = "reelhouse";

fn owner_of(path: &Path) -> Option<u32> {
    path.ancestors().find_map(|path| fs::metadata(path).ok()).map(|found| found.uid())
}

/// The config, for root and the service's own user. Anybody else has a demo of their own.
pub fn config() -> Option<&'static Path> {
    let config = Path::new(CONFIG);
    // The link goes when the package does, and the books stay.
    config.parent().filter(|link| link.is_symlink())?;
    let me = Uid::effective();
    if me.is_root() || owner_of(Path::new(DATA)) == Some(me.as_raw()) {
        return Some(config);
    }
    tracing::warn!("this is your own demo; for the installed cabinet, use sudo");
    None
}

/// Whether a config's folder is the installed one, by either of its names.
pub fn holds(config_folder: &Path) -> bool {
    let real = |path: &Path| fs::canonicalize(path).ok();
    let folder = real(&Path::new(".").join(config_folder));
    folder.is_some() && folder == real(&Path::new(DATA).join("config"))
}

/// Under sudo, becomes the service's user for good if the folder is that user's. Files that root
/// made there would lock the game out of its books.
pub fn become_owner_of(folder: &Path) -> io::Result<()> {
    if !Uid::effective().is_root() {
        return Ok(());
    }
    let owner = owner_of(&std::path::absolute(folder)?);
    if let Some(user) = User::from_name(USER)?.filter(|user| Some(user.uid.as_raw()) == owner) {
        unistd::initgroups(&CString::new(USER)?, user.gid)?;
        unistd::setgid(user.gid)?;
        unistd::setuid(user.uid)?;
    }
    Ok(())
}
