//! A stdio server's process, which ends with its descendants when we do.

use std::{
    collections::{BTreeMap, VecDeque},
    process::Stdio,
    sync::Arc,
    time::Duration,
};

use anyhow::Context;
use nix::{
    sys::signal::{Signal, killpg},
    unistd::Pid,
};
use parking_lot::Mutex;
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, DuplexStream},
    process::{Child, ChildStderr, ChildStdin, ChildStdout, Command},
    task::JoinHandle,
    time::timeout,
};

use crate::{config::Secret, outbound::Scrubber, tool::json};

/// All that a server gets of our environment, which holds the keys of providers and the database.
const INHERITED: [&str; 10] =
    ["PATH", "HOME", "USER", "LOGNAME", "SHELL", "TERM", "TMPDIR", "LANG", "LC_ALL", "TZ"];

/// Waits on a pipe that only we can write to, and then ends its process group. The kernel closes the pipe
/// however we end, `kill -9` included. A parent-death signal would miss the server that `npx` starts.
const WATCHDOG: &str = "trap '' TERM; read -r _; kill -s TERM 0; sleep 1; kill -s KILL 0";

/// The time for each of a stop's two steps. Both fit in what `docker stop` leaves after the drain.
const GRACE: Duration = Duration::from_millis(500);
const MAX_LOG_LINE: u64 = 4096;
const PIPE_BYTES: usize = 64 * 1024;
const KEPT_LOG_LINES: usize = 20;

pub struct Process {
    child: Child,
    /// This leads the server's process group, which is not ours and so does not get a terminal's Ctrl-C.
    watchdog: Child,
    group: Pid,
    logger: JoinHandle<()>,
    last_lines: Arc<Mutex<VecDeque<String>>>,
}

/// How a process ended.
#[derive(Default)]
pub struct Exit {
    /// This is set only if the process ended without a signal from us.
    pub status: Option<std::process::ExitStatus>,
    pub stderr: Vec<String>,
}

impl Process {
    pub fn spawn(
        name: &str,
        command: &[String],
        env: &BTreeMap<String, Secret>,
        scrubber: &Scrubber,
    ) -> anyhow::Result<(Self, ChildStdout, ChildStdin)> {
        let (program, arguments) = command.split_first().context("`command` is empty")?;
        let watchdog = bare_command("/bin/sh")
            .args(["-c", WATCHDOG])
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .context("could not run /bin/sh, which watches over the server")?;
        let group = Pid::from_raw(watchdog.id().expect("not waited for yet").cast_signed());
        let mut child = bare_command(program)
            .args(arguments)
            .envs(env.iter().map(|(name, value)| (name, value.expose())))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .process_group(group.as_raw())
            .spawn()
            .with_context(|| format!("could not run `{program}`"))?;
        let stdin = child.stdin.take().expect("piped");
        let stdout = child.stdout.take().expect("piped");
        let stderr = child.stderr.take().expect("piped");
        let last_lines = Arc::default();
        let logger = tokio::spawn(log(name.to_owned(), stderr, scrubber.clone(), Arc::clone(&last_lines)));
        Ok((Self { child, watchdog, group, logger, last_lines }, stdout, stdin))
    }

    /// The pipes do not tell of this, since a descendant may hold them open.
    pub async fn exited(&mut self) {
        let _ = self.child.wait().await;
    }

    /// The caller has closed the server's input, which is MCP's way of asking it to end.
    pub async fn stop(mut self) -> Exit {
        let status = timeout(GRACE, self.child.wait()).await.ok().and_then(Result::ok);
        // The group's id cannot have been reused, since its leader is not yet waited for.
        let _ = killpg(self.group, Signal::SIGTERM);
        // The end of stderr shows that the descendants, who share it, are gone too.
        let _ = timeout(GRACE, &mut self.logger).await;
        let _ = killpg(self.group, Signal::SIGKILL);
        let _ = self.child.kill().await;
        let _ = self.watchdog.wait().await;
        Exit { status, stderr: self.last_lines.lock().drain(..).collect() }
    }
}

/// Returns the server's output without `secrets`, and with each line repaired. rmcp skips a line that does not
/// parse, and its call would wait out the timeout. A line above `max_line` passes in pieces, for rmcp to refuse.
pub fn repaired(stdout: ChildStdout, max_line: usize, secrets: Scrubber) -> DuplexStream {
    let (reader, mut writer) = tokio::io::duplex(PIPE_BYTES);
    tokio::spawn(async move {
        let mut stdout = BufReader::new(stdout);
        let mut line = Vec::new();
        while let Ok(1..) = (&mut stdout).take(max_line as u64).read_until(b'\n', &mut line).await {
            let is_whole = line.ends_with(b"\n");
            let mut text = json::text(&std::mem::take(&mut line));
            if is_whole {
                text.pop();
                text = secrets.hide_in_json(text) + "\n";
            }
            if writer.write_all(text.as_bytes()).await.is_err() {
                break;
            }
        }
    });
    reader
}

fn bare_command(program: &str) -> Command {
    let mut command = Command::new(program);
    let inherited = INHERITED.into_iter().filter_map(|name| Some((name, std::env::var_os(name)?)));
    command.env_clear().envs(inherited).stdin(Stdio::piped());
    command
}

async fn log(server: String, stderr: ChildStderr, scrubber: Scrubber, kept: Arc<Mutex<VecDeque<String>>>) {
    let mut stderr = BufReader::new(stderr);
    let mut bytes = Vec::new();
    while let Ok(1..) = (&mut stderr).take(MAX_LOG_LINE).read_until(b'\n', &mut bytes).await {
        let line = scrubber.hide(String::from_utf8_lossy(&bytes).trim_end());
        bytes.clear();
        tracing::info!(server, line, "MCP server wrote to stderr");
        let mut kept = kept.lock();
        if kept.len() == KEPT_LOG_LINES {
            kept.pop_front();
        }
        kept.push_back(line);
    }
}
