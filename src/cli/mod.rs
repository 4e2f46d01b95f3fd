//! The commands. Results go to stdout, and logs to stderr.

mod audit;
mod backup;
mod books;
mod check;
mod doctor;
mod emulate;
mod log;
mod manuals;
mod math;
mod new_game;
mod rng;
mod run;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

use crate::input_file::FileError;
use crate::runtime::config::Config;
use crate::runtime::installed;
use crate::runtime::store::{Store, StoreError};

/// Slot-machine firmware for Raspberry Pi cabinets. With no command, runs the cabinet.
#[derive(Parser)]
#[command(name = "reelhouse", version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: run::RunArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Run the cabinet
    Run(run::RunArgs),
    /// Create the books of a live cabinet
    Init(DataArgs),
    /// Archive the books and start new ones
    RamClear {
        #[command(flatten)]
        data: DataArgs,
        /// Go ahead, rather than only say what would be reset
        #[arg(long)]
        yes: bool,
    },
    /// Forget the staff PINs, so that the cabinet asks for a new one
    ResetPin(DataArgs),
    /// Validate the config, its games and their themes
    Check(ConfigArgs),
    /// Write a working game, its theme and a demo config, to edit
    NewGame {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Look at the display, input, sound, ports, GPIO and storage, and name each remedy
    Doctor(DataArgs),
    /// Print the credit and the meters, and check that they balance
    Audit(audit::AuditArgs),
    /// Copy the books and the config to a new, dated folder; the cabinet may be running
    Backup {
        /// Where to make that folder, such as /media/usb-sda1
        folder: PathBuf,
        #[command(flatten)]
        data: DataArgs,
    },
    /// Put a backup in place of the books, which are archived, and hold its open tickets
    Restore {
        /// The folder that `backup` made
        backup: PathBuf,
        #[command(flatten)]
        data: DataArgs,
        /// Go ahead, rather than only say what would be replaced
        #[arg(long)]
        yes: bool,
    },
    /// Write the man pages and shell completions under a folder such as ~/.local/share
    Manuals { folder: PathBuf },
    /// Analyse, simulate and tune games, and write their PAR sheets
    #[command(subcommand)]
    Math(math::MathCommand),
    /// Write raw generator output, for test batteries
    Rng {
        #[arg(long, value_name = "N")]
        bytes: u64,
        /// Make the output repeatable
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
    },
    /// Serve a simulated device on a pty
    Emulate(emulate::EmulateArgs),
}

#[derive(Args)]
struct ConfigArgs {
    /// The cabinet config [default: a demo cabinet of mocks; under sudo, for commands other than
    /// `run`, the installed /etc/reelhouse/cabinet.toml]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

impl ConfigArgs {
    fn load(&self) -> Result<Config, FileError> {
        Config::load(self.config.as_deref().or_else(|| installed::config()))
    }
}

#[derive(Args)]
struct DataArgs {
    #[command(flatten)]
    config: ConfigArgs,
    /// The folder that holds the books [default: one for each mode under ~/.local/share/reelhouse]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

impl DataArgs {
    fn load(&self) -> Result<(Config, Store), FileError> {
        // The installed config's mirror is no part of some other data folder.
        Ok(self.locate(if self.data.is_some() { self.named_config() } else { self.config.load() }?))
    }

    fn load_to_write(&self) -> Result<(Config, Store), Failure> {
        let (config, store) = self.load()?;
        installed::become_owner_of(&store.folder)?;
        Ok((config, store))
    }

    /// With no config named it is a demo, even where a cabinet is installed.
    fn load_to_run(&self) -> Result<(Config, Store), Failure> {
        let (config, store) = self.locate(self.named_config()?);
        installed::become_owner_of(&store.folder)?;
        Ok((config, store))
    }

    fn named_config(&self) -> Result<Config, FileError> {
        Config::load(self.config.config.as_deref())
    }

    fn locate(&self, config: Config) -> (Config, Store) {
        let store = Store::locate(&config, self.data.as_deref());
        (config, store)
    }
}

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    log::start();
    let result = match cli.command.unwrap_or(Command::Run(cli.run)) {
        Command::Run(args) => run::run(&args),
        Command::Init(args) => books::init(&args),
        Command::RamClear { data, yes } => books::ram_clear(&data, yes),
        Command::ResetPin(args) => books::reset_pin(&args),
        Command::Check(args) => check::run(&args),
        Command::NewGame { folder } => new_game::run(&folder),
        Command::Doctor(args) => doctor::run(&args),
        Command::Audit(args) => audit::run(&args),
        Command::Emulate(args) => emulate::run(&args),
        Command::Backup { folder, data } => backup::backup(&data, &folder),
        Command::Restore { backup, data, yes } => backup::restore(&data, &backup, yes),
        Command::Manuals { folder } => manuals::run(&folder),
        Command::Math(command) => math::run(command),
        Command::Rng { bytes, seed } => rng::run(bytes, seed),
    };
    let Err(failure) = result else { return ExitCode::SUCCESS };
    log::fail(&failure);
    ExitCode::from(if matches!(failure, Failure::BadInput(_)) { 2 } else { 1 })
}

/// Why a command did not finish.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Bad usage or a bad input file: exit status 2.
    #[error("{0}")]
    BadInput(String),
    /// The operation failed: exit status 1.
    #[error("{0}")]
    Failed(String),
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self::BadInput(error.to_string())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Failed(error.to_string())
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::OtherCabinet { .. } => Self::BadInput(error.to_string()),
            _ => Self::Failed(error.to_string()),
        }
    }
}
