//! An agent, as the file and the API both define it.

pub mod template;

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::{CallSettings, Json, StopSequences, Timestamp, ToolChoice, ToolChoiceSchema};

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
    /// Names from the file's `[tools]` and `[mcp]`, and single tools of an MCP server as `SERVER__TOOL`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tools: Option<Vec<String>>,
    /// Gives the model `find_tools` in place of its tools' definitions. By default, it does so if they exceed the
    /// provider's cap or a fifth of the window.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tool_search: Option<bool>,
    /// The tools, MCP servers and sub-agents that the model need not search for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub always_load: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub builtin_tools: Option<Vec<BuiltinTool>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subagents: Option<Vec<String>>,
    /// The names of skills from the file's `[skills]` or from `/v1/skills`. It reads them with `load_skill`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skills: Option<Vec<String>>,
    /// Vector stores, by id or by name. It searches them with `search_knowledge`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub knowledge: Option<Vec<String>>,
    /// Names from the file's `[hooks]`, in the order in which they are asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hooks: Option<Vec<String>>,
    /// Gives it the notes of each run's owner, and the tools `remember`, `forget` and `search_memory`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub memory: Option<bool>,
    /// Gives each of its threads a tree of files, and the agent tools that work on them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub workspace: Option<bool>,
    /// Gives it the workspace, and the tool `bash`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sandbox: Option<bool>,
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
    /// A JSON Schema for its answers, unless a run has its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    pub response_schema: Option<Value>,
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
    /// With `false`, parked messages leave only a stub.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub summary: Option<bool>,
    /// Writes the summaries. By default, the run's own model does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub summary_model: Option<String>,
}

/// One version of an agent that the API has made.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct AgentVersion {
    pub name: String,
    /// From 1.
    pub version: i32,
    pub definition: AgentDefinition,
    /// It has never been live, and only admins can start it. Left out unless it is true.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[schema(required = false)]
    pub draft: bool,
    pub created_at: Timestamp,
    #[serde(skip)]
    pub is_tenants: bool,
}

/// A definition keeps what was left out, so that it is shown as it was sent. These fill in the defaults.
impl AgentDefinition {
    pub const NAME_RULE: &str = "an agent's name has 1 to 128 bytes, and no slash or control character";

    /// A name is part of URLs.
    pub fn is_name(name: &str) -> bool {
        (1..=128).contains(&name.len()) && !name.contains(|c: char| c == '/' || c.is_control())
    }

    pub fn fallback_models(&self) -> &[String] {
        self.fallback_models.as_deref().unwrap_or_default()
    }

    pub fn tools(&self) -> &[String] {
        self.tools.as_deref().unwrap_or_default()
    }

    pub fn always_load(&self) -> &[String] {
        self.always_load.as_deref().unwrap_or_default()
    }

    pub fn builtin_tools(&self) -> &[BuiltinTool] {
        self.builtin_tools.as_deref().unwrap_or_default()
    }

    pub fn subagents(&self) -> &[String] {
        self.subagents.as_deref().unwrap_or_default()
    }

    pub fn knowledge(&self) -> &[String] {
        self.knowledge.as_deref().unwrap_or_default()
    }

    pub fn hooks(&self) -> &[String] {
        self.hooks.as_deref().unwrap_or_default()
    }

    pub fn skills(&self) -> &[String] {
        self.skills.as_deref().unwrap_or_default()
    }

    pub fn has_workspace(&self) -> bool {
        self.workspace == Some(true) || self.has_sandbox()
    }

    pub fn has_sandbox(&self) -> bool {
        self.sandbox == Some(true)
    }

    pub fn max_iterations(&self) -> u32 {
        self.max_iterations.unwrap_or(10)
    }

    pub fn action_timeout(&self) -> Duration {
        Duration::from_secs_f64(self.action_timeout_secs.unwrap_or(86_400.0))
    }

    pub fn has_pruner(&self) -> bool {
        self.pruner.as_ref().and_then(|pruner| pruner.enabled).unwrap_or(true)
    }

    pub fn curator(&self) -> Option<&str> {
        self.pruner.as_ref()?.curator.as_deref()
    }

    pub fn has_summaries(&self) -> bool {
        self.pruner.as_ref().and_then(|pruner| pruner.summary).unwrap_or(true)
    }

    pub fn summary_model(&self) -> Option<&str> {
        self.pruner.as_ref()?.summary_model.as_deref()
    }

    pub fn call_settings(&self) -> CallSettings {
        CallSettings {
            tool_choice: self.tool_choice.clone(),
            parallel_tool_calls: self.parallel_tool_calls,
            stop: self.stop.clone(),
            top_p: self.top_p,
            seed: self.seed,
            presence_penalty: self.presence_penalty,
            frequency_penalty: self.frequency_penalty,
        }
    }

    /// The models that a run may call beside its own: the fallbacks and those of the pruner.
    pub fn further_models(&self) -> impl Iterator<Item = &str> {
        self.fallback_models().iter().map(String::as_str).chain(self.curator()).chain(self.summary_model())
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
