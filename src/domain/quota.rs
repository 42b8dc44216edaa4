//! What an owner may use, and has used.

use chrono::{Datelike, NaiveDate, Timelike};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Owner, RunId, Timestamp, Usage};

/// A limit that is null is the file's default, or none. Days and months are UTC's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema, sqlx::FromRow)]
#[serde(deny_unknown_fields)]
pub struct Quota {
    #[schema(minimum = 0)]
    pub tokens_per_day: Option<i64>,
    #[schema(minimum = 0)]
    pub cost_usd_per_month: Option<f64>,
    /// More wait in the queue. Paused runs and sub-agents do not count.
    #[schema(minimum = 1)]
    pub active_runs: Option<i32>,
    /// Of threads, runs, files and schedules. For an end user it is 1 GiB unless the file has a default.
    #[schema(minimum = 0)]
    pub stored_bytes: Option<i64>,
}

/// The limits that hold for an owner, with what has been used of them.
#[derive(Clone, Copy, Debug, Default, Serialize, ToSchema, sqlx::FromRow)]
pub struct QuotaStatus {
    pub tokens_per_day: Option<i64>,
    pub cost_usd_per_month: Option<f64>,
    pub active_runs: Option<i32>,
    pub stored_bytes: Option<i64>,
    /// Null without `tokens_per_day`.
    pub tokens_today: Option<i64>,
    /// Null without `cost_usd_per_month`.
    pub cost_usd_this_month: Option<f64>,
    /// Null without `stored_bytes`.
    pub stored_bytes_now: Option<i64>,
}

#[derive(Clone, Copy, Debug, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum SpentLimit {
    TokensPerDay,
    CostUsdPerMonth,
}

impl SpentLimit {
    pub fn seconds_to_reset(self) -> u64 {
        let now = Timestamp::now().0.naive_utc();
        let days = match self {
            Self::TokensPerDay => 1,
            Self::CostUsdPerMonth => u32::from(now.date().num_days_in_month()) - now.day0(),
        };
        u64::from(days * 86_400 - now.num_seconds_from_midnight())
    }
}

impl QuotaStatus {
    pub fn limits_spending(&self) -> bool {
        self.tokens_per_day.is_some() || self.cost_usd_per_month.is_some()
    }

    /// `stored_bytes`, if it has no room for `more`.
    pub fn storage_exceeded_by(&self, more: usize) -> Option<i64> {
        self.stored_bytes.filter(|limit| self.stored_bytes_now.unwrap_or(0) + more.max(1) as i64 > *limit)
    }

    pub fn spent(&self) -> Option<SpentLimit> {
        let cost =
            reached(self.cost_usd_this_month, self.cost_usd_per_month).then_some(SpentLimit::CostUsdPerMonth);
        cost.or(reached(self.tokens_today, self.tokens_per_day).then_some(SpentLimit::TokensPerDay))
    }
}

/// A run's `max_total_tokens` and `max_cost_usd`, which it shares with its sub-agents.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Budget {
    pub run_id: RunId,
    pub max_total_tokens: Option<u64>,
    pub max_cost_usd: Option<f64>,
}

impl Budget {
    pub fn is_spent(&self, used: Usage) -> bool {
        reached(used.total_tokens, self.max_total_tokens) || reached(used.cost_usd, self.max_cost_usd)
    }
}

fn reached<T: PartialOrd>(used: Option<T>, limit: Option<T>) -> bool {
    used.zip(limit).is_some_and(|(used, limit)| used >= limit)
}

/// A model call that a run is about to make, and the limits that it shares with other runs.
pub struct PlannedCall {
    /// As much as the call may use.
    pub tokens: u64,
    /// `None` if one of the run's models has no price.
    pub cost_usd: Option<f64>,
    /// Those of the runs above it.
    pub budgets: Vec<Budget>,
    /// What the run itself has used so far.
    pub used: Usage,
}

/// Whether a planned call may be made.
#[derive(Clone, Copy)]
pub enum Allowance {
    Granted,
    QuotaSpent(SpentLimit),
    BudgetSpent,
    /// The owner's cost is limited, and that of the call is not known.
    Unpriced,
}

/// One model call, for the ledger.
#[derive(Serialize)]
pub struct UsageEntry {
    pub owner: Owner,
    pub day: NaiveDate,
    pub agent: String,
    pub model: String,
    /// The run whose reservation it replaces.
    pub run_id: Option<RunId>,
    #[serde(flatten)]
    pub usage: Usage,
}
