//! What an owner may use, and has used.

use std::fmt;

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
    #[serde(skip)]
    #[sqlx(flatten)]
    pub tenant: TenantRoom,
}

/// What is left of the quota of an owner's tenant. What has no limit is `None`.
#[derive(Clone, Copy, Debug, Default, sqlx::FromRow)]
pub struct TenantRoom {
    #[sqlx(rename = "tenant_tokens_left")]
    pub tokens_left: Option<i64>,
    #[sqlx(rename = "tenant_cost_left")]
    pub cost_left: Option<f64>,
    #[sqlx(rename = "tenant_active_runs")]
    pub active_runs: Option<i32>,
    #[sqlx(rename = "tenant_stored_bytes")]
    pub stored_bytes: Option<i64>,
    #[sqlx(rename = "tenant_bytes_left")]
    pub bytes_left: Option<i64>,
}

/// A `stored_bytes` that has no room left.
#[derive(Clone, Copy, Debug, sqlx::FromRow)]
pub struct StorageLimit {
    pub bytes: i64,
    pub is_tenants: bool,
}

impl fmt::Display for StorageLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}'s stored_bytes ({})", if self.is_tenants { "tenant" } else { "owner" }, self.bytes)
    }
}

#[derive(Clone, Copy, Debug, strum::Display)]
pub enum SpentLimit {
    #[strum(to_string = "owner's tokens_per_day")]
    TokensPerDay,
    #[strum(to_string = "owner's cost_usd_per_month")]
    CostUsdPerMonth,
    #[strum(to_string = "tenant's tokens_per_day")]
    TenantTokensPerDay,
    #[strum(to_string = "tenant's cost_usd_per_month")]
    TenantCostUsdPerMonth,
}

impl SpentLimit {
    pub fn seconds_to_reset(self) -> u64 {
        let now = Timestamp::now().0.naive_utc();
        let days = match self {
            Self::TokensPerDay | Self::TenantTokensPerDay => 1,
            Self::CostUsdPerMonth | Self::TenantCostUsdPerMonth => {
                u32::from(now.date().num_days_in_month()) - now.day0()
            }
        };
        u64::from(days * 86_400 - now.num_seconds_from_midnight())
    }
}

impl QuotaStatus {
    pub fn limits_spending(&self) -> bool {
        self.tokens_per_day.or(self.tenant.tokens_left).is_some() || self.limits_cost()
    }

    pub fn limits_cost(&self) -> bool {
        self.cost_usd_per_month.or(self.tenant.cost_left).is_some()
    }

    /// A limit that the owner's active runs are under, if there is any.
    pub fn limit_on_runs(&self) -> Option<i32> {
        self.active_runs.or(self.tenant.active_runs)
    }

    /// For a run that will call no model.
    pub fn without_spending(self) -> Self {
        let tenant = TenantRoom { tokens_left: None, cost_left: None, ..self.tenant };
        Self { tokens_per_day: None, cost_usd_per_month: None, tenant, ..self }
    }

    /// The `stored_bytes` that has no room for `more`.
    pub fn storage_exceeded_by(&self, more: usize) -> Option<StorageLimit> {
        let more = more.max(1) as i64;
        let own = self.stored_bytes.filter(|limit| self.stored_bytes_now.unwrap_or(0) + more > *limit);
        let tenants = if self.tenant.bytes_left < Some(more) { self.tenant.stored_bytes } else { None };
        Some(StorageLimit { bytes: own.or(tenants)?, is_tenants: own.is_none() })
    }

    /// If several limits are spent, this returns one of those that start afresh last.
    pub fn spent(&self) -> Option<SpentLimit> {
        let limits = [
            (reached(Some(0.0), self.tenant.cost_left), SpentLimit::TenantCostUsdPerMonth),
            (reached(self.cost_usd_this_month, self.cost_usd_per_month), SpentLimit::CostUsdPerMonth),
            (reached(Some(0), self.tenant.tokens_left), SpentLimit::TenantTokensPerDay),
            (reached(self.tokens_today, self.tokens_per_day), SpentLimit::TokensPerDay),
        ];
        limits.into_iter().find_map(|(is_spent, limit)| is_spent.then_some(limit))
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
