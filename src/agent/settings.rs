//! One run's settings: its agent's, with the run's overrides, and its models and tools looked up.

use std::{
    borrow::Cow,
    sync::{Arc, LazyLock},
};

use super::{
    Job, Runtime, memory,
    runtime::{subagent_spec, without_runner},
    state::OpenCall,
    tools::recall,
};
use crate::{
    config::{Agent, Config},
    domain::{BuiltinTool, MemoryTool, RECALL, RunSpec, Schema, split_model},
    provider::{ModelRequest, Target},
    remote::{self, Remote},
    tool::{DeferredTool, Runner, Tool},
};

/// A run this many sub-agent calls deep is offered no further ones.
const MAX_DEPTH: u32 = 4;

/// Lazy, because compiling a first schema takes megabytes that a server without tools never needs.
static RECALL_TOOL: LazyLock<OfferedTool> = LazyLock::new(|| OfferedTool {
    tool: without_runner(recall::spec()).expect("a valid schema"),
    kind: ToolKind::Recall,
});

pub struct RunSettings<'a> {
    pub agent: Cow<'a, Agent>,
    builtin_tools: Vec<BuiltinTool>,
    spec: &'a RunSpec,
    /// The model, then its fallbacks.
    pub targets: Vec<Target>,
    /// Is asked in place of the models.
    pub remote: Option<&'a Remote>,
    pub instructions: Option<String>,
    pub max_iterations: u32,
    pub response_schema: Option<Schema>,
    pub tools: Vec<OfferedTool>,
    /// About tools that are missing.
    pub warnings: Vec<String>,
}

#[derive(Clone)]
pub struct OfferedTool {
    pub tool: Arc<Tool>,
    pub kind: ToolKind,
}

/// Who answers a call.
#[derive(Clone)]
pub enum ToolKind {
    Server(Arc<dyn Runner>),
    Deferred(Arc<DeferredTool>),
    Client,
    Subagent,
    Recall,
    Memory(MemoryTool),
}

impl<'a> RunSettings<'a> {
    /// The run was checked when it was made, and its node offers what it needs, so this fails only for a run that does not say.
    pub async fn new(runtime: &'a Runtime, Job { owner, spec, .. }: &'a Job) -> Result<Self, String> {
        let mut agent = runtime.agent_of(spec)?;
        let withheld = spec.recorded_from().and_then(|_| withhold_provider_tools(agent.to_mut()));
        let models =
            std::iter::once(spec.model.as_ref().unwrap_or(&agent.model)).chain(&agent.fallback_models);
        let targets = models.map(|model| runtime.providers.resolve(model)).collect::<Result<_, _>>()?;

        let listing = runtime
            .toolbox
            .list(owner, spec.person.as_deref(), spec.tools.as_ref().unwrap_or(&agent.tools))
            .await;
        let offer = |tool: Arc<Tool>| OfferedTool {
            kind: match (&tool.runner, runtime.toolbox.deferred(&tool.spec.name)) {
                (None, _) => ToolKind::Client,
                (_, Some(deferred)) => ToolKind::Deferred(deferred.clone()),
                (Some(runner), None) => ToolKind::Server(runner.clone()),
            },
            tool,
        };
        let mut tools: Vec<OfferedTool> = listing.tools.into_iter().map(offer).collect();
        let of_agent = || agent.subagents.iter().filter_map(|name| runtime.subagent(name)).collect();
        for subagent in
            spec.subagents.clone().unwrap_or_else(of_agent).into_iter().filter(|_| spec.depth < MAX_DEPTH)
        {
            tools.push(OfferedTool {
                tool: without_runner(subagent_spec(subagent))?,
                kind: ToolKind::Subagent,
            });
        }
        tools.retain(|offer| spec.allows_tool(&offer.tool.spec.name));
        for client_tool in &spec.client_tools {
            tools.push(offer(without_runner(client_tool.clone())?));
        }
        tools.extend(memory::offers(spec, &tools));

        let instructions = [
            spec.instructions.as_deref().or(agent.instructions.as_deref()),
            spec.additional_instructions.as_deref(),
        ];
        let instructions: Vec<&str> =
            instructions.into_iter().flatten().filter(|text| !text.is_empty()).collect();
        let deleted = |name| format!("the sub-agent {name} has been deleted, and is left out");
        Ok(Self {
            spec,
            builtin_tools: agent
                .builtin_tools
                .iter()
                .copied()
                .filter(|tool| spec.allows_tool(tool.into()))
                .collect(),
            targets,
            remote: spec.agent.as_ref().filter(|_| spec.is_remote).and_then(|name| runtime.remotes.get(name)),
            instructions: (!instructions.is_empty()).then(|| instructions.join("\n\n")),
            max_iterations: spec.max_iterations.unwrap_or(agent.max_iterations),
            response_schema: spec.response_schema.as_ref().map(Schema::compile).transpose()?,
            tools,
            warnings: listing
                .warnings
                .into_iter()
                .chain(spec.missing_subagents.iter().map(deleted))
                .chain(withheld)
                .collect(),
            agent,
        })
    }

