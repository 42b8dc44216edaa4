//! What a request for a run is checked against, read in one round trip.

use sqlx::{FromRow, Row};

use crate::{
    domain::{AgentVersion, Owner, Quota, QuotaStatus, ThreadId},
    store::{IdempotencyKey, Store, agents::VersionRow, db::Result},
};

pub struct BasisQuery<'a> {
    pub thread: Option<ThreadId>,
    /// Whose quota counts if there is no thread.
    pub owner: &'a Owner,
    /// An agent by API, with a version unless it is the current one.
    pub agent: Option<(&'a str, Option<i32>)>,
    pub key: Option<&'a IdempotencyKey>,
}

#[derive(Default)]
pub struct RunBasis {
    pub thread: Option<ThreadState>,
    pub agent: Option<AgentVersion>,
    /// `None` if it was not read, on the assumption that the owner has none.
    pub quota: Option<QuotaStatus>,
    pub key_is_used: bool,
}

/// While a thread is idle, none of this and none of its messages can change without a further turn.
#[derive(FromRow)]
pub struct ThreadState {
    pub owner: Owner,
    pub last_turn: i32,
    pub format: i16,
    pub is_idle: bool,
    /// How many messages it has.
    pub length: i32,
}

impl Store {
    pub async fn run_basis(&self, query: BasisQuery<'_>, default: &Quota) -> Result<RunBasis> {
        let row = sqlx::query(
            "SELECT * FROM runwire.run_basis($1, $2, $3, $4, $5) b, runwire.quota_status(coalesce(b.owner, $6), $7, $8, $9)",
        )
        .bind(query.thread)
        .bind(query.agent.map(|(name, _)| name))
        .bind(query.agent.and_then(|(_, version)| version))
        .bind(query.key.map(|key| &key.owner))
        .bind(query.key.map(|key| &key.key))
        .bind(query.owner)
        .bind(default.tokens_per_day)
        .bind(default.cost_usd_per_month)
        .bind(default.active_runs)
        .fetch_one(&mut *self.acquire().await?)
        .await?;
        let has = |column| row.try_get::<Option<i32>, _>(column).map(|value| value.is_some());
        Ok(RunBasis {
            thread: has("last_turn")?.then(|| ThreadState::from_row(&row)).transpose()?,
            agent: has("version")?.then(|| VersionRow::from_row(&row)?.decode()).transpose()?,
            quota: Some(QuotaStatus::from_row(&row)?),
            key_is_used: row.try_get::<Option<bool>, _>("key_is_used")?.unwrap_or(false),
        })
    }
}
