//! Nodes whose files or releases differ, as during a deploy.

use super::*;
use crate::{actions::approve, deferred};

const OLD: &str = "[agents.default]\n";
const NEW: &str = r#"
    [limits]
    active_runs = 1
    [agents.default]
    tools = ["refund"]
    [agents.support]
    [tools.refund]
    approval = true
"#;

async fn add_new_node(app: &App) -> Node {
    app.add_node_with(|launch| launch.config(app.config(NEW))).await
}

async fn paused_on(app: &App, node: &Client) -> Value {
    app.provider.push(Chat::new().call("refund", json!({})));
    node.run(json!({"input": "Hi"})).await
}

async fn new_agents_and_tools_are_left_to_the_new_node(app: &App) {
    let new = add_new_node(app).await;
    let mut paused = Vec::new();
    for _ in 0..5 {
        paused.push(paused_on(app, &new).await);
    }
    for run in &paused {
        approve(app, run).await.expect(200);
    }
    let queued = together((0..10).map(|_| new.run(json!({"input": "Hi", "agent": "support"})))).await;

    for run in paused.iter().chain(&queued) {
        assert_eq!(app.wait(&id(run)).await["status"], "completed");
    }
    assert_eq!(app.tools.requests().len(), 5);
}

#[tokio::test]
async fn a_node_takes_no_run_that_needs_what_it_lacks() {
    scenario(OLD, new_agents_and_tools_are_left_to_the_new_node).await;
}

#[tokio::test]
async fn a_run_that_no_node_can_serve_says_so_and_waits_for_one() {
    scenario(OLD, async |app| {
        let new = add_new_node(app).await;
        let (run, unwanted) = (paused_on(app, &new).await, paused_on(app, &new).await);
        new.stop().await;
        app.db.execute("UPDATE runwire.runs SET due_at = now() WHERE status = 'paused'").await;

        for run in [&run, &unwanted] {
            let warning = app.follow(&id(run)).await.until("warning").await;
            assert_contains(text(&warning["message"]), "tool refund");
            assert_eq!(app.get_run(&id(run)).await["waiting_for"], json!(["tool refund"]));
        }
        assert_eq!(app.cancel(&id(&unwanted)).await["status"], "cancelled");
        new.restart().await;
        let run = app.wait(&id(&run)).await;
        assert_eq!((&run["status"], &run["waiting_for"]), (&json!("completed"), &Value::Null));
    })
    .await;
}

#[tokio::test]
async fn past_unserved_timeout_secs_it_fails_with_what_is_missing() {
    scenario("[server]\nunserved_timeout_secs = 0.1", async |app| {
        let (new, gate) = (add_new_node(app).await, Gate::new());
        let thread = in_mid_answer(app, app, &gate).await.thread_id();
        let mut stream = new.start_on(&thread, json!({"input": "Kept", "agent": "support"})).await;
        stream.until("execution_queued").await;
        new.stop().await;
        gate.open();

        let events = app.events(&stream.run_id()).await;
        assert_contains(
            text(&events.one("execution_error")["message"]),
            "unserved_timeout_secs: agent support",
        );
        assert_eq!(events.one("message_created")["message"]["content"], "Kept");
        assert_takes_another_run(app, &stream).await;
    })
    .await;
}

#[tokio::test]
async fn a_run_keeps_a_tool_that_a_deploy_takes_from_its_agent() {
    scenario(NEW, async |app| {
        let run = paused_on(app, app).await;
        app.restart_with(|launch| launch.config(app.config("[tools.refund]\napproval = true"))).await;
        approve(app, &run).await.expect(200);
        assert_eq!(app.events(&id(&run)).await.one("tool_result")["result"], "ok");
    })
    .await;
}

/// The first node becomes the binary that `RUNWIRE_PREVIOUS` names.
pub async fn beside_the_previous_release(body: impl AsyncFnOnce(&App)) {
    let binary =
        std::env::var("RUNWIRE_PREVIOUS").expect("RUNWIRE_PREVIOUS names the previous release's binary");
    scenario(&format!("[server]\n{SHORT_LEASE}"), async |app| {
        app.stop().await;
        app.db.execute("DROP SCHEMA runwire CASCADE").await;
        app.restart_with(|launch| launch.binary(binary)).await;
        body(app).await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs the previous release's binary"]
async fn the_previous_release_leaves_new_agents_and_tools_alone() {
    beside_the_previous_release(new_agents_and_tools_are_left_to_the_new_node).await;
}

#[tokio::test]
#[ignore = "needs the previous release's binary"]
async fn the_previous_release_leaves_a_deferred_call_alone() {
    beside_the_previous_release(async |app| {
        let new = app.add_node_with(|launch| launch.config(app.config(&deferred::config("")))).await;
        let (stream, callback) = deferred::waiting(app, &new, "export").await;
        new.stop().await;
        app.db.execute("UPDATE runwire.runs SET due_at = '-infinity'").await;
        assert_eq!(app.run(json!({"input": "Hi"})).await["status"], "completed");

        new.restart().await;
        deferred::post(&new, &callback, json!({"result": "done"})).await;
        assert_eq!(app.events(&stream.run_id()).await.one("tool_result")["result"], "done");
    })
    .await;
}

#[tokio::test]
#[ignore = "needs the previous release's binary"]
async fn the_previous_release_carries_on_plain_runs_and_no_newer_ones() {
    beside_the_previous_release(async |app| {
        let new = app.add_node().await;
        let plain = in_mid_answer(app, &new, &Gate::new()).await;
        let newer = new.thread().await;
        app.db.execute(&format!("UPDATE runwire.threads SET format = 999 WHERE id = '{newer}'")).await;
        let waiting = app
            .post(format!("/v1/threads/{newer}/runs"), json!({"input": "Hi", "background": true}))
            .await
            .expect(202);
        new.kill().await;

        assert_eq!(resume_on(app, &plain).await.text(), "OK");
        assert_takes_another_run(app, &plain).await;
        assert_eq!(app.get_run(&id(&waiting)).await["status"], "queued");
    })
    .await;
}
