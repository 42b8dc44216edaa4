//! Reading runs.

use sqlx::{FromRow, types::Json as Jsonb};

use crate::{
    cpu::LARGE_BYTES,
    domain::{
        ErrorType, Json, Outcome, Owner, Run, RunAddress, RunError, RunId, RunKey, RunSpec, RunStatus,
        RunSummary, ScheduleId, Timestamp,
    },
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
    summary: Option<Vec<u8>>,
    metadata: Jsonb<Json>,
    parent_run_id: Option<RunId>,
    schedule_id: Option<ScheduleId>,
    is_answerable: bool,
    waiting_for: Option<Vec<String>>,
    created_at: Timestamp,
    ended_at: Option<Timestamp>,
}

macro_rules! select_runs {
    ($rest:literal) => {
        select_runs!("spec", $rest)
    };
    ($spec:literal, $rest:literal) => {
        concat!(
            "SELECT thread_id, turn, id, owner, status, summary, metadata, parent_run_id, schedule_id, created_at, ended_at,
                    waiting_for, is_answerable, ",
            $spec,
            " FROM runwire.runs_with_status ",
            $rest
        )
    };
}
pub(in crate::store) use select_runs;

/// A spec of `$2` bytes or more is left empty.
pub(super) const RUN: &str =
    select_runs!("CASE WHEN runwire.size_of(spec) < $2 THEN spec ELSE '' END AS spec", "WHERE id = $1");

impl RunRow {
    pub fn size(&self) -> usize {
        codec::size(&self.spec) + self.summary.as_deref().map_or(0, codec::size)
    }

    /// A value that does not decode costs its own fields, so that the run can still be listed and cancelled.
    pub fn into_run(self) -> Run {
        self.with_spec().0
    }

    /// The run, and its spec without the input.
    pub fn with_spec(self) -> (Run, RunSpec) {
        let mut spec: RunSpec = codec::decode(&self.spec).unwrap_or_default();
        let RunSummary { started_at, mut outcome, .. } = decode_summary(self.summary);
        if !self.is_answerable && self.status != RunStatus::Running {
            outcome.pending_actions.clear();
        }
        let run = Run {
            input: spec.input.take(),
            status: self.status,
            outcome,
            waiting_for: self.waiting_for,
            parent_run_id: self.parent_run_id,
            schedule_id: self.schedule_id,
            metadata: self.metadata.0,
            started_at,
            ended_at: self.ended_at,
            ..Run::queued(self.id, self.key, self.owner, &spec, self.created_at)
        };
        (run, spec)
    }
}

pub fn decode_summary(stored: Option<Vec<u8>>) -> RunSummary {
    let unreadable = |error: StoreError| {
        let error = Some(RunError {
            error_type: ErrorType::Internal,
            message: format!("the run's outcome cannot be read: {error}"),
        });
        RunSummary { outcome: Outcome { error, ..Outcome::default() }, ..RunSummary::default() }
    };
    stored.map(|stored| codec::decode(&stored).unwrap_or_else(unreadable)).unwrap_or_default()
}

impl Store {
    pub async fn run(&self, id: RunId) -> Result<Run> {
        self.read_run(id, RunRow::into_run).await
    }

    pub async fn run_spec(&self, id: RunId) -> Result<RunSpec> {
        self.read_run(id, |row| codec::decode(&row.spec)).await?
    }

    /// Runs with a large input take turns, or the readers of one would take the whole pool and every core.
    async fn read_run<T>(&self, id: RunId, decode: fn(RunRow) -> T) -> Result<T> {
        let row = self.run_row(id, LARGE_BYTES as i64).await?;
        if !row.spec.is_empty() {
            return Ok(decode(row));
        }
        let _turn = self.large_run_turns.acquire(&row.owner).await;
        Ok(decode(self.run_row(id, i64::MAX).await?))
    }

    async fn run_row(&self, id: RunId, spec_limit: i64) -> Result<RunRow> {
        let query = sqlx::query_as(RUN).bind(id).bind(spec_limit);
        query.fetch_optional(&mut *self.acquire().await?).await?.ok_or(StoreError::NotFound("run"))
    }

    pub async fn run_address(&self, id: RunId) -> Result<RunAddress> {
        sqlx::query_as("SELECT id, thread_id, turn, owner FROM runwire.runs_with_status WHERE id = $1")
            .bind(id)
            .fetch_optional(&mut *self.acquire().await?)
            .await?
            .ok_or(StoreError::NotFound("run"))
    }
}
