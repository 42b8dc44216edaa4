//! Calls to deferred tools, and the runs that wait for them.
//!
//! A post and the start of a wait both lock the run first, so either the post finds the run waiting and wakes
//! it, or the wait finds the post.

use std::time::Duration;

use sqlx::FromRow;

use super::{
    Store, StoreError, Transaction,
    db::{Result, codec},
};
use crate::domain::{CallOutcome, Callback, Owner, Progress, RunId, Timestamp, Wait};

/// The call that a token is good for.
#[derive(FromRow)]
pub struct DeferredCall {
    run_id: RunId,
    call_id: String,
    pub tool: String,
    pub owner: Owner,
}

/// What decides whether a post is taken.
pub struct LockedCallback {
    pub outcome: Option<CallOutcome>,
    /// It has ended, or has been asked to cancel.
    pub run_is_over: bool,
    pub has_expired: bool,
    pub reports: i32,
    pub age: Duration,
    pub since_report: Duration,
}

impl Store {
    /// For the claimant at `epoch`. A call that is sent again gains a token and keeps its expiry, which is returned.
    pub async fn open_callback(
        &self,
        (run, epoch): (RunId, i32),
        call_id: &str,
        tool: &str,
        token_hash: &[u8],
        timeout: Duration,
    ) -> Result<Timestamp> {
        sqlx::query_scalar(
            "WITH run AS (SELECT id FROM runwire.runs WHERE id = $1 AND epoch = $2 FOR NO KEY UPDATE)
             INSERT INTO runwire.callbacks AS c (run_id, call_id, tool, token_hashes, expires_at)
             SELECT id, $3, $4, ARRAY[$5], now() + make_interval(secs => $6) FROM run
             ON CONFLICT (run_id, call_id) DO UPDATE SET token_hashes = c.token_hashes || excluded.token_hashes
             RETURNING expires_at",
        )
        .bind(run)
        .bind(epoch)
        .bind(call_id)
        .bind(tool)
        .bind(token_hash)
        .bind(timeout.as_secs_f64())
        .fetch_optional(&mut *self.acquire().await?)
        .await?
        .ok_or(StoreError::NotFound("run"))
    }

    /// Without its first `reported` reports.
    pub async fn callback(&self, run: RunId, call_id: &str, reported: i32) -> Result<Option<Callback>> {
        type Row = (Vec<Vec<u8>>, Option<Vec<u8>>, Timestamp, Timestamp, bool);
        let row: Option<Row> = sqlx::query_as(
            "SELECT progress[$3 + 1:], outcome, created_at, expires_at, expires_at <= now()
             FROM runwire.callbacks WHERE run_id = $1 AND call_id = $2",
        )
        .bind(run)
        .bind(call_id)
        .bind(reported)
        .fetch_optional(&mut *self.acquire().await?)
        .await?;
        let Some((progress, outcome, created_at, expires_at, has_expired)) = row else { return Ok(None) };
        Ok(Some(Callback {
            progress: progress.iter().map(|report| codec::decode(report)).collect::<Result<_>>()?,
            outcome: outcome.as_deref().map(codec::decode).transpose()?,
            created_at,
            expires_at,
            has_expired,
        }))
    }

    /// Does nothing if the call has an outcome.
    pub async fn settle_callback(&self, run: RunId, call_id: &str, outcome: &CallOutcome) -> Result<()> {
        sqlx::query("UPDATE runwire.callbacks SET outcome = $3 WHERE run_id = $1 AND call_id = $2 AND outcome IS NULL")
            .bind(run)
            .bind(call_id)
            .bind(codec::encode(outcome))
            .execute(&mut *self.acquire().await?)
            .await?;
        Ok(())
    }

