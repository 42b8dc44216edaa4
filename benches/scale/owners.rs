//! Loads of what owners have: notes, usage, credentials, and all of it for export and erasure.

use std::time::Instant;

use anyhow::{Result, ensure};
use base64::{Engine, prelude::BASE64_STANDARD};
use reqwest::{Method, StatusCode};
use serde_json::json;

use crate::{
    Figures,
    client::{SAMPLES, completed, json_of, median, median_of, millis_since, receive, send_all, timed},
    node::ADMIN_KEY,
    rig::Rig,
};

pub async fn notes(rig: &Rig, notes: usize) -> Result<Figures> {
    let database = rig.database().await?;
    let settings = "agents.default.memory = true\nlimits.memories_per_owner = 10000";
    let node = rig.node_with(&database, settings).await?;
    let run = || node.post("/v1/runs", &json!({"input": "1 0", "stream": false}));
    let without = median_of(SAMPLES, async || completed(run()).await).await?;
    // The rest are added through the API.
    database
        .execute(format!(
            "INSERT INTO runwire.memories (id, owner, text, words, created_at, updated_at)
             SELECT lpad(to_hex(n), 32, '0')::uuid, 'default', convert_to(to_json(note)::text, 'UTF8'),
                    runwire.search_vector(note), time, time
             FROM generate_series(1, {notes} - {SAMPLES}) n, concat('wants order ', n, ' left with the neighbour') note,
                  LATERAL (SELECT now() - interval '1 day' + n * interval '1 s') t (time)"
        ))
        .await?;
    database.execute("VACUUM ANALYZE").await?;
    let note = || json!({"text": format!("Has the number {}.", fastrand::u64(..))});
    node.with_memory(async {
        Ok(vec![
            ("a run without them, ms", without),
            ("a run with them, ms", median_of(SAMPLES, async || completed(run()).await).await?),
            ("add one, ms", median(|| node.post("/v1/memories", &note())).await?),
            ("a search that one matches, ms", median(|| node.get("/v1/memories?query=500")).await?),
            ("a search that all match, ms", median(|| node.get("/v1/memories?query=neighbour")).await?),
        ])
    })
    .await
}

/// Each owner has used three models on each of a hundred days.
pub async fn ledger(rig: &Rig, rows: usize) -> Result<Figures> {
    let database = rig.database().await?;
    let quota = "quota = { tokens_per_day = 1000000000, cost_usd_per_month = 1000, active_runs = 10 }";
    let node = rig.node_in(&[("DATABASE_URL", &database.url), ADMIN_KEY], quota).await?;
    let body = json!({"input": "1 0", "model": "mock/metered", "stream": false});
    let run = async || completed(node.post("/v1/runs", &body).header("runwire-owner", "owner-0")).await;
    let without = median_of(SAMPLES, run).await?;
    database
        .execute(format!(
            "INSERT INTO runwire.usage
             SELECT 'owner-' || n / 300, current_date - n % 100, 'default', 'mock/' || n % 3, 0, 1, 90, 10, 100, 0, 0, 0, 0.01
             FROM generate_series(0, {rows} - 1) n"
        ))
        .await?;
    database.execute("VACUUM ANALYZE").await?;
    let own = || node.get("/v1/usage?group_by=day").header("runwire-owner", "owner-0");
    let everyones = async || timed(node.get("/v1/usage?group_by=owner")).await;
    node.with_memory(async {
        Ok(vec![
            ("a run under all three quotas without them, ms", without),
            ("a run under all three quotas with them, ms", median_of(SAMPLES, run).await?),
            ("one owner's usage by day, ms", median(own).await?),
            ("the sum of all rows by owner, ms", median_of(3, everyones).await?),
        ])
    })
    .await
}

/// Each is another owner's.
pub async fn credentials(rig: &Rig, credentials: usize) -> Result<Figures> {
    let database = rig.database().await?;
    let settings = format!(
        "credentials.crm = {{}}
         tools.crm = {{ url = '{}/echo', credential = 'crm' }}
         agents.default.tools = ['crm']",
        rig.provider.url
    );
    let start_node = async |keys: &str| {
        rig.node_in(
            &[("DATABASE_URL", &database.url), ("RUNWIRE_ENCRYPTION_KEY", keys), ADMIN_KEY],
            &settings,
        )
        .await
    };
    let [old, new] = [1, 2].map(|byte| BASE64_STANDARD.encode([byte; 32]));
    let node = start_node(&old).await?;
    let store = |n: usize| {
        let request =
            node.request(Method::PUT, "/v1/credentials/crm").json(&json!({"token": "t".repeat(200)}));
        request.header("runwire-owner", format!("owner-{n}"))
    };
    let call = |stream: bool| {
        node.post("/v1/runs", &json!({"input": "call crm", "stream": stream}))
            .header("runwire-owner", "owner-0")
    };
    send_all([store(0)]).await?;
    ensure!(receive(call(true)).await?.count(r#""kind":"tool_result""#) == 1, "the call failed");
    let without = median(|| call(false)).await?;
    send_all((1..credentials).map(store)).await?;
    database.execute("CREATE TABLE under_old_key AS SELECT owner, sealed FROM runwire.credentials").await?;
    database.execute("VACUUM ANALYZE").await?;
    let with = median(|| call(false)).await?;
    drop(node);

    let (node, start) = (start_node(&format!("{new},{old}")).await?, Instant::now());
    node.with_memory(async {
        database.wait_until_none("runwire.credentials JOIN under_old_key USING (owner, sealed)").await?;
        Ok(vec![
            ("a run that uses one, without the others, ms", without),
            ("a run that uses one, with them, ms", with),
            ("until all are under a new key, ms", millis_since(start)),
        ])
    })
    .await
}

/// Each thread has a run of a hundred tokens. A fresh node, whose memory they have not grown, does the rest.
pub async fn export_and_erasure(rig: &Rig, threads: usize) -> Result<Figures> {
    let database = rig.database().await?;
    let node = rig.node(&database).await?;
    send_all((0..threads).map(|_| node.post("/v1/runs", &json!({"input": "100 0", "stream": false}))))
        .await?;
    database.wait_until_packed().await?;
    database.execute("VACUUM ANALYZE").await?;
    drop(node);

    let node = rig.node(&database).await?;
    json_of(node.get("/v1/threads")).await?;
    node.with_memory(async {
        let export = receive(node.get("/v1/owners/default/export")).await?;
        ensure!(export.count(r#"{"type":"thread""#) == threads, "the export lacks threads");
        let start = Instant::now();
        let erase =
            async || node.request(Method::DELETE, "/v1/owners/default").send().await?.error_for_status();
        while erase().await?.status() == StatusCode::ACCEPTED {}
        let erasure = millis_since(start);
        ensure!(database.figure("SELECT count(*) FROM runwire.threads").await? == 0.0, "threads are left");
        Ok(vec![
            ("export, MB", export.bytes.len() as f64 / 1e6),
            ("export, ms", export.millis),
            ("erasure, ms", erasure),
        ])
    })
    .await
}
