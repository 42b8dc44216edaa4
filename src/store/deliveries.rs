//! The queue of webhook deliveries, which `runwire.append` fills.

use std::time::Duration;

use sqlx::FromRow;
use uuid::Uuid;

use super::{
    Store,
    db::{Result, codec},
};
use crate::domain::{Run, RunId, RunKey, RunSummary, Timestamp};

#[derive(FromRow)]
pub struct Delivery {
    /// The same on every attempt.
    pub id: Uuid,
    pub run_id: RunId,
    /// Counts this one.
    pub attempts: i32,
    pub created_at: Timestamp,
    #[sqlx(flatten)]
    key: RunKey,
    paused_state: Option<Vec<u8>>,
}

impl Store {
    /// Takes some deliveries that are due. Unless they are settled, they are due again after `hold`.
    pub async fn claim_deliveries(
        &self,
        webhook: &str,
        most: usize,
        hold: Duration,
    ) -> Result<Vec<Delivery>> {
        let mut pinned = self.pin().await?;
        let deliveries = sqlx::query_as(
            "WITH due AS MATERIALIZED (
                 SELECT thread_id, turn, id FROM runwire.webhook_deliveries WHERE webhook = $1 AND due_at <= now()
                 ORDER BY due_at LIMIT $2 FOR NO KEY UPDATE SKIP LOCKED
             )
             UPDATE runwire.webhook_deliveries d SET attempts = attempts + 1, due_at = now() + make_interval(secs => $3)
             FROM due WHERE (d.thread_id, d.turn, d.id) = (due.thread_id, due.turn, due.id)
             RETURNING d.thread_id, d.turn, d.id, attempts, created_at, paused_state,
                 (SELECT id FROM runwire.runs r WHERE r.thread_id = d.thread_id AND r.turn = d.turn) AS run_id",
        )
        .bind(webhook)
        .bind(most as i64)
        .bind(hold.as_secs_f64())
        // A plan that was made for an empty queue would scan a full one.
        .persistent(false)
        .fetch_all(pinned.connection())
        .await?;
        pinned.commit().await?;
        Ok(deliveries)
    }

    /// The run as it was when the delivery was queued.
    pub async fn run_of(&self, delivery: &Delivery) -> Result<Run> {
        let run = self.run(delivery.run_id).await?;
        let Some(state) = &delivery.paused_state else { return Ok(run) };
        let RunSummary { status, outcome, .. } = codec::decode(state)?;
        Ok(Run { status, outcome, ended_at: None, waiting_for: None, ..run })
    }

    pub async fn finish_delivery(&self, delivery: &Delivery) -> Result<()> {
        sqlx::query("DELETE FROM runwire.webhook_deliveries WHERE thread_id = $1 AND turn = $2 AND id = $3")
            .bind(delivery.key.thread_id)
            .bind(delivery.key.turn)
            .bind(delivery.id)
            .execute(&mut *self.acquire().await?)
            .await?;
        Ok(())
    }

    pub async fn postpone_delivery(&self, delivery: &Delivery, delay: Duration) -> Result<()> {
        sqlx::query(
            "UPDATE runwire.webhook_deliveries SET due_at = now() + make_interval(secs => $4)
             WHERE thread_id = $1 AND turn = $2 AND id = $3",
        )
        .bind(delivery.key.thread_id)
        .bind(delivery.key.turn)
        .bind(delivery.id)
        .bind(delay.as_secs_f64())
        .execute(&mut *self.acquire().await?)
        .await?;
        Ok(())
    }
}
