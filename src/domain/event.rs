//! Everything that a run can announce. `docs/runs/events.md` has their order and the stream's promises.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use strum::{IntoStaticStr, VariantNames};
use utoipa::ToSchema;

use super::{
    Action, BlockId, ErrorType, HookVerdict, Json, Message, OutputFile, PendingAction, RunId, RunStatus,
    StopReason, Suspension, ThreadId, Timestamp, Tokens, ToolCall, Usage, from_stored,
};

/// Starts the warning that quotes the curator's provider.
pub const CURATOR_FAILED: &str = "the curator failed, so rules choose what to park";
/// Starts the warning that quotes the summary model's provider.
pub const SUMMARY_FAILED: &str = "the summary failed, so some parked messages have only a stub";

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema, VariantNames)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Event {
    /// The run must wait: for an earlier run, or for capacity if `behind_run_id` is null.
    ExecutionQueued { behind_run_id: Option<RunId> },
    /// The run begins. `provider` and `model` are null for a remote agent, and `agent` too for a message that was
    /// added by itself.
    ExecutionStart {
        thread_id: ThreadId,
        agent: Option<String>,
        provider: Option<String>,
        model: Option<String>,
        pruner_on: bool,
    },
    /// A message joined the thread.
    MessageCreated { message: Box<Message> },
    /// One round of asking the model and running its calls begins.
    IterationStart { iteration_number: u32, max_iterations: u32 },
    /// The context, estimated at `before` tokens, is being pruned.
    PruneStart {
        before: u64,
        /// The model that is asked what to park.
        #[serde(skip_serializing_if = "Option::is_none")]
        curator: Option<String>,
        /// Of the question to that model.
        #[serde(skip_serializing_if = "Option::is_none")]
        estimated_tokens: Option<u64>,
    },
    /// A model is asked to summarise what is about to be parked, or the next part of it.
    SummaryRequest {
        model: String,
        /// Of the question to that model.
        #[serde(skip_serializing_if = "Option::is_none")]
        estimated_tokens: Option<u64>,
    },
    /// `parked` blocks are now hidden from the model. `rejected` ones were named by the curator, but are
    /// protected or unknown.
    PruneEnd {
        before: u64,
        after: u64,
        parked: Vec<BlockId>,
        rejected: Vec<String>,
        method: PruneMethod,
        /// What all parked messages have established. It replaces the previous one, which stays if this is left out.
        #[serde(skip_serializing_if = "Option::is_none")]
        summary: Option<String>,
    },
    /// A model call begins. `attempt` counts from 1.
    LlmRequest {
        model: String,
        message_count: usize,
        temperature: Option<f64>,
        attempt: u32,
        /// Of the prompt. It is metered if the provider gives no figure.
        #[serde(skip_serializing_if = "Option::is_none")]
        estimated_tokens: Option<u64>,
    },
    /// A piece of the answer.
    LlmStreamChunk { content_chunk: String },
    /// A piece of the model's reasoning, for display only.
    LlmThinkingChunk { thinking_chunk: String },
    /// Opaque state, which the server stores and replays.
    ReasoningState { provider: String, state: Value },
    /// The next piece of a call's arguments. `tool_name` may still be partial.
    ToolCallDelta { tool_call_id: String, tool_name: String, arguments_fragment: String },
    /// The provider ran a tool of its own.
    BuiltinToolResult { tool: String, result: Value },
    /// What one model call used.
    Usage {
        model: String,
        purpose: Purpose,
        #[serde(flatten)]
        usage: Usage,
    },
    /// The model call ended with this answer.
    LlmResponse {
        content: String,
        tool_calls: Vec<ToolCall>,
        tokens: Tokens,
        latency_ms: u64,
        stop_reason: StopReason,
    },
    /// Attempt number `attempt` broke, and its deltas are withdrawn. `model` is tried next.
    LlmRetry { attempt: u32, delay_ms: u64, reason: String, model: String },
    /// The model asked for a call.
    ToolSelected {
        tool_call_id: String,
        tool_name: String,
        #[schema(value_type = Object)]
        arguments: Json,
        /// The model's text, if it did not parse.
        #[serde(skip_serializing_if = "Option::is_none")]
        raw_arguments: Option<String>,
    },
    /// The tool is about to be called.
    ToolExecuting {
        tool_call_id: String,
        tool_name: String,
        /// The run of a sub-agent.
        #[serde(skip_serializing_if = "Option::is_none")]
        child_run_id: Option<RunId>,
    },
    /// The call goes on without a request, and its tool has until `expires_at` to post the result.
    ToolDeferred { tool_call_id: String, tool_name: String, expires_at: Timestamp },
    /// The call has come back without a result. It is made again after a pause that gets what it needs.
    ToolSuspended { tool_call_id: String, tool_name: String, cause: Suspension },
    /// A running tool reports how far it is.
    ToolProgress { tool_call_id: String, progress: f64, total: Option<f64>, message: Option<String> },
    /// The call succeeded.
    ToolResult {
        tool_call_id: String,
        tool_name: String,
        result: String,
        duration_ms: u64,
        block_id: BlockId,
    },
    /// The call did not succeed. The model is told, and the run goes on.
    ToolError {
        tool_call_id: String,
        tool_name: String,
        error: String,
        code: ToolErrorCode,
        block_id: BlockId,
    },
    /// The call that has just ended has written a file under `outputs/`.
    FileCreated { tool_call_id: String, file: OutputFile },
    /// A hook has given its verdict, or has failed to.
    HookResult {
        #[serde(flatten)]
        verdict: HookVerdict,
    },
    /// A request to a remote agent begins.
    RemoteStart {
        /// Of the messages. It is metered if the agent gives no figure.
        #[serde(skip_serializing_if = "Option::is_none")]
        estimated_tokens: Option<u64>,
    },
    /// The remote agent has finished that request.
    RemoteEnd {},
    /// A remote agent's whole state.
    StateSnapshot { state: Value },
    /// A JSON Patch to that state.
    StateDelta { patch: Vec<Value> },
    /// An event of a remote agent's own.
    Custom { name: String, value: Value },
    /// The run waits for answers to its pending actions.
    ExecutionPaused { pending_actions: Vec<PendingAction> },
    /// The run goes on after a pause, a crash or a deploy. `actions` is empty unless a pause was answered.
    ExecutionResumed { reason: ResumeReason, actions: Vec<Action> },
    /// The message that follows was sent with `"on_busy": "steer"`.
    ExecutionSteered {},
    /// All that this run's sub-agents, and theirs, wait for now. Empty once none is paused.
    SubagentPaused { pending_actions: Vec<PendingAction> },
    /// A remark for whoever is watching.
    Info { message: String },
    /// Something failed, and the run goes on.
    Warning { message: String },
    /// The model still wanted more when `max_iterations` was reached.
    IterationLimit { iterations_used: u32 },
    /// The run failed. `traceback` is the chain of causes.
    ExecutionError { error_type: ErrorType, message: String, traceback: Option<String> },
    /// The last event of every run.
    ExecutionComplete {
        status: RunStatus,
        stop_reason: StopReason,
        duration_ms: u64,
        total_tokens: Option<u64>,
        cost_usd: Option<f64>,
    },
}

