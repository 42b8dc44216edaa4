//! Agents as tools of other agents.

mod calls;
mod endings;
mod pauses;
mod stream;

use crate::support::*;

const CONFIG: &str = r#"
    [limits]
    active_runs = 1
    [agents.default]
    instructions = "You lead."
    subagents = ["helper"]
    [agents.helper]
    description = "Looks things up"
    instructions = "You help."
    tools = ["look", "pay"]
    max_iterations = 2
    [tools.look]
    [tools.pay]
    approval = true
"#;

fn delegate() -> Chat {
    Chat::new().call("helper", json!({"input": "Find it"}))
}

/// Starts a run that delegates to a child, whose model replies so. Returns the parent's stream and the child's id.
async fn start_family(app: &App, child_reply: impl Into<Reply>) -> (Stream, String) {
    app.provider.push(delegate());
    app.provider.push(child_reply);
    let mut parent = app.start(json!({"input": "Go"})).await;
    let child = text(&parent.until("tool_executing").await["child_run_id"]).to_owned();
    (parent, child)
}
