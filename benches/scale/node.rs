//! A server process, and what it uses.

use std::{
    fs,
    path::Path,
    process::{ExitStatus, Stdio},
};

use anyhow::{Context, Result};
use reqwest::header::HeaderMap;
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::Command,
    sync::watch,
};
use tokio_util::task::AbortOnDropHandle;

use crate::Figures;

/// The cap on a node's heap and its threads' stacks, in bytes. An allocation beyond it ends the node.
const MEMORY_CAP: u64 = 1 << 30;

/// With this among a node's variables, its requests are an admin's, who can act for any owner.
pub const ADMIN_KEY: (&str, &str) = ("RUNWIRE_API_KEY", "the-key-of-the-benchmark-s-admin");

pub struct Node {
    /// `HOST:PORT`.
    pub address: String,
    pub http: reqwest::Client,
    pid: u32,
    /// Owns the process, which is killed when this is dropped.
    _watcher: AbortOnDropHandle<()>,
}

impl Node {
    /// `deaths` is told if the process ends by itself.
    pub async fn start(
        config: &Path,
        variables: &[(&str, &str)],
        deaths: watch::Sender<Option<ExitStatus>>,
    ) -> Result<Self> {
        let binary = std::env::var("RUNWIRE_BIN").unwrap_or_else(|_| env!("CARGO_BIN_EXE_runwire").into());
        let mut process = Command::new("prlimit")
            .args([format!("--data={MEMORY_CAP}"), binary])
            .env_clear()
            .envs(variables.iter().copied())
            .env("RUNWIRE_LISTEN", "127.0.0.1:0")
            .env("RUNWIRE_CONFIG", config)
            .stdout(Stdio::piped())
            .stderr(fs::File::create(config.with_extension("log"))?)
            .kill_on_drop(true)
            .spawn()
            .context("cannot start prlimit")?;
        let mut banner = String::new();
        BufReader::new(process.stdout.as_mut().context("no stdout")?).read_line(&mut banner).await?;
        let failure = || fs::read_to_string(config.with_extension("log")).unwrap_or_default();
        let (_, address) = banner.trim().split_once("http://").with_context(failure)?;
        let pid = process.id().context("the server has exited")?;
        let watcher = tokio::spawn(async move { _ = deaths.send_replace(process.wait().await.ok()) });
        let mut headers = HeaderMap::new();
        if let Some((_, key)) = variables.iter().find(|(name, _)| *name == ADMIN_KEY.0) {
            headers.insert("authorization", format!("Bearer {key}").parse()?);
        }
        let http = reqwest::Client::builder().no_proxy().default_headers(headers).build()?;
        Ok(Self { address: address.into(), http, pid, _watcher: AbortOnDropHandle::new(watcher) })
    }

    /// Resident memory that is not the binary's own pages, in KiB.
    pub fn memory(&self) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.pid))?;
        let line =
            status.lines().find_map(|line| line.strip_prefix("RssAnon:")).context("the node has died")?;
        Ok(line.trim().trim_end_matches(" kB").parse()?)
    }

    /// Runs `work`, and returns how far the memory rose meanwhile, in KiB.
    pub async fn growth_during<T>(&self, work: impl Future<Output = Result<T>>) -> Result<(T, f64)> {
        let before = self.memory()?;
        let (mut peak, mut work) = (before, std::pin::pin!(work));
        loop {
            let finished = tokio::time::timeout(std::time::Duration::from_millis(10), &mut work).await;
            peak = peak.max(self.memory()?);
            if let Ok(result) = finished {
                return Ok((result?, peak - before));
            }
        }
    }

    /// Adds to the figures of `work` how far the memory rose meanwhile.
    pub async fn with_memory(&self, work: impl Future<Output = Result<Figures>>) -> Result<Figures> {
        let (mut figures, growth) = self.growth_during(work).await?;
        figures.push(("memory for all that, KiB", growth));
        Ok(figures)
    }

    /// CPU time so far, in milliseconds.
    pub fn cpu(&self) -> Result<f64> {
        let mut nanoseconds = 0.0;
        for thread in fs::read_dir(format!("/proc/{}/task", self.pid))? {
            let figures = fs::read_to_string(thread?.path().join("schedstat"))?;
            nanoseconds += figures.split(' ').next().unwrap_or_default().parse::<f64>()?;
        }
        Ok(nanoseconds / 1e6)
    }
}
