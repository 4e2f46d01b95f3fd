//! `reelhouse manuals`

use std::fs;
use std::io;
use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Failure};

/// As Debian lays them out under `/usr/share`.
const COMPLETIONS: [(Shell, &str, &str); 3] = [
    (Shell::Bash, "bash-completion/completions", "reelhouse"),
    (Shell::Zsh, "zsh/vendor-completions", "_reelhouse"),
    (Shell::Fish, "fish/vendor_completions.d", "reelhouse.fish"),
];

pub fn run(share: &Path) -> Result<(), Failure> {
    let write = || -> io::Result<()> {
        let folder = |name| fs::create_dir_all(share.join(name)).map(|()| share.join(name));
        clap_mangen::generate_to(Cli::command(), folder("man/man1")?)?;
        for (shell, name, file) in COMPLETIONS {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "reelhouse", &mut script);
            fs::write(folder(name)?.join(file), script)?;
        }
        Ok(())
    };
    write().map_err(|error| Failure::Failed(format!("{}: {error}", share.display())))
}
