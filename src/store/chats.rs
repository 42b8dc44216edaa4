//! Chats: which thread a front end's conversation is on, and which of its messages are stored there.

use sqlx::{FromRow, PgConnection};

use super::{Result, Store, StoreError, append::column, messages, new_thread::copy_messages};
use crate::domain::{Owner, Run, RunId, ThreadId};

#[derive(Clone, Copy, FromRow)]
pub struct Chat {
    pub thread_id: ThreadId,
    /// The latest run.
    pub run_id: RunId,
    /// That run's end has been sent to a client.
    pub delivered: bool,
    /// How many messages the thread has.
    pub length: i32,
}

/// A user's message in a chat.
#[derive(Clone, FromRow)]
pub struct ChatPrompt {
    /// In the thread. It lies beyond the end until its run has started.
    pub position: i32,
    /// Of the client's id for the message, and its content.
    pub digest: Vec<u8>,
    /// Of the answer before it, as the client had it.
    pub lead_digest: Vec<u8>,
    /// The run that answers it, and what tells the request for that run from another.
    pub run_id: Option<RunId>,
    pub request_digest: Option<Vec<u8>>,
}

/// What a new run does to its chat.
pub struct ChatStep {
    pub owner: Owner,
    pub chat_id: String,
    /// The chat as it was when this step was worked out.
    pub from: Option<Chat>,
    /// How many of the thread's messages still hold. Fewer than all make a fork.
    pub keep: i32,
    /// The one with a `request_digest` is the new run's.
    pub prompts: Vec<ChatPrompt>,
}

impl Store {
    pub async fn chat(&self, owner: &Owner, id: &str) -> Result<Option<Chat>> {
        Ok(sqlx::query_as(
            "SELECT thread_id, run_id, delivered,
                    (SELECT coalesce(max(position), 0) FROM runwire.messages m WHERE m.thread_id = c.thread_id) AS length
             FROM runwire.chats c WHERE owner = $1 AND id = $2",
        )
        .bind(owner)
        .bind(id)
        .fetch_optional(&mut *self.acquire().await?)
        .await?)
    }

    /// Oldest first.
    pub async fn chat_prompts(&self, thread_id: ThreadId) -> Result<Vec<ChatPrompt>> {
        Ok(sqlx::query_as(
            "SELECT position, digest, lead_digest, run_id, request_digest
             FROM runwire.chat_prompts WHERE thread_id = $1 ORDER BY position",
        )
        .bind(thread_id)
        .fetch_all(&mut *self.acquire().await?)
        .await?)
    }

    pub async fn note_delivered(&self, run: &Run) -> Result<()> {
        sqlx::query("UPDATE runwire.chats SET delivered = true WHERE thread_id = $1 AND run_id = $2 AND NOT delivered")
            .bind(run.thread_id)
            .bind(run.id)
            .execute(&mut *self.acquire().await?)
            .await?;
        Ok(())
    }
}

impl ChatStep {
    /// Points the chat at the run that this transaction creates, and returns its thread, which is idle.
    pub(super) async fn take(&self, connection: &mut PgConnection, run_id: RunId) -> Result<ThreadId> {
        let thread_id = match self.from {
            None => self.open(connection, run_id).await?,
            Some(from) => self.advance(connection, from, run_id).await?,
        };
        sqlx::query(
            "INSERT INTO runwire.chat_prompts (thread_id, run_id, position, digest, lead_digest, request_digest)
             SELECT $1, CASE WHEN request IS NOT NULL THEN $2 END, p.*
             FROM unnest($3::int[], $4::bytea[], $5::bytea[], $6::bytea[]) p (position, digest, lead, request)",
        )
        .bind(thread_id)
        .bind(run_id)
        .bind(column(&self.prompts, |prompt| prompt.position))
        .bind(column(&self.prompts, |prompt| prompt.digest.clone()))
        .bind(column(&self.prompts, |prompt| prompt.lead_digest.clone()))
        .bind(column(&self.prompts, |prompt| prompt.request_digest.clone()))
        .execute(connection)
        .await?;
        Ok(thread_id)
    }

    async fn open(&self, connection: &mut PgConnection, run_id: RunId) -> Result<ThreadId> {
        sqlx::query_scalar(
            "WITH thread AS (
                 INSERT INTO runwire.threads (id, owner, metadata) VALUES ($3, $1, jsonb_build_object('chat_id', $2::text))
             )
             INSERT INTO runwire.chats (owner, id, thread_id, run_id) VALUES ($1, $2, $3, $4)
             ON CONFLICT DO NOTHING RETURNING thread_id",
        )
        .bind(&self.owner)
        .bind(&self.chat_id)
        .bind(ThreadId::generate())
        .bind(run_id)
        .fetch_optional(connection)
        .await?
        .ok_or(StoreError::ChatMoved)
    }

    async fn advance(&self, connection: &mut PgConnection, from: Chat, run_id: RunId) -> Result<ThreadId> {
        self.lock_idle(connection, from).await?;
        let thread_id =
            if self.keep < from.length { self.fork(connection, from).await? } else { from.thread_id };
        // The prompts that go are those of a run that was cancelled before it started.
        sqlx::query(
            "WITH unstored AS (DELETE FROM runwire.chat_prompts WHERE thread_id = $2 AND position > $4)
             UPDATE runwire.chats SET thread_id = $2, run_id = $3, delivered = false WHERE thread_id = $1",
        )
        .bind(from.thread_id)
        .bind(thread_id)
        .bind(run_id)
        .bind(self.keep)
        .execute(connection)
        .await?;
        Ok(thread_id)
    }

    /// Locks the thread, which guards its chat too, and checks that both are at rest and as they were.
    async fn lock_idle(&self, connection: &mut PgConnection, from: Chat) -> Result<()> {
        sqlx::query("SELECT FROM runwire.threads WHERE id = $1 FOR NO KEY UPDATE")
            .bind(from.thread_id)
            .execute(&mut *connection)
            .await?;
        let busy: Option<RunId> = sqlx::query_scalar(
            "SELECT (SELECT id FROM runwire.runs WHERE thread_id = $1 AND ended_at IS NULL ORDER BY turn LIMIT 1)
             FROM runwire.chats WHERE thread_id = $1 AND run_id = $2",
        )
        .bind(from.thread_id)
        .bind(from.run_id)
        .fetch_optional(&mut *connection)
        .await?
        .ok_or(StoreError::ChatMoved)?;
        match busy {
            Some(run) => Err(StoreError::ThreadBusy(run)),
            None if messages::count(connection, from.thread_id).await? == from.length => Ok(()),
            None => Err(StoreError::ChatMoved),
        }
    }

    async fn fork(&self, connection: &mut PgConnection, from: Chat) -> Result<ThreadId> {
        let fork = ThreadId::generate();
        sqlx::query(
            "WITH thread AS (
                 INSERT INTO runwire.threads (id, owner, title, metadata)
                 SELECT $2, owner, title, metadata FROM runwire.threads WHERE id = $1
             )
             INSERT INTO runwire.chat_prompts (thread_id, position, digest, lead_digest, run_id, request_digest)
             SELECT $2, position, digest, lead_digest, run_id, request_digest
             FROM runwire.chat_prompts WHERE thread_id = $1 AND position <= $3",
        )
        .bind(from.thread_id)
        .bind(fork)
        .bind(self.keep)
        .execute(&mut *connection)
        .await?;
        copy_messages(connection, from.thread_id, self.keep, fork).await?;
        Ok(fork)
    }
}
