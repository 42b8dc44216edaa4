//! Pauses that nobody answers.

use super::*;

async fn assert_thread_goes_on_and_answer_is_late(client: &Client, run: &Value) {
    assert_eq!(approve(client, run).await.status, 409);
    assert_eq!(client.run_on(text(&run["thread_id"]), json!({"input": "Next"})).await["status"], "completed");
}

#[tokio::test]
async fn a_cancel_from_another_node_ends_the_pause() {
    scenario(CONFIG, async |app| {
        let run = paused(app, pay(5)).await;
        let other = app.add_node().await;
        assert_eq!(other.cancel(&id(&run)).await["status"], "cancelled");
        assert_eq!(app.events(&id(&run)).await.one("tool_error")["code"], "cancelled");
        assert_thread_goes_on_and_answer_is_late(app, &run).await;
        assert!(app.tools.requests().is_empty());
    })
    .await;
}

#[tokio::test]
async fn an_expiry_is_a_result_also_when_the_pausing_node_is_gone() {
    scenario(CONFIG, async |app| {
        app.provider.push(pay(5).call("ask", json!({})));
        let mut stream = app.start(json!({"input": "Go", "agent": "hasty"})).await;
        let mut run = stream.until("execution_paused").await;
        app.kill().await;
        (run["id"], run["thread_id"]) = (stream.run_id().into(), stream.thread_id().into());

        let other = app.add_node().await;
        let events = other.events(&id(&run)).await;
        assert_eq!(pluck(events.of("tool_error"), "code"), json!(["expired", "expired"]));
        assert_eq!(events.one("execution_complete")["status"], "completed");
        let told = app.provider.request(1).await;
        assert_contains(text(&told.last_message()["content"]), text(&events.of("tool_error")[1]["error"]));
        assert_thread_goes_on_and_answer_is_late(&other, &run).await;
        assert!(app.tools.requests().is_empty());
    })
    .await;
}

#[tokio::test]
async fn a_new_run_queues_behind_a_pause_or_interrupts_it() {
    scenario(CONFIG, async |app| {
        let run = paused(app, pay(5)).await;
        let thread = text(&run["thread_id"]);
        let mut queued = app.start_on(thread, json!({"input": "Later"})).await;
        assert_eq!(queued.until("execution_queued").await["behind_run_id"], run["id"]);

        assert_eq!(
            app.run_on(thread, json!({"input": "Now", "on_busy": "interrupt"})).await["status"],
            "completed"
        );
        assert_eq!(app.get_run(&id(&run)).await["status"], "cancelled");
        assert_thread_goes_on_and_answer_is_late(app, &run).await;
    })
    .await;
}
