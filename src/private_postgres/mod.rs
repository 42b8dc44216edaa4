//! A Postgres of the server's own, for when there is no `DATABASE_URL`.

mod account;
mod binaries;
mod download;
mod folder;
mod location;
mod postmaster;

use std::{
    path::Path,
    process::Command,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use anyhow::Result;
use tokio::task::spawn_blocking;

pub use self::location::default_data_dir;
use self::{binaries::Binaries, download::download, folder::Folder, postmaster::Postmaster};
use crate::config::Secret;

/// How often Postgres is checked on, and the pause before it is started again.
const WATCH_INTERVAL: Duration = Duration::from_millis(500);

/// A running Postgres that only this user can reach. It is restarted if it dies, and ends when this
/// value is dropped or its process ends. It does not depend on the async runtime that started it.
pub struct PrivatePostgres {
    url: Secret,
    binaries: Binaries,
    pid: Arc<AtomicU32>,
    /// This carries no message. The supervisor stops when it is dropped.
    stop_on_drop: mpsc::Sender<()>,
    supervisor: thread::JoinHandle<()>,
}

impl PrivatePostgres {
    /// Starts the database in `data_dir`, creating it the first time, and waits until it is ready.
    pub async fn start(data_dir: &Path) -> Result<Self> {
        let data_dir = data_dir.to_owned();
        let (folder, installed) = spawn_blocking(move || -> Result<_> {
            let folder = Folder::open(&data_dir)?;
            let installed = Binaries::find(&folder);
            Ok((folder, installed))
        })
        .await??;
        let binaries = match installed {
            Some(binaries) => binaries,
            None => download(&folder).await?,
        };
        spawn_blocking(move || Self::launch(folder, binaries)).await?
    }

    fn launch(folder: Folder, binaries: Binaries) -> Result<Self> {
        let postmaster = Postmaster::start(&folder, &binaries)?;
        let pid = Arc::new(AtomicU32::new(postmaster.pid()));
        let url = folder.url();
        let (stop_on_drop, stopped) = mpsc::channel();
        let supervisor = thread::Builder::new().name("private-postgres".into()).spawn({
            let binaries = binaries.clone();
            let pid = pid.clone();
            move || supervise(postmaster, &folder, &binaries, &pid, &stopped)
        })?;
        Ok(Self { url, binaries, pid, stop_on_drop, supervisor })
    }

    /// Whether a running server holds `data_dir`.
    pub fn is_in_use(data_dir: &Path) -> bool {
        Folder::is_locked(data_dir)
    }

    /// A superuser's URL. It is the same at every start in the same folder.
    pub fn url(&self) -> Secret {
        self.url.clone()
    }

    /// The id of Postgres's main process.
    pub fn pid(&self) -> u32 {
        self.pid.load(Ordering::Relaxed)
    }

    /// One of Postgres's programs, of this database's version and as its user.
    pub fn command(&self, program: &str) -> Command {
        self.binaries.command(program)
    }

    /// Shuts Postgres down cleanly and frees the folder.
    pub async fn stop(self) {
        drop(self.stop_on_drop);
        let _ = spawn_blocking(move || self.supervisor.join()).await;
    }
}

fn supervise(
    first: Postmaster,
    folder: &Folder,
    binaries: &Binaries,
    pid: &AtomicU32,
    stopped: &mpsc::Receiver<()>,
) {
    let mut running = Some(first);
    while stopped.recv_timeout(WATCH_INTERVAL) == Err(RecvTimeoutError::Timeout) {
        if running.take_if(Postmaster::has_ended).is_some() {
            tracing::warn!("the private Postgres has ended; starting it again");
        } else if running.is_none() {
            running = Postmaster::start(folder, binaries)
                .inspect(|postmaster| pid.store(postmaster.pid(), Ordering::Relaxed))
                .inspect_err(|error| tracing::error!("{error:#}"))
                .ok();
        }
    }
}
