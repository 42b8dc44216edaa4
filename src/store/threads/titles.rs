//! Titles that a model writes. Each is the answer of a run on a child of the thread that it names.

use sqlx::PgConnection;

use crate::{
    domain::{RunId, ThreadId},
    store::{
        Store, Transaction,
        db::{Lock, Result},
    },
};

/// Whether the thread has no title, and none is being written. No model is called for one that is held.
async fn lacks_title(connection: &mut PgConnection, id: ThreadId) -> Result<bool> {
    Ok(sqlx::query_scalar(
        "SELECT EXISTS (SELECT FROM runwire.threads WHERE id = $1 AND title IS NULL AND parent_thread_id IS NULL AND NOT held)
            AND NOT EXISTS (SELECT FROM runwire.threads WHERE parent_thread_id = $1 AND gives_title)",
    )
    .bind(id)
    .fetch_one(connection)
    .await?)
}

impl Transaction {
    /// Locks the thread, so that only one of its runs starts a title.
    pub async fn lock_if_untitled(&mut self, id: ThreadId) -> Result<Lock> {
        self.lock_thread(id).await?;
        Ok(Lock::held_if(lacks_title(&mut self.0, id).await?))
    }
}

impl Store {
    pub async fn lacks_title(&self, id: ThreadId) -> Result<bool> {
        lacks_title(&mut *self.acquire().await?, id).await
    }

    /// A batch of those whose title has yet to be given.
    pub async fn ended_title_runs(&self, except: Vec<RunId>) -> Result<Vec<RunId>> {
        Ok(sqlx::query_scalar(
            "SELECT r.id FROM runwire.threads t JOIN runwire.runs r ON r.thread_id = t.id AND r.turn = 1
             WHERE t.gives_title AND r.ended_at IS NOT NULL AND r.id <> ALL ($1) LIMIT 20",
        )
        .bind(except)
        .fetch_all(&mut *self.acquire().await?)
        .await?)
    }

    /// To the parent of `title_thread`. A title that it has got meanwhile stays.
    pub async fn give_title(&self, title_thread: ThreadId, title: Option<String>) -> Result<()> {
        // Two statements, since one could lock the threads in another order than a deletion does.
        let mut connection = self.acquire().await?;
        sqlx::query(
            "UPDATE runwire.threads SET title = $2
             WHERE id = (SELECT parent_thread_id FROM runwire.threads WHERE id = $1) AND title IS NULL",
        )
        .bind(title_thread)
        .bind(title)
        .execute(&mut *connection)
        .await?;
        sqlx::query("UPDATE runwire.threads SET gives_title = false WHERE id = $1")
            .bind(title_thread)
            .execute(&mut *connection)
            .await?;
        Ok(())
    }
}
