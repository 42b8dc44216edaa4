//! The configured agents, with the models and tools that they draw on.

use std::{collections::BTreeMap, sync::Arc};

use serde_json::json;

use crate::{
    config::{Agent, Config},
    domain::{Schema, ToolSpec},
    provider::Providers,
    tool::{Tool, Toolbox},
};

pub struct Runtime {
    pub config: Arc<Config>,
    pub toolbox: Toolbox,
    pub providers: Providers,
    /// Each agent as a tool, for those that name it in `subagents`.
    pub(super) subagents: BTreeMap<String, Arc<Tool>>,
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

    /// The error lists the agents that there are.
    pub fn agent(&self, name: &str) -> Result<&Agent, String> {
        self.config.agents.get(name).ok_or_else(|| {
            let known: Vec<&str> = self.config.agents.keys().map(String::as_str).collect();
            format!("agent: there is no agent `{name}`; use one of: {}", known.join(", "))
        })
    }
}

/// A tool that the client or the loop itself answers.
pub fn without_runner(spec: ToolSpec) -> Result<Arc<Tool>, String> {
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
