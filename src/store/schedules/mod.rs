//! Schedules: their rows, and reading them.

pub mod firing;
mod rights;
pub mod write;

use sqlx::{FromRow, QueryBuilder, types::Json as Jsonb};

use self::write::ScheduleSettings;
use super::{
    Listed, Store, StoreError,
    db::{Result, codec, push_filters},
};
use crate::domain::{
    FiringCounts, FiringOutcome, Json, Owner, RunId, RunStatus, Schedule, ScheduleId, ThreadId, Timestamp,
};

macro_rules! schedule_columns {
    () => {
        "id, owner, thread_id, cron, timezone, at, run, by_end_user, context, needs, metadata, paused, next_run_at,
         revision, last_outcome, last_run_id, started, skipped, failed, created_at, updated_at, key_name, checked_at,
         paused_reason, (SELECT status FROM runwire.runs_with_status r WHERE r.id = last_run_id) AS last_run_status"
    };
}
use schedule_columns;

#[derive(FromRow)]
struct ScheduleRow {
    id: ScheduleId,
    owner: Owner,
    thread_id: Option<ThreadId>,
    cron: Option<String>,
    timezone: Option<String>,
    at: Option<Timestamp>,
    run: Vec<u8>,
    by_end_user: bool,
    key_name: Option<String>,
    checked_at: Timestamp,
    paused_reason: Option<String>,
    context: Vec<u8>,
    needs: Vec<String>,
    metadata: Jsonb<Json>,
    paused: bool,
    next_run_at: Option<Timestamp>,
    revision: i64,
    last_outcome: Option<Vec<u8>>,
    last_run_id: Option<RunId>,
    last_run_status: Option<RunStatus>,
    #[sqlx(flatten)]
    firings: FiringCounts,
    created_at: Timestamp,
    pub updated_at: Timestamp,
}

pub struct StoredSchedule {
    pub id: ScheduleId,
    pub owner: Owner,
    pub revision: i64,
    pub settings: ScheduleSettings,
    /// Why its run or context cannot be read. They are then empty, so that it can still be listed and mended.
    pub damage: Option<StoreError>,
    pub last_outcome: Option<FiringOutcome>,
    pub last_run_id: Option<RunId>,
    firings: FiringCounts,
    created_at: Timestamp,
    pub updated_at: Timestamp,
}

impl From<ScheduleRow> for StoredSchedule {
    fn from(row: ScheduleRow) -> Self {
        let decoded = codec::decode(&row.run).and_then(|run| Ok((run, codec::decode(&row.context)?)));
        let ((run, context), damage) = match decoded {
            Ok(decoded) => (decoded, None),
            Err(error) => (Default::default(), Some(error)),
        };
        let outcome = row.last_outcome.and_then(|stored| codec::decode::<FiringOutcome>(&stored).ok());
        Self {
            id: row.id,
            owner: row.owner,
            revision: row.revision,
            settings: ScheduleSettings {
                thread_id: row.thread_id,
                cron: row.cron,
                timezone: row.timezone,
                at: row.at,
                run,
                by_end_user: row.by_end_user,
                key_name: row.key_name,
                checked_at: Some(row.checked_at),
                paused_reason: row.paused_reason,
                context,
                needs: row.needs,
                metadata: row.metadata.0,
                paused: row.paused,
                next_run_at: row.next_run_at,
            },
            damage,
            last_outcome: outcome.map(|outcome| FiringOutcome {
                run_status: outcome.run_id.and(row.last_run_status),
                ..outcome
            }),
            last_run_id: row.last_run_id,
            firings: row.firings,
            created_at: row.created_at,
            updated_at: row.updated_at,
        }
    }
}

impl From<StoredSchedule> for Schedule {
    fn from(stored: StoredSchedule) -> Self {
        let settings = stored.settings;
        Self {
            id: stored.id,
            set_by: settings.set_by(&stored.owner),
            owner: stored.owner,
            cron: settings.cron,
            timezone: settings.timezone,
            at: settings.at,
            thread_id: settings.thread_id,
            run: settings.run,
            by_end_user: settings.by_end_user,
            context: settings.context,
            metadata: settings.metadata,
            paused: settings.paused,
            paused_reason: settings.paused_reason,
            next_run_at: if settings.paused { None } else { settings.next_run_at },
            last_outcome: stored.last_outcome,
            firings: stored.firings,
            created_at: stored.created_at,
            updated_at: stored.updated_at,
        }
    }
}

impl Store {
    pub async fn schedule(&self, id: ScheduleId) -> Result<StoredSchedule> {
        sqlx::query_as::<_, ScheduleRow>(concat!(
            "SELECT ",
            schedule_columns!(),
            " FROM runwire.schedules WHERE id = $1"
        ))
        .bind(id)
        .fetch_optional(&mut *self.acquire().await?)
        .await?
        .map(StoredSchedule::from)
        .ok_or(StoreError::NotFound("schedule"))
    }

    /// Newest first. Without an `owner`, everyone's.
    pub async fn schedules(
        &self,
        owner: Option<&Owner>,
        metadata: &[(String, String)],
        after: Option<ScheduleId>,
        limit: i64,
    ) -> Result<Listed<Schedule>> {
        let mut query =
            QueryBuilder::new(concat!("SELECT ", schedule_columns!(), " FROM runwire.schedules WHERE true"));
        push_filters(&mut query, owner, metadata);
        if let Some(id) = after {
            query.push(" AND id < ").push_bind(id);
        }
        query.push(" ORDER BY id DESC LIMIT ").push_bind(limit + 1);
        self.page(
            query,
            limit,
            |row: &ScheduleRow| codec::size(&row.run),
            |row| StoredSchedule::from(row).into(),
        )
        .await
    }
}
