//! Requests to cancel. Each also reaches all sub-agents below its run.

use crate::{
    domain::{RunId, RunKey, ThreadId},
    store::{Store, Transaction, db::Result},
};

impl Store {
    /// Returns the runs whose nodes must be told.
    pub async fn request_cancel(&self, key: RunKey) -> Result<Vec<RunKey>> {
        let query = sqlx::query_as(
            "SELECT * FROM runwire.cancel_trees(ARRAY(SELECT run_id FROM runwire.queue WHERE thread_id = $1 AND turn = $2))",
        );
        Ok(query.bind(key.thread_id).bind(key.turn).fetch_all(&mut *self.acquire().await?).await?)
    }

    /// Like [`Self::request_cancel`], for all runs that this one has started.
    pub async fn cancel_children(&self, parent: RunId) -> Result<Vec<RunKey>> {
        let query = sqlx::query_as(
            "SELECT * FROM runwire.cancel_trees(ARRAY(SELECT id FROM runwire.runs WHERE parent_run_id = $1 AND ended_at IS NULL))",
        );
        Ok(query.bind(parent).fetch_all(&mut *self.acquire().await?).await?)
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
        let query = sqlx::query(
            "SELECT FROM runwire.cancel_trees(ARRAY(SELECT run_id FROM runwire.queue WHERE thread_id = $1 ORDER BY turn))",
        );
        query.bind(thread_id).execute(&mut *self.0).await?;
        Ok(())
    }
}
