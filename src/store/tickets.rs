//! Tickets for event streams, of which only a hash is stored.

use super::{Store, StoreError, db::Result};
use crate::domain::{ThreadId, Timestamp};

impl Store {
    /// Returns when the ticket expires.
    pub async fn add_ticket(&self, thread: ThreadId, hash: &[u8]) -> Result<Timestamp> {
        sqlx::query_scalar(
            "INSERT INTO runwire.tickets (thread_id, hash, expires_at)
             SELECT id, $2, now() + interval '12 hours' FROM runwire.threads WHERE id = $1 FOR KEY SHARE
             RETURNING expires_at",
        )
        .bind(thread)
        .bind(hash)
        .fetch_optional(&mut *self.acquire().await?)
        .await?
        .ok_or(StoreError::NotFound("thread"))
    }

    pub async fn has_ticket(&self, thread: ThreadId, hash: &[u8]) -> Result<bool> {
        Ok(sqlx::query_scalar(
            "SELECT EXISTS (SELECT FROM runwire.tickets WHERE thread_id = $1 AND hash = $2 AND expires_at > now())",
        )
        .bind(thread)
        .bind(hash)
        .fetch_one(&mut *self.acquire().await?)
        .await?)
    }
}
