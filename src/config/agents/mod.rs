//! `[agents]`, and the names that they refer to.

mod call_settings;
mod definition;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::{
    Agent, Pruner, RemoteAgent,
    field::Field,
    providers::{self, ECHO, Providers},
    settings::{McpServer, Tool},
    tools, web,
};
use crate::domain::{MemoryTool, ToolChoice, is_of_mcp_server, template};

pub const DEFAULT_AGENT: &str = "default";

/// What an agent can name.
pub struct Known<'a> {
    pub providers: &'a Providers,
    pub tools: &'a BTreeMap<String, Tool>,
    pub mcp: &'a BTreeMap<String, McpServer>,
}

/// `chosen_model` comes from the flag or the variable, and replaces the default agent's.
pub fn read(table: &Field, chosen_model: Option<String>, known: &Known) -> Result<BTreeMap<String, Agent>> {
    let mut tables: BTreeMap<&str, Field> = table.entries()?.into_iter().collect();
    let default_table = tables.remove(DEFAULT_AGENT).unwrap_or_else(|| table.absent(DEFAULT_AGENT));
    let names: BTreeSet<&str> = tables.keys().copied().chain([DEFAULT_AGENT]).collect();

    let default = agent(&default_table, known, &names, |model| match chosen_model {
        // The file's model is not checked, so that `--model echo` works without its key.
        Some(chosen) => model.optional(Field::string).map(|_| chosen),
        None => model.or(ECHO.to_owned(), |model| known.model(model)),
    })?;
    let mut agents = BTreeMap::new();
    for (name, table) in tables {
        table.ensure(
            !name.is_empty() && !name.contains(|c: char| c == '/' || c.is_control()),
            "an agent's name is part of URLs, so it cannot be empty or hold a slash",
        )?;
        let model = |model: &Field| model.or(default.model.clone(), |model| known.model(model));
        agents.insert(name.to_owned(), agent(&table, known, &names, model)?);
    }
    agents.insert(DEFAULT_AGENT.to_owned(), default);
    Ok(agents)
}

