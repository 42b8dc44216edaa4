//! Another owner, who starts one small run after another.
//!
//! Its client and its provider have a thread of their own, as they would have machines of their own. On the load's
//! thread, they would wait for the benchmark and not for the node.

use std::{future::pending, thread, time::Duration};

use anyhow::Result;
use serde_json::json;
use tokio::{
    runtime::{Builder, Handle},
    time::sleep,
};

use crate::{
    client::completed,
    node::{ADMIN_KEY, Node},
    provider::Provider,
};

/// The header with which a request is the neighbour's.
pub const NEIGHBOUR: (&str, &str) = ("runwire-owner", "neighbour");
const BETWEEN_RUNS: Duration = Duration::from_millis(50);

pub struct Neighbour {
    runtime: Handle,
    http: reqwest::Client,
    pub provider_url: String,
}

impl Neighbour {
    pub async fn start() -> Result<Self> {
        let own_runtime = Builder::new_current_thread().enable_all().build()?;
        let runtime = own_runtime.handle().clone();
        thread::spawn(move || own_runtime.block_on(pending::<()>()));
        let provider_url = runtime.spawn(Provider::start()).await??.url;
        Ok(Self { runtime, http: reqwest::Client::builder().no_proxy().build()?, provider_url })
    }

    /// The time that its next run takes, in milliseconds.
    pub async fn run_on(&self, node: &Node) -> Result<f64> {
        let request = self.http.post(format!("http://{}/v1/runs", node.address));
        let request = request.bearer_auth(ADMIN_KEY.1).header(NEIGHBOUR.0, NEIGHBOUR.1);
        let request = request.json(&json!({"input": "1 0", "model": "neighbour/any", "stream": false}));
        sleep(BETWEEN_RUNS).await;
        self.runtime.spawn(completed(request)).await?
    }
}
