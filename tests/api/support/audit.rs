//! What every scenario ends with: each stored run is held to the promises.

use std::collections::{BTreeMap, HashSet};

use futures_util::{StreamExt, stream};

use super::{Client, Database, Events, Launch, Value, eventually, id, ledger, promises, stream::Seen, text};

const KEY: &str = "the-key-of-the-audit-0123456789abcdef";

pub async fn audit(db: &Database, seen: &Seen) {
    let mut owners = db.column("SELECT DISTINCT owner FROM runwire.threads").await;
    owners.extend(ledger::deleted_runs(db).await.into_values().map(|run| run.owner));
    if owners.is_empty() {
        return;
    }
    // A fresh node has nothing in memory, so what it serves is what Postgres holds. Readers compare
    // each event with the first copy that any of them saw, which makes its replays prove promise 2.
    let mut launch = Launch::new().env("DATABASE_URL", db.url()).report_to(seen);
    let has_owners = owners.iter().any(|owner| owner != "default");
    if has_owners {
        launch = launch.env("RUNWIRE_API_KEY", KEY);
    }
    let node = launch.start().await;
    let client = if has_owners { node.with_key(KEY) } else { Client::clone(&node) };

    eventually("the unfinished runs to be cancelled", async || {
        // Later turns first, so that no cancel lets a queued run start.
        let sql = "SELECT run_id::text FROM runwire.queue ORDER BY turn DESC";
        let unfinished = db.column(sql).await;
        stream::iter(&unfinished).for_each_concurrent(32, async |run| drop(client.cancel(run).await)).await;
        unfinished.is_empty()
    })
    .await;

    let threads = db.column("SELECT id::text FROM runwire.threads").await;
    stream::iter(&threads).for_each_concurrent(4, |thread| audit_thread(&client, thread, seen)).await;
    ledger::check(&client, db).await;
}

async fn audit_thread(client: &Client, thread: &str, seen: &Seen) {
    let mut messages = client.list(format!("/v1/threads/{thread}/messages?limit=200")).await;
    check_history(&messages);
    // The pruner sets this after a message was announced.
    messages.iter_mut().for_each(|message| message["parked"] = false.into());

    for run in client.list(format!("/v1/threads/{thread}/runs?limit=200")).await {
        let run_id = id(&run);
        let events = match client.get(format!("/v1/runs/{run_id}/events")).try_stream().await.unwrap() {
            Ok(mut stream) => stream.finish().await,
            Err(response) => {
                response.error(410, "events_expired");
                continue;
            }
        };
        if let Err(error) = promises::check(&events) {
            let log: String = events.iter().map(|event| format!("\n{:.300}", event.to_string())).collect();
            panic!("run {run_id} breaks its promises {error:#}{log}");
        }
        assert_eq!(seen.lock()[&run_id].len(), events.len(), "promise 2: a reader saw more than is stored");
        check_run(&run, &events, &messages);
        check_children(client, &run, &events).await;
    }
}

/// Promise 7: the run and its messages are what the events announced.
fn check_run(run: &Value, events: &[Value], messages: &[Value]) {
    let end = events.one("execution_complete");
    for field in ["status", "stop_reason", "turn", "cost_usd"] {
        assert_eq!(run[field], end[field], "promise 7: the {field} of {run}");
    }
    assert_eq!(run["usage"]["total_tokens"], end["total_tokens"], "promise 7: the usage of {run}");
    let error = events.of("execution_error").pop().unwrap_or(&Value::Null);
    assert_eq!(run["error"]["message"], error["message"], "promise 7: the error of {run}");
    assert_eq!(run["pending_actions"], Value::Array(Vec::new()), "an ended run waits for nothing");

    let stored: Vec<_> = messages.iter().filter(|message| message["run_id"] == run["id"]).collect();
    let announced: Vec<_> = events.of("message_created").into_iter().map(|event| &event["message"]).collect();
    assert_eq!(stored, announced, "promise 7: the messages of run {}", run["id"]);
}

/// A call to a sub-agent has one child, however often its run was recovered.
async fn check_children(client: &Client, run: &Value, events: &[Value]) {
    let mut children = BTreeMap::new();
    for event in events.of("tool_executing") {
        let Some(child) = event["child_run_id"].as_str() else { continue };
        assert_eq!(*children.entry(text(&event["tool_call_id"])).or_insert(child), child, "a second child");
        let response = client.get(format!("/v1/runs/{child}")).await;
        if response.status != 404 {
            assert_eq!(response.expect(200)["parent_run_id"], run["id"]);
        }
    }
}

/// Promise 4 over a whole thread, imported history included.
fn check_history(messages: &[Value]) {
    assert!(messages.is_sorted_by_key(|message| message["turn"].as_u64()), "two turns ran at once");
    let (mut known, mut open) = (HashSet::new(), HashSet::new());
    for (message, position) in messages.iter().zip(1..) {
        assert_eq!(message["block_id"], format!("m{position}"));
        if message["role"] == "tool" {
            assert!(open.remove(text(&message["tool_call_id"])), "promise 4: {message} answers no call");
            continue;
        }
        assert!(open.is_empty(), "promise 4: no tool message for {open:?} before {message}");
        for call in message["parts"].as_array().unwrap().iter().filter(|part| part["type"] == "tool_call") {
            assert!(known.insert(text(&call["id"])), "two calls of one thread share an id: {call}");
            open.insert(text(&call["id"]));
        }
    }
    assert!(open.is_empty(), "promise 4: no tool message for {open:?}");
}
