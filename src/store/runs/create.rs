//! Creating a run: numbering its turn, and storing its row.

use sqlx::{
    FromRow, Postgres, QueryBuilder,
    postgres::{PgDatabaseError, PgSeverity},
    types::Json as Jsonb,
};

use crate::{
    domain::{
        Chunk, Event, Json, NodeId, Owner, RunId, RunKey, RunKind, RunSpec, RunStatus, RunSummary,
        ScheduleId, ThreadId, Timestamp, preview,
    },
    store::{
        Append, ChatUpdate, IdempotencyKey, NewResponse, Store, StoreError, Transaction,
        db::{Call, Lock, Result, Write, codec},
        log::append::push_append,
    },
};

/// A turn, numbered under its thread's row lock, or from a read that found the thread idle.
pub struct NextTurn {
    pub key: RunKey,
    pub owner: Owner,
    pub new_thread: bool,
    pub unfinished: Vec<UnfinishedRun>,
}

impl NextTurn {
    /// The first turn of a thread that is stored together with its run.
    pub fn of_new_thread(thread_id: ThreadId, owner: Owner) -> Self {
        Self { key: RunKey { thread_id, turn: 1 }, owner, new_thread: true, unfinished: vec![] }
    }
}

#[derive(FromRow)]
pub struct UnfinishedRun {
    pub id: RunId,
    #[sqlx(flatten)]
    pub key: RunKey,
    pub status: RunStatus,
}

impl Transaction {
    pub async fn lock_thread(&mut self, thread_id: ThreadId) -> Result<Lock> {
        let locked =
            sqlx::query("SELECT FROM runwire.threads WHERE id = $1 FOR NO KEY UPDATE").bind(thread_id);
        Ok(Lock::held_if(locked.fetch_optional(&mut *self.0).await?.is_some()))
    }

    /// Locks the thread, and takes its next turn.
    pub async fn next_turn(&mut self, thread_id: ThreadId) -> Result<NextTurn> {
        let (turn, owner) = sqlx::query_as(
            "UPDATE runwire.threads SET last_turn = last_turn + 1, updated_at = clock_timestamp()
             WHERE id = $1 RETURNING last_turn, owner",
        )
        .bind(thread_id)
        .fetch_optional(&mut *self.0)
        .await?
        .ok_or(StoreError::NotFound("thread"))?;
        // A statement of its own, to see what the lock's last holder added.
        let unfinished = self.unfinished_runs(thread_id).await?;
        Ok(NextTurn { key: RunKey { thread_id, turn }, owner, new_thread: false, unfinished })
    }

    /// Oldest first.
    pub async fn unfinished_runs(&mut self, thread_id: ThreadId) -> Result<Vec<UnfinishedRun>> {
        Ok(sqlx::query_as(
            "SELECT run_id AS id, thread_id, turn, status FROM runwire.queue WHERE thread_id = $1 ORDER BY turn",
        )
        .bind(thread_id)
        .fetch_all(&mut *self.0)
        .await?)
    }

    /// Locks the calling run, unless its claim is lost or it has been asked to cancel.
    pub async fn lock_parent(&mut self, parent: &ParentCall) -> Result<Lock> {
        let locked = sqlx::query(
            "SELECT FROM runwire.queue
             WHERE thread_id = (SELECT id FROM runwire.threads WHERE id = $1 FOR KEY SHARE) AND turn = $2
               AND epoch = $3 AND NOT cancel_requested
             FOR SHARE",
        )
        .bind(parent.key.thread_id)
        .bind(parent.key.turn)
        .bind(parent.epoch)
        .fetch_optional(&mut *self.0)
        .await?;
        Ok(Lock::held_if(locked.is_some()))
    }

    /// Fails with [`StoreError::Conflict`] if another request has changed the run's chat first.
    pub async fn insert_run(&mut self, row: &NewRunRow<'_>) -> Result<()> {
        match row.query(None, &[]).build().execute(&mut *self.0).await {
            Err(error) if row.chat.is_some() && is_unique_violation(&error) => Err(StoreError::Conflict),
            result => Ok(result.map(drop)?),
        }
    }
}

