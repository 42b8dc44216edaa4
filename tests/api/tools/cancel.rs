//! Cancels around a tool call. The mock provider refuses a call without its result, as real ones do.

use crate::support::*;

const CONFIG: &str = r#"
    [agents.default]
    tools = ["look", "pay"]
    [tools.look]
    [tools.pay]
    approval = true
"#;

/// Cancels the run, checks that its thread takes the next one, and returns its events.
async fn cancel_and_go_on(client: &Client, mut stream: Stream) -> Vec<Value> {
    assert_eq!(client.cancel(&stream.run_id()).await["status"], "cancelled");
    assert_eq!(client.run_on(&stream.thread_id(), json!({"input": "Next"})).await["output"], "OK");
    stream.finish().await
}

#[tokio::test]
async fn while_arguments_stream_the_call_is_dropped_and_the_text_kept() {
    scenario(CONFIG, async |app| {
        let whole = Chat::new().text("Looking").call("look", json!({}));
        app.provider.push(whole.open_call("half", "look").arguments("{\"a\":").hang());
        let mut stream = app.start(json!({"input": "Go"})).await;
        while stream.until("tool_call_delta").await["tool_call_id"] != "half" {}

        assert!(cancel_and_go_on(app, stream).await.of("tool_selected").is_empty());
        assert_eq!(
            pluck(app.provider.request(1).await.messages(), "content"),
            json!(["Go", "Looking", "Next"])
        );
        assert!(app.tools.requests().is_empty());
    })
    .await;
}

#[tokio::test]
async fn before_one_tool_and_during_another_each_call_gets_a_result() {
    scenario(CONFIG, async |app| {
        let gate = Gate::new();
        app.tools.push(Reply::text("half").gate(&gate));
        app.provider.push(Chat::new().call("look", json!({})).call("pay", json!({})));
        let stream = app.start(json!({"input": "Go"})).await;
        gate.reached().await;

        let events = cancel_and_go_on(&*app.add_node().await, stream).await;
        assert_eq!(pluck(events.of("tool_error"), "code"), json!(["cancelled", "cancelled"]));
        assert_eq!(events.one("tool_executing")["tool_name"], "look");
        gate.abandoned().await;
        assert_eq!(app.tools.requests().len(), 1);
    })
    .await;
}
