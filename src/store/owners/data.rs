//! All that is stored of an owner, for export and erasure. Threads and files have parts of their own, which
//! go with them.

use serde_json::Value;
use sqlx::types::Json as Jsonb;

use crate::{
    domain::{FileId, Owner, ThreadId},
    store::{Backlog, Store, db::Result, knowledge::ERASE_STORES, skills::ERASE_SKILLS},
};

/// A table with small rows that name their owner.
pub struct OwnedTable {
    /// What an export calls a row.
    pub kind: &'static str,
    select: &'static str,
    /// `None` if the rows outlast an erasure, or go with their thread.
    delete: Option<&'static str>,
}

pub const OWNED_TABLES: [OwnedTable; 9] = [
    OwnedTable {
        kind: "attachment_link",
        select: "SELECT jsonb_build_object('expires_at', expires_at) FROM runwire.attachment_links
                 WHERE owner = $1 ORDER BY expires_at",
        delete: Some("DELETE FROM runwire.attachment_links WHERE owner = $1"),
    },
    OwnedTable {
        kind: "block",
        select: "SELECT jsonb_build_object('created_at', created_at) FROM runwire.blocks WHERE owner = $1",
        delete: None,
    },
    OwnedTable {
        kind: "key",
        select: "SELECT to_jsonb(k) - 'owner' - 'digest' FROM runwire.keys k WHERE owner = $1 ORDER BY id",
        // An erasure changes nobody's access.
        delete: None,
    },
    OwnedTable {
        kind: "callback",
        select: "SELECT jsonb_build_object('run_id', run_id, 'tool_call_id', call_id, 'tool_name', tool,
                                           'created_at', c.created_at, 'expires_at', expires_at)
                 FROM runwire.callbacks c JOIN runwire.runs ON id = run_id WHERE owner = $1 ORDER BY run_id, call_id",
        delete: None,
    },
    OwnedTable {
        kind: "chat",
        select: "SELECT jsonb_build_object('id', id, 'thread_id', thread_id) FROM runwire.chats WHERE owner = $1 ORDER BY id",
        delete: None,
    },
    OwnedTable {
        kind: "credential",
        select: "SELECT jsonb_build_object('name', name, 'expires_at', expires_at, 'updated_at', updated_at)
                 FROM runwire.credentials WHERE owner = $1 ORDER BY name",
        delete: Some("DELETE FROM runwire.credentials WHERE owner = $1"),
    },
    OwnedTable {
        kind: "quota",
        select: "SELECT to_jsonb(q) - 'owner' FROM runwire.quotas q WHERE owner = $1",
        // Without it, a token that is still valid could spend again.
        delete: None,
    },
    OwnedTable {
        kind: "sign_in",
        select: "SELECT jsonb_build_object('credential', credential, 'expires_at', expires_at) FROM runwire.sign_ins
                 WHERE owner = $1 ORDER BY expires_at",
        delete: Some("DELETE FROM runwire.sign_ins WHERE owner = $1"),
    },
    OwnedTable {
        kind: "usage",
        select: "SELECT to_jsonb(u) - 'owner' - 'shard' FROM runwire.usage u WHERE owner = $1 ORDER BY day, agent, model, shard",
        delete: None,
    },
];

const ITEMS_PER_BATCH: i64 = 20;

impl Store {
    pub async fn owned_rows(&self, table: &OwnedTable, owner: &Owner) -> Result<Vec<Value>> {
        let rows: Vec<Jsonb<Value>> =
            sqlx::query_scalar(table.select).bind(owner).fetch_all(&mut *self.acquire().await?).await?;
        Ok(rows.into_iter().map(|row| row.0).collect())
    }

    /// The owner's threads, sub-agents' aside. One snapshot, since activity moves a thread in the list.
    pub async fn owned_threads(&self, owner: &Owner) -> Result<Vec<ThreadId>> {
        let query = sqlx::query_scalar(
            "SELECT id FROM runwire.threads WHERE owner = $1 AND parent_thread_id IS NULL ORDER BY id",
        );
        Ok(query.bind(owner).fetch_all(&mut *self.acquire().await?).await?)
    }

    /// Records that all the owner has now is to go, so that any node can finish the job.
    pub async fn begin_erasure(&self, owner: &Owner) -> Result<()> {
        let mut tx = self.begin().await?;
        // This waits for a firing under way, whose thread is then older than the erasure.
        sqlx::query("DELETE FROM runwire.schedules WHERE owner = $1").bind(owner).execute(&mut *tx.0).await?;
        let begin = "INSERT INTO runwire.erasures VALUES ($1, clock_timestamp())
             ON CONFLICT (owner) DO UPDATE SET started_at = excluded.started_at";
        let notes = "DELETE FROM runwire.memories WHERE owner = $1";
        for statement in OWNED_TABLES
            .iter()
            .filter_map(|table| table.delete)
            .chain(ERASE_SKILLS)
            .chain(ERASE_STORES)
            .chain([notes, begin])
        {
            sqlx::query(statement).bind(owner).execute(&mut *tx.0).await?;
        }
        tx.commit().await
    }

