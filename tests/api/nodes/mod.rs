//! Runs across nodes, crashes, deploys and database outages, with real processes and signals.

mod across;
mod bad_rows;
mod crash;
mod deploy;
mod generations;
mod outage;
mod pooler;
mod queue;
mod races;
mod skew;
pub mod unwritable;

use crate::support::*;

const TOOLS: &str = r#"
    [agents.default]
    tools = ["charge", "lookup", "mail"]
    [tools.charge]
    [tools.mail]
    [tools.lookup]
    idempotent = true
"#;

/// For tests that wait out a lease. They start the second node only once the first is out of the way,
/// so that a busy machine cannot cause a takeover that the test did not ask for.
const SHORT_LEASE: &str = "lease_secs = 1";

fn config(server: &str) -> String {
    format!("[server]\n{server}\n{TOOLS}")
}

/// A run that has said "Half " and waits at the gate.
async fn in_mid_answer(app: &App, node: &Client, gate: &Gate) -> Stream {
    app.provider.push(Chat::new().text("Half ").gate(gate).text("and half"));
    let mut stream = node.start(json!({"input": "Hi"})).await;
    stream.until("llm_stream_chunk").await;
    stream
}

/// A run whose call to `tool` has arrived there. The tool answers once the gate is open.
async fn in_mid_tool(app: &App, tool: &str, gate: &Gate) -> Stream {
    app.provider.push(Chat::new().call(tool, json!({})));
    app.tools.on(&format!("/{tool}"), gate.holding(Reply::text("done")));
    let mut stream = app.start(json!({"input": "Hi"})).await;
    stream.until("tool_executing").await;
    gate.reached().await;
    stream
}

/// Reconnects to `node` as an EventSource would, and returns what both connections brought.
async fn resume_on(node: &Client, stream: &Stream) -> Vec<Value> {
    let request = node.get(format!("/v1/runs/{}/events", stream.run_id()));
    let rest = request.header("last-event-id", stream.last_id().unwrap()).stream().await.finish().await;
    let events = [stream.events(), rest].concat();
    promises::check(&events).unwrap();
    events
}

async fn assert_takes_another_run(node: &Client, stream: &Stream) {
    let run = node
        .run_on(&stream.thread_id(), json!({"input": "Next", "agent": "default", "on_busy": "reject"}))
        .await;
    assert_eq!(run["status"], "completed", "{run}");
}

async fn until_readiness_is(node: &Client, status: u16) {
    eventually(&format!("/readyz to answer {status}"), async || node.get("/readyz").await.status == status)
        .await;
}
