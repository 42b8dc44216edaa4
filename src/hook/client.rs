//! One request to one hook. No error here quotes the hook's answer, which may repeat what it was sent.

use std::time::Instant;

use serde_json::Value;
use tokio::time::timeout;
use uuid::Uuid;

use super::question::{Question, Subject};
use crate::{
    config::{Hook, OnError, Release},
    cpu,
    domain::{Approver, HookAction, HookPoint, HookVerdict, Json},
    outbound::read_past,
    shares::FairSemaphore,
    telemetry::metrics,
    tool::{HttpTool, Origin},
};

/// The limit applies to each hook on each node. Further requests wait, and owners take turns.
const REQUESTS_AT_ONCE: usize = 256;
const MAX_REASON_BYTES: usize = 1024;
/// An answer may be this much longer than its request would be with every character escaped.
const SPARE_ANSWER_BYTES: usize = 1 << 20;
const ESCAPED_BYTES: usize = r"\u0000".len();

pub(super) struct Client {
    http: HttpTool,
    pub points: Vec<HookPoint>,
    pub release: Release,
    on_error: OnError,
    approver: Approver,
    turns: FairSemaphore,
}

#[derive(Debug, PartialEq)]
struct Decision {
    action: HookAction,
    reason: Option<String>,
    replacement: Option<Value>,
}

impl Client {
    pub fn new(hook: &Hook) -> anyhow::Result<Self> {
        Ok(Self {
            http: HttpTool::for_hook(hook)?,
            points: hook.points.clone(),
            release: hook.release,
            on_error: hook.on_error,
            approver: hook.approver,
            turns: FairSemaphore::new(REQUESTS_AT_ONCE),
        })
    }

    /// The verdict, with the new content if it is `replace`.
    pub async fn ask(&self, question: &Question<'_>) -> (HookVerdict, Option<Value>) {
        // The timeout starts after this wait, or a flood of requests would get past a hook with `on_error = "allow"`.
        let _turn = self.turns.acquire(&question.subject.owner).await;
        let began = Instant::now();
        let decision = timeout(self.http.timeout, self.exchange(question)).await.unwrap_or_else(|_| {
            Err(format!("it did not answer within timeout_secs, {} s", self.http.timeout.as_secs_f64()))
        });
        let hook = &self.http.name;
        let outcome = decision.as_ref().map_or("error", |decision| decision.action.into());
        metrics::hook_call(hook, question.point.into(), outcome, began.elapsed());

        let (Decision { action, reason, replacement }, error) = match decision {
            Ok(decision) => (decision, None),
            Err(cause) => {
                tracing::warn!(hook, cause, "a hook gave no verdict");
                let action =
                    if self.on_error == OnError::Allow { HookAction::Allow } else { HookAction::Block };
                (Decision { action, reason: None, replacement: None }, Some(cause))
            }
        };
        let waits_for_another = action == HookAction::Ask && self.approver != Approver::Owner;
        let verdict = HookVerdict {
            hook: hook.clone(),
            point: question.point,
            action,
            tool_call_id: question.details.tool_call_id.map(Into::into),
            reason,
            error,
            approver: waits_for_another.then_some(self.approver),
        };
        (verdict, replacement)
    }

    async fn exchange(&self, question: &Question<'_>) -> Result<Decision, String> {
        let Subject { scope, owner, thread_id, run_id } = question.subject;
        let origin = Origin {
            owner,
            context: scope.context.as_ref(),
            run_id: *run_id,
            thread_id: *thread_id,
            idempotency_key: &Uuid::new_v4().to_string(),
            traceparent: scope.traceparent.as_deref(),
        };
        let (request, limit) = cpu::sized(question.content.as_str().map_or(0, str::len), || {
            let body = question.body();
            let limit = body.len() * ESCAPED_BYTES + SPARE_ANSWER_BYTES;
            (self.http.post(&origin, body), limit)
        });
        let mut response = request.send().await.map_err(|error| self.broken(error))?;
        if !response.status().is_success() {
            return Err(format!("it answered {}", response.status()));
        }
        let body = read_past(&mut response, limit).await.map_err(|error| self.broken(error))?;
        if body.len() > limit {
            return Err(format!("its answer is longer than {limit} bytes"));
        }
        let decision = cpu::sized(body.len(), || parse(&body, question.point))?;
        if let Some(new) = &decision.replacement {
            question.topic.check_replacement(new, &question.details)?;
        }
        Ok(decision)
    }

    /// The cause goes only to the log, since it may name the operator's hosts.
    fn broken(&self, error: reqwest::Error) -> String {
        let what = if error.is_connect() { "it cannot be reached" } else { "its connection broke" };
        tracing::warn!(
            hook = self.http.name,
            cause = self.http.endpoint.cause(error),
            "cannot talk to a hook"
        );
        what.into()
    }
}

fn parse(body: &[u8], point: HookPoint) -> Result<Decision, &'static str> {
    let mut fields: Json = serde_json::from_slice(body).map_err(|_| "its answer is not a JSON object")?;
    let action = match fields.get("action").and_then(Value::as_str) {
        Some("allow") => HookAction::Allow,
        Some("replace") => HookAction::Replace,
        Some("block") => HookAction::Block,
        Some("ask") if point == HookPoint::ToolCall => HookAction::Ask,
        Some("ask") => return Err("it answered `ask`, which only a tool_call can take"),
        _ => return Err("its answer has no `action` of allow, replace, block or ask"),
    };
    let reason = fields.get("reason").and_then(Value::as_str).filter(|reason| !reason.is_empty());
    let reason = reason.map(|reason| reason[..reason.floor_char_boundary(MAX_REASON_BYTES)].into());
    let replacement = (action == HookAction::Replace).then(|| fields.remove("content").unwrap_or_default());
    Ok(Decision { action, reason, replacement })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn parsed(answer: Value, point: HookPoint) -> Result<Decision, &'static str> {
        parse(answer.to_string().as_bytes(), point)
    }

    #[test]
    fn only_a_replace_has_new_content_and_a_block_needs_no_reason() {
        let allowed = parsed(json!({"action": "allow", "content": "x", "score": 0.1}), HookPoint::Input);
        assert_eq!(allowed, Ok(Decision { action: HookAction::Allow, reason: None, replacement: None }));
        let blocked = parsed(json!({"action": "block", "reason": null}), HookPoint::Output);
        assert_eq!(blocked, Ok(Decision { action: HookAction::Block, reason: None, replacement: None }));
    }

    #[test]
    fn a_long_reason_is_cut_between_characters() {
        let decision = parsed(json!({"action": "block", "reason": "€".repeat(1000)}), HookPoint::Input);
        assert_eq!(decision.unwrap().reason, Some("€".repeat(341)));
    }

    #[test]
    fn anything_else_is_no_verdict() {
        for answer in [
            json!("allow"),
            json!(["allow"]),
            json!({}),
            json!({"action": "Allow"}),
            json!({"action": "ask"}),
        ] {
            assert!(parsed(answer.clone(), HookPoint::Input).is_err(), "{answer}");
        }
        assert!(parsed(json!({"action": "ask"}), HookPoint::ToolCall).is_ok());
    }
}
