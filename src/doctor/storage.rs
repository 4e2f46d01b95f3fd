//! Where the books are kept.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use rustix::fs::Access;

use super::{Verdict, boot_options, fault, good, is_pi_5, warning};
use crate::ledger::{Mode, journal};
use crate::plural::counted;
use crate::runtime::config::Config;
use crate::runtime::host::Host;
use crate::runtime::readings::LOW_SPACE;
use crate::runtime::store::{Store, describe};
use crate::runtime::writer::tilt_for;

pub fn books(host: &Host, config: &Config, store: &Store) -> Vec<Verdict> {
    let mut verdicts = contents(config, store);
    if let Err(error) = store.check_durable() {
        verdicts.push(fault(
            error.to_string(),
            "Under a read-only root, give the books a partition of their own.",
        ));
    }
    let copies = store.copy_folders();
    let mut places: Vec<_> = copies.iter().filter_map(|copy| place(copy)).collect();
    places.dedup();
    verdicts.extend(places);
    if config.mode() == Mode::Demo {
        return verdicts;
    }
    let [first, second] = copies.map(|copy| fs::metadata(copy).ok().map(|found| found.dev()));
    if first.is_some() && first == second {
        let remedy = "A card can fail as a whole. Put the second on a stick, with `mirror` under [storage].";
        verdicts.push(warning("both copies are on one device", remedy));
    }
    let queueing_off =
        host.read("/boot/firmware/config.txt").lines().any(|line| line.trim() == "dtparam=sd_cqe=off");
    if is_pi_5(host) && host.has("/dev/mmcblk0") && !queueing_off {
        let remedy = "Add dtparam=sd_cqe=off to /boot/firmware/config.txt.";
        verdicts.push(warning("a Pi 5 may let the card reorder writes", remedy));
    }
    if boot_options(host).iter().any(|option| option == "overlayroot=tmpfs") {
        let remedy = "Write it as overlayroot=tmpfs:recurse=0 in /boot/firmware/cmdline.txt.";
        verdicts.push(warning("the overlay also covers the data partition", remedy));
    }
    verdicts
}

fn contents(config: &Config, store: &Store) -> Vec<Verdict> {
    let folder = store.folder.display();
    match store.read() {
        Ok((books, _)) if books.identity != config.identity() => vec![fault(
            format!("{folder} holds the books of {}", describe(&books.identity)),
            "Put that mode, id and currency back in the config, or start afresh with reelhouse ram-clear.",
        )],
        Ok((books, damage)) => {
            let whole =
                good(format!("{folder} balances, after {}", counted(books.meters.games_played, "game")));
            let remedy = "Refit the stick if that copy is on one. It is rebuilt at the next start.";
            [whole].into_iter().chain(damage.into_iter().map(|damage| warning(damage, remedy))).collect()
        }
        Err(error) if error.is_no_books() && config.mode() == Mode::Demo => {
            vec![good(format!("{folder} is made at the first start"))]
        }
        Err(error) => vec![fault(format!("{folder}: {error}"), tilt_for(&error).remedy())],
    }
}

/// What stops a copy from being written, now or once it is created.
fn place(copy: &Path) -> Option<Verdict> {
    let file = std::path::absolute(copy.join(journal::FILE)).ok()?;
    let mut existing = file.ancestors().take(2).filter(|path| path.exists()).peekable();
    let nearest = file.ancestors().find(|path| path.is_dir())?;
    let paths: Vec<&Path> = if existing.peek().is_some() { existing.collect() } else { vec![nearest] };
    let refused =
        paths.into_iter().find_map(|path| Some((path, rustix::fs::access(path, Access::WRITE_OK).err()?)));
    if let Some((path, error)) = refused {
        let remedy = match error {
            rustix::io::Errno::ROFS => {
                "Mount it for writing. A card that has made itself read-only is worn out."
            }
            _ => {
                "Mount it if it is a stick, and give the folder to the user who runs the game, with chown -R."
            }
        };
        return Some(fault(format!("{} cannot be written: {error}", path.display()), remedy));
    }
    let disk = rustix::fs::statvfs(nearest).ok()?;
    let free = disk.f_bavail.saturating_mul(disk.f_frsize);
    (free < LOW_SPACE).then(|| {
        warning(format!("only {} MiB is free", free >> 20), "Play stops when none is. Free some space.")
    })
}
