//! One run's settings: its agent's, with the run's overrides, and its models and tools looked up.

use std::{borrow::Cow, sync::Arc};

use serde_json::Value;

use super::{
    ClaimedRun, Runtime, builtins,
    runtime::{subagent_spec, without_runner},
    state::OpenCall,
    tool_search::ToolSearch,
};
use crate::{
    builtin::Builtin,
    config::Config,
    domain::{
        AgentDefinition, BuiltinTool, CallSettings, MCP_SEPARATOR, Overrides, RECALL, RECALL_ALIAS, RunSpec,
        Schema, ToolChoice, ToolSpec, Trial, is_of_mcp_server, split_model,
    },
    provider::{ModelRequest, Target},
    remote::{self, Remote},
    tool::{DeferredTool, LOCKED_TOOL, Runner, Tool},
};

/// A run that is nested this deep is offered no sub-agents.
const MAX_DEPTH: u32 = 4;

pub struct RunSettings<'a> {
    pub agent: Cow<'a, AgentDefinition>,
    /// The provider of the agent's own model, for which its `provider_options` are meant.
    agent_provider: &'a str,
    /// The tools that the provider runs itself.
    provider_tools: Vec<BuiltinTool>,
    overrides: &'a Overrides,
    /// The model, then its fallbacks.
    pub targets: Vec<Target>,
    /// The remote agent, which is called in place of the models.
    pub remote: Option<&'a Remote>,
    pub instructions: Option<String>,
    pub max_iterations: u32,
    pub response_schema: Option<Schema>,
    pub tools: Vec<OfferedTool>,
    pub tool_search: Option<ToolSearch>,
    pub call: CallSettings,
    /// The name of the built-in `recall`, which takes an alias if a client's tool has that name.
    pub recall_name: &'static str,
    /// Warnings about tools that are missing, and settings that cannot be honoured.
    pub warnings: Vec<String>,
}

#[derive(Clone)]
pub struct OfferedTool {
    pub tool: Arc<Tool>,
    pub kind: ToolKind,
}

impl OfferedTool {
    /// Whether a call whose outcome is unknown may be made again.
    pub fn is_repeatable(&self, config: &Config) -> bool {
        match self.kind {
            ToolKind::Builtin(builtin) => builtin.is_repeatable(config),
            _ => self.tool.idempotent,
        }
    }
}

