//! `Idempotency-Key` on the requests that create something.

use crate::support::*;

#[tokio::test]
async fn a_repeat_gets_the_same_run_and_its_stream_from_the_start() {
    scenario("", async |app| {
        let gate = Gate::new();
        app.provider.push(Chat::new().text("One ").gate(&gate).text("answer"));
        let (client, thread) = (app.with_header("idempotency-key", "k"), app.thread().await);
        let send = || client.start_on(&thread, json!({"input": "Hi", "on_busy": "reject"}));

        let mut first = send().await;
        first.until("llm_stream_chunk").await;
        // The key is checked before `on_busy`.
        let mut during = send().await;
        gate.open();
        first.finish().await;
        during.finish().await;
        let mut after = send().await;
        after.finish().await;

        assert_eq!([during.raw(), after.raw()], [first.raw(), first.raw()]);
        assert_eq!(after.run_id(), first.run_id());
        assert_eq!(app.provider.requests().len(), 1);
    })
    .await;
}

#[tokio::test]
async fn every_creating_route_creates_once() {
    scenario("", async |app| {
        let thread = app.thread().await;
        for (key, path, body) in [
            ("a", "/v1/threads".into(), json!({"title": "Once"})),
            ("b", "/v1/runs".into(), json!({"input": "Hi", "background": true})),
            ("c", format!("/v1/threads/{thread}/messages"), json!({"role": "user", "content": "Once"})),
        ] {
            let send = || app.post(&path, body.clone()).header("idempotency-key", key);
            let (first, second) = (send().await, send().await);
            assert_eq!(id(&second.expect(first.status)), id(&first.json()), "{path}");
        }
        assert_eq!((app.db.count("runwire.threads").await, app.db.count("runwire.runs").await), (3, 2));
    })
    .await;
}

#[tokio::test]
async fn a_key_with_another_path_or_body_is_a_conflict() {
    scenario("", async |app| {
        let client = app.with_header("idempotency-key", "k");
        let body = json!({"input": "Hi", "stream": false});
        let run = client.post("/v1/runs", body.clone()).await.expect(200);

        for (path, body) in [
            ("/v1/runs".into(), json!({"input": "Ho", "stream": false})),
            (format!("/v1/threads/{}/runs", text(&run["thread_id"])), body),
            ("/v1/threads".into(), json!({})),
        ] {
            assert_contains(
                client.post(path, body).await.error(409, "idempotency_conflict"),
                "Idempotency-Key",
            );
        }
        assert_eq!(app.list("/v1/runs").await, [run]);
    })
    .await;
}

#[tokio::test]
async fn a_refused_request_does_not_use_up_its_key() {
    scenario("", async |app| {
        app.provider.push(Chat::new().hang());
        let mut busy = app.start(json!({"input": "One"})).await;
        busy.until("llm_request").await;
        app.provider.request(0).await;
        let path = format!("/v1/threads/{}/runs", busy.thread_id());
        let body = json!({"input": "Two", "on_busy": "reject", "stream": false});
        let send = || app.post(&path, body.clone()).header("idempotency-key", "k");

        send().await.error(409, "thread_busy");
        app.cancel(&busy.run_id()).await;
        assert_eq!(send().await.expect(200)["status"], "completed");
    })
    .await;
}

#[tokio::test]
async fn a_key_is_kept_for_24_hours() {
    scenario("", async |app| {
        let client = app.with_header("idempotency-key", "k");
        let age = async |age: &str| {
            app.db
                .execute(&format!(
                    "UPDATE runwire.idempotency_keys SET created_at = now() - interval '{age}'"
                ))
                .await;
        };
        let first = client.thread().await;

        age("23:55").await;
        assert_eq!(client.thread().await, first);
        age("24:05").await;
        assert_ne!(client.thread().await, first);
    })
    .await;
}

#[tokio::test]
async fn a_repeat_does_not_count_against_runs_per_minute() {
    scenario("[limits]\nruns_per_minute = 1", async |app| {
        let start = |key| {
            app.post("/v1/runs", json!({"input": "Hi", "background": true})).header("idempotency-key", key)
        };
        let first = start("first").await.expect(202);
        assert_eq!(start("first").await.expect(202)["id"], first["id"]);
        start("second").await.error(429, "rate_limited");
    })
    .await;
}
