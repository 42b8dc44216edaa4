//! A child's work, and how it reaches its parent.

use super::*;
use crate::{actions::approve, tools::offered};

#[tokio::test]
async fn a_child_is_a_run_of_its_own_whose_output_is_the_result() {
    // With room for one active run, this also shows that a waiting parent holds none.
    scenario(CONFIG, async |app| {
        let gate = Gate::new();
        let (mut parent, child) = start_family(app, Chat::new().text("Found ").gate(&gate).text("it")).await;
        let mut followed = app.add_node().await.follow(&child).await;
        assert_eq!(followed.until("llm_stream_chunk").await["content_chunk"], "Found ");
        gate.open();
        assert_eq!(followed.finish().await.text(), "Found it");
        assert_eq!(parent.finish().await.one("tool_result")["result"], "Found it");

        let tool = &app.provider.request(0).await.json["tools"][0]["function"];
        assert_eq!((text(&tool["name"]), text(&tool["description"])), ("helper", "Looks things up"));
        assert_eq!(
            pluck(app.provider.request(1).await.messages(), "content"),
            json!(["You help.", "Find it"])
        );
        let child = app.get_run(&child).await;
        assert_eq!(
            (text(&child["agent"]), text(&child["parent_run_id"])),
            ("helper", parent.run_id().as_str())
        );
        assert_eq!(app.messages(text(&child["thread_id"])).await.len(), 2);
        assert_eq!(pluck(&app.list("/v1/threads").await, "id"), json!([parent.thread_id()]));
    })
    .await;
}

#[tokio::test]
async fn children_run_side_by_side_for_their_parents_owner() {
    let config =
        CONFIG.replace("active_runs = 1", "[auth.keys.acme]\nkeys = [\"a-key-of-acme-0123456789abcdef\"]");
    scenario(&config, async |app| {
        let gate = Gate::new();
        app.provider.push(delegate().call("helper", json!({"input": "And this"})));
        (0..2).for_each(|_| app.provider.push(Chat::new().gate(&gate).text("Done")));
        let acme = app.with_key("a-key-of-acme-0123456789abcdef");
        let mut parent = acme.start(json!({"input": "Go"})).await;
        gate.reached_by(2).await;
        gate.open();
        assert_eq!(pluck(parent.finish().await.of("tool_result"), "result"), json!(["Done", "Done"]));
        assert_eq!(pluck(&acme.list("/v1/runs").await, "owner"), json!(["acme", "acme", "acme"]));
    })
    .await;
}

#[tokio::test]
async fn a_paused_child_is_announced_found_and_answered_on_any_node() {
    scenario(CONFIG, async |app| {
        let (mut parent, child) = start_family(app, Chat::new().call("pay", json!({}))).await;
        assert_eq!(parent.until("subagent_paused").await["pending_actions"][0]["run_id"], child);
        let other = app.add_node().await;
        let paused = other.list("/v1/runs?status=paused").await;
        assert_eq!(pluck(&paused, "id"), json!([child]));

        app.provider.push(Chat::new().text("Paid"));
        approve(&other, &paused[0]).await.expect(200);
        let events = parent.finish().await;
        assert_eq!(events.one("tool_result")["result"], "Paid");
        assert_eq!(events.of("info").len(), 0);
    })
    .await;
}

#[tokio::test]
async fn a_crash_makes_no_second_child() {
    scenario(CONFIG, async |app| {
        let (parent, child) = start_family(app, Chat::new().text("Half").hang()).await;
        app.follow(&child).await.until("llm_stream_chunk").await;
        app.provider.push(Chat::new().text("Found it"));
        let other = app.add_node().await;
        app.kill().await;

        let events = other.events(&parent.run_id()).await;
        assert_eq!(other.events(&child).await.one("execution_resumed")["reason"], "recovery");
        assert_eq!(events.one("tool_result")["result"], "Found it");
        assert_eq!(pluck(&other.list("/v1/runs").await, "id"), json!([child, parent.run_id()]));
    })
    .await;
}

#[tokio::test]
async fn children_nest_four_deep_and_no_further() {
    scenario("[agents.default]\nsubagents = [\"default\"]", async |app| {
        app.provider.respond(|request| match text(&request.last_message()["role"]) {
            "user" => Chat::new().call("default", json!({"input": "Deeper"})),
            _ => Chat::new().text("Back"),
        });
        assert_eq!(app.run(json!({"input": "Go"})).await["output"], "Back");
        let runs = app.list("/v1/runs").await;
        assert_eq!(runs.len(), 5);
        assert!(offered(&app.provider.request(4).await).is_empty());
        assert_eq!(app.events(&id(&runs[0])).await.one("tool_error")["code"], "unknown_tool");
    })
    .await;
}

#[tokio::test]
async fn what_descendants_use_counts_toward_the_budget() {
    let config = r#"
        [agents.default]
        subagents = ["helper"]
        max_total_tokens = 100
        [agents.helper]
        subagents = ["junior"]
        [agents.junior]
    "#;
    scenario(config, async |app| {
        app.provider.push(delegate().usage(9, 1));
        app.provider.push(Chat::new().call("junior", json!({"input": "Find it"})).usage(9, 1));
        app.provider.push(Chat::new().text("Found").usage(60, 10));
        app.provider.push(Chat::new().text("Found").usage(9, 1));
        let run = app.run(json!({"input": "Go"})).await;
        assert_eq!((&run["stop_reason"], &run["usage"]["total_tokens"]), (&json!("budget"), &json!(10)));
    })
    .await;
}

#[tokio::test]
async fn a_child_that_a_cost_limit_cannot_count_is_refused() {
    let config = r#"
        [models."mock/priced"]
        price = { input = 1.0, output = 1.0 }
        [agents.default]
        model = "mock/priced"
        subagents = ["helper"]
        max_cost_usd = 1.0
        [agents.helper]
    "#;
    scenario(config, async |app| {
        app.provider.respond(|_| Chat::new().text("Done").usage(9, 1));
        app.provider.push(delegate().usage(9, 1));
        let events = app.start(json!({"input": "Go"})).await.finish().await;
        assert_contains(text(&events.one("tool_error")["error"]), "max_cost_usd cannot be enforced");
    })
    .await;
}
