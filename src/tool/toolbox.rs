//! Every configured tool, by the names that agents use.

use std::sync::Arc;

use super::Tool;
use crate::config::Config;

pub struct Toolbox {}

#[derive(Default)]
pub struct Listing {
    /// In a stable order, because providers cache by prefix.
    pub tools: Vec<Arc<Tool>>,
    /// One line for each MCP server that is down.
    pub warnings: Vec<String>,
}

impl Toolbox {
    /// Starts the MCP servers in the background.
    pub fn start(_config: &Config) -> anyhow::Result<Self> {
        Ok(Self {})
    }

    /// The tools behind an agent's `tools`. Waits, briefly, for MCP servers that are still on their first start.
    pub async fn list(&self, _names: &[String]) -> Listing {
        Listing::default()
    }

    /// Ends the MCP servers.
    pub async fn stop(&self) {}
}
