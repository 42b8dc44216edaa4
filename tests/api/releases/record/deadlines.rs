//! The only edits to what the binary stored. They make the dump behave the same on any date.

use sqlx::AssertSqlSafe;

use crate::support::*;

/// As long as any other timestamp, so that the stored sizes stay right.
const FAR_FUTURE: &str = "2999-01-01T00:00:00.000Z";

/// No setting makes a pause last over a year, so its expiry is replaced wherever it is stored.
pub async fn postpone_pause(app: &App, run: &Value) {
    let expiry = text(&run["pending_actions"][0]["expires_at"]);
    // The server may hold the old bytes in memory.
    app.stop().await;
    app.db
        .execute(&format!("UPDATE runwire.queue SET wake_at = '{FAR_FUTURE}' WHERE run_id = '{}'", id(run)))
        .await;
    replace_expiry(&app.db, "queue", "summary", expiry).await;
    replace_expiry(&app.db, "live_events", "lines", expiry).await;
    app.restart().await;

    let announced = app.follow(&id(run)).await.until("execution_paused").await;
    for source in [announced, app.get_run(&id(run)).await] {
        assert_eq!(source["pending_actions"][0]["expires_at"], FAR_FUTURE);
    }
}

/// The deferred call never times out.
pub async fn postpone_callback(db: &Database) {
    db.execute(&format!(
        "UPDATE runwire.callbacks SET expires_at = '{FAR_FUTURE}';
         UPDATE runwire.queue SET wake_at = '{FAR_FUTURE}' WHERE run_id IN (SELECT run_id FROM runwire.callbacks)"
    ))
    .await;
}

async fn replace_expiry(db: &Database, table: &str, column: &str, expiry: &str) {
    let mut connection = db.connect().await;
    let select = format!("SELECT {column} FROM runwire.{table} WHERE {column} IS NOT NULL");
    let values: Vec<Vec<u8>> =
        sqlx::query_scalar(AssertSqlSafe(select)).fetch_all(&mut connection).await.unwrap();
    for stored in values {
        let json = String::from_utf8(stored::decompressed(&stored)).unwrap();
        if !json.contains(expiry) {
            continue;
        }
        let json = json.replace(expiry, FAR_FUTURE).into_bytes();
        let edited =
            if stored::is_compressed(&stored) { zstd::bulk::compress(&json, 0).unwrap() } else { json };
        let update = AssertSqlSafe(format!("UPDATE runwire.{table} SET {column} = $1 WHERE {column} = $2"));
        sqlx::query(update).bind(edited).bind(stored).execute(&mut connection).await.unwrap();
    }
}

/// The dead node's lease has lapsed, even where the clock is behind this one.
pub async fn backdate_lease(db: &Database) {
    db.execute("UPDATE runwire.nodes SET lease_until = '2000-01-01Z'").await;
}
