//! Loads of looking into runs: search, stored model requests and replay.

use std::time::Instant;

use anyhow::{Result, ensure};
use reqwest::StatusCode;
use serde_json::json;

use crate::{
    Figures,
    client::{completed, json_of, median, median_of, millis_since, receive, text, timed},
    rig::Rig,
};

/// Each thread has a title and one ended run. The oldest hundredth are another agent's, and have failed.
pub async fn search(rig: &Rig, threads: usize) -> Result<Figures> {
    let database = rig.database().await?;
    rig.node(&database).await?;
    database
        .execute(format!(
            "WITH threads AS (
                 INSERT INTO runwire.threads (id, owner, last_turn, updated_at, title, preview)
                 SELECT lpad(to_hex(n), 32, '0')::uuid, 'default', 1, now() - interval '1 year' + n * interval '1 s',
                        'Invoice ' || md5(n::text), 'Where is my order?'
                 FROM generate_series(1, {threads}) n RETURNING *
             )
             INSERT INTO runwire.runs (thread_id, turn, id, owner, spec, metadata, created_at, ended_at,
                                       agent, final_status, error_type)
             SELECT id, 1, id, owner, '{{}}', metadata, updated_at, updated_at,
                    CASE WHEN is_old THEN 'old' ELSE 'default' END, CASE WHEN is_old THEN 'failed' ELSE 'completed' END,
                    CASE WHEN is_old THEN 'provider' END
             FROM threads, LATERAL (SELECT id <= lpad(to_hex({threads} / 100), 32, '0')::uuid) t (is_old)"
        ))
        .await?;
    database.execute("ANALYZE").await?;
    let (node, start) = (rig.node(&database).await?, Instant::now());
    // The start of the first thread's hash.
    let rare = "/v1/threads?q=c4ca4238a0";
    let time = async |path: &str| median_of(9, async || timed(node.get(path)).await).await;
    node.with_memory(async {
        while node.get(rare).send().await?.status() == StatusCode::SERVICE_UNAVAILABLE {}
        let indexing = millis_since(start) / 1000.0;
        ensure!(
            json_of(node.get(rare)).await?["data"].as_array().map(Vec::len) == Some(1),
            "it was not found"
        );
        database.execute("VACUUM ANALYZE").await?;
        Ok(vec![
            ("indexing them all, as after an upgrade, s", indexing),
            ("threads by a word that one has, ms", time(rare).await?),
            ("threads by a word that all have, ms", time("/v1/threads?q=invoice").await?),
            ("threads by two letters that none has, ms", time("/v1/threads?q=zz").await?),
            ("runs by agent, ms", time("/v1/runs?agent=old").await?),
            ("runs by error type, ms", time("/v1/runs?error_type=provider").await?),
        ])
    })
    .await
}

/// One run makes them all, each with a call whose arguments and result have 500 bytes.
pub async fn requests(rig: &Rig, requests: usize) -> Result<Figures> {
    const STORED: &str = "SELECT (SELECT sum(pg_column_size(r)) FROM runwire.model_requests r)
                               + (SELECT sum(pg_column_size(p)) FROM runwire.request_parts p)";
    let database = rig.database().await?;
    let settings = format!("tools.echo.url = '{}/echo'\nagents.default.tools = ['echo']", rig.provider.url);
    let node = rig.node_with(&database, &settings).await?;
    let input = format!("call echo {}: {}", requests - 1, "word ".repeat(100));
    let body = json!({"input": input, "max_iterations": requests, "stream": false});
    node.with_memory(async {
        let live = completed(node.post("/v1/runs", &body)).await?;
        let stored = database.figure(STORED).await?;
        let run = format!("/v1/runs/{}", text(&json_of(node.get("/v1/runs")).await?["data"][0]["id"]));
        let last = median(|| node.get(&format!("{run}/requests/{requests}"))).await?;
        let replay = receive(node.post(&format!("{run}/replay"), &json!({}))).await?;
        ensure!(replay.count(r#""kind":"tool_result""#) == requests - 1, "the replay lacks results");
        Ok(vec![
            ("bytes stored per request", stored / requests as f64),
            ("building the last one again, ms", last),
            ("the run, ms per request", live / requests as f64),
            ("its replay, ms per request", replay.millis / requests as f64),
        ])
    })
    .await
}
