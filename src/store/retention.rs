//! Removing what has had its time. Each call takes one small batch, and skips rows that are in use.

use std::time::Duration;

use sqlx::{AssertSqlSafe, Postgres, postgres::PgArguments, query::Query};

use super::{Backlog, Store, db::Result};

const RUNS_PER_BATCH: i64 = 100;
const ROWS_PER_BATCH: i64 = 1000;

/// A table whose rows are removed some time after the one in an indexed column.
pub struct Expiring {
    table: &'static str,
    column: &'static str,
    kept_for: &'static str,
    /// What to log, if a row should not have lasted that long.
    loss: Option<&'static str>,
}

impl Expiring {
    pub const ATTACHMENT_LINKS: Self = Self::after("attachment_links", "expires_at", "0");
    pub const DELETED_HISTORIES: Self = Self::after("deleted_histories", "deleted_at", "30 days");
    /// This also clears the queue of a webhook that is no longer configured.
    pub const DELIVERIES: Self = Self {
        loss: Some("giving up on webhooks that could not be delivered for 3 days"),
        ..Self::after("webhook_deliveries", "created_at", "3 days")
    };
    pub const FILE_LINKS: Self = Self::after("file_links", "expires_at", "0");
    pub const IDEMPOTENCY_KEYS: Self = Self::after("idempotency_keys", "created_at", "24 hours");
    pub const SIGN_INS: Self = Self::after("sign_ins", "expires_at", "0");
    pub const TICKETS: Self = Self::after("tickets", "expires_at", "0");

    const fn after(table: &'static str, column: &'static str, kept_for: &'static str) -> Self {
        Self { table, column, kept_for, loss: None }
    }
}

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

    /// Removes a batch of the rows whose time is up.
    pub async fn expire(&self, Expiring { table, column, kept_for, loss }: &Expiring) -> Result<Backlog> {
        let query = sqlx::query(AssertSqlSafe(format!(
            "DELETE FROM runwire.{table} WHERE ctid = ANY (ARRAY(
                 SELECT ctid FROM runwire.{table} WHERE {column} < now() - interval '{kept_for}'
                 ORDER BY {column} LIMIT $1 FOR UPDATE SKIP LOCKED
             ))"
        )));
        let rows = self.affected(query.bind(ROWS_PER_BATCH)).await?;
        if let Some(loss) = loss
            && rows > 0
        {
            tracing::error!(rows, "{loss}");
        }
        Ok(Backlog::after_batch(rows, ROWS_PER_BATCH))
    }

    /// Planned anew each time, since these tables swing between having nothing due and a great deal.
    pub(super) async fn affected(&self, query: Query<'static, Postgres, PgArguments>) -> Result<i64> {
        let mut pinned = self.pin().await?;
        let done = query.persistent(false).execute(pinned.connection()).await?;
        pinned.commit().await?;
        Ok(done.rows_affected() as i64)
    }
}
