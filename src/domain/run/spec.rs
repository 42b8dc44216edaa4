//! What a client asks of a run.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

use crate::domain::{
    AgentDefinition, Budget, CallSettings, Effort, Input, Json, MessageBody, Need, Owner, RunId, Timestamp,
    ToolSpec, is_of_mcp_server,
};

/// What a run was asked to do. It is stored with the run, so any node can carry the run on.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RunSpec {
    pub agent: Option<String>,
    /// For an agent that the API has made: its version, and that version without its tools and sub-agents.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent_version: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub definition: Option<Box<AgentDefinition>>,
    /// The override, else the agent's model when the run was created.
    pub model: Option<String>,
    /// `model` and `instructions` came from the agent, so a replay takes them from its own.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub inherits_model: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub inherits_instructions: bool,
    /// Its request has named `agent_version`, so a retry keeps that.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub pins_version: bool,
    /// The failed or cancelled run that it starts again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub retry_of: Option<RunId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replay: Option<Replay>,
    /// The agent's `tools` and `subagents` when the run was created, so that a deploy changes neither under it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tools: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subagents: Option<Vec<Subagent>>,
    /// Of all that the agent offers its model, only these.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub only_tools: Option<Vec<String>>,
    /// The client cannot give approvals, so they pause apart from the calls that it runs.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub approvals_apart: bool,
    /// Its client may take calls for the answer and never reply, so a pause that expires ends the run.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub ends_if_unanswered: bool,
    /// Those of the runs that this one is a sub-agent of.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parent_budgets: Vec<Budget>,
    /// The owner had a limit on tokens or cost when the run was created.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_quota: bool,
    /// Sub-agents that its agent names, and that have been deleted.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub missing_subagents: Vec<String>,
    /// Its agent has `memory`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_memory: bool,
    /// Its agent has a `url`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_remote: bool,
    /// Its answer is a title for the thread of its parent. Of its agent it takes only the name.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub writes_title: bool,
    /// Its thread, if that is new, is left out of lists and deleted soon after the run ends.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_temporary: bool,
    /// An end user has chosen its settings.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub by_end_user: bool,
    /// Whom it is for, among the people that its owner serves. Each has notes of their own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub person: Option<String>,
    /// It is an admin's replay of another owner's run, or part of one. No webhook hears of it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_experiment: bool,
    /// Messages that join the thread ahead of `input`, when the run starts.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub preamble: Vec<MessageBody>,
    pub input: Option<Input>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instructions: Option<String>,
    /// Follows the instructions.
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
    #[serde(skip_serializing_if = "CallSettings::is_empty")]
    pub call: CallSettings,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forced_call: Option<ForcedCall>,
    /// About what its request has asked for, and does not get.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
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

/// Which model call a `tool_choice` forces, if it is not the run's first.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ForcedCall {
    /// The one after the pause of this expiry, whose answer has brought the `tool_choice` along.
    AfterPause(Timestamp),
    /// None, since the run that this one retries has made the call.
    AlreadyMade,
}

/// The run takes the same turn as an earlier one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Replay {
    pub of: RunId,
    /// Whose files and notes its prompt has, if they are not its own owner's.
    pub original_owner: Option<Owner>,
    /// Its tools are really called.
    pub is_live: bool,
    /// When the first run of this turn started. Newer notes stay out of the prompt.
    pub as_of: Option<Timestamp>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Subagent {
    pub name: String,
    pub description: Option<String>,
    pub in_file: bool,
}

impl RunSpec {
    /// What a node must offer to take this run.
    pub fn needs(&self) -> Vec<String> {
        let own_agent = self.agent.iter().filter(|_| self.definition.is_none());
        let subagents =
            self.subagents.iter().flatten().filter(|agent| agent.in_file).map(|agent| &agent.name);
        let agents = own_agent.chain(subagents).map(|name| Need::Agent(name));
        let models = self.model.iter().chain(self.definition.iter().flat_map(|agent| agent.models()));
        let providers =
            models.map(|model| split_model(model).0).collect::<BTreeSet<_>>().into_iter().map(Need::Provider);
        let tools = self.tools.iter().flatten().map(|name| Need::Tool(name));
        agents.chain(providers).chain(tools).map(|need| need.to_string()).collect()
    }

    /// The run whose results stand in for this one's tools, none of which may then be called.
    pub fn recorded_from(&self) -> Option<RunId> {
        self.replay.as_ref().filter(|replay| !replay.is_live).map(|replay| replay.of)
    }

    /// Whose files and notes the run's prompt has, given the run's `owner`.
    pub fn data_owner<'a>(&'a self, owner: &'a Owner) -> &'a Owner {
        self.replay.as_ref().and_then(|replay| replay.original_owner.as_ref()).unwrap_or(owner)
    }

    /// What the runs that this one starts take over from it.
    pub fn for_child(&self) -> Self {
        Self {
            person: self.person.clone(),
            is_experiment: self.is_experiment,
            is_temporary: self.is_temporary,
            approvals_apart: self.approvals_apart,
            ends_if_unanswered: self.ends_if_unanswered,
            depth: self.depth + 1,
            ..Self::default()
        }
    }

    /// The names of the settings that its request has made, and that `other` does not have alike.
    pub fn settings_unlike(&self, other: &Self) -> Vec<String> {
        let settings = |spec: &Self| {
            let mut all = json!(spec.call);
            for (name, value) in [
                ("model", json!(spec.model)),
                ("instructions", json!(spec.instructions)),
                ("additional_instructions", json!(spec.additional_instructions)),
                ("temperature", json!(spec.temperature)),
                ("max_tokens", json!(spec.max_tokens)),
                ("max_iterations", json!(spec.max_iterations)),
                ("reasoning", json!(spec.reasoning)),
                ("tools", json!(spec.only_tools)),
                ("client_tools", json!(Some(&spec.client_tools).filter(|tools| !tools.is_empty()))),
                ("response_schema", json!(spec.response_schema)),
            ] {
                all[name] = value;
            }
            all
        };
        let is_inherited = |name: &str| {
            name == "model" && self.inherits_model || name == "instructions" && self.inherits_instructions
        };
        let (own, others) = (settings(self), settings(other));
        let own = own.as_object().into_iter().flatten();
        let unlike =
            own.filter(|(name, value)| !value.is_null() && !is_inherited(name) && others[name] != **value);
        unlike.map(|(name, _)| name.clone()).collect()
    }

    /// Whether `only_tools` leaves the model this tool, or the MCP server that it is from.
    pub fn allows_tool(&self, name: &str) -> bool {
        self.only_tools
            .as_ref()
            .is_none_or(|only| only.iter().any(|it| it == name || is_of_mcp_server(name, it)))
    }

    /// About how much memory the run's own input takes.
    pub fn input_bytes(&self) -> usize {
        let input = self.input.as_ref().map_or(0, Input::bytes);
        let preamble: usize = self.preamble.iter().map(MessageBody::bytes).sum();
        input + preamble + self.instructions.as_ref().map_or(0, String::len)
    }
}

/// What a new run does about an unfinished one on its thread.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum OnBusy {
    #[default]
    Queue,
    Reject,
    Interrupt,
    /// The input joins that run, if it can still take it. Otherwise as `queue`.
    Steer,
}

/// The two halves of `PROVIDER/NAME`. `echo` is both.
pub fn split_model(model: &str) -> (&str, &str) {
    model.split_once('/').unwrap_or((model, model))
}
