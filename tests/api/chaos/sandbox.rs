//! The `runwire sandbox` that most nodes send their commands to, and its loss.

use std::{cell::RefCell, path::Path};

use chrono::{DateTime, Utc};
use tempfile::TempDir;
use tokio::{sync::Mutex, time::sleep};

use crate::{
    sandbox::{SECRET, open_folder},
    support::*,
};

pub struct Sandbox {
    /// Its lock lets one fault strike it at a time.
    process: Mutex<Node>,
    /// Keeps its address through restarts.
    front: Proxy,
    /// When each loss began, and when the process was gone.
    losses: RefCell<Vec<[DateTime<Utc>; 2]>>,
    caches: TempDir,
}

impl Sandbox {
    /// Returns nothing if bubblewrap is missing, or does not work here.
    pub async fn start() -> Option<Self> {
        let caches = open_folder();
        let launch = Launch::new().arg("sandbox").env("RUNWIRE_SANDBOX_SECRET", SECRET);
        let process = launch.env("TMPDIR", caches.path().to_str().unwrap()).spawn();
        eventually("the sandbox to start", async || !process.is_running() || process.stdout().contains('\n'))
            .await;
        if !process.is_running() {
            println!("{}", process.log());
            return None;
        }
        process.listening().await;
        let front = Proxy::to_node(&process).await;
        Some(Self { process: Mutex::new(process), front, losses: RefCell::default(), caches })
    }

    /// What leads a node to it.
    pub fn table(&self) -> String {
        format!("[sandbox]\nurl = 'http://{}'\nsecret = '{SECRET}'\n", self.front.address())
    }

    /// A `TMPDIR` that is removed after the round, with all that killed processes have left there.
    pub fn caches(&self) -> &Path {
        self.caches.path()
    }

    /// Kills it. A new process never takes up an earlier one's cache.
    pub async fn lose(&self, length: Duration) {
        let process = self.process.lock().await;
        assert!(process.is_running(), "the sandbox has died by itself");
        let began = Utc::now();
        process.signal(Signal::SIGKILL);
        // Another test's server may take the port that is now free.
        self.front.refuse();
        process.exited().await;
        self.losses.borrow_mut().push([began, Utc::now()]);
        sleep(length).await;
        process.restart().await;
        self.front.restore();
    }

    pub fn losses_during(&self, run: &Value) -> usize {
        let time = |field: &str| text(&run[field]).parse::<DateTime<Utc>>().unwrap();
        let losses = self.losses.borrow();
        losses
            .iter()
            .filter(|[began, gone]| *gone >= time("created_at") && *began <= time("ended_at"))
            .count()
    }
}
