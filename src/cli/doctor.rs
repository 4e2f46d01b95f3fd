//! `reelhouse doctor`

use std::io::{self, Write};

use super::{DataArgs, Failure};
use crate::doctor::{self, Setting, Verdict};
use crate::runtime::host::{self, Host};
use crate::runtime::installed;

pub fn run(args: &DataArgs) -> Result<(), Failure> {
    // Root may open anything, so the questions are asked as the user who runs the game.
    let (config, store) = args.load_to_write()?;
    config.load_games(&[])?;
    let setting = match () {
        () if installed::holds(&config.folder) => Setting::Service,
        () if host::has_desktop() => Setting::Desktop,
        () => Setting::Console,
    };
    let findings = doctor::examine(&Host::this(), setting, &config, &store);
    let mut out = io::stdout().lock();
    writeln!(out, "Looking at {}, in {} mode", config.source.name, config.mode())?;
    findings.iter().try_for_each(|finding| writeln!(out, "{finding}"))?;
    match findings.iter().filter(|finding| matches!(finding.verdict, Verdict::Fault(_))).count() {
        0 => Ok(()),
        faults => Err(Failure::Failed(format!("faults to mend: {faults}"))),
    }
}
