//! `max_total_tokens` and `max_cost_usd`.

use crate::{actions::approve, support::*};

const CONFIG: &str = r#"
    [models."mock/priced"]
    price = { input = 1000.0, output = 1000.0 }
    [agents.default]
    tools = ["look", "pay"]
    max_total_tokens = 250
    [agents.thrifty]
    model = "mock/priced"
    tools = ["look"]
    max_cost_usd = 0.25
    [tools.look]
    [tools.pay]
    approval = true
"#;

/// A call that uses 100 tokens, which cost 0.10 on the priced model.
fn spend(tool: &str) -> Chat {
    Chat::new().call(tool, json!({})).usage(90, 10)
}

#[track_caller]
fn assert_over_budget(events: &[Value], model_calls: usize) {
    let end = events.one("execution_complete");
    assert_eq!((text(&end["status"]), text(&end["stop_reason"])), ("completed", "budget"));
    assert_eq!(events.of("llm_response").len(), model_calls);
}

#[tokio::test]
async fn a_spent_budget_ends_the_run_before_the_next_model_call_and_the_thread_goes_on() {
    scenario(CONFIG, async |app| {
        for agent in ["default", "thrifty"] {
            (0..3).for_each(|_| app.provider.push(spend("look")));
            let mut stream = app.start(json!({"input": "Go", "agent": agent})).await;
            let events = stream.finish().await;
            assert_over_budget(&events, 3);
            assert_eq!(events.of("tool_result").len(), 3);
            assert_eq!(events.one("execution_complete")["total_tokens"], 300);

            let next = app.run_on(&stream.thread_id(), json!({"input": "And?", "agent": agent})).await;
            assert_eq!(next["stop_reason"], "stop");
        }
    })
    .await;
}

#[tokio::test]
async fn an_answer_that_passes_the_budget_is_still_an_answer() {
    scenario(CONFIG, async |app| {
        app.provider.push(Chat::new().text("Long").usage(500, 500));
        let run = app.run(json!({"input": "Go"})).await;
        assert_eq!((text(&run["stop_reason"]), text(&run["output"])), ("stop", "Long"));
    })
    .await;
}

#[tokio::test]
async fn a_broken_call_counts_and_is_not_retried_past_the_budget() {
    scenario(CONFIG, async |app| {
        let usage = json!({"choices": [], "usage": {"prompt_tokens": 290, "completion_tokens": 10}});
        app.provider.push(Chat::new().text("Half").unfinished().data(usage));
        assert_over_budget(&app.start(json!({"input": "Go"})).await.finish().await, 0);
        assert_eq!(app.provider.requests().len(), 1);
    })
    .await;
}

#[tokio::test]
async fn the_cost_that_a_provider_reports_counts_in_place_of_the_price() {
    scenario(CONFIG, async |app| {
        let usage = json!({"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2, "cost": 0.3});
        app.provider.push(Chat::new().call("look", json!({})).raw_usage(usage));
        let events = app.start(json!({"input": "Go", "agent": "thrifty"})).await.finish().await;
        assert_over_budget(&events, 1);
        assert!(events.of("warning").is_empty());
    })
    .await;
}

#[tokio::test]
async fn what_was_spent_counts_after_a_crash_and_a_pause_on_another_node() {
    scenario(CONFIG, async |app| {
        app.provider.push(spend("look"));
        app.provider.push(spend("pay"));
        app.provider.push(spend("look"));
        app.tools.push(Reply::text("lost").after(&Gate::new()));
        let run = app.start(json!({"input": "Go"})).await.run_id();
        app.tools.request(0).await;
        let other = app.add_node().await;
        app.kill().await;

        approve(&other, &other.wait(&run).await).await.expect(200);
        assert_over_budget(&other.events(&run).await, 3);
    })
    .await;
}
