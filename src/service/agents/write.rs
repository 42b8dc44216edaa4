//! Making, changing and deleting agents.

use super::AgentInfo;
use crate::{
    domain::{AgentDefinition, AgentVersion, to_stored},
    service::{Caller, Error, Precondition, Result, Service},
    store::{LockedAgent, Transaction},
};

/// The `provider_options` that only the file may set. With them, an agent could name a URL for the provider to call, or
/// a model that its usage does not show.
const RESERVED_OPTIONS: [&str; 4] = ["tools", "mcp_servers", "model", "models"];
const MAX_DEFINITION_BYTES: usize = 256 * 1024;
const MAX_AGENTS_PER_TENANT: i64 = 1000;
/// A tenant's agent keeps this many of its latest versions.
const KEPT_VERSIONS: i32 = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Storing {
    Live,
    Draft,
}

impl Service {
    /// An unchanged definition makes no new version.
    pub async fn put_agent(
        &self,
        caller: &Caller,
        name: &str,
        definition: AgentDefinition,
        storing: Storing,
        precondition: &Precondition,
    ) -> Result<AgentInfo> {
        self.ensure_may_change(caller, name)?;
        self.check_definition(caller, name, &definition).await?;

        let tenant = caller.tenant_name();
        let mut tx = self.store.begin().await?;
        let count = if let Some(tenant) = tenant { tx.count_agents(tenant).await? } else { 0 };
        let LockedAgent { live, latest } = tx.lock_agent(tenant, name).await?;
        if latest.is_none() && count >= MAX_AGENTS_PER_TENANT {
            return Err(Error::TooMany { whose: "tenant", what: "agents", limit: MAX_AGENTS_PER_TENANT });
        }
        let draft = latest.clone().filter(|latest| latest.draft);
        // Whoever goes on with a draft has that one's tag.
        let goes_on = storing == Storing::Draft
            && precondition.if_match.is_some()
            && precondition.check(tag_of(draft.as_ref()).as_deref()).is_ok();
        if !goes_on {
            precondition.check(tag_of(live.as_ref()).as_deref())?;
        }
        // After a `PUT` of a draft, the latest version must be what it has sent, since that one is tested and published.
        let live = live
            .filter(|live| storing == Storing::Live || latest.is_some_and(|it| it.version == live.version));
        let unchanged = [draft, live].into_iter().flatten().find(|stored| stored.definition == definition);
        let mut version = match unchanged {
            Some(stored) => stored,
            None => tx.add_agent_version(tenant, name, &definition).await?,
        };
        if storing == Storing::Live {
            version = tx.publish_agent(tenant, name, version.version).await?;
        }
        if let Some(tenant) = tenant {
            tx.forget_agent_versions(tenant, name, version.version - KEPT_VERSIONS).await?;
        }
        self.finish_change(caller, tx, &version).await
    }

    /// Makes a draft live, or an earlier version again.
    pub async fn publish_agent(
        &self,
        caller: &Caller,
        name: &str,
        version: i32,
        precondition: &Precondition,
    ) -> Result<AgentInfo> {
        self.ensure_may_change(caller, name)?;
        let tenant = caller.tenant_name();
        let stored = self.stored_agent(caller, name, Some(version)).await?;
        let stored = stored
            .filter(|stored| stored.is_tenants == tenant.is_some())
            .ok_or(Error::NotFound("version"))?;
        // The file and the tenant's grants may have changed since it was stored.
        self.check_definition(caller, name, &stored.definition).await?;

        let mut tx = self.store.begin().await?;
        precondition.check(tag_of(tx.lock_agent(tenant, name).await?.live.as_ref()).as_deref())?;
        let version = tx.publish_agent(tenant, name, version).await?;
        self.finish_change(caller, tx, &version).await
    }

    async fn finish_change(
        &self,
        caller: &Caller,
        tx: Transaction,
        version: &AgentVersion,
    ) -> Result<AgentInfo> {
        tx.commit().await?;
        Ok(self.describe(caller, &version.name, version.into(), &mut Default::default()).await)
    }

    /// Checks a definition that the caller has written.
    pub(super) async fn check_definition(
        &self,
        caller: &Caller,
        name: &str,
        definition: &AgentDefinition,
    ) -> Result<()> {
        if !AgentDefinition::is_name(name) {
            return Err(Error::invalid(AgentDefinition::NAME_RULE));
        }
        if to_stored(definition).len() > MAX_DEFINITION_BYTES {
            return Err(Error::invalid("an agent must be at most 256 KiB as JSON"));
        }
        // These come first, since the errors of the next check list what the file has.
        let default_model = self.config.default_model();
        caller.ensure_granted_model("model", self.config.model_of(definition), default_model)?;
        caller.ensure_granted_to(definition, &self.config)?;
        self.config.check_agent(definition).map_err(Error::Invalid)?;
        if definition.has_sandbox()
            && let Some(cause) = self.runtime.sandbox.fault()
        {
            return Err(Error::invalid(format!("sandbox: {cause}")));
        }
        let mut options = definition.provider_options.iter().flat_map(|options| options.keys());
        if let Some(key) = options.find(|key| RESERVED_OPTIONS.contains(&key.as_str())) {
            return Err(Error::invalid(format!(
                "provider_options.{key}: only the server's file may set this"
            )));
        }
        let known = self.subagents(caller.tenant(), definition.subagents()).await?;
        if let Some(unknown) = definition
            .subagents()
            .iter()
            .find(|it| *it != name && known.iter().all(|known| known.name != **it))
        {
            return Err(Error::invalid(format!("subagents: there is no agent `{unknown}`")));
        }
        if let Some(unknown) = self.find_skills(caller.tenant(), definition.skills()).await?.1.first() {
            return Err(Error::invalid(format!(
                "skills: there is no skill `{unknown}`; store it at /v1/skills first"
            )));
        }

        Ok(())
    }

    /// The agent's unfinished runs go on.
    pub async fn delete_agent(&self, caller: &Caller, name: &str, precondition: &Precondition) -> Result<()> {
        self.ensure_may_change(caller, name)?;
        if !AgentDefinition::is_name(name) {
            return Err(Error::NotFound("agent"));
        }
        let mut tx = self.store.begin().await?;
        let LockedAgent { live, latest } = tx.lock_agent(caller.tenant_name(), name).await?;
        tx.delete_agent(caller.tenant_name(), name).await?;
        if let Some((tenant, latest)) = caller.tenant_name().zip(latest) {
            tx.forget_agent_versions(tenant, name, latest.version).await?;
        }
        precondition.check(tag_of(live.as_ref()).as_deref())?;
        Ok(tx.commit().await?)
    }

    fn ensure_may_change(&self, caller: &Caller, name: &str) -> Result<()> {
        caller.ensure_admin()?;
        if caller.tenant().is_some() {
            caller.ensure_lists_agent(name, true)
        } else if self.config.agents.contains_key(name) {
            Err(Error::ReadOnlyAgent(name.into()))
        } else {
            Ok(())
        }
    }
}

fn tag_of(current: Option<&AgentVersion>) -> Option<String> {
    current.map(|agent| agent.version.to_string())
}
