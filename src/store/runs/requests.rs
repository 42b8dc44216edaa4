//! What callers change about a run: its metadata, and the cancels and answers that its claimant acts on.

use sqlx::types::Json as Jsonb;

use super::read::answerable;
use crate::{
    domain::{Action, Json, Run, RunId, RunKey, RunSpec, ThreadId, pause_expiry},
    store::{
        Store, Transaction,
        db::{Result, codec},
    },
};

impl Store {
    /// A chat's run keeps its `chat_id`.
    pub async fn set_run_metadata(&self, id: RunId, metadata: &Json) -> Result<()> {
        sqlx::query(
            "UPDATE runwire.runs r SET metadata = $2 || coalesce((
                 SELECT jsonb_build_object('chat_id', chat_id) FROM runwire.threads
                 WHERE id = r.thread_id AND chat_id = r.metadata ->> 'chat_id'
             ), '{}')
             WHERE id = $1",
        )
        .bind(id)
        .bind(Jsonb(metadata))
        .execute(&mut *self.acquire().await?)
        .await?;
        Ok(())
    }

    /// A run without a claimant becomes due, to be claimed for this.
    pub async fn request_cancel(&self, key: RunKey) -> Result<()> {
        sqlx::query(
            "UPDATE runwire.runs SET cancel_requested = true, due_at = CASE WHEN node_id IS NULL THEN '-infinity'::timestamptz END
             WHERE thread_id = $1 AND turn = $2 AND ended_at IS NULL",
        )
        .bind(key.thread_id)
        .bind(key.turn)
        .execute(&mut *self.acquire().await?)
        .await?;
        Ok(())
    }
}

impl Transaction {
    /// Stores the answers to the pause that `run` shows.
    /// Returns `false` if that pause is over.
    pub async fn answer(&mut self, run: &Run, actions: &[Action]) -> Result<bool> {
        let answered = sqlx::query(concat!(
            "UPDATE runwire.runs SET answers = $3,  due_at = '-infinity'
             WHERE thread_id = $1 AND turn = $2 AND due_at = $4 AND ",
            answerable!()
        ))
        .bind(run.thread_id)
        .bind(run.turn)
        .bind(codec::encode(&actions))
        .bind(pause_expiry(&run.outcome.pending_actions))
        .execute(&mut *self.0)
        .await?;
        Ok(answered.rows_affected() == 1)
    }

    /// The run takes it up when it is next claimed.
    pub async fn set_spec(&mut self, key: RunKey, spec: &RunSpec) -> Result<()> {
        let query = sqlx::query("UPDATE runwire.runs SET spec = $3 WHERE thread_id = $1 AND turn = $2");
        query.bind(key.thread_id).bind(key.turn).bind(codec::encode(spec)).execute(&mut *self.0).await?;
        Ok(())
    }

    /// Asks all of a thread's unfinished runs to cancel.
    pub async fn cancel_unfinished(&mut self, thread_id: ThreadId) -> Result<()> {
        sqlx::query(
            "UPDATE runwire.runs
             SET cancel_requested = true, due_at = CASE WHEN node_id IS NULL THEN '-infinity'::timestamptz END
             WHERE thread_id = $1 AND turn = ANY (ARRAY(
                 SELECT turn FROM runwire.runs WHERE thread_id = $1 AND ended_at IS NULL ORDER BY turn FOR NO KEY UPDATE
             ))",
        )
        .bind(thread_id)
        .execute(&mut *self.0)
        .await?;
        Ok(())
    }
}
