//! Whether a run's spec can work.

use std::collections::HashSet;

use crate::{
    config::{Agent, Config},
    domain::{Input, MessageBody, RECALL_ALIAS, RunSpec, Schema, ToolChoice, ToolSpec, is_of_mcp_server},
    service::{Error, Result, validate},
};

/// The checks that need no configuration. Attachments are brought into the form that providers take.
pub fn fields(spec: &mut RunSpec) -> Result<()> {
    if spec.temperature.is_some_and(|temperature| !(0.0..=2.0).contains(&temperature)) {
        return Err(Error::invalid("temperature: must be from 0 to 2"));
    }
    for (field, count) in [("max_tokens", spec.max_tokens), ("max_iterations", spec.max_iterations)] {
        if count == Some(0) {
            return Err(Error::invalid(format!("{field}: must be at least 1")));
        }
    }
    spec.call.check().map_err(|(name, cause)| Error::invalid(format!("{name}: {cause}")))?;
    // A model may give its sub-agent an empty task.
    if spec.depth == 0 {
        spec.input = spec.input.take().map(|input| validate::content("input", input)).transpose()?;
    }
    Ok(())
}

pub fn against_config(config: &Config, agent: &Agent, spec: &RunSpec) -> Result<()> {
    let invalid = |field: &str, cause: String| Error::Invalid(format!("{field}: {cause}"));
    let check_schema = |field: &str, schema| {
        Schema::compile(schema).map_err(|cause| invalid(field, format!("not a usable JSON Schema: {cause}")))
    };
    let model = spec.model.as_ref().unwrap_or(&agent.model);
    config.check_model(model).map_err(|cause| invalid("model", cause))?;
    if !spec.is_remote {
        check_abilities(config, agent, spec, model)?;
        check_tool_choice(config, agent, spec).map_err(|cause| invalid("tool_choice", cause))?;
    }
    if let Some(schema) = &spec.response_schema {
        check_schema("response_schema", schema)?;
    }
    let mut taken: HashSet<&str> = agent.tools.iter().chain(&agent.subagents).map(String::as_str).collect();
    taken.insert(RECALL_ALIAS);
    for (index, ToolSpec { name, parameters, .. }) in spec.client_tools.iter().enumerate() {
        let field = |name: &str| format!("client_tools[{index}].{name}");
        if !ToolSpec::is_name(name) {
            return Err(invalid(&field("name"), format!("must be {}", ToolSpec::NAME_RULE)));
        }
        let of_mcp = |server: &String| config.mcp.contains_key(server) && is_of_mcp_server(name, server);
        if !taken.insert(name) || agent.tools.iter().any(of_mcp) {
            return Err(invalid(&field("name"), format!("another tool is already called `{name}`")));
        }
        if !parameters.is_object() {
            return Err(invalid(&field("parameters"), "must be a JSON Schema object".into()));
        }
        check_schema(&field("parameters"), parameters)?;
    }
    Ok(())
}

fn check_abilities(config: &Config, agent: &Agent, spec: &RunSpec, model: &str) -> Result<()> {
    let builtin_tools: Vec<_> =
        agent.builtin_tools.iter().copied().filter(|tool| spec.allows_tool(tool.into())).collect();
    config
        .check_builtin_tools(model, &builtin_tools)
        .map_err(|cause| Error::invalid(format!("model: {cause}")))?;
    let preamble = spec.preamble.iter().flat_map(MessageBody::attachments);
    if spec
        .input
        .iter()
        .flat_map(Input::attachments)
        .chain(preamble)
        .any(|attachment| attachment.url.is_some())
    {
        config.check_fetches_urls(model).map_err(|cause| Error::invalid(format!("input: {cause}")))?;
    }
    Ok(())
}

fn check_tool_choice(config: &Config, agent: &Agent, spec: &RunSpec) -> Result<(), String> {
    match &spec.call.tool_choice {
        Some(ToolChoice::Tool(name)) => {
            let is_offered = spec.client_tools.iter().any(|tool| tool.name == *name)
                || agent.has_tool(name, &config.mcp) && spec.allows_tool(name);
            is_offered.then_some(()).ok_or_else(|| {
                format!(
                    "the run has no tool `{name}`; name one that it has, or use `auto`, `none` or `required`"
                )
            })
        }
        Some(ToolChoice::Required) => {
            let has_own = agent.memory || !agent.tools.is_empty() || !agent.subagents.is_empty();
            let keeps_own = spec.only_tools.as_ref().is_none_or(|only| !only.is_empty());
            (has_own && keeps_own || !spec.client_tools.is_empty())
                .then_some(())
                .ok_or_else(|| "`required` needs a tool, and the run has none".into())
        }
        _ => Ok(()),
    }
}
