//! Loads of stored history: one long thread, and very many short ones.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use tokio::time::sleep;

use crate::{
    Figures,
    client::{json_of, median, millis_since, text},
    rig::{PAGES_PER_CALL, Rig, SKIP_INDEXING},
};

/// The model's window holds about a hundred of the messages. The first run parks the rest.
pub async fn long_thread(rig: &Rig, messages: usize) -> Result<Figures> {
    let database = rig.database().await?;
    let node = rig.node(&database).await?;
    let message =
        |index: usize| json!({"role": (["user", "assistant"][index % 2]), "content": "word ".repeat(50)});
    let thread = node.new_thread(&json!({"messages": (0..messages).map(message).collect::<Value>()})).await?;
    let run = || {
        node.post(&format!("{thread}/runs"), &json!({"input": "1 0", "model": "mock/small", "stream": false}))
    };
    let start = Instant::now();
    ensure!(json_of(run()).await?["status"] == "completed", "the first run failed");
    let first = millis_since(start);
    database.execute("VACUUM ANALYZE").await?;
    Ok(vec![
        ("first page, ms", median(|| node.get(&format!("{thread}/messages"))).await?),
        (
            "last page, ms",
            median(|| node.get(&format!("{thread}/messages?cursor=m{}", messages - 50))).await?,
        ),
        ("the run that prunes the import, ms", first),
        ("a later run, ms", median(run).await?),
    ])
}

/// Each thread has one ended run. One in a hundred has metadata, and one in a hundred has failed.
pub async fn many_threads(rig: &Rig, threads: usize) -> Result<Figures> {
    let database = rig.database().await?;
    rig.node(&database).await?;
    database
        .execute(format!(
            "WITH threads AS (
                 INSERT INTO runwire.threads (id, owner, last_turn, updated_at, metadata)
                 SELECT lpad(to_hex(n), 32, '0')::uuid, 'default', 1, now() - interval '1 year' + n * interval '1 s',
                        CASE WHEN n % 100 = 0 THEN jsonb_build_object('user', n) ELSE '{{}}' END
                 FROM generate_series(1, {threads}) n RETURNING *
             )
             INSERT INTO runwire.runs (thread_id, turn, id, owner, agent, spec, metadata, created_at, ended_at,
                                       final_status, error_type)
             SELECT id, 1, id, owner, 'default', '{{}}', metadata, updated_at, updated_at,
                    CASE WHEN metadata = '{{}}' THEN 'completed' ELSE 'failed' END,
                    CASE WHEN metadata <> '{{}}' THEN 'provider' END
             FROM threads;
             {SKIP_INDEXING}"
        ))
        .await?;
    database.execute("VACUUM ANALYZE").await?;
    database.execute("CHECKPOINT").await?;

    let node = rig.node(&database).await?;
    let cursor = json_of(node.get("/v1/threads")).await?["next_cursor"].take();
    let middle = format!("{:032x}", threads / 2);
    let lists = [
        ("list threads, ms", format!("/v1/threads?cursor={}", text(&cursor))),
        ("list threads by metadata, ms", "/v1/threads?metadata.user=500".into()),
        ("list runs from the middle, ms", format!("/v1/runs?cursor={middle}")),
        ("list failed runs, ms", "/v1/runs?status=failed".into()),
        ("list paused runs, ms", "/v1/runs?status=paused".into()),
    ];
    let mut figures = Vec::new();
    for (name, path) in &lists {
        figures.push((*name, median(|| node.get(path)).await?));
    }
    figures.push(("pages touched by a claim", database.pages_per_claim().await?));
    figures.push((
        "pages touched by a lease renewal",
        database.statements(PAGES_PER_CALL, "INTO runwire.nodes").await?,
    ));
    figures.push((
        "pages touched by a lease check",
        database.statements(PAGES_PER_CALL, "WHERE node_id = $1").await?,
    ));
    drop(node);

    // The plans that the server's own statements get, from a node whose every statement is explained.
    database
        .execute(
            "DO $$ BEGIN
                 EXECUTE format('ALTER DATABASE %I SET auto_explain.log_min_duration = 0', current_database());
                 EXECUTE format('ALTER DATABASE %I SET auto_explain.log_nested_statements = on', current_database());
             END $$",
        )
        .await?;
    let logged = rig.postgres_log()?.len();
    let node = rig.node(&database).await?;
    for (_, path) in &lists {
        json_of(node.get(path)).await?;
    }
    let thread = node.new_thread(&json!({})).await?;
    // Enough calls for Postgres to switch to generic plans, and with queueing.
    futures_util::future::try_join_all(
        (0..10).map(async |_| node.run(&format!("{thread}/runs"), "5 100").await),
    )
    .await?;
    sleep(Duration::from_secs(3)).await;
    let plans = rig.postgres_log()?.split_off(logged);
    let count = |phrase: &str| plans.matches(phrase).count() as f64;
    figures.push(("plans explained", count("Query Text:")));
    figures.push((
        "sequential scans of threads or runs in them",
        count("Seq Scan on threads") + count("Seq Scan on runs"),
    ));
    Ok(figures)
}
