//! The nodes, which differ in their files throughout.

use std::cell::Cell;

use super::{commands, hooks, owners::Owner, sandbox::Sandbox, workspaces};
use crate::{auth::jwt, support::*};

/// What every node has. A run's webhooks are queued by the node that ends it.
const BASE: &str = r#"
    [webhooks.hook]
    url = "@TOOLS@/hook"
    secret = "whsec_c2VjcmV0LW9mLXRoZS13ZWJob29rLXRlc3RzLTAxMjM="

    [server]
    drain_secs = 1
"#;

/// What a node lacks only during [`older_config`].
const COMMON: &str = r#"
    [models."mock/model"]
    context_window = 4000
    price = { input = 1.0, output = 4.0 }

    [agents.default]
    tools = ["charge", "lookup", "deploy"]
    subagents = ["helper"]
    memory = true
    title_model = "mock/namer"
    pruner = { enabled = true, curator = "mock/curator" }

    [agents.helper]
    tools = ["charge", "lookup", "deploy"]

    [tools.charge]
    [tools.lookup]
    idempotent = true
    [tools.deploy]
    approval = true

    [credentials.crm]
    token_url = "@TOOLS@/token"
    client_id = "runwire"

    [limits]
    runs_per_minute = 1000000
    schedules_per_owner = 1000000
    memories_per_owner = 10000
"#;

/// What the lean node always lacks, beside the agents that have a workspace, a sandbox or a hook.
const EXTRA: &str = r#"
    [providers.second]
    protocol = "openai-chat"
    base_url = "@PROVIDER@/second"

    [agents.clerk]
    model = "second/model"
    tools = ["export", "contacts", "locate", "books"]

    [agents.remote]
    url = "@TOOLS@/remote"
    idempotent = true
    [agents.remote-once]
    url = "@TOOLS@/remote-once"

    [tools.export]
    deferred = true
    timeout_secs = 4
    [tools.contacts]
    credential = "crm"
    [tools.locate]
    client = true

    [mcp.books]
    url = "@TOOLS@/mcp"
"#;

pub const PUBLIC_URL: &str = "https://runwire.test";

/// A node, with the network on either side of it.
pub struct Site {
    pub node: Node,
    pub config: String,
    pub front: Proxy,
    pub back: Proxy,
    pub is_struck: Cell<bool>,
}

pub async fn start(app: &App, owners: &[Owner], sandbox: Option<&Sandbox>) -> Vec<Site> {
    let full = ("full", config(owners, "lease_secs = 1", "", &extra_with_table(sandbox)));
    let files = [
        full.clone(),
        full.clone(),
        full,
        // It runs its commands itself, so a thread's copy there and the sandbox's each fall behind.
        (
            "slow",
            config(
                owners,
                "lease_secs = 2\ndatabase_connections = 4",
                "memory_prompt_bytes = 0",
                &extra(sandbox),
            ),
        ),
        ("lean", config(owners, "lease_secs = 1", "active_runs = 4\nmemory_prompt_bytes = 500", "")),
    ];
    together(files.map(async |(name, config)| {
        let config = format!("{config}\n[providers.mock]\nheaders = {{ x-node = '{name}' }}");
        let back = Proxy::to_postgres(&app.db).await;
        let change = |mut launch: Launch| {
            if let Some(sandbox) = sandbox {
                launch = launch.env("TMPDIR", sandbox.caches().to_str().unwrap());
            }
            launch.config(app.config(&config)).env("DATABASE_URL", app.db.url_via(&back))
        };
        let node = app.add_node_with(change).await;
        Site { front: Proxy::to_node(&node).await, node, config, back, is_struck: Cell::new(false) }
    }))
    .await
}

/// For the node that is there before and after the faults.
pub fn calm_config(owners: &[Owner], sandbox: Option<&Sandbox>) -> String {
    config(owners, "lease_secs = 6", "", &extra_with_table(sandbox))
}

fn extra(sandbox: Option<&Sandbox>) -> String {
    let coder = if sandbox.is_some() { commands::AGENT } else { "" };
    format!("{EXTRA}\n{}{coder}{}", workspaces::AGENT, hooks::config())
}

/// For a node that sends its commands to the sandbox.
fn extra_with_table(sandbox: Option<&Sandbox>) -> String {
    extra(sandbox) + &sandbox.map(Sandbox::table).unwrap_or_default()
}

pub fn older_config() -> String {
    format!("{BASE}lease_secs = 1")
}

fn config(owners: &[Owner], server: &str, limits: &str, extra: &str) -> String {
    let backends = owners.iter().filter(|it| it.claims.is_none());
    let keys: String = backends
        .map(|it| format!("[auth.keys.{}]\nkeys = ['{}']\nagents = ['*']\n", it.name, it.key))
        .collect();
    let end_users =
        format!("{}context_claims = ['customer']\nallow = ['schedules']\nagents = ['*']", jwt::CONFIG);
    format!("{BASE}public_url = '{PUBLIC_URL}'\n{server}\n{COMMON}{limits}\n{extra}\n{keys}{end_users}")
}
