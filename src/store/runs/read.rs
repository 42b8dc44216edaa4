//! Reading runs.

use sqlx::{FromRow, types::Json as Jsonb};

use crate::{
    domain::{Json, Owner, PromptSize, Run, RunId, RunKey, RunSpec, RunStatus, RunSummary, Timestamp},
    store::{
        Store, StoreError,
        db::{Result, codec},
    },
};

#[derive(FromRow)]
pub struct RunRow {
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
            $crate::store::runs::read::answerable!(),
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
        let RunSummary { started_at, mut outcome, .. } = decode_summary(self.state)?;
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

fn decode_summary(state: Option<Vec<u8>>) -> Result<RunSummary> {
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

    /// The prompt size of this run, or of one of the few before it.
    pub async fn latest_prompt_size(&self, key: RunKey) -> Result<Option<PromptSize>> {
        let states: Vec<Option<Vec<u8>>> = sqlx::query_scalar(
            "SELECT state FROM runwire.runs WHERE thread_id = $1 AND turn <= $2 ORDER BY turn DESC LIMIT 4",
        )
        .bind(key.thread_id)
        .bind(key.turn)
        .fetch_all(&mut *self.acquire().await?)
        .await?;
        states
            .into_iter()
            .find_map(|state| decode_summary(state).map(|state| state.prompt_size).transpose())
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

    /// The summaries of a run's sub-agents, and of theirs.
    pub async fn descendants(&self, parent: RunId) -> Result<Vec<RunSummary>> {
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
        states.into_iter().map(decode_summary).collect()
    }

    pub async fn unfinished_children(&self, parent: RunId) -> Result<Vec<RunKey>> {
        Ok(sqlx::query_as(
            "SELECT thread_id, turn FROM runwire.runs WHERE parent_run_id = $1 AND ended_at IS NULL",
        )
        .bind(parent)
        .fetch_all(&mut *self.acquire().await?)
        .await?)
    }
}
