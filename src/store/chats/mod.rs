//! Chats: which thread a front end's conversation is on, and which of its messages are stored there.

mod list;
pub mod user_messages;

use sqlx::FromRow;

use super::{Store, Transaction, db::Result};
use crate::domain::{Owner, Run, RunId, ThreadId};

#[derive(Clone, Copy, FromRow)]
pub struct Chat {
    pub thread_id: ThreadId,
    /// The latest run.
    pub run_id: RunId,
    /// That run's end has been sent to a client, and no other is about to ask for it.
    pub delivered: bool,
    /// How many messages the thread has.
    pub length: i32,
}

impl Store {
    pub async fn chat(&self, owner: &Owner, id: &str) -> Result<Option<Chat>> {
        Ok(sqlx::query_as(
            "SELECT thread_id, run_id, delivered AND coalesce(replay_until < now(), true) AS delivered,
                    (SELECT coalesce(max(position), 0) FROM runwire.messages m WHERE m.thread_id = c.thread_id) AS length
             FROM runwire.chats c WHERE owner = $1 AND id = $2",
        )
        .bind(owner)
        .bind(id)
        .fetch_optional(&mut *self.acquire().await?)
        .await?)
    }

    /// For a minute, the run counts as not delivered, whoever gets its end.
    pub async fn allow_replay(&self, run: &Run) -> Result<()> {
        sqlx::query("UPDATE runwire.chats SET replay_until = now() + interval '1 minute' WHERE thread_id = $1 AND run_id = $2")
            .bind(run.thread_id)
            .bind(run.id)
            .execute(&mut *self.acquire().await?)
            .await?;
        Ok(())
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

impl Transaction {
    /// Creates a chat on a new thread. Returns `None` if another request has just done so.
    pub async fn insert_chat(
        &mut self,
        owner: &Owner,
        id: &str,
        agent: &str,
        run_id: RunId,
    ) -> Result<Option<ThreadId>> {
        Ok(sqlx::query_scalar(
            "WITH thread AS (
                 INSERT INTO runwire.threads (id, owner, chat_id, metadata)
                 VALUES ($3, $1, $2, jsonb_build_object('chat_id', $2::text))
             )
             INSERT INTO runwire.chats (owner, id, thread_id, run_id, agent) VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT DO NOTHING RETURNING thread_id",
        )
        .bind(owner)
        .bind(id)
        .bind(ThreadId::generate())
        .bind(run_id)
        .bind(agent)
        .fetch_optional(&mut *self.0)
        .await?)
    }

    /// Locks the chat's thread, which guards the chat too. Returns whether its latest run is still the same.
    pub async fn lock_chat(&mut self, chat: Chat) -> Result<bool> {
        sqlx::query("SELECT FROM runwire.threads WHERE id = $1 FOR NO KEY UPDATE")
            .bind(chat.thread_id)
            .execute(&mut *self.0)
            .await?;
        Ok(sqlx::query_scalar(
            "SELECT EXISTS (SELECT FROM runwire.chats WHERE thread_id = $1 AND run_id = $2)",
        )
        .bind(chat.thread_id)
        .bind(chat.run_id)
        .fetch_one(&mut *self.0)
        .await?)
    }

    /// Copies a chat's thread up to its first `length` messages, and returns the copy.
    pub async fn fork_chat(&mut self, source: ThreadId, length: i32) -> Result<ThreadId> {
        let fork = ThreadId::generate();
        sqlx::query(
            "WITH thread AS (
                 INSERT INTO runwire.threads (id, owner, chat_id, title, metadata)
                 SELECT $2, owner, chat_id, title, metadata FROM runwire.threads WHERE id = $1
             )
             INSERT INTO runwire.chat_prompts
                 (thread_id, position, digest, lead_digest, run_id, request_digest, id_digest, own_parts, form, answers)
             SELECT $2, position, digest, lead_digest, run_id, request_digest, id_digest, own_parts, form, answers
             FROM runwire.chat_prompts WHERE thread_id = $1 AND position <= $3",
        )
        .bind(source)
        .bind(fork)
        .bind(length)
        .execute(&mut *self.0)
        .await?;
        self.copy_messages(source, length, fork).await?;
        Ok(fork)
    }

    /// Points a chat at a thread of `length` messages, and at its next run.
    pub async fn move_chat(
        &mut self,
        chat: Chat,
        thread_id: ThreadId,
        length: i32,
        agent: &str,
        run_id: RunId,
    ) -> Result<()> {
        // The user's messages beyond the end are those of a run that was cancelled before it started.
        sqlx::query(
            "WITH unstored AS (DELETE FROM runwire.chat_prompts WHERE thread_id = $2 AND position > $4)
             UPDATE runwire.chats SET thread_id = $2, run_id = $3, agent = $5, delivered = false, replay_until = NULL
             WHERE thread_id = $1",
        )
        .bind(chat.thread_id)
        .bind(thread_id)
        .bind(run_id)
        .bind(length)
        .bind(agent)
        .execute(&mut *self.0)
        .await?;
        Ok(())
    }
}
