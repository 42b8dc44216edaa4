//! Agents: those of the file, and those that the API has made. Where both have a name, the file's wins.

mod read;
mod write;

use super::{Caller, Error, Result, Service};
use crate::domain::{AgentDefinition, AgentPattern, AgentVersion, Subagent};

pub use read::AgentInfo;

const MAX_NAME_BYTES: usize = 128;

fn is_agent_name(name: &str) -> bool {
    (1..=MAX_NAME_BYTES).contains(&name.len()) && !name.contains(|c: char| c == '/' || c.is_control())
}

impl Service {
    /// The stored agent of this name, unless the file has that name. Without `version`, the latest version is returned.
    pub(super) async fn stored_agent(
        &self,
        name: &str,
        version: Option<i32>,
    ) -> Result<Option<AgentVersion>> {
        if !self.may_be_stored(name) {
            return Ok(None);
        }
        Ok(self.store.agent(name, version).await?)
    }

    /// Fails unless the agent exists, and the caller may start it.
    pub(super) async fn ensure_agent(&self, caller: &Caller, name: &str) -> Result<()> {
        let stored = self.stored_agent(name, None).await?;
        self.choose_agent(caller, name, None, stored.as_ref()).map(drop)
    }

    /// Whether an agent of this name has to be looked for in the store.
    pub(super) fn may_be_stored(&self, name: &str) -> bool {
        !self.config.agents.contains_key(name) && is_agent_name(name)
    }

    /// Picks the file's agent, or else `stored`, which is what the store has under this name and version.
    pub(super) fn choose_agent<'a>(
        &'a self,
        caller: &Caller,
        name: &str,
        version: Option<i32>,
        stored: Option<&'a AgentVersion>,
    ) -> Result<&'a AgentDefinition> {
        caller.ensure_may_use_agent(name)?;
        if let Some(agent) = self.config.agents.get(name) {
            return match version {
                None => Ok(agent),
                Some(_) => Err(Error::invalid(format!(
                    "agent_version: `{name}` is in the server's file, and has no versions"
                ))),
            };
        }
        let Some(stored) = stored else {
            let known =
                self.config.agents.keys().map(String::as_str).filter(|name| caller.may_use_agent(name));
            return Err(Error::UnknownAgent(match version {
                Some(version) => {
                    format!("agent_version: there is no agent `{name}` with a version {version}")
                }
                None => format!(
                    "agent: there is no agent `{name}`; use one of: {}, or another that /v1/agents lists",
                    Vec::from_iter(known).join(", ")
                ),
            }));
        };
        let unusable =
            |cause| Error::invalid(format!("agent: `{name}` does not fit this server's file: {cause}"));
        self.config.check_agent(&stored.definition).map_err(unusable)?;
        Ok(&stored.definition)
    }

    /// Looks up the agents in `names`, in that order, and leaves out those that do not exist.
    pub(super) async fn subagents(&self, names: &[String]) -> Result<Vec<Subagent>> {
        let patterns: Vec<_> = names.iter().cloned().map(AgentPattern).collect();
        let mut stored = Vec::new();
        while names.iter().any(|name| !self.config.agents.contains_key(name)) {
            let after = stored.last().map_or("", |last: &AgentVersion| &last.name);
            let page = self.store.agents(Some(&patterns), after, names.len() as i64).await?;
            stored.extend(page.items);
            if !page.more {
                break;
            }
        }
        let of_api = |name: &String| {
            let description = stored.iter().find(|agent| agent.name == *name)?.definition.description.clone();
            Some(Subagent { name: name.clone(), description, in_file: false })
        };
        Ok(names.iter().filter_map(|name| self.runtime.subagent(name).or_else(|| of_api(name))).collect())
    }
}
