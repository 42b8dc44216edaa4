//! `Idempotency-Key`: a request that is sent twice creates once.

use sqlx::PgConnection;

use super::{Result, StoreError};
use crate::domain::{Owner, RunId, ThreadId};

#[derive(Clone)]
pub struct IdempotencyKey {
    pub owner: Owner,
    pub key: String,
    /// A hash of the request's path and body.
    pub fingerprint: Vec<u8>,
}

/// What a request creates.
pub(super) type Resource = (ThreadId, Option<RunId>);

/// Binds the key to what this transaction creates, or returns what an earlier request made with it.
/// A request that races with that one waits here for its commit.
pub(super) async fn reserve(
    connection: &mut PgConnection,
    key: Option<&IdempotencyKey>,
    (thread_id, run_id): Resource,
) -> Result<Option<Resource>> {
    let Some(key) = key else { return Ok(None) };
    let reserved = sqlx::query(
        "INSERT INTO runwire.idempotency_keys AS k (owner, key, fingerprint, thread_id, run_id) VALUES ($1, $2, $3, $4, $5)
         ON CONFLICT (owner, key) DO UPDATE SET fingerprint = $3, thread_id = $4, run_id = $5, created_at = now()
         WHERE k.created_at < now() - interval '24 hours'",
    )
    .bind(&key.owner)
    .bind(&key.key)
    .bind(&key.fingerprint)
    .bind(thread_id)
    .bind(run_id)
    .execute(&mut *connection)
    .await?;
    if reserved.rows_affected() == 1 {
        return Ok(None);
    }
    sqlx::query_as("SELECT thread_id, run_id FROM runwire.idempotency_keys WHERE owner = $1 AND key = $2 AND fingerprint = $3")
        .bind(&key.owner)
        .bind(&key.key)
        .bind(&key.fingerprint)
        .fetch_optional(connection)
        .await?
        .ok_or(StoreError::KeyReused)
        .map(Some)
}
