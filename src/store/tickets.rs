//! Tickets for event streams, of which only a hash is stored.

use sqlx::FromRow;

use super::{Store, StoreError, db::Result};
use crate::domain::{KeyId, Owner, ThreadId, Timestamp};

#[derive(FromRow)]
pub struct TicketRow {
    pub expires_at: Timestamp,
    pub provider_errors: bool,
    pub maker: Option<Owner>,
    pub maker_key_id: Option<KeyId>,
}

impl Store {
    pub async fn add_ticket(&self, thread: ThreadId, hash: &[u8], row: TicketRow) -> Result<()> {
        let added = sqlx::query(
            "INSERT INTO runwire.tickets (thread_id, hash, expires_at, provider_errors, maker, maker_key_id)
             SELECT id, $2, $3, $4, $5, $6 FROM runwire.threads WHERE id = $1 FOR KEY SHARE",
        )
        .bind(thread)
        .bind(hash)
        .bind(row.expires_at)
        .bind(row.provider_errors)
        .bind(row.maker)
        .bind(row.maker_key_id)
        .execute(&mut *self.acquire().await?)
        .await?;
        if added.rows_affected() == 1 { Ok(()) } else { Err(StoreError::NotFound("thread")) }
    }

    /// The ticket that has one of these hashes, unless it has expired.
    pub async fn ticket(&self, thread: ThreadId, hashes: &[Vec<u8>]) -> Result<Option<TicketRow>> {
        let query = sqlx::query_as(
            "SELECT * FROM runwire.tickets WHERE thread_id = $1 AND hash = ANY ($2) AND expires_at > now()",
        );
        Ok(query.bind(thread).bind(hashes).fetch_optional(&mut *self.acquire().await?).await?)
    }
}
