//! Agents: a tenant's own, those of the file, and those that the operator has stored. A name is sought in that order.

mod read;
mod write;

use std::sync::LazyLock;

use super::{Caller, Error, Result, Service, rights::Right};
use crate::{
    config::DEFAULT_AGENT,
    domain::{AgentDefinition, AgentVersion, Pattern, Subagent, Tenant},
    store::Shown,
};

pub use read::{AgentInfo, AgentSummary};
pub use write::Storing;

/// The `default` of a tenant that has none of its own, and has not been granted the operator's.
static BARE: LazyLock<AgentDefinition> = LazyLock::new(AgentDefinition::default);

/// The agent that a name stands for.
#[derive(Clone, Copy)]
pub(super) struct Chosen<'a> {
    pub definition: &'a AgentDefinition,
    pub source: Source,
    pub is_tenants: bool,
}

/// Where an agent's definition is from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    /// The file, or nowhere for a tenant's bare `default`.
    Unstored,
    Version(i32),
    Draft(i32),
    /// A trial's request.
    Given,
}

impl Chosen<'_> {
    pub fn is_in_file(&self) -> bool {
        self.source == Source::Unstored && !self.is_tenants
    }

    pub fn version(&self) -> Option<i32> {
        if let Source::Version(number) | Source::Draft(number) = self.source { Some(number) } else { None }
    }

    pub fn is_draft(&self) -> bool {
        matches!(self.source, Source::Draft(_))
    }

    /// What it takes to read its definition, or to start its drafts.
    pub fn admins_right(&self) -> Right {
        if self.is_tenants { Right::Administer } else { Right::Operate }
    }
}

impl<'a> From<&'a AgentVersion> for Chosen<'a> {
    fn from(stored: &'a AgentVersion) -> Self {
        let source =
            if stored.draft { Source::Draft(stored.version) } else { Source::Version(stored.version) };
        Self { definition: &stored.definition, source, is_tenants: stored.is_tenants }
    }
}

impl Service {
    /// The stored agent of this name, if one can count for the caller. Without `version`, the live version is returned.
    pub(super) async fn stored_agent(
        &self,
        caller: &Caller,
        name: &str,
        version: Option<i32>,
    ) -> Result<Option<AgentVersion>> {
        if !self.may_be_stored(caller, name) {
            return Ok(None);
        }
        Ok(self.store.agent(caller.tenant_name(), name, version).await?)
    }

    /// Fails unless the agent exists, and the caller may start it.
    pub async fn ensure_agent(&self, caller: &Caller, name: &str) -> Result<()> {
        let stored = self.stored_agent(caller, name, None).await?;
        self.choose_agent(caller, name, None, stored.as_ref()).map(drop)
    }

    /// Whether an agent of this name has to be looked for in the store.
    pub(super) fn may_be_stored(&self, caller: &Caller, name: &str) -> bool {
        (caller.tenant().is_some() || !self.config.agents.contains_key(name))
            && AgentDefinition::is_name(name)
    }

