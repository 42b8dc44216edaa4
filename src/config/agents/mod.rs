//! `[agents]`. A table holds an [`AgentDefinition`], as the API takes it, and the keys of a remote agent.

mod check;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::Result;
use serde_json::json;

use self::check::Fault;
pub use self::check::{AgentTools, BuiltinToolNames, Known};
use super::{
    Config, RemoteAgent,
    field::Field,
    load::read_text,
    providers::{self, ECHO},
    skills::FolderSkill,
    tools, web,
};
use crate::domain::{AgentDefinition, is_of_mcp_server};

pub const DEFAULT_AGENT: &str = "default";

/// Only the file may name a URL or a secret, so these keys are no part of a definition.
const REMOTE_KEYS: [&str; 6] = ["url", "headers", "signing_secret", "timeout_secs", "idempotent", "price"];
/// Only the file may name another file.
const INSTRUCTIONS_FILE: &str = "instructions_file";
/// The keys that a remote agent may have beside `REMOTE_KEYS`. The rest configure a model, and it calls its own.
const KEYS_WITHOUT_A_MODEL: [&str; 12] = [
    "title_model",
    "description",
    "instructions",
    INSTRUCTIONS_FILE,
    "instructions_template",
    "tools",
    "subagents",
    "hooks",
    "max_iterations",
    "max_total_tokens",
    "max_cost_usd",
    "action_timeout_secs",
];
const REMOTE_MAX_ITERATIONS: u32 = 100;

#[derive(Default)]
pub struct Agents {
    pub definitions: BTreeMap<String, AgentDefinition>,
    pub remote: BTreeMap<String, RemoteAgent>,
    /// The files that instructions were read from.
    pub files: Vec<PathBuf>,
}

/// `chosen_model` comes from `--model` or `RUNWIRE_MODEL`, and replaces the default agent's model. A relative
/// path starts at `base`.
pub fn read(
    table: &Field,
    mut chosen_model: Option<String>,
    known: &Known,
    skills: &BTreeMap<String, FolderSkill>,
    base: &Path,
) -> Result<Agents> {
    // The default agent comes first, since the others take its model.
    let mut tables = vec![(DEFAULT_AGENT, table.get(DEFAULT_AGENT))];
    tables.extend(table.entries()?.into_iter().filter(|(name, _)| *name != DEFAULT_AGENT));
    let exists = |wanted: &str| tables.iter().any(|(name, _)| *name == wanted);

    let mut agents = Agents::default();
    let mut read_one = |name: &str, table: &Field| {
        table.ensure(AgentDefinition::is_name(name), AgentDefinition::NAME_RULE)?;
        // Serde would also take a list in place of this table.
        table.get("pruner").entries()?;
        let mut agent: AgentDefinition =
            table.deserialize_except(&[&REMOTE_KEYS[..], &[INSTRUCTIONS_FILE]].concat())?;
        // The file's model is replaced before the check, so that `--model echo` works without that model's key.
        agent.model = chosen_model.take().or(agent.model);
        table.get(INSTRUCTIONS_FILE).optional(|field| {
            let has_others = agent.instructions.is_some() || agent.instructions_template.is_some();
            field.ensure(!has_others, "cannot be combined with `instructions` or `instructions_template`")?;
            let path = base.join(field.string()?);
            agent.instructions =
                Some(read_instructions(&path).map_err(|cause| field.error(format!("{cause:#}")))?);
            agents.files.push(path);
            Ok(())
        })?;
        if let Some(Some(remote)) = table.keep(remote_agent(table)) {
            agent.max_iterations.get_or_insert(REMOTE_MAX_ITERATIONS);
            agent.pruner.get_or_insert_default().enabled = Some(false);
            agents.remote.insert(name.into(), remote);
        }
        let default_model = agents.definitions.get(DEFAULT_AGENT).and_then(|agent| agent.model.as_deref());
        let default_model = default_model.unwrap_or(ECHO);
        let mut agent = without_faults(agent, table, |agent| known.check(agent, default_model))?;
        for (item, name) in agent.subagents().iter().enumerate() {
            let cause = format!("unknown agent `{name}`; there is no [agents.{name}]");
            table.keep(table.get("subagents").item(Some(item)).ensure(exists(name), cause));
        }
        for (item, name) in agent.skills().iter().enumerate() {
            let cause = format!("unknown skill `{name}`; no folder of `paths` under [skills] has it");
            table.keep(table.get("skills").item(Some(item)).ensure(skills.contains_key(name), cause));
        }
        agent.model.get_or_insert_with(|| default_model.into());
        agents.definitions.insert(name.into(), agent);
        Ok(())
    };
    for (name, table) in &tables {
        table.keep(read_one(name, table));
    }
    Ok(agents)
}

