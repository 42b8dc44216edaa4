//! Bounds on a provider's silence, concurrency and output.

use super::*;

#[tokio::test]
async fn silence_before_the_headers_or_in_mid_stream_is_retried() {
    scenario("[providers.mock]\nidle_timeout_secs = 1", async |app| {
        let (headers, tokens) = (Gate::new(), Gate::new());
        app.provider.push(Reply::sse().after(&headers));
        app.provider.push(Chat::new().text("Half").gate(&tokens));
        let events = app.start(json!({"input": "Hi"})).await.finish().await;
        for retry in &events.of("llm_retry")[..2] {
            assert_contains(text(&retry["reason"]), "idle_timeout_secs");
        }
        assert_eq!(events.text(), "OK");
        tokens.abandoned().await;
    })
    .await;
}

#[tokio::test]
async fn calls_beyond_max_concurrent_wait_for_a_slot_that_a_cancel_frees() {
    scenario("[providers.mock]\nmax_concurrent = 1", async |app| {
        let gate = Gate::new();
        app.provider.push(Chat::new().text("Slow").gate(&gate));
        let first = app.start(json!({"input": "First"})).await;
        gate.reached().await;
        let mut second = app.start(json!({"input": "Second"})).await;
        second.until("llm_request").await;
        // A whole run elsewhere gives the second call time to go out, if it could.
        app.run(json!({"input": "Hi", "model": "echo"})).await;
        assert_eq!(app.provider.requests().len(), 1);

        app.cancel(&first.run_id()).await;
        gate.abandoned().await;
        assert_eq!(second.finish().await.text(), "OK");
    })
    .await;
}

#[tokio::test]
async fn model_output_bytes_counts_output_and_not_its_framing() {
    scenario(&format!("{WEATHER}[limits]\nmodel_output_bytes = 2000"), async |app| {
        app.provider.push((0..150).fold(Chat::new(), |chat, _| chat.text("0123456789")));
        assert_eq!(app.run(json!({"input": "Hi"})).await["status"], "completed");

        let long = "x".repeat(2001);
        for reply in [
            Chat::new().text(&long).hang(),
            Chat::new().reasoning(&long).hang(),
            Chat::new().open_call("c", "weather").arguments(&long).hang(),
            Reply::sse().bytes(format!("data: {}", "x".repeat(2 << 20))).gate(&Gate::new()),
        ] {
            app.provider.push(reply);
            let run = app.run(json!({"input": "Hi"})).await;
            assert_contains(text(&run["error"]["message"]), "model_output_bytes");
        }
        assert_eq!(app.provider.requests().len(), 5);
    })
    .await;
}

#[tokio::test]
async fn an_endless_error_body_is_cut_short() {
    scenario("", async |app| {
        app.provider.push(Reply::status(400).bytes("é".repeat(100_000)).gate(&Gate::new()));
        let run = app.run(json!({"input": "Hi"})).await;
        assert!((1000..3000).contains(&text(&run["error"]["message"]).len()));
    })
    .await;
}
