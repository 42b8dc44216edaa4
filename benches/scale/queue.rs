//! Loads of runs that wait: behind a pause, behind another owner's runs, and for a provider's rate limit.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use futures_util::future::try_join_all;
use serde_json::json;
use tokio::time::sleep;

use crate::{
    Figures,
    client::{json_of, send_all, tally},
    provider::CALLS_PER_SECOND,
    rig::Rig,
};

/// Each thread has a paused run, and a hundred queued behind it.
pub async fn blocked(rig: &Rig, runs: usize) -> Result<Figures> {
    const PER_THREAD: usize = 100;
    let database = rig.database().await?;
    let node = rig.node(&database).await?;
    node.run("/v1/runs", "1 0").await?;
    database.execute("VACUUM ANALYZE").await?;
    let empty = database.pages_per_claim().await?;

    let pausing = json!({"input": "call ask", "stream": false, "client_tools": [{"name": "ask"}]});
    for _ in 0..runs / PER_THREAD {
        let path = format!("{}/runs", node.new_thread(&json!({})).await?);
        ensure!(json_of(node.post(&path, &pausing)).await?["status"] == "paused", "the run did not pause");
        json_of(node.post(&path, &json!({"input": "1 0", "background": true, "on_busy": "queue"}))).await?;
    }
    // The rest are copies of that queued run, which is much quicker than posting them.
    database
        .execute(format!(
            "WITH copies AS MATERIALIZED (
                 SELECT q.thread_id, q.turn + n AS turn, gen_random_uuid() AS id, q.owner, needs, spec, metadata, agent, created_at
                 FROM runwire.queue q JOIN runwire.runs ON id = run_id, generate_series(1, {PER_THREAD} - 1) n
                 WHERE state = 'blocked'
             ), runs AS (
                 INSERT INTO runwire.runs (thread_id, turn, id, owner, spec, metadata, agent, created_at)
                 SELECT thread_id, turn, id, owner, spec, metadata, agent, created_at FROM copies
             )
             INSERT INTO runwire.queue (thread_id, turn, run_id, owner, needs, state)
             SELECT thread_id, turn, id, owner, needs, 'blocked' FROM copies"
        ))
        .await?;
    database.execute("VACUUM ANALYZE").await?;
    let queued = database.figure("SELECT count(*) FROM runwire.queue WHERE state = 'blocked'").await?;
    ensure!(queued == runs as f64, "{queued} runs are queued");
    Ok(vec![
        ("pages touched by a claim without them", empty),
        ("pages touched by a claim with them", database.pages_per_claim().await?),
    ])
}

/// There are ten places, and each of the first owner's runs takes one for half a second.
pub async fn crowded(rig: &Rig, runs: usize) -> Result<Figures> {
    let (alone, on_node) = first_tokens(rig, runs, "limits.active_runs = 10").await?;
    let (_, at_provider) = first_tokens(rig, runs, "providers.mock.max_concurrent = 10").await?;
    Ok(vec![
        ("another owner's first token without them, ms", alone),
        ("with them waiting for active_runs, ms", on_node),
        ("with them waiting for max_concurrent, ms", at_provider),
    ])
}

/// The second owner's median time to a token, before and after the first has queued its runs.
async fn first_tokens(rig: &Rig, runs: usize, limit: &str) -> Result<(f64, f64)> {
    const SAMPLES: usize = 5;
    const BUSY: &str = "the-key-of-the-busy-owner";
    const OTHER: &str = "the-key-of-the-other-owner";
    let database = rig.database().await?;
    let settings = format!("{limit}\nauth.keys.busy.keys = ['{BUSY}']\nauth.keys.other.keys = ['{OTHER}']");
    let node = rig.node_with(&database, &settings).await?;
    let first_token = async || {
        let mut times = Vec::new();
        for _ in 0..SAMPLES {
            let (request, start) = (node.post("/v1/runs", &json!({"input": "1 0"})), Instant::now());
            let stream = tally(request.bearer_auth(OTHER).send().await?).await?;
            times.push(stream.last_token_at.context("the run had no token")? - start);
            // Or the next would take the place that this one has just left.
            sleep(Duration::from_millis(200)).await;
        }
        times.sort();
        anyhow::Ok(times[SAMPLES / 2].as_secs_f64() * 1000.0)
    };
    let alone = first_token().await?;
    let body = json!({"input": "2 500", "background": true});
    send_all((0..runs).map(|_| node.post("/v1/runs", &body).bearer_auth(BUSY))).await?;
    Ok((alone, first_token().await?))
}

/// They start at once, and each call takes 200 ms.
pub async fn rate_limited(rig: &Rig, runs: usize) -> Result<Figures> {
    let database = rig.database().await?;
    let node = rig.node(&database).await?;
    let body = json!({"input": "3 100", "model": "mock/limited", "stream": false});
    // Until the provider allows a whole burst again.
    sleep(Duration::from_secs(1)).await;
    let start = Instant::now();
    let ended = try_join_all((0..runs).map(|_| json_of(node.post("/v1/runs", &body)))).await?;
    let rate = f64::from(CALLS_PER_SECOND.get());
    let least = (runs as f64 - rate) / rate + 0.2;
    Ok(vec![
        ("runs that failed", ended.iter().filter(|run| run["status"] != "completed").count() as f64),
        ("time, as a multiple of the least possible", start.elapsed().as_secs_f64() / least),
        ("refused calls per run", rig.provider.take_refused() as f64 / runs as f64),
    ])
}