/// Who answers a call.
#[derive(Clone)]
pub enum ToolKind {
    Server(Arc<dyn Runner>),
    Deferred(Arc<DeferredTool>),
    Client,
    Subagent,
    Builtin(&'static dyn Builtin),
}

impl<'a> RunSettings<'a> {
    /// This seldom fails, since the run was checked when it was made, and only a node with what it needs claims it.
    pub async fn new(runtime: &'a Runtime, job: &'a ClaimedRun) -> Result<Self, String> {
        let ClaimedRun { owner, spec, .. } = job;
        let RunSpec { settings: overrides, from_agent, options, .. } = spec;
        let definition = runtime.agent_of(spec)?;
        let agent_model = runtime.config.model_of(definition);
        let model = overrides.model.as_deref().unwrap_or(agent_model);
        let models = std::iter::once(model).chain(definition.fallback_models().iter().map(String::as_str));
        let targets = models.map(|model| runtime.providers.resolve(model)).collect::<Result<_, _>>()?;

        let listing = runtime.toolbox.list(owner, options.person.as_deref(), &from_agent.tools).await;
        let tools = offered_tools(runtime, spec, listing.tools)?;
        let has_own_recall = tools.iter().any(|offer| offer.tool.spec.name == RECALL);

        let is_offered =
            |server: &str| tools.iter().any(|offer| is_of_mcp_server(&offer.tool.spec.name, server));
        let of_servers = listing.instructions.iter().filter(|(server, _)| is_offered(server));
        let of_builtins = runtime.builtin_instructions(job, &tools);
        let mut instructions =
            Vec::from_iter(overrides.instructions.as_deref().or(definition.instructions.as_deref()));
        instructions.extend(of_servers.map(|(_, text)| text.as_str()));
        instructions.extend(of_builtins.iter().map(String::as_str));
        instructions.extend(overrides.additional_instructions.as_deref());
        instructions.retain(|text| !text.is_empty());

        let call = overrides.call.clone().or(definition.call_settings()).without_defaults();
        let mut agent = Cow::Borrowed(definition);
        let mut warnings = listing.warnings;
        // A server that is down or locked has its own warning, and a request may narrow the tools.
        if warnings.is_empty() && overrides.only_tools.is_none() {
            let is_missing = |name: &&String| {
                runtime.config.mcp_server_of(name).is_some()
                    && tools.iter().all(|offer| offer.tool.spec.name != **name)
            };
            let missing = definition.always_load().iter().filter(is_missing);
            warnings.extend(
                missing.map(|name| format!("no MCP server offers `{name}`, which `always_load` names")),
            );
        }
        for name in &from_agent.missing_subagents {
            warnings.push(format!("the sub-agent {name} has been deleted, and is left out"));
        }
        for name in &from_agent.missing_skills {
            warnings.push(format!("the skill {name} has been deleted or is not granted, and is left out"));
        }
        for name in &from_agent.missing_stores {
            warnings
                .push(format!("the vector store {name:?} is left out: this run has none of that name or id"));
        }
        if spec.calls_no_tools() {
            warnings.extend(withhold_provider_tools(agent.to_mut()));
        }
        warnings.extend_from_slice(&options.warnings);
        let mut remote = None;
        if from_agent.is_remote {
            remote = spec.agent.as_ref().and_then(|name| runtime.remotes.get(name));
            warnings.extend(call.names().map(|name| {
                format!("`{name}` is passed on in `forwardedProps`, and is the remote agent's to honour")
            }));
        }
        let may_use_tools = call.tool_choice != Some(ToolChoice::None);
        let is_allowed = |tool: &BuiltinTool| may_use_tools && overrides.allows_tool(tool.into());
        let settings = Self {
            tool_search: None,
            overrides,
            agent_provider: split_model(agent_model).0,
            provider_tools: agent.builtin_tools().iter().copied().filter(is_allowed).collect(),
            targets,
            remote,
            instructions: (!instructions.is_empty()).then(|| instructions.join("\n\n")),
            max_iterations: overrides.max_iterations.unwrap_or(agent.max_iterations()),
            response_schema: overrides
                .response_schema
                .as_ref()
                .or(agent.response_schema.as_ref())
                .map(Schema::compile)
                .transpose()?,
            tools,
            warnings,
            call,
            recall_name: if has_own_recall { RECALL_ALIAS } else { RECALL },
            agent,
        };
        let mut settings = Self { tool_search: ToolSearch::of(&settings, spec), ..settings };
        for name in options.trial.iter().flat_map(|trial| &trial.expected_tools) {
            if settings.offer(name).is_none() {
                settings.warnings.push(Trial::warning_of_missing(name));
            }
        }
        Ok(settings)
    }

    /// `response_schema`, as it was written.
    pub fn wanted_schema(&self) -> Option<&Value> {
        self.overrides.response_schema.as_ref().or(self.agent.response_schema.as_ref())
    }

    pub fn offer(&self, name: &str) -> Option<&OfferedTool> {
        let is_recall = name == self.recall_name && self.remote.is_none();
        if is_recall || self.tool_search.as_ref().is_some_and(|search| search.name == name) {
            return builtins::loops_offer(name);
        }
        let named = |name: &str| self.tools.iter().find(|offer| offer.tool.spec.name == name);
        // While the owner lacks an MCP server's credential, one placeholder tool stands in for all
        // of that server's tools.
        named(name)
            .or_else(|| named(&format!("{}{MCP_SEPARATOR}{LOCKED_TOOL}", name.split_once(MCP_SEPARATOR)?.0)))
    }

    /// The name of the tool that the model meant to call. A protocol prefixes `_` to a name that it cannot take as is.
    pub fn tool_name(&self, called: String) -> String {
        match called.strip_prefix('_') {
            Some(name)
                if !ToolSpec::is_portable_name(name)
                    && self.offer(name).is_some()
                    && self.offer(&called).is_none() =>
            {
                name.into()
            }
            _ => called,
        }
    }

    /// Whether the model would take a result under this name to come from one of the server's
    /// tools, even one that this run is not offered.
    pub fn is_server_tool(&self, config: &Config, name: &str) -> bool {
        match self.offer(name) {
            Some(offer) => !matches!(offer.kind, ToolKind::Client),
            None if self.remote.is_some() => name != remote::QUESTION_TOOL,
            None => match config.tools.get(name) {
                Some(tool) => tool.url.is_some(),
                None => {
                    config.tool_access(name).is_some() || self.agent.subagents().iter().any(|it| it == name)
                }
            },
        }
    }

