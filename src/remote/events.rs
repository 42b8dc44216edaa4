//! AG-UI's events, and what the loop makes of them.

use serde::Deserialize;
use serde_json::Value;

use crate::domain::{Json, REMOTE_MODEL, Usage, to_stored};

/// A call takes several events and a message, however short it is.
const CALL_OVERHEAD_BYTES: usize = 1024;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Attributed {
    #[serde(flatten)]
    pub event: AgUiEvent,
    /// This is set if the event is from an agent that the remote one has called.
    pub subagent_run_id: Option<String>,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "SCREAMING_SNAKE_CASE", rename_all_fields = "camelCase")]
pub enum AgUiEvent {
    RunStarted,
    RunFinished {
        outcome: Option<Outcome>,
        usage: Option<Vec<TokenUsage>>,
    },
    RunError {
        message: String,
        usage: Option<Vec<TokenUsage>>,
    },
    TextMessageStart {
        message_id: String,
        role: Option<String>,
        #[serde(default)]
        raw_event: Value,
    },
    TextMessageContent {
        message_id: String,
        delta: String,
    },
    TextMessageEnd {
        message_id: String,
    },
    TextMessageChunk {
        message_id: Option<String>,
        delta: Option<String>,
    },
    #[serde(alias = "REASONING_MESSAGE_CHUNK", alias = "THINKING_TEXT_MESSAGE_CONTENT")]
    ReasoningMessageContent {
        message_id: Option<String>,
        delta: Option<String>,
    },
    ReasoningEncryptedValue {
        entity_id: String,
        encrypted_value: String,
    },
    ToolCallStart {
        tool_call_id: String,
        tool_call_name: String,
        parent_message_id: Option<String>,
        #[serde(default)]
        raw_event: Value,
    },
    ToolCallArgs {
        tool_call_id: String,
        delta: String,
    },
    ToolCallEnd {
        tool_call_id: String,
    },
    ToolCallChunk {
        tool_call_id: Option<String>,
        tool_call_name: Option<String>,
        parent_message_id: Option<String>,
        delta: Option<String>,
    },
    ToolCallResult {
        message_id: Option<String>,
        tool_call_id: String,
        content: Value,
    },
    StateSnapshot {
        snapshot: Value,
    },
    StateDelta {
        delta: Vec<Value>,
    },
    MessagesSnapshot {
        messages: Vec<Value>,
    },
    Custom {
        name: String,
        #[serde(default)]
        value: Value,
        #[serde(default)]
        raw_event: Value,
    },
    #[serde(other)]
    Other,
}

impl AgUiEvent {
    /// Unless it is told to, LangGraph names no sub-agent. But it says when a model is called from inside its tools' node.
    pub fn starts_inside_tool(&self) -> bool {
        let (Self::TextMessageStart { raw_event, .. } | Self::ToolCallStart { raw_event, .. }) = self else {
            return false;
        };
        let path = raw_event["metadata"]["langgraph_checkpoint_ns"].as_str().unwrap_or_default();
        raw_event["event"] == "on_chat_model_stream" && path.split('|').any(|node| node.starts_with("tools:"))
    }

    /// The agent may also write in the name of its user or its system.
    pub fn starts_others_message(&self) -> bool {
        matches!(self, Self::TextMessageStart { role: Some(role), .. } if role != "assistant")
    }

    /// Returns `None` unless the event is part of a message. A chunk may leave out the inner id.
    pub fn subject(&self) -> Option<Option<&String>> {
        match self {
            Self::TextMessageStart { message_id: id, .. }
            | Self::TextMessageContent { message_id: id, .. }
            | Self::TextMessageEnd { message_id: id }
            | Self::ReasoningEncryptedValue { entity_id: id, .. }
            | Self::ToolCallStart { tool_call_id: id, .. }
            | Self::ToolCallArgs { tool_call_id: id, .. }
            | Self::ToolCallEnd { tool_call_id: id }
            | Self::ToolCallResult { tool_call_id: id, .. } => Some(Some(id)),
            Self::TextMessageChunk { message_id: id, .. }
            | Self::ReasoningMessageContent { message_id: id, .. }
            | Self::ToolCallChunk { tool_call_id: id, .. } => Some(id.as_ref()),
            _ => None,
        }
    }
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Outcome {
    Interrupt {
        interrupts: Vec<Interrupt>,
    },
    Cancelled,
    #[serde(other)]
    Success,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Interrupt {
    pub id: String,
    pub tool_call_id: Option<String>,
    /// Its other fields, such as `reason`, `message` and `responseSchema`.
    #[serde(flatten)]
    pub details: Json,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TokenUsage {
    provider: Option<String>,
    model: Option<String>,
    input_tokens: Option<u64>,
    output_tokens: Option<u64>,
    total_tokens: Option<u64>,
    reasoning_tokens: Option<u64>,
    cached_input_tokens: Option<u64>,
    cache_write_input_tokens: Option<u64>,
}

impl TokenUsage {
    /// Also returns the model, as `PROVIDER/NAME` if the agent gives both.
    pub fn into_usage(self) -> (String, Usage) {
        let names: Vec<String> = self.provider.into_iter().chain(self.model).collect();
        let model = names.join("/").chars().filter(|c| !c.is_control()).take(200).collect::<String>();
        let sum = self.input_tokens.into_iter().chain(self.output_tokens).reduce(u64::saturating_add);
        let usage = Usage {
            prompt_tokens: self.input_tokens,
            completion_tokens: self.output_tokens,
            total_tokens: self.total_tokens.or(sum),
            reasoning_tokens: self.reasoning_tokens,
            cache_read_tokens: self.cached_input_tokens,
            cache_write_tokens: self.cache_write_input_tokens,
            cost_usd: None,
            estimated: false,
        };
        (if model.is_empty() { REMOTE_MODEL.into() } else { model }, usage)
    }
}

/// All ids here are the agent's own.
pub enum Update {
    Text {
        message_id: String,
        delta: String,
    },
    Reasoning {
        message_id: String,
        delta: String,
    },
    Encrypted {
        id: String,
        value: String,
    },
    Call {
        id: String,
        name: String,
        message_id: Option<String>,
    },
    Arguments {
        id: String,
        delta: String,
    },
    Result {
        id: String,
        message_id: Option<String>,
        text: String,
    },
    /// The last message as the agent has it in the end, which is not what it has streamed.
    Final {
        message_id: String,
        text: String,
    },
    /// What follows is another answer.
    NextAnswer,
    Warning(String),
    State(Value),
    Patch(Vec<Value>),
    Custom {
        name: String,
        value: Value,
    },
    Usage(String, Usage),
    End(Ending),
}

impl Update {
    /// About how much of it is stored.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Text { delta, .. } | Self::Reasoning { delta, .. } | Self::Arguments { delta, .. } => {
                delta.len()
            }
            Self::Encrypted { value: text, .. } | Self::Final { text, .. } | Self::Result { text, .. } => {
                text.len()
            }
            Self::Call { id, name, .. } => id.len() + name.len() + CALL_OVERHEAD_BYTES,
            Self::State(value) => to_stored(value).len(),
            Self::Patch(patch) => to_stored(patch).len(),
            Self::Custom { name, value } => name.len() + to_stored(value).len(),
            Self::Warning(message) => message.len(),
            Self::NextAnswer | Self::Usage(..) | Self::End(_) => 0,
        }
    }
}

pub enum Ending {
    Finished(Vec<Interrupt>),
    Cancelled,
    Failed(String),
}
