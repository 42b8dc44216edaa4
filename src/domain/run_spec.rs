//! What a client asks of a run.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::{Input, Json, MessageBody, Need, ToolSpec, format_of};

/// What a run was asked to do. It is stored with the run, so any node can carry the run on.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RunSpec {
    pub agent: Option<String>,
    /// The override, else the agent's model when the run was created.
    pub model: Option<String>,
    /// The agent's `tools` and `subagents` when the run was created, so that a deploy changes neither under it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tools: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subagents: Option<Vec<String>>,
    /// Messages that join the thread ahead of `input`, when the run starts.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub preamble: Vec<MessageBody>,
    pub input: Option<Input>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instructions: Option<String>,
    /// Follows the instructions: what a front end knows about its user's situation.
    #[serde(rename = "context", skip_serializing_if = "Option::is_none")]
    pub additional_instructions: Option<String>,
    /// What the operator vouches for about this run, such as the customer that it serves.
    #[serde(rename = "trusted_context", skip_serializing_if = "Option::is_none")]
    pub context: Option<Json>,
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

impl RunSpec {
    /// What a node must offer to take this run on a thread of `thread_format`. The format comes first.
    pub fn needs(&self, thread_format: i16) -> Vec<String> {
        let agents = self.agent.iter().chain(self.subagents.iter().flatten()).map(|name| Need::Agent(name));
        let provider = self.model.as_deref().map(|model| Need::Provider(split_model(model).0));
        let tools = self.tools.iter().flatten().map(|name| Need::Tool(name));
        let needs = [Need::Format(thread_format.max(self.message_format()))]
            .into_iter()
            .chain(agents)
            .chain(provider)
            .chain(tools);
        needs.map(|need| need.to_string()).collect()
    }

    /// The format of the messages that the run brings to its thread.
    pub fn message_format(&self) -> i16 {
        let preamble = self.preamble.iter().flat_map(MessageBody::attachments);
        format_of(self.input.iter().flat_map(Input::attachments).chain(preamble))
    }

    /// About how much memory the run's own input takes.
    pub fn input_bytes(&self) -> usize {
        let input = self.input.as_ref().map_or(0, Input::bytes);
        let preamble: usize = self.preamble.iter().map(MessageBody::bytes).sum();
        input + preamble + self.instructions.as_ref().map_or(0, String::len)
    }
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

/// The two halves of `PROVIDER/NAME`. `echo` is both.
pub fn split_model(model: &str) -> (&str, &str) {
    model.split_once('/').unwrap_or((model, model))
}
