//! Loads that weigh on Postgres.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use futures_util::{StreamExt, TryStreamExt, future::try_join_all, stream};
use serde_json::{Value, json};
use sqlx::{Connection, PgConnection};
use tokio::time::{sleep, sleep_until};

use super::{beside_a_neighbour, memory::run_with_photo, start};
use crate::{
    Figures,
    client::{completed, middle, millis_since, send_all, timed},
    conversation::Answer,
    node::ADMIN_KEY,
    rig::{Database, Rig, SIZE},
};

const RUNS_PER_SECOND: usize = 80;
/// The pages are counted over this many seconds.
const SAMPLE_SECONDS: usize = 5;

/// A session that holds what `pg_dump` does: a snapshot, and a lock on each table.
async fn begin_backup(database: &Database) -> Result<PgConnection> {
    let mut backup = PgConnection::connect(&database.url).await?;
    let begin = "BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT FROM runwire.runs, runwire.queue, runwire.messages LIMIT 1";
    sqlx::raw_sql(begin).execute(&mut backup).await?;
    Ok(backup)
}

/// Twenty clients list the runs for five seconds.
pub async fn listed_photos(rig: &Rig, runs: usize) -> Result<Figures> {
    let (database, node) = start(rig, "").await?;
    let mut body = run_with_photo();
    body["background"] = true.into();
    send_all((0..runs).map(|_| node.post("/v1/runs", &body))).await?;
    database.wait_until_packed().await?;
    let load = async {
        let end = Instant::now() + Duration::from_secs(5);
        let list = async |_| {
            let mut times = Vec::new();
            while Instant::now() < end {
                let start = Instant::now();
                let page = node.get("/v1/runs?limit=200&agent=default").send().await?;
                if page.status().is_success() {
                    page.bytes().await?;
                    times.push(millis_since(start));
                }
            }
            anyhow::Ok(times)
        };
        Ok(vec![("the median page, ms", middle(try_join_all((0..20).map(list)).await?.concat()))])
    };
    beside_a_neighbour(rig, &node, load).await
}

pub async fn held_snapshot(rig: &Rig, seconds: usize) -> Result<Figures> {
    let (database, node) = start(rig, "quota.active_runs = 4").await?;
    // Each run takes 40 ms, so the quota is full much of the time.
    let body = json!({"input": "3 20"});
    let first_tokens = async |seconds: usize| {
        let start = tokio::time::Instant::now();
        let run = async |index: usize| {
            sleep_until(start + Duration::from_secs(index as u64) / RUNS_PER_SECOND as u32).await;
            anyhow::Ok(Answer::to(node.post("/v1/runs", &body)).await?.first_token_ms)
        };
        let times = stream::iter(0..seconds * RUNS_PER_SECOND).map(run).buffer_unordered(32);
        times.try_collect::<Vec<_>>().await
    };
    let sample = async || {
        database.reset_statistics().await?;
        let times = first_tokens(SAMPLE_SECONDS).await?;
        let pages = database.statements("sum(shared_blks_hit + shared_blks_read)", "").await?;
        anyhow::Ok((pages / times.len() as f64, middle(times)))
    };
    let load = async {
        first_tokens(SAMPLE_SECONDS).await?;
        let (pages_before, time_before) = sample().await?;
        let _backup = begin_backup(&database).await?;
        first_tokens(seconds - SAMPLE_SECONDS).await?;
        let (pages, time) = sample().await?;
        ensure!(
            pages <= 3.0 * pages_before,
            "a run touches {pages} pages, and {pages_before} without the snapshot"
        );
        Ok(vec![
            ("pages a run before the snapshot", pages_before),
            ("pages a run in its last seconds", pages),
            ("median first token before, ms", time_before),
            ("median first token in its last seconds, ms", time),
        ])
    };
    beside_a_neighbour(rig, &node, load).await
}

/// A second node has to replace a view that the backup has read, and so needs a lock that the backup denies it.
pub async fn migration_during_backup(rig: &Rig, seconds: usize) -> Result<Figures> {
    let (database, node) = start(rig, "").await?;
    database.execute("DELETE FROM runwire.installed_files").await?;
    let mut backup = begin_backup(&database).await?;
    sqlx::raw_sql("SELECT FROM runwire.runs_with_status LIMIT 1").execute(&mut backup).await?;
    let load = async {
        let start = Instant::now();
        let second = async {
            rig.node_in(&[("DATABASE_URL", &database.url), ADMIN_KEY], "").await?;
            anyhow::Ok(millis_since(start))
        };
        let runs = async {
            let mut slowest = 0.0_f64;
            while start.elapsed().as_secs() < seconds as u64 {
                slowest = slowest
                    .max(completed(node.post("/v1/runs", &json!({"input": "1 0", "stream": false}))).await?);
                sleep(Duration::from_millis(50)).await;
            }
            backup.close().await?;
            Ok(slowest)
        };
        let (started, slowest) = tokio::try_join!(second, runs)?;
        ensure!(started > seconds as f64 * 1000.0, "the second node did not wait for the backup");
        Ok(vec![
            ("the slowest run meanwhile, ms", slowest),
            ("until the second node serves, s", started / 1000.0),
        ])
    };
    beside_a_neighbour(rig, &node, load).await
}

/// The last message of a chat of 1,000, which have 500 bytes each.
pub async fn edited_chat(rig: &Rig, edits: usize) -> Result<Figures> {
    let (database, node) = start(rig, "").await?;
    let message = |n: usize, text: String| json!({"id": n.to_string(), "role": (["user", "assistant"][n % 2]), "parts": [{"type": "text", "text": text}]});
    let prose = || std::iter::repeat_with(fastrand::alphabetic).take(500).collect();
    let mut messages: Vec<Value> = (0..999).map(|n| message(n, prose())).collect();
    let mut send = async |edit: usize| {
        messages[998] = message(998, format!("Edit {edit}\n1 0"));
        timed(node.post("/v1/agents/default/ai-sdk", &json!({"id": "chat", "messages": messages}))).await
    };
    send(0).await?;
    let size = async || {
        database.wait_until_packed().await?;
        database.execute("VACUUM FULL").await?;
        database.figure(SIZE).await
    };
    let before = size().await?;
    let load = async {
        let mut times = Vec::new();
        for edit in 1..=edits {
            times.push(send(edit).await?);
        }
        Ok(vec![("the median edit, ms", middle(times))])
    };
    let mut figures = beside_a_neighbour(rig, &node, load).await?;
    let versions = database.figure("SELECT count(*) FROM runwire.threads WHERE chat_id = 'chat'").await?;
    ensure!(versions == edits as f64 + 1.0, "the chat has {versions} versions");
    figures
        .push(("growth of the database, with the neighbour's runs, kB", (size().await? - before) / 1000.0));
    Ok(figures)
}
