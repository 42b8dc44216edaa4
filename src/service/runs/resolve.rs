//! Settles what a run takes from its agent, so that no later change to the agent reaches the run.

use super::check;
use crate::{
    config::{Agent, DEFAULT_AGENT},
    cpu,
    domain::{AgentDefinition, AgentVersion, MemoryTool, RunSpec, is_of_mcp_server, template, to_stored},
    service::{Caller, Error, Result, Service, agents::FoundAgent},
};

const MAX_CONTEXT_BYTES: usize = 4096;

impl Service {
    pub(super) async fn resolve_agent(
        &self,
        caller: &Caller,
        spec: &mut RunSpec,
        stored: Option<AgentVersion>,
    ) -> Result<()> {
        let name = spec.agent.get_or_insert_with(|| DEFAULT_AGENT.into());
        let FoundAgent { settings: agent, stored } =
            self.choose_agent(caller, name, spec.agent_version, stored)?;
        spec.is_remote = agent.remote.is_some() && !spec.writes_title;
        spec.has_memory = agent.memory && !spec.writes_title;
        (spec.inherits_model, spec.inherits_instructions) =
            (spec.model.is_none(), spec.instructions.is_none());
        spec.pins_version = spec.agent_version.is_some();
        if !spec.is_remote {
            spec.model.get_or_insert_with(|| agent.model.clone());
        } else if spec.model.is_some() {
            return Err(Error::invalid("model: this agent is remote, and chooses its own model"));
        } else if spec.recorded_from().is_some() {
            return Err(Error::invalid(
                r#"tools: this agent is remote and calls its own tools, so a replay needs "live""#,
            ));
        }
        check::against_config(&self.config, &agent, spec)?;
        self.narrow_tools(&agent, spec).await?;

        spec.context.clone_from(&caller.context);
        if spec.context.as_ref().is_some_and(|context| to_stored(context).len() > MAX_CONTEXT_BYTES) {
            return Err(Error::invalid("context: must be at most 4 KiB as JSON"));
        }
        if let (None, Some(source)) = (&spec.instructions, &agent.instructions_template) {
            let rendered = cpu::blocking(|| template::render(source, spec.context.as_ref()));
            spec.instructions =
                Some(rendered.map_err(|cause| {
                    Error::invalid(format!("the agent's instructions_template: {cause}"))
                })?);
        }
        if let Some(AgentVersion { version, definition, .. }) = stored {
            spec.agent_version = Some(version);
            spec.definition = Some(Box::new(AgentDefinition {
                tools: None,
                subagents: None,
                instructions_template: None,
                ..definition
            }));
        }
        Ok(())
    }

    async fn narrow_tools(&self, agent: &Agent, spec: &mut RunSpec) -> Result<()> {
        // A name stands for a table of the file, or for one tool of an MCP server.
        let is_of = |name: &str, table: &str| {
            name == table || self.config.mcp.contains_key(table) && is_of_mcp_server(name, table)
        };
        for (index, name) in spec.only_tools.iter().flatten().enumerate() {
            let is_builtin = agent.builtin_tools.iter().any(|tool| <&str>::from(tool) == name);
            let is_of_memory = agent.memory && name.parse::<MemoryTool>().is_ok();
            if !is_builtin
                && !is_of_memory
                && !agent.subagents.contains(name)
                && !agent.tools.iter().any(|table| is_of(name, table))
            {
                return Err(Error::invalid(format!(
                    "tools[{index}]: the agent has no tool `{name}`; a run can only narrow its tools"
                )));
            }
        }
        let is_wanted = |table: &&String| {
            spec.only_tools.as_ref().is_none_or(|only| only.iter().any(|name| is_of(name, table)))
        };
        let tools: Vec<String> = agent.tools.iter().filter(is_wanted).cloned().collect();
        let mut subagents: Vec<String> = agent.subagents.iter().filter(is_wanted).cloned().collect();
        let found = self.subagents(&subagents).await?;
        subagents.retain(|name| found.iter().all(|subagent| subagent.name != *name));
        (spec.tools, spec.subagents, spec.missing_subagents) = (Some(tools), Some(found), subagents);
        Ok(())
    }
}