fn agent(
    table: &Field,
    known: &Known,
    agents: &BTreeSet<&str>,
    read_model: impl FnOnce(&Field) -> Result<String>,
) -> Result<Agent> {
    let [
        model,
        fallback_models,
        title_model,
        description,
        instructions,
        instructions_template,
        tools,
        builtin_tools,
        subagents,
        memory,
        max_iterations,
        temperature,
        max_tokens,
        reasoning,
        tool_choice,
        parallel_tool_calls,
        stop,
        top_p,
        seed,
        presence_penalty,
        frequency_penalty,
        provider_options,
        max_total_tokens,
        max_cost_usd,
        action_timeout,
        pruner,
        url,
        headers,
        signing_secret,
        timeout,
        idempotent,
        price,
    ] = table.table([
        "model",
        "fallback_models",
        "title_model",
        "description",
        "instructions",
        "instructions_template",
        "tools",
        "builtin_tools",
        "subagents",
        "memory",
        "max_iterations",
        "temperature",
        "max_tokens",
        "reasoning",
        "tool_choice",
        "parallel_tool_calls",
        "stop",
        "top_p",
        "seed",
        "presence_penalty",
        "frequency_penalty",
        "provider_options",
        "max_total_tokens",
        "max_cost_usd",
        "action_timeout_secs",
        "pruner",
        "url",
        "headers",
        "signing_secret",
        "timeout_secs",
        "idempotent",
        "price",
    ])?;
    let [pruner_enabled, curator] = pruner.table(["enabled", "curator"])?;
    instructions_template.ensure(
        !(instructions_template.is_set() && instructions.is_set()),
        "cannot be combined with `instructions`",
    )?;
    let call_settings =
        [&tool_choice, &parallel_tool_calls, &stop, &top_p, &seed, &presence_penalty, &frequency_penalty];
    let remote = if url.is_set() {
        const CALLS_ITS_OWN: &str = "cannot be combined with `url`, since a remote agent calls its own model";
        tools::refuse(call_settings, CALLS_ITS_OWN)?;
        tools::refuse(
            [
                &model,
                &fallback_models,
                &builtin_tools,
                &temperature,
                &max_tokens,
                &reasoning,
                &provider_options,
                &pruner,
                &memory,
            ],
            CALLS_ITS_OWN,
        )?;
        Some(RemoteAgent {
            url: web::url(&url)?,
            headers: web::headers(&headers)?,
            signing_secret: signing_secret.optional(|field| field.expanded(tools::access::secret))?,
            timeout: timeout.seconds_or(300)?,
            idempotent: idempotent.or(false, Field::boolean)?,
            price: price.optional(providers::models::price)?,
        })
    } else {
        tools::refuse(
            [&headers, &signing_secret, &timeout, &idempotent, &price],
            "is for a remote agent, and needs `url`",
        )?;
        None
    };
    let agent = Agent {
        model: read_model(&model)?,
        fallback_models: distinct(&fallback_models, |model| known.model(model))?,
        title_model: title_model.optional(|model| known.model(model))?,
        description: description.optional(Field::string)?,
        instructions: instructions.optional(Field::string)?,
        instructions_template: instructions_template.optional(|source| source.checked(template::check))?,
        tools: distinct(&tools, |tool| tool.checked(|name| known.check_tool(name)))?,
        builtin_tools: distinct(&builtin_tools, |tool| tool.variant())?,
        subagents: distinct(&subagents, |agent| agent.checked(|name| known.check_subagent(name, agents)))?,
        memory: memory.or(false, Field::boolean)?,
        max_iterations: max_iterations
            .or(if remote.is_some() { 100 } else { 10 }, |count| count.integer(1..=10_000))?,
        temperature: temperature.optional(|value| value.number(0.0..=2.0))?,
        max_tokens: max_tokens.optional(|tokens| tokens.integer(1..=100_000_000))?,
        reasoning: reasoning.optional(Field::variant)?,
        call: call_settings::read(table, call_settings)?,
        provider_options: provider_options.json_object()?,
        max_total_tokens: max_total_tokens.optional(|tokens| tokens.integer(1..=1_000_000_000_000))?,
        max_cost_usd: max_cost_usd.optional(|usd| usd.number(0.000_001..=1_000_000.0))?,
        action_timeout: action_timeout.seconds_or(86_400)?,
        pruner: Pruner {
            enabled: pruner_enabled.or(remote.is_none(), Field::boolean)?,
            curator: curator.optional(|model| known.model(model))?,
        },
        remote,
    };
    if let Some(ToolChoice::Tool(name)) = &agent.call.tool_choice {
        tool_choice
            .ensure(agent.has_tool(name, known.mcp), format_args!("the agent has no tool `{name}`"))?;
    }
    for model in [&agent.model].into_iter().chain(&agent.fallback_models) {
        providers::check_builtin_tools(known.providers, model, &agent.builtin_tools)
            .map_err(|cause| builtin_tools.error(cause))?;
    }
    Ok(agent)
}

impl Agent {
    /// Whether its model may be offered a tool of this name. Which tools an MCP server has is known only later.
    pub fn has_tool(&self, name: &str, mcp: &BTreeMap<String, McpServer>) -> bool {
        let offers = |table: &String| {
            if mcp.contains_key(table) { is_of_mcp_server(name, table) } else { table == name }
        };
        self.tools.iter().any(offers)
            || self.subagents.iter().any(|agent| agent == name)
            || self.memory && name.parse::<MemoryTool>().is_ok()
    }
}

/// A list of names, none of them twice.
fn distinct<T>(list: &Field, read: impl Fn(&Field) -> Result<T>) -> Result<Vec<T>> {
    let mut seen = BTreeSet::new();
    list.list(|item| {
        let name = item.string()?;
        item.ensure(seen.insert(name.clone()), format_args!("`{name}` is listed twice"))?;
        read(item)
    })
}

impl Known<'_> {
    fn model(&self, field: &Field) -> Result<String> {
        field.checked(|model| providers::check_model(self.providers, model))
    }

    fn check_tool(&self, name: &str) -> Result<(), String> {
        if self.tools.contains_key(name) || self.mcp.contains_key(name) {
            return Ok(());
        }
        Err(format!("unknown tool `{name}`; there is no [tools.{name}] or [mcp.{name}]"))
    }

    fn check_subagent(&self, name: &str, agents: &BTreeSet<&str>) -> Result<(), String> {
        if !agents.contains(name) {
            return Err(format!("unknown agent `{name}`; there is no [agents.{name}]"));
        }
        if self.tools.contains_key(name) {
            return Err(format!("the sub-agent `{name}` clashes with [tools.{name}]; rename one of them"));
        }
        tools::check_name(name, self.mcp)
    }
}
