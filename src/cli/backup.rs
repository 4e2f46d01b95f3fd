//! `reelhouse backup` and `restore`. A backup is a data folder, with the config beside the books.

use std::io::{self, Write};
use std::path::Path;

use super::{DataArgs, Failure};
use crate::ledger::{Books, Commit, Record};
use crate::machine::Tilt;
use crate::plural::counted;
use crate::runtime::installed;
use crate::runtime::store::{BACKED_UP_CONFIG, Store, describe};
use crate::runtime::wall_clock;

fn read(store: &Store) -> Result<Books, String> {
    let (books, damage) = store.read().map_err(|error| format!("{}: {error}", store.folder.display()))?;
    damage.iter().for_each(|damage| tracing::warn!("{damage}; the other copy served"));
    Ok(books)
}

pub fn backup(args: &DataArgs, into: &Path) -> Result<(), Failure> {
    // Making it would put the backup on the card itself when the stick is not mounted.
    if !into.is_dir() {
        return Err(Failure::BadInput(format!("{} is not a folder; is the stick mounted?", into.display())));
    }
    let (config, store) = args.load()?;
    let folder = Store::back_up(read(&store).map_err(Failure::Failed)?, &config, into)?;
    Ok(writeln!(io::stdout(), "{}", folder.display())?)
}

pub fn restore(args: &DataArgs, from: &Path, yes: bool) -> Result<(), Failure> {
    let (config, mut store) = args.load()?;
    let mut books = read(&Store::of_backup(from, config.identity())).map_err(Failure::BadInput)?;
    if books.identity != config.identity() {
        return Err(Failure::BadInput(format!(
            "the backup is of {}, but {} is for {}. The backup's own config is {}",
            describe(&books.identity),
            config.source.name,
            describe(&config.identity()),
            from.join(BACKED_UP_CONFIG).display()
        )));
    }
    store.check_mode()?;
    let summary = summary(&books, store.read().ok().map(|(books, _)| books).as_ref());
    if !yes {
        return Err(Failure::BadInput(format!("{summary} Add --yes to go ahead.")));
    }
    // The holds are in the first thing written, so that no power cut can leave a ticket free.
    let records = vec![
        Record::Restored,
        Record::Latched { tilt: Tilt::Restored.to_string(), on: true },
        Record::Noted(format!("Restored from {}. {summary}", from.display())),
    ];
    let at = wall_clock::read(&books.preferences).stamp;
    let commit = Commit { number: books.commits + 1, at, records };
    books.apply(&commit).map_err(|cause| Failure::BadInput(format!("{}: {cause}", from.display())))?;
    installed::become_owner_of(&store.folder)?;
    if let Some(archive) = store.archive()? {
        writeln!(io::stdout(), "The books that were here are in {}", archive.display())?;
    }
    store.create_from(books)?;
    Ok(writeln!(io::stdout(), "Restored. {summary}")?)
}

fn summary(backup: &Books, current: Option<&Books>) -> String {
    let show = |amount| backup.preferences.currency.show(amount);
    let mut text = format!(
        "The backup ends at {}, after {}, with {} of credit. Open tickets held for approval: {}.",
        backup.at,
        counted(backup.meters.games_played, "game"),
        show(backup.credit),
        backup.tickets.outstanding_count()
    );
    if let Some(current) = current {
        let unknown =
            current.tickets.outstanding().filter(|(number, _)| backup.tickets.get(number).is_none());
        text += &format!(
            " It replaces books that end at {}, after {}, with {} of credit. Open tickets that only they know: {}.",
            current.at,
            counted(current.meters.games_played, "game"),
            show(current.credit),
            unknown.count()
        );
    }
    text
}
