//! Reading, changing and deleting threads.

pub mod create;
pub mod list;
pub mod messages;
mod search;
pub(super) mod summaries;
mod titles;

use std::time::Duration;

use sqlx::{FromRow, types::Json as Jsonb};

use super::{
    Store, StoreError,
    db::{Result, codec},
};
use crate::domain::{Cursor, Json, MessageBody, Owner, RunKey, Thread, ThreadId, Timestamp, preview};

#[derive(FromRow)]
pub struct ThreadRow {
    id: ThreadId,
    owner: Owner,
    title: Option<String>,
    preview: Option<String>,
    /// Read only if there is no preview: the first run had no input, or was queued behind one that had none.
    first_message: Option<Vec<u8>>,
    external_id: Option<String>,
    metadata: Jsonb<Json>,
    parent_thread_id: Option<ThreadId>,
    by_end_user: bool,
    held: bool,
    resume_turn: i32,
    is_trial: bool,
    created_at: Timestamp,
    updated_at: Timestamp,
}

/// The columns of a [`ThreadRow`], from `runwire.threads t`.
macro_rules! thread_columns {
    () => {
        "t.id, t.owner, t.title, t.external_id, t.metadata, t.parent_thread_id, t.created_at, t.updated_at,
         t.by_end_user, t.held, t.is_trial, t.preview,
         CASE WHEN t.preview IS NULL
              THEN (SELECT body FROM runwire.messages_of(t.id, 1, 1) WHERE octet_length(body) <= 1048576) END AS first_message,
         coalesce((SELECT min(turn) FROM runwire.queue q WHERE q.thread_id = t.id), t.last_turn + 1) AS resume_turn"
    };
}
pub(in crate::store) use thread_columns;

macro_rules! select_family {
    ($lock:literal) => {
        concat!(
            "WITH RECURSIVE family AS (
                 SELECT $1::uuid AS id
                 UNION ALL SELECT t.id FROM runwire.threads t JOIN family ON t.parent_thread_id = family.id
             )
             SELECT id FROM runwire.threads WHERE id = ANY (ARRAY(SELECT id FROM family)) ORDER BY id ",
            $lock
        )
    };
}

/// For `$1` seconds, thread `t` has had no change, no new turn and no unfinished run. No schedule waits to use it.
macro_rules! is_idle {
    () => {
        "parent_thread_id IS NULL AND updated_at < now() - make_interval(secs => $1) AND NOT EXISTS (
             SELECT FROM runwire.runs WHERE thread_id = t.id AND coalesce(ended_at, now()) >= now() - make_interval(secs => $1)
         ) AND NOT EXISTS (SELECT FROM runwire.schedules WHERE thread_id = t.id AND next_run_at IS NOT NULL)"
    };
}

impl ThreadRow {
    /// Its other fields have small limits of their own.
    pub fn size(&self) -> usize {
        self.first_message.as_deref().map_or(0, codec::size)
    }
}

impl From<ThreadRow> for Thread {
    fn from(row: ThreadRow) -> Self {
        let ThreadRow {
            id,
            owner,
            title,
            preview: noted,
            first_message,
            external_id,
            metadata,
            parent_thread_id,
            by_end_user,
            held,
            is_trial,
            resume_turn,
            created_at,
            updated_at,
        } = row;
        let resume_cursor = Cursor::start_of(resume_turn);
        let read = || codec::decode::<MessageBody>(&first_message?).ok()?.text_to_preview().map(preview);
        Self {
            id,
            owner,
            title,
            preview: noted.or_else(read).filter(|text| !text.is_empty()),
            external_id,
            metadata: metadata.0,
            parent_thread_id,
            by_end_user,
            held,
            trial: is_trial,
            resume_cursor,
            created_at,
            updated_at,
        }
    }
}

/// A field that is `None` stays as it is.
#[derive(Default)]
pub struct ThreadChange {
    pub held: Option<bool>,
    pub title: Option<Option<String>>,
    pub metadata: Option<Json>,
}

impl Store {
    pub async fn thread(&self, id: ThreadId) -> Result<Thread> {
        sqlx::query_as::<_, ThreadRow>(concat!(
            "SELECT ",
            thread_columns!(),
            " FROM runwire.threads t WHERE id = $1"
        ))
        .bind(id)
        .fetch_optional(&mut *self.acquire().await?)
        .await?
        .map(Thread::from)
        .ok_or(StoreError::NotFound("thread"))
    }

    /// The number of the thread's latest turn, or 0.
    pub async fn last_turn(&self, id: ThreadId) -> Result<i32> {
        sqlx::query_scalar("SELECT last_turn FROM runwire.threads WHERE id = $1")
            .bind(id)
            .fetch_optional(&mut *self.acquire().await?)
            .await?
            .ok_or(StoreError::NotFound("thread"))
    }

