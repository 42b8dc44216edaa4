//! The settings that a request may put in place of its agent's.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::domain::{
    CallSettings, Effort, Permission, ToolSpec, call_settings::kept, is_of_mcp_server, json::bytes_in_memory,
};

/// Each field is known by the [`Permission`] that an end user needs for it. The methods name every field, so a new
/// one does not compile until it has a permission.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Overrides {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent_version: Option<i32>,
    pub model: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instructions: Option<String>,
    /// Follows the instructions.
    #[serde(rename = "context", skip_serializing_if = "Option::is_none")]
    pub additional_instructions: Option<String>,
    /// Of all the tools that the agent offers its model, the run gets only these.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub only_tools: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub client_tools: Vec<ToolSpec>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub response_schema: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub temperature: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_tokens: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_iterations: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reasoning: Option<Effort>,
    #[serde(skip_serializing_if = "CallSettings::is_empty")]
    pub call: CallSettings,
}

impl Overrides {
    /// About how much memory those take that can be long.
    pub fn bytes(&self) -> usize {
        let instructions = self.instructions.iter().chain(&self.additional_instructions);
        let stops = self.call.stop.iter().flat_map(|stop| &stop.0);
        let descriptions = self.client_tools.iter().map(|tool| &tool.description);
        let schemas = self.client_tools.iter().map(|tool| &tool.parameters).chain(&self.response_schema);
        let texts = instructions.chain(stops).chain(descriptions).chain(self.only_tools.iter().flatten());
        texts.map(String::len).sum::<usize>() + schemas.map(bytes_in_memory).sum::<usize>()
    }

    /// The overrides that are set.
    pub fn names(&self) -> impl Iterator<Item = Permission> + use<> {
        let Self {
            agent_version,
            model,
            instructions,
            additional_instructions,
            only_tools,
            client_tools,
            response_schema,
            temperature,
            max_tokens,
            max_iterations,
            reasoning,
            call,
        } = self;
        let all = [
            (Permission::Model, model.is_some()),
            (Permission::Instructions, instructions.is_some()),
            (Permission::AdditionalInstructions, additional_instructions.is_some()),
            (Permission::Temperature, temperature.is_some()),
            (Permission::MaxTokens, max_tokens.is_some()),
            (Permission::MaxIterations, max_iterations.is_some()),
            (Permission::Reasoning, reasoning.is_some()),
            (Permission::ClientTools, !client_tools.is_empty()),
            (Permission::ResponseSchema, response_schema.is_some()),
            (Permission::Tools, only_tools.is_some()),
            (Permission::AgentVersion, agent_version.is_some()),
        ];
        all.into_iter().filter(|(_, is_set)| *is_set).map(|(name, _)| name).chain(call.names())
    }

    /// Leaves only the overrides whose names pass `keeps`.
    pub fn filter(self, keeps: impl Fn(Permission) -> bool) -> Self {
        Self {
            agent_version: kept(self.agent_version, keeps(Permission::AgentVersion)),
            model: kept(self.model, keeps(Permission::Model)),
            instructions: kept(self.instructions, keeps(Permission::Instructions)),
            additional_instructions: kept(
                self.additional_instructions,
                keeps(Permission::AdditionalInstructions),
            ),
            only_tools: kept(self.only_tools, keeps(Permission::Tools)),
            client_tools: kept(self.client_tools, keeps(Permission::ClientTools)),
            response_schema: kept(self.response_schema, keeps(Permission::ResponseSchema)),
            temperature: kept(self.temperature, keeps(Permission::Temperature)),
            max_tokens: kept(self.max_tokens, keeps(Permission::MaxTokens)),
            max_iterations: kept(self.max_iterations, keeps(Permission::MaxIterations)),
            reasoning: kept(self.reasoning, keeps(Permission::Reasoning)),
            call: self.call.filter(keeps),
        }
    }

    /// These overrides, and those of `other` where one is not set.
    pub fn or(self, other: Self) -> Self {
        Self {
            agent_version: self.agent_version.or(other.agent_version),
            model: self.model.or(other.model),
            instructions: self.instructions.or(other.instructions),
            additional_instructions: self.additional_instructions.or(other.additional_instructions),
            only_tools: self.only_tools.or(other.only_tools),
            client_tools: if self.client_tools.is_empty() { other.client_tools } else { self.client_tools },
            response_schema: self.response_schema.or(other.response_schema),
            temperature: self.temperature.or(other.temperature),
            max_tokens: self.max_tokens.or(other.max_tokens),
            max_iterations: self.max_iterations.or(other.max_iterations),
            reasoning: self.reasoning.or(other.reasoning),
            call: self.call.or(other.call),
        }
    }

    /// The overrides that are set here, and that `other` does not have with the same value.
    pub fn names_unlike(&self, other: &Self) -> Vec<Permission> {
        let only = |all: &Self, wanted| all.clone().filter(|name| name == wanted);
        self.names().filter(|name| only(self, *name) != only(other, *name)).collect()
    }

    /// Whether `only_tools` leaves the model this tool, or the MCP server that it is from.
    pub fn allows_tool(&self, name: &str) -> bool {
        let allows = |allowed: &String| allowed == name || is_of_mcp_server(name, allowed);
        self.only_tools.as_ref().is_none_or(|only| only.iter().any(allows))
    }
}
