//! Calls to tools and remote agents: each is on record, and only an idempotent one is repeated.

use std::collections::{HashMap, HashSet};

use percent_encoding::percent_decode_str;

use super::{Round, export::Logged, workload::task_of};
use crate::support::*;

const IDEMPOTENT: [&str; 2] = ["lookup", "remote"];
pub const MCP_TOOL: &str = "books__post";
const CLIENT_TOOL: &str = "locate";
/// Each answers with its name and the run's token.
const TOOLS: [&str; 7] = ["charge", "lookup", "deploy", "contacts", "export", MCP_TOOL, CLIENT_TOOL];

#[derive(Default)]
pub struct Calls {
    pub by_run: HashMap<String, Vec<ToolCall>>,
    /// Each tool's name with each token that it has got, from any run.
    pub made: HashSet<(String, String)>,
}

#[derive(Debug)]
pub struct ToolCall {
    name: String,
    owner: String,
    tenant: Option<String>,
    key: String,
    context: String,
    bearer: String,
}

impl Calls {
    pub fn record(&mut self, request: &Request) {
        let header = |name| request.header(name).unwrap_or_default().to_owned();
        let name = request.path[1..].to_owned();
        if let Some(token) = request.json["token"].as_str() {
            let is_new = self.made.insert((name.clone(), token.into()));
            assert!(is_new || IDEMPOTENT.contains(&name.as_str()), "a call was doubled: {request:?}");
        }
        self.by_run.entry(header("runwire-run-id")).or_default().push(ToolCall {
            name,
            owner: percent_decode_str(&header("runwire-owner")).decode_utf8_lossy().into(),
            tenant: request.header("runwire-tenant").map(Into::into),
            key: header("idempotency-key"),
            context: header("runwire-context"),
            bearer: header("authorization"),
        });
    }

    pub fn record_mcp(&mut self, request: &Request) {
        if request.json["method"] == "tools/call" {
            let meta = &request.json["params"]["_meta"];
            self.by_run.entry(text(&meta["runwire/run_id"]).into()).or_default().push(ToolCall {
                name: MCP_TOOL.into(),
                owner: text(&meta["runwire/owner"]).into(),
                tenant: meta["runwire/tenant"].as_str().map(Into::into),
                key: text(&meta["runwire/idempotency_key"]).into(),
                context: meta["runwire/context"].to_string(),
                bearer: String::new(),
            });
        }
    }
}

/// Takes the run's calls from the record, so that any which are left belong to no run.
pub fn check(round: &Round, Logged { run, events, .. }: &Logged) {
    let calls = round.outside.borrow_mut().calls.by_run.remove(text(&run["id"])).unwrap_or_default();
    if run["replay_of"].is_string() {
        return assert!(calls.is_empty(), "the replay {run} made {calls:?}");
    }
    let token = task_of(&run["input"]).1;
    for call in &calls {
        let ToolCall { name, owner, tenant, key, context, bearer } = call;
        let is_remote = name.starts_with("remote");
        let announces = |event: &&Value| match is_remote {
            true => event["kind"] == "remote_start",
            false => event["kind"] == "tool_executing" && event["tool_name"] == *name,
        };
        let copies = Vec::from_iter(calls.iter().filter(|other| other.name == *name));
        assert!(
            copies.len() <= events.iter().filter(announces).count(),
            "{run} made {calls:?} off the record"
        );
        assert!(copies.len() == 1 || IDEMPOTENT.contains(&name.as_str()), "{run} doubled {call:?}");
        assert!(copies.iter().all(|other| other.key == *key), "{run} changed a call's key: {calls:?}");
        assert_eq!(run["owner"], *owner, "{call:?}");
        assert_eq!(run["tenant"].as_str(), tenant.as_deref(), "{call:?}");
        assert!(run["context"]["customer"].as_str().is_none_or(|it| context.contains(it)), "{run}: {call:?}");
        assert_eq!(bearer.starts_with(&format!("Bearer {owner}.")), name == "contacts", "{run}: {call:?}");
        round.tally.checked(if is_remote { "requests to remote agents" } else { "tool calls" }, 1);
        round.tally.checked("calls with a credential", usize::from(name == "contacts"));
        round.tally.checked("calls to an MCP server", usize::from(name == MCP_TOOL));
    }
    for event in events.iter().filter(|it| it["tool_name"].as_str().is_some_and(|it| TOOLS.contains(&it))) {
        let name = text(&event["tool_name"]);
        if event["kind"] == "tool_result" {
            assert_eq!(event["result"], format!("/{name} {token}"));
            let was_made = name == CLIENT_TOOL || calls.iter().any(|call| call.name == name);
            assert!(was_made, "no call was made for {event}");
            round.tally.checked("results of a client's tool", usize::from(name == CLIENT_TOOL));
        } else if event["kind"] == "tool_error" {
            let code = text(&event["code"]);
            let is_due = ["denied", "cancelled", "outcome_unknown"].contains(&code);
            assert!(is_due || (name, code) == ("export", "timeout"), "{event}");
        }
    }
}
