use std::process::ExitCode;

fn main() -> ExitCode {
    reelhouse::theme::serve_as_painter().unwrap_or_else(reelhouse::cli::main)
}
