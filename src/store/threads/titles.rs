//! Titles that a model writes. Each is the answer of a run on a child of the thread that it names.

use sqlx::{FromRow, PgConnection};

use crate::{
    domain::{RunId, ThreadId},
    store::{Store, Transaction, db::Result},
};

/// A run that was to write a title, and has ended.
#[derive(FromRow)]
pub struct EndedTitleRun {
    pub run_id: RunId,
    thread_id: ThreadId,
    parent_thread_id: ThreadId,
}

/// Whether the thread has no title, and none is being written.
async fn lacks_title(connection: &mut PgConnection, id: ThreadId) -> Result<bool> {
    Ok(sqlx::query_scalar(
        "SELECT EXISTS (SELECT FROM runwire.threads WHERE id = $1 AND title IS NULL AND parent_thread_id IS NULL)
            AND NOT EXISTS (SELECT FROM runwire.threads WHERE parent_thread_id = $1 AND gives_title)",
    )
    .bind(id)
    .fetch_one(connection)
    .await?)
}

impl Transaction {
    /// Locks the thread, so that only one of its runs starts a title.
    pub async fn lock_if_untitled(&mut self, id: ThreadId) -> Result<bool> {
        Ok(self.lock_thread(id).await? && lacks_title(&mut self.0, id).await?)
    }
}

impl Store {
    pub async fn lacks_title(&self, id: ThreadId) -> Result<bool> {
        lacks_title(&mut *self.acquire().await?, id).await
    }

    /// A batch of those whose title has yet to be given.
    pub async fn ended_title_runs(&self) -> Result<Vec<EndedTitleRun>> {
        Ok(sqlx::query_as(
            "SELECT r.id AS run_id, r.thread_id, t.parent_thread_id
             FROM runwire.threads t JOIN runwire.runs r ON r.thread_id = t.id AND r.turn = 1
             WHERE t.gives_title AND r.ended_at IS NOT NULL LIMIT 20",
        )
        .fetch_all(&mut *self.acquire().await?)
        .await?)
    }

    /// A title that the thread has got meanwhile stays.
    pub async fn give_title(&self, run: &EndedTitleRun, title: Option<String>) -> Result<()> {
        // Two statements, since one could lock the threads in another order than a deletion does.
        let mut connection = self.acquire().await?;
        sqlx::query("UPDATE runwire.threads SET title = $2 WHERE id = $1 AND title IS NULL")
            .bind(run.parent_thread_id)
            .bind(title)
            .execute(&mut *connection)
            .await?;
        sqlx::query("UPDATE runwire.threads SET gives_title = false WHERE id = $1")
            .bind(run.thread_id)
            .execute(&mut *connection)
            .await?;
        Ok(())
    }
}
