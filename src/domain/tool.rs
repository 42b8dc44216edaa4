//! Tools as a model knows them, the rules for their names, and their progress.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::{Event, Message, ToolCall, ToolErrorCode};

/// The built-in tool that reads a parked block back.
pub const RECALL: &str = "recall";
/// Its name in a run whose client has a tool of that name.
pub const RECALL_ALIAS: &str = "runwire_recall";
/// Stands between an MCP server's name and that of its tool.
pub const MCP_SEPARATOR: &str = "__";

/// A tool as the model is told of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ToolSpec {
    #[schema(pattern = "^[a-zA-Z0-9_-]{1,64}$")]
    pub name: String,
    #[serde(default)]
    pub description: String,
    /// A JSON Schema for the arguments.
    #[serde(default = "ToolSpec::no_parameters")]
    #[schema(value_type = Object, required = false)]
    pub parameters: Value,
}

/// The length of a value's JSON, apart from escapes. It is asked for several times before each model call.
fn json_bytes(value: &Value) -> usize {
    let with_brackets = |items_and_commas: usize| 1 + items_and_commas.max(1);
    match value {
        Value::String(text) => text.len() + 2,
        Value::Array(items) => with_brackets(items.iter().map(|item| json_bytes(item) + 1).sum()),
        Value::Object(fields) => {
            with_brackets(fields.iter().map(|(key, field)| key.len() + 4 + json_bytes(field)).sum())
        }
        scalar => scalar.to_string().len(),
    }
}

impl ToolSpec {
    pub const NAME_RULE: &str = "1 to 64 letters, digits, `_` and `-`";
    pub const PORTABLE_NAME_RULE: &str =
        "up to 64 letters, digits, `_` and `-`, starting with a letter or `_`";

    pub fn no_parameters() -> Value {
        serde_json::json!({"type": "object", "properties": {}})
    }

    /// About the size of its definition in a request.
    pub fn bytes(&self) -> usize {
        self.name.len() + self.description.len() + json_bytes(&self.parameters)
    }

    /// Whether a client's tool may have this name, as it may at OpenAI.
    pub fn is_name(name: &str) -> bool {
        (1..=64).contains(&name.len())
            && name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_' || b == b'-')
    }

    /// Whether every provider accepts `name` as it is.
    pub fn is_portable_name(name: &str) -> bool {
        Self::is_name(name) && name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
    }
}

/// A change to stored data that a built-in's call makes. It commits with the call's result, or not at all.
pub struct Effect {
    /// The function in `migrations/functions/effects/` that makes the change. It takes the two other fields.
    pub function: &'static str,
    pub arguments: Value,
    /// Whatever `jsonb` cannot hold, such as a text that may contain NUL.
    pub content: Vec<u8>,
}

/// A call that a run has made.
pub struct PastCall {
    pub call: ToolCall,
    pub result: Option<Message>,
    /// Why it failed, while the run's events are kept.
    pub code: Option<ToolErrorCode>,
}

/// How far a running call is.
#[derive(Debug, Serialize, Deserialize)]
pub struct Progress {
    pub progress: f64,
    pub total: Option<f64>,
    pub message: Option<String>,
}

impl Progress {
    pub fn into_event(self, call_id: &str) -> Event {
        let Self { progress, total, message } = self;
        Event::ToolProgress { tool_call_id: call_id.into(), progress, total, message }
    }
}

/// Whether `tool` is a name that the MCP server called `server` could offer.
pub fn is_of_mcp_server(tool: &str, server: &str) -> bool {
    tool.strip_prefix(server).is_some_and(|rest| rest.starts_with(MCP_SEPARATOR))
}
