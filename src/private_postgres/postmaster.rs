//! Starts and stops Postgres's main process, and clears up after an earlier one.

use std::{
    fs::{self, File},
    os::unix::process::CommandExt,
    path::Path,
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use anyhow::{Context, Error, Result, anyhow, ensure};
use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};

use super::{
    binaries::Binaries,
    folder::{Folder, Lock, POLL_INTERVAL, PORT, SUPERUSER, lock_within, open_private},
};

/// Stops Postgres when the server ends, even by `kill -9`: the kernel then closes this script's input,
/// and it signals the process group that it shares with Postgres. SIGINT asks for a fast, clean shutdown.
const WATCHDOG: &str = "read -r _; kill -s INT 0";
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(60);
const MAX_CONNECTIONS: u32 = 300;
const QUOTED_LOG_LINES: usize = 6;

pub struct Postmaster {
    process: Child,
    watchdog: Child,
}

impl Postmaster {
    /// Returns once Postgres accepts connections.
    pub fn start(folder: &Folder, binaries: &Binaries) -> Result<Self> {
        let log = clear_previous(folder)?;
        if !folder.data().exists() {
            initialize(folder, binaries, &log)?;
        }

        let mut watchdog = folder.account.command("/bin/sh");
        watchdog.args(["-c", WATCHDOG]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let watchdog = watchdog.spawn().context("cannot run /bin/sh")?;
        let process = logged(binaries.command("postgres"), &log)?
            .process_group(watchdog.id().cast_signed())
            .arg("-D")
            .arg(folder.data())
            .args(["-h", "", "-k", &folder.sockets])
            .args(["-p", &PORT.to_string(), "-N", &MAX_CONNECTIONS.to_string()])
            .spawn()
            .context("cannot run postgres")?;

        let mut postmaster = Self { process, watchdog };
        while !PidFile::read(folder).is_some_and(|file| file.pid == postmaster.pid() && file.ready) {
            if postmaster.has_ended() {
                return Err(failure("start", folder));
            }
            thread::sleep(POLL_INTERVAL);
        }
        Ok(postmaster)
    }

    pub fn pid(&self) -> u32 {
        self.process.id()
    }

    pub fn has_ended(&mut self) -> bool {
        !matches!(self.process.try_wait(), Ok(None))
    }
}

impl Drop for Postmaster {
    fn drop(&mut self) {
        if !self.has_ended() {
            shut_down(self.pid());
        }
        let _ = self.process.wait();
        let _ = self.watchdog.kill();
        let _ = self.watchdog.wait();
    }
}

/// Waits until nothing is left of an earlier Postgres, and returns the log, locked.
///
/// Every process of Postgres inherits the log as its output, and the lock with it. So the lock is
/// free exactly when the last of them has gone, which a process id cannot tell: it may belong to a
/// zombie, or to another program since a reboot.
fn clear_previous(folder: &Folder) -> Result<File> {
    let log = open_private(&folder.log())?;
    // A Postgres that somebody started by hand holds no such lock, and must be left alone.
    let own_pid_file = || PidFile::read(folder).filter(|file| file.sockets == folder.sockets);
    if lock_within(&log, Duration::from_secs(1))? == Lock::HeldElsewhere {
        if let Some(previous) = own_pid_file() {
            shut_down(previous.pid);
        }
        ensure!(
            lock_within(&log, SHUTDOWN_TIMEOUT)? == Lock::Ours,
            "an earlier Postgres still runs in {}. End the processes that `fuser {}` lists",
            folder.data().display(),
            folder.log().display(),
        );
    }
    if own_pid_file().is_some() {
        let _ = fs::remove_file(Path::new(&folder.sockets).join(format!(".s.PGSQL.{PORT}.lock")));
        let _ = fs::remove_file(folder.data().join("postmaster.pid"));
    }
    Ok(log)
}

/// Creates the database in a staging folder and renames it, so that an interrupted `initdb` is never used.
fn initialize(folder: &Folder, binaries: &Binaries, log: &File) -> Result<()> {
    let staging = folder.data().with_extension("new");
    if staging.exists() {
        fs::remove_dir_all(&staging).with_context(|| format!("cannot remove {}", staging.display()))?;
    }
    // There is no password, since the only way in is the socket, and its folder admits one user.
    let status = logged(binaries.command("initdb"), log)?
        .args(["--username", SUPERUSER, "--auth-local=trust", "--auth-host=reject"])
        .args(["--encoding=UTF8", "--locale=C", "--no-instructions"])
        .arg(&staging)
        .status()
        .context("cannot run initdb")?;
    if !status.success() {
        return Err(failure("create its database", folder));
    }
    Ok(fs::rename(staging, folder.data())?)
}

fn logged(mut command: Command, log: &File) -> Result<Command> {
    command.stdout(log.try_clone()?).stderr(log.try_clone()?);
    Ok(command)
}

fn shut_down(pid: u32) {
    let _ = kill(Pid::from_raw(pid.cast_signed()), Signal::SIGINT);
}

fn failure(action: &str, folder: &Folder) -> Error {
    let log = fs::read(folder.log()).unwrap_or_default();
    let log = String::from_utf8_lossy(&log);
    let lines: Vec<&str> = log.lines().collect();
    let tail = lines[lines.len().saturating_sub(QUOTED_LOG_LINES)..].join("\n  ");
    anyhow!("the private Postgres could not {action}. {} ends with:\n  {tail}", folder.log().display())
}

/// The fields that are needed of `postmaster.pid`.
struct PidFile {
    pid: u32,
    sockets: String,
    ready: bool,
}

impl PidFile {
    fn read(folder: &Folder) -> Option<Self> {
        let bytes = fs::read(folder.data().join("postmaster.pid")).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        let lines: Vec<&str> = text.lines().collect();
        Some(Self {
            pid: lines.first()?.parse().ok()?,
            sockets: (*lines.get(4)?).to_owned(),
            ready: lines.get(7).is_some_and(|status| status.trim() == "ready"),
        })
    }
}