    /// Whether a call gets its result from the remote agent that made it.
    pub fn leaves_to_remote(&self, OpenCall { call, interrupt_id, .. }: &OpenCall) -> bool {
        self.remote.is_some()
            && !remote::is_question(&call.id)
            && (interrupt_id.is_some() || self.offer(&call.name).is_none())
    }

    /// A request for `target`, without its messages.
    pub fn request<'r>(
        &'r self,
        target: &'r Target,
        found_tools: &[String],
        offers_recall: bool,
        may_force: bool,
    ) -> ModelRequest<'r> {
        let (instructions, mut tools) =
            match self.tool_search.as_ref().filter(|search| search.is_for(target, offers_recall)) {
                Some(search) => (Some(search.instructions.as_str()), search.tools(found_tools)),
                None => {
                    (self.instructions.as_deref(), self.tools.iter().map(|offer| &offer.tool.spec).collect())
                }
            };
        if offers_recall {
            tools.extend(builtins::loops_offer(self.recall_name).map(|offer| &offer.tool.spec));
        }
        let mut call = self.call.clone();
        call.tool_choice.take_if(|choice| choice.forces_a_call() && !may_force);
        // One vendor's options are a 400 at another, which an override or a fallback may lead to.
        let is_own_provider = self.agent_provider == target.provider;
        ModelRequest {
            model: &target.name,
            instructions,
            tools,
            builtin_tools: &self.provider_tools,
            temperature: self.overrides.temperature.or(self.agent.temperature),
            max_tokens: self.overrides.max_tokens.or(self.agent.max_tokens),
            reasoning: self.overrides.reasoning.or(self.agent.reasoning),
            call,
            response_schema: self.wanted_schema(),
            provider_options: if is_own_provider { self.agent.provider_options.as_ref() } else { None },
            ..ModelRequest::default()
        }
    }
}

/// The agent's tools and sub-agents as far as the run allows them, then the client's tools, then the built-ins'.
fn offered_tools(
    runtime: &Runtime,
    spec: &RunSpec,
    listed: Vec<Arc<Tool>>,
) -> Result<Vec<OfferedTool>, String> {
    let offer = |tool: Arc<Tool>| OfferedTool {
        kind: match (&tool.runner, runtime.toolbox.deferred(&tool.spec.name)) {
            (None, _) => ToolKind::Client,
            (_, Some(deferred)) => ToolKind::Deferred(deferred.clone()),
            (Some(runner), None) => ToolKind::Server(runner.clone()),
        },
        tool,
    };
    let mut tools: Vec<OfferedTool> = listed.into_iter().map(offer).collect();
    if spec.options.depth < MAX_DEPTH {
        for subagent in spec.from_agent.subagents.clone() {
            tools.push(OfferedTool {
                tool: without_runner(subagent_spec(subagent))?,
                kind: ToolKind::Subagent,
            });
        }
    }
    tools.retain(|offer| spec.settings.allows_tool(&offer.tool.spec.name));
    for client_tool in &spec.settings.client_tools {
        tools.push(offer(without_runner(client_tool.clone())?));
    }
    for offer in builtins::of_run(spec).into_iter().flat_map(builtins::offers) {
        let name = &offer.tool.spec.name;
        // A built-in's tool is left out if another tool has its name.
        if spec.settings.allows_tool(name) && tools.iter().all(|other| other.tool.spec.name != *name) {
            tools.push(offer.clone());
        }
    }
    Ok(tools)
}

/// Removes the tools that a provider runs itself, since a replay cannot intercept their calls.
/// Returns a warning if the agent had any.
fn withhold_provider_tools(agent: &mut AgentDefinition) -> Option<String> {
    let count = |agent: &AgentDefinition| {
        agent.builtin_tools().len() + agent.provider_options.as_ref().map_or(0, |options| options.len())
    };
    let before = count(agent);
    agent.builtin_tools = None;
    if let Some(options) = &mut agent.provider_options {
        options
            .retain(|name, value| !(value.is_array() && ["tools", "mcp_servers"].contains(&name.as_str())));
    }
    let warning = r#"the tools that the provider runs itself are left out of a trial, and of a replay without "tools": "live""#;
    (count(agent) < before).then(|| warning.into())
}
