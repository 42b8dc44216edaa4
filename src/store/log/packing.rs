//! Packing the logs of runs that have ended.

use sqlx::FromRow;

use crate::{
    domain::{Chunk, RunKey},
    store::{
        Store,
        db::{Result, codec, column},
    },
};

const RUNS_PER_PACKING: i64 = 64;

#[derive(FromRow)]
struct Unpacked {
    #[sqlx(flatten)]
    key: RunKey,
    epoch: i32,
    packed_to: i64,
}

impl Store {
    /// Merges and compresses the next page of some ended runs. Returns whether more is waiting.
    pub async fn pack_logs(&self) -> Result<bool> {
        let runs: Vec<Unpacked> = sqlx::query_as(
            "SELECT thread_id, turn, epoch,
                    (SELECT coalesce(max(last_seq), 0) FROM runwire.packed_events p
                     WHERE p.thread_id = r.thread_id AND p.turn = r.turn) AS packed_to
             FROM runwire.runs r WHERE log_state = 'live' AND ended_at IS NOT NULL ORDER BY ended_at LIMIT $1",
        )
        .bind(RUNS_PER_PACKING)
        .fetch_all(&mut *self.acquire().await?)
        .await?;
        if runs.is_empty() {
            return Ok(false);
        }
        let pages = self.read_logs(&column(&runs, |run| (run.key, run.packed_to))).await?;
        let rows: Vec<(&Unpacked, &Chunk, bool)> = runs
            .iter()
            .zip(&pages)
            .filter_map(|(run, page)| {
                page.chunk.as_ref().map(|chunk| (run, chunk, chunk.last_seq == page.head))
            })
            .collect();
        let (sizes, payloads): (Vec<_>, Vec<_>) =
            rows.iter().map(|(_, chunk, _)| codec::encode_lines(&chunk.lines)).unzip();
        sqlx::query("SELECT runwire.pack($1, $2, $3, $4, $5, $6, $7, $8)")
            .bind(column(&rows, |(run, ..)| run.key.thread_id))
            .bind(column(&rows, |(run, ..)| run.key.turn))
            .bind(column(&rows, |(run, ..)| run.epoch))
            .bind(column(&rows, |(_, chunk, _)| chunk.first_seq))
            .bind(column(&rows, |(_, chunk, _)| chunk.last_seq))
            .bind(sizes)
            .bind(column(&payloads, |payload| &**payload))
            .bind(column(&rows, |(.., whole)| *whole))
            .execute(&mut *self.acquire().await?)
            .await?;
        Ok(rows.len() as i64 == RUNS_PER_PACKING || rows.iter().any(|(.., whole)| !whole))
    }
}
