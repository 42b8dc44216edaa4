//! Packing the logs of runs that have ended.

use sqlx::{FromRow, QueryBuilder};

use crate::{
    domain::{Chunk, RunKey},
    store::{
        Backlog, Store,
        db::{Call, Result, codec, column},
    },
};

const RUNS_PER_BATCH: usize = 64;

#[derive(FromRow)]
struct UnpackedLog {
    #[sqlx(flatten)]
    key: RunKey,
    packed_through: i64,
}

struct PackedRow {
    key: RunKey,
    chunk: Chunk,
    /// It holds the rest of the log.
    is_whole: bool,
}

impl Store {
    /// Merges and compresses the next page of some ended runs.
    pub async fn pack_logs(&self) -> Result<Backlog> {
        let logs: Vec<UnpackedLog> =
            sqlx::query_as("SELECT thread_id, turn, packed_through FROM runwire.unpacked_logs LIMIT $1")
                .bind(RUNS_PER_BATCH as i64)
                .fetch_all(&mut *self.acquire().await?)
                .await?;
        if logs.is_empty() {
            return Ok(Backlog::Done);
        }
        let pages = self.read_logs(&column(&logs, |log| (log.key, log.packed_through))).await?;
        let mut rows = Vec::new();
        for (log, page) in logs.iter().zip(pages) {
            let Some(chunk) = page.chunk else { continue };
            rows.push(PackedRow { key: log.key, is_whole: chunk.last_seq == page.head, chunk });
        }

        let (sizes, payloads): (Vec<_>, Vec<_>) =
            rows.iter().map(|row| codec::encode_lines(&row.chunk.lines)).unzip();
        let mut query = QueryBuilder::new("SELECT ");
        Call::new(&mut query, "runwire.pack")
            .arg("thread_ids", column(&rows, |row| row.key.thread_id))
            .arg("turns", column(&rows, |row| row.key.turn))
            .arg("first_seqs", column(&rows, |row| row.chunk.first_seq))
            .arg("last_seqs", column(&rows, |row| row.chunk.last_seq))
            .arg("sizes", sizes)
            .arg("payloads", column(&payloads, |payload| &**payload))
            .arg("wholes", column(&rows, |row| row.is_whole))
            .end();
        query.build().execute(&mut *self.acquire().await?).await?;

        if rows.iter().any(|row| !row.is_whole) {
            return Ok(Backlog::More);
        }
        Ok(Backlog::after_batch(rows.len(), RUNS_PER_BATCH))
    }
}
