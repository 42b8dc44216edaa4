//! Loads of runs: many at once, of a model or a remote agent, one very long, and what they leave on disk.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use futures_util::future::try_join_all;
use serde_json::json;
use tokio::time::sleep;

use crate::{
    Figures,
    client::{json_of, millis_since, send_all, tally, text},
    node::Node,
    rig::{Rig, SIZE},
};

const WAL: &str = "SELECT pg_current_wal_insert_lsn() - '0/0'";

/// Runs of five tokens, 16 at a time, each on a new thread. It reads no table, so it also serves earlier releases.
pub async fn short(rig: &Rig, runs: usize) -> Result<Figures> {
    let database = rig.database().await?;
    let node = rig.node(&database).await?;
    let run = async |count: usize| {
        let body = json!({"input": "5 0", "model": "mock/metered"});
        send_all((0..count).map(|_| node.post("/v1/runs", &body))).await?;
        // The slowest background job that follows a run comes every five seconds.
        sleep(Duration::from_secs(6)).await;
        anyhow::Ok((rig.postgres_cpu()?, database.figure(WAL).await?))
    };
    let (cpu_before, wal_before) = run(300).await?;
    let (cpu, wal) = run(runs).await?;
    Ok(vec![
        ("Postgres's CPU a run, µs", (cpu - cpu_before) * 1000.0 / runs as f64),
        ("WAL a run, bytes", (wal - wal_before) / runs as f64),
    ])
}

/// Each run streams for 15 s, more than two leases, to a client of its own. They start over 3 s.
pub async fn concurrent(rig: &Rig, runs: usize) -> Result<Figures> {
    let database = rig.database().await?;
    stream_at_once(&rig.node(&database).await?, "default", runs, 150).await
}

/// The same of a remote agent, for 5 s.
pub async fn remote(rig: &Rig, runs: usize) -> Result<Figures> {
    let database = rig.database().await?;
    let node = rig.node_with(&database, &format!("agents.remote.url = '{}/ag-ui'", rig.provider.url)).await?;
    stream_at_once(&node, "remote", runs, 50).await
}

async fn stream_at_once(node: &Node, agent: &str, runs: usize, tokens: usize) -> Result<Figures> {
    let run = async |script: &str| {
        tally(node.post("/v1/runs", &json!({"input": script, "agent": agent})).send().await?).await
    };
    run("10 0").await?;
    let cpu = node.cpu()?;
    let all = try_join_all((0..runs).map(|index| async move {
        sleep(Duration::from_secs(3).mul_f64(index as f64 / runs as f64)).await;
        run(&format!("{tokens} 100")).await
    }));
    let (tallies, growth) = node.growth_during(all).await?;
    Ok(vec![
        (
            "runs that failed or lost a token",
            tallies.iter().filter(|run| !run.completed || run.tokens != tokens).count() as f64,
        ),
        ("runs that lost their lease", tallies.iter().filter(|run| run.resumed > 0).count() as f64),
        ("memory per run, KiB", growth / runs as f64),
        ("server CPU per token, µs", (node.cpu()? - cpu) * 1000.0 / (runs * tokens) as f64),
    ])
}

/// The replay is from a fresh node, whose memory the live run has not already grown.
pub async fn long(rig: &Rig, events: usize) -> Result<Figures> {
    let database = rig.database().await?;
    let node = rig.node(&database).await?;
    node.run("/v1/runs", "10 0").await?;
    let start = Instant::now();
    ensure!(
        node.run("/v1/runs", &format!("{events} 0 4")).await?.tokens == events,
        "the live stream lost tokens"
    );
    let live = millis_since(start);
    database.wait_until_packed().await?;

    let node = rig.node(&database).await?;
    let runs = json_of(node.get("/v1/runs")).await?;
    let replay = async |index: usize| {
        tally(node.get(&format!("/v1/runs/{}/events", text(&runs["data"][index]["id"]))).send().await?).await
    };
    replay(1).await?;
    let start = Instant::now();
    let (replayed, growth) = node.growth_during(replay(0)).await?;
    ensure!(replayed.tokens == events, "the replay lost tokens");
    Ok(vec![("live, ms", live), ("replay, ms", millis_since(start)), ("memory for the replay, KiB", growth)])
}

/// Runs of 200 tokens at 50 a second, 100 at a time, so that nearly every token has a row of its own at first.
pub async fn storage(rig: &Rig, runs: usize) -> Result<Figures> {
    let database = rig.database().await?;
    let node = rig.node(&database).await?;
    let (empty, wal_before) = (database.figure(SIZE).await?, database.figure(WAL).await?);
    let body = json!({"input": "200 20", "stream": false});
    for _ in 0..runs / 100 {
        try_join_all((0..100).map(|_| json_of(node.post("/v1/runs", &body)))).await?;
        database.wait_until_packed().await?;
        // Autovacuum would do this about once a minute.
        database.execute("VACUUM").await?;
    }
    let per_token =
        async |query, before: f64| anyhow::Ok((database.figure(query).await? - before) / (runs * 200) as f64);
    let (vacuumed, wal) = (per_token(SIZE, empty).await?, per_token(WAL, wal_before).await?);
    database.execute("VACUUM FULL").await?;
    Ok(vec![
        ("bytes per token, after VACUUM", vacuumed),
        ("bytes per token, after VACUUM FULL", per_token(SIZE, empty).await?),
        ("bytes of WAL per token", wal),
    ])
}
