//! Nodes whose files differ, as during a deploy.

use super::*;
use crate::actions::approve;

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

#[tokio::test]
async fn a_node_takes_no_run_that_needs_what_it_lacks() {
    scenario(OLD, async |app| {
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
    })
    .await;
}

#[tokio::test]
async fn a_run_that_no_node_can_serve_says_so_and_waits_for_one() {
    scenario(OLD, async |app| {
        let new = add_new_node(app).await;
        let (run, unwanted) = (paused_on(app, &new).await, paused_on(app, &new).await);
        new.stop().await;
        app.db.execute("UPDATE runwire.queue SET wake_at = now() WHERE status = 'paused'").await;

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