impl Store {
    /// In one statement, which takes the run's turn too and checks the assumptions.
    pub async fn insert_run(&self, row: &NewRunRow<'_>, assumed: Assumed<'_>) -> Result<Write> {
        let mut query = row.query(Some(assumed), &self.webhooks);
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

/// What was found, or taken for granted, without a lock. So were the turn, and the state of a chat.
pub struct Assumed<'a> {
    /// The request's key is unused.
    pub new_key: Option<&'a IdempotencyKey>,
    /// Whether a person has the thread, which can change without a turn.
    pub is_held: bool,
    /// The owner has no quota of its own.
    pub no_quota: bool,
    /// The owner is below this limit of `active_runs`.
    pub room_under: Option<i32>,
    /// What the run has appended on these assumptions, which commits with it.
    pub opening: Option<&'a Append>,
}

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

/// The call that a sub-agent's run answers.
pub struct ParentCall {
    pub owner: Owner,
    pub key: RunKey,
    pub run_id: RunId,
    pub epoch: i32,
    pub call_id: String,
}

impl NewRunRow<'_> {
    /// Of the first message that the run brings, unless an earlier run may yet bring one.
    fn preview(&self) -> Option<String> {
        let text = match self.spec.preamble.first() {
            Some(body) => body.text_to_preview(),
            None => self.spec.input.as_ref()?.first_text(),
        };
        self.turn.unfinished.is_empty().then(|| preview(text.unwrap_or_default()))
    }

    /// What is stored with the run selects from `run`, which has a row only if the run was stored.
    pub(super) fn query(&self, assumed: Option<Assumed<'_>>, webhooks: &[String]) -> QueryBuilder<Postgres> {
        let key = self.turn.key;
        let chunk = Chunk::first(self.id, key.turn, self.events);
        let (size, lines) = codec::encode_lines(&chunk.lines);
        let mut query = QueryBuilder::new("WITH run AS MATERIALIZED (SELECT FROM ");
        Call::new(&mut query, "runwire.insert_run")
            .arg("thread", key.thread_id)
            .arg("new_turn", key.turn)
            .arg("run", self.id)
            .arg("whose", &self.turn.owner)
            .arg("first_status", self.ended.map_or(RunStatus::Queued, |summary| summary.status))
            .arg("run_spec", codec::encode(self.spec))
            .arg("run_summary", self.ended.map(codec::encode))
            .arg("run_metadata", Jsonb(self.metadata))
            .arg("run_needs", self.spec.needs())
            .arg("run_agent", &self.spec.agent)
            .arg("schedule", self.schedule_id)
            .arg("node", self.node)
            .arg("at", self.time)
            .arg("parent_thread", self.parent.map(|parent| parent.key.thread_id))
            .arg("parent_run", self.parent.map(|parent| parent.run_id))
            .arg("parent_call", self.parent.map(|parent| &parent.call_id))
            .arg("trial", self.spec.is_trial())
            .arg("is_new_thread", self.turn.new_thread)
            .arg("chat", self.chat.map(|chat| &chat.chat_id))
            .arg("first_words", self.preview())
            .arg("for_title", self.spec.kind == RunKind::Title)
            .arg("temporary", self.spec.options.is_temporary)
            .arg("for_whom", &self.spec.options.person)
            .arg("event_count", chunk.last_seq)
            .arg("event_size", size)
            .arg("event_lines", &*lines)
            .arg("assumes_turn", assumed.is_some())
            .arg("assumes_held", assumed.as_ref().is_some_and(|assumed| assumed.is_held))
            .arg("assumes_no_quota", assumed.as_ref().is_some_and(|assumed| assumed.no_quota))
            .arg("assumes_room_under", assumed.as_ref().and_then(|assumed| assumed.room_under))
            .end();
        query.push(" stored WHERE stored)");
        if let Some(new_key) = assumed.as_ref().and_then(|assumed| assumed.new_key) {
            new_key.push_insert(query.push(", key AS ("), key.thread_id, self.id).push(" FROM run)");
        }
        if let Some(response) = self.response {
            response.push_insert(query.push(", response AS ("), key, self.id, 0).push(" FROM run)");
        }
        query.push(" SELECT true");
        if let Some(chat) = self.chat {
            chat.push_call(query.push(", "), &self.turn.owner, key.thread_id, self.id);
        }
        if let Some(Assumed { opening, .. }) = assumed {
            push_append(query.push(", "), opening.map_or(&[], std::slice::from_ref), webhooks);
        }
        query.push(" FROM run");
        query
    }
}
