//! `reelhouse audit`

use std::io;

use clap::Args;

use super::{DataArgs, Failure};
use crate::ledger::export::{self, Format};

#[derive(Args)]
pub struct AuditArgs {
    #[command(flatten)]
    data: DataArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Print CSV, with one value a line
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

pub fn run(args: &AuditArgs) -> Result<(), Failure> {
    let (_, store) = args.data.load()?;
    let (books, damage) =
        store.read().map_err(|error| Failure::Failed(format!("{}: {error}", store.folder.display())))?;
    let format = match (args.json, args.csv) {
        (true, _) => Format::Json,
        (_, true) => Format::Csv,
        _ => Format::Text,
    };
    match export::write(format, &books, &damage, io::stdout().lock()) {
        // As under `head`.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    }
}
