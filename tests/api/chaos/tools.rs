//! Calls to tools and remote agents: each is on record, and only an idempotent one is repeated.

use std::collections::{HashMap, HashSet};

use super::{Round, export::Logged, workload::task_of};
use crate::support::*;

const IDEMPOTENT: [&str; 2] = ["lookup", "remote"];
const HTTP_TOOLS: [&str; 5] = ["charge", "lookup", "deploy", "contacts", "export"];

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
            owner: header("runwire-owner"),
            key: header("idempotency-key"),
            context: header("runwire-context"),
            bearer: header("authorization"),
        });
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
        let ToolCall { name, owner, key, context, bearer } = call;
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
        assert!(run["context"]["customer"].as_str().is_none_or(|it| context.contains(it)), "{run}: {call:?}");
        assert_eq!(bearer.starts_with(&format!("Bearer {owner}.")), name == "contacts", "{run}: {call:?}");
        round.tally.checked(if is_remote { "requests to remote agents" } else { "tool calls" }, 1);
        round.tally.checked("calls with a credential", usize::from(name == "contacts"));
    }
    for event in
        events.iter().filter(|it| it["tool_name"].as_str().is_some_and(|it| HTTP_TOOLS.contains(&it)))
    {
        let name = text(&event["tool_name"]);
        if event["kind"] == "tool_result" {
            assert_eq!(event["result"], format!("/{name} {token}"));
            assert!(calls.iter().any(|call| call.name == name), "no call was made for {event}");
        } else if event["kind"] == "tool_error" {
            let code = text(&event["code"]);
            let is_due = ["denied", "cancelled", "outcome_unknown"].contains(&code);
            assert!(is_due || (name, code) == ("export", "timeout"), "{event}");
        }
    }
}
