//! Notes that outlast threads.

mod faults;
mod prompt;
mod routes;
mod search;
mod tools;

use crate::support::*;

const CONFIG: &str = "[agents.default]\nmemory = true\n";
const ADMIN: &str = "admin-key-0123456789abcdef";

fn acting(node: &Client, owner: &str) -> Client {
    node.with_key(ADMIN).with_header("runwire-owner", owner)
}

async fn add(node: &Client, text: &str) -> String {
    id(&node.post("/v1/memories", json!({"text": text})).await.expect(201))
}

/// Newest first.
async fn texts(node: &Client) -> Value {
    pluck(&node.list("/v1/memories").await, "text")
}

fn remember(text: &str) -> Chat {
    Chat::new().call("remember", json!({"text": text}))
}

/// The events of a run on a new thread, in which the model makes these calls.
async fn calling(app: &App, node: &Client, calls: Chat) -> Vec<Value> {
    app.provider.push(calls);
    node.start(json!({"input": "Hi"})).await.finish().await
}

fn last_request(app: &App) -> Request {
    app.provider.requests().pop().unwrap()
}
