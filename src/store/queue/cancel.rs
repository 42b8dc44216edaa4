//! Requests to cancel. The run's claimant acts on one, so a run that has no claimant becomes ready to get one.

use crate::{
    domain::{RunId, RunKey, ThreadId},
    store::{Store, Transaction, db::Result},
};

macro_rules! request_cancel {
    ($which:literal) => {
        sqlx::query(concat!(
            "UPDATE runwire.queue
             SET cancel_requested = true, state = CASE WHEN state = 'claimed' THEN state ELSE 'ready' END, wake_at = NULL
             WHERE ",
            $which
        ))
    };
}

impl Store {
    pub async fn request_cancel(&self, key: RunKey) -> Result<()> {
        let query = request_cancel!("thread_id = $1 AND turn = $2");
        query.bind(key.thread_id).bind(key.turn).execute(&mut *self.acquire().await?).await?;
        Ok(())
    }
}

impl Transaction {
    /// Whether the run has been asked to cancel, or has ended that way.
    pub async fn is_cancelled(&mut self, run: RunId) -> Result<bool> {
        let query = sqlx::query_scalar(
            "SELECT EXISTS (SELECT FROM runwire.queue WHERE run_id = $1 AND cancel_requested)
                 OR EXISTS (SELECT FROM runwire.runs WHERE id = $1 AND final_status = 'cancelled')",
        );
        Ok(query.bind(run).fetch_one(&mut *self.0).await?)
    }

    /// Asks all of a thread's unfinished runs to cancel.
    pub async fn cancel_unfinished(&mut self, thread_id: ThreadId) -> Result<()> {
        let query = request_cancel!(
            "thread_id = $1
             AND turn = ANY (ARRAY(SELECT turn FROM runwire.queue WHERE thread_id = $1 ORDER BY turn FOR NO KEY UPDATE))"
        );
        query.bind(thread_id).execute(&mut *self.0).await?;
        Ok(())
    }
}
