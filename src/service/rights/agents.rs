//! Which agents a caller may use, and with which of the file's models and tools.

use super::{Caller, caller::Proof};
use crate::{
    config::Config,
    domain::{AgentDefinition, Overrides, Pattern, Run},
    service::{Error, Result},
};

impl Caller {
    /// The caller's own list of agents, if it has one that applies. `is_tenants` asks about the tenant's agents, and
    /// otherwise the operator's are meant. A list in the file cannot know what tenants call their agents.
    pub(in crate::service) fn agents(&self, is_tenants: bool) -> Option<&[Pattern]> {
        let list_applies = !is_tenants || matches!(self.proof, Proof::StoredKey { .. });
        if list_applies { self.agents.as_deref() } else { None }
    }

    pub(in crate::service) fn lists_agent(&self, name: &str, is_tenants: bool) -> bool {
        self.agents(is_tenants).is_none_or(|patterns| Pattern::any_matches(patterns, name))
    }

    /// For an agent of the operator's. Outside a tenant, all are granted.
    pub(in crate::service) fn is_granted_agent(&self, name: &str) -> bool {
        self.tenant().is_none_or(|tenant| Pattern::any_matches(&tenant.agents, name))
    }

    pub(in crate::service) fn ensure_lists_agent(&self, name: &str, is_tenants: bool) -> Result<()> {
        if self.lists_agent(name, is_tenants) {
            return Ok(());
        }
        let list = match &self.proof {
            Proof::FileKey { name, .. } => format!("`agents` under [auth.keys.{name}]"),
            Proof::StoredKey { .. } => "your key's `agents`".into(),
            _ => "`agents` under [auth.jwt]".into(),
        };
        Err(Error::Forbidden(format!("agent: you may not use `{name}`; {list} lists those that you may")))
    }

    /// What a model was sent holds the instructions of the run's agent, and those of whoever started it.
    pub(in crate::service) fn ensure_may_read_requests(&self, run: &Run) -> Result<()> {
        const WHAT: &str = "what a model was sent, which holds its instructions";
        self.ensure(super::Right::UseBackendSettings, WHAT)?;
        if !self.is_operators() && (!run.has_tenants_agent || !self.may_use_settings(run.set_by)) {
            return Err(Error::Forbidden(format!("{WHAT}: those of this run are the operator's")));
        }
        run.agent.iter().try_for_each(|agent| self.ensure_lists_agent(agent, run.has_tenants_agent))
    }

    pub(in crate::service) fn ensure_granted_model(
        &self,
        field: &str,
        model: &str,
        default: &str,
    ) -> Result<()> {
        match self.tenant() {
            Some(tenant) if !tenant.has_model(model, default) => Err(not_granted(field, model, "models")),
            _ => Ok(()),
        }
    }

    /// Checks all that a tenant's own agent names, but for its first model, which a run may replace.
    pub(in crate::service) fn ensure_granted_to(
        &self,
        agent: &AgentDefinition,
        config: &Config,
    ) -> Result<()> {
        let Some(tenant) = self.tenant() else { return Ok(()) };
        if agent.provider_options.is_some() {
            return Err(Error::Forbidden("provider_options: a tenant's agent cannot have any".into()));
        }
        let fallbacks = agent.fallback_models().iter().map(|model| ("fallback_models", model.as_str()));
        let others = [
            ("title_model", agent.title_model.as_deref()),
            ("pruner.curator", agent.curator()),
            ("pruner.summary_model", agent.summary_model()),
        ];
        for (field, model) in
            fallbacks.chain(others.into_iter().filter_map(|(field, model)| Some((field, model?))))
        {
            self.ensure_granted_model(field, model, config.default_model())?;
        }
        let of_file = agent.tools().iter().map(|name| ("tools", name.as_str()));
        let mut tools = of_file
            .chain(agent.builtin_tools().iter().map(|tool| ("builtin_tools", tool.into())))
            .chain(agent.hooks().iter().map(|name| ("hooks", name.as_str())))
            .chain(agent.has_sandbox().then_some(("sandbox", "bash")));
        let is_granted = |name: &str| Pattern::any_matches(&tenant.tools, name);
        match tools.find(|(_, name)| !is_granted(name) && !config.mcp_server_of(name).is_some_and(is_granted))
        {
            Some((field, name)) => Err(not_granted(field, name, "tools")),
            None => Ok(()),
        }
    }

    /// A shared agent may have tools and a model that the tenant lacks, so the tenant cannot give it another purpose.
    /// For end users, the operator's `allow` decides.
    pub(in crate::service) fn ensure_may_change_shared_agent(&self, overrides: &Overrides) -> Result<()> {
        let field = match overrides {
            _ if self.is_operators() || self.has_token() && self.is_end_user() => return Ok(()),
            Overrides { instructions: Some(_), .. } => "instructions",
            Overrides { agent_version: Some(_), .. } => "agent_version",
            _ => return Ok(()),
        };
        Err(Error::Forbidden(format!(
            "{field}: this agent is the operator's; send `additional_instructions`, or make an agent of your own"
        )))
    }
}

fn not_granted(field: &str, name: &str, list: &str) -> Error {
    Error::Forbidden(format!("{field}: `{name}` is not among the `{list}` that the tenant has been granted"))
}
