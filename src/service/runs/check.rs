//! Whether a run's spec can work.

use std::collections::HashSet;

use crate::{
    config::{Agent, Config},
    domain::{RECALL, RunSpec, Schema, ToolSpec, is_of_mcp_server},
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
    config
        .check_model(spec.model.as_ref().unwrap_or(&agent.model))
        .map_err(|cause| invalid("model", cause))?;
    if let Some(schema) = &spec.response_schema {
        check_schema("response_schema", schema)?;
    }
    let mut taken: HashSet<&str> = agent.tools.iter().chain(&agent.subagents).map(String::as_str).collect();
    taken.insert(RECALL);
    for (index, ToolSpec { name, parameters, .. }) in spec.client_tools.iter().enumerate() {
        let field = |name: &str| format!("client_tools[{index}].{name}");
        if !ToolSpec::is_portable_name(name) {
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
