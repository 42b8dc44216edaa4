//! Runs that start by themselves.

mod firing;
mod nodes;
mod requests;

use chrono::{DateTime, TimeDelta, Utc};

use crate::support::*;

/// A time that no test lives to see. [`make_due`] brings it forward.
pub const RARELY: &str = "0 0 29 2 *";

pub fn in_seconds(seconds: i64) -> String {
    (Utc::now() + TimeDelta::seconds(seconds)).to_rfc3339()
}

fn time(value: &Value) -> DateTime<Utc> {
    text(value).parse().unwrap()
}

/// Returns the schedule's path.
pub async fn create(client: &Client, body: Value) -> String {
    format!("/v1/schedules/{}", id(&client.post("/v1/schedules", body).await.expect(201)))
}

/// Makes the next time of every schedule be now.
pub async fn make_due(app: &App) {
    app.db.execute("UPDATE runwire.schedules SET next_run_at = now() WHERE next_run_at > now()").await;
}

/// The schedule, once it has fired this many times, whatever came of them.
pub async fn fired(client: &Client, path: &str, times: u64) -> Value {
    let mut schedule = Value::Null;
    eventually(&format!("firing {times}"), async || {
        schedule = client.get(path).await.expect(200);
        count_firings(&schedule) >= times
    })
    .await;
    assert_eq!(count_firings(&schedule), times, "{schedule}");
    schedule
}

fn count_firings(schedule: &Value) -> u64 {
    schedule["firings"].as_object().unwrap().values().filter_map(Value::as_u64).sum()
}

/// The run of the last firing, once it has ended or paused.
pub async fn last_run(client: &Client, schedule: &Value) -> Value {
    assert_eq!(schedule["last_outcome"]["status"], "started", "{schedule}");
    client.wait(text(&schedule["last_outcome"]["run_id"])).await
}

/// Waits until the schedules that are due now have been looked at.
async fn after_a_poll(client: &Client) {
    let marker = create(client, json!({"at": in_seconds(0), "run": {"input": "Hi", "model": "echo"}})).await;
    fired(client, &marker, 1).await;
    client.delete(marker).await.expect(204);
}
