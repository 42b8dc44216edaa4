use crate::support::*;

#[tokio::test]
async fn past_tool_result_bytes_the_model_sees_a_marker() {
    let config = "[limits]\ntool_result_bytes = 100\n[agents.default]\ntools = [\"dump\"]\n[tools.dump]";
    scenario(config, async |app| {
        app.provider.push(Chat::new().call("dump", json!({})));
        app.tools.push(Reply::text("x".repeat(101)).gate(&Gate::new()));
        assert_eq!(app.run(json!({"input": "Hi"})).await["status"], "completed");
        let seen = app.provider.request(1).await;
        assert_contains(text(&seen.last_message()["content"]), "tool_result_bytes, 100");
    })
    .await;
}

#[tokio::test]
async fn past_model_output_bytes_the_run_fails_without_reading_on() {
    scenario("[limits]\nmodel_output_bytes = 4000", async |app| {
        app.provider.push((0..50).fold(Chat::new(), |chat, _| chat.text(&"x".repeat(100))).hang());
        let run = app.run(json!({"input": "Hi"})).await;
        assert_eq!(run["status"], "failed");
        assert_contains(text(&run["error"]["message"]), "model_output_bytes");
    })
    .await;
}

#[tokio::test]
async fn past_queued_runs_per_thread_only_that_thread_refuses() {
    scenario("[limits]\nqueued_runs_per_thread = 2", async |app| {
        let thread = app.thread().await;
        app.provider.push(Chat::new().text("Busy").hang());
        app.start_on(&thread, json!({"input": "Hi"})).await.until("llm_stream_chunk").await;

        let queue =
            || app.post(format!("/v1/threads/{thread}/runs"), json!({"input": "Hi", "background": true}));
        queue().await.expect(202);
        queue().await.expect(202);
        assert_contains(queue().await.error(429, "queue_full"), "queued_runs_per_thread (2)");
        assert_eq!(app.run(json!({"input": "Hi"})).await["status"], "completed");
    })
    .await;
}

#[tokio::test]
async fn past_runs_per_minute_only_that_owner_waits() {
    let key = "a-key-0123456789abcdef";
    Setup::new("[limits]\nruns_per_minute = 1")
        .env("RUNWIRE_API_KEY", key)
        .run(async |app| {
            let start = |owner| {
                app.with_key(key)
                    .post("/v1/runs", json!({"input": "Hi", "background": true}))
                    .header("runwire-owner", owner)
            };
            start("acme").await.expect(202);
            let refusal = start("acme").await;
            assert_contains(refusal.error(429, "rate_limited"), "runs_per_minute (1)");
            assert!((1..=61).contains(&refusal.header("retry-after").unwrap().parse().unwrap()));
            start("globex").await.expect(202);
        })
        .await;
}

#[tokio::test]
async fn past_active_runs_a_run_queues() {
    scenario("[limits]\nactive_runs = 1", async |app| {
        let gate = Gate::new();
        app.provider.push(Chat::new().gate(&gate).text("First"));
        app.start(json!({"input": "Hi"})).await;
        gate.reached().await;

        let mut second = app.start(json!({"input": "Hi"})).await;
        assert_eq!(second.until("execution_queued").await["behind_run_id"], Value::Null);
        assert_eq!(app.provider.requests().len(), 1);
        gate.open();
        assert_eq!(second.finish().await.text(), "OK");
    })
    .await;
}
