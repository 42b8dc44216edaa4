//! Retries, fallbacks, and errors that end a run at once.

use super::*;

#[tokio::test]
async fn a_retry_waits_as_long_as_the_provider_asks_or_else_backs_off() {
    scenario("", async |app| {
        app.provider.push(Reply::error(500, "Oops").header("retry-after", "86400"));
        app.provider.push(Reply::error(429, "Slow down").header("retry-after-ms", "20"));
        let events = app.start(json!({"input": "Hi"})).await.finish().await;
        let retries = events.of("llm_retry");
        assert!((375..=500).contains(&retries[0]["delay_ms"].as_u64().unwrap()));
        assert_eq!(retries[1]["delay_ms"], 20);
        assert_contains(text(&retries[1]["reason"]), "Slow down");
        assert_eq!(pluck(events.of("llm_request"), "attempt"), json!([1, 2, 3]));
        assert_eq!(events.text(), "OK");
    })
    .await;
}

#[tokio::test]
async fn a_stream_that_breaks_is_withdrawn_and_retried() {
    on_all_protocols(WEATHER, async |app| {
        let error = json!({"type": "error", "error": {"type": "server_error", "message": "Oops"}});
        for (wire, breakage) in Wire::ALL.into_iter().zip(["close", "error", "cut", "close"]) {
            let last_event = wire.fixture().rfind("data: {").unwrap();
            let most = Reply::sse().bytes(&wire.fixture()[..last_event]);
            app.provider.push(match breakage {
                "error" => most.data(error.clone()),
                "cut" => most.cut(),
                _ => most,
            });
            app.provider.push(wire.says("Sunny"));
            let mut stream = app.start(wire.ask()).await;
            let events = stream.finish().await;
            assert_eq!((events.of("llm_retry").len(), events.text()), (1, "Sunny".into()), "{wire:?}");
            assert_eq!(
                pluck(&app.messages(&stream.thread_id()).await, "content"),
                json!(["Weather?", "Sunny"])
            );
        }
        assert!(app.tools.requests().is_empty());
    })
    .await;
}

#[tokio::test]
async fn a_cut_off_stream_fails_the_run_once_retries_are_spent_and_its_tokens_count() {
    scenario("[providers.mock]\nmax_retries = 0", async |app| {
        let usage = json!({"choices": [], "usage": {"prompt_tokens": 7, "completion_tokens": 2}});
        app.provider.push(Chat::new().text("Half an").unfinished().data(usage));
        let run = app.run(json!({"input": "Hi"})).await;
        assert_eq!((&run["status"], &run["usage"]["total_tokens"]), (&json!("failed"), &json!(9)));
        assert_contains(text(&run["error"]["message"]), "ended before");
        assert_eq!(app.messages(text(&run["thread_id"])).await.len(), 1);
    })
    .await;
}

#[tokio::test]
async fn fallback_models_are_tried_after_the_retries() {
    let config = r#"
        [providers.mock]
        max_retries = 1
        [agents.default]
        fallback_models = ["claude/model"]
    "#;
    on_all_protocols(config, async |app| {
        app.provider.on("/v1/chat/completions", |_| overloaded());
        app.provider.push(Wire::Anthropic.says("Here"));
        let events = app.start(json!({"input": "Hi"})).await.finish().await;
        assert_eq!(pluck(events.of("llm_retry"), "model"), json!(["mock/model", "claude/model"]));
        assert_eq!(events.text(), "Here");

        app.provider.respond(|_| overloaded());
        let events = app.start(json!({"input": "Hi"})).await.finish().await;
        assert_eq!(events.of("llm_request").len(), 2 + 5);
        assert_eq!(events.one("execution_error")["error_type"], "provider");
    })
    .await;
}

#[tokio::test]
async fn a_cancel_cuts_the_wait_short() {
    scenario("", async |app| {
        app.provider.push(Reply::error(429, "Slow down").header("retry-after", "200"));
        let mut stream = app.start(json!({"input": "Hi"})).await;
        assert_eq!(stream.until("llm_retry").await["delay_ms"], 200_000);
        assert_eq!(app.cancel(&stream.run_id()).await["status"], "cancelled");
        assert_eq!(app.provider.requests().len(), 1);
    })
    .await;
}

#[tokio::test]
async fn errors_that_no_retry_would_cure_fail_at_once_with_the_providers_words() {
    on_all_protocols("[agents.default]\nfallback_models = [\"echo\"]", async |app| {
        for (wire, status, code, message, error_type) in [
            (Wire::Gemini, 400, "", "API key not valid.", "authentication"),
            (Wire::Responses, 429, "insufficient_quota", "Pay up.", "quota"),
            (Wire::Chat, 404, "model_not_found", "No such thing.", "unknown_model"),
            (Wire::Anthropic, 400, "", "prompt is too long: 9 tokens > 8 maximum", "context_length"),
        ] {
            app.provider.push(Reply::json(status, json!({"error": {"code": code, "message": message}})));
            let events = app.start(wire.ask()).await.finish().await;
            let error = events.one("execution_error");
            assert_eq!(error["error_type"], error_type);
            assert_contains(text(&error["message"]), message);
        }
        assert_eq!(app.provider.requests().len(), 4);
    })
    .await;
}

#[tokio::test]
async fn secrets_that_a_provider_quotes_are_scrubbed() {
    let config = r#"
        [providers.mock]
        base_url = "@PROVIDER@/v1?token=hush%2Bquery"
        api_key = "hush-key"
        headers = { x-gateway = "Bearer hush-header" }
        max_retries = 1
    "#;
    scenario(config, async |app| {
        let quote = "Refused hush-key, hush-header, hush+query and hush%2Bquery";
        app.provider.push(Reply::error(500, quote).header("retry-after-ms", "1"));
        app.provider.push(Reply::sse().data(json!({"error": {"message": quote}})));
        let run = app.run(json!({"input": "Hi"})).await;
        assert_contains(text(&run["error"]["message"]), "Refused [secret], [secret], [secret] and [secret]");

        app.provider.push(overloaded());
        app.provider.push(Chat::new().text("Hi").unfinished().cut());
        let broken = app.run(json!({"input": "Hi"})).await;
        let all = json!([app.events(&id(&run)).await, app.events(&id(&broken)).await, app.log()]).to_string();
        assert!(!all.contains("hush"), "{all}");
    })
    .await;
}

#[tokio::test]
async fn a_redirect_is_not_followed() {
    scenario("", async |app| {
        app.provider.push(Reply::status(307).header("location", app.tools.url()));
        assert_contains(text(&app.run(json!({"input": "Hi"})).await["error"]["message"]), "307");
        assert!(app.tools.requests().is_empty());
    })
    .await;
}
