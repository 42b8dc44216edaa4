//! Tenants: a company's users, agents, quota and keys.

mod agents;
mod authors;
mod callers;
mod data;
mod held;
mod keys;
mod money;
mod reruns;

use crate::{
    auth::{
        issuer::Key,
        jwt::{CONFIG as JWT, publish},
    },
    support::*,
};

pub const OPERATOR: &str = "operator-key-0123456789abcdef";
const ENCRYPTION_KEY: &str = "MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3ODlhYmNkZWY=";

/// Makes the clients of a server that has the tenants `acme` and `globex`.
pub struct World {
    anyone: Client,
    issuer: Key,
    pub operator: Client,
}

impl World {
    pub fn token(&self, claims: Value) -> String {
        self.issuer.sign(Some("a"), claims)
    }

    pub fn user(&self, tenant: &str, subject: &str) -> Client {
        self.anyone.with_key(&self.token(json!({"sub": subject, "org": tenant})))
    }

    /// The tenant's admin `lead`, with a token.
    pub fn admin(&self, tenant: &str) -> Client {
        self.anyone.with_key(&self.token(json!({"sub": "lead", "org": tenant, "role": "admin"})))
    }

    /// The operator, inside the tenant.
    pub fn inside(&self, tenant: &str) -> Client {
        self.operator.with_header("runwire-tenant", tenant)
    }

    pub async fn key(&self, tenant: &str, body: Value) -> Client {
        self.anyone.with_key(text(&self.inside(tenant).post("/v1/keys", body).await.expect(201)["key"]))
    }

    pub async fn grant(&self, tenant: &str, grants: Value) -> Value {
        self.operator.put(format!("/v1/tenants/{tenant}"), grants).await.expect(200)
    }
}

pub async fn with_tenants(config: &str, body: impl AsyncFnOnce(&App, &World)) {
    with_tenants_and("", config, body).await;
}

/// `jwt` has further keys of `[auth.jwt]`.
async fn with_tenants_and(jwt: &str, config: &str, body: impl AsyncFnOnce(&App, &World)) {
    let auth = format!(
        r#"{config}
        [auth.keys.ops]
        keys = ["{OPERATOR}"]
        admin = true
        {JWT}
        allow = ["schedules"]
        {jwt}
        tenant_claim = "org"
        tenant_admin = {{ claim = "role", values = ["admin"] }}"#
    );
    let run = async |app: &App| {
        let issuer = Key::curve();
        publish(app, json!([issuer.jwk("a")]));
        let world = World { anyone: Client::clone(app), issuer, operator: app.with_key(OPERATOR) };
        for tenant in ["acme", "globex"] {
            world.grant(tenant, json!({})).await;
        }
        body(app, &world).await;
    };
    Setup::new(&auth).env("RUNWIRE_ENCRYPTION_KEY", ENCRYPTION_KEY).run(run).await;
}

fn hi() -> Value {
    json!({"input": "Hi", "stream": false})
}

fn system_prompt(app: &App) -> String {
    let request = app.provider.requests().pop().unwrap();
    let first = &request.messages()[0];
    if first["role"] == "system" { text(&first["content"]).into() } else { String::new() }
}
