//! What comes before a run is stored: numbering its turn, and locking its thread or its parent.

use sqlx::FromRow;

use crate::{
    domain::{Owner, RunId, RunKey, RunStatus, ThreadId},
    store::{
        StoreError, Transaction,
        db::{Lock, Result},
    },
};

/// A turn, numbered under its thread's row lock, or from a read that found the thread idle.
pub struct NextTurn {
    pub key: RunKey,
    pub owner: Owner,
    pub new_thread: bool,
    pub unfinished: Vec<UnfinishedRun>,
}

impl NextTurn {
    /// The first turn of a thread that is stored together with its run.
    pub fn of_new_thread(thread_id: ThreadId, owner: Owner) -> Self {
        Self { key: RunKey { thread_id, turn: 1 }, owner, new_thread: true, unfinished: vec![] }
    }
}

#[derive(FromRow)]
pub struct UnfinishedRun {
    pub id: RunId,
    #[sqlx(flatten)]
    pub key: RunKey,
    pub status: RunStatus,
}

impl Transaction {
    pub async fn lock_thread(&mut self, thread_id: ThreadId) -> Result<Lock> {
        let locked =
            sqlx::query("SELECT FROM runwire.threads WHERE id = $1 FOR NO KEY UPDATE").bind(thread_id);
        Ok(Lock::held_if(locked.fetch_optional(&mut *self.0).await?.is_some()))
    }

    /// Locks the thread, and takes its next turn.
    pub async fn next_turn(&mut self, thread_id: ThreadId) -> Result<NextTurn> {
        let (turn, owner) = sqlx::query_as(
            "UPDATE runwire.threads SET last_turn = last_turn + 1, updated_at = clock_timestamp()
             WHERE id = $1 RETURNING last_turn, owner",
        )
        .bind(thread_id)
        .fetch_optional(&mut *self.0)
        .await?
        .ok_or(StoreError::NotFound("thread"))?;
        // A statement of its own, to see what the lock's last holder added.
        let unfinished = self.unfinished_runs(thread_id).await?;
        Ok(NextTurn { key: RunKey { thread_id, turn }, owner, new_thread: false, unfinished })
    }

    /// Oldest first.
    pub async fn unfinished_runs(&mut self, thread_id: ThreadId) -> Result<Vec<UnfinishedRun>> {
        Ok(sqlx::query_as(
            "SELECT run_id AS id, thread_id, turn, status FROM runwire.queue WHERE thread_id = $1 ORDER BY turn",
        )
        .bind(thread_id)
        .fetch_all(&mut *self.0)
        .await?)
    }

    /// Locks the calling run, unless its claim is lost or it has been asked to cancel.
    pub async fn lock_parent(&mut self, parent: &ParentCall) -> Result<Lock> {
        let locked = sqlx::query(
            "SELECT FROM runwire.queue
             WHERE thread_id = (SELECT id FROM runwire.threads WHERE id = $1 FOR KEY SHARE) AND turn = $2
               AND epoch = $3 AND NOT cancel_requested
             FOR SHARE",
        )
        .bind(parent.key.thread_id)
        .bind(parent.key.turn)
        .bind(parent.epoch)
        .fetch_optional(&mut *self.0)
        .await?;
        Ok(Lock::held_if(locked.is_some()))
    }
}

/// The call that a sub-agent's run answers.
pub struct ParentCall {
    pub owner: Owner,
    pub key: RunKey,
    pub run_id: RunId,
    pub epoch: i32,
    pub call_id: String,
}