    pub fn offer(&self, name: &str) -> Option<&OfferedTool> {
        if name == RECALL && self.remote.is_none() {
            return Some(&RECALL_TOOL);
        }
        let named = |name: &str| self.tools.iter().find(|offer| offer.tool.spec.name == name);
        // A server's tools are not listed while its owner lacks the credential.
        named(name).or_else(|| named(&format!("{}__credential_required", name.split_once("__")?.0)))
    }

    /// Whether the model would take a result under this name for the server's, even if this run is not offered the tool.
    pub fn is_server_tool(&self, config: &Config, name: &str) -> bool {
        match self.offer(name) {
            Some(offer) => !matches!(offer.kind, ToolKind::Client),
            None if self.remote.is_some() => name != remote::QUESTION_TOOL,
            None => match config.tools.get(name) {
                Some(tool) => tool.url.is_some(),
                None => {
                    config.tool_access(name).is_some() || self.agent.subagents.iter().any(|it| it == name)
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

    /// A request for `target`, without its messages. `recall` is offered only once there is something to recall.
    pub fn request<'r>(&'r self, target: &'r Target, has_parked: bool) -> ModelRequest<'r> {
        let offered = self.tools.iter().chain(has_parked.then(|| &*RECALL_TOOL));
        // One vendor's options are a 400 at another, which an override or a fallback may lead to.
        let own_provider = split_model(&self.agent.model).0 == target.provider;
        ModelRequest {
            model: &target.name,
            instructions: self.instructions.as_deref(),
            tools: offered.map(|offer| &offer.tool.spec).collect(),
            builtin_tools: &self.builtin_tools,
            temperature: self.spec.temperature.or(self.agent.temperature),
            max_tokens: self.spec.max_tokens.or(self.agent.max_tokens),
            reasoning: self.spec.reasoning.or(self.agent.reasoning),
            response_schema: self.spec.response_schema.as_ref(),
            provider_options: own_provider.then_some(&self.agent.provider_options),
            ..ModelRequest::default()
        }
    }
}

/// A provider calls its own tools without asking, so a replay must not offer them. Returns a warning if it had any.
fn withhold_provider_tools(agent: &mut Agent) -> Option<String> {
    let count = |agent: &Agent| agent.builtin_tools.len() + agent.provider_options.len();
    let before = count(agent);
    agent.builtin_tools.clear();
    agent
        .provider_options
        .retain(|name, value| !(value.is_array() && ["tools", "mcp_servers"].contains(&name.as_str())));
    let warning =
        r#"the tools that the provider runs itself are left out of a replay without "tools": "live""#;
    (count(agent) < before).then(|| warning.into())
}
