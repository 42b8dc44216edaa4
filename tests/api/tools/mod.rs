//! HTTP tools, and what tests of all tools share.

mod bytes;
mod cancel;
mod context;
mod http;

use crate::support::*;

/// Runs one call, checks that the model saw its outcome and went on, and returns the outcome's event.
pub async fn outcome_of(app: &App, tool: &str, arguments: Value) -> Value {
    outcome_for(app, app, tool, arguments).await
}

/// [`outcome_of`], for another caller or through another node.
pub async fn outcome_for(app: &App, client: &Client, tool: &str, arguments: Value) -> Value {
    app.provider.push(Chat::new().call(tool, arguments));
    let events = client.start(json!({"input": "Go"})).await.finish().await;
    assert_eq!(events.one("execution_complete")["status"], "completed");
    let outcome = [events.of("tool_result"), events.of("tool_error")].concat()[0].clone();
    let request = app.provider.requests().pop().unwrap();
    let told = request.messages().iter().find(|message| message["role"] == "tool").expect("a tool message");
    assert_contains(text(&told["content"]), text(outcome.get("result").unwrap_or(&outcome["error"])));
    outcome
}

#[track_caller]
pub fn assert_error(event: &Value, code: &str, words: &str) {
    assert_eq!(event["code"], code, "{event}");
    assert_contains(text(&event["error"]), words);
}

/// The names of the tools that a request offers to the model.
pub fn offered(request: &Request) -> Vec<&str> {
    let tools = request.json["tools"].as_array().into_iter().flatten();
    tools.map(|tool| text(&tool["function"]["name"])).filter(|name| *name != "recall").collect()
}
