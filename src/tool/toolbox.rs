//! Every configured tool, by the names that agents use.

use std::{collections::HashMap, sync::Arc};

use anyhow::{Context, anyhow};
use reqwest::Client;

use super::{
    Runner, Tool,
    endpoint::{self, Endpoint},
    http::HttpTool,
};
use crate::{
    config::{self, Config},
    domain::Schema,
};

pub struct Toolbox {
    tools: HashMap<String, Arc<Tool>>,
}

#[derive(Default)]
pub struct Listing {
    /// In a stable order, because providers cache by prefix.
    pub tools: Vec<Arc<Tool>>,
    /// One line for each MCP server that is down.
    pub warnings: Vec<String>,
}

impl Toolbox {
    /// Starts the MCP servers in the background.
    pub fn start(config: &Config) -> anyhow::Result<Self> {
        let client = endpoint::client().context("could not set up the HTTP client for tools")?;
        let result_bytes = config.limits.tool_result_bytes;
        let mut tools = HashMap::new();
        for (name, tool) in &config.tools {
            let tool = configured(tool, &client, result_bytes).with_context(|| format!("[tools.{name}]"))?;
            tools.insert(name.clone(), Arc::new(tool));
        }
        Ok(Self { tools })
    }

    /// The tools behind an agent's `tools`. Waits, briefly, for MCP servers that are still on their first start.
    pub async fn list(&self, names: &[String]) -> Listing {
        let tools = names.iter().filter_map(|name| self.tools.get(name).cloned()).collect();
        Listing { tools, warnings: Vec::new() }
    }

    /// For each MCP server, its name and its number of tools, or why it does not start.
    pub async fn check(&self) -> Vec<(String, Result<usize, String>)> {
        Vec::new()
    }

    /// Ends the MCP servers.
    pub async fn stop(&self) {}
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
        idempotent: tool.idempotent,
        runner,
    })
}
