//! The group commit: many runs' events, and what they announce, in one statement.

use std::sync::Arc;

use sqlx::{PgConnection, types::Json as Jsonb};
use tokio::time::timeout;

use crate::{
    domain::{
        BlockId, Chunk, Effect, Message, RequestRecord, RunKey, RunStatus, RunSummary, UsageEntry,
        pause_expiry,
    },
    store::{
        MessageColumns, Store, StoreError,
        db::{Dedicated, Pool, QUERY_TIMEOUT, Result, codec, column},
        log::requests::RequestColumns,
        memories::changes::MemoryColumns,
    },
};

/// One run's share of a flush.
pub struct Append {
    pub key: RunKey,
    pub epoch: i32,
    pub chunk: Chunk,
    pub effects: Effects,
}

/// What must commit together with the events.
#[derive(Default)]
pub struct Effects {
    pub messages: Vec<Message>,
    pub parked: Vec<BlockId>,
    pub of_calls: Vec<Effect>,
    pub usage: Vec<UsageEntry>,
    pub requests: Vec<RequestRecord>,
    pub summary: Option<Box<RunSummary>>,
}

impl Effects {
    fn is_empty(&self) -> bool {
        let Self { messages, parked, of_calls, usage, requests, summary } = self;
        summary.is_none()
            && messages.len() + parked.len() + of_calls.len() + usage.len() + requests.len() == 0
    }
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

    /// Commits `batch`, which is in key order, and tells for each run whether its epoch still held.
    /// If the outcome is unknown, send it again: a repeat fails as a whole, and a run that is then
    /// sent alone is reported as committed.
    pub async fn append(&mut self, batch: &[Append]) -> Result<Vec<bool>> {
        let attempt = async {
            let mut connection = self.connection.take().await?;
            let held = match send(&mut connection, batch, &self.webhooks).await {
                Err(sqlx::Error::Database(error))
                    if batch.len() == 1 && error.constraint() == Some("live_events_pkey") =>
                {
                    vec![1]
                }
                result => result?,
            };
            self.connection.put_back(connection);
            let mut committed = vec![false; batch.len()];
            for index in held {
                committed[index as usize - 1] = true;
            }
            Ok(committed)
        };
        timeout(QUERY_TIMEOUT, self.pool.with_outage_deadline(attempt))
            .await
            .unwrap_or_else(|_| Err(StoreError::no_answer()))
    }
}

/// Returns the indexes, from 1, of the runs that were written.
async fn send(
    connection: &mut PgConnection,
    batch: &[Append],
    webhooks: &[String],
) -> sqlx::Result<Vec<i32>> {
    let (sizes, payloads): (Vec<_>, Vec<_>) =
        batch.iter().map(|run| codec::encode_lines(&run.chunk.lines)).unzip();
    let with_events = |sql| {
        sqlx::query_scalar(sql)
            .bind(column(batch, |run| run.key.thread_id))
            .bind(column(batch, |run| run.key.turn))
            .bind(column(batch, |run| run.epoch))
            .bind(column(batch, |run| run.chunk.first_seq))
            .bind(column(batch, |run| run.chunk.last_seq))
            .bind(sizes)
            .bind(column(&payloads, |payload| &**payload))
    };
    if batch.iter().all(|run| run.effects.is_empty()) {
        return with_events("SELECT runwire.append_tokens($1, $2, $3, $4, $5, $6, $7)")
            .fetch_one(connection)
            .await;
    }

    let (mut change_runs, mut statuses, mut states, mut due_ats) = (vec![], vec![], vec![], vec![]);
    let (mut message_runs, mut messages) = (vec![], MessageColumns::default());
    let (mut park_runs, mut parked) = (vec![], vec![]);
    let (mut usage_runs, mut usage) = (vec![], vec![]);
    let mut memories = MemoryColumns::default();
    let mut requests = RequestColumns::default();
    for (index, Append { effects, .. }) in (1i32..).zip(batch) {
        if let Some(summary) = &effects.summary {
            change_runs.push(index);
            statuses.push(summary.status.as_str());
            states.push(codec::encode(summary));
            due_ats.push(
                pause_expiry(&summary.outcome.pending_actions)
                    .filter(|_| summary.status == RunStatus::Paused),
            );
        }
        for message in &effects.messages {
            message_runs.push(index);
            messages.push(message);
        }
        for entry in &effects.usage {
            usage_runs.push(index);
            usage.push(Jsonb(entry));
        }
        for Effect::Memory(change) in &effects.of_calls {
            memories.push(index, change);
        }
        for request in &effects.requests {
            requests.push(index, request);
        }
        for block in &effects.parked {
            park_runs.push(index);
            parked.push(*block);
        }
    }
    with_events(
        "SELECT runwire.change_memories(
             runwire.append($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21,
                            $22, $23, $24, $25, $26, $27, $28, $29, $30),
             $31, $32, $33, $34, $35, $36, $37, $38)",
    )
    .bind(change_runs)
    .bind(statuses)
    .bind(states)
    .bind(due_ats)
    .bind(message_runs)
    .bind(messages.positions)
    .bind(messages.ids)
    .bind(messages.run_ids)
    .bind(messages.call_ids)
    .bind(messages.bodies)
    .bind(messages.times)
    .bind(park_runs)
    .bind(parked)
    .bind(webhooks)
    .bind(usage_runs)
    .bind(usage)
    .bind(requests.runs)
    .bind(requests.numbers)
    .bind(requests.outlines)
    .bind(requests.part_lists)
    .bind(requests.part_runs)
    .bind(requests.part_digests)
    .bind(requests.part_bodies)
    .bind(memories.runs)
    .bind(memories.ids)
    .bind(memories.texts)
    .bind(memories.words)
    .bind(memories.owners)
    .bind(memories.run_ids)
    .bind(memories.times).bind(memories.people)
    .fetch_one(connection)
    .await
}
