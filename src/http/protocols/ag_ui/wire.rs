//! What is sent to an AG-UI client: the events of a stream, and the messages that they add up to.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::domain::{ActionType, PendingAction, Timestamp};

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "SCREAMING_SNAKE_CASE", rename_all_fields = "camelCase")]
pub enum Event<'a> {
    RunStarted { thread_id: &'a str, run_id: &'a str, protocol_version: &'a str },
    RunFinished { thread_id: &'a str, run_id: &'a str, outcome: Outcome<'a> },
    RunError { message: &'a str, code: &'a str },
    TextMessageStart { message_id: &'a str, role: &'a str },
    TextMessageContent { message_id: &'a str, delta: &'a str },
    TextMessageEnd { message_id: &'a str },
    ReasoningStart { message_id: &'a str },
    ReasoningMessageStart { message_id: &'a str, role: &'a str },
    ReasoningMessageContent { message_id: &'a str, delta: &'a str },
    ReasoningMessageEnd { message_id: &'a str },
    ReasoningEnd { message_id: &'a str },
    ToolCallStart { tool_call_id: &'a str, tool_call_name: &'a str, parent_message_id: &'a str },
    ToolCallArgs { tool_call_id: &'a str, delta: &'a str },
    ToolCallEnd { tool_call_id: &'a str },
    ToolCallResult { message_id: &'a str, tool_call_id: &'a str, role: &'a str, content: &'a str },
    StateSnapshot { snapshot: Value },
    StateDelta { delta: Vec<Value> },
    Custom { name: &'a str, value: Value },
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Outcome<'a> {
    Success,
    #[serde(rename = "success")]
    PendingCalls {
        pending_tool_call_ids: Vec<&'a str>,
    },
    Interrupt {
        interrupts: Vec<Interrupt<'a>>,
    },
    Cancelled,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Interrupt<'a> {
    id: String,
    reason: &'a str,
    message: String,
    tool_call_id: &'a str,
    expires_at: Timestamp,
    response_schema: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    metadata: Option<Value>,
}

impl<'a> Outcome<'a> {
    /// Results are asked for before approvals, because the client sends a result in every later request,
    /// but a `resume` only once.
    pub fn of_pause(pending: &'a [PendingAction]) -> Self {
        let calls = pending.iter().filter(|action| action.action_type == ActionType::ClientTool);
        let pending_tool_call_ids: Vec<&str> = calls.map(|action| action.tool_call_id.as_str()).collect();
        if !pending_tool_call_ids.is_empty() {
            return Self::PendingCalls { pending_tool_call_ids };
        }
        Self::Interrupt { interrupts: pending.iter().map(Interrupt::of).collect() }
    }
}

impl<'a> Interrupt<'a> {
    fn of(action: &'a PendingAction) -> Self {
        let mut schema = json!({"type": "object", "properties": {"approved": {"type": "boolean"}}, "required": ["approved"]});
        let reason = match action.action_type {
            ActionType::Authorization => "runwire:authorization",
            ActionType::Elicitation => "input_required",
            ActionType::Approval | ActionType::ClientTool => {
                schema["properties"]["reason"] = json!({"type": "string"});
                schema["properties"]["arguments"] = json!({"type": "object"});
                "tool_call"
            }
        };
        if let Some(form) = &action.schema {
            schema["properties"]["content"] = json!(form);
        }
        Self {
            id: action.approval_id(),
            reason,
            message: action
                .message
                .clone()
                .unwrap_or_else(|| format!("Allow the call to {}?", action.tool_name)),
            tool_call_id: &action.tool_call_id,
            expires_at: action.expires_at,
            response_schema: schema,
            metadata: action.url.as_ref().map(|url| json!({"url": url})),
        }
    }
}

#[derive(Serialize)]
#[serde(tag = "role", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Message<'a> {
    User { id: &'a str, content: Value },
    Reasoning { id: &'a str, content: &'a str },
    Assistant(Assistant<'a>),
    Tool { id: &'a str, tool_call_id: &'a str, content: &'a str },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Assistant<'a> {
    pub id: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub content: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub tool_calls: &'a [Call],
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename = "function")]
pub struct Call {
    pub id: String,
    pub function: Function,
}

#[derive(Serialize, Deserialize)]
pub struct Function {
    pub name: String,
    pub arguments: String,
}

impl Call {
    pub fn new(id: &str, name: &str, arguments: String) -> Self {
        Self { id: id.into(), function: Function { name: name.into(), arguments } }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum ContentPart {
    Text {
        text: String,
    },
    Image {
        source: Source,
    },
    #[serde(alias = "audio", alias = "video")]
    Document {
        source: Source,
        #[serde(skip_serializing_if = "Option::is_none")]
        metadata: Option<Value>,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Source {
    Data {
        value: String,
        mime_type: String,
    },
    Url {
        value: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        mime_type: Option<String>,
    },
}

/// The messages of one model call: one for its reasoning, and one for its text and calls. An empty one is left out.
pub fn model_call_messages(id: &str, reasoning: &str, text: &str, tool_calls: &[Call]) -> Vec<Value> {
    let mut messages = Vec::new();
    if !reasoning.is_empty() {
        messages.push(json!(Message::Reasoning { id: &format!("{id}-reasoning"), content: reasoning }));
    }
    if !text.is_empty() || !tool_calls.is_empty() {
        let content = (!text.is_empty()).then_some(text);
        messages.push(json!(Message::Assistant(Assistant { id, content, tool_calls })));
    }
    messages
}
