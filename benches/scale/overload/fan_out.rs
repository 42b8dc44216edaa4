//! Loads in which one run causes ever more work.

use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::json;
use tokio::time::sleep;

use super::{beside_a_neighbour, start};
use crate::{
    Figures,
    client::{completed, json_of, receive, text},
    rig::Rig,
};

pub async fn calls_in_one_answer(rig: &Rig, calls: usize) -> Result<Figures> {
    let tool = format!("tools.large.url = '{}/megabyte'\nagents.caller.tools = ['large']", rig.provider.url);
    let (_database, node) = start(rig, &tool).await?;
    let body = json!({"input": format!("call large 1 {calls}"), "agent": "caller", "stream": false});
    let load = async { Ok(vec![("the run, ms", completed(node.post("/v1/runs", &body)).await?)]) };
    beside_a_neighbour(rig, &node, load).await
}

/// Each run calls ten sub-agents, and the root is cancelled once there are this many runs.
pub async fn cancelled_tree(rig: &Rig, runs: usize) -> Result<Figures> {
    let (database, node) =
        start(rig, "agents.lead.subagents = ['lead']\nlimits.runs_per_tree = 10000").await?;
    let size = async || database.figure("SELECT count(*) FROM runwire.runs WHERE agent = 'lead'").await;
    // A call is recorded before it is made.
    let of_tree = "runwire.model_requests JOIN runwire.runs USING (thread_id, turn) WHERE agent = 'lead'";
    let calls = async || database.figure(format!("SELECT count(*) FROM {of_tree}")).await;
    let body =
        json!({"input": "call lead 1 10: ".repeat(4) + "600 1000", "agent": "lead", "background": true});
    let grow_and_cancel = async {
        let root = json_of(node.post("/v1/runs", &body)).await?;
        while size().await? < runs as f64 {
            sleep(Duration::from_millis(50)).await;
        }
        json_of(node.post(&format!("/v1/runs/{}/cancel", text(&root["id"])), &json!({}))).await?;
        let (at_cancel, calls_at_cancel) = (size().await?, calls().await?);
        database.wait_until_none("runwire.runs WHERE agent = 'lead' AND ended_at IS NULL").await?;
        let late_runs = size().await? - at_cancel;
        ensure!(late_runs == 0.0, "{late_runs} runs started after the cancel's answer");
        Ok(vec![("model calls that began after the cancel's answer", calls().await? - calls_at_cancel)])
    };
    beside_a_neighbour(rig, &node, grow_and_cancel).await
}

pub async fn progress_flood(rig: &Rig, reports: usize) -> Result<Figures> {
    let server = format!("mcp.busy.url = '{}/mcp'\nagents.caller.tools = ['busy']", rig.provider.url);
    let (_database, node) = start(rig, &server).await?;
    let body = json!({"input": format!("call busy__work: {reports}"), "agent": "caller"});
    let load = async {
        let stream = receive(node.post("/v1/runs", &body)).await?;
        ensure!(stream.count(r#""kind":"tool_result""#) == 1, "the call failed");
        Ok(vec![
            ("reports in the log", stream.count(r#""kind":"tool_progress""#) as f64),
            ("the run, ms", stream.millis),
        ])
    };
    beside_a_neighbour(rig, &node, load).await
}
