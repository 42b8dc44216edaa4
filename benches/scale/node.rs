//! A server process, and what it uses.

use std::{fs, path::Path, process::Stdio};

use anyhow::{Context, Result};
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::{Child, Command},
};

pub struct Node {
    /// `HOST:PORT`.
    pub address: String,
    pub http: reqwest::Client,
    process: Child,
}

impl Node {
    pub async fn start(config: &Path, database_url: &str) -> Result<Self> {
        let binary = std::env::var("RUNWIRE_BIN").unwrap_or_else(|_| env!("CARGO_BIN_EXE_runwire").into());
        let mut process = Command::new(binary)
            .env_clear()
            .envs([("DATABASE_URL", database_url), ("RUNWIRE_LISTEN", "127.0.0.1:0")])
            .env("RUNWIRE_CONFIG", config)
            .stdout(Stdio::piped())
            .stderr(fs::File::create(config.with_extension("log"))?)
            .kill_on_drop(true)
            .spawn()?;
        let mut banner = String::new();
        BufReader::new(process.stdout.as_mut().context("no stdout")?).read_line(&mut banner).await?;
        let failure = || fs::read_to_string(config.with_extension("log")).unwrap_or_default();
        let (_, address) = banner.trim().split_once("http://").with_context(failure)?;
        Ok(Self { address: address.into(), http: reqwest::Client::builder().no_proxy().build()?, process })
    }

    /// Resident memory that is not the binary's own pages, in KiB.
    pub fn memory(&self) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.pid()?))?;
        let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).context("no RssAnon")?;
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

    /// CPU time so far, in milliseconds.
    pub fn cpu(&self) -> Result<f64> {
        let mut nanoseconds = 0.0;
        for thread in fs::read_dir(format!("/proc/{}/task", self.pid()?))? {
            let figures = fs::read_to_string(thread?.path().join("schedstat"))?;
            nanoseconds += figures.split(' ').next().unwrap_or_default().parse::<f64>()?;
        }
        Ok(nanoseconds / 1e6)
    }

    fn pid(&self) -> Result<u32> {
        self.process.id().context("the server has exited")
    }
}
