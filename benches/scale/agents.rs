//! A load of agents that are stored through the API.

use anyhow::{Result, ensure};
use reqwest::Method;
use serde_json::json;

use crate::{
    Figures,
    client::{json_of, median, send_all},
    rig::Rig,
};

pub async fn stored(rig: &Rig, agents: usize) -> Result<Figures> {
    let database = rig.database().await?;
    let node = rig.node(&database).await?;
    let time = async |agent: &str| {
        let run = || node.post("/v1/runs", &json!({"input": "1 0", "agent": agent, "stream": false}));
        ensure!(json_of(run()).await?["status"] == "completed", "the run of {agent} failed");
        median(run).await
    };
    let without = time("default").await?;

    let body = json!({"instructions": "Answer in one short sentence. ".repeat(30)});
    send_all((0..agents).map(|n| node.request(Method::PUT, &format!("/v1/agents/agent-{n}")).json(&body)))
        .await?;
    database.execute("VACUUM ANALYZE").await?;
    Ok(vec![
        ("a run without them, ms", without),
        ("a run with them, ms", time("default").await?),
        ("a run of one of them, ms", time("agent-0").await?),
    ])
}
