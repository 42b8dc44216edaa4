//! What a request to a chat is compared with, read in one round trip.

use sqlx::{FromRow, Row};

use super::{Chat, select_chat, user_messages::StoredUserMessage};
use crate::{
    domain::{Message, MessageId, Owner, RunId},
    store::{Store, db::Result, threads::messages::MessageRow},
};

pub struct RecentChat {
    pub chat: Chat,
    /// Oldest first. With a [`UserMessageRef`], only those from `start` on.
    pub user_messages: Vec<StoredUserMessage>,
    /// The position of the message that was asked for, or else of the user's last message.
    pub start: i32,
    /// The thread from `start` on.
    pub tail: Vec<Message>,
}

/// A user's message, by the client's id, by ours, or by the run that answers it.
#[derive(Default)]
pub struct UserMessageRef {
    pub id_digest: Option<Vec<u8>>,
    pub own_id: Option<MessageId>,
    pub run_id: Option<RunId>,
}

impl Store {
    pub async fn recent_chat(
        &self,
        owner: &Owner,
        id: &str,
        read_from: Option<UserMessageRef>,
    ) -> Result<Option<RecentChat>> {
        let is_whole = read_from.is_none();
        let UserMessageRef { id_digest, own_id, run_id } = read_from.unwrap_or_default();
        // No two kinds match, so the joins make a union in which each row keeps its own columns.
        let rows = sqlx::query(concat!(
            "WITH chat AS MATERIALIZED (
                 SELECT 'chat' AS kind, *, coalesce(
                     (SELECT position FROM runwire.chat_prompts WHERE thread_id = c.thread_id AND id_digest = $3 ORDER BY 1 DESC LIMIT 1),
                     (SELECT position FROM runwire.messages WHERE $4::uuid IS NOT NULL AND thread_id = c.thread_id AND id = $4),
                     (SELECT position FROM runwire.chat_prompts
                      WHERE $5::uuid IS NOT NULL AND thread_id = c.thread_id AND run_id = $5 ORDER BY 1 DESC LIMIT 1),
                     (SELECT max(position) FROM runwire.chat_prompts WHERE thread_id = c.thread_id),
                     0
                 ) AS start FROM (",
            select_chat!(),
            ") c
             )
             SELECT * FROM chat NATURAL FULL JOIN (
                 SELECT 'user' AS kind, position, digest, id_digest, lead_digest, own_parts, run_id, request_digest
                 FROM runwire.chat_prompts
                 WHERE thread_id = (SELECT thread_id FROM chat) AND position >= (SELECT CASE WHEN $6 THEN 0 ELSE start END FROM chat)
             ) u NATURAL FULL JOIN (
                 SELECT 'message' AS kind, thread_id, position, id, run_id, turn, tool_call_id, parked, body, created_at
                 FROM runwire.messages WHERE thread_id = (SELECT thread_id FROM chat) AND position >= (SELECT start FROM chat)
             ) m ORDER BY position NULLS FIRST"
        ))
        .bind(owner)
        .bind(id)
        .bind(id_digest)
        .bind(own_id)
        .bind(run_id)
        .bind(is_whole)
        .fetch_all(&mut *self.acquire().await?)
        .await?;

        let Some((first, rest)) = rows.split_first() else { return Ok(None) };
        let mut user_messages = Vec::new();
        let mut tail = Vec::new();
        for row in rest {
            match row.try_get("kind")? {
                "user" => user_messages.push(StoredUserMessage::from_row(row)?),
                _ => tail.push(MessageRow::from_row(row)?.into_message()),
            }
        }
        Ok(Some(RecentChat {
            chat: Chat::from_row(first)?,
            user_messages,
            start: first.try_get("start")?,
            tail,
        }))
    }
}
