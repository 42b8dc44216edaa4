//! The configured agents, with the models and tools that they draw on.

use std::{
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

use serde_json::json;

use crate::{
    config::{Agent, Config, DEFAULT_AGENT},
    domain::{RECALL, RunSpec, Schema, ToolSpec, is_of_mcp_server},
    provider::Providers,
    tool::{Tool, Toolbox},
};

pub struct Runtime {
    pub config: Arc<Config>,
    pub toolbox: Toolbox,
    pub(super) providers: Providers,
    /// Each agent as a tool, for those that name it in `subagents`.
    pub(super) subagents: BTreeMap<String, Arc<Tool>>,
}

#[derive(Debug, thiserror::Error)]
pub enum SpecError {
    #[error("{0}")]
    UnknownAgent(String),
    #[error("{0}")]
    Invalid(String),
}

impl Runtime {
    pub fn start(config: Arc<Config>) -> anyhow::Result<Self> {
        let mut subagents = BTreeMap::new();
        for name in config.agents.values().flat_map(|agent| &agent.subagents) {
            subagents.insert(
                name.clone(),
                without_runner(subagent_spec(name, &config.agents[name])).map_err(anyhow::Error::msg)?,
            );
        }
        Ok(Self {
            providers: Providers::new(config.clone())?,
            toolbox: Toolbox::start(&config)?,
            subagents,
            config,
        })
    }

    pub fn agent(&self, name: &str) -> Result<&Agent, SpecError> {
        self.config.agents.get(name).ok_or_else(|| {
            let known: Vec<&str> = self.config.agents.keys().map(String::as_str).collect();
            SpecError::UnknownAgent(format!(
                "agent: there is no agent `{name}`; use one of: {}",
                known.join(", ")
            ))
        })
    }

    /// Fills in the agent and model of a run that is about to be created, and checks that it can work.
    pub fn prepare(&self, spec: &mut RunSpec) -> Result<(), SpecError> {
        let agent = self.agent(spec.agent.get_or_insert_with(|| DEFAULT_AGENT.into()))?;
        let invalid = |field: &str, cause: String| SpecError::Invalid(format!("{field}: {cause}"));
        let model = spec.model.get_or_insert_with(|| agent.model.clone());
        self.config.check_model(model).map_err(|cause| invalid("model", cause))?;
        if let Some(schema) = &spec.response_schema {
            Schema::compile(schema)
                .map_err(|cause| invalid("response_schema", format!("not a usable JSON Schema: {cause}")))?;
        }
        let mut taken: HashSet<&str> =
            agent.tools.iter().chain(&agent.subagents).map(String::as_str).collect();
        taken.insert(RECALL);
        for (index, ToolSpec { name, parameters, .. }) in spec.client_tools.iter().enumerate() {
            let field = |name: &str| format!("client_tools[{index}].{name}");
            if !ToolSpec::is_portable_name(name) {
                return Err(invalid(&field("name"), format!("must be {}", ToolSpec::NAME_RULE)));
            }
            let of_mcp =
                |server: &String| self.config.mcp.contains_key(server) && is_of_mcp_server(name, server);
            if !taken.insert(name) || agent.tools.iter().any(of_mcp) {
                return Err(invalid(&field("name"), format!("another tool is already called `{name}`")));
            }
            if !parameters.is_object() {
                return Err(invalid(&field("parameters"), "must be a JSON Schema object".into()));
            }
            Schema::compile(parameters).map_err(|cause| {
                invalid(&field("parameters"), format!("not a usable JSON Schema: {cause}"))
            })?;
        }
        Ok(())
    }
}

/// A tool that the client or the loop itself answers.
pub(super) fn without_runner(spec: ToolSpec) -> Result<Arc<Tool>, String> {
    let schema = Schema::compile(&spec.parameters)?;
    Ok(Arc::new(Tool { spec, schema, approval: false, idempotent: true, runner: None }))
}

fn subagent_spec(name: &str, agent: &Agent) -> ToolSpec {
    ToolSpec {
        name: name.into(),
        description: agent
            .description
            .clone()
            .unwrap_or_else(|| format!("Gives a task to the agent {name}, and returns its answer.")),
        parameters: json!({
            "type": "object",
            "properties": {
                "input": {"type": "string", "description": "The whole task. The agent sees nothing of this conversation."}
            },
            "required": ["input"],
        }),
    }
}
