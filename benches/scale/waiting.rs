//! Loads of runs that wait as rows: for deferred tools, while they are steered, and for sub-agents.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::json;
use tokio::time::sleep;

use crate::{
    Figures,
    client::{json_of, median_of, millis_since, receive, send_all, text, timed},
    node::Node,
    rig::{Database, Rig},
};

/// Nothing is sent there: the node's port is not known yet, so only a callback's path is used.
const PUBLIC_URL: &str = "http://localhost";

async fn deferring_node(rig: &Rig, database: &Database) -> Result<Node> {
    let settings = format!(
        "server.public_url = '{PUBLIC_URL}'
         tools.export = {{ url = '{}/defer', deferred = true }}
         agents.default.tools = ['export']",
        rig.provider.url
    );
    let node = rig.node_with(database, &settings).await?;
    node.run("/v1/runs", "1 0").await?;
    Ok(node)
}

/// Returns once each run has made its call and left the node.
async fn defer(node: &Node, database: &Database, path: &str, runs: usize) -> Result<()> {
    send_all((0..runs).map(|_| node.post(path, &json!({"input": "call export", "background": true}))))
        .await?;
    database.wait_until_none("runwire.queue WHERE state <> 'waiting'").await
}

/// Posts every call's result, and returns the milliseconds until all runs have completed.
async fn finish(rig: &Rig, node: &Node, database: &Database) -> Result<f64> {
    let (callbacks, start) = (rig.provider.take_callbacks(), Instant::now());
    ensure!(!callbacks.is_empty(), "no call was deferred");
    send_all(callbacks.iter().map(|url| node.post(&url[PUBLIC_URL.len()..], &json!({"result": "done"}))))
        .await?;
    database.wait_until_none("runwire.queue").await?;
    let time = millis_since(start);
    let failed =
        database.figure("SELECT count(*) FROM runwire.runs WHERE final_status <> 'completed'").await?;
    ensure!(failed == 0.0, "{failed} runs failed");
    Ok(time)
}

/// Each is another run's.
pub async fn deferred(rig: &Rig, calls: usize) -> Result<Figures> {
    const WINDOW_SECS: f64 = 3.0;
    let database = rig.database().await?;
    let node = deferring_node(rig, &database).await?;
    let ((), growth) = node.growth_during(defer(&node, &database, "/v1/runs", calls)).await?;
    database.execute("VACUUM ANALYZE").await?;
    database.reset_statistics().await?;
    let cpu = node.cpu()?;
    sleep(Duration::from_secs_f64(WINDOW_SECS)).await;
    Ok(vec![
        ("server CPU while they wait, ms a second", (node.cpu()? - cpu) / WINDOW_SECS),
        ("queries a second", database.statements("sum(calls)", "runwire.").await? / WINDOW_SECS),
        ("finishing them all, ms per call", finish(rig, &node, &database).await? / calls as f64),
        ("memory to start them all, KiB", growth),
    ])
}

/// They reach one run while it waits for a deferred tool.
pub async fn steering(rig: &Rig, messages: usize) -> Result<Figures> {
    let database = rig.database().await?;
    let node = deferring_node(rig, &database).await?;
    let path = format!("{}/runs", node.new_thread(&json!({})).await?);
    defer(&node, &database, &path, 1).await?;
    let body = json!({"input": "word ".repeat(50), "on_busy": "steer", "background": true});
    node.with_memory(async {
        let sending = median_of(messages, async || timed(node.post(&path, &body)).await).await?;
        let reading = finish(rig, &node, &database).await?;
        let run = json_of(node.get(&path)).await?["data"][0]["id"].take();
        let events = receive(node.get(&format!("/v1/runs/{}/events", text(&run)))).await?;
        ensure!(events.count(r#""kind":"execution_steered""#) == messages, "the run did not read them all");
        Ok(vec![("send one, ms", sending), ("from the tool's result to the run's end, ms", reading)])
    })
    .await
}

/// One answer calls them all, and each streams 50 tokens in a second into the parent's stream.
pub async fn subagents(rig: &Rig, children: usize) -> Result<Figures> {
    const TOKENS: usize = 50;
    let database = rig.database().await?;
    let settings = "agents.default.subagents = ['helper']\nagents.helper.description = 'Helps'";
    let node = rig.node_with(&database, settings).await?;
    node.run("/v1/runs", "1 0").await?;
    let body = json!({"input": format!("call helper 1 {children}: {TOKENS} 20"), "background": true});
    node.with_memory(async {
        let run = json_of(node.post("/v1/runs", &body)).await?;
        let read = async || {
            let stream =
                receive(node.get(&format!("/v1/runs/{}/events?subagents=true", text(&run["id"])))).await?;
            ensure!(
                stream.count(r#""kind":"llm_stream_chunk""#) == children * TOKENS + 1,
                "the stream lost tokens"
            );
            Ok(stream)
        };
        let live = read().await?;
        database.wait_until_packed().await?;
        Ok(vec![
            ("live, ms", live.millis),
            ("replay, ms", read().await?.millis),
            ("bytes of the live stream per token", live.bytes.len() as f64 / (children * TOKENS) as f64),
        ])
    })
    .await
}
