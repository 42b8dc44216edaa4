//! `Runwire-Token`: a JWT by which a tool verifies a call, and whom it is for.

use jsonwebtoken::{EncodingKey, Header};
use serde_json::{Value, json};

use crate::{
    config::Secret,
    domain::{Json, Owner, RunId, ThreadId, hex_digest},
};

pub const TOKEN_HEADER: &str = "Runwire-Token";
/// This is long enough for a tool's clock to differ from ours.
const LIFETIME_SECS: u64 = 300;

/// Whom a request is for. Only a hook is ever called without a run or a thread.
pub struct Origin<'a> {
    pub owner: &'a Owner,
    pub context: Option<&'a Json>,
    pub run_id: Option<RunId>,
    pub thread_id: Option<ThreadId>,
    pub idempotency_key: &'a str,
    pub traceparent: Option<&'a str>,
}

/// Signs the requests of one call.
#[derive(Clone)]
pub struct Signer {
    secret: Secret,
    claims: Value,
}

impl Signer {
    pub fn new(secret: &Secret, tool: &str, origin: &Origin<'_>) -> Self {
        let mut claims = json!({
            "iss": "runwire",
            "sub": origin.owner.name(),
            "context": origin.context.cloned().unwrap_or_default(),
            "run_id": origin.run_id,
            "thread_id": origin.thread_id,
            "tool": tool,
            "idempotency_key": origin.idempotency_key,
        });
        if let Some(tenant) = origin.owner.tenant() {
            claims["tenant"] = tenant.into();
        }
        Self { secret: secret.clone(), claims }
    }

    pub fn sign(&self, body: &[u8]) -> String {
        let now = jsonwebtoken::get_current_timestamp();
        let mut claims = self.claims.clone();
        claims["body_sha256"] = hex_digest(body).into();
        claims["iat"] = now.into();
        claims["exp"] = (now + LIFETIME_SECS).into();
        EncodingKey::from_secret(self.secret.expose().as_bytes())
            .and_then(|key| jsonwebtoken::encode(&Header::default(), &claims, &key))
            .expect("the config has checked the secret's length")
    }
}
