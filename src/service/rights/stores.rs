//! Who may use which vector store.

use super::{Caller, Right};
use crate::{domain::Owner, store::NamedStore};

impl Caller {
    /// Whether the stores that it makes are for the agents of other owners' runs too.
    pub(in crate::service) fn shares_its_stores(&self) -> bool {
        self.may(Right::Administer)
    }

    pub(in crate::service) fn owner_of_new_store(&self) -> &Owner {
        match &self.tenant {
            Some((_, whole)) if self.shares_its_stores() => whole,
            _ => &self.owner,
        }
    }

    /// The caller's tenant, if the caller may read and search its stores. A key that may run every agent could read
    /// them through one anyway. An end user, or a key with a list of agents, reaches them only through its agents.
    pub(in crate::service) fn reads_stores_of(&self) -> Option<&Owner> {
        let is_trusted = self.may(Right::UseBackendSettings) && self.agents.is_none();
        if is_trusted { self.tenant.as_ref().map(|(_, whole)| whole) } else { None }
    }

    pub(in crate::service) fn may_read_store(&self, owner: &Owner) -> bool {
        self.sees(owner) || self.reads_stores_of() == Some(owner)
    }
}

/// Whether an agent that names a store by its id may search it in a run of this owner. Only the operator's agents reach
/// the stores outside all tenants.
pub(in crate::service) fn agent_may_search(
    store: &NamedStore,
    owner: &Owner,
    is_tenants_agent: bool,
) -> bool {
    store.owner == *owner
        || match store.owner.tenant() {
            Some(tenant) => store.is_shared && owner.tenant() == Some(tenant),
            None => store.is_shared && !is_tenants_agent,
        }
}
