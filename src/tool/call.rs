//! What the agent loop asks of a tool, and what it gets back.

use std::{sync::Arc, time::Duration};

use futures_util::future::BoxFuture;
use serde_json::Value;

use super::{Downloads, Origin, Reports};
use crate::{
    domain::{
        Approver, Json, Owner, Part, Replies, RunId, Schema, Suspension, ThreadId, ToolErrorCode, ToolSpec,
    },
    outbound::Scrubber,
    search::words,
    shares::Intake,
};

pub struct Tool {
    pub spec: ToolSpec,
    /// `spec.parameters`, compiled.
    pub schema: Schema,
    /// What a search finds it by, from [`words_of`].
    pub words: String,
    /// A person must agree to each call.
    pub approval: bool,
    pub approver: Approver,
    /// A call may be made again when its outcome is unknown.
    pub idempotent: bool,
    /// `None` for a tool that the client runs.
    pub runner: Option<Arc<dyn Runner>>,
}

/// The words of a tool's name, of its description and of its arguments.
pub fn words_of(ToolSpec { name, description, parameters }: &ToolSpec) -> String {
    // The name says the most, so it counts three times: once whole, and twice with `camelCase` split.
    let mut text = format!("{name} {0} {0} {description}", split_camel_case(name));
    add_arguments(parameters, &mut text);
    words::of_text(&text)
}

/// Adds the names, descriptions and choices of a schema's arguments, however deep they are.
fn add_arguments(schema: &Value, text: &mut String) {
    let choices = schema["enum"].as_array().into_iter().flatten();
    for said in choices.chain([&schema["description"]]).filter_map(Value::as_str) {
        *text += &format!(" {said}");
    }
    for (name, inner) in schema["properties"].as_object().into_iter().flatten() {
        *text += &format!(" {}", split_camel_case(name));
        add_arguments(inner, text);
    }
    if let Some(items) = schema.get("items") {
        add_arguments(items, text);
    }
}

fn split_camel_case(name: &str) -> String {
    let letters: Vec<char> = name.chars().collect();
    let words = letters.chunk_by(|before, after| !(before.is_lowercase() && after.is_uppercase()));
    words.map(String::from_iter).collect::<Vec<_>>().join(" ")
}

pub type CallResult = Result<Vec<Part>, ToolFailure>;

pub trait Runner: Send + Sync {
    /// Makes one call, within the tool's timeout and `tool_result_bytes`. Dropping the future cancels it.
    /// The result is text parts and images.
    fn call(&self, invocation: Invocation) -> BoxFuture<'static, CallResult>;
}

pub struct Invocation {
    pub arguments: Json,
    /// This stays the same whenever the call is repeated.
    pub idempotency_key: String,
    pub run_id: RunId,
    pub thread_id: ThreadId,
    pub owner: Owner,
    /// Whom the run is for, among the people that its owner serves.
    pub person: Option<String>,
    /// The run's trusted context.
    pub context: Option<Json>,
    /// The W3C trace context of the call's span.
    pub traceparent: Option<String>,
    pub progress: Arc<Reports>,
    /// Takes the bytes that the tool returns, if the run has a workspace.
    pub downloads: Option<Arc<Downloads>>,
    /// Counts the result against the node's memory.
    pub intake: Intake,
    pub replies: Replies,
}

impl Invocation {
    pub(super) fn origin(&self) -> Origin<'_> {
        Origin {
            owner: &self.owner,
            context: self.context.as_ref(),
            run_id: Some(self.run_id),
            thread_id: Some(self.thread_id),
            idempotency_key: &self.idempotency_key,
            traceparent: self.traceparent.as_deref(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct ToolFailure {
    pub code: ToolErrorCode,
    /// What the model is told. It holds no secret.
    pub message: String,
    /// A warning for whoever watches the run, if the trouble goes beyond this call.
    pub warning: Option<String>,
    /// What the call needs, if it can be made again with that.
    pub suspension: Option<Box<Suspension>>,
}

impl ToolFailure {
    pub fn new(code: ToolErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), warning: None, suspension: None }
    }

    /// `state` says what is wrong with the credential, as in "is missing".
    pub fn credential_required(name: &str, state: &str) -> Self {
        let message = format!("the credential `{name}` {state}; the user must connect that account");
        Self::new(ToolErrorCode::CredentialRequired, message)
            .until(Suspension::Authorization { credential: name.into(), scope: None })
    }

    /// A refresh cannot widen a token, so this failure is final unless the user signs in again.
    pub(super) fn scope_required(name: &str, scope: Option<String>) -> Self {
        Self::credential_required(name, "lacks a scope that the tool needs")
            .until(Suspension::Authorization { credential: name.into(), scope })
    }

    pub(super) fn until(self, suspension: Suspension) -> Self {
        Self { suspension: Some(Box::new(suspension)), ..self }
    }

    pub fn timeout(after: Duration) -> Self {
        let seconds = after.as_secs_f64();
        Self::new(ToolErrorCode::Timeout, format!("the tool did not finish within timeout_secs, {seconds} s"))
    }

    /// The call may have arrived, and no answer came.
    pub(super) fn unanswered(cause: &str) -> Self {
        let message =
            format!("the tool gave no answer, so the call may or may not have taken effect: {cause}");
        Self::new(ToolErrorCode::OutcomeUnknown, message)
    }
}

/// Cuts a result to `limit` bytes, with a marker that tells the model so.
pub fn cut_to_limit(mut text: String, limit: usize) -> String {
    if text.len() > limit {
        text.truncate(text.floor_char_boundary(limit));
        text.push_str(&format!("\n[cut: the result is longer than tool_result_bytes, {limit} bytes]"));
    }
    text
}

pub(super) fn hide_and_cut(secrets: &Scrubber, mut text: String, limit: usize) -> String {
    secrets.blank_across(&mut text, limit);
    secrets.hide(&cut_to_limit(text, limit))
}

/// The tools that a model is offered.
#[derive(Clone, Default)]
pub struct Listing {
    /// Their order is stable, because providers cache by prefix. No two have the same name.
    pub tools: Vec<Arc<Tool>>,
    /// One line for each MCP server that is down, and each tool that is missing or left out.
    pub warnings: Vec<String>,
    /// Each MCP server's name, and what it tells a model about its tools.
    pub instructions: Vec<(String, String)>,
}
