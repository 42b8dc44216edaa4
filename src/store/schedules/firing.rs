//! Finding the schedules that are due, and moving them on to their next time.

use std::time::Duration;

use sqlx::{FromRow, PgConnection};

use super::{ScheduleRow, StoredSchedule, schedule_columns};
use crate::{
    domain::{FiringOutcome, FiringStatus, RunId, ScheduleId, Timestamp},
    store::{
        Store, StoreError, Transaction,
        db::{Result, codec},
    },
};

/// One due time of a schedule. Only the first attempt to store it succeeds.
#[derive(Clone, Copy)]
pub struct Firing {
    pub schedule_id: ScheduleId,
    pub revision: i64,
    pub scheduled_at: Timestamp,
    pub fired_at: Timestamp,
    pub next_run_at: Option<Timestamp>,
}

#[derive(FromRow)]
struct DueRow {
    #[sqlx(flatten)]
    schedule: ScheduleRow,
    now: Timestamp,
}

impl Store {
    /// Due schedules, each with the database's time. Other nodes leave them alone for `lease`. Those that need
    /// more than `offers` come only once they are `patience` late, and no live node has what they need.
    pub async fn claim_schedules(
        &self,
        offers: &[String],
        lease: Duration,
        patience: Duration,
        limit: usize,
    ) -> Result<Vec<(StoredSchedule, Timestamp)>> {
        let rows: Vec<DueRow> = sqlx::query_as(concat!(
            "UPDATE runwire.schedules SET claimed_until = now() + make_interval(secs => $2)
             WHERE id = ANY (ARRAY(
                 SELECT id FROM runwire.schedules
                 WHERE next_run_at <= now() AND NOT paused AND coalesce(claimed_until <= now(), true) AND (
                     needs <@ $1 OR next_run_at <= now() - make_interval(secs => $3)
                         AND NOT EXISTS (SELECT FROM runwire.nodes WHERE lease_until > now() AND needs <@ offers)
                 )
                 ORDER BY next_run_at LIMIT $4 FOR NO KEY UPDATE SKIP LOCKED
             ))
             RETURNING now(), ",
            schedule_columns!()
        ))
        .bind(offers)
        .bind(lease.as_secs_f64())
        .bind(patience.as_secs_f64())
        .bind(limit as i64)
        .fetch_all(&mut *self.acquire().await?)
        .await?;
        Ok(rows.into_iter().map(|row| (row.schedule.into(), row.now)).collect())
    }

    pub async fn is_run_unfinished(&self, id: RunId) -> Result<bool> {
        let query = sqlx::query("SELECT FROM runwire.runs WHERE id = $1 AND ended_at IS NULL");
        Ok(query.bind(id).fetch_optional(&mut *self.acquire().await?).await?.is_some())
    }

    /// Stores a firing that starts no run. `previous` is the unfinished run for which it is skipped.
    pub async fn pass_firing(
        &self,
        firing: Firing,
        status: FiringStatus,
        previous: Option<RunId>,
        reason: String,
    ) -> Result<()> {
        firing.store(&mut *self.acquire().await?, status, previous, Some(reason), None).await
    }
}

impl Transaction {
    /// Stores a firing together with its run, whose `needs` become the schedule's.
    pub async fn start_firing(&mut self, firing: Firing, run: RunId, needs: Vec<String>) -> Result<()> {
        firing.store(&mut self.0, FiringStatus::Started, Some(run), None, Some(needs)).await
    }
}

impl Firing {
    /// `NotFound` if the schedule has fired, changed or gone since it was read.
    async fn store(
        self,
        connection: &mut PgConnection,
        status: FiringStatus,
        run_id: Option<RunId>,
        reason: Option<String>,
        needs: Option<Vec<String>>,
    ) -> Result<()> {
        let Self { schedule_id, revision, scheduled_at, fired_at, next_run_at } = self;
        let outcome = FiringOutcome { status, scheduled_at, fired_at, run_id, run_status: None, reason };
        let stored = sqlx::query(
            "UPDATE runwire.schedules
             SET revision = revision + 1, claimed_until = NULL, next_run_at = $3, last_outcome = $4,
                 last_run_id = coalesce($5, last_run_id), needs = coalesce($6, needs),
                 started = started + ($7 = 'started')::int, skipped = skipped + ($7 = 'skipped')::int,
                 failed = failed + ($7 = 'failed')::int
             WHERE id = $1 AND revision = $2",
        )
        .bind(schedule_id)
        .bind(revision)
        .bind(next_run_at)
        .bind(codec::encode(&outcome))
        .bind(run_id)
        .bind(needs)
        .bind(<&str>::from(status))
        .execute(connection)
        .await?;
        if stored.rows_affected() == 1 { Ok(()) } else { Err(StoreError::NotFound("schedule")) }
    }
}
