//! Vector stores: making, changing and searching them.

mod files;
mod of_run;

pub use self::files::StoreFileText;
use super::{Caller, Error, IdPage, Listed, NewStoreFile, Result, Service, StoreSettings, validate};
use crate::{
    domain::{SearchOptions, StoreId, VectorStore, knowledge::check_query},
    knowledge::{Found, Payer, Query},
};

const MAX_STORES_PER_OWNER: i64 = 10_000;
const USUAL_RESULTS: usize = 10;

impl Service {
    /// A store that the caller may not read looks as if it were not there. A function that takes a [`VectorStore`]
    /// relies on this check.
    pub async fn vector_store(&self, caller: &Caller, id: StoreId) -> Result<VectorStore> {
        let store = self.store.vector_store(id).await?.filter(|store| caller.may_read_store(&store.owner));
        store.ok_or(Error::NotFound("vector store"))
    }

    pub async fn list_vector_stores(
        &self,
        caller: &Caller,
        page: IdPage<StoreId>,
    ) -> Result<Listed<VectorStore>> {
        let _turn = self.list_turn(caller).await;
        Ok(match caller.reads_stores_of().filter(|tenant| !caller.sees(tenant)) {
            Some(tenant) => {
                self.store.vector_stores_of(&[caller.owner.clone(), tenant.clone()], page).await?
            }
            None => self.store.vector_stores(caller.scope(), page).await?,
        })
    }

    pub async fn create_vector_store(
        &self,
        caller: &Caller,
        settings: StoreSettings,
        files: Vec<NewStoreFile>,
    ) -> Result<VectorStore> {
        let settings = checked(settings)?;
        let files = self.checked_files(caller, files).await?;
        let id = StoreId::generate();
        let owner = caller.owner_of_new_store();
        let mut tx = self.store.begin().await?;
        if tx.insert_vector_store(id, owner, caller.shares_its_stores()).await? > MAX_STORES_PER_OWNER {
            return Err(Error::TooMany {
                whose: "owner",
                what: "vector stores",
                limit: MAX_STORES_PER_OWNER,
            });
        }
        tx.update_vector_store(id, &settings).await?;
        tx.add_store_files(id, None, &caller.owner, &files).await?;
        self.ensure_storage_in(&mut tx, owner, 0).await?;
        tx.commit().await?;
        self.runtime.knowledge.look_for_work.notify_one();
        self.vector_store(caller, id).await
    }

    pub async fn update_vector_store(
        &self,
        caller: &Caller,
        store: &VectorStore,
        settings: StoreSettings,
    ) -> Result<VectorStore> {
        ensure_may_change(caller, store)?;
        ensure_not_expired(store)?;
        let settings = checked(settings)?;
        let mut tx = self.store.begin().await?;
        tx.update_vector_store(store.id, &settings).await?;
        tx.commit().await?;
        self.vector_store(caller, store.id).await
    }

    pub async fn delete_vector_store(&self, caller: &Caller, store: &VectorStore) -> Result<()> {
        ensure_may_change(caller, store)?;
        Ok(self.store.delete_vector_store(store.id).await?)
    }

    pub async fn search_vector_store(
        &self,
        caller: &Caller,
        store: &VectorStore,
        text: &str,
        options: SearchOptions,
    ) -> Result<Found> {
        ensure_not_expired(store)?;
        check_query(text).and_then(|()| options.check()).map_err(Error::Invalid)?;
        let query = Query {
            text,
            stores: vec![(store.id, options.filter.as_ref())],
            max_results: options.max_results.unwrap_or(USUAL_RESULTS),
            least_score: options.least_score.unwrap_or(0.0),
            weights: options.weights,
            payer: Payer { owner: caller.owner.clone(), agent: String::new() },
        };
        Ok(self.runtime.knowledge.search(&self.store, query).await?)
    }
}

fn ensure_may_change(caller: &Caller, store: &VectorStore) -> Result<()> {
    if caller.sees(&store.owner) {
        return Ok(());
    }
    Err(Error::Forbidden("this store is the tenant's, and a change needs an admin of the tenant".into()))
}

fn ensure_not_expired(store: &VectorStore) -> Result<()> {
    if store.is_expired {
        Err(Error::invalid("this vector store has expired; make a new one"))
    } else {
        Ok(())
    }
}

fn checked(settings: StoreSettings) -> Result<StoreSettings> {
    if settings.idle_days.flatten().is_some_and(|days| !(1..=365).contains(&days)) {
        return Err(Error::invalid("expires_after.days: must be from 1 to 365"));
    }
    Ok(StoreSettings {
        name: validate::label("name", settings.name)?,
        description: validate::label("description", settings.description)?,
        metadata: settings.metadata.map(|metadata| validate::metadata(Some(metadata))).transpose()?,
        ..settings
    })
}
