//! How much each owner has stored. Triggers note each change, and housekeeping adds the changes up.

use crate::{
    domain::{Owner, Quota, ThreadId},
    store::{Backlog, Store, Transaction, db::Result},
};

const CHANGES_PER_BATCH: i64 = 10_000;

/// What a transaction is about to store.
#[derive(Clone, Copy)]
pub enum Addition {
    Bytes(usize),
    /// This many of a thread's first messages.
    CopyOf(ThreadId, i32),
}

impl Transaction {
    /// The owner's `stored_bytes`, if it has no room for `addition`. Other transactions that ask wait for this one, so
    /// lock a thread before this, and not after.
    pub async fn storage_exceeded_by(
        &mut self,
        owner: &Owner,
        default: &Quota,
        addition: Addition,
    ) -> Result<Option<i64>> {
        let (bytes, source, length) = match addition {
            Addition::Bytes(bytes) => (bytes as i64, None, 0),
            Addition::CopyOf(source, length) => (0, Some(source), length),
        };
        let query = sqlx::query_scalar("SELECT runwire.storage_exceeded_by($1, $2, $3, $4, $5)");
        Ok(query
            .bind(owner)
            .bind(default.stored_bytes)
            .bind(bytes)
            .bind(source)
            .bind(length)
            .fetch_one(&mut *self.0)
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
