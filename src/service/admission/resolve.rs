//! Resolves a request against its agent, so that no later change to the agent reaches the run.

use super::check;
use crate::{
    builtin,
    config::DEFAULT_AGENT,
    cpu,
    domain::{
        AgentDefinition, AgentVersion, FromAgent, Input, MessageBody, Overrides, Owner, QuotaStatus, RunKind,
        RunRequest, RunSpec, Tenant, knowledge::KNOWLEDGE, template, to_stored,
    },
    service::{Caller, Error, Result, Service, agents::Chosen},
    worker::Contents,
};

const MAX_CONTEXT_BYTES: usize = 4096;

impl Service {
    /// `stored` is what the store has under the name and version of the request's agent.
    pub(super) async fn resolve(
        &self,
        caller: &Caller,
        owner: &Owner,
        request: RunRequest,
        stored: Option<AgentVersion>,
        quota: &QuotaStatus,
    ) -> Result<RunSpec> {
        let name = request.agent.as_deref().unwrap_or(DEFAULT_AGENT).to_owned();
        let given = request.options.trial.as_ref().and_then(|trial| trial.definition.clone());
        let chosen = match &given {
            Some(definition) => Box::pin(self.given_agent(caller, &name, definition)).await?,
            None => self.choose_agent(caller, &name, request.overrides.agent_version, stored.as_ref())?,
        };
        // A title names the version that its parent has been allowed.
        if chosen.is_draft() && request.kind != RunKind::Title {
            caller.ensure(chosen.admins_right(), "agent_version: starting a draft")?;
        }
        let agent = chosen.definition;
        let is_remote = chosen.is_in_file()
            && self.config.remote_agents.contains_key(&name)
            && request.kind != RunKind::Title;
        self.ensure_granted(caller, chosen, &request.overrides)?;
        check::against_agent(&self.config, agent, is_remote, &request)?;
        if caller.context.as_ref().is_some_and(|context| to_stored(context).len() > MAX_CONTEXT_BYTES) {
            return Err(Error::invalid("context: must be at most 4 KiB as JSON"));
        }

        let RunRequest { agent: _, kind, mut preamble, mut input, overrides, options } = request;
        let knowledge = if kind == RunKind::Title { &[] } else { agent.knowledge() };
        let (stores, missing_stores) =
            self.find_stores(kind.data_owner(owner), knowledge, chosen.is_tenants).await?;
        let agents_tenant = if chosen.is_tenants { caller.tenant() } else { None };
        let mut from_agent = FromAgent {
            stores,
            missing_stores,
            is_remote,
            is_structured: agent.response_schema.is_some(),
            hooks: self.config.hooks_of_run(&options.parent_hooks, agent.hooks()),
            is_tenants: chosen.is_tenants,
            definition: (!chosen.is_in_file()).then(|| Box::new(without_resolved_keys(agent))),
            ..self.take_from_agent(agents_tenant, agent, &kind, &overrides).await?
        };
        if let Some(search) = &options.file_search {
            self.check_file_search(caller, search).await?;
            from_agent.builtins.extend(knowledge.is_empty().then(|| KNOWLEDGE.into()));
        }
        let of_agent = Overrides {
            agent_version: chosen.version(),
            model: (!is_remote).then(|| self.config.model_of(agent).into()),
            instructions: if overrides.instructions.is_none() {
                render_template(agent, caller)?
            } else {
                None
            },
            ..Overrides::default()
        };
        let earlier = preamble.iter_mut().flat_map(MessageBody::attachments_mut);
        let attachments = input.iter_mut().flat_map(Input::attachments_mut).chain(earlier).collect();
        let file_sizes = self.resolve_files(kind.data_owner(owner), attachments).await?;

        let spec = RunSpec {
            by_operator: caller.is_operator_inside(owner),
            author: caller.author().map(Into::into),
            agent: Some(name),
            kind,
            preamble,
            input,
            verdicts: vec![],
            settings: overrides.or(of_agent),
            options,
            from_agent,
            has_quota: quota.limits_spending(),
            by_end_user: caller.is_end_user(),
            context: caller.context.clone(),
            traceparent: caller.traceparent.clone(),
        };
        let loaded_files = if spec.has_workspace() { &[][..] } else { &file_sizes };
        if !self.worker.can_hold(Contents::of_input(spec.input_bytes()).with_files(loaded_files)) {
            return Err(Error::InputTooLarge(self.config.limits.memory_bytes));
        }
        self.ensure_priced(&spec, quota)?;
        Ok(spec)
    }

