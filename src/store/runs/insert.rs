//! Storing new runs, in one statement with all that commits beside them.

use std::sync::Arc;

use sqlx::{
    Postgres, QueryBuilder,
    postgres::{PgDatabaseError, PgSeverity},
    types::Json as Jsonb,
};

use super::turn::{NextTurn, ParentCall};
use crate::{
    domain::{
        Chunk, Event, Json, NodeId, Owner, RunId, RunKey, RunKind, RunSpec, RunStatus, RunSummary,
        ScheduleId, ThreadId, Timestamp, preview,
    },
    store::{
        Append, ChatUpdate, IdempotencyKey, NewResponse, Store, StoreError, Transaction,
        db::{Call, Result, Write, codec, column},
        log::append::push_append,
    },
};

/// A larger run is stored alone, so that no other waits for its bytes.
const MOST_SHARED_BYTES: usize = 64 << 10;

/// A new row of `runs`, with its first events and, if it is new too, its thread.
pub struct NewRunRow<'a> {
    pub id: RunId,
    pub turn: &'a NextTurn,
    pub spec: &'a RunSpec,
    pub metadata: &'a Json,
    pub parent: Option<&'a ParentCall>,
    pub schedule_id: Option<ScheduleId>,
    pub node: Option<NodeId>,
    pub ended: Option<&'a RunSummary>,
    pub events: &'a [Event],
    pub time: Timestamp,
    pub response: Option<&'a NewResponse>,
    pub chat: Option<&'a ChatUpdate>,
}

/// What was found, or taken for granted, without a lock. So were the turn, and the state of a chat.
#[derive(Clone, Default)]
pub struct Assumed {
    /// Whether a person has the thread, which can change without a turn.
    pub is_held: bool,
    /// The owner has no quota of its own.
    pub no_quota: bool,
    /// The owner is below this limit of `active_runs`.
    pub room_under: Option<i32>,
    /// What the run has appended on these assumptions, which commits with it.
    pub opening: Option<Arc<FirstEvents>>,
}

/// What a run has appended before it is stored.
pub struct FirstEvents {
    pub append: Append,
    /// Its summary, if it is simply running. Its row in the queue starts with that, which saves updating the row.
    running: Option<Box<RunSummary>>,
}

impl FirstEvents {
    pub fn new(mut append: Append) -> Self {
        let summary = &mut append.effects.summary;
        let running = summary.take_if(|summary| summary.status == RunStatus::Running && !summary.has_answer);
        Self { append, running }
    }
}

/// The rows of other tables that commit with a run. Each may wait for another request, so such a run is stored alone.
#[derive(Clone, Copy, Default)]
pub(super) struct Related<'a> {
    pub new_key: Option<&'a IdempotencyKey>,
    pub response: Option<&'a NewResponse>,
    pub chat: Option<&'a ChatUpdate>,
}

/// One run's elements in the arguments of `runwire.insert_runs`.
pub(in crate::store) struct EncodedRun {
    key: RunKey,
    id: RunId,
    owner: Owner,
    status: RunStatus,
    spec: Vec<u8>,
    summary: Option<Vec<u8>>,
    metadata: Json,
    needs: Vec<String>,
    agent: Option<String>,
    schedule_id: Option<ScheduleId>,
    node: Option<NodeId>,
    time: Timestamp,
    parent_thread_id: Option<ThreadId>,
    parent_run_id: Option<RunId>,
    parent_call_id: Option<String>,
    is_trial: bool,
    makes_thread: bool,
    chat_id: Option<String>,
    preview: Option<String>,
    gives_title: bool,
    is_temporary: bool,
    person: Option<String>,
    event_count: i64,
    event_size: i32,
    event_lines: Vec<u8>,
    /// `None` under locks.
    assumed: Option<Assumed>,
}

impl Transaction {
    /// Fails with [`StoreError::Conflict`] if another request has changed the run's chat first.
    pub async fn insert_run(&mut self, row: &NewRunRow<'_>) -> Result<()> {
        let mut query = statement(&[&row.encode(None)], row.related(None), &[]);
        match query.build().execute(&mut *self.0).await {
            Err(error) if row.chat.is_some() && is_unique_violation(&error) => Err(StoreError::Conflict),
            result => Ok(result.map(drop)?),
        }
    }
}