/// An empty file is a mistake, since it would leave an agent without its rules.
pub fn read_instructions(path: &Path) -> Result<String> {
    let text = read_text(path)?;
    let text = text.trim();
    anyhow::ensure!(!text.is_empty(), "{} is empty", path.display());
    Ok(text.into())
}

/// Notes each fault, and takes out the key or the item that has it, so that the next one is found.
fn without_faults(
    mut agent: AgentDefinition,
    table: &Field,
    check: impl Fn(&AgentDefinition) -> Result<(), Fault>,
) -> Result<AgentDefinition> {
    let mut removed_items: BTreeMap<String, usize> = BTreeMap::new();
    while let Err(Fault { key, item, cause }) = check(&agent) {
        let removed = removed_items.entry(key.clone()).or_default();
        table.keep(table.at(&key).item(item.map(|item| item + *removed)).ensure(false, cause));
        let mut fields = json!(agent);
        let Some(value) = fields.pointer_mut(&format!("/{}", key.replace('.', "/"))) else { break };
        match value.as_array_mut().zip(item) {
            Some((items, item)) => _ = items.remove(item),
            None => _ = value.take(),
        }
        *removed += 1;
        agent = serde_json::from_value(fields)?;
    }
    Ok(agent)
}

fn remote_agent(table: &Field) -> Result<Option<RemoteAgent>> {
    let [url, headers, signing_secret, timeout, idempotent, price] = REMOTE_KEYS.map(|key| table.get(key));
    if !url.is_set() {
        let fields = [&headers, &signing_secret, &timeout, &idempotent, &price];
        tools::refuse(fields, "is for a remote agent, and needs `url`")?;
        return Ok(None);
    }
    for (key, field) in table.entries()? {
        field.ensure(
            REMOTE_KEYS.contains(&key) || KEYS_WITHOUT_A_MODEL.contains(&key),
            "cannot be combined with `url`, since a remote agent calls its own model",
        )?;
    }
    Ok(Some(RemoteAgent {
        url: web::url(&url)?,
        headers: web::headers(&headers)?,
        signing_secret: signing_secret.optional(|field| field.expanded(tools::access::secret))?,
        timeout: timeout.seconds_or(300)?,
        idempotent: idempotent.or(false, Field::boolean)?,
        price: price.optional(providers::models::price)?,
    }))
}

impl Config {
    /// The model of the agent `default`, which is that of any agent that names none.
    pub fn default_model(&self) -> &str {
        self.agents[DEFAULT_AGENT].model.as_deref().unwrap_or(ECHO)
    }

    pub fn model_of<'a>(&'a self, agent: &'a AgentDefinition) -> &'a str {
        agent.model.as_deref().unwrap_or(self.default_model())
    }

    /// Checks an agent from the API by the same rules as one from the file. The caller checks that
    /// its sub-agents exist.
    pub fn check_agent(&self, agent: &AgentDefinition) -> Result<(), String> {
        let checked = self.known().check(agent, self.default_model());
        checked.map_err(|fault| format!("{}: {}", fault.key, fault.cause))
    }

    /// Whether an agent's `tools` may have this name.
    pub fn has_tool(&self, name: &str) -> bool {
        self.known().check_tool(name).is_ok()
    }

    /// The MCP server of which this is one tool.
    pub fn mcp_server_of(&self, tool: &str) -> Option<&str> {
        self.mcp.keys().map(String::as_str).find(|server| is_of_mcp_server(tool, server))
    }

    pub fn tools_of<'a>(&'a self, agent: &'a AgentDefinition) -> AgentTools<'a> {
        self.known().tools_of(agent)
    }

    fn known(&self) -> Known<'_> {
        Known {
            providers: &self.providers,
            tools: &self.tools,
            mcp: &self.mcp,
            hooks: &self.hooks,
            builtin_tool_names: self.builtin_tool_names,
        }
    }
}
