//! One server for many customers, on default settings: nobody spends, reads or changes what is another's.

pub mod access;
mod histories;
mod leaks;
mod lost_data;
mod metering;
mod refusals;
mod rights;
mod shares;
mod tool_secrets;

use std::sync::LazyLock;

use crate::{
    auth::{issuer::Key, jwt},
    support::*,
};

const ADMIN: &str = "admin-key-0123456789abcdef";
const ACME: &str = "acme-key-0123456789abcdef";

static ISSUER: LazyLock<Key> = LazyLock::new(Key::curve);

/// A file with an admin key of the owner `default`, a key of `acme`, and end users. `rest` starts inside `[auth.jwt]`.
fn with_callers(rest: &str) -> String {
    let keys =
        format!("[auth.keys.default]\nkeys = ['{ADMIN}']\nadmin = true\n[auth.keys.acme]\nkeys = ['{ACME}']");
    format!("{keys}\n{}{rest}", jwt::CONFIG)
}

async fn with_customers(rest: &str, body: impl AsyncFnOnce(&App)) {
    scenario(&with_callers(rest), async |app| {
        jwt::publish(app, json!([ISSUER.jwk("a")]));
        body(app).await;
    })
    .await;
}

/// The bearer of a token, whose owner is `jwt:NAME`.
fn end_user(node: &Client, name: &str) -> Client {
    with_claims(node, json!({"sub": name}))
}

fn with_claims(node: &Client, claims: Value) -> Client {
    node.with_key(&ISSUER.sign(Some("a"), claims))
}

fn admin(node: &Client) -> Client {
    node.with_key(ADMIN)
}

/// The operator's backend, acting for an owner.
fn backend(node: &Client, owner: &str) -> Client {
    admin(node).with_header("runwire-owner", owner)
}

fn hi() -> Value {
    json!({"input": "Hi"})
}

fn last_request(app: &App) -> Request {
    app.provider.requests().pop().unwrap()
}

fn thread_path(run: &Value) -> String {
    format!("/v1/threads/{}", text(&run["thread_id"]))
}

fn said(role: &str, content: &str) -> Value {
    json!({"role": role, "content": content})
}

/// A request to Responses for the agent `default`.
fn respond(client: &Client, mut body: Value) -> Call {
    body["model"] = "default".into();
    client.post("/v1/responses", body)
}

async fn put_agent(node: &Client, name: &str, instructions: &str) {
    admin(node).put(format!("/v1/agents/{name}"), json!({"instructions": instructions})).await.expect(200);
}
