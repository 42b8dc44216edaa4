//! Creating a thread, and making it a fork of another.

use sqlx::types::Json as Jsonb;

use super::{ThreadRow, thread_columns};
use crate::{
    domain::{Json, Owner, RunKey, Thread, ThreadId},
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
    pub is_trial: bool,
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
            is_trial: false,
        }
    }
}

impl Transaction {
    /// Returns the new thread, or the one that already has its `external_id`.
    pub async fn insert_thread(&mut self, new: NewThreadRow) -> Result<Thread> {
        // The update changes nothing, but makes a conflict return the existing row, even one that commits just now.
        let row: ThreadRow = sqlx::query_as(concat!(
            "INSERT INTO runwire.threads AS t (id, owner, title, external_id, metadata, by_end_user, is_temporary, is_trial)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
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
        .bind(new.is_trial)
        .fetch_one(&mut *self.0)
        .await?;
        Ok(row.into())
    }

    /// Gives the new thread `fork` the first `length` messages of `source`.
    pub async fn share_messages(&mut self, source: ThreadId, length: i32, fork: ThreadId) -> Result<()> {
        self.share_messages_as_of(RunKey { thread_id: source, turn: i32::MAX }, length, fork, true).await
    }

    /// What a later turn than `source` has parked is not parked in the fork. With `keeps_hold`, the fork is held if
    /// its source is.
    pub async fn share_messages_as_of(
        &mut self,
        source: RunKey,
        length: i32,
        fork: ThreadId,
        keeps_hold: bool,
    ) -> Result<()> {
        let has_source = sqlx::query_scalar("SELECT runwire.fork_thread($1, $2, $3, $4, $5)")
            .bind(source.thread_id)
            .bind(source.turn)
            .bind(length)
            .bind(fork)
            .bind(keeps_hold)
            .fetch_one(&mut *self.0)
            .await?;
        if has_source { Ok(()) } else { Err(StoreError::NotFound("thread")) }
    }
}
