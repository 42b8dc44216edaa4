//! Schedules: runs that start by themselves, at set times.

pub mod cron;

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;
use utoipa::ToSchema;

use super::{CreateRun, Json, Owner, RunId, RunStatus, ScheduleId, SetBy, ShownOwner, ThreadId, Timestamp};

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Schedule {
    pub id: ScheduleId,
    #[serde(flatten, serialize_with = "Owner::show")]
    #[schema(value_type = ShownOwner)]
    pub owner: Owner,
    /// Null for a single time.
    pub cron: Option<String>,
    pub timezone: Option<String>,
    pub at: Option<Timestamp>,
    /// Null if each firing gets a new thread.
    pub thread_id: Option<ThreadId>,
    #[schema(value_type = CreateRun)]
    pub run: Json,
    /// Whether its runs have an end user's rights, and not a key's.
    pub by_end_user: bool,
    #[serde(skip)]
    pub set_by: SetBy,
    /// The trusted context of its runs.
    #[schema(value_type = Option<Object>)]
    pub context: Option<Json>,
    #[schema(value_type = Object)]
    pub metadata: Json,
    pub paused: bool,
    /// Why the server or the backend has paused it. Left out if its owner has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paused_reason: Option<String>,
    /// Null while it is paused, and once a single time has fired.
    pub next_run_at: Option<Timestamp>,
    /// Null until it first fires.
    pub last_outcome: Option<FiringOutcome>,
    pub firings: FiringCounts,
    pub created_at: Timestamp,
    pub updated_at: Timestamp,
}

impl Schedule {
    /// Names the settings that were stored at this time. A firing changes none of them.
    pub fn tag(updated_at: Timestamp) -> String {
        updated_at.0.timestamp_micros().to_string()
    }

    /// As an end user or an export may show it. A key's instructions and context are the operator's.
    pub fn redacted(mut self) -> Self {
        if !self.by_end_user {
            self.run.retain(|field, _| {
                !["instructions", "additional_instructions", "context"].contains(&field.as_str())
            });
            self.context = None;
        }
        self
    }
}

/// What came of one of a schedule's times.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct FiringOutcome {
    pub status: FiringStatus,
    /// The time that was due. After downtime, the first that was missed.
    pub scheduled_at: Timestamp,
    pub fired_at: Timestamp,
    /// The run that it started, or the previous one, for which it was skipped.
    pub run_id: Option<RunId>,
    /// That run's status now. Null if it has been deleted.
    pub run_status: Option<RunStatus>,
    /// Why it started no run.
    pub reason: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum FiringStatus {
    Started,
    Skipped,
    Failed,
}

/// How many of a schedule's firings have had each status.
#[derive(Clone, Copy, Debug, Default, Serialize, ToSchema, sqlx::FromRow)]
pub struct FiringCounts {
    pub started: i64,
    pub skipped: i64,
    pub failed: i64,
}
