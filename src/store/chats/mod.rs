//! Chats: which thread a front end's conversation is on, and which of its messages are stored there.

mod list;
pub mod recent;
pub mod user_messages;

use sqlx::{FromRow, Postgres, QueryBuilder};

use self::user_messages::StoredUserMessage;
use super::{
    Store, Transaction,
    db::{Call, Lock, Result, codec, column},
};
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

/// What a new run does to its chat.
pub struct ChatUpdate {
    pub chat_id: String,
    pub agent: String,
    /// The chat as it was when this update was worked out.
    pub from: Option<Chat>,
    /// How many of the thread's messages still hold. Fewer than all make a fork.
    pub keep: i32,
    pub user_messages: Vec<StoredUserMessage>,
}

impl ChatUpdate {
    /// Adds the call that points the chat at a new run.
    pub(super) fn push_call(
        &self,
        query: &mut QueryBuilder<Postgres>,
        owner: &Owner,
        thread_id: ThreadId,
        run_id: RunId,
    ) {
        let messages = &self.user_messages;
        Call::new(query, "runwire.advance_chat")
            .arg("whose", owner)
            .arg("chat", &self.chat_id)
            .arg("run_agent", &self.agent)
            .arg("from_thread", self.from.map(|chat| chat.thread_id))
            .arg("from_run", self.from.map(|chat| chat.run_id))
            .arg("thread", thread_id)
            .arg("run", run_id)
            .arg("length", self.keep)
            .arg("positions", column(messages, |message| message.position))
            .arg("digests", column(messages, |message| message.digest.clone()))
            .arg("leads", column(messages, |message| message.lead_digest.clone()))
            .arg("requests", column(messages, |message| message.request_digest.clone()))
            .arg("id_digests", column(messages, |message| message.id_digest.clone()))
            .arg("part_counts", column(messages, |message| message.own_parts))
            .arg("forms", column(messages, |message| message.form.as_ref().map(codec::encode)))
            .end();
    }
}

/// The [`Chat`] of the owner `$1` with the id `$2`.
macro_rules! select_chat {
    () => {
        "SELECT thread_id, run_id, delivered AND coalesce(replay_until < now(), true) AS delivered,
                runwire.thread_length(thread_id) AS length
         FROM runwire.chats c WHERE owner = $1 AND id = $2"
    };
}
use select_chat;

impl Store {
    pub async fn chat(&self, owner: &Owner, id: &str) -> Result<Option<Chat>> {
        Ok(sqlx::query_as(select_chat!())
            .bind(owner)
            .bind(id)
            .fetch_optional(&mut *self.acquire().await?)
            .await?)
    }

    /// For a minute, the run counts as not delivered, whoever gets its end.
    pub async fn allow_resend(&self, run: &Run) -> Result<()> {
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
    /// Locks the chat's thread, which guards the chat too. The chat must still have the same latest run.
    pub async fn lock_chat(&mut self, chat: Chat) -> Result<Lock> {
        self.lock_thread(chat.thread_id).await?;
        let is_unchanged = sqlx::query_scalar(
            "SELECT EXISTS (SELECT FROM runwire.chats WHERE thread_id = $1 AND run_id = $2)",
        )
        .bind(chat.thread_id)
        .bind(chat.run_id)
        .fetch_one(&mut *self.0)
        .await?;
        Ok(Lock::held_if(is_unchanged))
    }

    /// Forks a chat's thread after its first `length` messages, and returns the fork.
    pub async fn fork_chat(&mut self, source: ThreadId, length: i32) -> Result<ThreadId> {
        let fork = ThreadId::generate();
        sqlx::query(
            "INSERT INTO runwire.threads (id, owner, chat_id, title, metadata, held)
             SELECT $2, owner, chat_id, title, metadata, held FROM runwire.threads WHERE id = $1",
        )
        .bind(source)
        .bind(fork)
        .execute(&mut *self.0)
        .await?;
        self.share_messages(source, length, fork).await?;
        Ok(fork)
    }
}
