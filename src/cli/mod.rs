//! The commands. Results go to stdout, and logs to stderr.

mod audit;
mod books;
mod check;
mod emulate;
mod emulate_printer;
mod new_game;
mod paper;
mod rng;
mod run;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

use crate::input_file::FileError;
use crate::runtime::config::Config;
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
    /// Print the credit and the meters, and check that they balance
    Audit(audit::AuditArgs),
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
    /// The cabinet config [default: a demo cabinet of mocks]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

impl ConfigArgs {
    fn load(&self) -> Result<Config, FileError> {
        Config::load(self.config.as_deref())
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
        let config = self.config.load()?;
        let store = Store::locate(&config, self.data.as_deref());
        Ok((config, store))
    }
}

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    tracing_subscriber::fmt().with_writer(io::stderr).with_target(false).without_time().init();
    let result = match cli.command.unwrap_or(Command::Run(cli.run)) {
        Command::Run(args) => run::run(&args),
        Command::Init(args) => books::init(&args),
        Command::RamClear { data, yes } => books::ram_clear(&data, yes),
        Command::ResetPin(args) => books::reset_pin(&args),
        Command::Check(args) => check::run(&args),
        Command::NewGame { folder } => new_game::run(&folder),
        Command::Audit(args) => audit::run(&args),
        Command::Emulate(args) => emulate::run(&args),
        Command::Rng { bytes, seed } => rng::run(bytes, seed),
    };
    let Err(failure) = result else { return ExitCode::SUCCESS };
    eprintln!("reelhouse: {failure}");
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
