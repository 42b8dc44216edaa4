//! Loads of readers: idle, stalled, and on another node.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use futures_util::future::try_join_all;
use serde_json::json;
use tokio::time::sleep;

use crate::{
    Figures,
    client::{json_of, median, millis_since, tally},
    rig::{Rig, SKIP_INDEXING},
};

/// Each stream is on a thread of its own, and the window holds one round of keep-alives.
pub async fn idle(rig: &Rig, streams: usize) -> Result<Figures> {
    const WINDOW_SECS: f64 = 15.0;
    let database = rig.database().await?;
    let node = rig.node(&database).await?;
    let threads: Vec<String> = sqlx::query_scalar(
        "INSERT INTO runwire.threads (id, owner, updated_at)
         SELECT gen_random_uuid(), 'default', now() - interval '1 day'
         FROM generate_series(1, $1) RETURNING '/v1/threads/' || id",
    )
    .bind(streams as i64)
    .fetch_all(&database.pool)
    .await?;
    database.execute(SKIP_INDEXING).await?;
    database.execute("ANALYZE").await?;
    let rest_before = median(|| node.get(&threads[0])).await?;
    let (_sockets, growth) =
        node.growth_during(node.subscribe(threads.iter().map(|thread| format!("{thread}/events")))).await?;
    let rest = median(|| node.get(&threads[0])).await?;

    database.reset_statistics().await?;
    let cpu = node.cpu()?;
    sleep(Duration::from_secs_f64(WINDOW_SECS)).await;
    Ok(vec![
        ("GET a thread without them, µs", rest_before * 1000.0),
        ("GET a thread with them, µs", rest * 1000.0),
        ("server CPU, ms a second", (node.cpu()? - cpu) / WINDOW_SECS),
        ("queries a second", database.statements("sum(calls)", "").await? / WINDOW_SECS),
        ("memory per stream, KiB", growth / streams as f64),
    ])
}

/// 100 MB of events pass readers that have stopped reading. The kernel's socket buffers are full after
/// the first few, so the time is taken over the last three quarters.
pub async fn stalled(rig: &Rig, readers: usize) -> Result<Figures> {
    let database = rig.database().await?;
    let node = rig.node(&database).await?;
    let flood = async |thread: &str, runs: usize| {
        let start = Instant::now();
        for _ in 0..runs {
            let body = json!({"input": "4000 0 20", "model": "mock/small"});
            ensure!(
                tally(node.post(&format!("{thread}/runs"), &body).send().await?).await?.completed,
                "a run failed"
            );
        }
        Ok(millis_since(start))
    };
    let alone = node.new_thread(&json!({})).await?;
    flood(&alone, 30).await?;
    let without = flood(&alone, 90).await?;

    let thread = node.new_thread(&json!({})).await?;
    let with_stalled = async {
        let _sockets = node.subscribe(vec![format!("{thread}/events"); readers]).await?;
        flood(&thread, 30).await?;
        flood(&thread, 90).await
    };
    let (with, growth) = node.growth_during(with_stalled).await?;
    Ok(vec![
        ("another reader's time without them, ms", without),
        ("another reader's time with them, ms", with),
        ("memory per stalled reader, KiB", growth / readers as f64),
    ])
}

/// One node runs 250 tokens at 50 a second; the subscribers are on another.
pub async fn remote(rig: &Rig, subscribers: usize) -> Result<Figures> {
    const TOKENS: usize = 250;
    let database = rig.database().await?;
    let (owner, other) = (rig.node(&database).await?, rig.node(&database).await?);
    let thread = owner.new_thread(&json!({})).await?;
    let streams =
        try_join_all((0..subscribers).map(|_| other.get(&format!("{thread}/events")).send())).await?;

    database.reset_statistics().await?;
    json_of(
        owner.post(&format!("{thread}/runs"), &json!({"input": format!("{TOKENS} 20"), "background": true})),
    )
    .await?;
    let tallies = try_join_all(streams.into_iter().map(tally)).await?;
    ensure!(tallies.iter().all(|stream| stream.tokens == TOKENS), "a subscriber lost tokens");
    Ok(vec![
        ("reads of the log", database.statements("sum(calls)", "read_logs").await?),
        ("all queries of both nodes", database.statements("sum(calls)", "").await?),
    ])
}
