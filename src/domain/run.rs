//! Runs: one turn of the model-and-tools loop on a thread.

use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value;
use utoipa::ToSchema;

use super::{
    Attachment, Draft, ErrorType, Json, Owner, Part, PendingAction, RunId, RunKey, ThreadId, Timestamp, Usage,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema, sqlx::Type)]
#[serde(rename_all = "snake_case")]
#[sqlx(type_name = "text", rename_all = "snake_case")]
pub enum RunStatus {
    #[default]
    Queued,
    Running,
    Paused,
    Completed,
    Failed,
    Cancelled,
}

impl RunStatus {
    pub fn has_ended(self) -> bool {
        matches!(self, Self::Completed | Self::Failed | Self::Cancelled)
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Queued => "queued",
            Self::Running => "running",
            Self::Paused => "paused",
            Self::Completed => "completed",
            Self::Failed => "failed",
            Self::Cancelled => "cancelled",
        }
    }
}

/// Why a model call or a run ended. `error`, `iteration_limit` and `budget` are for runs only.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum StopReason {
    #[default]
    Stop,
    ToolCalls,
    Length,
    Refusal,
    ContentFilter,
    Cancelled,
    Pause,
    Error,
    IterationLimit,
    Budget,
}

/// How hard a model should think. Each protocol maps it to the nearest setting that it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Effort {
    None,
    Minimal,
    Low,
    Medium,
    High,
    Xhigh,
    Max,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Run {
    pub id: RunId,
    pub thread_id: ThreadId,
    /// The run's number in its thread, from 1.
    pub turn: i32,
    pub owner: Owner,
    /// Null for a message that was added by itself.
    pub agent: Option<String>,
    pub model: Option<String>,
    pub input: Option<Input>,
    pub status: RunStatus,
    #[serde(flatten)]
    pub outcome: Outcome,
    pub parent_run_id: Option<RunId>,
    #[schema(value_type = Object)]
    pub metadata: Json,
    pub created_at: Timestamp,
    pub started_at: Option<Timestamp>,
    pub ended_at: Option<Timestamp>,
}

impl Run {
    /// Whether nothing more will happen unless a client acts. A pause that has been answered or
    /// cancelled has no pending actions left.
    pub fn is_settled(&self) -> bool {
        self.status.has_ended() || !self.outcome.pending_actions.is_empty()
    }

    pub fn key(&self) -> RunKey {
        RunKey { thread_id: self.thread_id, turn: self.turn }
    }
}

/// The part of a run that its events change, stored in the same commit as they are.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RunState {
    pub status: RunStatus,
    pub started_at: Option<Timestamp>,
    pub outcome: Outcome,
    pub gauge: Option<Gauge>,
}

/// A prompt's size as the provider reported it, beside our own guess at the same prompt.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Gauge {
    pub reported: u64,
    pub guessed: u64,
}

/// What a run has produced so far.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[schema(as = RunOutcome)]
pub struct Outcome {
    pub stop_reason: Option<StopReason>,
    /// The last answer's text.
    pub output: Option<String>,
    /// The answer, parsed and validated, if the run has a `response_schema`.
    pub output_json: Option<Value>,
    pub pending_actions: Vec<PendingAction>,
    /// Includes broken calls and the curator, but not sub-agents, which are runs of their own.
    pub usage: Usage,
    pub cost_usd: Option<f64>,
    pub error: Option<RunError>,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct RunError {
    pub error_type: ErrorType,
    pub message: String,
}

/// What a run was asked to do. It is stored with the run, so any node can carry the run on.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RunSpec {
    pub agent: Option<String>,
    /// The override, else the agent's model when the run was created.
    pub model: Option<String>,
    /// Messages that join the thread ahead of `input`, when the run starts.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub preamble: Vec<Draft>,
    pub input: Option<Input>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instructions: Option<String>,
    /// Follows the instructions: what a front end knows about its user's situation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub context: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub temperature: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_tokens: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_iterations: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reasoning: Option<Effort>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub client_tools: Vec<ToolSpec>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub response_schema: Option<Value>,
    /// How many sub-agent calls lie between this run and the one that a client started.
    pub depth: u32,
    /// The caller's W3C trace context, which outlives the request.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub traceparent: Option<String>,
}

/// What a new run does about an unfinished one on its thread.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum OnBusy {
    #[default]
    Queue,
    Reject,
    Interrupt,
}

/// A tool as the model is told of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ToolSpec {
    #[schema(pattern = "^[a-zA-Z_][a-zA-Z0-9_-]{0,63}$")]
    pub name: String,
    #[serde(default)]
    pub description: String,
    /// A JSON Schema for the arguments.
    #[serde(default = "ToolSpec::no_parameters")]
    #[schema(value_type = Object, required = false)]
    pub parameters: Value,
}

impl ToolSpec {
    pub const NAME_RULE: &str = "up to 64 letters, digits, `_` and `-`, starting with a letter or `_`";

    pub fn no_parameters() -> Value {
        serde_json::json!({"type": "object", "properties": {}})
    }

    /// Whether every provider accepts `name` as the name of a tool.
    pub fn is_portable_name(name: &str) -> bool {
        name.len() <= 64
            && name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_' || b == b'-')
    }
}

/// A string, or parts.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub enum Input {
    Text(String),
    Parts(Vec<InputPart>),
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum InputPart {
    Text { text: String },
    Image(Attachment),
    File(Attachment),
}

impl Input {
    pub fn into_parts(self) -> Vec<Part> {
        match self {
            Self::Text(text) => vec![Part::text(text)],
            Self::Parts(parts) => parts
                .into_iter()
                .map(|part| match part {
                    InputPart::Text { text } => Part::text(text),
                    InputPart::Image(image) => Part::Image(image),
                    InputPart::File(file) => Part::File(file),
                })
                .collect(),
        }
    }
}

// Serde's `untagged` would answer every mistake inside a part with "did not match any variant".
impl<'de> Deserialize<'de> for Input {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Input;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("a string or an array of parts")
            }

            fn visit_str<E>(self, text: &str) -> Result<Input, E> {
                Ok(Input::Text(text.into()))
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, parts: A) -> Result<Input, A::Error> {
                Deserialize::deserialize(de::value::SeqAccessDeserializer::new(parts)).map(Input::Parts)
            }
        }

        deserializer.deserialize_any(Visitor)
    }
}