    /// A chat's thread keeps the `chat_id` in its metadata. A chat is held as a whole, since an edit moves it to a fork.
    pub async fn update_thread(&self, id: ThreadId, change: ThreadChange) -> Result<Thread> {
        sqlx::query_as::<_, ThreadRow>(concat!(
            "WITH rest_of_chat AS (
                 UPDATE runwire.threads SET held = $5
                 WHERE (owner, chat_id) = (SELECT owner, chat_id FROM runwire.threads WHERE id = $1) AND id <> $1 AND held <> $5
             )
             UPDATE runwire.threads t
             SET title = CASE WHEN $2 THEN $3 ELSE title END, held = coalesce($5, held), updated_at = now(),
                 metadata = coalesce($4 || jsonb_strip_nulls(jsonb_build_object('chat_id', chat_id)), metadata)
             WHERE id = $1 RETURNING ",
            thread_columns!()
        ))
        .bind(id)
        .bind(change.title.is_some())
        .bind(change.title.flatten())
        .bind(change.metadata.map(Jsonb))
        .bind(change.held)
        .fetch_optional(&mut *self.acquire().await?)
        .await?
        .map(Thread::from)
        .ok_or(StoreError::NotFound("thread"))
    }

    /// The thread to which an edit has moved this thread's chat.
    pub async fn successor_in_chat(&self, id: ThreadId) -> Result<Option<ThreadId>> {
        let query = sqlx::query_scalar(
            "SELECT c.thread_id FROM runwire.threads t JOIN runwire.chats c ON (c.owner, c.id) = (t.owner, t.chat_id)
             WHERE t.id = $1 AND c.thread_id <> $1",
        );
        Ok(query.bind(id).fetch_optional(&mut *self.acquire().await?).await?)
    }

    /// The run that is under way at the top of this thread's tree, if a person has taken that run's thread.
    pub async fn run_on_held_root(&self, id: ThreadId) -> Result<Option<RunKey>> {
        let query = sqlx::query_as(
            "SELECT thread_id, turn FROM runwire.root_thread($1) t JOIN runwire.queue ON thread_id = t.id
             WHERE t.held AND status <> 'queued'",
        );
        Ok(query.bind(id).fetch_optional(&mut *self.acquire().await?).await?)
    }

    /// A thread, its sub-agents' threads, and theirs.
    pub async fn thread_family(&self, id: ThreadId) -> Result<Vec<ThreadId>> {
        Ok(sqlx::query_scalar(select_family!("")).bind(id).fetch_all(&mut *self.acquire().await?).await?)
    }

    /// A batch of threads that nothing has happened on for `idle`.
    pub async fn idle_threads(&self, idle: Duration, except: Vec<ThreadId>) -> Result<Vec<ThreadId>> {
        let query = sqlx::query_scalar(concat!(
            "SELECT id FROM runwire.threads t WHERE ",
            is_idle!(),
            " AND id <> ALL ($2) ORDER BY updated_at LIMIT 20"
        ));
        Ok(query.bind(idle.as_secs_f64()).bind(except).fetch_all(&mut *self.acquire().await?).await?)
    }

    /// A batch of temporary threads whose runs ended half a minute ago, which has given their readers time.
    pub async fn spent_temporary_threads(&self, except: Vec<ThreadId>) -> Result<Vec<ThreadId>> {
        let query = sqlx::query_scalar(
            "SELECT id FROM runwire.threads t WHERE is_temporary AND parent_thread_id IS NULL AND id <> ALL ($1) AND NOT EXISTS (
                 SELECT FROM runwire.runs WHERE thread_id = t.id AND coalesce(ended_at, now()) > now() - interval '30 seconds'
             ) ORDER BY created_at LIMIT 20",
        );
        Ok(query.bind(except).fetch_all(&mut *self.acquire().await?).await?)
    }

    /// Deletes a thread, its sub-agents' threads and their runs, and returns the threads' ids; with `if_idle`,
    /// only if it still is. Their messages and events are left to [`Self::purge`], so that no flush waits for that.
    pub async fn delete_thread(&self, id: ThreadId, if_idle: Option<Duration>) -> Result<Vec<ThreadId>> {
        let mut tx = self.begin().await?;
        let family: Vec<ThreadId> =
            sqlx::query_scalar(select_family!("FOR UPDATE")).bind(id).fetch_all(&mut *tx.0).await?;
        if let Some(idle) = if_idle {
            let still_idle =
                sqlx::query(concat!("SELECT FROM runwire.threads t WHERE id = $2 AND ", is_idle!()));
            if still_idle.bind(idle.as_secs_f64()).bind(id).fetch_optional(&mut *tx.0).await?.is_none() {
                return Ok(vec![]);
            }
        }
        // The cascade would lock these in any order, and could deadlock with a flush.
        sqlx::query(
            "SELECT FROM runwire.queue WHERE thread_id = ANY ($1) ORDER BY thread_id, turn FOR UPDATE",
        )
        .bind(&family)
        .execute(&mut *tx.0)
        .await?;
        tx.detach_deliveries(&family, &self.webhooks).await?;
        sqlx::query("DELETE FROM runwire.threads WHERE id = $1").bind(id).execute(&mut *tx.0).await?;
        tx.commit().await?;
        Ok(family)
    }

    /// Removes the messages and events of deleted threads, but for the messages that a fork shares.
    pub async fn purge(&self, threads: &[ThreadId]) -> Result<()> {
        let query = sqlx::query("SELECT runwire.purge_threads($1)");
        query.bind(threads).execute(&mut *self.acquire().await?).await?;
        Ok(())
    }

    /// Some threads that were deleted a while ago. Their node may have died before it could purge them.
    pub async fn deleted_threads(&self, except: Vec<ThreadId>) -> Result<Vec<ThreadId>> {
        let query = sqlx::query_scalar(
            "SELECT id FROM runwire.deleted_threads WHERE deleted_at < now() - interval '1 minute' AND id <> ALL ($1)
             ORDER BY deleted_at LIMIT 100",
        );
        Ok(query.bind(except).fetch_all(&mut *self.acquire().await?).await?)
    }

    pub async fn forget_deleted_thread(&self, id: ThreadId) -> Result<()> {
        let query = sqlx::query("DELETE FROM runwire.deleted_threads WHERE id = $1");
        query.bind(id).execute(&mut *self.acquire().await?).await?;
        Ok(())
    }
}
