//! Calls to deferred tools, and what the tools post.
//!
//! Whoever writes a call's outcome locks the call first, so the first outcome wins. The run's own row is locked
//! before that, in the order of a deletion.

use std::time::Duration;

use sqlx::FromRow;

use crate::{
    domain::{CallOutcome, Callback, HookScope, Owner, Progress, RunId, RunSpec, ThreadId, Timestamp},
    store::{
        Store, StoreError, Transaction,
        db::{Result, codec},
    },
};

/// The call that a token is good for.
#[derive(FromRow)]
pub struct DeferredCall {
    pub run_id: RunId,
    pub thread_id: ThreadId,
    pub call_id: String,
    pub tool: String,
    pub owner: Owner,
    /// It is read only for an unfinished call of a run with hooks.
    spec: Option<Vec<u8>>,
}

impl DeferredCall {
    pub fn hook_scope(&self) -> Result<HookScope> {
        let spec: Option<RunSpec> = self.spec.as_deref().map(codec::decode).transpose()?;
        Ok(spec.map(|spec| spec.hook_scope()).unwrap_or_default())
    }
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

#[derive(FromRow)]
struct CallbackRow {
    progress: Vec<Vec<u8>>,
    outcome: Option<Vec<u8>>,
    created_at: Timestamp,
    expires_at: Timestamp,
    has_expired: bool,
}

#[derive(FromRow)]
struct LockedRow {
    outcome: Option<Vec<u8>>,
    run_is_over: bool,
    has_expired: bool,
    reports: i32,
    age_secs: f64,
    secs_since_report: f64,
}

/// Locks the call `$2` of the run `$1`.
macro_rules! lock_call {
    () => {
        "SELECT FROM runwire.callbacks
         WHERE run_id = (SELECT id FROM runwire.runs WHERE id = $1 FOR KEY SHARE) AND call_id = $2 FOR NO KEY UPDATE"
    };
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
            "WITH run AS (SELECT run_id FROM runwire.queue WHERE run_id = $1 AND epoch = $2 FOR SHARE)
             INSERT INTO runwire.callbacks AS c (run_id, call_id, tool, token_hashes, expires_at)
             SELECT run_id, $3, $4, ARRAY[$5], now() + make_interval(secs => $6) FROM run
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

    pub async fn close_callback(&self, (run, epoch): (RunId, i32), call_id: &str) -> Result<()> {
        let query = sqlx::query(
            "DELETE FROM runwire.callbacks
             WHERE run_id = (SELECT run_id FROM runwire.queue WHERE run_id = $1 AND epoch = $2 FOR SHARE) AND call_id = $3",
        );
        query.bind(run).bind(epoch).bind(call_id).execute(&mut *self.acquire().await?).await?;
        Ok(())
    }

    /// Without its first `reported` reports.
    pub async fn callback(&self, run: RunId, call_id: &str, reported: i32) -> Result<Option<Callback>> {
        let row: Option<CallbackRow> = sqlx::query_as(
            "SELECT created_at, expires_at, expires_at <= now() AS has_expired,
                    ARRAY(SELECT body FROM runwire.inbox WHERE run_id = $1 AND kind = 'progress' AND call_id = $2
                          ORDER BY id OFFSET $3) AS progress,
                    (SELECT body FROM runwire.inbox WHERE run_id = $1 AND kind = 'outcome' AND call_id = $2) AS outcome
             FROM runwire.callbacks WHERE run_id = $1 AND call_id = $2",
        )
        .bind(run)
        .bind(call_id)
        .bind(reported)
        .fetch_optional(&mut *self.acquire().await?)
        .await?;
        let Some(row) = row else { return Ok(None) };
        Ok(Some(Callback {
            progress: row.progress.iter().map(|report| codec::decode(report)).collect::<Result<_>>()?,
            outcome: row.outcome.as_deref().map(codec::decode).transpose()?,
            created_at: row.created_at,
            expires_at: row.expires_at,
            has_expired: row.has_expired,
        }))
    }

    /// For the claimant, which need not be woken. Does nothing if the call has an outcome.
    pub async fn settle_callback(&self, run: RunId, call_id: &str, outcome: &CallOutcome) -> Result<()> {
        let query = sqlx::query(concat!(
            "INSERT INTO runwire.inbox (run_id, kind, call_id, body) SELECT $1, 'outcome', $2, $3 FROM (",
            lock_call!(),
            ") locked ON CONFLICT DO NOTHING"
        ));
        query
            .bind(run)
            .bind(call_id)
            .bind(codec::encode(outcome))
            .execute(&mut *self.acquire().await?)
            .await?;
        Ok(())
    }

    pub async fn deferred_call(&self, run: RunId, token_hash: &[u8]) -> Result<Option<DeferredCall>> {
        Ok(sqlx::query_as(
            "SELECT run_id, thread_id, call_id, tool, owner,
                    CASE WHEN EXISTS (SELECT FROM runwire.queue q, unnest(q.needs) need WHERE q.run_id = $1 AND need LIKE 'hook %')
                          AND NOT EXISTS (SELECT FROM runwire.inbox i WHERE i.run_id = $1 AND i.kind = 'outcome' AND i.call_id = c.call_id)
                         THEN spec END AS spec
             FROM runwire.callbacks c JOIN runwire.runs ON id = run_id
             WHERE run_id = $1 AND $2 = ANY (token_hashes)",
        )
        .bind(run)
        .bind(token_hash)
        .fetch_optional(&mut *self.acquire().await?)
        .await?)
    }
}

impl Transaction {
    pub async fn lock_callback(&mut self, call: &DeferredCall) -> Result<LockedCallback> {
        let lock = sqlx::query(lock_call!()).bind(call.run_id).bind(&call.call_id);
        lock.fetch_optional(&mut *self.0).await?.ok_or(StoreError::NotFound("run"))?;
        // A statement of its own, to see what the lock's last holder added.
        let row: LockedRow = sqlx::query_as(
            "SELECT (SELECT body FROM runwire.inbox WHERE run_id = $1 AND kind = 'outcome' AND call_id = $2) AS outcome,
                    (SELECT count(*)::integer FROM runwire.inbox WHERE run_id = $1 AND kind = 'progress' AND call_id = $2) AS reports,
                    coalesce((SELECT cancel_requested FROM runwire.queue WHERE run_id = $1), true) AS run_is_over,
                    expires_at <= now() AS has_expired,
                    extract(epoch FROM now() - created_at)::float8 AS age_secs,
                    extract(epoch FROM now() - reported_at)::float8 AS secs_since_report
             FROM runwire.callbacks WHERE run_id = $1 AND call_id = $2",
        )
        .bind(call.run_id)
        .bind(&call.call_id)
        .fetch_one(&mut *self.0)
        .await?;
        let duration = |seconds| Duration::try_from_secs_f64(seconds).unwrap_or_default();
        Ok(LockedCallback {
            outcome: row.outcome.as_deref().map(codec::decode).transpose()?,
            run_is_over: row.run_is_over,
            has_expired: row.has_expired,
            reports: row.reports,
            age: duration(row.age_secs),
            since_report: duration(row.secs_since_report),
        })
    }

    pub async fn post_outcome(&mut self, call: &DeferredCall, outcome: &CallOutcome) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO runwire.inbox (run_id, kind, call_id, body, news_generation)
             VALUES ($1, 'outcome', $2, $3, runwire.join_generation())",
        );
        query
            .bind(call.run_id)
            .bind(&call.call_id)
            .bind(codec::encode(outcome))
            .execute(&mut *self.0)
            .await?;
        Ok(())
    }

    pub async fn post_progress(&mut self, call: &DeferredCall, report: &Progress) -> Result<()> {
        let query = sqlx::query(
            "WITH reported AS (UPDATE runwire.callbacks SET reported_at = now() WHERE run_id = $1 AND call_id = $2)
             INSERT INTO runwire.inbox (run_id, kind, call_id, body, news_generation)
             VALUES ($1, 'progress', $2, $3, runwire.join_generation())",
        );
        query.bind(call.run_id).bind(&call.call_id).bind(codec::encode(report)).execute(&mut *self.0).await?;
        Ok(())
    }
}
