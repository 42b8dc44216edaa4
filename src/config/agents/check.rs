//! The rules for an agent, whether it comes from the file or from the API.

use std::{
    collections::{BTreeMap, HashSet},
    fmt::Display,
    ops::RangeInclusive,
};

use serde_json::Value;

use crate::{
    config::{
        Hook,
        field::SECONDS,
        providers::{self, Providers},
        settings::{McpServer, Tool},
        tools,
    },
    domain::{
        AgentDefinition, Schema, ToolChoice, ToolSpec, is_of_mcp_server, knowledge::MAX_STORES_PER_RUN,
        template,
    },
    skill,
};

/// Every prompt has all of their descriptions.
const MAX_SKILLS: usize = 200;

/// Returns the names of an agent's built-in tools. It is passed in, since the built-ins depend on this module.
pub type BuiltinToolNames = fn(&AgentDefinition) -> Vec<&'static str>;

/// The providers, tools and hooks that an agent's definition can refer to.
pub struct Known<'a> {
    pub providers: &'a Providers,
    pub tools: &'a BTreeMap<String, Tool>,
    pub mcp: &'a BTreeMap<String, McpServer>,
    pub hooks: &'a [Hook],
    pub builtin_tool_names: BuiltinToolNames,
}

/// The tools that an agent offers its model.
pub struct AgentTools<'a> {
    pub mcp: &'a BTreeMap<String, McpServer>,
    /// Names from `[tools]` and `[mcp]`, and single tools of MCP servers.
    pub tables: &'a [String],
    pub subagents: Vec<&'a str>,
    pub of_builtins: Vec<&'a str>,
}

impl AgentTools<'_> {
    /// Whether the model may be offered a tool of this name. Which tools an MCP server has is known only later.
    pub fn contains(&self, name: &str) -> bool {
        let offers = |table: &String| {
            if self.mcp.contains_key(table) { is_of_mcp_server(name, table) } else { table == name }
        };
        self.tables.iter().any(offers) || self.subagents.contains(&name) || self.of_builtins.contains(&name)
    }

    /// Whether the name is that of a tool that the model may be offered, or of an MCP server with such tools.
    pub fn covers(&self, name: &str) -> bool {
        let is_of_server = |table: &String| table == name || is_of_mcp_server(table, name);
        self.contains(name) || self.mcp.contains_key(name) && self.tables.iter().any(is_of_server)
    }

    pub fn is_empty(&self) -> bool {
        self.tables.is_empty() && self.subagents.is_empty() && self.of_builtins.is_empty()
    }
}

/// A key of a definition, and what is wrong with its value.
pub struct Fault {
    pub key: String,
    /// The position of the wrong item, if the value is a list.
    pub item: Option<usize>,
    pub cause: String,
}

fn at(key: &str, checked: Result<(), String>) -> Result<(), Fault> {
    checked.map_err(|cause| Fault { key: key.into(), item: None, cause })
}

