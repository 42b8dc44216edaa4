//! `bash`, with real bubblewrap. Commands aim only at files and loopback servers that their test has made.

mod commands;
mod isolation;
mod limits;
mod loss;
mod setup;

use std::{fs, os::unix::fs::PermissionsExt};

use tempfile::TempDir;

use crate::{
    support::*,
    workspace::{outcomes, paths, put, read},
};

const CONFIG: &str = r#"
    [agents.default]
    sandbox = true
"#;
pub const SECRET: &str = "sandbox-secret-0123456789abcdefghijk";

pub fn bash(command: &str) -> Chat {
    Chat::new().call("bash", json!({"command": command}))
}

/// What the model is told of a command.
async fn sh(app: &App, thread: &str, command: &str) -> String {
    outcomes(app, thread, bash(command)).await.remove(0)
}

/// Starts a run, and returns once its command has written something.
async fn start_command(app: &App, thread: &str, command: &str) -> Stream {
    app.provider.push(bash(command));
    let mut stream = app.start_on(thread, json!({"input": "Go"})).await;
    stream.until("tool_progress").await;
    stream
}

/// A folder that any user may read and write, so that only the sandbox can be what stops a command.
pub fn open_folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o777)).unwrap();
    folder
}

/// `runwire sandbox`, and the table that leads a node to it.
async fn remote_sandbox() -> (Node, String) {
    let sandbox = Launch::new().arg("sandbox").env("RUNWIRE_SANDBOX_SECRET", SECRET).start().await;
    let table = format!("[sandbox]\nurl = '{}'\nsecret = '{SECRET}'\n", sandbox.url(""));
    (sandbox, table)
}

/// Runs `body` with a node that runs commands itself, as this user and as one who is not root, and with `runwire sandbox`.
/// `settings` continue `[sandbox]`.
async fn everywhere(settings: &str, body: impl AsyncFn(&App)) {
    let local = format!("{CONFIG}[sandbox]\n{settings}");
    scenario(&local, &body).await;
    if nix::unistd::Uid::effective().is_root() {
        Setup::new(&local).user(4321).run(&body).await;
    }
    let (sandbox, table) = remote_sandbox().await;
    scenario(&format!("{CONFIG}{table}{settings}"), &body).await;
    assert!(sandbox.stop().await.success());
}

/// Whether a process of this machine has this word in its command line.
fn has_process(word: &str) -> bool {
    let lines = fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .filter_map(|process| fs::read(process.path().join("cmdline")).ok());
    lines.into_iter().any(|line| String::from_utf8_lossy(&line).contains(word))
}