impl Store {
    /// In one statement, which takes the run's turn too and checks the assumptions. `new_key` is assumed to be unused.
    pub async fn insert_run(
        &self,
        row: &NewRunRow<'_>,
        assumed: Assumed,
        new_key: Option<&IdempotencyKey>,
    ) -> Result<Write> {
        let is_small =
            assumed.opening.as_ref().is_some_and(|opening| opening.append.bytes() <= MOST_SHARED_BYTES);
        let waits_for_nobody =
            assumed.room_under.is_none() && new_key.is_none() && row.response.is_none() && row.chat.is_none();
        let run = Arc::new(row.encode(Some(assumed)));
        if is_small
            && waits_for_nobody
            && run.spec.len() <= MOST_SHARED_BYTES
            && let Some(outcome) = self.insert_with_others(&run).await
        {
            return outcome;
        }
        let query = statement(&[&run], row.related(new_key), &self.webhooks);
        // The query has a copy of the input, which may be large.
        drop(run);
        self.try_insert(query).await
    }

    /// Stores all of a [`statement`]'s runs, or none.
    pub(super) async fn try_insert(&self, mut query: QueryBuilder<Postgres>) -> Result<Write> {
        match query.build().execute(&mut *self.acquire().await?).await {
            // Another request has taken the key or the chat, or the log takes no events.
            Err(error) if is_rolled_back(&error) => Ok(Write::Outdated),
            result => Ok(result?.into()),
        }
    }
}

/// After an error that ends the connection, the statement may have committed.
fn is_rolled_back(error: &sqlx::Error) -> bool {
    let error = error.as_database_error().and_then(|error| error.try_downcast_ref::<PgDatabaseError>());
    error.is_some_and(|error| error.severity() == PgSeverity::Error)
}

fn is_unique_violation(error: &sqlx::Error) -> bool {
    error.as_database_error().is_some_and(|error| error.is_unique_violation())
}

impl<'a> NewRunRow<'a> {
    pub(super) fn encode(&self, assumed: Option<Assumed>) -> EncodedRun {
        let Self { id, turn, spec, parent, ended, .. } = *self;
        let chunk = Chunk::first(id, turn.key.turn, self.events);
        let (event_size, event_lines) = codec::encode_lines(&chunk.lines);
        let running = assumed.as_ref().and_then(|assumed| assumed.opening.as_ref()?.running.as_deref());
        let summary = ended.or(running);
        EncodedRun {
            key: turn.key,
            id,
            owner: turn.owner.clone(),
            status: summary.map_or(RunStatus::Queued, |summary| summary.status),
            spec: codec::encode(spec),
            summary: summary.map(codec::encode),
            metadata: self.metadata.clone(),
            needs: spec.needs(),
            agent: spec.agent.clone(),
            schedule_id: self.schedule_id,
            node: self.node,
            time: self.time,
            parent_thread_id: parent.map(|parent| parent.key.thread_id),
            parent_run_id: parent.map(|parent| parent.run_id),
            parent_call_id: parent.map(|parent| parent.call_id.clone()),
            is_trial: spec.is_trial(),
            makes_thread: turn.new_thread,
            chat_id: self.chat.map(|chat| chat.chat_id.clone()),
            preview: self.preview(),
            gives_title: spec.kind == RunKind::Title,
            is_temporary: spec.options.is_temporary,
            person: spec.options.person.clone(),
            event_count: chunk.last_seq,
            event_size,
            event_lines: event_lines.into_owned(),
            assumed,
        }
    }

