//! The answers to a pause. The run gets them with its next claim.

use crate::{
    domain::{Action, Run, RunId, pause_expiry},
    store::{
        Store, StoreError, Transaction,
        db::{Result, Write, codec},
    },
};

impl Store {
    /// For answers that were too large to come with the claim.
    pub async fn answers(&self, run: RunId) -> Result<Vec<Action>> {
        let query =
            sqlx::query_scalar("SELECT body FROM runwire.inbox WHERE run_id = $1 AND kind = 'answers'");
        let body: Option<Vec<u8>> = query.bind(run).fetch_optional(&mut *self.acquire().await?).await?;
        codec::decode(&body.ok_or(StoreError::NotFound("run"))?)
    }
}

impl Transaction {
    /// Stores the answers to the pause that `run` shows, unless that pause is over.
    pub async fn answer(&mut self, run: &Run, actions: &[Action]) -> Result<Write> {
        // The expiry tells one pause from the next. Clearing it closes the pause to other answers.
        let answered = sqlx::query(
            "WITH pause AS (
                 UPDATE runwire.queue SET wake_at = NULL
                 WHERE run_id = $1 AND status = 'paused' AND wake_at = $2 AND wake_at > now() RETURNING run_id
             )
             INSERT INTO runwire.inbox (run_id, kind, body, news_generation)
             SELECT run_id, 'answers', $3, runwire.join_generation() FROM pause",
        )
        .bind(run.id)
        .bind(pause_expiry(&run.outcome.pending_actions))
        .bind(codec::encode(&actions))
        .execute(&mut *self.0)
        .await?;
        Ok(answered.into())
    }
}
