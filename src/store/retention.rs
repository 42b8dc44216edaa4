//! Removing what has had its time. Each call takes one small batch, and skips rows that are in use.

use std::time::Duration;

use sqlx::{Postgres, postgres::PgArguments, query::Query};

use super::{Backlog, Store, db::Result};

const RUNS_PER_BATCH: i64 = 100;
const ROWS_PER_BATCH: i64 = 1000;

impl Store {
    /// Removes the events of runs that ended longer ago than `retention`, each run's all at once.
    pub async fn expire_logs(&self, retention: Duration) -> Result<Backlog> {
        let expired = sqlx::query_scalar("SELECT runwire.expire_logs(now() - make_interval(secs => $1), $2)")
            .bind(retention.as_secs_f64())
            .bind(RUNS_PER_BATCH)
            .fetch_one(&mut *self.acquire().await?)
            .await?;
        Ok(Backlog::after_batch(expired, RUNS_PER_BATCH))
    }

    pub async fn expire_idempotency_keys(&self) -> Result<Backlog> {
        let query = sqlx::query(
            "DELETE FROM runwire.idempotency_keys WHERE ctid = ANY (ARRAY(
                 SELECT ctid FROM runwire.idempotency_keys WHERE created_at < now() - interval '24 hours'
                 ORDER BY created_at LIMIT $1 FOR UPDATE SKIP LOCKED
             ))",
        );
        let removed = self.affected(query.bind(ROWS_PER_BATCH)).await?;
        Ok(Backlog::after_batch(removed, ROWS_PER_BATCH))
    }

    pub async fn expire_deleted_histories(&self) -> Result<Backlog> {
        let query = sqlx::query(
            "DELETE FROM runwire.deleted_histories WHERE ctid = ANY (ARRAY(
                 SELECT ctid FROM runwire.deleted_histories WHERE deleted_at < now() - interval '30 days'
                 ORDER BY deleted_at LIMIT $1 FOR UPDATE SKIP LOCKED
             ))",
        );
        let removed = self.affected(query.bind(ROWS_PER_BATCH)).await?;
        Ok(Backlog::after_batch(removed, ROWS_PER_BATCH))
    }

    pub async fn expire_tickets(&self) -> Result<Backlog> {
        let query = sqlx::query(
            "DELETE FROM runwire.tickets WHERE ctid = ANY (ARRAY(
                 SELECT ctid FROM runwire.tickets WHERE expires_at < now()
                 ORDER BY expires_at LIMIT $1 FOR UPDATE SKIP LOCKED
             ))",
        );
        let removed = self.affected(query.bind(ROWS_PER_BATCH)).await?;
        Ok(Backlog::after_batch(removed, ROWS_PER_BATCH))
    }

    /// This also clears the queue of a webhook that is no longer configured.
    pub async fn expire_deliveries(&self) -> Result<Backlog> {
        let query = sqlx::query(
            "DELETE FROM runwire.webhook_deliveries WHERE ctid = ANY (ARRAY(
                 SELECT ctid FROM runwire.webhook_deliveries WHERE created_at < now() - interval '3 days'
                 ORDER BY created_at LIMIT $1 FOR UPDATE SKIP LOCKED
             ))",
        );
        let deliveries = self.affected(query.bind(ROWS_PER_BATCH)).await?;
        if deliveries > 0 {
            tracing::error!(deliveries, "giving up on webhooks that could not be delivered for 3 days");
        }
        Ok(Backlog::after_batch(deliveries, ROWS_PER_BATCH))
    }

    /// Planned anew each time, since these tables swing between having nothing due and a great deal.
    pub(super) async fn affected(&self, query: Query<'static, Postgres, PgArguments>) -> Result<i64> {
        let mut pinned = self.pin().await?;
        let done = query.persistent(false).execute(pinned.connection()).await?;
        pinned.commit().await?;
        Ok(done.rows_affected() as i64)
    }
}
