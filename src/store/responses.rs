//! Responses: which stretch of which run a request of the OpenAI protocols got.

use std::time::Duration;

use futures_util::TryStreamExt;
use sqlx::{FromRow, Postgres, QueryBuilder};

use super::{
    Store, StoreError, Transaction,
    db::{Lock, Result, codec},
    runs::read::{RunRow, select_runs},
};
use crate::domain::{Json, Run, RunId, RunKey, RunSpec, ThreadId, Timestamp};

#[derive(Clone, FromRow)]
pub struct ResponseRow {
    pub run_id: RunId,
    pub after_seq: i64,
    pub created_at: Timestamp,
    settings: Option<Vec<u8>>,
}

#[derive(Clone)]
pub struct NewResponse {
    pub request_digest: Vec<u8>,
    pub history_digest: Option<Vec<u8>>,
    /// `None` if it is not to be retrieved.
    pub settings: Option<Json>,
    pub created_at: Timestamp,
}

impl NewResponse {
    pub(super) fn push_insert<'q>(
        &self,
        query: &'q mut QueryBuilder<Postgres>,
        key: RunKey,
        run_id: RunId,
        after_seq: i64,
    ) -> &'q mut QueryBuilder<Postgres> {
        query
            .push("INSERT INTO runwire.responses SELECT ")
            .separated(", ")
            .push_bind(key.thread_id)
            .push_bind(key.turn)
            .push_bind(after_seq)
            .push_bind(run_id)
            .push_bind(&self.request_digest)
            .push_bind(&self.history_digest)
            .push_bind(self.settings.as_ref().map(codec::encode))
            .push_bind(self.created_at);
        query
    }
}

impl ResponseRow {
    pub fn settings(&self) -> Result<Option<Json>> {
        self.settings.as_deref().map(codec::decode).transpose()
    }
}

pub(super) const OF_RUN: &str = "SELECT * FROM runwire.responses
    WHERE (thread_id, turn) = (SELECT thread_id, turn FROM runwire.runs WHERE id = $1) ORDER BY after_seq";
pub(super) const TO_REQUEST: &str = "SELECT * FROM runwire.responses
    WHERE request_digest = $1 AND created_at > now() - make_interval(secs => $2) ORDER BY created_at DESC LIMIT 1";
pub(super) const DELETED_HISTORY: &str = "SELECT FROM runwire.deleted_histories WHERE digest = $1";
pub(super) const RUNS_ANSWERING: &str = select_runs!(
    "WHERE id = ANY (ARRAY(SELECT run_id FROM runwire.responses WHERE history_digest = $1 ORDER BY created_at DESC LIMIT $2))"
);

impl Store {
    /// A run's responses, in order.
    pub async fn responses(&self, run: RunId) -> Result<Vec<ResponseRow>> {
        let query = sqlx::query_as(OF_RUN);
        Ok(query.bind(run).fetch_all(&mut *self.acquire().await?).await?)
    }

    /// The latest response to this request, unless it is older than `max_age`.
    pub async fn response_to(&self, request_digest: &[u8], max_age: Duration) -> Result<Option<ResponseRow>> {
        let query = sqlx::query_as(TO_REQUEST);
        Ok(query
            .bind(request_digest)
            .bind(max_age.as_secs_f64())
            .fetch_optional(&mut *self.acquire().await?)
            .await?)
    }

    /// Passes the latest runs that answered this history to `visit`, each with its spec. Returns how
    /// many there were. They come one at a time, since each may hold the whole history.
    pub async fn runs_answering(
        &self,
        history_digest: &[u8],
        limit: i64,
        mut visit: impl FnMut(Run, RunSpec),
    ) -> Result<i64> {
        let query = sqlx::query_as::<_, RunRow>(RUNS_ANSWERING);
        let mut connection = self.acquire().await?;
        let mut count = 0;
        let mut rows = query.bind(history_digest).bind(limit).fetch(&mut *connection);
        while let Some(row) = rows.try_next().await? {
            let (run, spec) = row.with_spec();
            visit(run, spec);
            count += 1;
        }
        Ok(count)
    }

    /// Whether a run that answered this history has lately been deleted.
    pub async fn is_history_deleted(&self, history_digest: &[u8]) -> Result<bool> {
        let query = sqlx::query(DELETED_HISTORY).bind(history_digest);
        Ok(query.fetch_optional(&mut *self.acquire().await?).await?.is_some())
    }

    pub async fn note_conversation(&self, thread: ThreadId) -> Result<()> {
        let query = sqlx::query(
            "UPDATE runwire.threads SET is_conversation = true WHERE id = $1 AND NOT is_conversation",
        );
        query.bind(thread).execute(&mut *self.acquire().await?).await?;
        Ok(())
    }

    /// Makes a response unretrievable.
    pub async fn forget_response(&self, key: RunKey, after_seq: i64) -> Result<()> {
        let forget = sqlx::query(
            "UPDATE runwire.responses SET settings = NULL WHERE thread_id = $1 AND turn = $2 AND after_seq = $3",
        );
        forget
            .bind(key.thread_id)
            .bind(key.turn)
            .bind(after_seq)
            .execute(&mut *self.acquire().await?)
            .await?;
        Ok(())
    }

    /// Whether the thread is no conversation, and holds only responses that cannot be retrieved.
    pub async fn is_thread_forgotten(&self, thread: ThreadId) -> Result<bool> {
        let is_unused = sqlx::query_scalar(
            "SELECT bool_and(r.run_id IS NOT NULL AND r.settings IS NULL)
                    AND NOT (SELECT is_conversation FROM runwire.threads WHERE id = $1)
             FROM runwire.runs LEFT JOIN runwire.responses r USING (thread_id, turn) WHERE thread_id = $1",
        );
        let is_unused: Option<bool> = is_unused.bind(thread).fetch_one(&mut *self.acquire().await?).await?;
        Ok(is_unused.unwrap_or(false))
    }
}

impl Transaction {
    pub async fn insert_response(
        &mut self,
        key: RunKey,
        run_id: RunId,
        after_seq: i64,
        new: &NewResponse,
    ) -> Result<()> {
        new.push_insert(&mut QueryBuilder::new(""), key, run_id, after_seq)
            .build()
            .execute(&mut *self.0)
            .await?;
        Ok(())
    }

    /// Locks the thread, of which this must still be the last turn.
    pub async fn lock_if_last(&mut self, key: RunKey) -> Result<Lock> {
        let query =
            sqlx::query_scalar("SELECT last_turn = $2 FROM runwire.threads WHERE id = $1 FOR NO KEY UPDATE");
        let is_last = query.bind(key.thread_id).bind(key.turn).fetch_optional(&mut *self.0).await?;
        is_last.map(Lock::held_if).ok_or(StoreError::NotFound("thread"))
    }
}
