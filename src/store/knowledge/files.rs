//! The files of a store, and their batches.

use serde::Serialize;
use sqlx::{QueryBuilder, types::Json as Jsonb};

use crate::{
    domain::{BatchId, Chunking, FileBatch, FileId, FileStatus, Json, Owner, StoreFile, StoreId},
    store::{IdPage, Listed, Store, StoreError, Transaction, db::Result},
};

macro_rules! select_files {
    ($rest:literal) => {
        concat!(
            "SELECT store_id, file_id, (SELECT filename FROM runwire.files WHERE id = file_id), status, error, attributes,
                    chunking, text_bytes + embedded * bytes_per_vector AS usage_bytes, created_at
             FROM runwire.vector_store_files WHERE ",
            $rest
        )
    };
}

/// Ends a file's indexing. Its passages are then dead.
macro_rules! give_up {
    ($status:literal, $condition:literal) => {
        concat!(
            "UPDATE runwire.vector_store_files SET numbers = NULL, words = NULL, text_bytes = 0, embedded = 0, due_at = NULL,
                 claim = NULL, ",
            $status,
            " WHERE status = 'in_progress' AND ",
            $condition
        )
    };
}
pub(super) use give_up;

#[derive(Serialize)]
pub struct NewStoreFile {
    pub file_id: FileId,
    pub attributes: Json,
    pub chunking: Chunking,
}

impl Store {
    pub async fn store_file(&self, store: StoreId, file: FileId) -> Result<StoreFile> {
        let query = sqlx::query_as(select_files!("store_id = $1 AND file_id = $2")).bind(store).bind(file);
        query.fetch_optional(&mut *self.acquire().await?).await?.ok_or(StoreError::NotFound("file"))
    }

    pub async fn store_files(
        &self,
        store: StoreId,
        batch: Option<BatchId>,
        status: Option<FileStatus>,
        page: IdPage<FileId>,
    ) -> Result<Listed<StoreFile>> {
        let mut query = QueryBuilder::new(select_files!("store_id = "));
        query.push_bind(store);
        if let Some(batch) = batch {
            query.push(" AND batch_id = ").push_bind(batch);
        }
        if let Some(status) = status {
            query.push(" AND status = ").push_bind(status);
        }
        self.page_by_id(query, "file_id", page).await
    }

    pub async fn set_attributes(&self, store: StoreId, file: FileId, attributes: &Json) -> Result<()> {
        let query = sqlx::query(
            "UPDATE runwire.vector_store_files SET attributes = $3 WHERE store_id = $1 AND file_id = $2",
        );
        query.bind(store).bind(file).bind(Jsonb(attributes)).execute(&mut *self.acquire().await?).await?;
        Ok(())
    }

    pub async fn remove_store_file(&self, store: StoreId, file: FileId) -> Result<()> {
        let query =
            sqlx::query("DELETE FROM runwire.vector_store_files WHERE store_id = $1 AND file_id = $2");
        let removed = query.bind(store).bind(file).execute(&mut *self.acquire().await?).await?;
        if removed.rows_affected() == 0 { Err(StoreError::NotFound("file")) } else { Ok(()) }
    }

    pub async fn file_batch(&self, store: StoreId, id: BatchId) -> Result<FileBatch> {
        let query = sqlx::query_as(
            "SELECT * FROM runwire.vector_store_batches b, LATERAL (
                 SELECT count(*) FILTER (WHERE status = 'in_progress') AS in_progress, count(*) FILTER (WHERE status = 'completed') AS completed,
                        count(*) FILTER (WHERE status = 'failed') AS failed, count(*) FILTER (WHERE status = 'cancelled') AS cancelled,
                        count(*) AS total
                 FROM runwire.vector_store_files WHERE batch_id = b.id
             ) counts WHERE store_id = $1 AND id = $2",
        );
        query
            .bind(store)
            .bind(id)
            .fetch_optional(&mut *self.acquire().await?)
            .await?
            .ok_or(StoreError::NotFound("batch"))
    }

    /// A batch that has ended stays as it is.
    pub async fn cancel_file_batch(&self, store: StoreId, id: BatchId) -> Result<()> {
        let query = sqlx::query(concat!(
            "WITH stopped AS (",
            give_up!("status = 'cancelled'", "store_id = $1 AND batch_id = $2 RETURNING 1"),
            ") UPDATE runwire.vector_store_batches SET is_cancelled = true WHERE id = $2 AND EXISTS (SELECT FROM stopped)"
        ));
        query.bind(store).bind(id).execute(&mut *self.acquire().await?).await?;
        Ok(())
    }
}

impl Transaction {
    /// Returns how many files the store now has. One that it has already is indexed again only if it has failed, has been
    /// cancelled or gets another chunking. The files no longer expire, since the store would silently lose them.
    pub async fn add_store_files(
        &mut self,
        store: StoreId,
        batch: Option<BatchId>,
        added_by: &Owner,
        files: &[NewStoreFile],
    ) -> Result<i64> {
        let ids = Vec::from_iter(files.iter().map(|file| file.file_id));
        let kept = sqlx::query("UPDATE runwire.files SET expires_at = NULL WHERE id = ANY ($1)");
        if kept.bind(ids).execute(&mut *self.0).await?.rows_affected() < files.len() as u64 {
            return Err(StoreError::NotFound("file"));
        }
        sqlx::query(
            "DELETE FROM runwire.vector_store_files f USING jsonb_to_recordset($2) new (file_id uuid, chunking jsonb)
             WHERE store_id = $1 AND f.file_id = new.file_id AND (status IN ('failed', 'cancelled') OR f.chunking <> new.chunking)",
        )
        .bind(store)
        .bind(Jsonb(files))
        .execute(&mut *self.0)
        .await?;
        sqlx::query(
            "WITH store AS (SELECT id, owner FROM runwire.vector_stores WHERE id = $1 FOR KEY SHARE),
                  batch AS (INSERT INTO runwire.vector_store_batches SELECT $3, id, owner FROM store WHERE $3 IS NOT NULL)
             INSERT INTO runwire.vector_store_files AS f (store_id, file_id, owner, added_by, batch_id, attributes, chunking)
             SELECT id, file_id, owner, $4, $3, attributes, chunking
             FROM store, jsonb_to_recordset($2) new (file_id uuid, attributes jsonb, chunking jsonb) ORDER BY file_id
             ON CONFLICT (store_id, file_id) DO UPDATE SET batch_id = coalesce($3, f.batch_id),
                 attributes = coalesce(nullif(excluded.attributes, '{}'), f.attributes)",
        )
        .bind(store)
        .bind(Jsonb(files))
        .bind(batch)
        .bind(added_by)
        .execute(&mut *self.0)
        .await?;
        let count = sqlx::query_scalar(
            "UPDATE runwire.vector_stores SET last_active_at = now() WHERE id = $1 AND NOT is_expired
             RETURNING in_progress + completed + failed + cancelled",
        );
        count.bind(store).fetch_optional(&mut *self.0).await?.ok_or(StoreError::NotFound("vector store"))
    }
}
