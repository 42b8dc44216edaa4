//! Making, changing and deleting agents.

use super::{AgentInfo, MAX_NAME_BYTES, is_agent_name};
use crate::{
    domain::{AgentDefinition, AgentVersion, to_stored},
    service::{Caller, Error, Precondition, Result, Service},
};

/// The `provider_options` that only the file may set. With them, an agent could name a URL for the provider to call, or
/// a model that its usage does not show.
const RESERVED_OPTIONS: [&str; 4] = ["tools", "mcp_servers", "model", "models"];
const MAX_DEFINITION_BYTES: usize = 256 * 1024;

impl Service {
    /// An unchanged definition makes no new version.
    pub async fn put_agent(
        &self,
        caller: &Caller,
        name: &str,
        definition: AgentDefinition,
        precondition: &Precondition,
    ) -> Result<AgentInfo> {
        self.ensure_may_change(caller, name)?;
        if !is_agent_name(name) {
            return Err(Error::invalid(format!(
                "an agent's name has 1 to {MAX_NAME_BYTES} bytes, and no slash or control character"
            )));
        }
        if to_stored(&definition).len() > MAX_DEFINITION_BYTES {
            return Err(Error::invalid("an agent must be at most 256 KiB as JSON"));
        }
        self.config.check_agent(&definition).map_err(Error::Invalid)?;
        let mut options = definition.provider_options.iter().flat_map(|options| options.keys());
        if let Some(key) = options.find(|key| RESERVED_OPTIONS.contains(&key.as_str())) {
            return Err(Error::invalid(format!(
                "provider_options.{key}: only the server's file may set this"
            )));
        }
        let known = self.subagents(definition.subagents()).await?;
        if let Some(unknown) = definition
            .subagents()
            .iter()
            .find(|it| *it != name && known.iter().all(|known| known.name != **it))
        {
            return Err(Error::invalid(format!("subagents: there is no agent `{unknown}`")));
        }

        let mut tx = self.store.begin().await?;
        let current = tx.lock_agent(name).await?;
        precondition.check(tag_of(current.as_ref()).as_deref())?;
        let version = match current {
            Some(current) if current.definition == definition => current,
            _ => tx.add_agent_version(name, &definition).await?,
        };
        tx.commit().await?;
        Ok(self.describe_version(caller, version, &mut Default::default()).await)
    }

    /// The agent's unfinished runs go on.
    pub async fn delete_agent(&self, caller: &Caller, name: &str, precondition: &Precondition) -> Result<()> {
        self.ensure_may_change(caller, name)?;
        if !is_agent_name(name) {
            return Err(Error::NotFound("agent"));
        }
        let mut tx = self.store.begin().await?;
        let current = tx.lock_agent(name).await?;
        tx.delete_agent(name).await?;
        precondition.check(tag_of(current.as_ref()).as_deref())?;
        Ok(tx.commit().await?)
    }

    fn ensure_may_change(&self, caller: &Caller, name: &str) -> Result<()> {
        caller.ensure_admin()?;
        if self.config.agents.contains_key(name) { Err(Error::ReadOnlyAgent(name.into())) } else { Ok(()) }
    }
}

fn tag_of(current: Option<&AgentVersion>) -> Option<String> {
    current.map(|agent| agent.version.to_string())
}