    fn related(&self, new_key: Option<&'a IdempotencyKey>) -> Related<'a> {
        Related { new_key, response: self.response, chat: self.chat }
    }

    /// Of the first message that the run brings, unless an earlier run may yet bring one.
    fn preview(&self) -> Option<String> {
        let text = match self.spec.preamble.first() {
            Some(body) => body.text_to_preview(),
            None => self.spec.input.as_ref()?.first_text(),
        };
        self.turn.unfinished.is_empty().then(|| preview(text.unwrap_or_default()))
    }
}

/// `related` belongs to the first run. All that is stored beside the runs selects from `run`, which has a row only if
/// they were stored.
pub(super) fn statement(
    runs: &[&EncodedRun],
    related: Related<'_>,
    webhooks: &[String],
) -> QueryBuilder<Postgres> {
    let first = runs[0];
    let mut query = QueryBuilder::new("WITH run AS MATERIALIZED (SELECT FROM ");
    push_insert(&mut query, runs);
    query.push(" stored WHERE stored)");
    if let Some(new_key) = related.new_key {
        new_key.push_insert(query.push(", key AS ("), first.key.thread_id, first.id).push(" FROM run)");
    }
    if let Some(response) = related.response {
        response.push_insert(query.push(", response AS ("), first.key, first.id, 0).push(" FROM run)");
    }
    query.push(" SELECT true");
    if let Some(chat) = related.chat {
        chat.push_call(query.push(", "), &first.owner, first.key.thread_id, first.id);
    }
    if first.assumed.is_some() {
        let openings = runs.iter().filter_map(|run| run.assumed.as_ref()?.opening.as_deref());
        push_append(query.push(", "), &Vec::from_iter(openings.map(|opening| &opening.append)), webhooks);
    }
    query.push(" FROM run");
    query
}

fn push_insert(query: &mut QueryBuilder<Postgres>, runs: &[&EncodedRun]) {
    let assumed = runs[0].assumed.as_ref();
    let without_quota = runs.iter().filter(|run| run.assumed.as_ref().is_some_and(|it| it.no_quota));
    Call::new(query, "runwire.insert_runs")
        .arg("thread_ids", column(runs, |run| run.key.thread_id))
        .arg("turns", column(runs, |run| run.key.turn))
        .arg("run_ids", column(runs, |run| run.id))
        .arg("owners", column(runs, |run| &run.owner))
        .arg("statuses", column(runs, |run| run.status.as_str()))
        .arg("specs", column(runs, |run| run.spec.as_slice()))
        .arg("summaries", column(runs, |run| run.summary.as_deref()))
        .arg("run_metadata", column(runs, |run| Jsonb(&run.metadata)))
        .arg("run_needs", column(runs, |run| Jsonb(&run.needs)))
        .arg("agents", column(runs, |run| run.agent.as_deref()))
        .arg("schedule_ids", column(runs, |run| run.schedule_id))
        .arg("node_ids", column(runs, |run| run.node))
        .arg("times", column(runs, |run| run.time))
        .arg("parent_thread_ids", column(runs, |run| run.parent_thread_id))
        .arg("parent_run_ids", column(runs, |run| run.parent_run_id))
        .arg("parent_call_ids", column(runs, |run| run.parent_call_id.as_deref()))
        .arg("are_trials", column(runs, |run| run.is_trial))
        .arg("make_threads", column(runs, |run| run.makes_thread))
        .arg("chat_ids", column(runs, |run| run.chat_id.as_deref()))
        .arg("previews", column(runs, |run| run.preview.as_deref()))
        .arg("give_titles", column(runs, |run| run.gives_title))
        .arg("are_temporary", column(runs, |run| run.is_temporary))
        .arg("persons", column(runs, |run| run.person.as_deref()))
        .arg("event_counts", column(runs, |run| run.event_count))
        .arg("event_sizes", column(runs, |run| run.event_size))
        .arg("event_lines", column(runs, |run| run.event_lines.as_slice()))
        .arg("assumes_turns", assumed.is_some())
        .arg("assumed_held", column(runs, |run| run.assumed.as_ref().map(|it| it.is_held)))
        .arg("assumed_without_quota", Vec::from_iter(without_quota.map(|run| &run.owner)))
        .arg("assumes_room_under", assumed.and_then(|it| it.room_under))
        .end();
}
