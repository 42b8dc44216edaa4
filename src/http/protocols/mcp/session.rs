//! What the revisions before 2026-07-28 keep in a session. No node stores one: each id carries all that it stands for.

use std::fmt;

use axum::http::HeaderMap;
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use rmcp::model::{ClientCapabilities, ElicitationCapability, ProgressToken, RequestId};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use uuid::Uuid;

use super::results;
use crate::{
    domain::{RunId, to_stored},
    http::{
        App,
        error::{ApiError, ApiResult},
        headers::MCP_SESSION_ID,
        protocols::request_key,
    },
    service::{Caller, IdempotencyKey, tasks::Prompt},
};

#[derive(Clone, Copy)]
pub struct Session {
    id: Uuid,
    pub elicits: Elicits,
}

/// What a client can put to its user.
#[derive(Clone, Copy, Default)]
pub struct Elicits {
    forms: bool,
    urls: bool,
}

impl Elicits {
    pub fn of(capabilities: &ClientCapabilities) -> Self {
        let elicitation = capabilities.elicitation.as_ref();
        Self {
            forms: elicitation.is_some_and(ElicitationCapability::supports_form),
            urls: elicitation.is_some_and(ElicitationCapability::supports_url),
        }
    }

    pub fn can_ask(self, prompt: &Prompt) -> bool {
        if prompt.url().is_some() { self.urls } else { self.forms }
    }
}

impl fmt::Display for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Elicits { forms, urls } = self.elicits;
        write!(f, "{}.{}{}", self.id.simple(), if forms { "f" } else { "" }, if urls { "u" } else { "" })
    }
}

impl Session {
    pub fn begin(capabilities: &Value) -> Self {
        let elicits = ClientCapabilities::deserialize(capabilities).map(|it| Elicits::of(&it));
        Self { id: Uuid::new_v4(), elicits: elicits.unwrap_or_default() }
    }

    pub fn of(headers: &HeaderMap) -> Option<Self> {
        let (id, flags) = headers.get(MCP_SESSION_ID)?.to_str().ok()?.split_once('.')?;
        Some(Self {
            id: id.parse().ok()?,
            elicits: Elicits { forms: flags.contains('f'), urls: flags.contains('u') },
        })
    }

    /// By this key, a cancel finds its call's run on any node.
    pub fn key(&self, caller: &Caller, request: impl Serialize) -> IdempotencyKey {
        request_key(caller, ("mcp", self.id, request))
    }

    pub async fn cancel(&self, app: &App, caller: &Caller, request: &Value) -> ApiResult<()> {
        if let Some(run) = app.service.run_of_key(&self.key(caller, request)).await? {
            app.service.cancel_task(caller, run).await?;
        }
        Ok(())
    }
}

/// The id of our request for an elicitation, by which any node knows what the response is for.
pub fn elicitation_id(run: RunId, prompt: &Prompt) -> String {
    format!("{run}/{}", prompt.key())
}

/// A client that could not ask its user has declined. So has one whose answer is refused, since it will send no other,
/// and its call would wait for ever.
pub async fn take_response(app: &App, caller: &Caller, response: &Value) -> ApiResult<()> {
    let id = response["id"].as_str().and_then(|id| id.split_once('/'));
    let Some((Ok(run), key)) = id.map(|(run, key)| (run.parse(), key)) else { return Ok(()) };
    let answer = async |result: Value| {
        let task = app.service.task(caller, run).await?;
        results::take_responses(&app.service, caller, task, &[(key.to_owned(), result)].into())
            .await
            .map(drop)
    };
    let declined = json!({"action": "decline"});
    let outcome = answer(response.get("result").unwrap_or(&declined).clone()).await.map_err(ApiError::from);
    // An answer that could not be stored is no refusal, and may be sent again.
    if outcome.as_ref().is_err_and(|error| error.code.status().is_client_error()) {
        answer(declined).await?;
    }
    outcome
}

/// The call that an event belongs to, which is all that the event's id holds.
#[derive(Serialize, Deserialize)]
pub struct Cursor {
    pub request: RequestId,
    pub agent: String,
    pub run: RunId,
    pub progress_token: Option<ProgressToken>,
}

impl Cursor {
    pub fn event_id(&self) -> String {
        BASE64_URL_SAFE_NO_PAD.encode(to_stored(self))
    }
}

/// The request that goes on with the call of this event.
pub fn call_to_resume(event_id: &[u8]) -> Option<Value> {
    let cursor: Cursor = serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(event_id).ok()?).ok()?;
    let mut params = json!({"name": cursor.agent, "requestState": cursor.run});
    if let Some(token) = cursor.progress_token {
        params["_meta"] = json!({"progressToken": token});
    }
    Some(json!({"jsonrpc": "2.0", "id": cursor.request, "method": "tools/call", "params": params}))
}
