//! Tools and MCP servers, as the rest of the server sees them.

use std::{collections::BTreeMap, time::Duration};

use crate::{
    config::Secret,
    domain::{Approver, ToolSpec},
};

#[derive(Clone, Debug)]
pub struct Tool {
    pub spec: ToolSpec,
    /// `None` for a tool that the client runs.
    pub url: Option<Secret>,
    pub headers: BTreeMap<String, Secret>,
    pub timeout: Duration,
    /// The tool may answer 202, and post its result later.
    pub deferred: bool,
    pub idempotent: bool,
    pub approval: bool,
    pub access: ToolAccess,
}

#[derive(Clone, Debug)]
pub struct McpServer {
    pub transport: McpTransport,
    pub include: Option<Vec<String>>,
    pub exclude: Vec<String>,
    pub approval: Selection,
    pub idempotent: Selection,
    pub access: ToolAccess,
    pub timeout: Duration,
    /// All owners use one session, even with authentication on.
    pub shared: bool,
    /// The most per-owner sessions that each node keeps.
    pub max_sessions: usize,
}

#[derive(Clone, Debug)]
pub enum McpTransport {
    Stdio { command: Vec<String>, env: BTreeMap<String, Secret> },
    Http { url: Secret, headers: BTreeMap<String, Secret> },
}

/// Some of a server's tools: `true` for all, or a list of names.
#[derive(Clone, Debug)]
pub enum Selection {
    All,
    Named(Vec<String>),
}

/// Who may approve a tool's calls, and how the tool learns whom it serves.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ToolAccess {
    pub approver: Approver,
    /// The name of a table in `[credentials]`.
    pub credential: Option<String>,
    pub signing_secret: Option<Secret>,
}
