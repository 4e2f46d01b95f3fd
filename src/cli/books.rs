//! `reelhouse init`, `ram-clear` and `reset-pin`: for whoever has the card.

use std::io::{self, Write};

use super::{DataArgs, Failure};
use crate::ledger::{Commit, Ledger, Record, Role};
use crate::machine::Setup;
use crate::machine::service::{Keys, RAM_CLEAR_RESETS};
use crate::plural::counted;
use crate::runtime::config::Config;
use crate::runtime::store::{Store, StoreError};

fn setup(config: &Config) -> Result<Setup, Failure> {
    Ok(config.load_with(&Keys::new(), &[])?.setup)
}

/// At the time of the last commit: only a running cabinet knows whether to trust the clock.
fn commit(ledger: &mut Ledger, records: Vec<Record>) -> Result<(), StoreError> {
    Ok(ledger.commit(&Commit { number: ledger.books().commits + 1, at: ledger.books().at, records })?)
}

pub fn init(args: &DataArgs) -> Result<(), Failure> {
    let (config, mut store) = args.load_to_write()?;
    let identity = store.create(&setup(&config)?)?.books().identity.clone();
    let (mode, cabinet, currency, folder) =
        (identity.mode, identity.cabinet, identity.currency, store.folder.display());
    Ok(writeln!(io::stdout(), "Created {mode} books for cabinet \"{cabinet}\", in {currency}, at {folder}")?)
}

/// Archives whatever books there are, and creates new ones.
pub fn renew(config: &Config, store: &mut Store) -> Result<String, Failure> {
    let setup = setup(config)?;
    let text = match store.archive()? {
        Some(archive) => format!("RAM clear: the old books are in {}", archive.display()),
        None => "The books were created".into(),
    };
    commit(&mut store.create(&setup)?, vec![Record::Noted(text.clone())])?;
    Ok(text)
}

pub fn ram_clear(args: &DataArgs, yes: bool) -> Result<(), Failure> {
    let (config, mut store) = args.load_to_write()?;
    store.check_mode()?;
    if !yes {
        let owed = store.read().map_or(String::new(), |(books, _)| {
            let owed = books.preferences.currency.show(books.meters.owed().unwrap_or_default());
            format!(
                " These books owe {owed} in credit and payouts, and {}.",
                counted(books.tickets.outstanding_count(), "ticket")
            )
        });
        return Err(Failure::BadInput(format!("{RAM_CLEAR_RESETS}{owed} Add --yes to go ahead.")));
    }
    Ok(writeln!(io::stdout(), "{}", renew(&config, &mut store)?)?)
}

pub fn reset_pin(args: &DataArgs) -> Result<(), Failure> {
    let (_, mut store) = args.load_to_write()?;
    let (mut ledger, _) = store.open()?;
    let text = "The PINs were reset from the command line";
    let cleared = [Role::Operator, Role::Attendant].map(|role| Record::Pin { role, hash: None });
    commit(
        &mut ledger,
        cleared.into_iter().chain([Record::PinFailures(0), Record::Noted(text.into())]).collect(),
    )?;
    Ok(writeln!(io::stdout(), "{text}")?)
}
