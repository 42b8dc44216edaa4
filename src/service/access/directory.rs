//! This node's copy of the tenants, the stored keys and the blocks, so that letting a caller in takes no query.
//!
//! It is loaded at the start if authentication is on, and then follows `access_changes`. No answer comes from a copy that
//! is older than [`MAX_AGE`], so a change holds on every node within a second, or else that node refuses to answer.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
    time::Duration,
};

use tokio::{
    sync::{Mutex, watch},
    time::{Instant, sleep},
};

use crate::{
    domain::{Access, KeyId, Owner, StoredKey, Tenant},
    store::{AccessChanges, AccessRows, Store, StoreError, credentials::SealedCredential},
};

const POLL_INTERVAL: Duration = Duration::from_millis(400);
const MAX_AGE: Duration = Duration::from_millis(900);
/// Changes are kept for only a day, and a restored database has lost some.
const RELOAD_INTERVAL: Duration = Duration::from_secs(3600);

pub struct Directory {
    store: Store,
    entries: watch::Sender<Entries>,
    /// Its lock lets one refresh serve all who wait for one.
    progress: Mutex<Progress>,
    /// Drops what the node holds for an owner or a tenant that is being erased.
    on_erasure: Box<dyn Fn(&Owner) + Send + Sync>,
}

#[derive(Default)]
pub struct Entries {
    /// It has every change that was committed before this.
    as_of: Option<Instant>,
    pub tenants: HashMap<String, Arc<Tenant>>,
    pub provider_keys: HashMap<Owner, Vec<SealedCredential>>,
    pub keys: HashMap<KeyId, StoredKey>,
    /// How many admin keys each owner has.
    pub admins: HashMap<Owner, usize>,
    pub blocked: HashSet<Owner>,
}

#[derive(Default)]
struct Progress {
    revision: i64,
    loaded_at: Option<Instant>,
    failed_at: Option<Instant>,
}

impl Entries {
    pub fn holds(&self, Access { key_id, owner }: &Access) -> bool {
        let has_tenant = |owner: &Owner| owner.tenant().is_none_or(|name| self.tenants.contains_key(name));
        key_id.is_none_or(|id| self.keys.contains_key(&id))
            && owner.as_ref().is_none_or(|owner| has_tenant(owner) && !self.blocked.contains(owner))
    }

    fn forget(&mut self, changed: &AccessChanges) {
        for owner in &changed.owners {
            self.blocked.remove(owner);
            if let Some(name) = owner.tenant()
                && owner.is_whole_tenant()
            {
                self.tenants.remove(name);
                self.provider_keys.remove(owner);
            }
        }
        for key in changed.keys.iter().filter_map(|id| self.keys.remove(id)).filter(|key| key.admin) {
            if let Some(count @ 2..) = self.admins.remove(&key.owner) {
                self.admins.insert(key.owner, count - 1);
            }
        }
    }

    fn add(&mut self, AccessRows { tenants, provider_keys, keys, blocked }: AccessRows) {
        self.tenants.extend(tenants.into_iter().map(|tenant| (tenant.name.clone(), Arc::new(tenant))));
        for row in provider_keys {
            self.provider_keys.entry(row.owner.clone()).or_default().push(row);
        }
        for key in keys {
            if key.admin {
                *self.admins.entry(key.owner.clone()).or_default() += 1;
            }
            self.keys.insert(key.id, key);
        }
        self.blocked.extend(blocked);
    }
}

impl Directory {
    pub fn new(store: Store, on_erasure: impl Fn(&Owner) + Send + Sync + 'static) -> Self {
        Self {
            store,
            entries: watch::Sender::default(),
            progress: Mutex::default(),
            on_erasure: Box::new(on_erasure),
        }
    }

    pub async fn read<T>(&self, look: impl FnOnce(&Entries) -> T) -> Result<T, StoreError> {
        if self.entries.borrow().as_of.is_none_or(|time| time.elapsed() > MAX_AGE) {
            // Without the box, every request would carry the state of a refresh.
            Box::pin(self.refresh()).await?;
        }
        Ok(look(&self.entries.borrow()))
    }

    /// Looks again before it gives up, since another node may just have made what is sought.
    pub async fn find<T>(&self, look: impl Fn(&Entries) -> Option<T>) -> Result<Option<T>, StoreError> {
        if let Some(found) = self.read(&look).await? {
            return Ok(Some(found));
        }
        Box::pin(self.refresh()).await?;
        Ok(look(&self.entries.borrow()))
    }

    pub async fn tenant(&self, name: &str) -> Result<Option<Arc<Tenant>>, StoreError> {
        self.find(|entries| entries.tenants.get(name).cloned()).await
    }

    /// Resolves when the access has been taken away.
    pub async fn ended(&self, access: &Access) {
        self.entries.subscribe().wait_for(|entries| !entries.holds(access)).await.ok();
    }

    pub async fn follow_changes(&self) {
        self.entries.subscribe().wait_for(|entries| entries.as_of.is_some()).await.ok();
        loop {
            sleep(POLL_INTERVAL).await;
            if let Err(error) = self.store.with_outage_deadline(self.refresh()).await {
                tracing::debug!(%error, "cannot read the changes to tenants and keys");
            }
        }
    }

    /// Takes in every change that has been committed so far.
    pub async fn refresh(&self) -> Result<(), StoreError> {
        let asked_at = Some(Instant::now());
        let mut progress = self.progress.lock().await;
        if self.entries.borrow().as_of >= asked_at {
            return Ok(());
        }
        // Those who have waited for a refresh share its failure, and do not each try in turn.
        if progress.failed_at >= asked_at {
            return Err(StoreError::Unavailable("cannot read tenants and keys".into()));
        }
        self.catch_up(&mut progress).await.inspect_err(|_| progress.failed_at = Some(Instant::now()))
    }

    async fn catch_up(&self, progress: &mut Progress) -> Result<(), StoreError> {
        let as_of = Some(Instant::now());
        if progress.loaded_at.is_some() {
            self.apply_changes(progress).await?;
        }
        if progress.loaded_at.is_none_or(|time| time.elapsed() > RELOAD_INTERVAL) {
            // A reload skips no change, which may be an erasure. A restored database has an earlier revision.
            let latest = self.store.access_revision().await?;
            progress.revision =
                if progress.loaded_at.is_some() { progress.revision.min(latest) } else { latest };
            let mut all = Entries::default();
            all.add(self.store.access_rows(None).await?);
            self.entries.send_replace(Entries { as_of, ..all });
            progress.loaded_at = as_of;
        }
        // The time alone wakes no stream.
        self.entries.send_if_modified(|entries| {
            entries.as_of = as_of;
            false
        });
        Ok(())
    }

    async fn apply_changes(&self, progress: &mut Progress) -> Result<(), StoreError> {
        let Some(changed) = self.store.access_changes_after(progress.revision).await? else { return Ok(()) };
        changed.erased.iter().for_each(&self.on_erasure);
        let rows = self.store.access_rows(Some(&changed)).await?;
        self.entries.send_modify(|entries| {
            entries.forget(&changed);
            entries.add(rows);
        });
        progress.revision = changed.revision;
        Ok(())
    }
}
