//! A run as it is stored: its request, resolved against its agent.

use std::{collections::BTreeSet, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::domain::{
    AgentDefinition, HookScope, HookVerdict, Input, Json, MessageBody, Need, Overrides, Permission, Role,
    RunKind, RunOptions, RunRequest, RunSkill, SetBy, StoreId, is_of_mcp_server, to_stored,
};

/// The names of two built-ins, as runs store them.
pub const WORKSPACE: &str = "workspace";
pub const SANDBOX: &str = "sandbox";

/// It is made once, when the run is admitted, so any node can carry the run on and no later change to the agent
/// reaches it. Only an answer in OpenAI's protocols changes it, since their clients send their settings again.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RunSpec {
    /// `None` for a run that only added messages to its thread.
    pub agent: Option<String>,
    #[serde(flatten)]
    pub kind: RunKind,
    /// Messages that join the thread ahead of `input`, when the run starts.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub preamble: Vec<MessageBody>,
    pub input: Option<Input>,
    /// What the hooks have decided about `preamble` and `input`. The run turns it into events.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub verdicts: Vec<HookVerdict>,
    /// The request's overrides. Where it had none, the agent has filled in its model, its version and its rendered
    /// template.
    #[serde(flatten)]
    pub settings: Overrides,
    #[serde(flatten)]
    pub options: RunOptions,
    #[serde(flatten)]
    pub from_agent: FromAgent,
    /// The owner had a limit on tokens or cost when the run was created.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_quota: bool,
    /// An end user has chosen the run's settings.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub by_end_user: bool,
    /// The operator has chosen them, inside a tenant.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub by_operator: bool,
    /// Of `input`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub author: Option<String>,
    /// What the operator vouches for about this run, such as the customer that it serves.
    #[serde(rename = "trusted_context", skip_serializing_if = "Option::is_none")]
    pub context: Option<Json>,
    /// The caller's W3C trace context, which outlives the request.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub traceparent: Option<String>,
}

/// What a run took from its agent when it was created.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct FromAgent {
    /// The version of an agent that the API has made, without its tools, sub-agents and skills.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub definition: Option<Box<AgentDefinition>>,
    pub tools: Vec<String>,
    /// The MCP servers of which `tools` names single tools.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub narrowed_servers: BTreeSet<String>,
    pub subagents: Vec<Subagent>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub builtins: Vec<String>,
    /// With those that always hold, and those of the run's parent.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hooks: Vec<String>,
    /// Sub-agents that the agent names, and that have been deleted.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub missing_subagents: Vec<String>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub skills: Arc<[RunSkill]>,
    /// Skills that the agent names, and that have been deleted or are no longer granted.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub missing_skills: Vec<String>,
    /// The vector stores that the agent's `knowledge` has led to.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stores: Vec<StoreId>,
    /// The names and ids in it that have led to none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub missing_stores: Vec<String>,
    /// The agent is one of a tenant's own.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_tenants: bool,
    /// The agent has a `url`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_remote: bool,
    /// The agent has a `response_schema`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_structured: bool,
    /// The request named no model.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub inherits_model: bool,
    /// The request had no instructions.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub inherits_instructions: bool,
    /// The request named `agent_version`, so a retry keeps that version.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub pins_version: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Subagent {
    pub name: String,
    pub description: Option<String>,
    pub in_file: bool,
}

impl Subagent {
    pub fn in_file(name: &str, agent: &AgentDefinition) -> Self {
        Self { name: name.into(), description: agent.description.clone(), in_file: true }
    }
}

impl RunSpec {
    pub fn has_workspace(&self) -> bool {
        self.has_builtin(WORKSPACE)
    }

    pub fn has_builtin(&self, name: &str) -> bool {
        self.from_agent.builtins.iter().any(|own| own == name)
    }

    pub fn is_trial(&self) -> bool {
        self.options.trial.is_some()
    }

    /// Whether no webhook hears of it.
    pub fn is_experiment(&self) -> bool {
        self.options.is_experiment || self.is_trial()
    }

    /// Whether given or recorded results stand in for its tools, none of which may then be called.
    pub fn calls_no_tools(&self) -> bool {
        self.is_trial() || self.kind.recorded_from().is_some()
    }

    pub fn hook_scope(&self) -> HookScope {
        if self.from_agent.hooks.is_empty() {
            return HookScope::default();
        }
        HookScope {
            names: self.from_agent.hooks.clone(),
            of_parent: self.options.parent_hooks.clone(),
            agent: self.agent.clone(),
            context: self.context.clone(),
            traceparent: self.traceparent.clone(),
        }
    }

