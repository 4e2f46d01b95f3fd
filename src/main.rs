use std::process::ExitCode;

fn main() -> ExitCode {
    reelhouse::cli::main()
}
