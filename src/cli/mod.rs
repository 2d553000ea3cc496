//! The command line, with a file for each command. Start at [`run`].

mod draw;
mod input;
mod solve;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::host::{files, print_diagnostics};
use crate::source::Result;

/// Solves logic puzzles, checks strategies on every case, and publishes illustrated explainers.
#[derive(Parser)]
#[command(name = "puzzlepress", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Solve),
    Draw(draw::Draw),
}

/// Runs the program with the arguments of this process.
pub fn run() -> ExitCode {
    #[cfg(feature = "custom")]
    crate::host::sandbox::enter();
    let outcome = match Cli::parse().command {
        Command::Solve(command) => command.run(),
        Command::Draw(command) => command.run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            print_diagnostics(&error.diagnostics);
            ExitCode::from(error.kind().exit_status())
        }
    }
}

/// Prints a result. A reader that stops early, as `head` does, is no error.
fn print(text: &str) -> Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(files::unwritable(Path::new("standard output"), &error))
        }
        _ => Ok(()),
    }
}
