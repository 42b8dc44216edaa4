//! Each owner's usage, quota and data.

mod data;
mod quotas;
mod usage;

use crate::support::*;

const ADMIN: &str = "admin-key-0123456789abcdef";

/// A call of 100 tokens costs 0.10.
const CONFIG: &str = r#"
    [models."mock/model"]
    price = { input = 1000.0, output = 1000.0 }
    [agents.default]
    tools = ["look"]
    subagents = ["helper"]
    [agents.helper]
    tools = ["look"]
    [tools.look]
"#;

async fn with_owners(config: &str, body: impl AsyncFnOnce(&App)) {
    let setup = Setup::new(&format!("{config}\n{CONFIG}")).env("RUNWIRE_API_KEY", ADMIN);
    setup
        .run(async |app| {
            app.provider.respond(|_| Chat::new().text("OK").usage(90, 10));
            body(app).await;
        })
        .await;
}

fn acting(node: &Client, owner: &str) -> Client {
    node.with_key(ADMIN).with_header("runwire-owner", owner)
}

fn spend(tool: &str) -> Chat {
    Chat::new().call(tool, json!({"input": "Go"})).usage(90, 10)
}
