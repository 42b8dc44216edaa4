//! One call of a server's tool, on a session.

use std::{mem::take, sync::Arc, time::Duration};

use rmcp::{
    Peer, RoleClient, ServiceError,
    model::{
        CallToolRequest, CallToolRequestParams, CallToolResult, CancelledNotificationParam, ClientRequest,
        ErrorCode, GetExtensions, GetMeta, RequestId, ServerResult,
    },
    service::PeerRequestOptions,
};
use serde_json::{Value, json};
use tokio::time::sleep;

use super::{
    content, elicitation,
    fault::{Fault, FaultKind},
    remote::CallIntake,
    session::{Connector, Session},
    tap::ProgressSink,
};
use crate::{
    domain::{CallbackToken, Json, Replies, Suspension, ToolErrorCode},
    tool::{CallResult, Invocation, ToolFailure, cut_to_limit, signing::Signer},
};

/// The wait before a call is repeated for a server that asks nothing, and only wants to be called again.
const REPEAT_DELAY: Duration = Duration::from_millis(250);

enum CallResponse {
    Result(CallToolResult),
    InputRequired(Value),
    /// The server has refused the request without running the tool.
    InvalidParams(String),
}

impl Connector {
    /// `tool` is the server's own name for the tool. A failure has a `warning` if the session may be broken.
    pub async fn call(&self, session: &Session, tool: &str, invocation: &Invocation) -> CallResult {
        let result = self.result(session, tool, invocation).await?;
        let is_error = result.is_error == Some(true);
        let downloads = if is_error { None } else { invocation.downloads.as_deref() };
        let saving_notes = match downloads {
            Some(downloads) => Some(content::save(&result, downloads).await),
            None => None,
        };
        let mut content = content::read(result, self.result_bytes, saving_notes);
        // A tool may quote the URL of a file that it was given.
        content.text = CallbackToken::hide_all(content.text);
        let note = match downloads {
            Some(downloads) if content.text.len() > self.result_bytes => {
                downloads.save_text(None, "text/plain", &content.text).await
            }
            _ => None,
        };
        content.text = cut_to_limit(content.text, self.result_bytes);
        content.text.extend(note.map(|note| format!("\n{note}")));
        if is_error {
            Err(ToolFailure::new(ToolErrorCode::Failed, self.scrubber.hide(&content.text)))
        } else {
            Ok(content.into_parts())
        }
    }

    async fn result(
        &self,
        session: &Session,
        tool: &str,
        invocation: &Invocation,
    ) -> Result<CallToolResult, ToolFailure> {
        let failed = |message: String| ToolFailure::new(ToolErrorCode::Failed, self.scrubber.hide(&message));
        let Replies { mut responses, mut request_state, given } = invocation.replies.clone();
        let mut may_start_over = request_state.is_some();
        // These are used only after starting over. Before, a question that comes again wants another answer.
        let mut reusable = Vec::new();
        loop {
            let request = self.request(tool, invocation, take(&mut responses), request_state.take());
            let response = exchange(session, request).await.map_err(|fault| {
                // The fault may be the first sign that the server or its session is gone.
                session.signals.stale.notify_one();
                self.failure(fault)
            })?;
            let questions;
            (questions, request_state) = match response {
                CallResponse::Result(result) => return Ok(result),
                CallResponse::InputRequired(request) => elicitation::read(request).map_err(failed)?,
                // A state may last for minutes only, or for one process, and a pause outlasts both.
                CallResponse::InvalidParams(_) if take(&mut may_start_over) => {
                    reusable.clone_from(&given);
                    continue;
                }
                CallResponse::InvalidParams(cause) => return Err(self.failure(Fault::refused(cause))),
            };
            if questions.is_empty() {
                sleep(REPEAT_DELAY).await;
            }
            let known: Vec<_> =
                reusable.extract_if(.., |(question, _)| questions.contains(question)).collect();
            if known.len() < questions.len() {
                let failure = failed("the tool keeps asking for more input".into());
                return Err(failure.until(Suspension::Elicitation { questions, request_state }));
            }
            responses = known.into_iter().map(|(question, response)| (question.key, response)).collect();
        }
    }

