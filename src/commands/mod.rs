//! What the binary does.

mod check;
mod cli;
mod database;
mod init;
mod serve;
mod signals;
mod watch;

use std::{
    io::{Write, stderr, stdout},
    process::ExitCode,
    time::Duration,
};

use anyhow::Result;
use clap::CommandFactory;

pub use self::cli::Cli;
use self::cli::Command;
use crate::{
    builtin,
    config::{Config, Flags},
    document, terminal,
};

/// Each has a stack of 2 MiB, and a burst of large bodies would otherwise start hundreds.
const BLOCKING_THREADS: usize = 64;

pub fn run(Cli { command, flags }: Cli) -> ExitCode {
    crate::shares::allocator::set_thresholds();
    let done = match command.unwrap_or(Command::Serve { watch: false }) {
        Command::Serve { watch } => block_on(serve::serve(&flags, watch)),
        Command::Check => block_on(async { check::check(load(&flags)?).await }),
        Command::Init => init::init(),
        Command::Sandbox => block_on(async { serve::serve_sandbox(flags.listen_address()?).await }),
        Command::Health => block_on(async { check::health(flags.listen_address()?).await }),
        Command::Client(command) => {
            return terminal::exit_code(block_on(terminal::run(*command, flags.named_model())));
        }
        Command::Completions { shell } => {
            // The generator panics if it cannot write.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "runwire", &mut script);
            stdout().write_all(&script).map_err(Into::into)
        }
        Command::ReadDocument => document::serve(),
    };
    let Err(error) = done else { return ExitCode::SUCCESS };
    // Not `eprintln`, which panics once the terminal has closed.
    writeln!(stderr(), "error: {error:#}").ok();
    ExitCode::FAILURE
}

fn load(flags: &Flags) -> Result<Config> {
    Config::load(flags, builtin::tool_names)
}

fn block_on<T>(command: impl Future<Output = Result<T>>) -> Result<T> {
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .max_blocking_threads(BLOCKING_THREADS)
        .enable_all()
        .build()?;
    let result = runtime.block_on(command);
    // A name lookup that hangs must not hold up the exit.
    runtime.shutdown_timeout(Duration::from_millis(100));
    result
}
