//! Pauses: approvals and client tools.

mod answers;
mod endings;

use crate::support::*;

const CONFIG: &str = r#"
    [agents.default]
    tools = ["look", "pay", "ask"]
    [agents.hasty]
    tools = ["pay", "ask"]
    action_timeout_secs = 1
    [tools.look]
    [tools.pay]
    approval = true
    parameters = { type = "object", properties = { euros = { type = "integer" } }, required = ["euros"] }
    [tools.ask]
    client = true
"#;

fn pay(euros: u32) -> Chat {
    Chat::new().call("pay", json!({"euros": euros}))
}

/// Starts a run whose model makes these calls, and returns it paused.
async fn paused(app: &App, calls: Chat) -> Value {
    app.provider.push(calls);
    let run = app.run(json!({"input": "Go"})).await;
    assert_eq!(run["status"], "paused", "{run}");
    run
}

/// Answers a paused run's pending actions, in their order.
pub fn answer(client: &Client, run: &Value, mut actions: Value) -> Call {
    for (index, action) in actions.as_array_mut().unwrap().iter_mut().enumerate() {
        action["tool_call_id"] = run["pending_actions"][index]["tool_call_id"].clone();
    }
    client.post(format!("/v1/runs/{}/actions", id(run)), json!({"actions": actions}))
}

pub fn approve(client: &Client, run: &Value) -> Call {
    answer(client, run, json!([{"approved": true}]))
}