    /// A shared agent brings its own model. Any other must be granted.
    fn ensure_granted(&self, caller: &Caller, agent: Chosen<'_>, overrides: &Overrides) -> Result<()> {
        let of_agent = self.config.model_of(agent.definition);
        let model = overrides.model.as_deref().unwrap_or(of_agent);
        if agent.is_tenants || model != of_agent {
            caller.ensure_granted_model("model", model, self.config.default_model())?;
        }
        if agent.is_tenants {
            return Ok(());
        }
        // Whoever holds a key can read its requests at the provider.
        let moves_to_tenants_key =
            self.credential_for(model).is_some() && self.credential_for(of_agent).is_none();
        if moves_to_tenants_key && caller.tenant().is_some() && !caller.is_operator_inside(&caller.owner) {
            return Err(Error::Forbidden(format!(
                "model: `{model}` takes the tenant's own key, and this agent's instructions are the operator's"
            )));
        }
        caller.ensure_may_change_shared_agent(overrides)
    }

    /// The agent's tools, sub-agents, skills and built-ins, as far as the request wants them.
    async fn take_from_agent(
        &self,
        tenant: Option<&Tenant>,
        agent: &AgentDefinition,
        kind: &RunKind,
        overrides: &Overrides,
    ) -> Result<FromAgent> {
        // Either list may name a whole MCP server where the other names one of its tools.
        let overlap = |a: &str, b: &str| {
            a == b || self.config.mcp_server_of(a) == Some(b) || self.config.mcp_server_of(b) == Some(a)
        };
        let is_wanted = |own: &&String| {
            overrides.only_tools.as_ref().is_none_or(|only| only.iter().any(|name| overlap(name, own)))
        };
        let tools: Vec<String> = agent.tools().iter().filter(is_wanted).cloned().collect();
        let mut missing_subagents: Vec<String> =
            agent.subagents().iter().filter(is_wanted).cloned().collect();
        let subagents = self.subagents(tenant, &missing_subagents).await?;
        missing_subagents.retain(|name| subagents.iter().all(|found| found.name != *name));
        let (builtins, skills) = match kind {
            RunKind::Title => (vec![], &[][..]),
            _ => {
                (builtin::of_agent(agent).map(|registered| registered.name.into()).collect(), agent.skills())
            }
        };
        let (skills, missing_skills) = self.find_skills(tenant, skills).await?;
        Ok(FromAgent {
            narrowed_servers: tools
                .iter()
                .filter_map(|name| self.config.mcp_server_of(name))
                .map(Into::into)
                .collect(),
            tools,
            subagents,
            builtins,
            missing_subagents,
            skills: skills.into(),
            missing_skills,
            inherits_model: overrides.model.is_none(),
            inherits_instructions: overrides.instructions.is_none(),
            pins_version: overrides.agent_version.is_some(),
            ..FromAgent::default()
        })
    }

    /// A limit on cost that cannot be enforced refuses the run.
    fn ensure_priced(&self, spec: &RunSpec, quota: &QuotaStatus) -> Result<()> {
        let agent = self.runtime.agent_of(spec).map_err(Error::Invalid)?;
        let has_budget = agent.max_cost_usd.is_some()
            || spec.options.parent_budgets.iter().any(|budget| budget.max_cost_usd.is_some());
        let limit = match (has_budget, quota.limits_cost()) {
            (true, _) => "max_cost_usd",
            (false, true) => "cost_usd_per_month",
            (false, false) => return Ok(()),
        };
        self.runtime.ensure_priced(agent, spec, limit).map_err(Error::Invalid)
    }
}

/// The run holds these in their resolved form.
fn without_resolved_keys(agent: &AgentDefinition) -> AgentDefinition {
    AgentDefinition {
        tools: None,
        subagents: None,
        skills: None,
        hooks: None,
        knowledge: None,
        instructions_template: None,
        ..agent.clone()
    }
}

fn render_template(agent: &AgentDefinition, caller: &Caller) -> Result<Option<String>> {
    let Some(source) = &agent.instructions_template else { return Ok(None) };
    let rendered = cpu::blocking(|| template::render(source, caller.context.as_ref()));
    rendered.map(Some).map_err(|cause| Error::invalid(format!("the agent's instructions_template: {cause}")))
}
