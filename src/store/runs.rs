//! Reading runs, and storing the requests that their claimants act on.

use sqlx::{FromRow, types::Json as Jsonb};

use super::{Result, Store, StoreError, codec};
use crate::domain::{
    Action, Gauge, Json, Owner, Run, RunId, RunKey, RunSpec, RunState, RunStatus, Timestamp, pause_expiry,
};

#[derive(FromRow)]
pub(super) struct RunRow {
    #[sqlx(flatten)]
    key: RunKey,
    id: RunId,
    owner: Owner,
    status: RunStatus,
    spec: Vec<u8>,
    state: Option<Vec<u8>>,
    metadata: Jsonb<Json>,
    parent_run_id: Option<RunId>,
    answerable: bool,
    created_at: Timestamp,
    ended_at: Option<Timestamp>,
}

/// Whether a pause can still be answered: nobody has, and it is neither cancelled nor expired.
macro_rules! answerable {
    () => {
        "(status = 'paused' AND coalesce(due_at > now(), false))"
    };
}

macro_rules! select_runs {
    ($rest:literal) => {
        concat!(
            "SELECT thread_id, turn, id, owner, status, spec, state, metadata, parent_run_id, created_at, ended_at, ",
            $crate::store::runs::answerable!(),
            " AS answerable FROM runwire.runs ",
            $rest
        )
    };
}
pub(super) use {answerable, select_runs};

impl RunRow {
    pub fn size(&self) -> usize {
        codec::size(&self.spec) + self.state.as_deref().map_or(0, codec::size)
    }

    pub fn into_run(self) -> Result<Run> {
        let RunSpec { agent, model, input, .. } = codec::decode(&self.spec)?;
        let RunState { started_at, mut outcome, .. } = decode_state(self.state)?;
        if !self.answerable {
            outcome.pending_actions.clear();
        }
        let Self {
            key: RunKey { thread_id, turn },
            id,
            owner,
            status,
            metadata,
            parent_run_id,
            created_at,
            ended_at,
            ..
        } = self;
        let metadata = metadata.0;
        Ok(Run {
            id,
            thread_id,
            turn,
            owner,
            agent,
            model,
            input,
            status,
            outcome,
            parent_run_id,
            metadata,
            created_at,
            started_at,
            ended_at,
        })
    }
}

fn decode_state(state: Option<Vec<u8>>) -> Result<RunState> {
    Ok(state.map(|state| codec::decode(&state)).transpose()?.unwrap_or_default())
}

impl Store {
    pub async fn run(&self, id: RunId) -> Result<Run> {
        sqlx::query_as::<_, RunRow>(select_runs!("WHERE id = $1"))
            .bind(id)
            .fetch_optional(&mut *self.acquire().await?)
            .await?
            .ok_or(StoreError::NotFound("run"))?
            .into_run()
    }

    /// The gauge of this run, or of one of the few before it.
    pub async fn latest_gauge(&self, key: RunKey) -> Result<Option<Gauge>> {
        let states: Vec<Option<Vec<u8>>> = sqlx::query_scalar(
            "SELECT state FROM runwire.runs WHERE thread_id = $1 AND turn <= $2 ORDER BY turn DESC LIMIT 4",
        )
        .bind(key.thread_id)
        .bind(key.turn)
        .fetch_all(&mut *self.acquire().await?)
        .await?;
        states
            .into_iter()
            .find_map(|state| decode_state(state).map(|state| state.gauge).transpose())
            .transpose()
    }

    /// The run that a sub-agent call made, if it has been made.
    pub async fn child_run(&self, parent: RunId, call_id: &str) -> Result<Option<Run>> {
        sqlx::query_as(select_runs!("WHERE parent_run_id = $1 AND parent_call_id = $2"))
            .bind(parent)
            .bind(call_id)
            .fetch_optional(&mut *self.acquire().await?)
            .await?
            .map(RunRow::into_run)
            .transpose()
    }

    /// The states of a run's sub-agents, and of theirs.
    pub async fn descendants(&self, parent: RunId) -> Result<Vec<RunState>> {
        let states: Vec<Option<Vec<u8>>> = sqlx::query_scalar(
            "WITH RECURSIVE family AS (
                 SELECT id, state FROM runwire.runs WHERE parent_run_id = $1
                 UNION ALL SELECT r.id, r.state FROM runwire.runs r JOIN family ON r.parent_run_id = family.id
             )
             SELECT state FROM family",
        )
        .bind(parent)
        .fetch_all(&mut *self.acquire().await?)
        .await?;
        states.into_iter().map(decode_state).collect()
    }

    pub async fn unfinished_children(&self, parent: RunId) -> Result<Vec<RunKey>> {
        Ok(sqlx::query_as(
            "SELECT thread_id, turn FROM runwire.runs WHERE parent_run_id = $1 AND ended_at IS NULL",
        )
        .bind(parent)
        .fetch_all(&mut *self.acquire().await?)
        .await?)
    }

    /// A run without a claimant becomes due, to be claimed for this.
    pub async fn request_cancel(&self, key: RunKey) -> Result<()> {
        sqlx::query(
            "UPDATE runwire.runs SET cancel_requested = true, due_at = CASE WHEN node_id IS NULL THEN '-infinity'::timestamptz END
             WHERE thread_id = $1 AND turn = $2 AND ended_at IS NULL",
        )
        .bind(key.thread_id)
        .bind(key.turn)
        .execute(&mut *self.acquire().await?)
        .await?;
        Ok(())
    }

    /// Stores the answers to the pause that `run` shows. Returns `false` if that pause is over.
    pub async fn answer(&self, run: &Run, actions: &[Action]) -> Result<bool> {
        let expiry = pause_expiry(&run.outcome.pending_actions);
        let answered = sqlx::query(concat!(
            "UPDATE runwire.runs SET answers = $3, due_at = '-infinity' WHERE thread_id = $1 AND turn = $2 AND due_at = $4 AND ",
            answerable!()
        ))
        .bind(run.thread_id)
        .bind(run.turn)
        .bind(codec::encode(&actions))
        .bind(expiry)
        .execute(&mut *self.acquire().await?)
        .await?;
        Ok(answered.rows_affected() == 1)
    }
}