    pub async fn unfinished_erasures(&self, except: Vec<Owner>) -> Result<Vec<Owner>> {
        let query = sqlx::query_scalar(
            "SELECT owner FROM runwire.erasures WHERE owner <> ALL ($1) ORDER BY started_at LIMIT 100",
        );
        Ok(query.bind(except).fetch_all(&mut *self.acquire().await?).await?)
    }

    /// A batch, most recently active first, so that runs under way end early.
    pub async fn threads_to_erase(&self, owner: &Owner) -> Result<Vec<ThreadId>> {
        let query = sqlx::query_scalar(
            "SELECT id FROM runwire.threads
             WHERE (owner = $1 OR copied_from = $1) AND parent_thread_id IS NULL
               AND created_at <= (SELECT started_at FROM runwire.erasures WHERE owner = $1)
             ORDER BY updated_at DESC LIMIT $2",
        );
        Ok(query.bind(owner).bind(ITEMS_PER_BATCH).fetch_all(&mut *self.acquire().await?).await?)
    }

    /// A batch of deleted threads whose contents are still there, as when a node has died in the middle of a deletion.
    pub async fn half_deleted_threads(&self, owner: &Owner) -> Result<Vec<ThreadId>> {
        let query = sqlx::query_scalar(
            "SELECT id FROM runwire.deleted_threads d
             WHERE owner = $1 AND (EXISTS (SELECT FROM runwire.messages WHERE thread_id = d.id)
                 OR EXISTS (SELECT FROM runwire.live_events WHERE thread_id = d.id)
                 OR EXISTS (SELECT FROM runwire.packed_events WHERE thread_id = d.id)
                 OR EXISTS (SELECT FROM runwire.workspaces WHERE thread_id = d.id))
             LIMIT $2",
        );
        Ok(query.bind(owner).bind(ITEMS_PER_BATCH).fetch_all(&mut *self.acquire().await?).await?)
    }

    pub async fn files_to_erase(&self, owner: &Owner) -> Result<Vec<FileId>> {
        let query = sqlx::query_scalar(
            "SELECT id FROM runwire.files
             WHERE (owner = $1 OR copied_from = $1) AND created_at <= (SELECT started_at FROM runwire.erasures WHERE owner = $1)
             LIMIT $2",
        );
        Ok(query.bind(owner).bind(ITEMS_PER_BATCH).fetch_all(&mut *self.acquire().await?).await?)
    }

    /// Something is left if the erasure has been asked for again.
    /// It also removes the notes that the erased runs wrote after the erasure began, the digests of their histories,
    /// and the metadata of their reports.
    pub async fn end_erasure(&self, owner: &Owner) -> Result<Backlog> {
        let query = sqlx::query_scalar(
            "WITH ended AS (
                 DELETE FROM runwire.erasures e WHERE owner = $1
                   AND NOT EXISTS (SELECT FROM runwire.threads WHERE (owner = $1 OR copied_from = $1) AND parent_thread_id IS NULL
                                     AND created_at <= e.started_at)
                   AND NOT EXISTS (SELECT FROM runwire.files WHERE (owner = $1 OR copied_from = $1) AND created_at <= e.started_at)
                 RETURNING 1
             ), late_notes AS (
                 DELETE FROM runwire.memories m WHERE owner = $1 AND EXISTS (SELECT FROM ended)
                   AND run_id IS NOT NULL AND NOT EXISTS (SELECT FROM runwire.runs WHERE id = m.run_id)
             ), histories AS (
                 DELETE FROM runwire.deleted_histories WHERE owner = $1
             ), reports AS (
                 UPDATE runwire.webhook_deliveries SET report = report || '{\"metadata\": {}}'
                 WHERE report ->> 'owner' = $2 AND report ->> 'tenant' IS NOT DISTINCT FROM $3
             )
             SELECT EXISTS (SELECT FROM ended) OR NOT EXISTS (SELECT FROM runwire.erasures WHERE owner = $1)",
        );
        let has_ended = query
            .bind(owner)
            .bind(owner.name())
            .bind(owner.tenant())
            .fetch_one(&mut *self.acquire().await?)
            .await?;
        Ok(if has_ended { Backlog::Done } else { Backlog::More })
    }
}
