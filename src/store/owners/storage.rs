//! How much each owner has stored. Triggers note each change, and housekeeping adds the changes up.

use crate::{
    domain::{Owner, Quota, StorageLimit},
    store::{Backlog, Store, Transaction, db::Result},
};

const CHANGES_PER_BATCH: i64 = 10_000;

impl Transaction {
    /// The owner's or its tenant's `stored_bytes`, if that has no room for `bytes`. Other transactions that ask wait for this one, so
    /// lock a thread before this, and not after.
    pub async fn storage_exceeded_by(
        &mut self,
        owner: &Owner,
        default: &Quota,
        bytes: usize,
    ) -> Result<Option<StorageLimit>> {
        let query = sqlx::query_as("SELECT * FROM runwire.storage_exceeded_by($1, $2, $3)");
        Ok(query
            .bind(owner)
            .bind(default.stored_bytes)
            .bind(bytes as i64)
            .fetch_optional(&mut *self.0)
            .await?)
    }
}

impl Store {
    /// Adds a batch of changes to the totals.
    pub async fn total_storage(&self) -> Result<Backlog> {
        let query = sqlx::query_scalar("SELECT runwire.total_storage($1)").bind(CHANGES_PER_BATCH);
        let added = query.fetch_one(&mut *self.acquire().await?).await?;
        Ok(Backlog::after_batch(added, CHANGES_PER_BATCH))
    }
}