impl<'a> Known<'a> {
    pub fn tools_of(&self, agent: &'a AgentDefinition) -> AgentTools<'a> {
        AgentTools {
            mcp: self.mcp,
            tables: agent.tools(),
            subagents: agent.subagents().iter().map(String::as_str).collect(),
            of_builtins: (self.builtin_tool_names)(agent),
        }
    }

    pub fn check(&self, agent: &AgentDefinition, default_model: &str) -> Result<(), Fault> {
        check_values(agent)?;
        let check_model = |model: &str| providers::check_model(self.providers, model);
        at("model", agent.model.as_deref().map_or(Ok(()), check_model))?;
        each_once("fallback_models", agent.fallback_models(), check_model)?;
        at("title_model", agent.title_model.as_deref().map_or(Ok(()), check_model))?;
        at("pruner.curator", agent.curator().map_or(Ok(()), check_model))?;
        at("pruner.summary_model", agent.summary_model().map_or(Ok(()), check_model))?;
        each_once("tools", agent.tools(), |name| self.check_tool(name))?;
        each_once("subagents", agent.subagents(), |name| self.check_subagent(name))?;
        each_once("hooks", agent.hooks(), |name| self.check_hook(name))?;
        each_once("always_load", agent.always_load(), |name| {
            if self.tools_of(agent).covers(name) {
                Ok(())
            } else {
                Err(format!("the agent has no tool `{name}`"))
            }
        })?;

        let provider_tools: Vec<&str> = agent.builtin_tools().iter().map(Into::into).collect();
        each_once("builtin_tools", &provider_tools, |_| Ok(()))?;
        let model = agent.model.as_deref().unwrap_or(default_model);
        for model in agent.fallback_models().iter().map(String::as_str).chain([model]) {
            at(
                "builtin_tools",
                providers::check_builtin_tools(self.providers, model, agent.builtin_tools()),
            )?;
        }
        match &agent.tool_choice {
            Some(ToolChoice::Tool(name)) if !self.tools_of(agent).contains(name) => {
                at("tool_choice", Err(format!("the agent has no tool `{name}`")))
            }
            _ => Ok(()),
        }
    }

    pub fn check_tool(&self, name: &str) -> Result<(), String> {
        let is_of_server =
            ToolSpec::is_name(name) && self.mcp.keys().any(|server| is_of_mcp_server(name, server));
        if self.tools.contains_key(name) || self.mcp.contains_key(name) || is_of_server {
            return Ok(());
        }
        Err(format!("unknown tool `{name}`; there is no [tools.{name}] or [mcp.{name}]"))
    }

    fn check_hook(&self, name: &str) -> Result<(), String> {
        if self.hooks.iter().any(|hook| hook.name == name) {
            return Ok(());
        }
        Err(format!("unknown hook `{name}`; there is no [hooks.{name}]"))
    }

    fn check_subagent(&self, name: &str) -> Result<(), String> {
        if self.tools.contains_key(name) {
            return Err(format!("the sub-agent `{name}` clashes with [tools.{name}]; rename one of them"));
        }
        tools::check_name(name, self.mcp)
    }
}

/// Checks the rules that do not depend on the rest of the file.
fn check_values(agent: &AgentDefinition) -> Result<(), Fault> {
    at("max_iterations", within("a whole number", agent.max_iterations, 1..=10_000))?;
    at("max_tokens", within("a whole number", agent.max_tokens, 1..=100_000_000))?;
    at("max_total_tokens", within("a whole number", agent.max_total_tokens, 1..=1_000_000_000_000))?;
    at("temperature", within("a number", agent.temperature, 0.0..=2.0))?;
    at("max_cost_usd", within("a number", agent.max_cost_usd, 0.000_001..=1_000_000.0))?;
    at("action_timeout_secs", within("a number", agent.action_timeout_secs, SECONDS))?;
    if agent.skills().len() > MAX_SKILLS {
        at("skills", Err(format!("must have at most {MAX_SKILLS} names")))?;
    }
    each_once("skills", agent.skills(), |name| {
        if skill::is_name(name) { Ok(()) } else { Err(format!("{name:?} cannot be the name of a skill")) }
    })?;
    if agent.knowledge().len() > MAX_STORES_PER_RUN {
        at("knowledge", Err(format!("must have at most {MAX_STORES_PER_RUN} stores")))?;
    }
    each_once("knowledge", agent.knowledge(), |name| {
        let is_name = !name.is_empty() && !name.contains('\0');
        if is_name { Ok(()) } else { Err(format!("{name:?} cannot be the name of a store")) }
    })?;
    agent.call_settings().check().map_err(|(name, cause)| Fault {
        key: name.to_string(),
        item: None,
        cause,
    })?;
    if let Some(source) = &agent.instructions_template {
        if agent.instructions.is_some() {
            at("instructions_template", Err("cannot be combined with `instructions`".into()))?;
        }
        at("instructions_template", template::check(source))?;
    }
    if let Some(schema) = &agent.response_schema {
        let compiled =
            if schema.is_object() { Schema::compile(schema).map(drop) } else { Err("not an object".into()) };
        at("response_schema", compiled.map_err(|cause| format!("not a valid JSON Schema: {cause}")))?;
    }
    // TOML has no null, and an agent must be able to move between the API and the file.
    if agent.provider_options.iter().flat_map(|options| options.values()).any(holds_null) {
        at("provider_options", Err("cannot hold null".into()))?;
    }
    Ok(())
}

fn within<T: PartialOrd + Display>(
    what: &str,
    value: Option<T>,
    range: RangeInclusive<T>,
) -> Result<(), String> {
    if value.is_some_and(|value| !range.contains(&value)) {
        return Err(format!("must be {what} from {} to {}", range.start(), range.end()));
    }
    Ok(())
}

/// Checks each name of a list, and that none is there twice.
fn each_once(
    key: &str,
    names: &[impl AsRef<str>],
    check: impl Fn(&str) -> Result<(), String>,
) -> Result<(), Fault> {
    let mut seen = HashSet::new();
    for (item, name) in names.iter().map(AsRef::as_ref).enumerate() {
        let checked = if seen.insert(name) { check(name) } else { Err(format!("`{name}` is listed twice")) };
        checked.map_err(|cause| Fault { key: key.into(), item: Some(item), cause })?;
    }
    Ok(())
}

fn holds_null(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(holds_null),
        Value::Object(fields) => fields.values().any(holds_null),
        other => other.is_null(),
    }
}