    /// Gives up the claim until there is news of `wait`. Returns whether the run is due at once.
    pub async fn release_until(&self, (run, epoch): (RunId, i32), wait: &Wait) -> Result<bool> {
        let (call_ids, reported): (Vec<String>, Vec<i32>) = wait.callbacks.iter().cloned().unzip();
        let mut tx = self.begin().await?;
        tx.lock_run(run).await?;
        let is_due = sqlx::query_scalar(
            "UPDATE runwire.runs SET node_id = NULL, epoch = epoch + 1, awaits_subagents = $5, due_at = least(
                 CASE WHEN cancel_requested THEN '-infinity'::timestamptz END,
                 (SELECT min(CASE WHEN outcome IS NOT NULL OR cardinality(progress) > reported
                                  THEN '-infinity' ELSE expires_at END)
                  FROM unnest($3::text[], $4::integer[]) calls (call_id, reported)
                  JOIN runwire.callbacks USING (call_id) WHERE run_id = $1)
             )
             WHERE id = $1 AND epoch = $2 RETURNING due_at IS NOT DISTINCT FROM '-infinity'",
        )
        .bind(run)
        .bind(epoch)
        .bind(call_ids)
        .bind(reported)
        .bind(wait.subagents)
        .fetch_optional(&mut *tx.0)
        .await?;
        tx.commit().await?;
        Ok(is_due.unwrap_or(true))
    }

    /// Makes a batch of the runs due whose wait has expired. Returns whether there were any.
    pub async fn wake_expired_callbacks(&self) -> Result<bool> {
        let woken = sqlx::query(
            "UPDATE runwire.runs SET due_at = '-infinity'
             WHERE id = ANY (ARRAY(
                 SELECT id FROM runwire.runs WHERE status = 'running' AND due_at > '-infinity' AND due_at <= now()
                 ORDER BY due_at LIMIT 100 FOR NO KEY UPDATE SKIP LOCKED
             ))",
        )
        .execute(&mut *self.acquire().await?)
        .await?;
        Ok(woken.rows_affected() > 0)
    }

    pub async fn deferred_call(&self, run: RunId, token_hash: &[u8]) -> Result<Option<DeferredCall>> {
        Ok(sqlx::query_as(
            "SELECT run_id, call_id, tool, owner FROM runwire.callbacks JOIN runwire.runs ON id = run_id
             WHERE run_id = $1 AND $2 = ANY (token_hashes)",
        )
        .bind(run)
        .bind(token_hash)
        .fetch_optional(&mut *self.acquire().await?)
        .await?)
    }
}

impl Transaction {
    /// Returns whether the run has ended, or has been asked to cancel.
    async fn lock_run(&mut self, run: RunId) -> Result<bool> {
        sqlx::query_scalar("SELECT cancel_requested OR ended_at IS NOT NULL FROM runwire.runs WHERE id = $1 FOR NO KEY UPDATE")
            .bind(run)
            .fetch_optional(&mut *self.0)
            .await?
            .ok_or(StoreError::NotFound("run"))
    }

    pub async fn lock_callback(&mut self, call: &DeferredCall) -> Result<LockedCallback> {
        let run_is_over = self.lock_run(call.run_id).await?;
        let (outcome, has_expired, reports, age, since_report): (Option<Vec<u8>>, _, _, _, _) = sqlx::query_as(
            "SELECT outcome, expires_at <= now(), cardinality(progress),
                    extract(epoch FROM now() - created_at)::float8, extract(epoch FROM now() - reported_at)::float8
             FROM runwire.callbacks WHERE run_id = $1 AND call_id = $2 FOR NO KEY UPDATE",
        )
        .bind(call.run_id)
        .bind(&call.call_id)
        .fetch_one(&mut *self.0)
        .await?;
        let duration = |seconds| Duration::try_from_secs_f64(seconds).unwrap_or_default();
        Ok(LockedCallback {
            outcome: outcome.as_deref().map(codec::decode).transpose()?,
            run_is_over,
            has_expired,
            reports,
            age: duration(age),
            since_report: duration(since_report),
        })
    }

    pub async fn post_outcome(&mut self, call: &DeferredCall, outcome: &CallOutcome) -> Result<()> {
        let update = "UPDATE runwire.callbacks SET outcome = $3 WHERE run_id = $1 AND call_id = $2";
        self.post(update, call, codec::encode(outcome)).await
    }

    pub async fn post_progress(&mut self, call: &DeferredCall, report: &Progress) -> Result<()> {
        let update = "UPDATE runwire.callbacks SET progress = array_append(progress, $3), reported_at = now()
                      WHERE run_id = $1 AND call_id = $2";
        self.post(update, call, codec::encode(report)).await
    }

    /// Stores `value`, and makes the run due if it waits.
    async fn post(&mut self, update: &'static str, call: &DeferredCall, value: Vec<u8>) -> Result<()> {
        sqlx::query(update).bind(call.run_id).bind(&call.call_id).bind(value).execute(&mut *self.0).await?;
        sqlx::query("UPDATE runwire.runs SET due_at = '-infinity' WHERE id = $1 AND status = 'running' AND node_id IS NULL")
            .bind(call.run_id)
            .execute(&mut *self.0)
            .await?;
        Ok(())
    }
}