    pub fn set_by(&self) -> SetBy {
        SetBy::new(self.by_end_user, self.by_operator)
    }

    /// The message that `input` becomes.
    pub fn input_message(&self) -> Option<MessageBody> {
        let body = MessageBody::new(Role::User, self.input.clone()?.into_parts());
        Some(MessageBody {
            author: self.author.clone(),
            by_operator: self.by_operator && self.options.depth == 0,
            ..body
        })
    }

    /// What a node must offer to take this run.
    pub fn needs(&self) -> Vec<String> {
        let FromAgent { definition, tools, narrowed_servers, subagents, .. } = &self.from_agent;
        let own_agent = if definition.is_none() { self.agent.as_ref() } else { None };
        let subagents = subagents.iter().filter(|agent| agent.in_file).map(|agent| &agent.name);
        let agents = own_agent.into_iter().chain(subagents).map(|name| Need::Agent(name));

        let mut models: Vec<&str> = Vec::from_iter(self.settings.model.as_deref());
        if let Some(agent) = definition {
            models.extend(agent.model.as_deref());
            models.extend(agent.title_model.as_deref());
            models.extend(agent.further_models());
        }
        let providers: BTreeSet<&str> = models.into_iter().map(|model| split_model(model).0).collect();
        let providers = providers.into_iter().map(Need::Provider);

        let is_table = |name: &&String| !narrowed_servers.iter().any(|server| is_of_mcp_server(name, server));
        let tools = tools.iter().filter(is_table).chain(narrowed_servers).map(|name| Need::Tool(name));
        let skills = (!self.from_agent.skills.is_empty()).then_some(Need::Skills);
        let sandbox = self.has_builtin(SANDBOX).then_some(Need::Sandbox);
        agents
            .chain(providers)
            .chain(tools)
            .chain(self.from_agent.hooks.iter().map(|name| Need::Hook(name)))
            .chain(sandbox)
            .chain(skills)
            .map(|need| need.to_string())
            .collect()
    }

    /// The overrides that the request itself made.
    pub fn overrides(&self) -> Overrides {
        self.settings.clone().filter(|name| match name {
            Permission::Model => !self.from_agent.inherits_model,
            Permission::Instructions => !self.from_agent.inherits_instructions,
            Permission::AgentVersion => self.from_agent.pins_version,
            _ => true,
        })
    }

    /// The request that would start this run again.
    pub fn into_request(self) -> RunRequest {
        RunRequest {
            overrides: self.overrides(),
            options: self.options.lasting(),
            agent: self.agent,
            kind: self.kind,
            preamble: self.preamble,
            input: self.input,
        }
    }

    /// Whether the run put a question to its agent, as opposed to adding a message or a title.
    pub fn asks_agent(&self) -> bool {
        self.agent.is_some() && self.kind != RunKind::Title
    }

    /// About how much memory the run's own input and settings take.
    pub fn input_bytes(&self) -> usize {
        let input = self.input.as_ref().map_or(0, Input::bytes);
        let preamble: usize = self.preamble.iter().map(MessageBody::bytes).sum();
        let results = self.options.trial.as_ref().map_or(0, |trial| to_stored(&trial.results).len());
        input + preamble + results + self.settings.bytes()
    }
}

/// The two halves of `PROVIDER/NAME`. `echo` is both.
pub fn split_model(model: &str) -> (&str, &str) {
    model.split_once('/').unwrap_or((model, model))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_stored_spec_is_one_flat_object() {
        let stored = json!({
            "agent": "shop", "agent_version": 2, "model": "echo", "inherits_model": true, "input": "Hi",
            "instructions": "Be kind", "context": "Be brief", "trusted_context": {"plan": "gold"}, "temperature": 1.0,
            "tools": ["pay"], "subagents": [], "only_tools": ["pay"], "call": {"seed": 7}, "depth": 1, "is_temporary": true,
            "replay": {"of": "01a2cc4b-f05f-71b4-b728-06cd710bbba2", "original_owner": null, "is_live": false, "as_of": null},
        });
        let spec: RunSpec = serde_json::from_value(stored.clone()).unwrap();
        assert_eq!(json!(spec), stored);
        assert!(spec.kind.recorded_from().is_some());

        // The model and the version came from the agent.
        let asked: Vec<String> = spec.overrides().names().map(|name| name.to_string()).collect();
        assert_eq!(asked, ["instructions", "additional_instructions", "temperature", "tools", "seed"]);
    }
}
