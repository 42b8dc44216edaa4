//! What the agent loop asks of a model, and what it gets back.

use std::{borrow::Cow, time::Duration};

use futures_util::{future::BoxFuture, stream::BoxStream};
use serde_json::Value;

use super::{EmbeddingRequest, Embeddings, Encoding, Workaround};
use crate::config::Secret;
use crate::{
    config::BuiltinTool,
    domain::{
        Attachment, CallSettings, Citation, Effort, ErrorType, Json, MessageBody, Part, ProviderState, Role,
        StopReason, ToolCall, ToolSpec, Usage,
    },
};

pub trait Model: Send + Sync {
    /// Makes one call. The stream borrows nothing from `request`, and dropping it ends the call.
    /// Its last item is [`ModelEvent::Done`] or an error.
    fn stream(&self, request: &ModelRequest<'_>) -> ModelStream;

    /// Makes one call to an embedding model.
    fn embed<'a>(&'a self, _: EmbeddingRequest<'a>) -> BoxFuture<'a, Result<Embeddings, ModelError>> {
        Box::pin(async { Err(ModelError::unsent(ErrorType::Provider, "it has no embeddings".into())) })
    }

    /// Whether the protocol can carry this attachment in a message of this role.
    fn takes(&self, _role: Role, _attachment: &Attachment) -> bool {
        true
    }

    /// How its requests are encoded.
    fn encoding(&self) -> Encoding {
        Encoding::default()
    }

    /// The workarounds of its protocol.
    fn workarounds(&self) -> &'static [Workaround] {
        &[]
    }

    /// Whether `workaround` finds anything to change in the body of `request`.
    fn is_changed_by(&self, _workaround: &Workaround, _request: &ModelRequest<'_>) -> bool {
        false
    }
}

pub type ModelStream = BoxStream<'static, Result<ModelEvent, ModelError>>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ModelRequest<'a> {
    /// The provider's own name for the model.
    pub model: &'a str,
    pub instructions: Option<&'a str>,
    /// These already fit the model. Each message with calls is followed by their results, in call order.
    pub messages: Vec<Cow<'a, MessageBody>>,
    pub tools: Vec<&'a ToolSpec>,
    pub builtin_tools: &'a [BuiltinTool],
    pub temperature: Option<f64>,
    pub max_tokens: Option<u32>,
    /// The most that the model can write, for a protocol that demands a limit.
    pub max_output_tokens: Option<u32>,
    pub reasoning: Option<Effort>,
    /// This omits values that are the default, and settings about tools unless there are `tools`.
    pub call: CallSettings,
    /// The model may reason for long, and send nothing of it.
    pub may_think: bool,
    pub response_schema: Option<&'a Value>,
    /// These are merged into the request's body last.
    pub provider_options: Option<&'a Json>,
    /// The names of the workarounds to apply to the body.
    pub workarounds: Vec<String>,
    /// A tenant's key, which takes the place of the operator's.
    pub api_key: Option<Secret>,
}

#[derive(Debug)]
pub enum ModelEvent {
    /// The request lacks something that was asked for. These come before all other events.
    Warning(String),
    /// The call holds this many bytes by now. Nothing more is read until the next event is asked for.
    Size(usize),
    Text(String),
    Reasoning(String),
    ReasoningState(ProviderState),
    /// `index` counts this reply's calls from 0. `id` is the provider's, and empty if it gave none.
    ToolCallDelta {
        index: usize,
        id: String,
        name: String,
        fragment: String,
    },
    /// A call is whole. At least one delta with its `index` came before.
    ToolCall {
        index: usize,
        call: ToolCall,
    },
    BuiltinToolResult {
        tool: String,
        result: Value,
    },
    /// The figures so far, which replace earlier ones. They come as soon as known, so a broken call counts.
    Usage(Usage),
    Done(Reply),
}

/// A whole answer. Its text parts join to the `Text` events, and its calls stand in `index` order.
#[derive(Debug, Default)]
pub struct Reply {
    pub parts: Vec<Part>,
    pub citations: Vec<Citation>,
    pub stop_reason: StopReason,
    /// The answer took several requests, so its usage counts the prompt several times.
    pub continued: bool,
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct ModelError {
    pub error_type: ErrorType,
    /// The provider's own words where it gave some. Neither this nor `causes` holds a secret.
    pub message: String,
    pub causes: Option<String>,
    pub retryable: bool,
    /// Something in the request may be the cause, so another form of it may be answered.
    pub refusal: bool,
    /// A 429 that passes with time. Waiting for it uses up no retries.
    pub rate_limited: bool,
    /// The provider never got the request, or answered it with an error, and so charges nothing for the prompt.
    pub is_free: bool,
    /// The delay that the provider asked for.
    pub retry_after: Option<Duration>,
}

impl ModelError {
    /// A failure that the same request would meet again.
    pub(super) fn permanent(message: impl Into<String>) -> Self {
        Self {
            error_type: ErrorType::Provider,
            message: message.into(),
            causes: None,
            retryable: false,
            refusal: false,
            rate_limited: false,
            is_free: false,
            retry_after: None,
        }
    }

    /// A call that could not be made.
    pub fn unsent(error_type: ErrorType, message: String) -> Self {
        Self { error_type, is_free: true, ..Self::permanent(message) }
    }

    /// A failure that another try may not meet.
    pub(super) fn transient(message: impl Into<String>) -> Self {
        Self { retryable: true, ..Self::permanent(message) }
    }

    /// A stop for a `reason` that leaves no usable answer.
    pub(super) fn broken_off(reason: &str) -> Self {
        Self::transient(format!("the provider broke off its answer: {reason}"))
    }

    /// The provider's rate limit, which it gave this `reason` for, outlasts what the call may wait.
    pub(super) fn waited_too_long(reason: &str) -> Self {
        let message = format!("{reason} (this rate limit outlasts the time that a call may wait for it)");
        Self { rate_limited: true, is_free: true, ..Self::permanent(message) }
    }

    pub(super) fn cut_off() -> Self {
        Self::transient("the provider's stream ended before the answer was complete")
    }
}

impl From<serde_json::Error> for ModelError {
    fn from(error: serde_json::Error) -> Self {
        let failure = if error.is_eof() {
            Self::cut_off()
        } else {
            Self::transient("the provider sent a malformed event")
        };
        Self { causes: Some(error.to_string()), ..failure }
    }
}

/// Whether a part gives a reader nothing to see, and the loop nothing to run.
pub fn is_blank(part: &Part) -> bool {
    match part {
        Part::Text { text, .. } => text.trim().is_empty(),
        Part::Reasoning { .. } | Part::BuiltinTool { .. } => true,
        Part::Image(_) | Part::File(_) | Part::ToolCall { .. } => false,
    }
}
