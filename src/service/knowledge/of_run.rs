//! Finds the vector stores that a new run may search.

use crate::{
    domain::{FileSearch, Owner, StoreId, knowledge::MAX_STORES_PER_RUN},
    service::{Caller, Error, Result, Service, rights::stores::agent_may_search},
    store::NamedStore,
};

impl Service {
    /// The stores that an agent's `knowledge` leads to in a run of this owner, and the entries that lead to none.
    /// A name leads to the shared stores that have it, or else to the owner's own, so that no user can replace the
    /// company's documents.
    pub(in crate::service) async fn find_stores(
        &self,
        owner: &Owner,
        entries: &[String],
        is_tenants_agent: bool,
    ) -> Result<(Vec<StoreId>, Vec<String>)> {
        let mut found = Vec::new();
        let mut missing = Vec::new();
        if entries.is_empty() {
            return Ok((found, missing));
        }
        let ids = Vec::from_iter(entries.iter().filter_map(|entry| entry.parse().ok()));
        let stores = self.store.named_stores(owner, &ids, entries).await?;
        for entry in entries {
            let id = entry.parse().ok();
            let is_meant = |store: &&NamedStore| match id {
                Some(id) => store.id == id && agent_may_search(store, owner, is_tenants_agent),
                None => {
                    store.name == *entry
                        && store.owner.tenant() == owner.tenant()
                        && (store.is_shared || store.owner == *owner)
                }
            };
            let mut meant = Vec::from_iter(stores.iter().filter(is_meant));
            if meant.iter().any(|store| store.is_shared) {
                meant.retain(|store| store.is_shared);
            }
            missing.extend(meant.is_empty().then(|| entry.clone()));
            found.extend(meant.into_iter().map(|store| store.id).take(MAX_STORES_PER_RUN));
        }
        found.sort();
        found.dedup();
        Ok((found, missing))
    }

    /// Checks that the caller may read each store that its request names.
    pub(in crate::service) async fn check_file_search(
        &self,
        caller: &Caller,
        search: &FileSearch,
    ) -> Result<()> {
        let invalid = |cause: String| Error::Invalid(format!("file_search: {cause}"));
        if !(1..=MAX_STORES_PER_RUN).contains(&search.stores.len()) {
            return Err(invalid(format!("vector_store_ids must have from 1 to {MAX_STORES_PER_RUN} ids")));
        }
        search.options.check().map_err(invalid)?;
        let stores = self.store.named_stores(&caller.owner, &search.stores, &[]).await?;
        let is_readable =
            |id: &StoreId| stores.iter().any(|store| store.id == *id && caller.may_read_store(&store.owner));
        if search.stores.iter().all(is_readable) { Ok(()) } else { Err(Error::NotFound("vector store")) }
    }
}
