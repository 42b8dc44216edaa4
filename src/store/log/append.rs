//! The group commit: many runs' events, and what they announce, in one statement.

use std::sync::Arc;

use sqlx::{Connection, PgConnection, Postgres, QueryBuilder};
use tokio::time::timeout;

use super::effects::{EffectColumns, Effects};
use crate::{
    domain::{Chunk, RunKey},
    store::{
        Store, StoreError,
        db::{Call, Dedicated, Pool, QUERY_TIMEOUT, Result, codec, column},
    },
};

/// One run's share of a flush.
pub struct Append {
    pub key: RunKey,
    pub epoch: i32,
    pub chunk: Chunk,
    /// All of the run's events, if `chunk` ends it and they are few. They are then stored in its place.
    pub whole_log: Option<Chunk>,
    pub effects: Effects,
}

impl Append {
    /// About how much it takes to send.
    pub fn bytes(&self) -> usize {
        self.chunk.lines.len() + self.effects.request_bytes()
    }
}

pub enum AppendOutcome {
    /// `steered` is how many steering messages the run had been sent by then. A repeated commit does not learn that.
    Committed { steered: Option<i32> },
    /// The claim is lost, or the run has ended.
    Refused,
}

/// The log writer's own connection.
pub struct LogConnection {
    connection: Dedicated,
    pool: Arc<Pool>,
    webhooks: Arc<[String]>,
}

impl LogConnection {
    pub fn new(store: &Store) -> Self {
        Self { connection: store.dedicated(), pool: store.pool.clone(), webhooks: store.webhooks.clone() }
    }

    /// The next append opens it again.
    pub async fn close(&mut self) {
        self.connection.close().await;
    }

    /// Commits `batch`, which is in key order, and returns the outcome for each run.
    ///
    /// After an error it is safe to send the batch again. If it had gone through, the repeat fails as a whole, and a
    /// run that is then sent alone is reported as committed. A run that it had ended is refused, which costs nothing:
    /// that run has no more to write, and its readers find the events in the store.
    pub async fn append(&mut self, batch: &[Append]) -> Result<Vec<AppendOutcome>> {
        let attempt = async {
            let mut connection = self.connection.take().await?;
            let outcomes = match send(&mut connection, batch, &self.webhooks).await {
                Err(sqlx::Error::Database(error))
                    if batch.len() == 1 && error.constraint() == Some("live_events_pkey") =>
                {
                    vec![AppendOutcome::Committed { steered: None }]
                }
                result => result?,
            };
            self.connection.put_back(connection);
            Ok(outcomes)
        };
        let result = timeout(QUERY_TIMEOUT, self.pool.with_outage_deadline(attempt))
            .await
            .unwrap_or_else(|_| Err(StoreError::no_answer()));
        if matches!(result, Err(StoreError::Unavailable(_))) {
            self.pool.note_disconnect();
        }
        result
    }
}

async fn send(
    connection: &mut PgConnection,
    batch: &[Append],
    webhooks: &[String],
) -> sqlx::Result<Vec<AppendOutcome>> {
    let batch = &Vec::from_iter(batch);
    // A new connection's first probe prepares both statements, so that no run waits for that.
    if batch.is_empty() && connection.cached_statements_size() == 0 {
        let mut query = QueryBuilder::new("SELECT ");
        push_append(&mut query, batch, webhooks);
        query.build().execute(&mut *connection).await?;
    }
    let mut query = QueryBuilder::new("SELECT ");
    if batch.iter().all(|run| run.effects.is_empty()) {
        call_with_events(&mut query, "runwire.append_tokens", batch).end();
    } else {
        push_append(&mut query, batch, webhooks);
    }
    let counts: Vec<Option<i32>> = query.build_query_scalar().fetch_one(connection).await?;
    let outcome = |steered: Option<i32>| match steered {
        Some(_) => AppendOutcome::Committed { steered },
        None => AppendOutcome::Refused,
    };
    Ok(counts.into_iter().map(outcome).collect())
}

/// Adds the call that stores a batch with its effects.
pub(in crate::store) fn push_append(
    query: &mut QueryBuilder<Postgres>,
    batch: &[&Append],
    webhooks: &[String],
) {
    let effects = EffectColumns::of(batch.iter().map(|run| &run.effects));
    effects.add_to(call_with_events(query, "runwire.append", batch)).arg("webhooks", webhooks).end();
}

fn call_with_events<'q>(
    query: &'q mut QueryBuilder<Postgres>,
    function: &'static str,
    batch: &[&Append],
) -> Call<'q> {
    let chunks = column(batch, |run| run.whole_log.as_ref().unwrap_or(&run.chunk));
    let (sizes, payloads): (Vec<_>, Vec<_>) =
        chunks.iter().map(|chunk| codec::encode_lines(&chunk.lines)).unzip();

    Call::new(query, function)
        .arg("thread_ids", column(batch, |run| run.key.thread_id))
        .arg("turns", column(batch, |run| run.key.turn))
        .arg("epochs", column(batch, |run| run.epoch))
        .arg("first_seqs", column(&chunks, |chunk| chunk.first_seq))
        .arg("last_seqs", column(&chunks, |chunk| chunk.last_seq))
        .arg("sizes", sizes)
        .arg("payloads", column(&payloads, |payload| &**payload))
}
