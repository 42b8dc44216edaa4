//! What a request to a chat is compared with, read in one round trip.

use sqlx::{FromRow, Row, postgres::PgRow};

use super::{Chat, select_chat, user_messages::StoredUserMessage};
use crate::{
    domain::{Message, MessageId, Owner, RunId},
    shares::Held,
    store::{
        Store,
        db::{Result, codec, page},
        threads::messages::MessageRow,
    },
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

/// No two kinds match, so the joins make a union in which each row keeps its own columns.
pub(in crate::store) const RECENT_CHAT: &str = concat!(
    "WITH chat AS MATERIALIZED (
         SELECT 'chat' AS kind, *, coalesce(
             (SELECT max(position) FROM runwire.chat_prompts_of(c.thread_id) WHERE id_digest = $3),
             (SELECT position FROM runwire.messages_of(c.thread_id) WHERE $4::uuid IS NOT NULL AND id = $4),
             (SELECT max(position) FROM runwire.chat_prompts_of(c.thread_id) WHERE $5::uuid IS NOT NULL AND run_id = $5),
             (SELECT max((SELECT max(position) FROM runwire.chat_prompts
                          WHERE thread_id = s.holder AND position BETWEEN s.first AND s.last))
              FROM runwire.stretches_of(c.thread_id) s),
             0
         ) AS start FROM (",
    select_chat!(),
    ") c
     )
     SELECT * FROM chat NATURAL FULL JOIN (
         SELECT 'user' AS kind, position, digest, id_digest, lead_digest, own_parts, p.run_id, request_digest
         FROM chat, runwire.chat_prompts_of(chat.thread_id, CASE WHEN $6 THEN 1 ELSE start END) p
     ) u NATURAL FULL JOIN (
         SELECT 'message' AS kind, tail.* FROM chat, runwire.messages_of(chat.thread_id, start) tail
     ) m ORDER BY position NULLS FIRST"
);

impl Store {
    pub async fn recent_chat(
        &self,
        owner: &Owner,
        id: &str,
        read_from: Option<UserMessageRef>,
        held: &Held,
    ) -> Result<Option<RecentChat>> {
        let is_whole = read_from.is_none();
        let UserMessageRef { id_digest, own_id, run_id } = read_from.unwrap_or_default();
        let query = sqlx::query(RECENT_CHAT)
            .bind(owner)
            .bind(id)
            .bind(id_digest)
            .bind(own_id)
            .bind(run_id)
            .bind(is_whole);
        let size = |row: &PgRow| row.get::<Option<&[u8]>, _>("body").map_or(0, codec::size);
        let rows = page::all_within(query.fetch(&mut *self.acquire().await?), held, size).await?;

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
