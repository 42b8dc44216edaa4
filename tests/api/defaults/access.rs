//! Whatever acts later in a caller's name ends with that caller's access.

use super::*;
use crate::{
    auth::issuer::now,
    schedules::{RARELY, create, fired, make_due},
};

pub async fn paused_reason(client: &Client, path: &str) -> String {
    eventually("the schedule to pause", async || client.get(path).await.expect(200)["paused"] == true).await;
    text(&client.get(path).await.expect(200)["paused_reason"]).into()
}

async fn ticket(client: &Client, thread: &str) -> Value {
    client.post(format!("/v1/threads/{thread}/tickets"), json!({})).await.expect(201)
}

fn with_ticket(node: &Client, thread: &str, ticket: &Value) -> Call {
    node.get(format!("/v1/threads/{thread}/events?ticket={}", text(&ticket["ticket"])))
}

#[tokio::test]
async fn the_schedules_and_tickets_of_a_removed_key_end_with_it() {
    with_customers("allow = ['schedules']", async |app| {
        let (acme, admin) = (app.with_key(ACME), admin(app));
        let body = json!({"cron": RARELY, "run": hi()});
        let (of_key, of_user) =
            (create(&acme, body.clone()).await, create(&end_user(app, "alice"), body).await);
        let thread = acme.thread().await;
        let ticket = ticket(&acme, &thread).await;

        let restart = async |config: String| {
            app.stop().await;
            app.restart_with(|launch| launch.config(app.config(&config))).await;
            make_due(app).await;
        };
        restart(with_callers("").replace(ACME, "acme-next-0123456789abcdef")).await;
        fired(&admin, &of_key, 1).await;
        assert_contains(paused_reason(&admin, &of_user).await, "schedules");
        with_ticket(app, &thread, &ticket).await.error(401, "unauthorized");

        restart(with_callers("").replace("keys.acme", "keys.other")).await;
        assert_contains(paused_reason(&admin, &of_key).await, "removed");
        assert_eq!(admin.list("/v1/runs").await.len(), 1);

        let resumed = admin.patch(&of_key, json!({"paused": false})).await.expect(200);
        assert_eq!(resumed.get("paused_reason"), None);
        make_due(app).await;
        fired(&admin, &of_key, 2).await;
    })
    .await;
}

#[tokio::test]
async fn a_quota_outlasts_an_erasure() {
    with_customers("", async |app| {
        admin(app).put("/v1/owners/jwt:alice/quota", json!({"tokens_per_day": 0})).await.expect(200);
        admin(app).delete("/v1/owners/jwt:alice").await.expect(204);
        end_user(app, "alice").post("/v1/runs", hi()).await.error(429, "quota_exceeded");
    })
    .await;
}

#[tokio::test]
async fn a_ticket_ends_with_its_token_or_after_ten_minutes_and_a_threads_stream_with_its_ticket() {
    with_customers("", async |app| {
        let thread = end_user(app, "alice").thread().await;
        for (left, expected) in [(5, 600), (3600, 3600), (1_000_000, 12 * 3600)] {
            let ticket = ticket(&with_claims(app, json!({"exp": now() + left})), &thread).await;
            let expiry: chrono::DateTime<chrono::Utc> = text(&ticket["expires_at"]).parse().unwrap();
            assert!((expected - 60..=expected).contains(&(expiry.timestamp() - now())), "{left}: {ticket}");
        }

        let ticket = ticket(&end_user(app, "alice"), &thread).await;
        app.db.execute("UPDATE runwire.tickets SET expires_at = now() + interval '3 seconds'").await;
        with_ticket(app, &thread, &ticket).stream().await.finish().await;
        with_ticket(app, &thread, &ticket).await.error(401, "unauthorized");
    })
    .await;
}

#[tokio::test]
async fn a_threads_stream_ends_with_its_token_and_a_runs_goes_on() {
    with_customers("", async |app| {
        let (alice, gate) = (with_claims(app, json!({"exp": now() + 3})), Gate::new());
        app.provider.push(Chat::new().text("Half ").gate(&gate).text("and half"));
        let mut of_run = alice.follow(&alice.start(hi()).await.run_id()).await;
        let of_thread =
            alice.get(format!("/v1/threads/{}/events", of_run.thread_id())).stream().await.finish().await;
        assert!(of_thread.of("execution_complete").is_empty());
        gate.open();
        assert_eq!(of_run.finish().await.text(), "Half and half");
    })
    .await;
}
