//! The queue of webhook deliveries, which `runwire.append` fills.

use std::time::Duration;

use serde_json::{Value, json};
use sqlx::FromRow;
use uuid::Uuid;

use super::{
    Store, Transaction,
    db::{Result, codec},
    runs::read::{RunRow, select_runs},
};
use crate::domain::{Run, RunId, RunKey, RunSummary, StopReason, ThreadId, Timestamp};

#[derive(FromRow)]
pub struct Delivery {
    /// The same on every attempt.
    pub id: Uuid,
    run_id: Option<RunId>,
    /// Counts this one.
    pub attempts: i32,
    pub created_at: Timestamp,
    #[sqlx(flatten)]
    key: RunKey,
    paused_state: Option<Vec<u8>>,
    report: Option<Value>,
}

/// A run that is about to be deleted, and one of its deliveries or none.
#[derive(FromRow)]
struct RunToDelete {
    #[sqlx(flatten)]
    run: RunRow,
    delivery: Option<Uuid>,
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
             RETURNING d.thread_id, d.turn, d.id, attempts, created_at, paused_state, report,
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

    /// The run as it was when the delivery was queued. `None` if there is nothing to report.
    pub async fn report_of(&self, delivery: &Delivery) -> Result<Option<Value>> {
        let Some(id) = delivery.run_id else { return Ok(delivery.report.clone()) };
        let run = as_of(self.run(id).await?, delivery.paused_state.as_deref())?;
        if run.is_experiment {
            return Ok(None);
        }
        let is_held = run.outcome.stop_reason == Some(StopReason::Held);
        // With its attachments, the input can be larger than receivers accept.
        let mut report = json!(Run { input: None, ..run });
        if is_held {
            let mut messages = self.whole_messages_of(delivery.key).await?;
            let attachments = messages.iter_mut().flat_map(|message| message.body.attachments_mut());
            attachments.for_each(|attachment| attachment.data = None);
            report["messages"] = json!(messages);
        }
        Ok(Some(report))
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

impl Transaction {
    /// For a run that has ended without a claimant.
    pub async fn queue_deliveries(&mut self, key: RunKey, webhooks: &[&str]) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO runwire.webhook_deliveries (thread_id, turn, webhook) SELECT $1, $2, unnest($3::text[])",
        );
        query.bind(key.thread_id).bind(key.turn).bind(webhooks).execute(&mut *self.0).await?;
        Ok(())
    }

    /// Lets the deliveries of threads that are about to be deleted do without them, and reports the runs that this cuts off.
    pub(super) async fn detach_deliveries(
        &mut self,
        threads: &[ThreadId],
        webhooks: &[String],
    ) -> Result<()> {
        let query = sqlx::query_as(concat!(
            "WITH runs AS NOT MATERIALIZED (",
            select_runs!("WHERE thread_id = ANY ($1)"),
            ")
             SELECT runs.*, d.id AS delivery, paused_state FROM runs JOIN runwire.webhook_deliveries d USING (thread_id, turn)
             UNION ALL SELECT *, NULL, NULL FROM runs WHERE ended_at IS NULL AND $2"
        ));
        let rows: Vec<RunToDelete> =
            query.bind(threads).bind(!webhooks.is_empty()).fetch_all(&mut *self.0).await?;
        for RunToDelete { run, delivery, paused_state } in rows {
            let run = run.into_run();
            if run.is_experiment {
                continue;
            }
            let key = run.key();
            let query = match delivery {
                Some(id) => sqlx::query(
                    "UPDATE runwire.webhook_deliveries SET report = $1, paused_state = NULL
                     WHERE id = $2 AND thread_id = $3 AND turn = $4",
                )
                .bind(json!(as_of(run.clone(), paused_state.as_deref()).unwrap_or(run).without_text()))
                .bind(id),
                None => sqlx::query(
                    "INSERT INTO runwire.webhook_deliveries (report, webhook, thread_id, turn)
                     SELECT $1, unnest($2::text[]), $3, $4",
                )
                .bind(json!(run.cut_off().without_text()))
                .bind(webhooks),
            };
            query.bind(key.thread_id).bind(key.turn).execute(&mut *self.0).await?;
        }
        Ok(())
    }
}

fn as_of(run: Run, paused_state: Option<&[u8]>) -> Result<Run> {
    let Some(state) = paused_state else { return Ok(run) };
    let RunSummary { status, outcome, .. } = codec::decode(state)?;
    Ok(Run { status, outcome, ended_at: None, waiting_for: None, ..run })
}
