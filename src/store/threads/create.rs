//! Creating a thread, and copying another's messages into it.

use sqlx::types::Json as Jsonb;

use super::{ThreadRow, thread_columns};
use crate::{
    domain::{Json, MessageId, Owner, RunKey, Thread, ThreadId},
    store::{StoreError, Transaction, db::Result},
};

pub struct NewThreadRow {
    pub id: ThreadId,
    pub owner: Owner,
    pub title: Option<String>,
    pub external_id: Option<String>,
    pub metadata: Json,
    pub by_end_user: bool,
    pub is_temporary: bool,
}

impl NewThreadRow {
    pub fn new(id: ThreadId, owner: Owner) -> Self {
        Self {
            id,
            owner,
            title: None,
            external_id: None,
            metadata: Json::new(),
            by_end_user: false,
            is_temporary: false,
        }
    }
}

impl Transaction {
    /// Returns the new thread, or the one that already has its `external_id`.
    pub async fn insert_thread(&mut self, new: NewThreadRow) -> Result<Thread> {
        // The update changes nothing, but makes a conflict return the existing row, even one that commits just now.
        let row: ThreadRow = sqlx::query_as(concat!(
            "INSERT INTO runwire.threads AS t (id, owner, title, external_id, metadata, by_end_user, is_temporary)
             VALUES ($1, $2, $3, $4, $5, $6, $7)
             ON CONFLICT (external_id, owner) WHERE external_id IS NOT NULL DO UPDATE SET title = t.title
             RETURNING ",
            thread_columns!()
        ))
        .bind(new.id)
        .bind(new.owner)
        .bind(new.title)
        .bind(new.external_id)
        .bind(Jsonb(new.metadata))
        .bind(new.by_end_user)
        .bind(new.is_temporary)
        .fetch_one(&mut *self.0)
        .await?;
        Ok(row.into())
    }

    /// Copies the first `length` messages of `source`.
    pub async fn copy_messages(&mut self, source: ThreadId, length: i32, target: ThreadId) -> Result<()> {
        self.copy_messages_as_of(RunKey { thread_id: source, turn: i32::MAX }, length, target).await
    }

    /// What a later turn than `source` has parked is not parked in the copy.
    pub async fn copy_messages_as_of(&mut self, source: RunKey, length: i32, target: ThreadId) -> Result<()> {
        let ids: Vec<MessageId> = (0..length).map(|_| MessageId::generate()).collect();
        // A copy that ends in a parked message goes back to before that prune, and starts with nothing parked.
        let copied = sqlx::query(
        "WITH inherited AS (
                 UPDATE runwire.threads t
                 SET preview = CASE WHEN $4 > 0 THEN source.preview END, person = source.person,
                     inherited_agent = runwire.last_agent($2, $5),
                     copied_from = coalesce(source.copied_from, nullif(source.owner, t.owner))
                 FROM runwire.threads source WHERE t.id = $1 AND source.id = $2
             )
             INSERT INTO runwire.messages (thread_id, turn, position, id, tool_call_id, body, created_at, parked)
             SELECT $1, 0, position, ($3::uuid[])[position], tool_call_id, body, created_at,
                    parked AND coalesce(parked_in, 0) <= $5 AND NOT (
                        SELECT parked AND coalesce(parked_in, 0) <= $5 FROM runwire.messages WHERE thread_id = $2 AND position = $4
                    )
             FROM runwire.messages WHERE thread_id = $2 AND position <= $4",
    )
    .bind(target)
    .bind(source.thread_id)
    .bind(ids)
    .bind(length)
    .bind(source.turn)
    .execute(&mut *self.0)
    .await?;
        if copied.rows_affected() == length as u64 { Ok(()) } else { Err(StoreError::NotFound("thread")) }
    }
}
