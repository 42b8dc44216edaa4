//! `Idempotency-Key`: a request that is sent twice creates once.

use sqlx::{Postgres, QueryBuilder};

use super::{Store, Transaction, db::Result};
use crate::domain::{Owner, RunId, ThreadId};

#[derive(Clone)]
pub struct IdempotencyKey {
    pub owner: Owner,
    pub key: String,
    /// A hash of the request's path and body.
    pub fingerprint: Vec<u8>,
}

impl IdempotencyKey {
    /// Adds the statement that binds an unused key to a run.
    pub(super) fn push_insert<'q>(
        &self,
        query: &'q mut QueryBuilder<Postgres>,
        thread_id: ThreadId,
        run_id: RunId,
    ) -> &'q mut QueryBuilder<Postgres> {
        query.push(
            "INSERT INTO runwire.idempotency_keys (owner, key, fingerprint, thread_id, run_id) SELECT ",
        );
        let mut values = query.separated(", ");
        values.push_bind(&self.owner).push_bind(&self.key).push_bind(&self.fingerprint);
        values.push_bind(thread_id).push_bind(run_id);
        query
    }
}

pub enum Reservation {
    /// The key now belongs to this request.
    New,
    /// The same request came before, and made this.
    Repeat(ThreadId, Option<RunId>),
    /// The key belongs to another request.
    Conflict,
}

impl Store {
    /// The run that a key has been bound to, whatever its request was.
    pub async fn run_of_key(&self, owner: &Owner, key: &str) -> Result<Option<RunId>> {
        let query = sqlx::query_scalar(
            "SELECT run_id FROM runwire.idempotency_keys
             WHERE owner = $1 AND key = $2 AND run_id IS NOT NULL AND created_at >= now() - interval '24 hours'",
        );
        Ok(query.bind(owner).bind(key).fetch_optional(&mut *self.acquire().await?).await?)
    }
}

impl Transaction {
    /// Binds the key to what this transaction creates. A request that races with another waits here for
    /// that one's commit.
    pub async fn reserve_key(
        &mut self,
        key: &IdempotencyKey,
        thread_id: ThreadId,
        run_id: Option<RunId>,
    ) -> Result<Reservation> {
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
        .execute(&mut *self.0)
        .await?;
        if reserved.rows_affected() == 1 {
            return Ok(Reservation::New);
        }
        let earlier: Option<(ThreadId, Option<RunId>)> = sqlx::query_as(
            "SELECT thread_id, run_id FROM runwire.idempotency_keys WHERE owner = $1 AND key = $2 AND fingerprint = $3",
        )
        .bind(&key.owner)
        .bind(&key.key)
        .bind(&key.fingerprint)
        .fetch_optional(&mut *self.0)
        .await?;
        Ok(earlier
            .map_or(Reservation::Conflict, |(thread_id, run_id)| Reservation::Repeat(thread_id, run_id)))
    }
}