    /// What the name means to the caller's tenant, where `stored` is what the store has found for it.
    fn find_agent<'a>(
        &'a self,
        caller: &Caller,
        name: &str,
        stored: Option<&'a AgentVersion>,
    ) -> Option<Chosen<'a>> {
        // A snapshot that was asked for no agent has looked up the thread's last one, which may be another.
        let stored = stored.filter(|stored| stored.name == name).map(Chosen::from);
        let unstored = |definition, is_tenants| Chosen { definition, source: Source::Unstored, is_tenants };
        match stored {
            Some(own) if own.is_tenants => Some(own),
            _ if caller.is_granted_agent(name) => {
                self.config.agents.get(name).map(|agent| unstored(agent, false)).or(stored)
            }
            _ => (name == DEFAULT_AGENT).then(|| unstored(&BARE, true)),
        }
    }

    /// Picks the agent for a run. `stored` is what the store has under this name and version.
    pub(super) fn choose_agent<'a>(
        &'a self,
        caller: &Caller,
        name: &str,
        version: Option<i32>,
        stored: Option<&'a AgentVersion>,
    ) -> Result<Chosen<'a>> {
        caller.ensure_lists_agent(
            name,
            stored.is_some_and(|stored| stored.is_tenants && stored.name == name),
        )?;
        let agent = match (self.find_agent(caller, name, stored), version) {
            (Some(agent), Some(_)) if agent.is_in_file() => {
                return Err(Error::invalid(format!(
                    "agent_version: `{name}` is in the server's file, and has no versions"
                )));
            }
            (None | Some(Chosen { source: Source::Unstored, .. }), Some(version)) => {
                return Err(Error::UnknownAgent(format!(
                    "agent_version: there is no agent `{name}` with a version {version}"
                )));
            }
            (None, None) => {
                let known = self.unstored_names(caller).collect::<Vec<_>>().join(", ");
                return Err(Error::UnknownAgent(format!(
                    "agent: there is no agent `{name}`; use one of: {known}, or another that /v1/agents lists"
                )));
            }
            (Some(agent), _) => agent,
        };
        if agent.is_tenants {
            caller.ensure_granted_to(agent.definition, &self.config)?;
        }
        if agent.version().is_some() {
            let unusable =
                |cause| Error::invalid(format!("agent: `{name}` does not fit this server's file: {cause}"));
            self.config.check_agent(agent.definition).map_err(unusable)?;
        }
        Ok(agent)
    }

    /// The agent of a trial that brings its own definition. One that is only a model with instructions, such as a grader,
    /// needs no admin, since a run could override those anyway.
    pub(super) async fn given_agent<'a>(
        &self,
        caller: &Caller,
        name: &str,
        definition: &'a AgentDefinition,
    ) -> Result<Chosen<'a>> {
        let is_tenants = caller.tenant().is_some();
        let AgentDefinition { model, instructions, .. } = definition.clone();
        if *definition != (AgentDefinition { model, instructions, ..AgentDefinition::default() }) {
            caller.ensure(Right::Administer, "definition: more than a model and instructions")?;
        }
        caller.ensure_lists_agent(name, is_tenants)?;
        self.check_definition(caller, name, definition).await?;
        Ok(Chosen { definition, source: Source::Given, is_tenants })
    }

    /// The agents that the caller has without any being stored.
    fn unstored_names(&self, caller: &Caller) -> impl Iterator<Item = &str> {
        let names = self.config.agents.keys().map(String::as_str);
        names.filter(|name| {
            caller.lists_agent(name, false) && (caller.is_granted_agent(name) || *name == DEFAULT_AGENT)
        })
    }

    /// Looks up the agents in `names`, in that order, and leaves out those that do not exist. Without a `tenant`,
    /// they are sought among the operator's alone.
    pub(super) async fn subagents(&self, tenant: Option<&Tenant>, names: &[String]) -> Result<Vec<Subagent>> {
        let own = match tenant {
            Some(tenant) => self.stored_among(Some(&tenant.name), names.to_vec()).await?,
            None => vec![],
        };
        let is_granted =
            |name: &String| tenant.is_none_or(|tenant| Pattern::any_matches(&tenant.agents, name));
        let not_in_file =
            names.iter().filter(|name| is_granted(name) && !self.config.agents.contains_key(*name));
        let shared = self.stored_among(None, not_in_file.cloned().collect()).await?;
        let among = |stored: &[AgentVersion], name: &String| {
            let description = stored.iter().find(|agent| agent.name == *name)?.definition.description.clone();
            Some(Subagent { name: name.clone(), description, in_file: false })
        };
        let of_file = |name: &String| {
            let agent = self.config.agents.get(name)?;
            is_granted(name).then(|| Subagent::in_file(name, agent))
        };
        Ok(names
            .iter()
            .filter_map(|name| among(&own, name).or_else(|| of_file(name)).or_else(|| among(&shared, name)))
            .collect())
    }

    async fn stored_among(&self, tenant: Option<&str>, names: Vec<String>) -> Result<Vec<AgentVersion>> {
        let patterns: Vec<_> = names.into_iter().map(Pattern).collect();
        let mut stored: Vec<AgentVersion> = Vec::new();
        let mut more = !patterns.is_empty();
        while more {
            let after = stored.last().map_or("", |last| &last.name);
            let page =
                self.store.agents(tenant, Shown::Live, &[&patterns], after, patterns.len() as i64).await?;
            stored.extend(page.items);
            more = page.more;
        }
        Ok(stored)
    }
}
