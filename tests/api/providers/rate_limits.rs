//! A provider's 429 is back-pressure, and its places go round the owners.

use std::{collections::VecDeque, time::Instant};

use parking_lot::Mutex;

use super::*;

fn refusal() -> Reply {
    Reply::error(429, "Slow down")
}

#[tokio::test]
async fn a_burst_of_runs_completes_with_few_refused_calls() {
    const RUNS: usize = 120;
    scenario("[providers.mock]\nmax_retries = 0", async |app| {
        let accepted = Mutex::new(VecDeque::<Instant>::new());
        app.provider.respond(move |_| {
            let mut accepted = accepted.lock();
            accepted.retain(|at| at.elapsed() < Duration::from_secs(1));
            if accepted.len() == 30 {
                return refusal().header("retry-after", "1");
            }
            accepted.push_back(Instant::now());
            Chat::new().text("OK").into()
        });
        for run in together((0..RUNS).map(|_| app.run(json!({"input": "Hi"})))).await {
            assert_eq!(run["status"], "completed", "{run}");
        }
        let refused = app.provider.requests().len() - RUNS;
        assert!(refused <= 2 * RUNS, "{refused} calls were refused");
    })
    .await;
}

#[tokio::test]
async fn one_refusal_holds_back_the_other_calls_to_that_model_alone() {
    scenario("", async |app| {
        app.provider.push(refusal().header("retry-after", "200"));
        app.start(json!({"input": "First"})).await.until("llm_retry").await;
        app.start(json!({"input": "Second"})).await.until("llm_request").await;

        assert_eq!(app.run(json!({"input": "Third", "model": "mock/other"})).await["status"], "completed");
        let inputs = pluck(app.provider.requests().iter().map(Request::last_message), "content");
        assert_eq!(inputs, json!(["First", "Third"]));
    })
    .await;
}

#[tokio::test]
async fn past_rate_limit_wait_secs_the_run_fails_with_the_providers_words() {
    scenario("[providers.mock]\nrate_limit_wait_secs = 0.5\nmax_retries = 0", async |app| {
        app.provider.respond(|_| refusal().header("retry-after-ms", "50"));
        let run = app.run(json!({"input": "Hi"})).await;
        assert_contains(text(&run["error"]["message"]), "Slow down");
        assert!((2..=11).contains(&app.provider.requests().len()));
    })
    .await;
}

#[tokio::test]
async fn with_a_fallback_no_run_waits_out_a_long_pause() {
    scenario("[agents.default]\nfallback_models = ['echo']", async |app| {
        app.provider.push(refusal().header("retry-after", "200"));
        for input in ["Refused", "Held back"] {
            assert_eq!(app.run(json!({"input": input})).await["output"], input);
        }
        assert_eq!(app.provider.requests().len(), 1);
    })
    .await;
}

#[tokio::test]
async fn another_owner_gets_the_next_free_place_at_the_provider() {
    let key = "a-key-0123456789abcdef";
    let setup = Setup::new("[providers.mock]\nmax_concurrent = 1").env("RUNWIRE_API_KEY", key);
    setup
        .run(async |app| {
            let gate = Gate::new();
            app.provider.push(Chat::new().gate(&gate).text("OK"));
            let mut streams = Vec::new();
            for owner in ["busy", "busy", "busy", "busy", "quiet"] {
                let mut stream = app
                    .with_key(key)
                    .with_header("runwire-owner", owner)
                    .start(json!({"input": owner}))
                    .await;
                stream.until("llm_request").await;
                streams.push(stream);
            }
            gate.open();
            assert_eq!(app.provider.request(1).await.last_message()["content"], "quiet");
        })
        .await;
}
