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
    DeferredTool, LOCKED_TOOL, Listing, Runner, Tool,
    credential::{CredentialSource, SharedSource, TokenSource},
    endpoint::{self, Endpoint},
    http::HttpTool,
    mcp, words_of,
};
use crate::{
    config::{self, Config, ToolAccess},
    domain::{MCP_SEPARATOR, Owner, Schema, is_of_mcp_server},
    shares::MemoryBudget,
};

pub struct Toolbox {
    tools: BTreeMap<String, Arc<Tool>>,
    deferred: BTreeMap<String, Arc<DeferredTool>>,
    servers: BTreeMap<String, Arc<mcp::SharedServer>>,
    per_owner: BTreeMap<String, Arc<mcp::PerOwnerServer>>,
    tokens: SharedSource,
    supervisors: TaskTracker,
    stop: CancellationToken,
}

impl Toolbox {
    /// Starts the MCP servers in the background.
    pub fn start(config: &Config, memory: MemoryBudget) -> anyhow::Result<Self> {
        let client = endpoint::client().context("could not set up the HTTP client for tools")?;
        let result_bytes = config.limits.tool_result_bytes;
        let tokens = SharedSource::default();
        let mut tools = BTreeMap::new();
        let mut deferred = BTreeMap::new();
        for (name, settings) in &config.tools {
            let (tool, http) = from_config(settings, &client, &tokens, result_bytes)
                .with_context(|| format!("[tools.{name}]"))?;
            tools.insert(name.clone(), Arc::new(tool));
            if settings.deferred
                && let Some((http, public_url)) = http.zip(config.server.public_url.clone())
            {
                deferred.insert(name.clone(), Arc::new(DeferredTool { http, public_url }));
            }
        }
        let mut servers = BTreeMap::new();
        let mut per_owner = BTreeMap::new();
        for (name, server) in &config.mcp {
            let connector = mcp::Connector::new(name, server, &client, result_bytes, &memory)
                .with_context(|| format!("[mcp.{name}]"))?;
            let connector = Arc::new(connector);
            let credential = credential(&server.access, &tokens);
            let needs_token = credential.is_some();
            if needs_token || (config.auth.is_on() && !server.shared) {
                let server = mcp::PerOwnerServer::new(connector.clone(), credential);
                per_owner.insert(name.clone(), Arc::new(server));
            }
            if !needs_token {
                let server = mcp::SharedServer::new(connector, per_owner.get(name).cloned());
                servers.insert(name.clone(), Arc::new(server));
            }
        }
        let supervisors = TaskTracker::new();
        let stop = CancellationToken::new();
        for server in servers.values() {
            supervisors.spawn(server.clone().supervise(stop.clone()));
        }
        for server in per_owner.values() {
            supervisors.spawn(server.clone().supervise(stop.clone()));
        }
        supervisors.close();
        Ok(Self { tools, deferred, servers, per_owner, tokens, supervisors, stop })
    }

    /// Call this before the first listing or call of a tool that has a `credential`.
    pub fn set_token_source(&self, source: Arc<dyn TokenSource>) {
        self.tokens.get_or_init(|| source);
    }

    /// The tools behind an agent's `tools`. Waits, briefly, for MCP servers that are still on their first start.
    pub async fn list(&self, owner: &Owner, person: Option<&str>, names: &[String]) -> Listing {
        let mut listing = Listing::default();
        let mut listed = HashSet::new();
        for name in names {
            listing.tools.extend(self.tools.get(name).cloned());
            let mut servers = self.servers.keys().chain(self.per_owner.keys());
            let server = servers.find(|server| *server == name || is_of_mcp_server(name, server));
            let Some(server) = server.filter(|server| listed.insert(*server)) else { continue };
            let mut offered = self.list_server(server, (owner.clone(), person.map(String::from))).await;
            if !names.contains(server) {
                keep_named(&mut offered, server, names);
            }
            listing.tools.extend(offered.tools);
            listing.warnings.extend(offered.warnings);
            listing.instructions.extend(offered.instructions);
        }
        let mut taken = HashSet::new();
        for twin in listing.tools.extract_if(.., |tool| !taken.insert(tool.spec.name.clone())) {
            let name = &twin.spec.name;
            listing.warnings.push(format!("two tools are named `{name}`; the second is left out"));
        }
        listing
    }

    async fn list_server(&self, name: &str, user: (Owner, Option<String>)) -> Listing {
        match (self.servers.get(name), self.per_owner.get(name)) {
            // The node's own session lists the tools, unless the user has a session, which may have others.
            (Some(server), own) if own.is_none_or(|own| !own.has_session(&user)) => server.list().await,
            // Without the box, every run would carry the state of a handshake.
            (_, Some(server)) => Box::pin(server.list(&user)).await,
            _ => Listing::default(),
        }
    }

    /// Closes the MCP sessions of an owner, or of all the owners of a whole tenant.
    pub fn close_sessions_of(&self, owner: &Owner) {
        self.per_owner.values().for_each(|server| server.close_sessions_of(owner));
    }

    pub fn deferred(&self, name: &str) -> Option<&Arc<DeferredTool>> {
        self.deferred.get(name)
    }

    /// For each MCP server that needs no `credential`, its name and its number of tools, or what is wrong with it.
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

/// Leaves only the server's tools that are among `names`, and warns of those that it lacks.
fn keep_named(offered: &mut Listing, server: &str, names: &[String]) {
    let has = |name: &str| offered.tools.iter().any(|tool| tool.spec.name == name);
    let is_locked = has(&format!("{server}{MCP_SEPARATOR}{LOCKED_TOOL}"));
    let is_down = offered.tools.is_empty() && !offered.warnings.is_empty();
    if is_locked || is_down {
        return;
    }
    for name in names.iter().filter(|name| is_of_mcp_server(name, server) && !has(name)) {
        offered
            .warnings
            .push(format!("the MCP server `{server}` offers no `{name}`, which the agent's `tools` names"));
    }
    offered.tools.retain(|tool| names.contains(&tool.spec.name));
}

fn credential(access: &ToolAccess, tokens: &SharedSource) -> Option<CredentialSource> {
    access.credential.clone().map(|name| CredentialSource { name, source: tokens.clone() })
}

fn from_config(
    tool: &config::Tool,
    client: &Client,
    tokens: &SharedSource,
    result_bytes: usize,
) -> anyhow::Result<(Tool, Option<HttpTool>)> {
    let signing_secret = tool.access.signing_secret.as_ref();
    let endpoint =
        tool.url.as_ref().map(|url| Endpoint::new(url, &tool.headers, signing_secret)).transpose()?;
    let http = endpoint.map(|endpoint| HttpTool {
        name: tool.spec.name.clone(),
        client: client.clone(),
        endpoint: Arc::new(endpoint),
        credential: credential(&tool.access, tokens),
        signing_secret: tool.access.signing_secret.clone(),
        timeout: tool.timeout,
        result_bytes,
    });
    let tool = Tool {
        schema: Schema::compile(&tool.spec.parameters).map_err(|cause| anyhow!("`parameters`: {cause}"))?,
        words: words_of(&tool.spec),
        spec: tool.spec.clone(),
        approval: tool.approval,
        approver: tool.access.approver,
        idempotent: tool.idempotent,
        runner: http.clone().map(|http| Arc::new(http) as Arc<dyn Runner>),
    };
    Ok((tool, http))
}
