//! A load of schedules: idle, and then some of them due at once.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::json;
use tokio::time::sleep;

use crate::{
    Figures,
    client::{json_of, median},
    node::Node,
    rig::{Database, PAGES_PER_CALL, Rig},
};

const IDLE_FOR: Duration = Duration::from_secs(10);
const DUE_AT_ONCE: f64 = 1000.0;

struct Idle {
    cpu: f64,
    queries: f64,
    pages: f64,
    memory: f64,
}

pub async fn idle(rig: &Rig, schedules: usize) -> Result<Figures> {
    let database = rig.database().await?;
    // A connection's first query also reads the catalogue, so there are few, and they are soon warm.
    let node = rig.node_with(&database, "server.database_connections = 4").await?;
    let body = json!({"cron": "0 9 29 2 *", "timezone": "Europe/Oslo", "run": {"input": "1 0"}});
    json_of(node.post("/v1/schedules", &body)).await?;
    let without = measure(&node, &database).await?;

    // The rest are copies, a hundred to an owner, which is much quicker than posting them.
    database
        .execute(format!(
            "INSERT INTO runwire.schedules (id, owner, cron, timezone, run, by_end_user, context, needs, metadata, paused,
                                            next_run_at, checked_at)
             SELECT gen_random_uuid(), CASE WHEN n < 100 THEN owner ELSE 'owner-' || n / 100 END, cron, timezone, run,
                    by_end_user, context, needs, metadata, paused, next_run_at, checked_at
             FROM runwire.schedules, generate_series(1, {schedules} - 1) n"
        ))
        .await?;
    let with = measure(&node, &database).await?;
    let list = median(|| node.get("/v1/schedules")).await?;

    let start = Instant::now();
    database
        .execute(format!(
            "UPDATE runwire.schedules SET next_run_at = now() WHERE id IN (SELECT id FROM runwire.schedules LIMIT {DUE_AT_ONCE})"
        ))
        .await?;
    while database
        .figure("SELECT count(*) FROM runwire.schedules WHERE next_run_at <= now() AND NOT paused")
        .await?
        > 0.0
    {
        sleep(Duration::from_millis(50)).await;
    }
    let burst = start.elapsed().as_secs_f64();
    let runs = database.figure("SELECT count(*) FROM runwire.runs").await?;
    ensure!(runs == DUE_AT_ONCE, "{runs} runs were started");
    Ok(vec![
        ("the server's CPU without them, ms a second", without.cpu),
        ("the server's CPU with them, ms a second", with.cpu),
        ("queries a second without them", without.queries),
        ("queries a second with them", with.queries),
        ("pages touched by a look for due ones, without them", without.pages),
        ("pages touched by a look for due ones, with them", with.pages),
        ("growth of memory, KiB", with.memory - without.memory),
        ("a page of an owner's list, ms", list),
        ("until 1,000 that share a time have started, s", burst),
    ])
}

async fn measure(node: &Node, database: &Database) -> Result<Idle> {
    database.execute("VACUUM ANALYZE").await?;
    // The first round makes the plans.
    sleep(IDLE_FOR).await;
    database.reset_statistics().await?;
    let cpu = node.cpu()?;
    sleep(IDLE_FOR).await;
    Ok(Idle {
        cpu: (node.cpu()? - cpu) / IDLE_FOR.as_secs_f64(),
        queries: database.statements("sum(calls)", "runwire.").await? / IDLE_FOR.as_secs_f64(),
        pages: database.statements(PAGES_PER_CALL, "SET claimed_until").await?,
        memory: node.memory()?,
    })
}
