//! Enforces the `stored_bytes` quota: whatever would take an owner past it is refused.

use super::{Error, Result, Service};
use crate::{
    domain::{Owner, StorageLimit},
    store::Transaction,
};

impl Service {
    /// Checks the quota inside `tx`, so that the check is exact even for concurrent requests.
    pub(super) async fn ensure_storage_in(
        &self,
        tx: &mut Transaction,
        owner: &Owner,
        bytes: usize,
    ) -> Result<()> {
        refuse_if_over(tx.storage_exceeded_by(owner, &self.config.quota, bytes).await?)
    }

    /// Checks the quota outside a transaction, so concurrent requests may overshoot it. This is for additions that are
    /// small, or that an end user makes one at a time.
    pub(super) async fn ensure_storage(&self, owner: &Owner, bytes: usize) -> Result<()> {
        if !self.may_have_quota(owner) {
            return Ok(());
        }
        refuse_if_over(self.store.quota_status(owner, &self.config.quota).await?.storage_exceeded_by(bytes))
    }

    pub(super) fn may_have_quota(&self, owner: &Owner) -> bool {
        owner.is_end_user() || owner.tenant().is_some() || self.worker.knows_of_quotas()
    }
}

pub(super) fn refuse_if_over(limit: Option<StorageLimit>) -> Result<()> {
    limit.map_or(Ok(()), |limit| Err(Error::StorageFull(limit)))
}
