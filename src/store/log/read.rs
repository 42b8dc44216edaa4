//! Reading runs' logs.

use std::{collections::HashMap, time::Duration};

use sqlx::FromRow;

use crate::{
    domain::{Chunk, Event, EventEnvelope, RunId, RunKey, ThreadId, Timestamp},
    store::{
        Store, StoreError,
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
    /// Some events could not be read, and warnings stand in their places.
    pub damaged: bool,
}

#[derive(FromRow)]
struct PageRow {
    thread_exists: bool,
    /// `None` if there is no such run.
    expired: Option<bool>,
    ended: bool,
    head: i64,
    first_seq: Option<i64>,
    last_seq: Option<i64>,
    payloads: Option<Vec<Vec<u8>>>,
}

impl PageRow {
    fn state(&self) -> LogState {
        match self.expired {
            _ if !self.thread_exists => LogState::Gone,
            None => LogState::Absent,
            Some(true) => LogState::Expired,
            Some(false) if self.ended => LogState::Ended,
            Some(false) => LogState::Open,
        }
    }
}

/// The lines of these rows, if they are `count` events.
fn whole_lines(rows: &[Vec<u8>], count: i64) -> Option<Vec<u8>> {
    let lines = rows.iter().map(|row| codec::decompress(row)).collect::<Result<Vec<_>>>().ok()?.concat();
    (lines.ends_with(b"\n") && memchr::memchr_iter(b'\n', &lines).count() as i64 == count).then_some(lines)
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
        let mut pages = Vec::with_capacity(rows.len());
        for (row, (key, after)) in rows.into_iter().zip(wanted) {
            let mut page = LogPage { state: row.state(), head: row.head, chunk: None, damaged: false };
            if let (LogState::Open | LogState::Ended, Some(first_seq), Some(last_seq), Some(rows)) =
                (page.state, row.first_seq, row.last_seq, row.payloads)
            {
                let lines = whole_lines(&rows, last_seq - first_seq + 1);
                page.damaged = lines.is_none();
                let lines = match lines {
                    Some(lines) => lines,
                    None => Box::pin(self.read_around_damage(*key, first_seq, last_seq)).await?,
                };
                page.chunk = Some(Chunk { first_seq, last_seq, lines: lines.into() }.after(*after));
            }
            pages.push(page);
        }
        Ok(pages)
    }

    /// Reads row by row. Each event of a damaged row becomes a warning, so that every `seq` is still there.
    async fn read_around_damage(&self, key: RunKey, first_seq: i64, last_seq: i64) -> Result<Vec<u8>> {
        tracing::warn!(thread_id = %key.thread_id, turn = key.turn, "some stored events cannot be read");
        let rows: Vec<(RunId, Timestamp, i64, i64, Vec<u8>)> = sqlx::query_as(
            "SELECT r.id, r.created_at, first_seq, last_seq, lines FROM runwire.events JOIN runwire.runs r USING (thread_id, turn)
             WHERE thread_id = $1 AND turn = $2 AND last_seq >= $3 AND first_seq <= $4 ORDER BY last_seq",
        )
        .bind(key.thread_id)
        .bind(key.turn)
        .bind(first_seq)
        .bind(last_seq)
        .fetch_all(&mut *self.acquire().await?)
        .await?;
        let mut readable = Vec::new();
        for (_, _, first_seq, last_seq, row) in &rows {
            let lines = whole_lines(std::slice::from_ref(row), last_seq - first_seq + 1);
            readable.extend(lines.map(|lines| Chunk {
                first_seq: *first_seq,
                last_seq: *last_seq,
                lines: lines.into(),
            }));
        }
        let readable: HashMap<i64, &[u8]> = readable.iter().flat_map(Chunk::events).collect();
        let &(run_id, time, ..) = rows.first().ok_or(StoreError::NotFound("run"))?;
        let mut lines = Vec::new();
        let warning = Event::Warning { message: "this stored event cannot be read".into() };
        for seq in first_seq..=last_seq {
            match readable.get(&seq) {
                Some(line) => lines.extend(line.iter().chain(b"\n")),
                None => warning.write_line(&EventEnvelope { seq, run_id, turn: key.turn, time }, &mut lines),
            }
        }
        Ok(lines)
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
        .fetch_all(self.pin().await?.connection())
        .await?)
    }
}
