use std::{io::Write, process::ExitCode};

use clap::Parser;

fn main() -> ExitCode {
    match runwire::run(&runwire::Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // Not `eprintln`, which panics once the terminal has closed.
            writeln!(std::io::stderr(), "error: {error:#}").ok();
            ExitCode::FAILURE
        }
    }
}
