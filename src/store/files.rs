//! Files, in pieces, so that neither an upload nor a download holds a whole one.

use std::time::Duration;

use futures_util::{Stream, TryStreamExt};
use sqlx::QueryBuilder;

use super::{
    IdPage, Listed, Store, StoreError,
    db::{Result, push_filters},
};
use crate::domain::{File, FileId, Owner};

macro_rules! file_columns {
    () => {
        "id, owner, filename, media_type, size, floor(extract(epoch FROM created_at))::bigint AS created_at,
         ceil(extract(epoch FROM expires_at))::bigint AS expires_at"
    };
}

macro_rules! select_files {
    ($rest:literal) => {
        concat!(
            "SELECT ",
            file_columns!(),
            " FROM runwire.files WHERE size IS NOT NULL AND (expires_at IS NULL OR expires_at > now()) ",
            $rest
        )
    };
}

impl Store {
    /// Nobody sees the file until [`Self::finish_file`]. Without that it is removed after a day.
    pub async fn begin_file(
        &self,
        id: FileId,
        owner: &Owner,
        filename: &str,
        media_type: &str,
    ) -> Result<()> {
        sqlx::query("INSERT INTO runwire.files (id, owner, filename, media_type, expires_at) VALUES ($1, $2, $3, $4, now() + interval '1 day')")
            .bind(id)
            .bind(owner)
            .bind(filename)
            .bind(media_type)
            .execute(&mut *self.acquire().await?)
            .await?;
        Ok(())
    }

    pub async fn add_file_piece(&self, id: FileId, position: i32, bytes: &[u8]) -> Result<()> {
        sqlx::query(
            "WITH file AS (UPDATE runwire.files SET received = received + octet_length($3) WHERE id = $1 RETURNING id)
             INSERT INTO runwire.file_pieces (file_id, position, bytes) SELECT id, $2, $3 FROM file")
            .bind(id)
            .bind(position)
            .bind(bytes)
            .execute(&mut *self.acquire().await?)
            .await?;
        Ok(())
    }

    pub async fn finish_file(&self, id: FileId, size: usize, retention: Option<Duration>) -> Result<File> {
        sqlx::query_as(concat!("UPDATE runwire.files SET size = $2, expires_at = now() + make_interval(secs => $3) WHERE id = $1 RETURNING ", file_columns!()))
            .bind(id)
            .bind(size as i64)
            .bind(retention.map(|retention| retention.as_secs_f64()))
            .fetch_optional(&mut *self.acquire().await?)
            .await?
            .ok_or(StoreError::NotFound("file"))
    }

    /// Those of `ids` that exist.
    pub async fn files_by_id(&self, ids: &[FileId]) -> Result<Vec<File>> {
        Ok(sqlx::query_as(select_files!("AND id = ANY ($1)"))
            .bind(ids)
            .fetch_all(&mut *self.acquire().await?)
            .await?)
    }

    /// Newest first. Without an `owner`, everyone's.
    pub async fn files(
        &self,
        owner: Option<&Owner>,
        after: Option<FileId>,
        limit: i64,
    ) -> Result<Listed<File>> {
        let mut query = QueryBuilder::new(select_files!(""));
        push_filters(&mut query, owner, &[]);
        self.page_by_id(query, "id", IdPage::newest_first(after, limit)).await
    }

    /// The file's bytes. No connection is held between pieces, however slowly they are read.
    pub fn file_content(&self, file: &File) -> impl Stream<Item = Result<Vec<u8>>> + Send + use<> {
        let store = self.clone();
        let id = file.id;
        let size = file.size as usize;
        async_stream::try_stream! {
            let mut position = 0;
            let mut read = 0;
            while read < size {
                let piece = store.file_piece(id, position).await?;
                position += 1;
                read += piece.len();
                yield piece;
            }
        }
    }

    /// `None` if the owner has no such file, or no longer.
    pub async fn whole_file(&self, owner: &Owner, id: FileId) -> Result<Option<Vec<u8>>> {
        let Some(file) = self.files_by_id(&[id]).await?.pop().filter(|file| file.owner == *owner) else {
            return Ok(None);
        };
        match self.file_content(&file).try_concat().await {
            Err(StoreError::NotFound(_)) => Ok(None),
            bytes => bytes.map(Some),
        }
    }

    async fn file_piece(&self, id: FileId, position: i32) -> Result<Vec<u8>> {
        sqlx::query_scalar(
            "SELECT coalesce(bytes, (SELECT bytes FROM runwire.contents c WHERE c.owner = p.holder AND c.digest = p.digest))
             FROM runwire.file_pieces p WHERE file_id = $1 AND position = $2",
        )
            .bind(id)
            .bind(position)
            .fetch_optional(&mut *self.acquire().await?)
            .await?
            .ok_or(StoreError::NotFound("file"))
    }

    pub async fn delete_file(&self, id: FileId) -> Result<()> {
        sqlx::query("DELETE FROM runwire.files WHERE id = $1")
            .bind(id)
            .execute(&mut *self.acquire().await?)
            .await?;
        Ok(())
    }

    /// A batch of files that have had their time, or whose upload was never finished.
    pub async fn expired_files(&self, except: Vec<FileId>) -> Result<Vec<FileId>> {
        let query = sqlx::query_scalar(
            "SELECT id FROM runwire.files WHERE expires_at < now() AND id <> ALL ($1) ORDER BY expires_at LIMIT 100",
        );
        Ok(query.bind(except).fetch_all(&mut *self.acquire().await?).await?)
    }
}
