//! Tools that answer 202, and post their result later.

mod beside;
mod faults;
mod posts;
mod secrets;

use crate::{support::*, tools::assert_error};

/// Nothing is sent there: a test posts to a node of its choice.
const PUBLIC_URL: &str = "https://runwire.test/base";

const TOOLS: &str = r#"
    [agents.default]
    tools = ["export", "repeatable", "hasty", "look", "pay", "guarded"]
    subagents = ["helper"]
    [agents.helper]
    tools = ["export"]
    [tools.export]
    deferred = true
    headers = { X-Key = "the-key-of-the-tool" }
    [tools.repeatable]
    deferred = true
    idempotent = true
    [tools.hasty]
    deferred = true
    timeout_secs = 1
    [tools.guarded]
    deferred = true
    approval = true
    [tools.look]
    [tools.pay]
    approval = true
"#;

/// `more` goes on from `[server]`.
pub fn config(more: &str) -> String {
    format!("[server]\npublic_url = \"{PUBLIC_URL}/\"\n{more}\n{TOOLS}")
}

fn call(tool: &str) -> Chat {
    Chat::new().call(tool, json!({}))
}

/// The path and query of a request's callback.
fn callback_of(request: &Request) -> String {
    request.header("runwire-callback").unwrap().strip_prefix(PUBLIC_URL).unwrap().into()
}

/// Starts a run whose call to `tool` has been answered with 202. Returns its stream and the callback.
pub async fn waiting(app: &App, client: &Client, tool: &str) -> (Stream, String) {
    app.provider.push(call(tool));
    app.tools.push(Reply::status(202));
    let mut stream = client.start(json!({"input": "Go"})).await;
    stream.until("tool_deferred").await;
    until_released(app, &stream.run_id()).await;
    (stream, callback_of(&app.tools.requests().pop().unwrap()))
}

async fn until_released(app: &App, run: &str) {
    let row = format!("runwire.queue WHERE run_id = '{run}' AND status = 'running' AND state = 'waiting'");
    eventually("the run to leave its node", async || app.db.count(&row).await == 1).await;
}

/// Returns the receipt's `status`.
pub async fn post(client: &Client, callback: &str, body: Value) -> String {
    text(&client.post(callback, body).await.expect(200)["status"]).into()
}
