//! The settings as the rest of the server sees them: defaults applied, variables expanded, names checked.

use std::{collections::BTreeMap, net::SocketAddr, path::PathBuf, sync::Arc, time::Duration};

pub use super::tools::{
    credentials::{ConfiguredOAuth, Credentials, DiscoveredOAuth, OAuth},
    settings::{McpServer, McpTransport, Selection, Tool, ToolAccess},
};
use super::{
    Hook, Model, Provider, Secret, agents::BuiltinToolNames, knowledge::Knowledge, sandbox::Sandbox,
    skills::FolderSkill,
};
pub use crate::domain::BuiltinTool;
use crate::domain::{AgentDefinition, Pattern, Permission, Price, Quota};

#[derive(Debug)]
pub struct Config {
    /// The settings file, which need not exist.
    pub file: PathBuf,
    /// The agents' `instructions_file`s.
    pub instruction_files: Vec<PathBuf>,
    pub listen: SocketAddr,
    pub database: Database,
    pub log_format: LogFormat,
    pub server: Server,
    pub limits: Limits,
    /// The file's tables, and each preset whose variables are set or that needs none.
    pub providers: BTreeMap<String, Provider>,
    /// The `[models]` tables, by `PROVIDER/NAME`.
    pub models: BTreeMap<String, Model>,
    /// The file's agents, which always include `default`.
    pub agents: BTreeMap<String, AgentDefinition>,
    /// Those of `agents` that have a `url`, which takes the place of their model.
    pub remote_agents: BTreeMap<String, RemoteAgent>,
    pub builtin_tool_names: BuiltinToolNames,
    pub tools: BTreeMap<String, Tool>,
    pub mcp: BTreeMap<String, McpServer>,
    pub hooks: Vec<Hook>,
    pub skills: BTreeMap<String, FolderSkill>,
    pub knowledge: Knowledge,
    pub sandbox: Sandbox,
    pub credentials: Credentials,
    /// The quota of owners who have none of their own.
    pub quota: Quota,
    pub auth: Auth,
    pub webhooks: BTreeMap<String, Webhook>,
}

#[derive(Debug)]
pub enum Database {
    /// `direct_url` bypasses a connection pooler, for LISTEN and migrations.
    External { url: Secret, direct_url: Secret },
    Private {
        /// If this is `None`, the private Postgres chooses a directory that its system user can reach.
        data_dir: Option<PathBuf>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

#[derive(Debug)]
pub struct Server {
    /// Where tools and browsers reach this deployment, without a trailing slash.
    pub public_url: Option<String>,
    /// The application's page that confirms a sign-in, in place of our own.
    pub connect_url: Option<url::Url>,
    pub cors_origins: Vec<String>,
    pub allow_anonymous: bool,
    pub lease: Duration,
    pub drain: Duration,
    pub unserved_timeout: Duration,
    pub keepalive: Duration,
    pub request_timeout: Duration,
    pub database_connections: u32,
    pub event_retention: Option<Duration>,
    pub thread_retention: Option<Duration>,
    pub file_retention: Option<Duration>,
}

#[derive(Debug)]
pub struct Limits {
    pub memory_bytes: usize,
    pub body_bytes: usize,
    pub file_bytes: usize,
    pub workspace_bytes: u64,
    pub workspace_files: usize,
    pub tool_result_bytes: usize,
    pub iteration_result_bytes: usize,
    pub calls_at_once: usize,
    pub runs_per_tree: usize,
    pub model_output_bytes: usize,
    pub memories_per_owner: usize,
    pub memory_prompt_bytes: usize,
    pub queued_runs_per_thread: usize,
    pub runs_per_minute: u32,
    pub active_runs: usize,
    pub streams: usize,
    pub schedules_per_owner: usize,
    /// `None` stands for the default share, which is derived from the node's whole limit.
    pub active_runs_per_end_user: Option<usize>,
    pub streams_per_end_user: Option<usize>,
}

/// A server that speaks AG-UI.
#[derive(Clone, Debug)]
pub struct RemoteAgent {
    pub url: Secret,
    pub headers: BTreeMap<String, Secret>,
    pub signing_secret: Option<Secret>,
    /// The longest wait for the agent's next event.
    pub timeout: Duration,
    pub idempotent: bool,
    /// The price of the agent's tokens when the model that it reports has no price.
    pub price: Option<Price>,
}

#[derive(Debug, Default)]
pub struct Auth {
    /// Includes `RUNWIRE_API_KEY`, as an admin key of the owner `default`.
    pub keys: Vec<ApiKey>,
    pub jwt: Option<Jwt>,
    /// The overrides that a web page may send when a backend relays its request for an owner.
    pub pages_allow: Arc<[Permission]>,
}

impl Auth {
    pub fn is_on(&self) -> bool {
        !self.keys.is_empty() || self.jwt.is_some()
    }

    /// One of the keys of `[auth.keys.NAME]`.
    pub fn key_named(&self, name: &str) -> Option<&ApiKey> {
        self.keys.iter().find(|key| key.owner == name)
    }
}

#[derive(Debug)]
pub struct ApiKey {
    pub owner: String,
    pub key: Secret,
    pub admin: bool,
    /// The agents that the key's holder may see and start, or `None` for all.
    pub agents: Option<Arc<[Pattern]>>,
}

#[derive(Clone, Debug)]
pub struct Jwt {
    pub jwks_url: Secret,
    pub issuer: String,
    pub audience: String,
    /// The claim that holds the audience.
    pub audience_claim: String,
    /// The claims that become a run's context.
    pub context_claims: Vec<String>,
    /// The agents that end users may see and start.
    pub agents: Arc<[Pattern]>,
    pub allow: Arc<[Permission]>,
    /// The claim that holds the tenant. With it, every token needs one.
    pub tenant_claim: Option<String>,
    pub tenant_admin: Option<TenantAdmins>,
    /// What an MCP client is told to ask the issuer for.
    pub mcp_scopes: Vec<String>,
}

/// A user whose `claim` is, or holds, one of the `values` is an admin of their tenant.
#[derive(Clone, Debug)]
pub struct TenantAdmins {
    pub claim: String,
    pub values: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Webhook {
    pub url: Secret,
    pub secret: Secret,
}
