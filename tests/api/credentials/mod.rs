//! Each owner's own tokens for tools.

mod calls;
mod mcp;
mod mistakes;
mod refresh;
mod sign_in;
mod storage;

use crate::{
    support::*,
    tools::{assert_error, outcome_for},
};

const KEY: &str = "AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=";
const ADMIN: &str = "admin-key-0123456789abcdef";
const PAST: &str = "2020-01-01T00:00:00.000Z";
const PATH: &str = "/v1/credentials/crm";

const CREDENTIALS: &str = r#"
    [credentials.crm]
    token_url = "@TOOLS@/token"
    client_id = "runwire"
    client_secret = "the client:secret"
    [credentials.wiki]
"#;

const TOOL: &str = r#"
    [agents.default]
    tools = ["contacts"]
    [tools.contacts]
    credential = "crm"
"#;

fn setup(config: &str) -> Setup {
    Setup::new(&format!("{config}\n{CREDENTIALS}"))
        .env("RUNWIRE_ENCRYPTION_KEY", KEY)
        .env("RUNWIRE_API_KEY", ADMIN)
        .env("RUST_LOG", "debug")
}

/// A client with the rights of this owner alone.
fn as_owner(node: &Node, owner: &str) -> Client {
    node.with_key(ADMIN).with_header("Runwire-Owner", owner)
}

async fn put(client: &Client, body: Value) -> Value {
    client.put(PATH, body).await.expect(200)
}

async fn call(app: &App, client: &Client) -> Value {
    outcome_for(app, client, "contacts", json!({})).await
}

/// The token of each request to the tool so far.
fn bearers(app: &App) -> Vec<String> {
    let bearer = |request: &Request| request.header("authorization").unwrap().replace("Bearer ", "");
    app.tools.requests_to("/contacts").iter().map(bearer).collect()
}

fn grant(token: &str, refresh_token: &str) -> Reply {
    Reply::json(200, json!({"access_token": token, "refresh_token": refresh_token, "expires_in": 3600}))
}
