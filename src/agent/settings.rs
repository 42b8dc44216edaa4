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
    domain::{
        BuiltinTool, CallSettings, MemoryTool, RECALL, RECALL_ALIAS, RunSpec, Schema, ToolChoice, ToolSpec,
        is_of_mcp_server, split_model,
    },
    provider::{ModelRequest, Target},
    remote::{self, Remote},
    tool::{DeferredTool, Runner, Tool},
};

/// A run this many sub-agent calls deep is offered no further ones.
const MAX_DEPTH: u32 = 4;

/// Lazy, because compiling a first schema takes megabytes that a server without tools never needs.
static RECALL_TOOLS: LazyLock<[OfferedTool; 2]> = LazyLock::new(|| {
    [RECALL, RECALL_ALIAS].map(|name| OfferedTool {
        tool: without_runner(recall::spec(name)).expect("a valid schema"),
        kind: ToolKind::Recall,
    })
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
    pub call: CallSettings,
    /// A client's own tool keeps the name `recall`, and the built-in one then has another.
    pub recall_name: &'static str,
    /// About tools that are missing, and settings that cannot be honoured.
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

        let is_offered =
            |server: &str| tools.iter().any(|offer| is_of_mcp_server(&offer.tool.spec.name, server));
        let of_servers = listing.instructions.iter().filter(|(server, _)| is_offered(server));
        let instructions: Vec<&str> = spec
            .instructions
            .as_ref()
            .or(agent.instructions.as_ref())
            .into_iter()
            .chain(of_servers.map(|(_, text)| text))
            .chain(&spec.additional_instructions)
            .map(String::as_str)
            .filter(|text| !text.is_empty())
            .collect();
        let call = spec.call.clone().or(agent.call.clone()).without_defaults();
        let may_use_tools = call.tool_choice != Some(ToolChoice::None);
        let passed_on =
            |name| format!("`{name}` is passed on in `forwardedProps`, and is the remote agent's to honour");
        let has_own_recall = tools.iter().any(|offer| offer.tool.spec.name == RECALL);
        let deleted = |name| format!("the sub-agent {name} has been deleted, and is left out");
        Ok(Self {
            spec,
            builtin_tools: agent
                .builtin_tools
                .iter()
                .copied()
                .filter(|tool| may_use_tools && spec.allows_tool(tool.into()))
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
                .chain(spec.warnings.iter().cloned())
                .chain(call.names().filter(|_| spec.is_remote).map(passed_on))
                .collect(),
            call,
            recall_name: if has_own_recall { RECALL_ALIAS } else { RECALL },
            agent,
        })
    }

    pub fn offer(&self, name: &str) -> Option<&OfferedTool> {
        if name == self.recall_name && self.remote.is_none() {
            return Some(self.recall());
        }
        let named = |name: &str| self.tools.iter().find(|offer| offer.tool.spec.name == name);
        // A server's tools are not listed while its owner lacks the credential.
        named(name).or_else(|| named(&format!("{}__credential_required", name.split_once("__")?.0)))
    }

    fn recall(&self) -> &'static OfferedTool {
        &RECALL_TOOLS[usize::from(self.recall_name == RECALL_ALIAS)]
    }

    /// The name of the tool that a model means. A protocol puts `_` before a name that it cannot take as it is.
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

    /// A request for `target`, without its messages.
    pub fn request<'r>(
        &'r self,
        target: &'r Target,
        offers_recall: bool,
        may_force: bool,
    ) -> ModelRequest<'r> {
        let offered = self.tools.iter().chain(offers_recall.then(|| self.recall()));
        let mut call = self.call.clone();
        call.tool_choice.take_if(|choice| choice.forces_a_call() && !may_force);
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
            call,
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
