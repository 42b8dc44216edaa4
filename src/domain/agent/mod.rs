//! An agent as the API takes it: the keys of `[agents.NAME]`.

pub mod template;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Json, StopSequences, Timestamp, ToolChoice, ToolChoiceSchema};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum BuiltinTool {
    WebSearch,
    CodeExecution,
}

/// The keys of `[agents.NAME]`. It can name only providers and tools of the server's file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AgentDefinition {
    /// `PROVIDER/NAME`. By default, that of the agent `default`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fallback_models: Option<Vec<String>>,
    /// Names a thread that has no title.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title_model: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instructions: Option<String>,
    /// In place of `instructions`: a minijinja template that sees `context` and `today`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instructions_template: Option<String>,
    /// Names from the file's `[tools]` and `[mcp]`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tools: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub builtin_tools: Option<Vec<BuiltinTool>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subagents: Option<Vec<String>>,
    /// Gives it the notes of each run's owner, and the tools `remember`, `forget` and `search_memory`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub memory: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_iterations: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub temperature: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_tokens: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reasoning: Option<Effort>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<ToolChoiceSchema>)]
    pub tool_choice: Option<ToolChoice>,
    /// With `false`, the model makes one call at a time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parallel_tool_calls: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stop: Option<StopSequences>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0, maximum = 1)]
    pub top_p: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(minimum = -2, maximum = 2)]
    pub presence_penalty: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(minimum = -2, maximum = 2)]
    pub frequency_penalty: Option<f64>,

    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    pub provider_options: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_total_tokens: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_cost_usd: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action_timeout_secs: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pruner: Option<PrunerDefinition>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PrunerDefinition {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub enabled: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub curator: Option<String>,
}

/// One version of an agent that the API has made.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct AgentVersion {
    pub name: String,
    /// From 1.
    pub version: i32,
    pub definition: AgentDefinition,
    pub created_at: Timestamp,
}

impl AgentDefinition {
    pub fn models(&self) -> impl Iterator<Item = &String> {
        let curator = self.pruner.iter().flat_map(|pruner| &pruner.curator);
        self.model.iter().chain(self.fallback_models.iter().flatten()).chain(curator).chain(&self.title_model)
    }
}

/// How hard a model should think. Each protocol maps it to the nearest setting that it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Effort {
    None,
    Minimal,
    Low,
    Medium,
    High,
    Xhigh,
    Max,
}
