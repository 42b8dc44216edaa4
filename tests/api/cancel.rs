//! Cancelling a run at each of its steps. The thread must take its next run afterwards.

use crate::support::*;

const CONFIG: &str = r#"
    [agents.default]
    tools = ["quick", "slow"]
    [tools.quick]
    [tools.slow]
"#;

/// Cancels, checks that the thread goes on, and returns the cancelled run's events.
async fn cancel_and_go_on(app: &App, mut stream: Stream) -> Vec<Value> {
    let run = app.cancel(&stream.run_id()).await;
    assert_eq!((&run["status"], &run["stop_reason"]), (&json!("cancelled"), &json!("cancelled")));
    assert_eq!(app.cancel(&stream.run_id()).await, run, "a cancel can be repeated");

    let next = app.run_on(&stream.thread_id(), json!({"input": "Next", "on_busy": "reject"})).await;
    assert_eq!(next["status"], "completed", "{next}");
    stream.finish().await
}

#[tokio::test]
async fn before_the_model_has_said_anything() {
    scenario(CONFIG, async |app| {
        let gate = Gate::new();
        app.provider.push(Reply::sse().after(&gate));
        let stream = app.start(json!({"input": "Hi"})).await;
        gate.reached().await;

        let events = cancel_and_go_on(app, stream).await;
        assert_eq!(events.one("llm_response")["stop_reason"], "cancelled");
        gate.abandoned().await;
    })
    .await;
}

#[tokio::test]
async fn in_mid_answer_keeps_the_text_so_far() {
    scenario(CONFIG, async |app| {
        let gate = Gate::new();
        app.provider.push(Chat::new().text("Once upon").gate(&gate));
        let mut stream = app.start(json!({"input": "A story"})).await;
        stream.until("llm_stream_chunk").await;
        let thread = stream.thread_id();

        cancel_and_go_on(app, stream).await;

        gate.abandoned().await;
        let messages = app.messages(&thread).await;
        assert_eq!(pluck(&messages, "content"), json!(["A story", "Once upon", "Next", "OK"]));
        assert_eq!(pluck(&messages, "incomplete"), json!([false, true, false, false]));
    })
    .await;
}

#[tokio::test]
async fn while_arguments_stream() {
    scenario(CONFIG, async |app| {
        app.provider
            .push(Chat::new().text("Looking").open_call("a", "slow").arguments(r#"{"city": "Os"#).hang());
        let mut stream = app.start(json!({"input": "Hi"})).await;
        while stream.until("tool_call_delta").await["arguments_fragment"] == "" {}

        cancel_and_go_on(app, stream).await;
        assert!(app.tools.requests().is_empty());
    })
    .await;
}

#[tokio::test]
async fn before_a_tool_whose_arguments_are_whole() {
    scenario(CONFIG, async |app| {
        app.provider.push(Chat::new().call("slow", json!({})).text("Now").hang());
        let mut stream = app.start(json!({"input": "Hi"})).await;
        stream.until("llm_stream_chunk").await;

        assert!(cancel_and_go_on(app, stream).await.of("tool_executing").is_empty());
        assert!(app.tools.requests().is_empty());
    })
    .await;
}

#[tokio::test]
async fn during_a_tool_keeps_the_results_that_came() {
    scenario(CONFIG, async |app| {
        let gate = Gate::new();
        app.provider.push(Chat::new().call("slow", json!({})).call("quick", json!({})));
        app.tools.on("/slow", gate.holding(Reply::text("late")));
        let mut stream = app.start(json!({"input": "Hi"})).await;
        stream.until("tool_result").await;
        gate.reached().await;

        let events = cancel_and_go_on(app, stream).await;

        gate.abandoned().await;
        assert_eq!(events.one("tool_result")["tool_name"], "quick");
        assert_eq!(events.one("tool_error")["code"], "cancelled");
    })
    .await;
}

#[tokio::test]
async fn at_whatever_moment_it_arrives() {
    scenario(CONFIG, async |app| {
        app.provider.respond(|request| match request.last_message()["content"].as_str() {
            Some("Go") => Chat::new().text("On it").call("quick", json!({})).call("quick", json!({})),
            _ => Chat::new().text("Done"),
        });
        let thread = app.thread().await;
        for delay in 0..20 {
            let stream = app.start_on(&thread, json!({"input": "Go"})).await;
            tokio::time::sleep(Duration::from_millis(delay * 2)).await;
            let run = app.cancel(&stream.run_id()).await;
            assert!(["cancelled", "completed"].contains(&text(&run["status"])), "{run}");
        }
        assert_eq!(app.run_on(&thread, json!({"input": "Next"})).await["output"], "Done");
    })
    .await;
}

#[tokio::test]
async fn in_the_queue_leaves_no_trace_in_the_thread() {
    scenario(CONFIG, async |app| {
        let gate = Gate::new();
        app.provider.push(Chat::new().gate(&gate).text("Done"));
        let thread = app.start(json!({"input": "One"})).await.thread_id();
        let mut second = app.start_on(&thread, json!({"input": "Two"})).await;
        let mut third = app.start_on(&thread, json!({"input": "Three"})).await;

        assert_eq!(app.cancel(&second.run_id()).await["status"], "cancelled");
        assert_eq!(second.finish().await.kinds(), ["execution_queued", "execution_complete"]);

        gate.open();
        third.finish().await;
        assert_eq!(pluck(&app.messages(&thread).await, "content"), json!(["One", "Done", "Three", "OK"]));
    })
    .await;
}

#[tokio::test]
async fn after_the_end_changes_nothing() {
    scenario(CONFIG, async |app| {
        let run = app.run(json!({"input": "Hi"})).await;
        assert_eq!(app.cancel(&id(&run)).await, run);
    })
    .await;
}
