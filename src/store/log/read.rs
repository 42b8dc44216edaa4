//! Reading runs' logs.

use std::time::Duration;

use sqlx::FromRow;

use crate::{
    domain::{Chunk, RunKey, ThreadId},
    store::{
        Store,
        db::{Result, codec, column},
    },
};

/// About the most that one read returns for one run; a single larger row still comes whole.
const PAGE_BYTES: i32 = 128 * 1024;

/// In the order in which a log passes through them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LogState {
    /// The thread has not reached this turn.
    Absent,
    Open,
    Ended,
    /// Retention has removed the events.
    Expired,
    /// The thread has been deleted.
    Gone,
}

pub struct LogPage {
    pub state: LogState,
    /// The last `seq` that is committed, or 0.
    pub head: i64,
    pub chunk: Option<Chunk>,
}

#[derive(FromRow)]
struct PageRow {
    thread_exists: bool,
    log_state: Option<String>,
    ended: bool,
    head: i64,
    first_seq: Option<i64>,
    last_seq: Option<i64>,
    payloads: Option<Vec<Vec<u8>>>,
}

impl PageRow {
    fn into_page(self, after: i64) -> Result<LogPage> {
        let state = match self.log_state.as_deref() {
            _ if !self.thread_exists => LogState::Gone,
            None => LogState::Absent,
            Some("expired") => LogState::Expired,
            Some(_) if self.ended => LogState::Ended,
            Some(_) => LogState::Open,
        };
        let chunk = match (self.first_seq, self.last_seq, self.payloads) {
            (Some(first_seq), Some(last_seq), Some(payloads))
                if matches!(state, LogState::Open | LogState::Ended) =>
            {
                let rows: Vec<_> =
                    payloads.iter().map(|row| codec::decompress(row)).collect::<Result<_>>()?;
                Some(Chunk { first_seq, last_seq, lines: rows.concat().into() }.after(after))
            }
            _ => None,
        };
        Ok(LogPage { state, head: self.head, chunk })
    }
}

/// A thread that was given a turn, or deleted if `last_turn` is `None`.
#[derive(FromRow)]
pub struct Activity {
    pub thread_id: ThreadId,
    pub last_turn: Option<i32>,
}

impl Store {
    /// For each run, a page of the events after a `seq`.
    pub async fn read_logs(&self, wanted: &[(RunKey, i64)]) -> Result<Vec<LogPage>> {
        let rows: Vec<PageRow> = sqlx::query_as("SELECT * FROM runwire.read_logs($1, $2, $3, $4)")
            .bind(column(wanted, |(key, _)| key.thread_id))
            .bind(column(wanted, |(key, _)| key.turn))
            .bind(column(wanted, |(_, after)| *after))
            .bind(PAGE_BYTES)
            .fetch_all(&mut *self.acquire().await?)
            .await?;
        rows.into_iter().zip(wanted).map(|(row, (_, after))| row.into_page(*after)).collect()
    }

    pub async fn read_log(&self, key: RunKey, after: i64) -> Result<LogPage> {
        Ok(self.read_logs(&[(key, after)]).await?.swap_remove(0))
    }

    /// How a log stands, without its events.
    pub async fn log_head(&self, key: RunKey) -> Result<LogPage> {
        self.read_log(key, i64::MAX).await
    }

    /// Costs what has happened within `window`, however many threads are being watched.
    pub async fn recent_activity(&self, window: Duration) -> Result<Vec<Activity>> {
        Ok(sqlx::query_as(
            "SELECT id AS thread_id, last_turn FROM runwire.threads WHERE updated_at > now() - make_interval(secs => $1)
             UNION ALL
             SELECT id, NULL FROM runwire.deleted_threads WHERE deleted_at > now() - make_interval(secs => $1)",
        )
        .bind(window.as_secs_f64())
        // A generic plan would expect a third of all threads.
        .persistent(false)
        .fetch_all(&mut *self.acquire().await?)
        .await?)
    }
}
