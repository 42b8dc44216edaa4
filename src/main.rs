use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    match runwire::run(&runwire::Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