    pub fn failure(&self, Fault { cause, kind }: Fault) -> ToolFailure {
        let cause = cut_to_limit(self.scrubber.hide(&cause), self.result_bytes);
        let outage = self.down_because(&cause);
        let failure = match kind {
            FaultKind::Refused => return ToolFailure::new(ToolErrorCode::Failed, cause),
            FaultKind::Unauthorized if self.config.access.credential.is_some() => {
                ToolFailure::new(ToolErrorCode::CredentialRequired, cause)
            }
            FaultKind::InsufficientScope(scope) if let Some(name) = &self.config.access.credential => {
                return ToolFailure::scope_required(name, scope);
            }
            FaultKind::Unauthorized | FaultKind::InsufficientScope(_) | FaultKind::Unreached => {
                ToolFailure::new(ToolErrorCode::Failed, &outage)
            }
            FaultKind::Lost => ToolFailure::unanswered(&cause),
        };
        ToolFailure { warning: Some(outage), ..failure }
    }

    pub fn down_because(&self, cause: &str) -> String {
        format!("the MCP server `{}` is down, and will be tried again: {cause}", self.name)
    }

    fn request(
        &self,
        tool: &str,
        invocation: &Invocation,
        responses: Json,
        state: Option<String>,
    ) -> ClientRequest {
        let mut params =
            CallToolRequestParams::new(tool.to_owned()).with_arguments(invocation.arguments.clone());
        params.request_state = state;
        params.input_responses = (!responses.is_empty()).then(|| responses.into_iter().collect());
        let mut request = ClientRequest::CallToolRequest(CallToolRequest::new(params));
        request.extensions_mut().insert::<ProgressSink>(Arc::downgrade(&invocation.progress));
        let intake = invocation.intake.clone();
        request.extensions_mut().insert(CallIntake { intake, result_bytes: self.result_bytes });
        if let Some(secret) = &self.config.access.signing_secret {
            request.extensions_mut().insert(Signer::new(secret, tool, &invocation.origin()));
        }
        let meta = request.get_meta_mut();
        for (key, value) in [
            ("owner", json!(invocation.owner.name())),
            ("context", json!(invocation.context.clone().unwrap_or_default())),
            ("run_id", json!(invocation.run_id)),
            ("thread_id", json!(invocation.thread_id)),
            ("idempotency_key", json!(invocation.idempotency_key)),
        ] {
            meta.insert(format!("runwire/{key}"), value);
        }
        if let Some(tenant) = invocation.owner.tenant() {
            meta.insert("runwire/tenant".into(), tenant.into());
        }
        if let Some(traceparent) = &invocation.traceparent {
            meta.set_traceparent(traceparent);
        }
        request
    }
}

async fn exchange(session: &Session, request: ClientRequest) -> Result<CallResponse, Fault> {
    let call = session.service.send_cancellable_request(request, PeerRequestOptions::no_options()).await?;
    let mut cancel = CancelOnDrop { peer: call.peer.clone(), id: Some(call.id.clone()) };
    let response = call.await_response().await;
    cancel.id = None;
    if let Err(ServiceError::McpError(error)) = &response
        && error.code == ErrorCode::INVALID_PARAMS
    {
        return Ok(CallResponse::InvalidParams(error.message.to_string()));
    }
    match response? {
        ServerResult::CallToolResult(result) => Ok(CallResponse::Result(result)),
        // This goes by the tag, because rmcp has a type only for the kinds of input that it knows.
        other if json!(other)["resultType"] == "input_required" => {
            Ok(CallResponse::InputRequired(json!(other)))
        }
        _ => Err(Fault::lost("the server's answer is not a tool's result")),
    }
}

/// Tells the server when nobody waits for a call any more: after a cancel, a timeout or a handover.
struct CancelOnDrop {
    peer: Peer<RoleClient>,
    id: Option<RequestId>,
}

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        if let Some(id) = self.id.take() {
            let peer = self.peer.clone();
            tokio::spawn(async move {
                peer.notify_cancelled(CancelledNotificationParam::new(Some(id), None)).await
            });
        }
    }
}
