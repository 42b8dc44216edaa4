//! What is removed once it is old, and what stays.

use crate::support::*;

#[tokio::test]
async fn old_runs_lose_their_events_and_keep_their_messages() {
    scenario("[server]\nevent_retention_days = 30", async |app| {
        let thread = app.thread().await;
        let start_old = || {
            app.post(format!("/v1/threads/{thread}/runs"), json!({"input": "Old"}))
                .header("idempotency-key", "old")
        };
        let old = start_old().stream().await.finish().await.one("execution_start")["run_id"].clone();
        let old = text(&old);
        let recent = id(&app.run_on(&thread, json!({"input": "Recent"})).await);
        app.provider.push(Chat::new().call("ask", json!({})));
        let paused = id(&app.run(json!({"input": "Hi", "client_tools": [{"name": "ask"}]})).await);
        // More than one batch.
        let crowd = app.thread().await;
        for _ in 0..120 {
            app.post(format!("/v1/threads/{crowd}/messages"), json!({"role": "user", "content": "Hi"}))
                .await
                .expect(201);
        }
        eventually("packed logs", async || app.db.count("runwire.packed_events").await == 122).await;
        let messages = app.messages(&thread).await;
        app.db
            .execute(&format!(
                "UPDATE runwire.runs SET created_at = now() - interval '40 days',
             ended_at = ended_at - CASE id WHEN '{recent}' THEN interval '29 days' ELSE '31 days' END"
            ))
            .await;
        app.restart().await;
        eventually("the removal", async || app.db.count("runwire.runs WHERE events_expired").await == 121)
            .await;

        assert_eq!(app.db.count("runwire.packed_events").await, 1);
        assert_contains(
            app.get(format!("/v1/runs/{old}/events")).await.error(410, "events_expired"),
            "event_retention_days",
        );
        start_old().await.error(410, "events_expired");
        assert_eq!(app.get_run(old).await["output"], "OK");
        assert_eq!(app.messages(&thread).await, messages);
        assert_eq!(app.events(&recent).await.text(), "OK");
        app.follow(&paused).await.until("execution_paused").await;
        app.get(format!("/v1/threads/{thread}/events")).await.error(410, "events_expired");
        app.get(format!("/v1/threads/{thread}/events?after=2:0"))
            .stream()
            .await
            .until("execution_complete")
            .await;
        assert_eq!(app.run_on(&thread, json!({"input": "More"})).await["status"], "completed");
    })
    .await;
}

#[tokio::test]
async fn expired_idempotency_keys_and_tickets_go_and_others_stay() {
    scenario("", async |app| {
        let create = || app.post("/v1/threads", json!({})).header("idempotency-key", "fresh");
        let thread = id(&create().await.expect(201));
        app.post(format!("/v1/threads/{thread}/tickets"), json!({})).await.expect(201);
        app.db.execute(&format!(
            "INSERT INTO runwire.idempotency_keys (owner, key, fingerprint, thread_id, created_at)
             SELECT 'default', n, '', '{thread}', now() - interval '25 hours' FROM generate_series(1, 2500) n;
             INSERT INTO runwire.tickets SELECT '{thread}', n::text::bytea, now() FROM generate_series(1, 2500) n"
        )).await;
        app.restart().await;

        for table in ["runwire.idempotency_keys", "runwire.tickets"] {
            eventually("the removal", async || app.db.count(table).await == 1).await;
        }
        assert_eq!(create().await.json()["id"], thread);
    })
    .await;
}

#[tokio::test]
async fn a_short_log_is_packed_with_its_end_and_a_long_one_afterwards() {
    scenario("", async |app| {
        for input in ["Short".into(), "Long. ".repeat(2000)] {
            let streamed = app.start(json!({"input": input})).await.finish().await;
            let run = text(&streamed[0]["run_id"]);
            eventually("the packing", async || app.db.count("runwire.live_events").await == 0).await;
            assert_eq!(app.events(run).await, streamed);

            let with_end = format!(
                "runwire.packed_events p JOIN runwire.runs r USING (thread_id, turn) WHERE id = '{run}' AND p.xmin = r.xmin"
            );
            assert_eq!(app.db.count(&with_end).await == 1, input == "Short");
        }
    })
    .await;
}
