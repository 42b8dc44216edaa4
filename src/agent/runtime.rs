//! The configured agents, with the models and tools that they draw on.

use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock},
};

use anyhow::Context;
use serde_json::json;

use super::{builtins, context::TraitMemory};
use crate::{
    builtin::Registration,
    config::{AgentTools, Config},
    domain::{AgentDefinition, Approver, Need, RunKind, RunSpec, Schema, Subagent, ToolSpec},
    hook::Hooks,
    knowledge::Knowledge,
    provider::Providers,
    remote::Remote,
    sandbox::Sandbox,
    shares::MemoryBudget,
    tool::{Tool, Toolbox, words_of},
};

pub struct Runtime {
    pub config: Arc<Config>,
    pub memory: MemoryBudget,
    pub toolbox: Toolbox,
    pub hooks: Hooks,
    pub providers: Providers,
    pub sandbox: Arc<Sandbox>,
    pub knowledge: Arc<Knowledge>,
    /// The remote agents, by name.
    pub remotes: BTreeMap<String, Remote>,
    pub(super) traits: TraitMemory,
}

impl Runtime {
    pub fn start(config: Arc<Config>) -> anyhow::Result<Self> {
        let mut remotes = BTreeMap::new();
        for (name, agent) in &config.remote_agents {
            let remote =
                Remote::new(name, agent, &config.limits).with_context(|| format!("[agents.{name}]"))?;
            remotes.insert(name.clone(), remote);
        }
        let memory = MemoryBudget::new(config.limits.memory_bytes);
        let providers = Providers::new(config.clone())?;
        Ok(Self {
            knowledge: Arc::new(Knowledge::new(config.clone(), &providers, memory.clone())?),
            remotes,
            sandbox: Arc::new(Sandbox::new(&config)?),
            toolbox: Toolbox::start(&config, memory.clone())?,
            memory,
            traits: TraitMemory::default(),
            providers,
            hooks: Hooks::new(&config)?,
            config,
        })
    }

    /// What this node has, each written as the [`Need`] that it meets.
    pub fn offers(&self) -> Vec<String> {
        let sandbox = self.sandbox.fault().is_none().then(|| Need::Sandbox.to_string());
        self.config.offers().into_iter().chain(sandbox).collect()
    }

    /// The agent definition that the run holds, or else the one of that name in this node's file.
    pub fn agent_of<'a>(&'a self, spec: &'a RunSpec) -> Result<&'a AgentDefinition, String> {
        static BARE: LazyLock<AgentDefinition> = LazyLock::new(AgentDefinition::default);
        if spec.kind == RunKind::Title {
            // A title run uses none of the agent's fallbacks, options and budgets, which are meant
            // for the agent's model.
            return Ok(&BARE);
        }
        let name = spec.agent.as_deref().unwrap_or_default();
        let agent = spec.from_agent.definition.as_deref().or_else(|| self.config.agents.get(name));
        agent.ok_or_else(|| format!("this server has no agent `{name}`"))
    }

    /// The tools that a run has taken from its agent.
    pub fn tools_of<'a>(&'a self, spec: &'a RunSpec) -> AgentTools<'a> {
        AgentTools {
            mcp: &self.config.mcp,
            tables: &spec.from_agent.tools,
            subagents: spec.from_agent.subagents.iter().map(|agent| agent.name.as_str()).collect(),
            of_builtins: builtins::of_run(spec).into_iter().flat_map(Registration::tool_names).collect(),
        }
    }
}

/// A tool that the client or the loop itself answers.
pub fn without_runner(spec: ToolSpec) -> Result<Arc<Tool>, String> {
    let schema = Schema::compile(&spec.parameters)?;
    Ok(Arc::new(Tool {
        words: words_of(&spec),
        spec,
        schema,
        approval: false,
        approver: Approver::default(),
        idempotent: true,
        runner: None,
    }))
}

/// The tool that an agent is offered for one of its `subagents`.
pub fn subagent_spec(Subagent { name, description, .. }: Subagent) -> ToolSpec {
    ToolSpec {
        description: description
            .unwrap_or_else(|| format!("Gives a task to the agent {name}, and returns its answer.")),
        name,
        parameters: json!({
            "type": "object",
            "properties": {
                "input": {"type": "string", "description": "The whole task. The agent sees nothing of this conversation."}
            },
            "required": ["input"],
        }),
    }
}
