//! `reelhouse run`

use std::path::PathBuf;

use clap::Args;

use super::{DataArgs, Failure};
use crate::heap;
use crate::input_file::FileError;
use crate::ledger::Mode;
use crate::machine::Tilt;
use crate::machine::service::Keys;
use crate::runtime::bench::Bench;
use crate::runtime::cabinet::{Cabinet, Opened, Parts};
use crate::runtime::chores::{Origin, Sequel};
use crate::runtime::config::{Config, Loaded};
use crate::runtime::devices::Devices;
use crate::runtime::front::Front;
use crate::runtime::host::Host;
use crate::runtime::script::{Halt, Script};
use crate::runtime::session::{Session, Stop};
use crate::runtime::store::{Store, StoreError};
use crate::runtime::{kiosk, supervisor, wall_clock};
use crate::sdl::Output;

#[derive(Args)]
pub struct RunArgs {
    #[command(flatten)]
    data: DataArgs,
    /// Run these steps and exit; `-` reads them from stdin. Demo mode only
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Open no window. A script on mock devices then runs on virtual time
    #[arg(long)]
    headless: bool,
    /// Make the run repeatable. Demo mode only
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(args: &RunArgs) -> Result<(), Failure> {
    heap::fix_threshold();
    if !args.headless && kiosk::wanted() && supervisor::supervised() {
        supervisor::wait_for_screen(&Host::this());
    }
    let (mut script, mut sequel) = (None, Sequel::Restart);
    while sequel != Sequel::Exit {
        sequel = run_once(args, &mut script, sequel == Sequel::NewBooks)?;
        supervisor::restarting();
    }
    Ok(())
}

fn output(args: &RunArgs, config: &Config) -> Result<Output, Failure> {
    Ok(match config.file.display.fullscreen.unwrap_or(config.mode() != Mode::Demo) {
        _ if args.headless => Output::Headless,
        _ if kiosk::wanted() => {
            let none = |trouble| format!("no screen was found: {trouble} Use --headless to run without one");
            Output::Kiosk { card: Host::this().screen().map_err(none).map_err(Failure::Failed)?.card }
        }
        true => Output::Fullscreen,
        false => Output::Window { size: None },
    })
}

fn open(config: &Config, store: &mut Store) -> Result<Opened, StoreError> {
    match store.open() {
        Ok((ledger, repairs)) => {
            repairs.iter().for_each(|repair| tracing::warn!("{repair}"));
            Ok(Opened::Ledger { ledger: Box::new(ledger), repairs })
        }
        Err(StoreError::Ledger(error)) => {
            let read = store.read().ok().map(|(books, _)| books);
            Ok(Opened::locked(&error, &store.folder, read, config.identity(), store.had_books()))
        }
        Err(error) => Err(error),
    }
}

/// A script outlasts a restart from the menus, and goes on from its next step.
fn run_once(args: &RunArgs, script: &mut Option<Script>, new_books: bool) -> Result<Sequel, Failure> {
    let (config, mut store) = args.data.load_to_run()?;
    if new_books {
        super::books::renew(&config, &mut store)?;
    }
    if config.mode() != Mode::Demo && script.is_some() {
        tracing::info!("set-up is saved; {} mode runs no more of the script", config.mode());
        return Ok(Sequel::Exit);
    }
    if config.mode() != Mode::Demo && (args.script.is_some() || args.seed.is_some()) {
        return Err(Failure::BadInput(format!("{} mode refuses --script and --seed", config.mode())));
    }
    let mut books = open(&config, &mut store)?;
    let loaded = match books.readable() {
        Some(books) => config.load_keeping(&books.overrides, &books.terms.games),
        None => config.load_with(&Keys::new(), &[]),
    };
    let loaded = loaded.and_then(|loaded| {
        if script.is_none() {
            let ids = loaded.games.iter().map(|game| game.terms.id.clone()).collect();
            *script = args.script.as_deref().map(|path| Script::open(path, ids)).transpose()?;
        }
        Ok(loaded)
    });
    let Loaded { games, setup } = loaded.inspect_err(|_| books.log_repairs())?;
    match &books {
        // Only a demo starts afresh without books, and only once its files have proved sound.
        Opened::Locked { tilt: Tilt::NoBooks, .. } if config.mode() == Mode::Demo => {
            books = Opened::Ledger { ledger: Box::new(store.create(&setup)?), repairs: Vec::new() };
        }
        // Only a screen or a script can show a lock; otherwise the exit status must.
        Opened::Locked { tilt, detail, .. } if args.headless && script.is_none() => {
            return Err(Failure::Failed(format!("{detail}. {}", tilt.remedy())));
        }
        Opened::Locked { tilt, detail, .. } => tracing::error!("{detail}. {}", tilt.remedy()),
        Opened::Ledger { .. } => {}
    }
    let awaited = matches!(books, Opened::Locked { tilt: Tilt::Storage, .. }).then(|| store.copy_folders());
    let output = output(args, &config).inspect_err(|_| books.log_repairs())?;
    let front = Front::open(output, &games).inspect_err(|_| books.log_repairs());
    let mut front = front.map_err(|error| Failure::Failed(error.to_string()))?;
    front.overlay = config.file.display.overlay;
    let mut bench = Bench::default();
    let devices = Devices::open(&config, &mut bench);
    let virtual_time = args.headless && script.is_some() && config.only_mocks();
    let clock = wall_clock::read(&setup.preferences);
    let parts = Parts { books, setup, devices, clock, seed: args.seed, virtual_time, screen: !args.headless };
    let origin =
        Origin { config, config_path: args.data.config.config.clone(), data: args.data.data.clone() };
    let mut session = Session::new(Cabinet::boot(parts)?, bench, front, origin, &games, virtual_time)?;
    session.awaited = awaited;
    heap::give_back();
    match session.run_to_end(script.as_ref()) {
        Ok(()) => Ok(Sequel::Exit),
        Err(Stop::Step(_, Halt::End(sequel))) => Ok(sequel),
        Err(Stop::Script(error)) => Err(error.into()),
        Err(Stop::Step(line, Halt::BadStep(cause))) => {
            let file = script.take().map(|script| script.name).unwrap_or_default();
            Err(FileError { file, place: Some((line, 1)), cause }.into())
        }
        Err(Stop::Step(_, Halt::Failed(cause))) => Err(Failure::Failed(cause)),
    }
}
