//! Deferred calls through crashes and deploys.

use super::*;

const SHORT_LEASE: &str = "lease_secs = 1";

/// Kills and restarts the node once `tool` has the call, and before it answers. Returns the run and the callback.
async fn crash_before_the_202(app: &App, tool: &str) -> (String, String) {
    app.provider.push(call(tool));
    app.tools.push(Reply::status(202).after(&Gate::new()));
    app.tools.respond(|_| Reply::status(202));
    let run = app.start(json!({"input": "Go"})).await.run_id();
    let callback = callback_of(&app.tools.request(0).await);
    app.restart().await;
    app.follow(&run).await.until("tool_deferred").await;
    (run, callback)
}

#[tokio::test]
async fn a_call_outlasts_any_number_of_restarts() {
    scenario(&config(""), async |app| {
        let (stream, callback) = waiting(app, app, "export").await;
        app.stop().await;
        for _ in 0..5 {
            app.restart().await;
        }
        post(app, &callback, json!({"result": "done"})).await;

        let events = app.events(&stream.run_id()).await;
        assert_eq!(events.one("tool_result")["result"], "done");
        assert_eq!((events.of("execution_resumed").len(), app.tools.requests().len()), (0, 1));
    })
    .await;
}

#[tokio::test]
async fn a_call_whose_202_was_lost_is_awaited_and_not_repeated() {
    scenario(&config(SHORT_LEASE), async |app| {
        let (run, callback) = crash_before_the_202(app, "export").await;
        until_released(app, &run).await;
        post(app, &callback, json!({"result": "done"})).await;
        assert_eq!(app.events(&run).await.one("tool_result")["result"], "done");
        assert_eq!(app.tools.requests().len(), 1);
    })
    .await;
}

#[tokio::test]
async fn an_idempotent_call_whose_202_was_lost_is_repeated_and_both_urls_are_good() {
    scenario(&config(SHORT_LEASE), async |app| {
        let (run, first) = crash_before_the_202(app, "repeatable").await;
        let requests = app.tools.requests();
        assert_eq!(requests[0].header("idempotency-key"), requests[1].header("idempotency-key"));
        assert_eq!(post(app, &first, json!({"result": "done"})).await, "accepted");
        assert_eq!(post(app, &callback_of(&requests[1]), json!({"result": "done"})).await, "repeated");
        assert_eq!(app.events(&run).await.one("tool_result")["result"], "done");
    })
    .await;
}

#[tokio::test]
async fn a_result_that_was_taken_before_a_crash_is_not_asked_for_again() {
    scenario(&config(SHORT_LEASE), async |app| {
        app.provider.push(call("repeatable"));
        app.tools.push(Reply::status(202).after(&Gate::new()));
        let run = app.start(json!({"input": "Go"})).await.run_id();
        let callback = callback_of(&app.tools.request(0).await);
        app.kill().await;
        let other = app.add_node().await;
        post(&other, &callback, json!({"result": "done"})).await;
        other.restart().await;
        assert_eq!(other.events(&run).await.one("tool_result")["result"], "done");
        assert_eq!(app.tools.requests().len(), 1);
    })
    .await;
}
