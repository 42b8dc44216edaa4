//! OpenAI's protocols. `tests/python` and `tests/clients` drive them with the official packages.

mod chat;
mod frameworks;
mod responses;

use crate::support::*;

const CONFIG: &str = r#"
    [server]
    lease_secs = 1
    [agents.default]
    tools = ["weather", "erase"]
    [tools.weather]
    [tools.erase]
    approval = true
"#;

fn said(role: &str, content: &str) -> Value {
    json!({"role": role, "content": content})
}

async fn count(app: &App, table: &str) -> usize {
    app.db.count(&format!("runwire.{table}")).await
}
