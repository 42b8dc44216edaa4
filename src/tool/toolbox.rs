//! Every configured tool, by the names that agents use.

use std::{
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

use anyhow::{Context, anyhow};
use futures_util::future::join_all;
use reqwest::Client;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::{
    Listing, Runner, Tool,
    endpoint::{self, Endpoint},
    http::HttpTool,
    mcp,
};
use crate::{
    config::{self, Config},
    domain::{Owner, Schema},
};

pub struct Toolbox {
    tools: BTreeMap<String, Arc<Tool>>,
    servers: BTreeMap<String, Arc<mcp::Server>>,
    supervisors: TaskTracker,
    stop: CancellationToken,
}

impl Toolbox {
    /// Starts the MCP servers in the background.
    pub fn start(config: &Config) -> anyhow::Result<Self> {
        let client = endpoint::client().context("could not set up the HTTP client for tools")?;
        let result_bytes = config.limits.tool_result_bytes;
        let mut tools = BTreeMap::new();
        for (name, tool) in &config.tools {
            let tool = configured(tool, &client, result_bytes).with_context(|| format!("[tools.{name}]"))?;
            tools.insert(name.clone(), Arc::new(tool));
        }
        let mut servers = BTreeMap::new();
        for (name, server) in &config.mcp {
            let server = mcp::Server::new(name, server, &client, result_bytes);
            servers.insert(name.clone(), Arc::new(server.with_context(|| format!("[mcp.{name}]"))?));
        }
        let (supervisors, stop) = (TaskTracker::new(), CancellationToken::new());
        for server in servers.values() {
            supervisors.spawn(server.clone().supervise(stop.clone()));
        }
        supervisors.close();
        Ok(Self { tools, servers, supervisors, stop })
    }

    /// The tools behind an agent's `tools`. Waits, briefly, for MCP servers that are still on their first start.
    pub async fn list(&self, _owner: &Owner, names: &[String]) -> Listing {
        let mut listing = Listing::default();
        for name in names {
            listing.tools.extend(self.tools.get(name).cloned());
            if let Some(server) = self.servers.get(name) {
                let offered = server.list().await;
                listing.tools.extend(offered.tools);
                listing.warnings.extend(offered.warnings);
            }
        }
        let mut taken = HashSet::new();
        for twin in listing.tools.extract_if(.., |tool| !taken.insert(tool.spec.name.clone())) {
            listing
                .warnings
                .push(format!("two tools are named `{}`; the second is left out", twin.spec.name));
        }
        listing
    }

    /// For each MCP server, its name and its number of tools, or what is wrong with it.
    pub async fn check(&self) -> Vec<(String, Result<usize, String>)> {
        join_all(self.servers.iter().map(|(name, server)| async { (name.clone(), server.check().await) }))
            .await
    }

    /// Ends the MCP servers.
    pub async fn stop(&self) {
        self.stop.cancel();
        self.supervisors.wait().await;
    }
}

impl Drop for Toolbox {
    fn drop(&mut self) {
        self.stop.cancel();
    }
}

fn configured(tool: &config::Tool, client: &Client, result_bytes: usize) -> anyhow::Result<Tool> {
    let endpoint = tool.url.as_ref().map(|url| Endpoint::new(url, &tool.headers)).transpose()?;
    let runner = endpoint.map(|endpoint| -> Arc<dyn Runner> {
        let endpoint = Arc::new(endpoint);
        Arc::new(HttpTool { client: client.clone(), endpoint, timeout: tool.timeout, result_bytes })
    });
    Ok(Tool {
        schema: Schema::compile(&tool.spec.parameters).map_err(|cause| anyhow!("`parameters`: {cause}"))?,
        spec: tool.spec.clone(),
        approval: tool.approval,
        approver: tool.access.approver,
        idempotent: tool.idempotent,
        runner,
    })
}