/// The fields that every event has, beside `kind` and its own.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, ToSchema)]
pub struct EventEnvelope {
    /// 1, 2, 3… within the run.
    pub seq: i64,
    pub run_id: RunId,
    pub turn: i32,
    pub time: Timestamp,
}

impl Event {
    pub const KINDS: &[&str] = <Self as VariantNames>::VARIANTS;

    const OPENING: &[u8] = b"{\"kind\":\"";

    /// Whether it is a piece of an answer that is still coming.
    pub fn is_delta(&self) -> bool {
        matches!(
            self,
            Self::LlmStreamChunk { .. } | Self::LlmThinkingChunk { .. } | Self::ToolCallDelta { .. }
        )
    }

    /// Appends the event as one line of JSON: `kind`, the envelope, then its own fields. This is the only
    /// serialization that an event gets; the log stores these bytes and every reader receives them.
    pub fn write_line(&self, envelope: &EventEnvelope, out: &mut Vec<u8>) {
        let start = out.len();
        serde_json::to_writer(&mut *out, self).expect("events serialize");
        out.pop();
        let fields_end = out.len();
        serde_json::to_writer(&mut *out, envelope).expect("envelopes serialize");
        out.pop();
        out[fields_end] = b',';
        let kind_end = start + Self::OPENING.len() + Self::kind_of(&out[start..]).len() + 1;
        let envelope_len = out.len() - fields_end;
        out[kind_end..].rotate_right(envelope_len);
        out.extend_from_slice(b"}\n");
    }

    /// Reads a line from [`Self::write_line`]. `None` for a kind that a newer server has added.
    pub fn from_line(line: &[u8]) -> Option<Self> {
        // Serde buffers every field of a tagged enum, which for a token would cost more than all else.
        #[derive(Deserialize)]
        struct Token {
            content_chunk: String,
        }
        match Self::kind_of(line) {
            b"llm_stream_chunk" => {
                from_stored(line).map(|Token { content_chunk }| Self::LlmStreamChunk { content_chunk })
            }
            _ => from_stored(line),
        }
        .ok()
    }

    /// The `kind` of a line from [`Self::write_line`], without parsing it.
    pub fn kind_of(line: &[u8]) -> &[u8] {
        let rest = line.get(Self::OPENING.len()..).unwrap_or_default();
        &rest[..memchr::memchr(b'"', rest).unwrap_or(0)]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum PruneMethod {
    Curator,
    Rules,
}

/// What a model was called for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    Agent,
    Curator,
    Summary,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ResumeReason {
    Action,
    Recovery,
    Handover,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ToolErrorCode {
    Failed,
    Timeout,
    InvalidArguments,
    UnknownTool,
    Denied,
    Expired,
    Cancelled,
    OutcomeUnknown,
    CredentialRequired,
    NotRecorded,
    Blocked,
}
